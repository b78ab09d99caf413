"""TerrainOp from C#. Astrid owns the compiler, and Bjorn strikes."""

import pytest

import zdolab

HERE = (1000, 1000)


@pytest.fixture(scope="module")
def spade(dotnet, mods_folder):
    return next(mod for mod in zdolab.load_mods(mods_folder / "Characters") if mod.guid == "test.spade")


@pytest.fixture
def meet(world, spade):
    async def meet(game, registers=True):
        world.configure(game=game)
        world.add_server()
        mods = [spade.using(config={"Test.Registers": registers})]
        pair = [world.add_peer(name, mods=mods, at=HERE) for name in ("astrid", "bjorn")]
        world.add_terrain(at=(1010, 1010))
        for peer in pair:
            await peer.join()
        await world.settle()
        return pair

    return meet


@pytest.mark.zdolab(detectors=False)
@pytest.mark.parametrize(
    ("game", "registers", "height"), [("0.221", False, -3), ("1.0.21", True, -3), ("1.0.21", False, 0)]
)
async def test_from_release_a_mods_tool_works_only_if_the_owner_has_it_in_object_db(
    world, meet, game, registers, height
):
    astrid, bjorn = await meet(game, registers)
    await bjorn.call("test.spade", "Spade.Dig")
    await world.settle()
    assert world.terrain(HERE).height == height
    assert any("Failed to deserialize TerrainOp" in line for line in astrid.log) == (height == 0)
    assert await bjorn.call("test.spade", "Spade.updates") == 0


@pytest.mark.parametrize(("game", "is_wider"), [("0.221", True), ("1.0.21", False)])
async def test_a_change_to_one_stroke_travels_only_before_release(world, meet, game, is_wider):
    _, bjorn = await meet(game)
    for _ in range(2):
        await bjorn.hoe(tool="raise")
    await world.settle()
    assert [world.terrain((1000 + away, 1000)).height for away in (0, 4, 6)] == [2, 2 * is_wider, 0]
