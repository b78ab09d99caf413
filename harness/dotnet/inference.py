"""Gives C# a form of each patch point and component field that the `.api` files do not mention."""

import inspect
from typing import TYPE_CHECKING

from harness.dotnet.faces import CLASSES
from peers.game import Component
from peers.runtime.patching import PatchPoint

if TYPE_CHECKING:
    from harness.dotnet.api_files import Declarations

_ACRONYMS = {"rpc": "RPC", "zdo": "ZDO", "zdos": "ZDOs", "id": "ID"}
_PLAIN = {"None": "void", "bool": "bool", "int": "int", "float": "float", "str": "string", "bytes": "byte[]"}
_PLAIN |= {
    "Long": "long",
    "Double": "double",
    "UInt": "uint",
    "Zone": "Vector2i",
    "tuple[int, int]": "Vector2i",
}
_PLAIN |= {name: name for name in ("Vector3", "Quaternion", "ZDOID")}
_SESSION_IDS = ("sender", "uid", "peer", "peer_id", "player_id", "session", "target_id")


def _pascal_case(name: str) -> str:
    text = "".join(_ACRONYMS.get(word, word.title()) for word in name.split("_"))
    return f"RPC_{text[3:]}" if name.startswith("rpc_") else text


def _camel_case(name: str) -> str:
    first, _, rest = name.partition("_")
    return first + _pascal_case(rest)


def _csharp_type(annotation: object, classes: dict[str, str]) -> str | None:
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    text = text.removesuffix(" | None")
    if text.startswith("list["):
        item = _csharp_type(text[5:-1].strip("'"), classes)
        return item and f"List<{item}>"
    return (_PLAIN | classes).get(text.rpartition(".")[2])


def _signature(point: PatchPoint, classes: dict[str, str]) -> str | None:
    types = {
        name: "long"
        if name in _SESSION_IDS and each.annotation is int
        else _csharp_type(each.annotation, classes)
        for name, each in list(point.signature.parameters.items())[1:]
    }
    result = _csharp_type(point.signature.return_annotation, classes)
    if not result or None in types.values():
        return None
    method = point.original.__name__
    parameters = ", ".join(f"{kind} {_camel_case(name)}" for name, kind in types.items())
    return f"{result} {_pascal_case(method)}({parameters}) -> {method}"


def _is_setting(component: type, name: str, value: object) -> bool:
    is_its_own = issubclass(component, Component) and not hasattr(Component, name)
    return is_its_own and name[0] != "_" and type(value) in (bool, int, float)


def declare_the_rest(table: "Declarations") -> None:
    owners = [each for each in table.classes if each.python and each.assembly == "assembly_valheim"]
    classes = {kind.__name__: each.name for each in owners for kind in each.python}
    classes |= {kind.__name__: each.name for each in CLASSES.values() for kind in each.python}
    for owner in owners:
        taken = {name for member in owner.members for name in (member.name, member.point)}
        for name in dir(owner.python[0]):
            value = inspect.getattr_static(owner.python[0], name)
            point = getattr(value, "patch_point", None)
            if point and taken.isdisjoint((point.name, _pascal_case(name))):
                if line := _signature(point, classes):
                    table.declare(owner, line)
            elif _is_setting(owner.python[0], name, value) and f"m_{_camel_case(name)}" not in taken:
                table.declare(owner, f"var {type(value).__name__} m_{_camel_case(name)} -> {name}")
