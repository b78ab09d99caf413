"""The values that a scenario gives an object, typed as the record will hold them."""

from collections.abc import Mapping
from typing import Any

from harness.arguments.kinds import FLAG, NUMBER, POINT, TEXT, WHOLE, as_mapping, number, shown
from harness.arguments.parameters import Kind, convert_item, line_of
from harness.arguments.scope import Scope
from harness.errors import BadInput, unknown_name
from peers.game import ZDO, Component, Game, Long, Prefab, Vector3

_LONG = number(-(2**63), 2**63 - 1, whole=True)


def _bytes(value: Any, stage: Scope) -> bytes:
    try:
        return value if isinstance(value, bytes) else bytes.fromhex(TEXT.convert(value, stage))
    except ValueError:
        raise BadInput(f"{shown(value)} is not bytes; write them as pairs of hex digits") from None


_TYPES: dict[str, tuple[type, Any]] = {
    "float": (float, NUMBER.convert),
    "int": (int, WHOLE.convert),
    "long": (Long, lambda value, stage: Long(_LONG.convert(value, stage))),
    "bool": (bool, FLAG.convert),
    "string": (str, TEXT.convert),
    "vector3": (Vector3, POINT.convert),
    "bytes": (bytes, _bytes),
}
_CONVERTERS = dict(_TYPES.values())

DATA = Kind("values by key", {"type": "object"}, as_mapping)


def item_values(prefab: Prefab, items: Mapping[str, int], server: Game) -> dict[str, Any]:
    """The record values that hold an object's `items`."""
    try:
        return (prefab.item_holder or Component).values_for_items(prefab, items, server)
    except ValueError as error:
        raise BadInput(str(error)) from None


def fill(zdo: ZDO, prefab: Prefab, values: Mapping[str, Any]) -> None:
    """Write a new object's values. The items that it starts with are a source for the ledger."""
    for key, value in values.items():
        zdo.set(key, value)
    if prefab.item_holder:
        zdo.game.declare_items("placed by the test", made=prefab.item_holder.items_in(zdo))


def typed_values(prefab: Prefab, data: Mapping[str, Any], stage: Scope) -> dict[str, Any]:
    """A key that the prefab declares takes a plain value. Any other says its type: `{float: 10}`."""
    values = {}
    for key, value in data.items():
        if isinstance(value, Mapping):
            if len(value) != 1 or (name := next(iter(value))) not in _TYPES:
                message = f"{key}: write one of {', '.join(_TYPES)} with its value, such as {{float: 10}}"
                raise BadInput(message, None, line_of(data, key))
            values[key] = convert_item(value, name, _TYPES[name][1], stage)
        elif prefab.keys.get(key) in _CONVERTERS:
            values[key] = convert_item(data, key, _CONVERTERS[prefab.keys[key]], stage)
        else:
            hint = unknown_name(f"key of {prefab.name}", key, prefab.keys).message
            raise BadInput(
                f"{hint} (a key of your own says its type: {key}: {{float: 10}})", None, line_of(data, key)
            )
    return values
