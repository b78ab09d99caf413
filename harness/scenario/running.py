"""Running a scenario, and what comes of it."""

import math
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import Any

from harness.detectors.item_ledger import ItemLedger, ModRecipe
from harness.detectors.root_causes import one_for_each_cause
from harness.errors import BadInput, ExpectationFailed
from harness.judging.assessing import assess
from harness.judging.assessment import Assessment, Verdict
from harness.run.objects import ObjectView
from harness.scenario.cast import declare_findings, populate
from harness.scenario.document import Scenario, load_scenario
from harness.scenario.fuzz_section import read_bounds
from harness.scenario.steps import Script
from harness.scenario.watchdog import PATIENCE_SECONDS, Runaway, Watchdog
from harness.world.peer import Peer
from harness.world.world import World
from peers.frameworks import Mod
from peers.game.detector import Finding

_FINDING_FIELDS = ("kind", "severity", "subject", "time", "message", "source", "gap")


@dataclass(frozen=True)
class RunResult:
    scenario: Scenario
    world: World
    """The world as the run left it."""
    script: Script
    failures: list[str]
    """The step that failed, the faults that were not declared, and the expected findings that are missing."""
    stopped: bool = False
    """Whether the run had to be ended because a mod looped or exited."""

    @cached_property
    def assessment(self) -> Assessment:
        """The grounds of the verdict: how much of the mods ran, and what zdolab lacked."""
        judge = self.world.judge
        step_failed = not self.stopped and bool(set(self.failures) - set(judge.complaints()))
        return assess(self.world, judge, step_failed, self.stopped)

    @property
    def verdict(self) -> Verdict:
        """`passed`, `failed`, or `inconclusive` if a mod never ran or the run depended on a gap."""
        return self.assessment.verdict

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def digest(self) -> str:
        return self.world.digest

    @property
    def findings(self) -> list[Finding]:
        return self.world.findings

    def to_json(self) -> dict[str, Any]:
        world = self.world
        return {
            "passed": self.passed,
            **self.assessment.to_json(),
            "title": self.scenario.title,
            "seed": world.seed,
            "digest": self.digest,
            "sim_seconds": world.now,
            "failures": self.failures,
            "warnings": world.warnings,
            "peers": {name: _peer_json(peer) for name, peer in world.peers.items()},
            "objects": {
                label: {name: _view_json(ObjectView(world, each, peer)) for name, peer in world.peers.items()}
                for label, each in world.objects.items()
            },
            "findings": [
                {name: getattr(finding, name) for name in _FINDING_FIELDS} for finding in self.findings
            ],
        }


def json_value(value: Any) -> Any:
    """JSON has no bytes and no NaN, so those become text."""
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, tuple):
        return [json_value(each) for each in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _peer_json(peer: Peer) -> dict[str, Any]:
    mods = peer.machine.game.mods if peer.machine.game else {}
    config = {
        mod_id: {name: json_value(entry.value) for name, entry in mod.config.entries.items()}
        for mod_id, mod in mods.items()
    }
    return {
        "status": peer.status,
        "refused_by": peer.refused_by,
        "inventory": peer.inventory,
        "config": config,
    }


def _view_json(view: ObjectView) -> dict[str, Any] | None:
    if not view:
        return None
    data = {key: json_value(value) for key, value in view.data.items()}
    return {"owner": view.owner and view.owner.name, "instance": view.instance, "data": data}


def prepare(scenario: Scenario, world: World, seed: int | None = None) -> Script:
    """Fill a new world from a scenario and check every step. No simulated time passes."""
    script = Script(world)
    if scenario.file:
        world.folder = Path(scenario.file).parent
    try:
        populate(world, scenario.data, seed)
        script.compile(scenario.data)
        declare_findings(world, scenario.data)
    except BadInput as error:
        raise error.at(scenario.file, None) from None
    return script


def run_scenario(
    scenario: Scenario | str | os.PathLike[str],
    *,
    seed: int | None = None,
    mods: Iterable[type[Mod]] = (),
    every_frame: bool = False,
    observers: Iterable[Callable[[World], object]] = (),
) -> RunResult:
    """Run a scenario, a file, or a shipped scenario by name. A failure is a result; bad input raises.

    `mods` are classes of your own that it may name. Each observer is called with the still empty world.
    """
    if not isinstance(scenario, Scenario):
        scenario = load_scenario(scenario)
    world = World(mods=mods, every_frame=every_frame)
    for observer in observers:
        observer(world)
    patience = read_bounds(scenario).patience if _fuzz_section_has(scenario, "patience") else PATIENCE_SECONDS
    watchdog = Watchdog(patience, loops_only=True)
    watchdog.watch(world)
    try:
        with watchdog:
            return run_unguarded(scenario, world, seed)
    except Runaway:
        return RunResult(scenario, world, Script(world), [watchdog.message], stopped=True)


def _fuzz_section_has(scenario: Scenario, field: str) -> bool:
    section = scenario.data.get("fuzz")
    return isinstance(section, Mapping) and field in section


def run_unguarded(scenario: Scenario, world: World, seed: int | None = None) -> RunResult:
    """Run a scenario in a new world, for a caller with a watchdog of its own."""
    ledger = world.judge.detectors.get(ItemLedger.kind)
    if _fuzz_section_has(scenario, "recipes") and isinstance(ledger, ItemLedger):
        ledger.learn(ModRecipe(**each) for each in read_bounds(scenario).recipes)
    script = prepare(scenario, world, seed)
    failures = []
    try:
        world.run(script.run)
    except BadInput as error:
        raise error.at(scenario.file, None) from None
    except ExpectationFailed as error:
        line = script.failed_step and script.failed_step.line
        failures.append(f"line {line}: {error}" if line else str(error))
    world.judge.finish()
    # A run that was cut short cannot be blamed for the findings that it never reached.
    faults = [str(fault) for fault in one_for_each_cause(world.judge.undeclared_faults())]
    return RunResult(scenario, world, script, failures + (faults if failures else world.judge.complaints()))
