"""Locations and their assets, a ship's hold, compiled expressions, and settings that are bound late."""

import pytest

import zdolab
from zdolab.events import GapReached
from zdolab.game import Container

HERE = (1000, 1000)


@pytest.fixture(scope="module")
def surveyor(dotnet, mods_folder):
    return next(mod for mod in zdolab.load_mods(mods_folder / "Characters") if mod.guid == "test.surveyor")


@pytest.fixture
def arrive(world, surveyor):
    async def arrive(prefab="piece_chest_wood"):
        host = world.add_server(kind="host", at=HERE, mods=[surveyor])
        world.add_object("thing", prefab=prefab, at=HERE)
        await world.settle()
        return lambda method, *arguments: host.call(surveyor, f"Surveyor.{method}", list(arguments))

    return arrive


async def test_a_mod_loads_an_altar_to_find_its_boss(world, arrive):
    call = await arrive()
    assert await call("LoadsAnUnknownShader")
    assert await call("Altar", "Bonemass") == "False Swamp defeated_bonemass"
    await world.expect(peer=world.server, assets={"Bonemass": 1})
    await call("Release", "Bonemass")
    assert world.server.game.assets.references() == {}
    assert {entry.event.name for entry in world.trace.of(GapReached)} == {
        "the game's whole list of locations"
    }


@pytest.mark.parametrize(
    ("prefab", "found"),
    [("VikingShip", "piece_chest True False True"), ("piece_chest", "piece_chest(Clone) True True False")],
)
async def test_a_longships_hold_is_on_a_child(arrive, prefab, found):
    call = await arrive(prefab)
    assert await call("Hold", prefab) == found


async def test_a_compiled_expression_reads_and_writes_the_games_field(world, arrive):
    call = await arrive()
    assert await call("DoubleByExpression") == 10
    assert world.server.instance_of(world.object("thing")).get_component(Container).width == 10


async def test_what_a_mod_can_ask_of_a_players_view_and_knowledge(arrive):
    call = await arrive()
    assert 2 < await call("CameraDistance") < 6
    assert [await call("KnowsBench", level) for level in (5, 6)] == [True, False]
    assert await call("BenchHasEffects")
    assert await call("AnimationHash") % 2**32 == 0xCBF43926  # CRC-32's check value


@pytest.mark.filterwarnings("ignore:zdolab")
@pytest.mark.parametrize(("key", "value"), [("Survey.Range", 3), ("Survey.Rnage", 1)])
async def test_a_setting_that_is_bound_late_is_checked_late(world, surveyor, key, value):
    server = world.add_server(mods=[surveyor.using(config={key: 3})])
    await world.wait(3)
    assert await server.call(surveyor, "Surveyor.range") == value
    assert any("Survey.Rnage" in warning for warning in world.warnings) == (value == 1)
