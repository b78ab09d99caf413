"""The work that a campaign or a sweep hands out. Each takes its plan first."""

from collections.abc import Sequence
from concurrent.futures import Future

from harness.fuzz.comparing import KINDS
from harness.fuzz.comparing.comparison import compare_plan, shrink_comparison
from harness.fuzz.plans import Plan, is_comparison
from harness.fuzz.shrinking import Shrinker, Shrunk
from harness.fuzz.trial import WORKER_DIED, Outcome, Symptom, judge_plan, try_plan
from harness.fuzz.workers import WorkerDied
from peers.frameworks import Mod


def explore(plan: Plan, patience: float, *, mods: Sequence[type[Mod]]) -> Outcome:
    if is_comparison(plan):
        return compare_plan(plan, mods, patience, cover=True)
    return judge_plan(plan, mods, patience, cover=True)


def shrink_plan(
    plan: Plan, symptom: Symptom, digest: str, patience: float, seconds: float, *, mods: Sequence[type[Mod]]
) -> Shrunk | None:
    """None if the plan does not give its `digest` again."""
    if symptom.kind in KINDS:
        return shrink_comparison(plan, symptom, mods, patience, seconds)
    shrinker = Shrinker(plan, symptom, mods, patience, controlled=True, seconds=seconds)
    return shrinker.shrink() if shrinker.digest == digest else None


def run_plan(plan: Plan, patience: float, *, mods: Sequence[type[Mod]]) -> Outcome:
    return try_plan(plan, mods, patience)


def run_comparison(plan: Plan, patience: float, *, mods: Sequence[type[Mod]]) -> Outcome:
    return compare_plan(plan, mods, patience)


def outcome_of(future: "Future[Outcome]") -> Outcome:
    try:
        return future.result()
    except WorkerDied as error:
        message = f"{error}: a mod exits, crashes, blocks, or loops in native code"
        return Outcome([Symptom(WORKER_DIED, "the run", message)], stopped=True)
