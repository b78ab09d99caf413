"""The work that a campaign or a sweep hands out. Each takes its plan first."""

from collections.abc import Sequence

from harness.fuzz.plans import Plan
from harness.fuzz.shrinking import Shrinker, Shrunk
from harness.fuzz.trial import Outcome, Symptom, judge_plan, try_plan
from peers.frameworks import Mod


def explore(plan: Plan, patience: float, *, mods: Sequence[type[Mod]]) -> Outcome:
    return judge_plan(plan, mods, patience, cover=True)


def shrink_plan(
    plan: Plan, symptom: Symptom, patience: float, seconds: float, *, mods: Sequence[type[Mod]]
) -> Shrunk:
    return Shrinker(plan, symptom, mods, patience, controlled=True, seconds=seconds).shrink()


def run_plan(plan: Plan, patience: float, *, mods: Sequence[type[Mod]]) -> Outcome:
    return try_plan(plan, mods, patience)
