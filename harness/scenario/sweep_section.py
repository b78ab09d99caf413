"""The `sweep:` section of a scenario: the axes, and the values of each."""

from typing import Any

from harness.arguments import kinds
from harness.arguments.parameters import Kind, Parameter, Parameters
from harness.errors import BadInput
from harness.scenario.fuzz_section import LINK_TEXT

NOBODY = "nobody"
_NAMES = kinds.list_of(kinds.NAME)
_KIND = kinds.choice("kind of server", ["dedicated", "host"])


def _names(value: Any, stage: Any) -> list[str]:
    names = _NAMES.convert(value if isinstance(value, list | tuple) else [value or NOBODY], stage)
    return [name for name in names if name != NOBODY]


def _point(value: Any, stage: Any) -> list[float]:
    point = kinds.POINT.convert(value, stage)
    return coordinates((float(point[0]), float(point[-1])))


def coordinates(point: tuple[float, float]) -> list[float]:
    """A point as a scenario spells it."""
    return [int(part) if part == int(part) else round(part, 2) for part in point]


_PEERS = Kind("names", {"anyOf": [{"type": ["string", "null"]}, _NAMES.schema]}, _names)
_POINT = Kind("a point", kinds.POINT.schema, _point)


def _axis(kind: Kind) -> Parameter:
    values = kinds.list_of(kind)

    def convert(value: Any, stage: Any) -> list[Any]:
        if not (found := values.convert(value, stage)):
            raise BadInput("an axis needs at least one value")
        return [each for index, each in enumerate(found) if each not in found[:index]]

    return Parameter(Kind(values.name, {**values.schema, "minItems": 1}, convert), None)


AXES = Parameters(
    without=_axis(_PEERS),
    join_order=_axis(_NAMES),
    server=_axis(_KIND),
    link=_axis(LINK_TEXT),
    game=_axis(kinds.PROFILE),
    reference_position=_axis(_POINT),
    seed=_axis(kinds.SEED),
)
SWEEP_SECTION = kinds.record("sweep", AXES)
