"""Learning from single player which items a mod makes and uses up on purpose."""

from collections.abc import Sequence

from harness.autotest.openings import at_low_frame_rate
from harness.detectors.item_ledger import ItemLedger
from harness.fuzz.comparing.arrangements import HOSTED
from harness.fuzz.comparing.story import Story
from harness.fuzz.plans import Move
from harness.fuzz.survey import Survey
from harness.fuzz.trial import try_plan
from harness.world.world import World
from peers.frameworks import Mod


def learn_recipes(survey: Survey, mods: Sequence[type[Mod]], tours: list[list[Move]]) -> None:
    """Write them into the survey's cast, so that every plan and every saved failure has them."""
    steps = [step for tour in tours for step in tour]
    story = Story.of(at_low_frame_rate(survey.cast) | {"steps": [*steps, {"do": "wait", "seconds": 60}]})
    worlds: list[World] = []
    try_plan(
        HOSTED.stage(story, survey.cast["seed"]).plan, mods, survey.bounds.patience, observer=worlds.append
    )
    ledger = worlds[0].judge.detectors[ItemLedger.kind]
    assert isinstance(ledger, ItemLedger)
    if recipes := [recipe._asdict() for recipe in ledger.recipes()]:
        survey.cast["fuzz"] = survey.cast.get("fuzz", {}) | {"recipes": recipes}
