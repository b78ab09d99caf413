"""The names of `zdolab` itself."""

from harness.dotnet import CoverageWarning, DotnetMissing, coverage_report
from harness.errors import BadInput, ExpectationFailed, StepFailed
from harness.explain.capture import CapturedMessage, read_capture
from harness.explain.why import Cause, why
from harness.loading.mod_files import load_mod, load_mods
from harness.run.objects import ObjectView, WorldObject
from harness.scenario import RunResult, Scenario, load_scenario, run_scenario
from harness.terrain.view import TerrainView
from harness.world.crowd import Crowd
from harness.world.peer import Peer
from harness.world.world import World
from peers.game.detector import Detector, Finding, on
from peers.runtime.trace import Entry

__all__ = [
    "BadInput",
    "CapturedMessage",
    "Cause",
    "CoverageWarning",
    "Crowd",
    "Detector",
    "DotnetMissing",
    "Entry",
    "ExpectationFailed",
    "Finding",
    "ObjectView",
    "Peer",
    "RunResult",
    "Scenario",
    "StepFailed",
    "TerrainView",
    "World",
    "WorldObject",
    "coverage_report",
    "load_mod",
    "load_mods",
    "load_scenario",
    "on",
    "read_capture",
    "run_scenario",
    "why",
]

# Errors and reprs then show the name that a user would import.
for _name in __all__:
    if isinstance(_value := globals()[_name], type):
        _value.__module__ = "zdolab"
