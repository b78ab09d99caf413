"""Scenario files: reading, checking and running them."""

from harness.scenario.document import FORMAT, Scenario, load_scenario
from harness.scenario.running import RunResult, run_scenario

__all__ = ["FORMAT", "RunResult", "Scenario", "load_scenario", "run_scenario"]
