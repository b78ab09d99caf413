"""The ground and what is generated on it: heightmaps, terrain compilers, locations and their assets."""

from typing import TYPE_CHECKING

from peers.game.terrain.assets import Asset, AssetLoaded, AssetLoader, AssetStillHeld, AssetUnloaded
from peers.game.terrain.biomes import Biome, WorldGenerator
from peers.game.terrain.compiler import TERRAIN_COMPILER, CompilerRemoved, TerrainComp, TerrainEdited
from peers.game.terrain.data import Color, TerrainData
from peers.game.terrain.heightmap import Heightmap
from peers.game.terrain.locations import LOCATIONS, PROXY, Location, LocationProxy, ObjectGenerated, Placement
from peers.game.terrain.operations import TerrainOp
from peers.game.terrain.tools import TerrainTool

if TYPE_CHECKING:
    from peers.game.game import Game

__all__ = [
    "Asset",
    "AssetLoaded",
    "AssetLoader",
    "AssetStillHeld",
    "AssetUnloaded",
    "Biome",
    "Color",
    "CompilerRemoved",
    "Heightmap",
    "Location",
    "LocationProxy",
    "ObjectGenerated",
    "Placement",
    "TerrainComp",
    "TerrainData",
    "TerrainEdited",
    "TerrainOp",
    "TerrainTool",
    "WorldGenerator",
]

PREFABS = [TERRAIN_COMPILER, PROXY, *LOCATIONS]


def detach(game: "Game") -> None:
    """Let go of the world's assets as the peer leaves it, and report those that mods still hold."""
    game.zone_system.locations.release_all()
    game.assets.report_held()
