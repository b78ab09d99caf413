"""The three messages. Each is an int32 count, then that many tiles."""

from collections.abc import Collection
from typing import NamedTuple

from zdolab.game import ZPackage

STEPS, PAINT, ACK = "AntTrails_Steps", "AntTrails_Paint", "AntTrails_PaintAck"
TILES_PER_PACKET = 256

Tile = tuple[int, int]
"""A square metre of the world, by its low corner."""


class Stroke(NamedTuple):
    """How the server wants one tile to look."""

    tile: Tile
    dirt: float
    stone: bool
    previous: float = 1.0
    """The dirt that the server last asked for. Darker ground is someone else's work, and is kept."""


def write_tiles(tiles: Collection[Tile]) -> ZPackage:
    package = ZPackage()
    package.write_int(len(tiles))
    for x, z in tiles:
        package.write_int(x)
        package.write_int(z)
    return package


def read_tiles(package: ZPackage, most: int) -> list[Tile]:
    count = package.read_int()
    return [(package.read_int(), package.read_int()) for _ in range(count if count <= most else 0)]


def write_strokes(strokes: Collection[Stroke], with_previous: bool) -> ZPackage:
    package = ZPackage()
    package.write_int(len(strokes))
    for (x, z), dirt, stone, previous in strokes:
        package.write_int(x)
        package.write_int(z)
        package.write_float(dirt)
        if with_previous:
            package.write_float(previous)
        package.write_bool(stone)
    return package


def read_strokes(package: ZPackage, with_previous: bool, most: int = TILES_PER_PACKET) -> list[Stroke]:
    count, strokes = package.read_int(), []
    for _ in range(count if count <= most else 0):
        tile, dirt = (package.read_int(), package.read_int()), package.read_float()
        previous = package.read_float() if with_previous else 1.0
        strokes.append(Stroke(tile, dirt, package.read_bool(), previous))
    return strokes
