"""Sweeps: one scenario over every combination of a few axes."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from harness.arguments.parameters import convert_item, line_of
from harness.errors import BadInput
from harness.fuzz.axes import Combination, combinations, usual_axes
from harness.fuzz.failures import as_scenario
from harness.fuzz.outcomes import PASSED, Row, deciding_axes, table
from harness.fuzz.plans import Plan
from harness.fuzz.survey import checked_plan
from harness.fuzz.tasks import outcome_of, run_plan
from harness.fuzz.trial import MISSING_FINDING, Outcome
from harness.fuzz.workers import ModSource, mod_classes, start_workers
from harness.judging.assessment import Assessment, Verdict, combined, concluded
from harness.scenario import Scenario
from harness.scenario.fuzz_section import read_bounds
from harness.scenario.sweep_section import SWEEP_SECTION
from harness.world.world import World
from peers.frameworks import Mod

NOT_APPLICABLE = "not-applicable"


@dataclass(frozen=True)
class SweepReport:
    rows: list[Row]
    """Each combination's `values` by axis, its `outcome`, and the `details` of a failure."""
    assessment: Assessment = field(default_factory=Assessment)
    """Of all the combinations together."""

    @property
    def verdict(self) -> Verdict:
        return self.assessment.verdict

    @property
    def passed(self) -> bool:
        return all(row.outcome == PASSED for row in self.rows)

    @property
    def deciding_axes(self) -> list[str]:
        return deciding_axes(self.rows)

    def to_json(self) -> dict[str, Any]:
        rows = [row._asdict() | {"passed": row.outcome == PASSED} for row in self.rows]
        facts = {"passed": self.passed, "runs": len(rows), "deciding_axes": self.deciding_axes, "rows": rows}
        return facts | self.assessment.to_json()

    def __str__(self) -> str:
        return table(self.rows)


def check_axes(given: Mapping[str, Any]) -> dict[str, list[Any]]:
    axes: dict[str, list[Any]] = SWEEP_SECTION.convert(given, World(detectors=False))
    return axes


def plan_sweep(
    scenario: Scenario, mods: Sequence[type[Mod]], given: Mapping[str, Any]
) -> list[tuple[Combination, Plan]]:
    """The axes are those `given` and those of the `sweep:` section; with neither, the usual ones."""
    plan, world, _ = checked_plan(scenario, mods, read_bounds(scenario).patience)
    if not plan["peers"] and not plan["steps"]:
        raise BadInput("there is nothing to sweep; add `peers` and `steps`", scenario.file)
    axes = check_axes(given)
    try:
        if scenario.data.get("sweep") is not None:
            axes = convert_item(scenario.data, "sweep", SWEEP_SECTION.convert, world) | axes
        return [(each, each.apply(plan)) for each in combinations(axes or usual_axes(plan))]
    except BadInput as error:
        raise error.at(
            scenario.file, line_of(scenario.data, "sweep") if "sweep" in scenario.data else None
        ) from None


def row_of(combination: Combination, outcome: Outcome) -> Row:
    if outcome.refusal:  # such as a step of a mod that nobody has in this combination
        return Row(combination.shown(), NOT_APPLICABLE, [outcome.refusal])
    names = [
        f"no {each.subject}" if each.kind == MISSING_FINDING else f"{each.kind} ({each.subject})"
        for each in outcome.symptoms
    ]
    return Row(
        combination.shown(), ", ".join(sorted(names)) or PASSED, [each.message for each in outcome.symptoms]
    )


def sweep(
    scenario: Scenario | str | os.PathLike[str],
    *,
    mods: Iterable[ModSource] = (),
    axes: Mapping[str, Sequence[Any]] | None = None,
    jobs: int = 0,
) -> SweepReport:
    """Run a scenario, expectations and all, over every combination. `axes` is like its `sweep:` section."""
    scenario, sources = as_scenario(scenario), list(mods)
    planned = plan_sweep(scenario, mod_classes(sources), axes or {})
    patience = read_bounds(scenario).patience
    with closing(start_workers(sources, jobs)) as workers:
        # A host has no reference position, so some combinations are one run.
        distinct = {json.dumps(plan): plan for _, plan in planned}
        futures = {key: workers.submit(partial(run_plan, plan, patience)) for key, plan in distinct.items()}
        outcomes = {key: outcome_of(future) for key, future in futures.items()}
    causes = [symptom.gap for outcome in outcomes.values() for symptom in outcome.symptoms]
    causes += [None for outcome in outcomes.values() if outcome.refusal]
    assessment = concluded(combined(outcome.assessment for outcome in outcomes.values()), causes)
    return SweepReport([row_of(each, outcomes[json.dumps(plan)]) for each, plan in planned], assessment)
