"""A verb is defined once, as a method, and is then also a scenario step and a move for the fuzzer."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from harness.arguments.parameters import Parameters
from harness.run.awaiting import must_be_awaited
from harness.run.events import StepStarted
from harness.run.stage import Stage
from netem import LinkShape
from peers.game import Prefab, Vector3

F = TypeVar("F", bound=Callable[..., Awaitable[Any]])

current_step: ContextVar[int] = ContextVar("current_step", default=0)
"""The trace entry of the step that this task is doing."""


def _show(value: Any) -> str:
    if isinstance(value, LinkShape):
        return value.text
    if isinstance(value, Prefab):
        return value.name
    if isinstance(value, type):
        return str(getattr(value, "id", value.__name__))
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {_show(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple) and not isinstance(value, Vector3):
        return "[" + ", ".join(map(_show, value)) + "]"
    return f"{value:.10g}" if isinstance(value, float) else str(value)


@dataclass(frozen=True)
class Verb:
    name: str
    needs_peer: bool
    parameters: Parameters
    function: Callable[..., Awaitable[Any]]

    @property
    def summary(self) -> str:
        return (inspect.getdoc(self.function) or "").partition("\n")[0]

    async def perform(self, actor: Any, arguments: Mapping[str, Any]) -> Any:
        """Do it, with arguments that `parameters.bind` has converted. `actor` is a peer or the world."""
        stage: Stage = actor.stage if self.needs_peer else actor
        # In the signature's order, so that a Python call and a scenario step leave the same trace.
        shown = {name: _show(arguments[name]) for name in self.parameters if name in arguments}
        token = current_step.set(stage.emit(StepStarted(actor.name, self.name, shown)))
        try:
            return await self.function(actor, **arguments)
        finally:
            current_step.reset(token)


VERBS: dict[str, Verb] = {}


def _register(method: F, needs_peer: bool) -> F:
    verb = VERBS[method.__name__] = Verb(method.__name__, needs_peer, Parameters.of(method), method)

    @functools.wraps(method)
    async def call(self: Any, *args: Any, **named: Any) -> Any:
        given = verb.parameters.name_arguments(args, named, verb.name)
        return await verb.perform(
            self, verb.parameters.bind(given, self.stage if needs_peer else self, verb.name)
        )

    return cast(F, must_be_awaited(call))


def peer_verb(method: F) -> F:
    return _register(method, True)


def world_verb(method: F) -> F:
    return _register(method, False)
