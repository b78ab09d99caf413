"""Fuzzing, shrinking and sweeps from Python. `plans` and `links` need Hypothesis."""

from harness.fuzz.campaign import fuzz
from harness.fuzz.failures import Failure, replay, shrink
from harness.fuzz.report import FuzzReport

__all__ = ["Failure", "FuzzReport", "fuzz", "replay", "shrink"]
