"""Biomes. The map is not generated here: it is all meadows, but for the areas that a test states."""

import math
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from peers.game.basics.values import Vector3
from peers.game.terrain.heightmap import Heightmap
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.game import Game


class Biome(IntEnum):
    NONE = 0
    MEADOWS = 1
    SWAMP = 2
    MOUNTAIN = 4
    BLACK_FOREST = 8
    PLAINS = 16
    ASH_LANDS = 32
    DEEP_NORTH = 64
    OCEAN = 256
    MISTLANDS = 512


BIOMES_BY_NAME = {each.name.title().replace("_", ""): each for each in Biome if each}
"""As the game spells them, such as `BlackForest`."""


class BiomeArea(NamedTuple):
    biome: Biome
    centre: Vector3
    radius: float

    def holds(self, point: Vector3) -> bool:
        return math.hypot(point.x - self.centre.x, point.z - self.centre.z) <= self.radius


class WorldGenerator:
    """Every peer has the same map, as it would from the world's seed."""

    def __init__(self, game: "Game") -> None:
        self.game = game

    @patchable
    def get_biome(self, point: Vector3) -> int:
        areas = reversed(self.game.machine.biome_areas)
        return next((area.biome for area in areas if area.holds(point)), Biome.MEADOWS)

    def find_biome(self, point: Vector3) -> int:
        """The game's `Heightmap.FindBiome`, which knows only the ground that this peer has loaded."""
        is_loaded = self.game.in_world and Heightmap.find_heightmap(self.game, point)
        return self.get_biome(point) if is_loaded else Biome.NONE
