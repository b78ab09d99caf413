"""A scenario's steps, all checked before the first one runs."""

import math
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import trio

from harness.arguments import kinds
from harness.arguments.parameters import Kind, Parameter, Parameters, convert_item, line_of
from harness.errors import BadInput, ExpectationFailed, StepFailed, unknown_name
from harness.judging.expectations import Expectation, viewer
from harness.limits import SECONDS_MAX, STEPS_MAX
from harness.run.events import StepSkipped
from harness.verbs.mod_verbs import mod_verb
from harness.verbs.registry import VERBS
from harness.world.world import World

COMMON = Parameters(
    after=Parameter(kinds.SECONDS, None),
    optional=Parameter(kinds.FLAG, None),
    give_up_after=Parameter(kinds.SECONDS, None),
)
_NOT_ARGUMENTS = ("do", *COMMON)


@dataclass
class Step:
    verb: str
    line: int | None
    action: Callable[[], Awaitable[object]]
    seconds: float = 0.0
    """The least simulated time that it takes."""
    after: float = 0.0
    optional: bool = False
    give_up_after: float = math.inf
    given: Mapping[str, Any] = field(default_factory=dict)
    """The step as the scenario has it."""
    parts: list["Step"] = field(default_factory=list)
    """A group's steps."""
    began: float | None = None
    ended: float | None = None
    skipped: str = ""
    """Why an optional step could not be done."""


@dataclass
class Script:
    """The steps of one run."""

    world: World
    steps: list[Step] = field(default_factory=list)
    checks: list[tuple[float, str]] = field(default_factory=list)
    """When each expectation held, and what it found."""
    failed_step: Step | None = None
    failed_expectation: Expectation | None = None

    def compile(self, data: Mapping[str, Any]) -> None:
        if data.get("steps") is not None:
            self.steps = convert_item(data, "steps", self._compile_list, self.world)
        if sum(step.after + step.seconds for step in self.steps) > SECONDS_MAX:
            message = (
                f"the steps last over {SECONDS_MAX:,} s, the limit; use skiptime to move the world's clock"
            )
            raise BadInput(message, None, line_of(data, "steps"))

    async def run(self, steps: list[Step] | None = None) -> None:
        for step in self.steps if steps is None else steps:
            await self._run_step(step)

    async def _run_step(self, step: Step) -> None:
        if step.after:
            await trio.sleep(step.after)
        step.began = self.world.now
        try:
            with trio.move_on_after(step.give_up_after) as patience:
                await step.action()
            if patience.cancelled_caught:
                raise StepFailed(f"{step.verb} had not ended after {step.give_up_after:g} s")
        except BadInput as error:
            raise error.at(None, step.line) from None
        except ExpectationFailed as error:
            if step.optional and isinstance(error, StepFailed):
                step.skipped = str(error)
                self.failed_expectation = self.failed_expectation if self.failed_step else None
                self.world.emit(StepSkipped(step.verb, step.skipped))
                return
            self.failed_step = self.failed_step or step
            raise
        finally:
            step.ended = self.world.now

    def _compile_list(self, steps: Any, world: object) -> list[Step]:
        if not isinstance(steps, list) or len(steps) > STEPS_MAX:
            raise BadInput(
                f"write a list of at most {STEPS_MAX:,} steps, each on a line that starts with `-`"
            )
        return [convert_item(steps, index, self._compile_step, self.world) for index in range(len(steps))]

    def _compile_step(self, given: Any, world: object) -> Step:
        if not isinstance(given, Mapping) or "do" not in given:
            raise BadInput("a step is a mapping with `do`, such as {peer: astrid, do: join}")
        name = convert_item(given, "do", kinds.NAME.convert, self.world)
        if name == "expect":
            step = Step(
                name, line_of(given), partial(self._verify, Expectation(self.world, given, _NOT_ARGUMENTS))
            )
        elif name in ("together", "in_order"):
            step = self._compile_group(name, given)
        else:
            step = self._compile_verb(name, given)
        common = COMMON.bind(given, self.world, name, ignore=given)
        step.after, step.optional = common.get("after", 0.0), common.get("optional", False)
        step.give_up_after, step.given = common.get("give_up_after", math.inf), given
        return step

    async def _verify(self, expectation: Expectation) -> None:
        try:
            found = await self.world.verify(expectation)
        except ExpectationFailed as error:
            self.failed_expectation = expectation
            if self._has_nothing_to_read(expectation.fields):  # which an optional step forgives
                raise StepFailed(str(error)) from None
            raise
        self.checks += [(self.world.now, text) for text in found]

    def _has_nothing_to_read(self, fields: Mapping[str, Any]) -> bool:
        if "object" not in fields or "record" in fields or "instance" in fields:
            return False
        view = fields["object"].seen_by(viewer(self.world, fields))
        return not (view.instance if "instance_items" in fields else view.record)

    def _compile_group(self, name: str, given: Mapping[str, Any]) -> Step:
        fields = Parameters(steps=Parameter(Kind("a list of steps", {}, self._compile_list)))
        steps = fields.bind(given, self.world, name, _NOT_ARGUMENTS)["steps"]
        lengths = [step.after + step.seconds for step in steps]
        if name == "in_order":
            return Step(name, line_of(given), partial(self.run, steps), sum(lengths), parts=steps)
        action = partial(self.world.together, *(partial(self._run_step, step) for step in steps))
        return Step(name, line_of(given), action, max(lengths, default=0), parts=steps)

    def _compile_verb(self, name: str, given: Mapping[str, Any]) -> Step:
        world = self.world
        try:
            if "." not in name and name not in VERBS:
                raise unknown_name("verb", name, [*VERBS, "expect", "together", "in_order"])
            verb = mod_verb(world, name) if "." in name else VERBS[name]
        except BadInput as error:
            raise error.at(None, line_of(given, "do")) from None
        ignore = (*_NOT_ARGUMENTS, "peer") if verb.needs_peer else _NOT_ARGUMENTS
        arguments = verb.parameters.bind(given, world, name, ignore)
        seconds = arguments.get("seconds", 0.0) if name != "skiptime" and "." not in name else 0.0
        if not verb.needs_peer:
            return Step(name, line_of(given), partial(verb.perform, world, arguments), seconds)
        if "peer" not in given:
            raise BadInput(f"{name} needs `peer`: who does it")
        if isinstance(given["peer"], str) and given["peer"] in world.crowds:
            action = partial(world.crowds[given["peer"]].each, lambda peer: verb.perform(peer, arguments))
        else:
            action = partial(verb.perform, convert_item(given, "peer", kinds.PEER.convert, world), arguments)
        return Step(name, line_of(given), action, seconds)
