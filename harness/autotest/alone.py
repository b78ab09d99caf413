"""Learning from single player, which the author has tested: what a mod does there, it means to do."""

from collections.abc import Sequence
from typing import NamedTuple

from harness.autotest.casting import ADMIN
from harness.autotest.openings import at_low_frame_rate
from harness.detectors.item_ledger import ItemLedger
from harness.fuzz.comparing.arrangements import HOSTED
from harness.fuzz.comparing.story import Story
from harness.fuzz.plans import Move, Plan, rewrite
from harness.fuzz.survey import Survey
from harness.fuzz.trial import Symptom, try_plan
from harness.run.stage import SERVER
from harness.world.world import World
from peers.frameworks import Mod
from peers.game.basics.profiles import PROFILES

_MODIFIERS = ("Shift", "Control", "Alt", "AltPlace")
_HELD_KEYS_MAX = 2
_OLDEST = next(iter(PROFILES))
_AFTERWARDS: Move = {"do": "wait", "seconds": 60}


class _Solo(NamedTuple):
    plan: Plan
    world: World
    faults: set[tuple[str, str]]
    """But for the item ledger's, and those that trace to a gap."""

    @property
    def recipes(self) -> list[dict[str, object]]:
        ledger = self.world.judge.detectors[ItemLedger.kind]
        assert isinstance(ledger, ItemLedger)
        return [recipe._asdict() for recipe in ledger.recipes()]


def _play_alone(plan: Plan, mods: Sequence[type[Mod]], patience: float) -> _Solo:
    """One player hosts, and takes everybody's steps in turn."""
    player = next((step["peer"] for step in Story.of(plan).steps if step.get("peer") in plan["peers"]), ADMIN)
    steps = rewrite(plan["steps"], lambda step: step | {"peer": player} if "peer" in step else step)
    story = Story.of(at_low_frame_rate(plan) | {"steps": [*steps, _AFTERWARDS]})
    hosted, worlds = HOSTED.stage(story, plan["seed"]).plan, list[World]()
    symptoms = try_plan(hosted, mods, patience, observer=worlds.append).symptoms
    faults = {each.key for each in symptoms if each.kind != ItemLedger.kind and not each.gap}
    return _Solo(hosted, worlds[0], faults)


def _with_recipes(plan: Plan, recipes: list[dict[str, object]]) -> Plan:
    section = plan.get("fuzz", {})
    known = list(section.get("recipes", ()))
    return plan | {"fuzz": section | {"recipes": known + [each for each in recipes if each not in known]}}


def learn_alone(survey: Survey, mods: Sequence[type[Mod]], tours: list[list[Move]]) -> list[Plan]:
    """Write into the survey the items that the mods make and use up, and the keys that alter a press.

    A mod that breaks even alone, and less so on the oldest game, was written for that one, and is tested on
    it. This then gives the plan that shows it breaking on today's.
    """
    plan, patience = (
        survey.cast | {"steps": [step for tour in tours for step in tour]},
        survey.bounds.patience,
    )
    solo, broken = _play_alone(plan, mods, patience), list[Plan]()
    if solo.faults and (older := _play_alone(plan | {"game": _OLDEST}, mods, patience)).faults < solo.faults:
        survey.cast["game"] = _OLDEST
        solo, broken = older, [_with_recipes(solo.plan, solo.recipes)]
    if solo.recipes:
        survey.cast |= _with_recipes(survey.cast, solo.recipes)
    game = solo.world.games.get(SERVER)
    polled = [key for key, mod in game.input.polled.items() if mod] if game else []
    hotkeys = survey.texts.get("press.key", ())
    if held := [key for key in polled if key not in hotkeys or key.endswith(_MODIFIERS)]:
        survey.texts["interact.holding"] = sorted(held, key=lambda key: key in hotkeys)[:_HELD_KEYS_MAX]
    return broken


class Intent:
    """Excuses items that a mod makes or uses up in a way that the first steps did not reach."""

    def __init__(self, survey: Survey, mods: Sequence[type[Mod]]) -> None:
        self._survey, self._mods = survey, mods

    def __call__(self, plan: Plan, symptom: Symptom) -> bool:
        if symptom.kind != ItemLedger.kind or symptom.gap:
            return False
        cast = self._survey.cast
        if self._explain(cast.get("fuzz", {}).get("recipes", []), plan, symptom):
            return True
        seen = _play_alone(plan, self._mods, self._survey.bounds.patience).recipes
        if meant := self._explain(seen, plan, symptom):
            cast |= _with_recipes(cast, [each for each in seen if each["item"] == symptom.subject])
        return meant

    def _explain(self, recipes: list[dict[str, object]], plan: Plan, symptom: Symptom) -> bool:
        told = _with_recipes(plan, [each for each in recipes if each["item"] == symptom.subject])
        if told["fuzz"]["recipes"] == list(plan.get("fuzz", {}).get("recipes", ())):
            return False
        outcome = try_plan(told, self._mods, self._survey.bounds.patience)
        return not outcome.refusal and all(each.key != symptom.key for each in outcome.symptoms)
