"""Failures as users get them: a scenario file, or a pytest test."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from harness.errors import BadInput, unknown_name
from harness.files import dump_yaml, printable, write_atomic
from harness.fuzz.comparing import KINDS, OWNER
from harness.fuzz.comparing.comparison import shrink_comparison
from harness.fuzz.plans import Plan, count_steps, rewrite, with_paths
from harness.fuzz.shrinking import Shrinker
from harness.fuzz.survey import checked_plan, guard_of
from harness.fuzz.tasks import outcome_of, run_comparison, run_plan
from harness.fuzz.trial import (
    EXPECTATION,
    MISSING_FINDING,
    STEP_FAILED,
    UNSETTLED,
    WORKER_DIED,
    Outcome,
    Symptom,
    try_plan,
)
from harness.fuzz.workers import ModSource, mod_classes, start_workers
from harness.scenario import RunResult, Scenario, load_scenario
from harness.scenario.cast import SECTIONS
from harness.scenario.fuzz_section import Bounds, read_bounds
from peers.frameworks import Mod
from peers.game.detector import Finding


@dataclass(frozen=True)
class Failure:
    """A scenario that fails, and how."""

    kind: str
    subject: str
    message: str
    scenario: Scenario
    digest: str
    """That of a run of the scenario. Empty if the run has to be stopped at no fixed point."""
    shrunk: bool = True
    source: str | None = None
    """`File.cs:12`, where the mod did it, if that is known."""
    gap: str | None = None
    """What zdolab lacks, if the failure traces to that and so is not the mod's."""
    detail: str = ""
    """For a difference between two arrangements, their stories side by side."""

    @classmethod
    def of(cls, plan: Plan, symptom: Symptom, digest: str, shrunk: bool) -> "Failure":
        found = {"kind": symptom.kind, "subject": symptom.subject} | ({"digest": digest} if digest else {})
        data = plan | {
            "title": f"{symptom.kind} ({symptom.subject})",
            "about": symptom.message,
            "zdolab": version("zdolab"),
            "fuzz": plan.get("fuzz", {}) | {"found": found},
        }
        ordered = {name: data[name] for name in SECTIONS if data.get(name) not in (None, {}, [])}
        return cls(
            *symptom[:3], Scenario(ordered), digest, shrunk, symptom.source, symptom.gap, symptom.detail
        )

    @property
    def steps(self) -> int:
        """How many steps it takes, not counting the groups that hold some of them."""
        return count_steps(self.scenario.data)

    def to_yaml(self, folder: str | os.PathLike[str] = ".") -> str:
        """The scenario's text, for a file in `folder`."""

        def relative(path: str) -> str:
            try:
                return Path(os.path.relpath(path, os.path.realpath(folder))).as_posix()
            except ValueError:  # on another drive
                return path

        return dump_yaml(with_paths(dict(self.scenario.data), relative))

    def save(self, file: str | os.PathLike[str]) -> None:
        write_atomic(file, self.to_yaml(Path(file).parent))

    def to_pytest(self, mod_paths: Sequence[str] = ()) -> str:
        """A test that fails until the fault is mended. `mod_paths` are as for `--mod`."""
        name = re.sub(r"[^a-z0-9]+", "_", f"{self.kind} {self.subject}".lower()).strip("_")[:60]
        text = self.to_yaml().replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
        mods = f", mods={[Path(path).as_posix() for path in mod_paths]!r}" if mod_paths else ""
        return (
            "from zdolab import Scenario\nfrom zdolab.fuzz import replay\n\n"
            f'SCENARIO = """\\\n{text}"""\n\n\n'
            f"def test_{name}():\n    replay(Scenario.parse(SCENARIO){mods})\n"
        )

    def __str__(self) -> str:
        return printable(f"{self.kind} ({self.subject}): {self.message}")


def as_scenario(scenario: Scenario | str | os.PathLike[str]) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else load_scenario(scenario)


def _ends_its_process(bounds: Bounds) -> bool:
    return bool(bounds.found and bounds.found["kind"] == WORKER_DIED)


def is_saved_comparison(scenario: Scenario) -> bool:
    section = scenario.data.get("fuzz")
    found = section.get("found") if isinstance(section, Mapping) else None
    return isinstance(found, Mapping) and found.get("kind") in KINDS


def compare(scenario: Scenario | str | os.PathLike[str], *, mods: Iterable[ModSource] = ()) -> list[Failure]:
    """Do what a scenario's players do in several arrangements, which should end alike.

    Gives the first difference, if there is one, and the faults that showed in any arrangement.
    """
    outcome = compared(as_scenario(scenario), mod_classes(mods))
    return [
        Failure.of(plan, each, digest, False)
        for each in outcome.symptoms
        for plan, digest in [outcome.shown_by[each.key]]
    ]


def compared(scenario: Scenario, mods: Sequence[type[Mod]], seed: int | None = None) -> Outcome:
    patience = read_bounds(scenario).patience
    outcome = run_comparison(checked_plan(scenario, mods, patience, seed).plan, patience, mods=mods)
    if outcome.refusal:
        raise BadInput(f"it cannot be compared: {outcome.refusal}", scenario.file)
    return outcome


def with_comparison(result: RunResult, mods: Sequence[type[Mod]]) -> tuple[RunResult, list[str]]:
    """The result with a comparison's findings among its own, and what to show of them."""
    outcome, world = compared(result.scenario, mods, result.world.seed), result.world
    before, seen = world.judge.complaints(), {(each.kind, each.source) for each in world.findings}
    for each in outcome.symptoms:
        if (each.kind, each.source) not in seen:
            message = each.message if each.kind in KINDS else f"In another arrangement: {each.message}"
            found = Finding(
                each.kind, "fault", each.subject, world.now, message, source=each.source, gap=each.gap
            )
            world.findings.append(found)
    world.findings.extend(
        Finding(OWNER, "note", kind, world.now, text) for kind, text in outcome.notes.items()
    )
    failures = [each for each in result.failures if each not in before] + world.judge.complaints()
    shown = ["\n".join(map(printable, each.detail.splitlines())) for each in outcome.symptoms if each.detail]
    return replace(result, failures=failures), shown


def replay(scenario: Scenario | str | os.PathLike[str], *, mods: Iterable[ModSource] = ()) -> str:
    """Run a scenario under the fuzzer's watchdog. Gives its digest, or raises AssertionError if it fails."""
    __tracebackhide__ = True
    scenario, sources = as_scenario(scenario), list(mods)
    bounds = read_bounds(scenario)
    plan = checked_plan(scenario, mod_classes(sources), bounds.patience).plan
    task = run_comparison if is_saved_comparison(scenario) else run_plan
    with closing(start_workers(sources, jobs=int(_ends_its_process(bounds)))) as workers:
        outcome = outcome_of(workers.submit(partial(task, plan, bounds.patience)))
    if outcome.refusal:
        raise BadInput(outcome.refusal, scenario.file)
    if outcome.symptoms:
        lines = [printable(f"{each.kind} ({each.subject}): {each.message}") for each in outcome.symptoms]
        raise AssertionError("\n".join([*lines, f"seed {plan['seed']}, digest {outcome.digest or 'none'}"]))
    return outcome.digest


def shrink(
    scenario: Scenario | str | os.PathLike[str], *, mods: Iterable[ModSource] = (), kind: str | None = None
) -> Failure:
    """The smallest scenario found that fails as this one does.

    If it fails in several ways, `kind` picks one; the default is the first. A fault that the scenario
    declares as expected counts too, after any real failure.
    """
    scenario, classes = as_scenario(scenario), mod_classes(mods)
    bounds = read_bounds(scenario)
    if _ends_its_process(bounds):
        raise BadInput("this failure ends the process that runs it, so it cannot be shrunk", scenario.file)
    plan = checked_plan(scenario, classes, bounds.patience).plan
    plan = {name: value for name, value in plan.items() if name not in ("fuzz", "sweep")} | guard_of(bounds)
    if bounds.found and is_saved_comparison(scenario):
        saved = Symptom(bounds.found["kind"], bounds.found["subject"], "")
        if shorter := shrink_comparison(plan, saved, classes, bounds.patience):
            return Failure.of(shorter.plan, shorter.symptom, shorter.digest, shorter.finished)
    declared = plan.pop("findings", None) or {}
    plan |= {"findings": {"allow": declared["allow"]}} if declared.get("allow") else {}
    outcome = try_plan(plan, classes, bounds.patience)
    if outcome.refusal:
        raise BadInput(outcome.refusal, scenario.file)
    expected = [each["kind"] if isinstance(each, dict) else each for each in declared.get("expect") or []]
    saved_as = bounds.found and (bounds.found["kind"], bounds.found["subject"])
    symptoms = sorted(
        (each for each in outcome.symptoms if each.kind != MISSING_FINDING),
        key=lambda each: (each.key != saved_as, each.kind in expected),
    )
    if not symptoms:
        raise BadInput(
            "no step fails and no detector finds a fault, so there is nothing to shrink", scenario.file
        )
    symptom = next((each for each in symptoms if kind in (None, each.kind)), None)
    if symptom is None:
        raise unknown_name("kind of failure", kind, {each.kind for each in symptoms}).at(scenario.file, None)
    if symptom.kind not in (EXPECTATION, STEP_FAILED, UNSETTLED):
        bare = plan | {"steps": rewrite(plan["steps"], lambda step: None if step["do"] == "expect" else step)}
        if any(each.key == symptom.key for each in try_plan(bare, classes, bounds.patience).symptoms):
            plan = bare
    shrunk = Shrinker(plan, symptom, classes, bounds.patience).shrink()
    return Failure.of(shrunk.plan, shrunk.symptom, shrunk.digest, shrunk.finished)
