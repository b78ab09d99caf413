"""A mod's own terrain tool, and the biomes that a scenario states."""

import pytest

from zdolab import BadInput, Scenario, StepFailed, run_scenario
from zdolab.game import Biome, Piece, Prefab, TerrainOp, TerrainTool, Vector3, WorldGenerator
from zdolab.mods import Mod

HERE = (1000, 1000)


def with_tool(radius=2.0, **settings):
    stroke = TerrainOp("trowel", radius)
    vars(stroke).update(settings)

    class Trowel(Mod):
        prefabs = (Prefab("trowel", TerrainTool.using(stroke=stroke), Piece),)

    return Trowel


@pytest.mark.parametrize(
    ("settings", "middle", "beside", "corner"),
    [
        ({"raises": True, "raise_delta": 2.0}, 2, 2, 0),
        ({"raises": True, "raise_delta": 2.0, "raise_power": 1.0}, 2, 1, 0),
        ({"raises": True, "raise_delta": 2.0, "square": True}, 2, 2, 2),
        ({"level": True, "level_offset": 1.0}, 1.5, 1.5, 0),
        ({"smooths": True, "smooth_power": 1.0}, 0.5, 0.25, 0),
        ({"smooths": True, "level_offset": 5.0}, 1, 1, 0),
    ],
)
async def test_a_stroke_shapes_the_ground_as_its_settings_say(world, settings, middle, beside, corner):
    world.configure(game="0.221")
    world.add_server()
    astrid = world.add_peer("astrid", mods=[with_tool(**settings)], at=HERE)
    await astrid.join()
    await astrid.hoe(at=(1000, 0.5, 1000), piece="trowel")
    await world.settle()
    heights = [world.terrain(point).height for point in (HERE, (1001, 1000), (1002, 1002))]
    assert heights == [middle, beside, corner]


async def test_a_tool_is_no_object_and_an_object_is_no_tool(world):
    world.add_server()
    astrid = world.add_peer("astrid", at=HERE)
    await astrid.join()
    with pytest.raises(BadInput, match="give it to `hoe`"):
        await astrid.build("path_v2")
    with pytest.raises(StepFailed, match=r"no terrain tool wood_wall; it has .*path_v2"):
        await astrid.hoe(piece="wood_wall")


async def test_a_later_biome_covers_an_earlier_and_the_rest_is_meadows(world):
    server = world.add_server()
    world.add_biome("Swamp", at=(0, 0))
    world.add_biome("BlackForest", at=(0, 0), radius=10)
    found = [WorldGenerator(server.game).get_biome(Vector3(x, 0, 0)) for x in (5, 50, 500)]
    assert found == [Biome.BLACK_FOREST, Biome.SWAMP, Biome.MEADOWS]


def test_a_misspelt_biome_in_a_scenario_gets_the_nearest():
    with pytest.raises(BadInput, match="Swamp"):
        run_scenario(Scenario({"format": 1, "biomes": [{"biome": "Swmap", "at": [0, 0]}], "steps": []}))


def test_a_stroke_still_unpacks_and_varies_as_the_named_tuple_that_it_was():
    wide = TerrainOp.of("raise")._replace(radius=5.0)
    assert tuple(wide) == ("raise_v2", 5.0, "dirt", False, 1.0)
    assert wide == TerrainOp(*wide) != TerrainOp.of("raise")
