"""Fuzzing, shrinking and sweeps from Python. The strategies `plans` and `links` need Hypothesis."""

from harness.autotest.report import ModReport
from harness.autotest.testing import check_mods
from harness.fuzz.campaign import fuzz
from harness.fuzz.failures import Failure, compare, replay, shrink
from harness.fuzz.report import FuzzReport
from harness.fuzz.strategies import links, plans
from harness.fuzz.sweeping import SweepReport, sweep

__all__ = [
    "Failure",
    "FuzzReport",
    "ModReport",
    "SweepReport",
    "check_mods",
    "compare",
    "fuzz",
    "links",
    "plans",
    "replay",
    "shrink",
    "sweep",
]
