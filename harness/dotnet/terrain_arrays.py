"""A terrain compiler's sparse cells as the dense arrays that C# mods edit. The arrays cross as bytes."""

import struct
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from peers.game import TerrainComp
from peers.game.terrain.data import CELLS, UNPAINTED, Color

_LAYOUTS = {"paint": struct.Struct("<4f"), "heights": struct.Struct("<f")}
_BLANKS: dict[str, Any] = {"paint": UNPAINTED, "heights": (0.0, 0.0)}

# The game saves a value only once its cell is flagged as modified, which may come second.
_unflagged: "WeakKeyDictionary[TerrainComp, dict[str, dict[int, Any]]]" = WeakKeyDictionary()


def _tables(compiler: TerrainComp, table: str) -> tuple[dict[int, Any], dict[int, Any]]:
    return getattr(compiler.data, table), _unflagged.setdefault(compiler, {}).setdefault(table, {})


def flags(compiler: TerrainComp, table: str) -> bytearray:
    dense = bytearray(CELLS)
    for index in getattr(compiler.data, table):
        dense[index] = 1
    return dense


def set_flags(compiler: TerrainComp, table: str, dense: bytes) -> None:
    flagged, unflagged = _tables(compiler, table)
    for index, flag in enumerate(dense):
        if flag and index not in flagged:
            flagged[index] = unflagged.pop(index, _BLANKS[table])
        elif not flag and index in flagged:
            unflagged[index] = flagged.pop(index)


def _part(value: Any, part: int | None) -> Any:
    return value if part is None else (value[part],)


def values(compiler: TerrainComp, table: str, part: int | None = None) -> bytearray:
    """`part` picks the level or the smooth delta of a height."""
    flagged, unflagged = _tables(compiler, table)
    layout = _LAYOUTS[table]
    dense = bytearray(layout.pack(*_part(_BLANKS[table], part)) * CELLS)
    for index, value in (unflagged | flagged).items():
        layout.pack_into(dense, index * layout.size, *_part(value, part))
    return dense


def set_values(compiler: TerrainComp, table: str, dense: bytes, part: int | None = None) -> None:
    flagged, unflagged = _tables(compiler, table)
    unpack = _LAYOUTS[table].iter_unpack
    for index, (old, new) in enumerate(
        zip(unpack(values(compiler, table, part)), unpack(dense), strict=True)
    ):
        if old != new:
            cells = flagged if index in flagged else unflagged
            level, smooth, *_ = cells.get(index, _BLANKS[table])
            cells[index] = Color(*new) if part is None else (new[0], smooth) if part == 0 else (level, new[0])


_Accessors = tuple[Callable[[TerrainComp], bytearray], Callable[[TerrainComp, bytes], None]]


def flag_accessors(table: str) -> _Accessors:
    return lambda compiler: flags(compiler, table), lambda compiler, dense: set_flags(compiler, table, dense)


def value_accessors(table: str, part: int | None = None) -> _Accessors:
    return (
        lambda compiler: values(compiler, table, part),
        lambda compiler, dense: set_values(compiler, table, dense, part),
    )
