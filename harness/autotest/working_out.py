"""From a mod to a set-up, and to the steps that are tried first."""

from collections.abc import Sequence
from typing import NamedTuple

from harness.autotest.alone import learn_alone
from harness.autotest.casting import bare_cast, furnish
from harness.autotest.leads import find_leads
from harness.autotest.openings import opening_plans, tours
from harness.fuzz.plans import Move, Plan
from harness.fuzz.survey import Survey
from harness.scenario import Scenario
from netem import random_stream
from peers.frameworks import Mod


class WorkedOut(NamedTuple):
    survey: Survey
    tours: list[list[Move]]
    opening: list[Plan]


def work_out(mods: Sequence[type[Mod]], seed: int = 0) -> WorkedOut:
    cast = bare_cast(mods, seed)
    leads = find_leads(cast, mods)
    survey = Survey(Scenario(furnish(cast, leads)), mods)
    broken = learn_alone(survey, mods, tours(survey, leads, random_stream(seed, "opening")))
    toured = tours(survey, leads, random_stream(seed, "opening"))  # now with the keys to hold
    return WorkedOut(survey, toured, [*broken, *opening_plans(survey, leads, toured)])
