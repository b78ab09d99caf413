"""The game's small value types."""

import math
import struct
from typing import NamedTuple

_FLOAT, _VECTOR = struct.Struct("<f"), struct.Struct("<3f")


def float32(value: float) -> float:
    """`value` as a C# `float` would hold it."""
    try:
        rounded: float = _FLOAT.unpack(_FLOAT.pack(value))[0]
    except OverflowError:
        return math.copysign(math.inf, value)
    return rounded


class Long(int):
    """An int that travels as int64. A plain int travels as int32."""


class UInt(int):
    """An int that travels as uint32."""


class Double(float):
    """A float that travels as a double. A plain float travels as float32."""


class Vector3(NamedTuple):
    """A point in metres. `y` is the height."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    # A tuple would concatenate and repeat.
    def __add__(self, other: "Vector3") -> "Vector3":  # type: ignore[override]
        return self.moved(*other)

    def __sub__(self, other: "Vector3") -> "Vector3":
        return self.moved(-other[0], -other[1], -other[2])

    def __mul__(self, factor: float) -> "Vector3":  # type: ignore[override]
        return Vector3(self.x * factor, self.y * factor, self.z * factor)

    def __rmul__(self, factor: float) -> "Vector3":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Vector3":
        return Vector3(self.x / divisor, self.y / divisor, self.z / divisor)

    def __neg__(self) -> "Vector3":
        return self * -1

    def distance(self, other: "Vector3") -> float:
        return math.dist(self, other)

    def distance_xz(self, other: "Vector3") -> float:
        return math.hypot(self.x - other.x, self.z - other.z)

    def moved(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> "Vector3":
        return Vector3(self.x + x, self.y + y, self.z + z)

    def rounded(self) -> "Vector3":
        """As the game holds it: in float32."""
        try:
            return tuple.__new__(Vector3, _VECTOR.unpack(_VECTOR.pack(*self)))
        except OverflowError:
            return Vector3._make(map(float32, self))

    def __str__(self) -> str:
        return f"({self.x:.7g}, {self.z:.7g})"


class Quaternion(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    w: float = 1.0


class ZDOID(NamedTuple):
    """A record's identity: its creator's session id, and a counter from 1."""

    user_id: int = 0
    id: int = 0

    def __bool__(self) -> bool:
        return bool(self.user_id or self.id)

    def __str__(self) -> str:
        return f"{self.user_id}:{self.id}"


NO_ID = ZDOID()
ORIGIN = Vector3()
