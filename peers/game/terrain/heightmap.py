"""Heightmap: the ground of one loaded zone. The generated ground is flat, at height 0, and unpainted."""

import math
from typing import TYPE_CHECKING

from peers.game.basics.values import Vector3
from peers.game.basics.zones import ZONE_SIZE, Zone, zone_centre
from peers.game.terrain.data import GRID, UNPAINTED, Color, cell_at, index_in, zones_within
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.game import Game
    from peers.game.terrain.compiler import TerrainComp

COMPILER = "_TerrainCompiler"


class Heightmap:
    """Made only when asked for, so the many zones that nobody edits cost nothing."""

    width = ZONE_SIZE

    def __init__(self, game: "Game", zone: Zone) -> None:
        self.game = game
        self.zone = zone
        self.position = zone_centre(zone)
        self.compilers: list[TerrainComp] = []
        """The live compilers, oldest first. The ground shows the first one's edits."""

    @classmethod
    def find_heightmaps(cls, game: "Game", point: Vector3, radius: float = 0.0) -> list["Heightmap"]:
        """The loaded heightmaps within `radius` of a point on each axis."""
        system = game.zone_system
        loaded = [zone for zone in zones_within(point.x, point.z, radius) if zone in system.zones]
        for zone in loaded:
            if zone not in system.heightmaps:
                system.heightmaps[zone] = cls(game, zone)
        return [system.heightmaps[zone] for zone in loaded]

    @classmethod
    def find_heightmap(cls, game: "Game", point: Vector3) -> "Heightmap | None":
        return next(iter(cls.find_heightmaps(game, point)), None)

    @patchable
    def get_and_create_terrain_compiler(self) -> "TerrainComp":
        """Only live instances count. Before the zone's own is built, this makes an empty duplicate."""
        if not self.compilers:
            self.game.znet_scene.instantiate(COMPILER, self.position)
        return self.compilers[0]

    def world_to_vertex(self, point: Vector3) -> tuple[int, int]:
        """The nearest grid point, counted from the low corner. It may lie off the grid."""
        return (
            math.floor(point.x - self.position.x + 0.5) + GRID // 2,
            math.floor(point.z - self.position.z + 0.5) + GRID // 2,
        )

    def get_paint_mask(self, x: int, y: int) -> Color:
        """The paint at a grid point, in steps of 1/255 as the game's texture holds it."""
        if not self.compilers or not (0 <= x < GRID and 0 <= y < GRID):
            return UNPAINTED
        texel = self.compilers[0].data.paint.get(y * GRID + x, UNPAINTED)
        return Color(*(round(min(1.0, part) * 255) / 255 if part > 0 else 0.0 for part in texel))

    def get_height(self, x: int, y: int) -> float:
        if not self.compilers or not (0 <= x < GRID and 0 <= y < GRID):
            return 0.0
        return self.compilers[0].data.height(y * GRID + x)

    @patchable
    def is_cleared(self, world_pos: Vector3) -> bool:
        """Whether grass stays away from a point of this zone."""
        y, x = divmod(index_in(self.zone, *cell_at(world_pos)), GRID)
        return self.get_paint_mask(x, y).cleared
