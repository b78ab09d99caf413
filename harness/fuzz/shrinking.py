"""The shrinker: the smallest plan that fails in the same way."""

import itertools
import json
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

from harness.files import as_text
from harness.fuzz.plans import Plan, count_steps, leaves
from harness.fuzz.simpler import FEWER_STEPS, PLAINER, Pass
from harness.fuzz.trial import (
    EXPECTATION,
    NUMBER,
    STEP_FAILED,
    UNSETTLED,
    Outcome,
    Symptom,
    judge_plan,
    try_plan,
)
from harness.scenario.watchdog import ENDLESS_LOOP, FLOOD
from peers.frameworks import Mod

RUNS_MAX = 600
# A run that has to be stopped takes far longer than one that ends.
_COSTS = {ENDLESS_LOOP: 60, FLOOD: 20}
_CLOSE_ENOUGH = 0.02
# A story that lasts much longer is no simpler, and one that has lost its end would never stop.
_EXTRA_SECONDS = 45


@dataclass(frozen=True)
class Shrunk:
    plan: Plan
    symptom: Symptom
    digest: str
    runs: int
    finished: bool
    """False if time ran out, so that more could be had."""


class Shrinker:
    """`controlled` holds an unsettled world to the fuzzer's rule: it must settle without its mods."""

    def __init__(
        self,
        plan: Plan,
        symptom: Symptom,
        mods: Sequence[type[Mod]],
        patience: float,
        *,
        controlled: bool = False,
        seconds: float = math.inf,
    ) -> None:
        self._plan, self._wanted, self._symptom = plan, symptom, symptom
        self._mods, self._patience = mods, patience
        self._run = judge_plan if controlled and symptom.kind == UNSETTLED else try_plan
        self._deadline = time.monotonic() + seconds
        self._tried: set[str] = set()
        self._runs = self._spent = 0
        self._outcome = self._run(plan, mods, patience)
        self._seconds_max = self._outcome.seconds + _EXTRA_SECONDS
        self._was_stopped = self._outcome.stopped
        self._invariants = symptom.kind == EXPECTATION and _ends_with_invariants(plan)

    @property
    def digest(self) -> str:
        """That of the smallest plan so far."""
        return self._outcome.digest

    def shrink(self) -> Shrunk:
        if self._same_symptom(self._outcome):
            while self._apply(FEWER_STEPS) or self._apply(PLAINER):
                pass
        in_time = time.monotonic() < self._deadline
        return Shrunk(self._plan, self._symptom, self._outcome.digest, self._runs, in_time)

    def _apply(self, passes: list[Pass]) -> bool:
        before = self._plan
        for simplify in passes:
            passed_over = 0
            candidates = simplify(self._plan, self._outcome)
            while self._may_go_on() and (candidate := next(candidates, None)) is not None:
                if self._accept(candidate):
                    # Go on from about the same place: what failed before it will mostly fail again.
                    candidates = itertools.islice(simplify(self._plan, self._outcome), passed_over, None)
                else:
                    passed_over += 1
        return self._plan is not before

    def _may_go_on(self) -> bool:
        return self._spent < RUNS_MAX and time.monotonic() < self._deadline

    def _accept(self, plan: Plan) -> bool:
        text = json.dumps(plan, sort_keys=True)
        if text in self._tried or plan == self._plan or count_steps(plan) > count_steps(self._plan):
            return False
        self._tried.add(text)
        if self._invariants and not _ends_with_invariants(plan):
            return False
        outcome = self._run(plan, self._mods, self._patience, seconds_max=self._seconds_max)
        self._runs += 1
        self._spent += max([_COSTS.get(each.kind, 1) for each in outcome.symptoms] or [1])
        symptom = self._same_symptom(outcome)
        if symptom is None or (outcome.stopped and not self._was_stopped):
            return False
        self._plan, self._outcome, self._symptom = plan, outcome, symptom
        self._seconds_max = min(self._seconds_max, outcome.seconds + _EXTRA_SECONDS)
        return True

    def _same_symptom(self, outcome: Outcome) -> Symptom | None:
        wanted = self._wanted
        found = next((each for each in outcome.symptoms if each.key == wanted.key), None)
        # With no steps at all, nearly any expectation fails. So it has to fail with the same reading.
        by_reading = wanted.kind in (EXPECTATION, STEP_FAILED) and not self._invariants
        return None if found and by_reading and not _alike(found.message, wanted.message) else found


def _alike(one: str, other: str) -> bool:
    def numbers(text: str) -> list[float]:
        return [float(each.replace(",", "")) for each in NUMBER.findall(text)]

    return NUMBER.sub("", one) == NUMBER.sub("", other) and all(
        math.isclose(a, b, rel_tol=_CLOSE_ENOUGH) for a, b in zip(numbers(one), numbers(other), strict=True)
    )


def _ends_with_invariants(plan: Plan) -> bool:
    """An invariant holds of any settled world, so any reading will do as long as the `settle` stays."""
    steps = list(leaves(plan["steps"]))
    first = next((index for index, step in enumerate(steps) if step["do"] == "expect"), 0)
    settled = first > 0 and steps[first - 1] == {"do": "settle"}
    return settled and all(as_text(step.get("invariant")).lower() == "true" for step in steps[first:])
