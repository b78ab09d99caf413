"""The parameter types of a C# RPC handler, as Python reads them. `Rpc.cs` is the other side."""

from collections.abc import Sequence
from typing import Any

from harness.dotnet.wire import CSharpError, Foreign
from peers.game import ZDOID, Double, Long, Quaternion, UInt, Vector3, ZPackage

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


def wire_type(name: str | Foreign) -> Any:
    """One that the game cannot read fails the call, not the registration."""
    return _SelfReading(name) if isinstance(name, Foreign) else _WIRE_TYPES.get(name) or _Unreadable(name)


def register(target: Any, name: str, handler: Foreign, types: Sequence[str | Foreign]) -> None:
    target.register(name, handler, *map(wire_type, types))
