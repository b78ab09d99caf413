"""One guarded run of a plan, boiled down to what the fuzzer and the shrinker need."""

import ntpath
import re
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from harness.detectors.root_causes import root_of
from harness.errors import BadInput
from harness.fuzz.coverage import Coverage, Moment, mod_lines
from harness.fuzz.plans import GROUPS, Plan, unmodded
from harness.judging.assessment import Assessment
from harness.run.garbage import seldom_collecting
from harness.scenario import RunResult, Scenario
from harness.scenario.running import run_unguarded
from harness.scenario.steps import Step
from harness.scenario.watchdog import ENDLESS_LOOP, Runaway, Watchdog
from harness.world.world import World
from peers.frameworks import Mod
from peers.runtime.trace import OwnError

EXPECTATION, STEP_FAILED, UNSETTLED = "expectation", "step-failed", "unsettled"
MISSING_FINDING, ERROR, WORKER_DIED = "missing-finding", "error", "worker-died"
ERROR_IN_ZDOLAB = "error-in-zdolab"
GAMES_OWN_UNREST = "unsettled with no mod too"
_UNHASHED_MAX = 500_000
_SERIAL = re.compile(r"\([^()]*:\d+\)")
_ADVICE = re.compile(r"`([\w.]+)`[^`]* first")
NUMBER = re.compile(r"(?<![\w.])-?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?(?<!,)")


class Symptom(NamedTuple):
    """One way in which a run failed. Two with one kind and subject are the same failure."""

    kind: str
    subject: str
    message: str
    source: str | None = None
    gap: str | None = None
    """What zdolab lacks, if the failure traces to that."""
    detail: str = ""
    """Lines to show beneath the message, as they stand."""
    root: str = ""
    """The same for failures that have one cause, or empty if that is unknown."""

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, self.subject


class Timing(NamedTuple):
    began: float
    ended: float


@dataclass
class Outcome:
    symptoms: list[Symptom] = field(default_factory=list)
    digest: str = ""
    seconds: float = 0.0
    refusal: str = ""
    """Why the plan is not a valid scenario, if it is not."""
    stopped: bool = False
    """Whether the run ended before its last step did."""
    timings: list[Timing] = field(default_factory=list)
    """Of each top-level step that began."""
    done: list[bool] = field(default_factory=list)
    """For each leaf step, whether it was done."""
    advice: dict[str, str] = field(default_factory=dict)
    """For a verb that was skipped, the verb that its error says to do first."""
    features: list[str] = field(default_factory=list)
    reached: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    pass_time: float | None = None
    assessment: Assessment | None = None
    """None if the run had to be stopped."""
    lines: list[tuple[str, int]] = field(default_factory=list)
    """The files and lines of C# that it reached."""
    shown_by: dict[tuple[str, str], tuple[Plan, str]] = field(default_factory=dict)
    """For a comparison, the plan and the digest of the run that had each symptom."""
    notes: dict[str, str] = field(default_factory=dict)
    """What is worth telling the author and fails nothing, by heading."""


@seldom_collecting()
def try_plan(
    plan: Plan,
    mods: Sequence[type[Mod]],
    patience: float,
    *,
    seconds_max: float | None = None,
    cover: bool = False,
    observer: Callable[[World], object] = lambda world: None,
) -> Outcome:
    """Run a plan. Whatever goes wrong in it, even a loop or an error of ours, is in the outcome."""
    world, watchdog = World(mods=mods), Watchdog(patience, seconds_max)
    world.trace.unhashed_max = _UNHASHED_MAX
    watchdog.watch(world)
    observer(world)
    coverage = [Coverage(world)] if cover else []
    try:
        with watchdog:
            result = run_unguarded(Scenario(plan), world)
    except Runaway:
        digest = "" if watchdog.kind == ENDLESS_LOOP else world.digest
        symptom = Symptom(watchdog.kind, watchdog.subject, watchdog.message)
        return Outcome([symptom], digest, world.now, stopped=True)
    except BadInput as error:
        return Outcome(refusal=error.message, stopped=True)
    except OwnError as error:
        return Outcome([Symptom(ERROR_IN_ZDOLAB, general(str(error))[:80], str(error))], stopped=True)
    except Exception as error:
        return Outcome([_error_symptom(error)], world.digest, world.now, stopped=True)
    steps = result.script.steps
    symptoms = list(_symptoms(result))
    digest = result.digest if symptoms or not cover else ""  # a search has no use for that of a clean run
    outcome = Outcome(symptoms, digest, result.world.now, assessment=result.assessment)
    outcome.stopped = result.script.failed_step is not None
    outcome.timings = [
        Timing(step.began, step.ended) for step in steps if step.began is not None and step.ended is not None
    ]
    outcome.done = [step.ended is not None and not step.skipped for step in _leaves(steps)]
    outcome.advice = {step.verb: hint[1] for step in _leaves(steps) if (hint := _ADVICE.search(step.skipped))}
    outcome.lines = [
        place for place, hit in mod_lines(world.mods_in_play.values(), world.trace).items() if hit
    ]
    for seen in coverage:
        seen.finish()
        seen.features.update(f"{ntpath.basename(file)}:{number}" for file, number in outcome.lines)
        outcome.features, outcome.reached = sorted(seen.features), seen.reached()
        outcome.marks, outcome.moments, outcome.pass_time = sorted(seen.marks), seen.moments(), seen.pass_time
    return outcome


def judge_plan(
    plan: Plan,
    mods: Sequence[type[Mod]],
    patience: float,
    *,
    seconds_max: float | None = None,
    cover: bool = False,
) -> Outcome:
    """Like `try_plan`, but a world that will not settle counts only if no fault explains it, and if
    the same plan settles without its mods."""
    outcome = try_plan(plan, mods, patience, seconds_max=seconds_max, cover=cover)
    others = [each for each in outcome.symptoms if each.kind != UNSETTLED]
    if others:
        outcome.symptoms = others
    elif outcome.symptoms:
        control = try_plan(unmodded(plan), mods, patience, seconds_max=seconds_max)
        if any(each.kind == UNSETTLED for each in control.symptoms):
            outcome.symptoms = []
            outcome.reached.append(GAMES_OWN_UNREST)
    return outcome


def _leaves(steps: list[Step]) -> Iterator[Step]:
    for step in steps:
        yield from _leaves(step.parts) if step.verb in GROUPS else [step]


def _error_symptom(error: Exception) -> Symptom:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    file, name = PurePath(frame.filename).name, type(error).__name__
    return Symptom(
        ERROR, f"{name} in {frame.name}", f"{name}: {error} at {file}:{frame.lineno} ended the run"
    )


def general(text: str) -> str:
    """`text` without the numbers that differ from one run to the next."""
    return NUMBER.sub("N", _SERIAL.sub("", text))


def _symptoms(result: RunResult) -> Iterator[Symptom]:
    world, failed = result.world, result.script.failed_step
    if failed:
        message = re.sub(r"^line \d+: ", "", result.failures[0])
        gap = world.judge.gap_tracer.behind_failed_step()
        if failed.verb == "expect":
            yield Symptom(EXPECTATION, re.split(" is |; |: ", message)[0], message, gap=gap)
        elif failed.verb == "settle":
            yield Symptom(
                UNSETTLED,
                general(re.split("[;,]", message.partition("waiting for ")[2])[0]),
                message,
                gap=gap,
            )
        else:
            yield Symptom(
                STEP_FAILED, f"{failed.given.get('peer', '')} {failed.verb}".strip(), message, gap=gap
            )
    faults = world.judge.undeclared_faults()
    by_key = {}
    for fault in reversed(faults):
        is_name = fault.subject in world.peers or fault.subject in world.trace.names.labels.values()
        name = fault.subject if is_name else general(fault.subject)
        symptom = Symptom(fault.kind, name, fault.message, fault.source, fault.gap, root=root_of(fault))
        by_key[symptom.key] = symptom
    yield from reversed(by_key.values())
    if failed:
        return
    for kind, subject in world.judge.expected:
        if not any(each.kind == kind and subject in (None, each.subject) for each in world.findings):
            yield Symptom(MISSING_FINDING, kind, f"expected a finding {kind}, and there was none")
    if result.failures and not faults and not world.judge.complaints():  # out of simulated time
        yield Symptom(STEP_FAILED, "the run", result.failures[0])
