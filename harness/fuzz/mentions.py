"""The texts and the type names in a mod's code. They only steer the search, so a stray one does no harm."""

import functools
import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple, cast

from peers.frameworks import Mod


class Mentions(NamedTuple):
    texts: tuple[str, ...]
    names: tuple[str, ...]
    members: tuple[str, ...]
    """The fields and methods that it uses, spelt alike for both languages: `consumestatuseffect`."""


def mentions(mods: list[type[Mod]]) -> Mentions:
    found = [
        _compiled(build.path) if (build := getattr(mod, "_build", None)) else _model(mod) for mod in mods
    ]
    return Mentions(
        tuple(dict.fromkeys(text for each in found for text in each.texts)),
        tuple(dict.fromkeys(name for each in found for name in each.names)),
        tuple(dict.fromkeys(plain_name(name) for each in found for name in each.members)),
    )


def plain_name(member: str) -> str:
    return re.sub("^(get_|set_)?m_|_", "", member).lower()


@functools.lru_cache(maxsize=64)
def _compiled(assembly: Path) -> Mentions:
    import dnfile

    image = cast(Any, dnfile).dnPE(data=assembly.read_bytes(), fast_load=True, clr_lazy_load=True)
    image.parse_data_directories(directories=[14])
    heap, references = image.net.user_strings, image.net.mdtables.TypeRef
    return Mentions(
        tuple(_literals(heap.get_data_at_offset(0, heap.sizeof()) if heap else b"")),
        tuple(str(row.TypeName) for row in getattr(references, "rows", ())),
        tuple(str(row.Name) for row in getattr(image.net.mdtables.MemberRef, "rows", ())),
    )


def _literals(heap: bytes) -> Iterator[str]:
    """Each is a length of one, two or four bytes, then UTF-16, then a flag: ECMA-335, II.24.2.4."""
    at = 0
    while at < len(heap):
        width, mask = (1, 0x7F) if heap[at] < 0x80 else (2, 0x3FFF) if heap[at] < 0xC0 else (4, 0x1FFFFFFF)
        start = at + width
        at = start + (int.from_bytes(heap[at:start]) & mask)
        if at - start > 1:
            yield heap[start : at - 1].decode("utf-16-le", errors="replace")


def _model(mod: type[Mod]) -> Mentions:
    """Of the mod's own classes, and of the components on its prefabs."""
    classes = [*mod.__mro__[: mod.__mro__.index(Mod)], *(p.component for f in mod.prefabs for p in f.parts)]
    members = [member for cls in classes for name, member in vars(cls).items() if name != "__doc__"]
    codes = [member.__code__ for member in members if inspect.isfunction(member)]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    constants = [*members, *(each for code in codes for each in code.co_consts)]
    names = tuple(name for code in codes for name in code.co_names)
    return Mentions(tuple(each for each in constants if isinstance(each, str)), names, names)
