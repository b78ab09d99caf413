"""The names that the `.api` files' expressions can use: those of `peers.game`, and all of this module's."""

# ruff: noqa: F401

import base64
import dataclasses
import importlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import peers.game
from harness.dotnet.wire import CSharpError, Foreign
from peers.frameworks import ConfigFile, CustomRPC
from peers.frameworks.bepinex import cfg_values
from peers.game import ZDO, ZDOID, Component, Double, Game, Long, Quaternion, UInt, Vector3, ZPackage
from peers.game.basics import zones
from peers.game.items import inventory
from peers.game.netcode import rpc_arguments, znet
from peers.game.netcode.id_list import IdList
from peers.game.netcode.rpc_arguments import Handler
from peers.game.netcode.zdo_body import Traits

_WIRE_TYPES: dict[str, type] = {
    "Int32": int,
    "UInt32": UInt,
    "Int64": Long,
    "Single": float,
    "Double": Double,
    "Boolean": bool,
    "String": str,
    "List<String>": list,
    **{kind.__name__: kind for kind in (ZPackage, Vector3, Quaternion, ZDOID)},
}


class _Unreadable:
    def __init__(self, name: str) -> None:
        self._name = name

    def deserialize(self, package: ZPackage) -> None:
        raise CSharpError("TargetParameterCountException", f"the game cannot pass a {self._name} to an RPC")


class _SelfReading:
    def __init__(self, read: Foreign) -> None:
        self.deserialize = read


def wire_types(names: Sequence[str | Foreign]) -> list[Any]:
    """A handler's parameter types. One that the game cannot read fails the call, not the registration."""
    return [
        _SelfReading(each) if isinstance(each, Foreign) else _WIRE_TYPES.get(each) or _Unreadable(each)
        for each in names
    ]


def arguments(values: Sequence[Any]) -> Sequence[Any]:
    if None in values:
        raise CSharpError("NullReferenceException", "an RPC's argument is null")
    return values


def write(package: ZPackage, writer: Callable[..., None], *values: Any) -> None:
    """Write at the position and move it, as the game's one stream does. Python's writers append."""
    if package.position == len(package):
        writer(package, *values)
        package.position = len(package)
        return
    writer(added := ZPackage(), *values)
    start, old = package.position, package.get_array()
    load(
        package,
        old[:start].ljust(start, b"\0") + added.get_array() + old[start + len(added) :],
        start + len(added),
    )


def load(package: ZPackage, data: bytes, position: int = 0) -> None:
    ZPackage.__init__(package, data)
    package.position = position


def instances(game: Game, kind: type[Component]) -> list[Component]:
    return list(game.znet_scene.components(kind)) if game.in_world else []


def either(value: object, default: object) -> object:
    return default if value is None else value


def remove(zdo: ZDO, key: str | int) -> bool:
    had = zdo.get(key) is not None
    zdo.remove(key)
    return had


def fields_of(record: Any) -> list[Any]:
    return [getattr(record, each.name) for each in dataclasses.fields(record)]


NAMES: dict[str, Any] = vars(peers.game) | globals()
for _name in ("config", "items", "jotunn", "patches", "unity"):
    with suppress(ImportError):
        NAMES[_name] = importlib.import_module(f"harness.dotnet.{_name}")
        NAMES = vars(NAMES[_name]) | NAMES
