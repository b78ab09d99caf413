"""Items, stations and pieces as a C# mod meets them."""

import pytest

import zdolab

HOME = (1000, 1000)


@pytest.fixture(scope="module")
def mod(dotnet, mods_folder):
    return zdolab.load_mods(mods_folder / "Items")[0]


@pytest.fixture
def arrive(world, mod):
    async def arrive(inventory=None, **objects):
        world.add_server(mods=[mod])
        for label, fields in objects.items():
            world.add_object(label, at=HOME, **fields)
        await (astrid := world.add_peer("astrid", mods=[mod], at=HOME, inventory=inventory)).join()
        await world.settle()
        return astrid

    return arrive


@pytest.fixture
def call(world, mod):
    return lambda name: world["astrid"].act(lambda game: world["astrid"].mod(mod).call(f"Items.{name}"))


@pytest.mark.zdolab(detectors=False)
async def test_the_games_answers(world, arrive, call):
    astrid = await arrive(fire={"prefab": "fire_pit"}, smelter={"prefab": "smelter"})
    expected = {
        "Identity": "True|True|0",
        "PartialAdd": "False|50|15",
        "Quality": "1|1",
        "Slots": "0|1|4|5",
        "Load": "2|1|77",
        "Tokens": "$item_raspberries|OneHandedWeapon|True",
        "DropWithData": "fehu",
        "NothingSavedYet": "nothing",
        "Fuel": "9|99",
    }

    assert {name: await call(name) for name in expected} == expected

    await call("SpawnTwenty")
    await world.settle()
    stacks = [zdo.get_int("stack") for zdo in world.server.game.zdo_man.get_all_zdos_with_prefab("Wood")]
    assert sorted(stacks) == [2, 20]
    assert await astrid.pick_up() == {"Wood": 22}


async def test_patches_get_the_games_arguments(world, arrive, call):
    astrid = await arrive(
        {"TinOre": 1},
        chest={"prefab": "piece_chest_wood", "items": {"Guck": 1}},
        smelter={"prefab": "smelter"},
    )

    await astrid.add_ore("smelter", "TinOre")
    await astrid.remove("chest")
    await world.settle()

    assert await astrid.pick_up() == {}
    assert await call("WasHeard") == "woke with 0|offered TinOre|broke|picked Guck(Clone)"


async def test_a_stack_that_is_changed_in_place_adds_up(world, arrive, call):
    astrid = await arrive(chest={"prefab": "piece_chest_wood", "items": {"Wood": 10}})

    await call("TakeInPlace")
    await world.settle()

    assert (world.object("chest").seen_by(world.server).items, astrid.inventory) == ({"Wood": 6}, {"Wood": 4})


async def test_a_mods_own_item_recipe_and_cost(world, arrive, call):
    astrid = await arrive({"Wood": 4, "Stone": 1})

    await astrid.make("Peat")
    await astrid.build("fire_pit", pay=True)
    await astrid.drop("Peat", 3)
    await world.settle()

    assert await call("Stacks") == "2 $item_peat|50"
    assert await astrid.pick_up() == {"Peat": 3}
    assert world.warnings == []
