"""The wire form of a record's body: flags, prefab, rotation and seven tables of values."""

import functools
import struct
from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple

from peers.game.basics.values import ORIGIN, ZDOID, Vector3
from peers.game.basics.zpackage import ZPackage, pack_short_count, pack_string


class ObjectType(IntEnum):
    DEFAULT = 0
    PRIORITIZED = 1
    SOLID = 2
    TERRAIN = 3


TABLES = range(7)
FLOATS, VECTORS, QUATERNIONS, INTS, LONGS, STRINGS, BYTE_ARRAYS = TABLES

Values = dict[int, Any]
"""All seven tables in one dict, keyed by `name hash << 3 | table`."""

_CONNECTION, _FIRST_TABLE, _PERSISTENT, _DISTANT, _TYPE_SHIFT, _ROTATION = 0x1, 0x2, 0x100, 0x200, 10, 0x1000
_HEAD, _INT, _VECTOR, _LINK = (struct.Struct(layout) for layout in ("<Hi", "<i", "<3f", "<BqI"))
_FLOAT_PAIR, _VECTOR_PAIR, _QUATERNION_PAIR, _INT_PAIR, _LONG_PAIR = (
    struct.Struct("<i" + layout) for layout in ("f", "3f", "4f", "i", "q")
)
_PACKERS: tuple[Callable[[int, Any], bytes], ...] = (
    _FLOAT_PAIR.pack,
    lambda key, value: _VECTOR_PAIR.pack(key, *value),
    lambda key, value: _QUATERNION_PAIR.pack(key, *value),
    _INT_PAIR.pack,
    _LONG_PAIR.pack,
    lambda key, value: _INT.pack(key) + pack_string(value),
    lambda key, value: _INT_PAIR.pack(key, len(value)) + value,
)
_PAIRS = {FLOATS: _FLOAT_PAIR, INTS: _INT_PAIR, LONGS: _LONG_PAIR}
_READERS: dict[int, Callable[[ZPackage], Any]] = {
    VECTORS: ZPackage.read_vector3,
    QUATERNIONS: ZPackage.read_quaternion,
    STRINGS: ZPackage.read_string,
    BYTE_ARRAYS: ZPackage.read_bytes,
}
_TABLES_IN = [tuple(table for table in TABLES if bits >> table & 1) for bits in range(128)]


class Traits(NamedTuple):
    """All of a body but its values."""

    prefab: int
    persistent: bool = True
    distant: bool = False
    type: ObjectType = ObjectType.DEFAULT
    rotation: Vector3 = ORIGIN
    """Euler angles."""
    connection: tuple[int, ZDOID] | None = None


def encode_body(traits: Traits, values: Values, short_counts: bool) -> bytes:
    prefab, persistent, distant, object_type, rotation, connection = traits
    flags = persistent * _PERSISTENT | distant * _DISTANT | object_type << _TYPE_SHIFT
    parts = [b""]
    if rotation != ORIGIN:
        flags |= _ROTATION
        parts.append(_VECTOR.pack(*rotation))
    if connection:
        flags |= _CONNECTION
        parts.append(_LINK.pack(connection[0], *connection[1]))
    tables: dict[int, list[bytes]] = {}
    for key, value in values.items():
        tables.setdefault(key & 7, []).append(_PACKERS[key & 7](key >> 3, value))
    for table in sorted(tables):
        pairs = tables[table]
        flags |= _FIRST_TABLE << table
        parts.append(pack_short_count(len(pairs)) if short_counts else bytes((len(pairs) & 0xFF,)))
        parts += pairs
    parts[0] = _HEAD.pack(flags, prefab)
    return b"".join(parts)


@functools.lru_cache(maxsize=256)
def _plain_traits(flags: int, prefab: int) -> Traits:
    return Traits(
        prefab, bool(flags & _PERSISTENT), bool(flags & _DISTANT), ObjectType(flags >> _TYPE_SHIFT & 3)
    )


@functools.lru_cache(maxsize=2048)
def decode_body(body: bytes, short_counts: bool) -> tuple[Traits, Values]:
    """Equal bytes share one result, so the values must be copied before they are changed."""
    package = ZPackage(body)
    flags, prefab = package.read_struct(_HEAD)
    traits = _plain_traits(flags, prefab)
    if flags & _ROTATION:
        traits = traits._replace(rotation=package.read_vector3())
    if flags & _CONNECTION:
        traits = traits._replace(connection=(package.read_byte(), package.read_zdoid()))
    values: Values = {}
    for table in _TABLES_IN[flags >> 1 & 0x7F]:
        count = package.read_short_count() if short_counts else package.read_byte()
        if pair := _PAIRS.get(table):
            for key, value in pair.iter_unpack(package.read_raw(pair.size * count)):
                values[key << 3 | table] = value
        else:
            for _ in range(count):
                key = package.read_int()
                values[key << 3 | table] = _READERS[table](package)
    return traits, values
