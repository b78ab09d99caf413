"""Running a story each way, and keeping the differences that are the mod's."""

import itertools
import json
import math
import operator
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from harness.fuzz.comparing import BYSTANDER, EVERYONE_NEEDS_IT, INTERRUPTION, KINDS
from harness.fuzz.comparing.arrangements import LACKING, PAIRS, Arrangement, Pair, Staged
from harness.fuzz.comparing.readings import (
    CUSTOM_DATA,
    EFFECT,
    ITEMS,
    MAP,
    POSITION,
    RECORD,
    Reader,
    Topic,
    alike,
)
from harness.fuzz.comparing.story import Story
from harness.fuzz.comparing.telling import side_by_side, step_in_words
from harness.fuzz.plans import Plan, has_mods
from harness.fuzz.shrinking import Shrunk
from harness.fuzz.trial import STEP_FAILED, UNSETTLED, Outcome, Symptom, general, try_plan
from harness.judging.assessment import combined
from peers.frameworks import Mod

# One for each further seed. The longest outlasts any interruption, so what follows the clock drops out.
_PAUSES = (45, 7, 20, 0)
_INTERRUPTED_TWICE = 1
_LOST_WITH_A_SESSION = (RECORD, POSITION, EFFECT)
Point = tuple[int, Topic]
"""A topic, as read after so many of the story's steps."""


@dataclass(frozen=True)
class Played:
    staged: Staged
    outcome: Outcome
    reader: Reader

    @property
    def whole(self) -> bool:
        return not self.outcome.stopped

    @property
    def exceptions(self) -> set[str]:
        return {
            each.subject
            for each in self.outcome.symptoms
            if each.kind == "handler-exception" and not each.gap
        }

    def time(self, index: int) -> float:
        return self.outcome.timings[self.staged.readings_at[index]].ended if index >= 0 else 0.0

    def reading(self, index: int) -> dict[Topic, Any]:
        return self.reader.readings[self.time(index)]

    def done(self) -> list[bool]:
        """For each of the story's steps, whether it could be done."""
        return [self.outcome.done[at] for at in self.staged.acts_at]

    def __getitem__(self, point: Point) -> Any:
        return self.reading(point[0]).get(point[1])


class Difference(NamedTuple):
    pair: Pair
    point: Point
    usual: Played
    other: Played


class Comparison:
    """The runs of one story. Each arrangement is run once, however many pairs it is in."""

    def __init__(self, story: Story, mods: Sequence[type[Mod]], patience: float, cover: bool = False) -> None:
        self.story, self._mods, self._patience, self._cover = story, mods, patience, cover
        self.played: dict[str, Played] = {}

    def play(self, way: Arrangement, turn: int = 0, story: Story | None = None) -> Played:
        seed, pause = self.story.cast["seed"] + turn, _PAUSES[turn - 1] if turn else 0
        repeats = 2 if turn == _INTERRUPTED_TWICE else 1
        staged = way.stage(story or self.story, seed, pause, repeats, self._spared(way))
        if (key := json.dumps(staged.plan)) not in self.played:
            readers: list[Reader] = []
            outcome = try_plan(
                staged.plan,
                self._mods,
                self._patience,
                cover=self._cover and not self.played,
                observer=lambda world: readers.append(Reader(world, staged.host)),
            )
            readers[0].let_go()
            self.played[key] = Played(staged, outcome, readers[0])
        return self.played[key]

    def _spared(self, way: Arrangement) -> list[int]:
        """Nobody is interrupted with a panel open, since the game itself closes it."""
        if not way.interruption or not (unbroken := self.play(replace(way, interruption=None))).whole:
            return []
        indexes = range(len(self.story.steps) + 1)
        return [index for index in indexes if unbroken.time(index) in unbroken.reader.panel_open_at]

    def differing(self, pair: Pair, story: Story | None = None) -> list[Point]:
        """Where each topic first differs, earliest first, be it by chance or by the game's own rules."""
        usual = self.play(pair.usual, story=story)
        if not usual.whole or not (other := self.play(pair.other, story=story)).whole:
            return []
        first: dict[Topic, int] = {}
        for index in range(len((story or self.story).steps) + 1):
            for topic in sorted(
                {*usual.reading(index), *other.reading(index)} - {*first}, key=_telling_first
            ):
                point = index, topic
                if not alike(usual[point], other[point]) and self._counts(pair, point, usual, other):
                    first[topic] = index
        return [(index, topic) for topic, index in first.items()]

    def first_parting(self, pair: Pair, subject: str) -> int | None:
        """After how many steps the two arrangements first differ in this."""
        return next((index for index, topic in self.differing(pair) if _subject(topic) == subject), None)

    def pair_with(self, symptom: Symptom) -> Pair | None:
        pairs = (each for each in PAIRS if each.kind == symptom.kind)
        return next((each for each in pairs if self.first_parting(each, symptom.subject) is not None), None)

    def _counts(self, pair: Pair, point: Point, usual: Played, other: Played) -> bool:
        (index, topic), idle = point, self.story.idle
        if pair.kind == BYSTANDER and any(step["do"] == "sleep" for step in self.story.steps[:index]):
            return False  # a player who stays up keeps the night from passing
        if pair.kind in (BYSTANDER, EVERYONE_NEEDS_IT):
            return idle not in f"{topic} {other[point]}"
        if pair.kind == INTERRUPTION and topic.sort == MAP:  # going away explores more of it
            return other[point] is None
        if pair.kind != INTERRUPTION or topic.holder not in self.story.cast["peers"]:
            return True
        if topic.sort == CUSTOM_DATA:  # mods write it as a player is saved or loaded, so only a loss counts
            return other[point] in (None, *(usual[earlier, topic] for earlier in range(index)))
        return topic.sort not in _LOST_WITH_A_SESSION

    def difference(self, pair: Pair, subject: str | None = None) -> Difference | None:
        """The first difference that other seeds and timings repeat, and that the game alone does not have."""
        if not (points := [each for each in self.differing(pair) if subject in (None, _subject(each[1]))]):
            return None
        usual, other = self.play(pair.usual), self.play(pair.other)
        if pair is not LACKING and usual.exceptions != other.exceptions:
            return None  # the exception is the failure, and the difference follows from it
        for turn in range(1, len(_PAUSES) + 1):
            again = self.play(pair.usual, turn, self._as_far_as(points))
            if not (points := [each for each in points if again.whole and alike(again[each], usual[each])]):
                return None
            if turn == 1 and not (points := self._not_the_games_own(pair, points)):
                return None
            again = self.play(pair.other, turn, self._as_far_as(points))
            if not (points := [each for each in points if _repeats(pair, each, usual, other, again)]):
                return None
        return Difference(pair, points[0], usual, other)

    def _as_far_as(self, points: list[Point]) -> Story:
        return replace(self.story, steps=self.story.steps[: points[-1][0]])

    def _not_the_games_own(self, pair: Pair, points: list[Point]) -> list[Point]:
        """Once the game alone refuses a step in one arrangement only, the two are different stories."""
        bare = self._as_far_as(points).without_mods(self.play(pair.usual).reader.stock_twins)
        if self.play(pair.usual, story=bare).outcome.refusal:  # a twin cannot hold what the mod's object does
            bare = self._as_far_as(points).without_mods({})
        usual, other = self.play(pair.usual, story=bare), self.play(pair.other, story=bare)
        if not (usual.whole and other.whole):
            return points
        games_own = {topic for _, topic in self.differing(pair, bare)}
        in_step = len(list(itertools.takewhile(bool, map(operator.eq, usual.done(), other.done()))))
        return [(index, topic) for index, topic in points if index <= in_step and topic not in games_own]

    def plan_showing(self, found: Difference) -> Plan:
        """Without the steps that come after the difference, unless that would change who acts."""
        plan = self._as_far_as([found.point]).as_plan()
        return plan if Story.of(plan).actors == self.story.actors else self.story.as_plan()

    def symptom(self, found: Difference) -> Symptom:
        pair, (index, topic), story = found.pair, found.point, self.story
        arms = (pair.usual, found.usual), (pair.other, found.other)
        values = [f"{topic.show(played[found.point])} when {way.describe(story)}" for way, played in arms]
        when = f"after `{step_in_words(story.steps[index - 1])}`" if index else "before anyone acts"
        origins = [
            each.reader.origin(topic, each.time(index - 1), each.time(index)) for _, each in arms[::-1]
        ]
        excuses = (gap for _, each in arms if (whole := each.outcome.assessment) for gap in whole.excused)
        gap = next(filter(None, [*(origin.gap for origin in origins), *excuses]), None)
        advice = f"This may be only because zdolab lacks {gap}." if gap else pair.advice
        columns = [
            (
                way.describe(story),
                played.staged.plan["steps"][: played.staged.readings_at[index] + 1],
                f"{topic} is {topic.show(played[found.point])}",
            )
            for way, played in arms
        ]
        message = f"{topic} is {values[0]}, but {values[1]}. They first part {when}. {advice}"
        source = next(filter(None, (origin.source for origin in origins)), None)
        root = f"a difference|{source}|{gap}|{topic.sort}|{general(topic.name) or topic.holder}"
        return Symptom(pair.kind, _subject(topic), message, source, gap, side_by_side(*columns), root)


def _subject(topic: Topic) -> str:
    return general(str(topic))


def _telling_first(topic: Topic) -> tuple[bool, Topic]:
    return topic.sort != ITEMS, topic


def _repeats(pair: Pair, point: Point, usual: Played, other: Played, again: Played) -> bool:
    if not again.whole:
        return False
    if pair.kind == INTERRUPTION:  # the damage may grow with each one
        return not alike(again[point], usual[point])
    return alike(again[point], other[point])


def compare_plan(plan: Plan, mods: Sequence[type[Mod]], patience: float, cover: bool = False) -> Outcome:
    """The first difference, if any, and the faults that detectors found in any arrangement."""
    if not plan["peers"] and plan["server"].get("kind") != "host":
        return Outcome(refusal="there is no player whose steps could be compared", stopped=True)
    comparison = Comparison(Story.of(plan), mods, patience, cover)
    kinds = plan.get("compare") or (*KINDS, EVERYONE_NEEDS_IT)
    pairs = [pair for pair in PAIRS if pair.kind in kinds and pair.other.is_fair_to(comparison.story)]
    found = next(filter(None, map(comparison.difference, pairs)), None)
    runs = [each for each in comparison.played.values() if has_mods(each.staged.plan)]
    first = next(iter(comparison.played.values())).outcome
    result = Outcome(digest=first.digest, refusal=first.refusal, stopped=True, features=first.features)
    result.reached, result.marks = first.reached, first.marks
    result.seconds = sum(each.outcome.seconds for each in runs)
    result.lines = sorted({place for each in runs for place in each.outcome.lines})
    result.assessment = combined(each.outcome.assessment for each in runs)
    for each in runs:
        for symptom in each.outcome.symptoms:
            if symptom.kind not in (STEP_FAILED, UNSETTLED) and symptom.key not in result.shown_by:
                result.symptoms.append(symptom)
                result.shown_by[symptom.key] = each.staged.plan, each.outcome.digest
    if found:
        result.symptoms.append(symptom := comparison.symptom(found))
        result.shown_by[symptom.key] = comparison.plan_showing(found), ""
    if (
        EVERYONE_NEEDS_IT in kinds
        and comparison.story.cast["peers"][comparison.story.idle]["mods"]
        and (need := comparison.difference(LACKING))
    ):
        result.notes[EVERYONE_NEEDS_IT] = comparison.symptom(need).message
    return result


def parting_plan(plan: Plan, symptom: Symptom, mods: Sequence[type[Mod]], patience: float) -> Plan:
    """The scenario of the arrangement in which a story departs from its usual outcome."""
    comparison = Comparison(Story.of(plan), mods, patience)
    pair = comparison.pair_with(symptom)
    return comparison.play(pair.other).staged.plan if pair else plan


def shrink_comparison(
    plan: Plan, symptom: Symptom, mods: Sequence[type[Mod]], patience: float, seconds: float = math.inf
) -> Shrunk | None:
    """The shortest story with the same difference. None if this one does not have it again."""
    deadline, whole = time.monotonic() + seconds, Comparison(Story.of(plan), mods, patience)
    if (pair := whole.pair_with(symptom)) is None:
        return None
    parting = whole.first_parting(pair, symptom.subject) or 0

    def smallest(holds: Callable[[Comparison], object]) -> Comparison:
        def first_that_holds(stories: Iterable[Story]) -> tuple[int, Comparison] | None:
            timely = itertools.takewhile(lambda story: time.monotonic() < deadline, stories)
            tried = enumerate(Comparison(Story.of(each.as_plan()), mods, patience) for each in timely)
            return next((each for each in tried if holds(each[1])), None)

        steps = whole.story.steps
        last = steps[parting - 1 : parting]
        cuts = [last, steps[:1] + last] * (parting > 2) + [steps[:parting]] * (parting < len(steps))
        _, best = first_that_holds(replace(whole.story, steps=cut) for cut in cuts) or (0, whole)
        passed_over = 0
        while step := first_that_holds(itertools.islice(_smaller(best.story), passed_over, None)):
            passed_over, best = passed_over + step[0], step[1]
        return best

    best = smallest(lambda each: each.first_parting(pair, symptom.subject) is not None)
    if not best.difference(pair, symptom.subject):  # one run each way is quick, and can mislead
        best = smallest(lambda each: each.difference(pair, symptom.subject))
    in_time = time.monotonic() < deadline
    if found := best.difference(pair, symptom.subject):
        return Shrunk(best.story.as_plan(), best.symptom(found), "", len(best.played), in_time)
    return Shrunk(plan, symptom, "", len(best.played), in_time)


def _smaller(story: Story) -> Iterator[Story]:
    objects = story.cast.get("objects") or {}
    unnamed = [label for label in objects if not any(label in step.values() for step in story.steps)]

    def without(labels: list[str]) -> Story:
        kept = {label: fields for label, fields in objects.items() if label not in labels}
        return replace(story, cast=story.cast | {"objects": kept})

    for index in reversed(range(len(story.steps))):
        yield replace(story, steps=story.steps[:index] + story.steps[index + 1 :])
    yield from [without(unnamed)] * (len(unnamed) > 1)
    yield from (without([label]) for label in unnamed)
