"""A zone's edits, and the `TCData` blob that holds them."""

import functools
import itertools
import math
import struct
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from peers.game.basics.deflate import gzip_runs
from peers.game.basics.values import ORIGIN, Vector3
from peers.game.basics.zones import ZONE_SIZE, Zone
from peers.game.netcode.zdo import ZDO

GRID = ZONE_SIZE + 1
CELLS = GRID * GRID
HEIGHT_LIMIT = 8.0
_OLD_TEXELS = ZONE_SIZE * ZONE_SIZE

_HEAD, _COUNT, _HEIGHT, _COLOR, _SNOW = map(struct.Struct, ("<ii3ff", "<i", "<2f", "<4f", "<d"))
_PLAIN_SIZE_MAX = _HEAD.size + 2 * _COUNT.size + CELLS * (2 + _HEIGHT.size + _COLOR.size) + _SNOW.size


class Color(NamedTuple):
    """One texel of paint: red is dirt, green cultivated, blue paved, and alpha vegetation."""

    r: float = 0.0
    g: float = 0.0
    b: float = 0.0
    a: float = 1.0

    @property
    def cleared(self) -> bool:
        """Whether grass stays away."""
        return max(self.r, self.g, self.b) > 0.5


UNPAINTED = Color()
PAINTS = {"dirt": Color(r=1.0), "cultivated": Color(g=1.0), "paved": Color(b=1.0), "none": UNPAINTED}


def cell_at(point: Vector3) -> tuple[int, int]:
    """The world's 1 m cell that holds a point."""
    return math.floor(point.x), math.floor(point.z)


def index_in(zone: Zone, x: int, z: int) -> int:
    """Where a zone's grid has the world's cell (x, z), which must lie in it."""
    return (z - zone[1] * ZONE_SIZE + GRID // 2) * GRID + x - zone[0] * ZONE_SIZE + GRID // 2


def zones_within(x: float, z: float, radius: float = 0.0) -> list[Zone]:
    """The zones whose grids reach a square around a point. Neighbours share an edge, so 1, 2 or 4 do."""
    xs, zs = (
        range(math.ceil((at - radius) / ZONE_SIZE - 0.5), math.floor((at + radius) / ZONE_SIZE + 0.5) + 1)
        for at in (x, z)
    )
    return [(zone_x, zone_z) for zone_z in zs for zone_x in xs]


@dataclass
class TerrainData:
    """Only edited cells are held, by their index: z * 65 + x from the zone's low corner."""

    operations: int = 0
    last_point: Vector3 = ORIGIN
    last_radius: float = 0.0
    heights: dict[int, tuple[float, float]] = field(default_factory=dict)
    """The level delta and the smooth delta."""
    paint: dict[int, Color] = field(default_factory=dict)
    snow_time: float = 0.0

    @classmethod
    def of(cls, zdo: ZDO) -> "TerrainData":
        """What a compiler's record holds. A blob that the game could not read holds nothing."""
        blob = zdo.get_bytes("TCData")
        try:
            return cls.decode(blob) if blob else cls()
        except ValueError:
            return cls()

    @staticmethod
    def places_of(x: int, z: int) -> list[tuple[Zone, int]]:
        """Each zone that has the world's cell (x, z), with its index there."""
        return [(zone, index_in(zone, x, z)) for zone in zones_within(x, z)]

    @property
    def cells(self) -> int:
        """How many cells have their height or their paint edited."""
        return len(self.heights.keys() | self.paint.keys())

    def cells_missing_from(self, other: "TerrainData") -> int:
        """How many of the edited cells `other` has unedited, or edited another way."""
        lost = (self.heights.items() - other.heights.items()) | (self.paint.items() - other.paint.items())
        return len({index for index, _ in lost})

    def height(self, index: int) -> float:
        """Metres above the generated ground."""
        return max(-HEIGHT_LIMIT, min(HEIGHT_LIMIT, sum(self.heights.get(index, (0.0,)))))

    def encode(self, version: int = 1) -> bytes:
        head = _HEAD.pack(version, self.operations, *self.last_point, self.last_radius)
        snow = (_SNOW.pack(self.snow_time), int(version >= 2))
        return gzip_runs([(head, 1), *_runs(self.heights, _HEIGHT), *_runs(self.paint, _COLOR), snow])

    @classmethod
    def decode(cls, blob: bytes) -> "TerrainData":
        """Read a blob of either version, from any gzip writer. Raises `ValueError` for anything else."""
        shared = _decode(blob)
        return replace(shared, heights=shared.heights.copy(), paint=shared.paint.copy())


def _runs(cells: Mapping[int, tuple[float, ...]], layout: struct.Struct) -> Iterator[tuple[bytes, int]]:
    yield _COUNT.pack(CELLS), 1
    indices, done = sorted(cells), 0
    if indices and not 0 <= indices[0] <= indices[-1] < CELLS:
        raise IndexError(f"a terrain cell's index runs from 0 to {CELLS - 1}")
    # Along a row of equal neighbours, the index less the rank stays the same.
    keys = ((index - rank, layout.pack(*cells[index])) for rank, index in enumerate(indices))
    unedited = 0
    for (skipped, packed), run in itertools.groupby(keys):
        length = sum(1 for _ in run)
        yield b"\0", skipped - unedited
        yield b"\1" + packed, length
        unedited, done = skipped, done + length
    yield b"\0", CELLS - done - unedited


@functools.lru_cache(maxsize=64)  # every peer that is near reads the same blob
def _decode(blob: bytes) -> TerrainData:
    try:
        plain = zlib.decompressobj(wbits=31).decompress(blob, _PLAIN_SIZE_MAX)
        version, operations, x, y, z, radius = _HEAD.unpack_from(plain)
        if version not in (1, 2):
            raise ValueError(f"TCData has version {version}; only 1 and 2 are known")
        _, heights, at = _read_cells(plain, _HEAD.size, _HEIGHT, (CELLS,))
        count, texels, at = _read_cells(plain, at, _COLOR, (CELLS, _OLD_TEXELS))
        snow_time = _SNOW.unpack_from(plain, at)[0] if version == 2 else 0.0
    except (zlib.error, struct.error, IndexError):
        raise ValueError("TCData is not gzip, or is cut short") from None
    if count == _OLD_TEXELS:
        texels = _widened(texels)
    deltas = {index: (level, smooth) for index, (level, smooth) in heights.items()}
    paint = {index: Color(*texel) for index, texel in texels.items()}
    return TerrainData(operations, Vector3(x, y, z), radius, deltas, paint, snow_time)


Cells = dict[int, tuple[float, ...]]


def _read_cells(
    plain: bytes, at: int, layout: struct.Struct, sizes: tuple[int, ...]
) -> tuple[int, Cells, int]:
    (count,) = _COUNT.unpack_from(plain, at)
    if count not in sizes:
        raise ValueError(f"TCData has a grid of {count} cells, not {CELLS}")
    at += _COUNT.size
    cells: Cells = {}
    index = 0
    while (flag := plain.find(1, at, at + count - index)) >= 0:
        index += flag - at
        cells[index] = layout.unpack_from(plain, flag + 1)
        index, at = index + 1, flag + 1 + layout.size
    if (end := at + count - index) > len(plain):
        raise IndexError
    return count, cells, end


def _widened(old: Cells) -> Cells:
    """An old save's 64 x 64 texels on today's grid, with the last row and column doubled."""
    last = ZONE_SIZE - 1
    sources = (min(z, last) * ZONE_SIZE + min(x, last) for z in range(GRID) for x in range(GRID))
    return {index: old[source] for index, source in enumerate(sources) if source in old}
