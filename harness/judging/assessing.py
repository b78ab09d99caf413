"""Working out a run's verdict."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from harness.judging.assessment import Assessment, distinct_gaps
from harness.loading.stand_in import StandIn
from peers.runtime.events import ConfigChanged, GapReached, Logged
from peers.runtime.mod_parts import ModPart

if TYPE_CHECKING:
    from harness.judging.findings import Judge
    from harness.run.stage import Stage

# A mod does these as it loads, whether or not its logic ever runs.
_PRELIMINARIES = (Logged, ConfigChanged, GapReached)


def assess(stage: "Stage", judge: "Judge", step_failed: bool = False, stopped: bool = False) -> Assessment:
    """`step_failed` says that an expectation or a step broke; `stopped`, that a mod hung or exited."""
    tracer = judge.gap_tracer
    causes = [fault.gap for fault in judge.undeclared_faults()]
    if step_failed or (judge.missing() and not stopped):
        causes.append(tracer.behind_failed_step())
    parts = [replace(part) for part in stage.trace.mod_parts.values()]
    own, idle = _own_mods(stage), dict(_idle_mods(stage, judge, parts))
    return Assessment(
        failed=stopped or None in causes,
        ran=tuple(part for part in parts if part.mod in own),
        gaps=distinct_gaps(tracer.gaps()),
        idle=tuple(idle.items()),
        active=tuple(mod for mod in own if mod not in idle),
        excused=tuple(dict.fromkeys(filter(None, causes))),
    )


def _own_mods(stage: "Stage") -> list[str]:
    """The mods in play, but for the frameworks that came along with them."""
    mods = stage.mods_in_play
    needed = {need.guid for mod in mods.values() for need in mod.dependencies if isinstance(need, type)}
    return [name for name, mod in mods.items() if mod.guid not in needed]


def _idle_mods(stage: "Stage", judge: "Judge", parts: list[ModPart]) -> Iterator[tuple[str, str]]:
    for mod in _own_mods(stage):
        if any(part.mod == mod and part.calls and part.kind != "stand-in" for part in parts):
            continue
        if mod not in judge.loaded_mods:
            yield mod, f"loaded on no peer{_why_not_loaded(stage, mod)}"
        elif issubclass(stage.mods_in_play[mod], StandIn):  # it has only a gate, which a framework runs
            continue
        elif all(isinstance(entry.event, _PRELIMINARIES) for entry in stage.trace if entry.mod == mod):
            yield mod, "loaded, but none of its patches, handlers or components ran"


def _why_not_loaded(stage: "Stage", mod: str) -> str:
    title = f"[{stage.mods_in_play[mod].name} "
    lines = (entry.event for entry in stage.trace.of(Logged))
    return next((f": {line.text}" for line in lines if line.source == "BepInEx" and title in line.text), "")
