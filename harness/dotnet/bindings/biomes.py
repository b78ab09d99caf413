"""The biome at a point, as each of the game's classes gives it."""

from harness.dotnet.current import state
from harness.dotnet.faces import declare, extend
from harness.dotnet.runtime import Runtime
from peers.game import EnvMan, Heightmap, Player, Vector3
from peers.game.terrain.biomes import Biome, WorldGenerator


def _generator(runtime: Runtime) -> WorldGenerator:
    return WorldGenerator(runtime.game)


def _around_the_player(sky: EnvMan) -> int:
    return sky.game.player.get_current_biome() if sky.game.player else Biome.NONE


generator = declare("class WorldGenerator : Remote", WorldGenerator)
generator.static.property("WorldGenerator instance", lambda game: state(_generator))
generator.method("Heightmap.Biome GetBiome(Vector3 point)", WorldGenerator.get_biome)
generator.method(
    "Heightmap.Biome GetBiome(float wx, float wy, float oceanLevel = 0.02f, bool waterAlwaysOcean = false)",
    lambda generator, x, z: generator.get_biome(Vector3(x, 0.0, z)),
    harmless="oceanLevel, waterAlwaysOcean",
)

ground = extend("Heightmap", Heightmap)
ground.static.method("Biome FindBiome(Vector3 point)", lambda game, at: state(_generator).find_biome(at))
ground.method(
    "Biome GetBiome(Vector3 point, float oceanLevel = 0.02f, bool waterAlwaysOcean = false)",
    lambda ground, point: state(_generator).get_biome(point),
    harmless="oceanLevel, waterAlwaysOcean",
)

player = extend("Player", Player)
player.field("Heightmap.Biome m_currentBiome", Player.get_current_biome)
player.method("Heightmap.Biome GetCurrentBiome()", Player.get_current_biome)

sky = extend("EnvMan", EnvMan)
sky.method("Heightmap.Biome GetCurrentBiome()", _around_the_player)
