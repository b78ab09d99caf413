"""Writing and reading the settings in a ServerSync package, each tagged with its .NET type."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from typing import Any

from peers.game import Vector3, ZPackage

PARTIAL = 1
_CODECS: dict[type, tuple[str, Callable[[ZPackage, Any], None], Callable[[ZPackage], Any]]] = {
    bool: ("System.Boolean", ZPackage.write_bool, ZPackage.read_bool),
    int: ("System.Int32", ZPackage.write_int, ZPackage.read_int),
    float: ("System.Single", ZPackage.write_float, ZPackage.read_float),
    str: ("System.String", ZPackage.write_string, ZPackage.read_string),
    bytes: ("System.Byte[]", ZPackage.write_bytes, ZPackage.read_bytes),
    list: ("System.Collections.Generic.List`1", ZPackage.write_string_list, ZPackage.read_string_list),
    Vector3: ("UnityEngine.Vector3", ZPackage.write_vector3, ZPackage.read_vector3),
}
_READERS = {name: read for name, _, read in _CODECS.values()}


def dotnet_name(kind: type) -> str:
    if issubclass(kind, Enum):
        return kind.__name__
    if kind not in _CODECS:
        known = ", ".join(each.__name__ for each in _CODECS)
        raise TypeError(f"ServerSync cannot send a {kind.__name__}; it sends {known} and enums")
    return _CODECS[kind][0]


def _numbered(kind: type[Enum]) -> bool:
    return all(isinstance(member.value, int) for member in kind)


def pack(entries: Sequence[tuple[str, str, Any]], partial: bool) -> ZPackage:
    package = ZPackage(bytes([PARTIAL if partial else 0]))
    package.write_int(len(entries))
    for section, key, value in entries:
        kind = type(value)
        for text in (section, key, dotnet_name(kind)):
            package.write_string(text)
        if issubclass(kind, Enum):
            package.write_int(value.value if _numbered(kind) else list(kind).index(value))
        else:
            _CODECS[kind][1](package, value)
    return package


def unpack(package: ZPackage) -> Iterator[tuple[str, str, str, Any]]:
    """Section, key, type name and value of each entry after the flag byte. An enum comes as its number."""
    for _ in range(package.read_int()):
        section, key, type_name = (package.read_string() for _ in range(3))
        yield section, key, type_name, _READERS.get(type_name, ZPackage.read_int)(package)


def as_kind(value: Any, kind: type) -> Any:
    if not issubclass(kind, Enum):
        return value
    return kind(value) if _numbered(kind) else list(kind)[value]
