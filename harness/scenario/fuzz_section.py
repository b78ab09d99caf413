"""The `fuzz:` section of a scenario: which moves the fuzzer makes, and with what values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from harness.arguments import kinds
from harness.arguments.parameters import Kind, Parameter, Parameters, convert_item
from harness.errors import BadInput
from harness.files import plain
from harness.scenario.document import Scenario
from harness.world.world import World

VARIABLES = ("links", "settings", "positions", "mods", "game")
Options = list[Any] | dict[str, float]
"""Values to choose from, or a range as `{min, max}`."""

_RANGE = Parameters(min=Parameter(kinds.NUMBER), max=Parameter(kinds.NUMBER))


def _options(value: Any, stage: Any) -> Options:
    if isinstance(value, Mapping):
        ends = _RANGE.bind(value, stage, "a range")
        if ends["min"] > ends["max"]:
            raise BadInput(f"min {ends['min']:g} is above max {ends['max']:g}")
        whole = all(isinstance(end, int) for end in value.values())
        return {name: int(end) if whole else end for name, end in ends.items()}
    if not isinstance(value, list) or not value:
        raise BadInput(f"{kinds.shown(value)} is neither a list of values to choose from nor {{min, max}}")
    return list(plain(value))


def _link_text(value: Any, stage: Any) -> str:
    return str(kinds.LINK.convert(value, stage).text or "clean")


LINK_TEXT = Kind(kinds.LINK.name, kinds.LINK.schema, _link_text)
_OPTIONS = Kind("values", {"anyOf": [{"type": "array", "minItems": 1}, _RANGE.schema()]}, _options)
_NAMES = kinds.list_of(kinds.NAME)
_RECIPE = Parameters(mod=Parameter(kinds.NAME), item=Parameter(kinds.NAME), makes=Parameter(kinds.FLAG))
_FOUND = Parameters(
    kind=Parameter(kinds.TEXT), subject=Parameter(kinds.TEXT), digest=Parameter(kinds.TEXT, None)
)


@dataclass(frozen=True)
class Bounds:
    moves: Sequence[str] | None = None
    skip: Sequence[str] = ()
    episodes: int = 6
    vary: Sequence[str] = ("links", "settings", "positions")
    links: Sequence[str] = ()
    values: Mapping[str, Options] = field(default_factory=dict)
    settings: Mapping[str, Options] = field(default_factory=dict)
    config: Mapping[str, Mapping[str, Options]] = field(default_factory=dict)
    sometimes: Sequence[str] = ()
    patience: float = 5.0
    recipes: Sequence[Mapping[str, Any]] = ()
    """What mods make and use up on purpose. It holds for every run of the scenario."""
    found: Mapping[str, str] | None = None
    """In a saved failure: what it showed when it was saved."""


FUZZ_SECTION = kinds.record(
    "fuzz",
    Parameters(
        moves=Parameter(_NAMES, None),
        skip=Parameter(_NAMES, None),
        episodes=Parameter(kinds.number(1, 100, whole=True), None),
        vary=Parameter(kinds.list_of(kinds.choice("thing to vary", VARIABLES)), None),
        links=Parameter(kinds.list_of(LINK_TEXT), None),
        values=Parameter(kinds.mapping_of(_OPTIONS, "values by verb.parameter"), None),
        settings=Parameter(kinds.mapping_of(_OPTIONS, "values by setting"), None),
        config=Parameter(
            kinds.mapping_of(kinds.mapping_of(_OPTIONS, "values by Section.Key"), "settings by mod"), None
        ),
        sometimes=Parameter(_NAMES, None),
        patience=Parameter(kinds.number(0.1, 3600, name="seconds"), None),
        recipes=Parameter(kinds.list_of(kinds.record("a recipe", _RECIPE)), None),
        found=Parameter(kinds.record("found", _FOUND), None),
    ),
    Bounds,
)


def read_bounds(scenario: Scenario) -> Bounds:
    if scenario.data.get("fuzz") is None:
        return Bounds()
    try:
        bounds: Bounds = convert_item(scenario.data, "fuzz", FUZZ_SECTION.convert, World(detectors=False))
    except BadInput as error:
        raise error.at(scenario.file, None) from None
    return bounds
