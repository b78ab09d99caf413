"""How a compiler's owner carries out a stroke."""

import math
from collections.abc import Iterator

from peers.game.basics.values import Vector3, float32
from peers.game.netcode.prefab import Component
from peers.game.terrain.data import GRID, HEIGHT_LIMIT, PAINTS, Color, TerrainData
from peers.game.terrain.heightmap import Heightmap
from peers.game.terrain.operations import PAINT_TYPES, TerrainOp
from peers.runtime.patching import patchable_as

of_compiler = patchable_as("TerrainComp")

_SMOOTH_LIMIT = 1.0


def _within(limit: float, value: float) -> float:
    return float32(max(-limit, min(limit, value)))


class Shaping(Component):
    """A part of `TerrainComp`."""

    heightmap: Heightmap | None = None
    """None if it woke without its zone's ground. It then ignores edits for as long as it lives."""

    @property
    def data(self) -> TerrainData:
        raise NotImplementedError

    @of_compiler
    def internal_do_operation(self, pos: Vector3, modifier: TerrainOp) -> None:
        level_point = pos.moved(y=modifier.level_offset)
        if modifier.level:
            self.level_terrain(level_point, modifier.level_radius, modifier.square)
        if modifier.raises:
            self.raise_terrain(
                pos, modifier.raise_radius, modifier.raise_delta, modifier.square, modifier.raise_power
            )
        if modifier.smooths:
            self.smooth_terrain(level_point, modifier.smooth_radius, modifier.square, modifier.smooth_power)
        if modifier.paints:
            self.paint_cleared(pos, modifier.paint_radius, modifier.paint_type, modifier.paint_height_check)
        data = self.data
        data.operations += 1
        data.last_point, data.last_radius = pos, modifier.radius

    @of_compiler
    def level_terrain(self, world_pos: Vector3, radius: float, square: bool) -> None:
        for index, _ in self._brush(world_pos, radius, square):
            self.data.heights[index] = _within(HEIGHT_LIMIT, world_pos.y), 0.0

    @of_compiler
    def raise_terrain(
        self, world_pos: Vector3, radius: float, delta: float, square: bool, power: float
    ) -> None:
        data = self.data
        for index, outward in self._brush(world_pos, radius, square):
            strength = 1.0 if square or power <= 0 else (1 - outward) ** power
            data.heights[index] = _within(HEIGHT_LIMIT, data.height(index) + delta * strength), 0.0

    @of_compiler
    def smooth_terrain(self, world_pos: Vector3, radius: float, square: bool, power: float) -> None:
        """Toward the point's height, by at most a metre in all. It is round whatever `square` says."""
        data = self.data
        for index, outward in self._brush(world_pos, radius):
            level, smooth = data.heights.get(index, (0.0, 0.0))
            step = (world_pos.y - data.height(index)) * (1 - outward ** max(power, 0.0))
            data.heights[index] = level, _within(_SMOOTH_LIMIT, smooth + step)

    @of_compiler
    def paint_cleared(self, world_pos: Vector3, radius: float, paint_type: int, height_check: bool) -> None:
        data, ground = self.data, self.heightmap
        if ground is None or not 0 <= paint_type < len(PAINT_TYPES):
            return
        new = PAINTS[PAINT_TYPES[paint_type]]
        # Texels lie between the vertices.
        for index, outward in self._brush(world_pos.moved(x=-0.5, z=-0.5), radius):
            if not (height_check and data.height(index) > world_pos.y):
                strength, old = (1 - outward) ** 0.1, ground.get_paint_mask(index % GRID, index // GRID)
                mixed = (float32(a + (b - a) * strength) for a, b in zip(old[:3], new[:3], strict=True))
                data.paint[index] = Color._make((*mixed, old.a))

    def _brush(self, point: Vector3, radius: float, square: bool = False) -> Iterator[tuple[int, float]]:
        """The index of each grid point under a brush, and how far out it lies, as a part of the radius."""
        if self.heightmap is None or not 0 < radius < math.inf:
            return
        middle_x, middle_y = self.heightmap.world_to_vertex(point)
        reach = math.ceil(radius)
        for y in range(max(0, middle_y - reach), min(GRID, middle_y + reach + 1)):
            for x in range(max(0, middle_x - reach), min(GRID, middle_x + reach + 1)):
                distance = math.sqrt((x - middle_x) ** 2 + (y - middle_y) ** 2)
                if square or distance < radius:
                    yield y * GRID + x, distance / radius
