"""Python's side of the values that cross to C#. `Values.cs` is the other."""

import weakref
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from peers.game import ZDOID, Double, Long, Quaternion, UInt, Vector3, ZPackage

if TYPE_CHECKING:
    from harness.dotnet.runtime import Runtime

_PLAIN = frozenset({type(None), bool, int, float, str, bytes})


class CSharpError(Exception):
    """An exception thrown in C#, with its type's name and its file and line."""

    def __init__(self, type_name: str, message: str) -> None:
        super().__init__(message)
        self.type_name = type_name


class Foreign:
    """A C# object that Python holds. Calling it calls the delegate that it is."""

    __slots__ = ("number", "runtime")

    def __init__(self, runtime: "Runtime", number: int) -> None:
        self.runtime = runtime
        self.number = number

    def __call__(self, *arguments: object) -> Any:
        return self.runtime.call_back(self, arguments)

    def __del__(self) -> None:
        self.runtime.released.append(self.number)


class ForeignSocket:
    """A mod's own `ISocket`."""

    def __init__(self, face: Foreign, call: Foreign) -> None:
        self.face = face
        self._call = call

    def send(self, message: bytes) -> None:
        package = ZPackage(message)
        package.position = len(message)
        self._call("Send", package)

    def recv(self) -> bytes | None:
        package = self._call("Recv")
        return package and package.get_array()  # type: ignore[no-any-return]

    def flush(self) -> None:
        self._call("Flush")

    def close(self) -> None:
        self._call("Close")

    def is_connected(self) -> bool:
        return bool(self._call("IsConnected"))

    def get_send_queue_size(self) -> int:
        return int(self._call("GetSendQueueSize"))

    def get_host_name(self) -> str:
        return str(self._call("GetHostName"))

    def needs_polling(self) -> bool:
        return True


class _Serialized:
    """An `ISerializableParameter` on its way out."""

    def __init__(self, written: ZPackage) -> None:
        self._written = written

    def serialize(self, package: ZPackage) -> None:
        package.write_raw(self._written.get_array())


def _arguments(*values: object) -> tuple[object, ...]:
    if any(each is None for each in values):
        raise CSharpError("NullReferenceException", "an RPC's argument is null")
    return values


_BUILDERS: dict[str, Callable[..., object]] = {
    "long": Long,
    "uint": UInt,
    "double": Double,
    "vector": Vector3,
    "quaternion": Quaternion,
    "id": ZDOID,
    "row": lambda *fields: fields,
    "zone": lambda *fields: fields,
    "color": lambda *fields: fields,
    "dict": lambda keys, values: dict(zip(keys, values, strict=True)),
    "arguments": _arguments,
    "socket": ForeignSocket,
    "serialized": _Serialized,
    # The game skips what it cannot send, and the trace names its type.
    "unsendable": lambda name: type(name, (), {})(),
}


class Objects:
    """The Python objects that one process's C# has seen. Each keeps one handle for as long as it lives."""

    def __init__(self, runtime: "Runtime", face_of: Callable[[type], str]) -> None:
        self._runtime = runtime
        self._face_of = face_of
        self._objects: dict[int, object] = {}
        self._dropped: dict[int, tuple[tuple[int, str], object]] = {}
        """The references of objects that only Python still holds."""
        self._last_handle = 0
        self._references: dict[int, tuple[int, str]] = {}

    def encode(self, value: Any) -> object:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if reference := self._references.get(id(value)):
            return reference
        if kind is list:
            return list(map(self.encode, value))
        if kind is Foreign or kind is ForeignSocket:
            return (getattr(value, "face", value).number,)
        if not (face := self._face_of(kind)):
            if isinstance(value, int | float):
                return float(value) if isinstance(value, float) else int(value)
            if isinstance(value, dict):
                return [[self.encode(key), self.encode(item)] for key, item in value.items()]
            if isinstance(value, bytearray):
                return bytes(value)
            if isinstance(value, list | tuple):
                return [self.encode(item) for item in value]
        if dropped := self._dropped.pop(id(value), None):
            reference = dropped[0]
        else:
            self._last_handle += 1
            reference = self._last_handle, face
        self._references[id(value)], self._objects[reference[0]] = reference, value
        return reference

    def has_handle(self, value: object) -> bool:
        return id(value) in self._references

    def forget(self, handles: list[int]) -> None:
        for handle in handles:
            value = self._objects.pop(handle)
            watch = weakref.ref(value, partial(self._dropped.pop, id(value)))
            self._dropped[id(value)] = self._references.pop(id(value)), watch

    def decode(self, value: Any) -> Any:
        kind = type(value)
        if kind is list:
            return list(map(self.decode, value))
        if kind is not tuple:
            return value
        if type(value[0]) is int:
            return self._objects[value[0]]
        if value[0] == "object":
            return self._objects[value[1]]
        if value[0] == "foreign":
            return Foreign(self._runtime, value[1])
        return _BUILDERS[value[0]](*map(self.decode, value[1:]))
