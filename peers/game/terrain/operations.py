"""What the hoe, the cultivator and the pickaxe do to the ground."""

import math
import struct
from collections.abc import Iterator
from typing import NamedTuple

from peers.game.basics.hashing import stable_hash
from peers.game.basics.values import Vector3, float32
from peers.game.basics.zpackage import ZPackage
from peers.game.terrain.data import GRID, HEIGHT_LIMIT, PAINTS, Color, TerrainData
from peers.game.terrain.heightmap import Heightmap

# Before 1.0 an edit carries its settings: a flag and a radius each for levelling, raising, smoothing
# and painting, with a few more. `x` marks the ones that are not modelled.
_SETTINGS = struct.Struct("<4x?f1x?f4xf9x?1xif")
_PAINT_TYPES = list(PAINTS)


class TerrainOp(NamedTuple):
    prefab: str
    radius: float
    paint: str | None = None
    level: bool = False
    """Bring the ground to the height of the point."""
    raise_by: float = 0.0

    @staticmethod
    def of(tool: str) -> "TerrainOp":
        """One stroke of a tool that `hoe` takes, such as "path"."""
        if tool not in TERRAIN_TOOLS:
            raise LookupError(f"there is no terrain tool {tool!r}; the tools are {', '.join(TERRAIN_TOOLS)}")
        return TERRAIN_TOOLS[tool]

    def write(self, package: ZPackage, released: bool) -> None:
        if released:
            package.write_bool(False)  # no forward vector follows
            package.write_int(stable_hash(self.prefab))
            return
        radius, paint = self.radius, _PAINT_TYPES.index(self.paint or "none")
        shaping = self.level, radius, bool(self.raise_by), radius, self.raise_by
        package.write_raw(_SETTINGS.pack(*shaping, bool(self.paint), paint, radius))

    @classmethod
    def read(cls, package: ZPackage, released: bool) -> "TerrainOp | None":
        """None for a prefab that is not one of the game's tools."""
        if released:
            if package.read_bool():
                package.read_vector3()
            return _BY_HASH.get(package.read_int())
        level, _, _, _, raise_by, paints, paint, radius = package.read_struct(_SETTINGS)
        return cls("", radius, _PAINT_TYPES[paint] if paints else None, level, raise_by)

    def apply(self, data: TerrainData, ground: Heightmap, point: Vector3) -> None:
        if self.level or self.raise_by:
            for x, y, _ in self._brush(ground, point):
                height = point.y if self.level else data.height(y * GRID + x) + self.raise_by
                data.heights[y * GRID + x] = float32(max(-HEIGHT_LIMIT, min(HEIGHT_LIMIT, height))), 0.0
        if self.paint:
            # Texels lie between the vertices.
            for x, y, distance in self._brush(ground, point.moved(x=-0.5, z=-0.5)):
                strength = (1 - distance / self.radius) ** 0.1
                old, new = ground.get_paint_mask(x, y), PAINTS[self.paint]
                mixed = (float32(a + (b - a) * strength) for a, b in zip(old[:3], new[:3], strict=True))
                data.paint[y * GRID + x] = Color._make((*mixed, old.a))
        data.operations += 1
        data.last_point, data.last_radius = point, self.radius

    def _brush(self, ground: Heightmap, point: Vector3) -> Iterator[tuple[int, int, float]]:
        """The grid points under a round brush, each with its distance from the middle."""
        middle_x, middle_y = ground.world_to_vertex(point)
        reach = math.ceil(self.radius)
        for y in range(max(0, middle_y - reach), min(GRID, middle_y + reach + 1)):
            for x in range(max(0, middle_x - reach), min(GRID, middle_x + reach + 1)):
                if (distance := math.sqrt((x - middle_x) ** 2 + (y - middle_y) ** 2)) < self.radius:
                    yield x, y, distance


TERRAIN_TOOLS = {
    "path": TerrainOp("path_v2", 2.0, "dirt"),
    "level": TerrainOp("mud_road_v2", 3.0, "dirt", level=True),
    "raise": TerrainOp("raise_v2", 2.0, "dirt", raise_by=1.0),
    "dig": TerrainOp("digg_v3", 1.5, "dirt", raise_by=-0.5),
    "pave": TerrainOp("paved_road_v2", 3.0, "paved"),
    "cultivate": TerrainOp("cultivate_v2", 3.0, "cultivated"),
    "replant": TerrainOp("replant_v2", 2.0, "none"),
}
_BY_HASH = {stable_hash(tool.prefab): tool for tool in TERRAIN_TOOLS.values()}
