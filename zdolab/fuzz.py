"""Fuzzing, shrinking and sweeps from Python. The strategies `plans` and `links` need Hypothesis."""

from harness.fuzz.campaign import fuzz
from harness.fuzz.failures import Failure, replay, shrink
from harness.fuzz.report import FuzzReport
from harness.fuzz.strategies import links, plans
from harness.fuzz.sweeping import SweepReport, sweep

__all__ = ["Failure", "FuzzReport", "SweepReport", "fuzz", "links", "plans", "replay", "shrink", "sweep"]
