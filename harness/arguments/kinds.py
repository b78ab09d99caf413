"""The kinds of value that verbs and scenario fields take."""

import dataclasses
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any

from harness.arguments.item_names import check_item_name
from harness.arguments.parameters import Kind, Parameter, Parameters, convert_item
from harness.arguments.scope import Scope
from harness.errors import BadInput, unknown_name
from harness.files import as_text, printable
from harness.limits import COORDINATE_MAX, SECONDS_MAX
from netem import LinkShape, LinkSpecError, parse_link
from peers.game import Vector3
from peers.game.basics.profiles import PROFILES
from peers.game.terrain.tools import TerrainTool
from peers.runtime.settings import Settings

_TEXT_SCHEMA = {"type": ["string", "number"]}
NAME_LENGTH_MAX = 100


def shown(value: object) -> str:
    """A user's value, fit for an error message."""
    if isinstance(value, Mapping | list | tuple):
        return "a mapping" if isinstance(value, Mapping) else f"a list of {len(value)}"
    return "nothing" if value is None else repr(printable(getattr(value, "text", None) or str(value))[:60])


def number(least: float, most: float, whole: bool = False, name: str = "") -> Kind:
    what = f"a {'whole ' if whole else ''}number from {least:,.10g} to {most:,.10g}"

    def convert(value: Any, stage: Scope) -> float:
        found = value
        if isinstance(value, str):  # some editors quote every value
            try:
                found = int(value) if value.lstrip("-").isdecimal() else float(value)
            except ValueError:
                found = None
        usable = isinstance(found, int | float) and not isinstance(found, bool) and least <= found <= most
        if not usable or (whole and found != int(found)):
            comma = "; write decimals with a dot" if isinstance(value, str) and "," in value else ""
            raise BadInput(f"{shown(value)} is not {what}{comma}")
        return int(found) if whole else float(found)

    schema = {"type": "integer" if whole else "number", "minimum": least, "maximum": most}
    return Kind(name or what, schema, convert)


def choice(what: str, options: Iterable[str]) -> Kind:
    known = list(options)
    by_case = {option.lower(): option for option in known}

    def convert(value: Any, stage: Scope) -> str:
        text = _text(value, stage)
        if text.lower() not in by_case:
            raise unknown_name(what, text, known)
        return by_case[text.lower()]

    return Kind(what, {"enum": [*known, *(float(each) for each in known if each.count(".") == 1)]}, convert)


def list_of(item: Kind, name: str = "") -> Kind:
    def convert(value: Any, stage: Scope) -> list[Any]:
        if not isinstance(value, list | tuple):
            raise BadInput(f"{shown(value)} is not a list; write it in square brackets")
        return [convert_item(value, index, item.convert, stage) for index in range(len(value))]

    return Kind(name or f"a list, each {item.name}", {"type": "array", "items": item.schema}, convert)


def as_mapping(value: Any, stage: object = None) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise BadInput(f"{shown(value)} is not a mapping; write it as {{name: value}}")
    return value


def mapping_of(item: Kind, name: str) -> Kind:
    def convert(value: Any, stage: Scope) -> dict[str, Any]:
        return {key: convert_item(value, key, item.convert, stage) for key in as_mapping(value)}

    return Kind(name, {"type": "object", "additionalProperties": item.schema}, convert)


def record(what: str, fields: Parameters, build: Callable[..., Any] = dict) -> Kind:
    """A mapping with known fields."""
    return Kind(
        what, fields.schema(), lambda value, stage: build(**fields.bind(as_mapping(value), stage, what))
    )


def _text(value: Any, stage: object) -> str:
    if not isinstance(value, str | int | float):
        raise BadInput(f"{shown(value)} is not text")
    return as_text(value)


def _name(value: Any, stage: object) -> str:
    text = _text(value, stage)
    if not 0 < len(text) <= NAME_LENGTH_MAX:
        raise BadInput(f"a name takes 1 to {NAME_LENGTH_MAX} characters, and {shown(value)} has {len(text)}")
    return text


def _flag(value: Any, stage: object) -> bool:
    if str(value).lower() not in ("true", "false"):
        raise BadInput(f"{shown(value)} is not true or false")
    return str(value).lower() == "true"


def _scalar(value: Any, stage: object) -> Any:
    if isinstance(value, Mapping | list | tuple) or value is None:
        raise BadInput(f"{shown(value)} is not a single value")
    return value


_COORDINATE = number(-COORDINATE_MAX, COORDINATE_MAX)


def _point(value: Any, stage: Scope) -> Vector3:
    if not isinstance(value, list | tuple) or len(value) not in (2, 3):
        raise BadInput(f"{shown(value)} is not a point; write [x, z] or [x, y, z]")
    parts = [_COORDINATE.convert(part, stage) for part in value]
    return Vector3(parts[0], parts[1] if len(parts) == 3 else 0.0, parts[-1])


def _place(value: Any, stage: Scope) -> Any:
    if isinstance(value, str) or (isinstance(value, int) and str(value) in stage.objects):
        value = str(value)
        places: dict[str, Any] = {**stage.peers, **stage.objects}
        if value not in places:
            raise unknown_name("object or peer", value, places)
        return places[value]
    return value if hasattr(value, "position") else _point(value, stage)


def position_of(place: Any) -> Vector3:
    """Where a converted `Place` is now."""
    position: Vector3 = place if isinstance(place, Vector3) else place.position
    return position


def _link(value: Any, stage: Scope) -> LinkShape:
    try:
        shape = value if isinstance(value, LinkShape) else parse_link(_text(value, stage))
    except LinkSpecError as error:
        raise BadInput(str(error)) from None
    stage.warnings += [warning for warning in shape.warnings if warning not in stage.warnings]
    return shape


def _setting_kind(field: "dataclasses.Field[Any]") -> Kind:
    about = field.metadata
    if field.type is bool:
        return FLAG
    if "range" in about:
        return number(about["range"][0], about["range"][1], whole=field.type is int)
    if "choices" in about:
        return choice(field.name, about["choices"])
    parts = list_of(choice("part of a frame", about["order_of"]))

    def convert(value: Any, stage: Scope) -> tuple[str, ...]:
        order = tuple(parts.convert(value, stage))
        if sorted(order) != sorted(about["order_of"]):
            raise BadInput(f"name each of {', '.join(about['order_of'])} once")
        return order

    return Kind("an order", parts.schema, convert)


def _finite(value: Any, stage: Scope) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        raise BadInput(f"{shown(value)} is not a finite number")
    return value


def _prefab(value: Any, stage: Any) -> Any:
    prefab = stage.prefab(value)
    if prefab.has(TerrainTool):
        raise BadInput(
            f"{prefab.name} is a terrain tool, which leaves no object; give it to `hoe` as `piece`"
        )
    return prefab


def _items(value: Any, stage: Scope) -> dict[str, Any]:
    return {check_item_name(name, stage): count for name, count in _COUNTS.convert(value, stage).items()}


TEXT = Kind("text", _TEXT_SCHEMA, _text)
NAME = Kind("a name", _TEXT_SCHEMA, _name)
FLAG = Kind("true or false", {"type": "boolean"}, _flag)
SCALAR = Kind("a value", {"type": ["string", "number", "boolean"]}, _scalar)
ANYTHING = Kind("a value", {}, _finite)
NUMBER = number(-1e30, 1e30, name="a number")
WHOLE = number(-(2**31), 2**31 - 1, whole=True, name="a whole number")
SEED = number(0, 2**53, whole=True, name="a seed")
COUNT = number(0, 1_000_000, whole=True, name="a count")
SECONDS = number(0, SECONDS_MAX, name="seconds")
POINT = Kind("a point", {"type": "array", "items": _COORDINATE.schema, "minItems": 2, "maxItems": 3}, _point)
PLACE = Kind("a point, object or peer", {"anyOf": [POINT.schema, _TEXT_SCHEMA]}, _place)
OBJECT = Kind("an object's label", _TEXT_SCHEMA, lambda value, stage: stage.object(value))
NEW_LABEL = Kind(
    "a label for a new object", _TEXT_SCHEMA, lambda value, stage: stage.declare(_name(value, stage))
)
PEER = Kind("a peer's name", _TEXT_SCHEMA, lambda value, stage: stage.peer(value))
PREFAB = Kind("a prefab's name", _TEXT_SCHEMA, _prefab)
LINK = Kind("tc-netem's words or a preset", {"type": "string"}, _link)
PROFILE = choice("game profile", PROFILES)
_COUNTS = mapping_of(COUNT, "counts by item")
ITEMS = Kind(_COUNTS.name, _COUNTS.schema, _items)
ITEM = Kind("an item's name", _TEXT_SCHEMA, lambda value, stage: check_item_name(_name(value, stage), stage))
SETTINGS = record(
    "settings",
    Parameters({each.name: Parameter(_setting_kind(each), None) for each in dataclasses.fields(Settings)}),
)

Text = Annotated[str, TEXT]
Name = Annotated[str, NAME]
Flag = Annotated[bool, FLAG]
Scalar = Annotated[Any, SCALAR]
Number = Annotated[float, NUMBER]
Count = Annotated[int, COUNT]
Seconds = Annotated[float, SECONDS]
Point = Annotated[Sequence[float], POINT]
Place = Annotated[Any, PLACE]
ObjectRef = Annotated[Any, OBJECT]
NewLabel = Annotated[Any, NEW_LABEL]
PeerRef = Annotated[Any, PEER]
PrefabRef = Annotated[Any, PREFAB]
LinkText = Annotated[Any, LINK]
Profile = Annotated[str, PROFILE]
Item = Annotated[str, ITEM]
Items = Annotated[Mapping[str, int], ITEMS]
SettingValues = Annotated[Mapping[str, Any], SETTINGS]
