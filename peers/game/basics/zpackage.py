"""ZPackage: the game's byte buffer. Little-endian, with no padding or type tags."""

import struct
from collections.abc import Iterable
from typing import Any

from peers.game.basics.values import ZDOID, Double, Long, Quaternion, UInt, Vector3, float32

_INT, _UINT, _LONG, _SHORT, _USHORT, _BYTE, _FLOAT, _DOUBLE, _VECTOR, _QUATERNION, _ID = (
    struct.Struct("<" + layout) for layout in ("i", "I", "q", "h", "H", "B", "f", "d", "3f", "4f", "qI")
)


class EndOfStream(EOFError):
    """A read went past the end of a package."""


def pack_string(text: str) -> bytes:
    data = text.encode("utf-8", "replace")
    prefix, size = bytearray(), len(data)
    while size > 0x7F:
        prefix.append(size & 0x7F | 0x80)
        size >>= 7
    return bytes((*prefix, size)) + data


def pack_short_count(count: int) -> bytes:
    return bytes((count,) if count < 0x80 else (count >> 8 | 0x80, count & 0xFF))


class ZPackage:
    """Writes append; reads go on from `position`."""

    __slots__ = ("__weakref__", "_data", "position")

    def __init__(self, data: bytes = b"") -> None:
        self._data: bytes | bytearray = data
        self.position = 0

    def __len__(self) -> int:
        return len(self._data)

    def __bool__(self) -> bool:
        return True

    def get_array(self) -> bytes:
        return bytes(self._data)

    def load(self, data: bytes, position: int = 0) -> None:
        self._data, self.position = data, position

    def write_here(self, data: bytes) -> None:
        """Write over what is at `position` and move past it, as the one stream of a package in C# does."""
        start = self.position
        self.write_raw(bytes(max(0, start - len(self._data))))
        assert isinstance(self._data, bytearray)
        self._data[start : start + len(data)] = data
        self.position = start + len(data)

    def write_raw(self, data: bytes) -> None:
        if not isinstance(self._data, bytearray):
            self._data = bytearray(self._data)
        self._data += data

    def _write_whole(self, layout: struct.Struct, value: int, type_name: str) -> None:
        try:
            self.write_raw(layout.pack(value))
        except struct.error:
            raise ValueError(f"{value!r} is not {type_name}; for an int64 write Long(value)") from None

    def write_bool(self, value: bool) -> None:
        self.write_raw(b"\1" if value else b"\0")

    def write_byte(self, value: int) -> None:
        self._write_whole(_BYTE, value, "a byte")

    def write_short(self, value: int) -> None:
        self._write_whole(_SHORT, value, "an int16")

    def write_ushort(self, value: int) -> None:
        self._write_whole(_USHORT, value, "a uint16")

    def write_int(self, value: int) -> None:
        self._write_whole(_INT, value, "an int32")

    def write_uint(self, value: int) -> None:
        self._write_whole(_UINT, value, "a uint32")

    def write_long(self, value: int) -> None:
        self.write_raw(_LONG.pack(value))

    def write_float(self, value: float) -> None:
        self.write_raw(_FLOAT.pack(float32(value)))

    def write_double(self, value: float) -> None:
        self.write_raw(_DOUBLE.pack(value))

    def write_string(self, value: str) -> None:
        self.write_raw(pack_string(value))

    def write_string_list(self, values: Iterable[str]) -> None:
        packed = [pack_string(value) for value in values]
        self.write_raw(_INT.pack(len(packed)) + b"".join(packed))

    def write_bytes(self, value: bytes) -> None:
        self.write_raw(_INT.pack(len(value)) + value)

    def write_package(self, value: "ZPackage") -> None:
        self.write_raw(_INT.pack(len(value._data)) + value._data)

    def write_vector3(self, value: Vector3) -> None:
        self.write_raw(_VECTOR.pack(*value))

    def write_quaternion(self, value: Quaternion) -> None:
        self.write_raw(_QUATERNION.pack(*value))

    def write_zdoid(self, value: ZDOID) -> None:
        self.write_raw(_ID.pack(*value))

    def write_short_count(self, count: int) -> None:
        self.write_raw(pack_short_count(count))

    def read_raw(self, size: int) -> bytes:
        start = self.position
        if not 0 <= size <= len(self._data) - start:
            raise EndOfStream(f"wanted {size} bytes at {start} of a package of {len(self._data)}")
        self.position = start + size
        return bytes(self._data[start : start + size])

    def peek(self, least: int, most: int) -> bytes:
        """Up to `most` bytes, without moving on."""
        start = self.position
        data = self.read_raw(max(least, min(most, len(self._data) - start)))
        self.position = start
        return data

    def read_struct(self, layout: struct.Struct) -> tuple[Any, ...]:
        try:
            values = layout.unpack_from(self._data, self.position)
        except struct.error:
            return layout.unpack(self.read_raw(layout.size))  # raises EndOfStream
        self.position += layout.size
        return values

    def read_bool(self) -> bool:
        return bool(self.read_struct(_BYTE)[0])

    def read_byte(self) -> int:
        return int(self.read_struct(_BYTE)[0])

    def read_short(self) -> int:
        return int(self.read_struct(_SHORT)[0])

    def read_ushort(self) -> int:
        return int(self.read_struct(_USHORT)[0])

    def read_int(self) -> int:
        try:
            value: int = _INT.unpack_from(self._data, self.position)[0]
        except struct.error:
            value = self.read_struct(_INT)[0]  # raises EndOfStream
        self.position += 4
        return value

    def read_uint(self) -> UInt:
        return UInt(self.read_struct(_UINT)[0])

    def read_long(self) -> Long:
        return Long(self.read_struct(_LONG)[0])

    def read_float(self) -> float:
        return float(self.read_struct(_FLOAT)[0])

    def read_double(self) -> Double:
        return Double(self.read_struct(_DOUBLE)[0])

    def read_string(self) -> str:
        size = 0
        for shift in range(0, 35, 7):
            byte = self.read_byte()
            size |= (byte & 0x7F) << shift
            if byte < 0x80:
                return self.read_raw(size).decode("utf-8", "replace")
        raise ValueError("a string's length takes more than five bytes")

    def read_string_list(self) -> list[str]:
        return [self.read_string() for _ in range(self.read_int())]

    def read_bytes(self) -> bytes:
        return self.read_raw(self.read_struct(_INT)[0])

    def read_package(self) -> "ZPackage":
        return ZPackage(self.read_raw(self.read_int()))

    def read_vector3(self) -> Vector3:
        return Vector3._make(self.read_struct(_VECTOR))

    def read_quaternion(self) -> Quaternion:
        return Quaternion._make(self.read_struct(_QUATERNION))

    def read_zdoid(self) -> ZDOID:
        return ZDOID._make(self.read_struct(_ID))

    def read_short_count(self) -> int:
        first = self.read_byte()
        return first if first < 0x80 else (first & 0x7F) << 8 | self.read_byte()
