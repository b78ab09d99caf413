"""What a map holds, and the two forms in which it is packed: the player's save, and a map table's data."""

import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from peers.game.basics.deflate import gzip_runs
from peers.game.basics.values import ORIGIN, Vector3
from peers.game.basics.zpackage import ZPackage

SIZE = 2048
"""Pixels on a side."""
CELLS = SIZE * SIZE
SAVE_VERSION, SHARED_VERSION = 8, 3
_BLANK_ROW = bytes(SIZE)
_TO_FLAGS, _TO_DIGITS = bytes.maketrans(b"01", b"\0\1"), b"0" + b"1" * 255
_RUN = re.compile(rb"\x00+|\x01+|.", re.DOTALL)
_PLAIN_SIZE_MAX = 8 * CELLS


class PinType(IntEnum):
    ICON0 = 0
    ICON1 = 1
    ICON2 = 2
    ICON3 = 3
    DEATH = 4
    BED = 5
    ICON4 = 6
    SHOUT = 7
    NONE = 8
    BOSS = 9
    PLAYER = 10
    RANDOM_EVENT = 11
    PING = 12
    EVENT_AREA = 13
    HILDIR1 = 14
    HILDIR2 = 15
    HILDIR3 = 16


@dataclass(eq=False)
class PinData:
    pos: Vector3 = ORIGIN
    type: int = PinType.ICON0
    name: str = ""
    save: bool = False
    checked: bool = False
    owner_id: int = 0
    """The player who shared it, or 0 for one's own."""
    author: str = ""


@dataclass
class Explored:
    """A set of pixels. A row is one integer, with a bit for each; a row with none is left out."""

    rows: dict[int, int] = field(default_factory=dict)
    last_disc: tuple[int, int, int] | None = field(default=None, compare=False)
    """The radius and centre of the disc that was last added, which there is no need to add again."""

    def __contains__(self, pixel: tuple[int, int]) -> bool:
        x, y = pixel
        return x >= 0 and bool(self.rows.get(y, 0) >> x & 1)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        for y, bits in sorted(self.rows.items()):
            yield from ((x, y) for x, digit in enumerate(f"{bits:b}"[::-1]) if digit == "1")

    def __or__(self, other: "Explored") -> "Explored":
        return Explored(self.rows | {y: bits | self.rows.get(y, 0) for y, bits in other.rows.items()})

    def __sub__(self, other: "Explored") -> "Explored":
        return Explored({y: left for y, bits in self.rows.items() if (left := bits & ~other.rows.get(y, 0))})

    def __bool__(self) -> bool:
        return bool(self.rows)

    def add_span(self, y: int, xs: range) -> None:
        if xs:
            self.rows[y] = self.rows.get(y, 0) | ((1 << len(xs)) - 1) << xs.start

    def to_flags(self) -> bytes:
        """A byte for each pixel, as the game holds it."""
        rows = [_BLANK_ROW] * SIZE
        for y, bits in self.rows.items():
            rows[y] = f"{bits:0{SIZE}b}"[::-1].encode().translate(_TO_FLAGS)
        return b"".join(rows)

    @classmethod
    def of_flags(cls, flags: bytes) -> "Explored":
        rows = ((y, flags[y * SIZE : (y + 1) * SIZE]) for y in range(min(SIZE, len(flags) // SIZE)))
        return cls({y: int(row.translate(_TO_DIGITS)[::-1], 2) for y, row in rows if row != _BLANK_ROW})


def compress(plain: bytes) -> bytes:
    return gzip_runs((plain[run.start() : run.start() + 1], len(run[0])) for run in _RUN.finditer(plain))


def decompress(blob: bytes) -> bytes:
    try:
        return zlib.decompressobj(wbits=31).decompress(blob, _PLAIN_SIZE_MAX)
    except zlib.error as error:
        raise ValueError(f"the map's data is not gzip: {error}") from None


@dataclass
class SavedMap:
    """One character's map of one world."""

    explored: Explored
    explored_others: Explored
    pins: list[PinData]
    public_position: bool

    def encode(self) -> bytes:
        body, package = ZPackage(), ZPackage()
        body.write_int(SIZE)
        body.write_raw(self.explored.to_flags() + self.explored_others.to_flags())
        body.write_int(len(self.pins))
        for pin in self.pins:
            _write_mark(body, pin)
            body.write_long(pin.owner_id)
            body.write_string(pin.author)
        body.write_bool(self.public_position)
        package.write_int(SAVE_VERSION)
        package.write_bytes(compress(body.get_array()))
        return package.get_array()

    @classmethod
    def decode(cls, data: bytes) -> "SavedMap | None":
        """None if it is of another version or size."""
        package = ZPackage(data)
        if package.read_int() != SAVE_VERSION:
            return None
        body = ZPackage(decompress(package.read_bytes()))
        if body.read_int() != SIZE:
            return None
        own, others = (Explored.of_flags(body.read_raw(CELLS)) for _ in range(2))
        pins = []
        for _ in range(body.read_int()):
            pins.append(pin := _read_mark(body))
            pin.owner_id, pin.author = body.read_long(), body.read_string()
        return cls(own, others, pins, body.read_bool())


def encode_shared(explored: Explored, pins: Iterable[PinData]) -> bytes:
    package, listed = ZPackage(), list(pins)
    package.write_int(SHARED_VERSION)
    package.write_bytes(explored.to_flags())
    package.write_int(len(listed))
    for pin in listed:
        package.write_long(pin.owner_id)
        _write_mark(package, pin)
        package.write_string(pin.author)
    return package.get_array()


def decode_shared(data: bytes) -> tuple[Explored, list[PinData] | None] | None:
    """None if it is of another size. The first version has no list of pins, and the second no authors."""
    package = ZPackage(data)
    version = package.read_int()
    if package.read_int() != CELLS:
        return None
    explored = Explored.of_flags(package.read_raw(CELLS))
    if version < 2:
        return explored, None
    pins = []
    for _ in range(package.read_int()):
        owner_id = package.read_long()
        pins.append(pin := _read_mark(package))
        pin.owner_id, pin.author = owner_id, package.read_string() if version >= SHARED_VERSION else ""
    return explored, pins


def _write_mark(package: ZPackage, pin: PinData) -> None:
    package.write_string(pin.name)
    package.write_vector3(pin.pos)
    package.write_int(pin.type)
    package.write_bool(pin.checked)


def _read_mark(package: ZPackage) -> PinData:
    name, pos, kind = package.read_string(), package.read_vector3(), package.read_int()
    return PinData(pos, kind, name, True, package.read_bool())
