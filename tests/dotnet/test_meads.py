"""Meads, food and biomes, from C#."""

import pytest

import zdolab

HERE = (1000, 1000)


@pytest.fixture(scope="module")
def toast(dotnet, mods_folder):
    return zdolab.load_mod(mods_folder / "Toast")


@pytest.fixture
def meet(world, toast):
    async def meet(item):
        world.add_server()
        pair = [
            world.add_peer(name, mods=[toast], at=HERE, inventory={item: 2}) for name in ("astrid", "bjorn")
        ]
        for peer in pair:
            await peer.join()
        await world.settle()
        return pair

    return meet


@pytest.mark.parametrize(
    ("item", "effects"), [("MeadFrostResist", ["Potion_frostresist"]), ("BarleyWine", []), ("Wood", [])]
)
async def test_a_mead_is_drunk_once_unless_a_patch_forbids_it(world, meet, item, effects):
    astrid, _ = await meet(item)
    assert [await astrid.call("test.toast", "Toast.Drink") for _ in range(2)] == [bool(effects), False]
    await world.expect(peer=astrid, effects=effects)
    assert astrid.inventory == {item: 2 - len(effects)}


async def test_another_players_copy_knows_nothing_of_what_they_drank(world, meet):
    astrid, bjorn = await meet("MeadTasty")
    await astrid.call("test.toast", "Toast.Share")
    await world.expect(peer=bjorn, effects=["Potion_tasty"], eventually=1)
    assert not await bjorn.call("test.toast", "Toast.Drink")
    assert await astrid.call("test.toast", "Toast.GuestCanDrink")


async def test_a_mod_can_change_what_a_mead_does(world, meet):
    astrid, _ = await meet("MeadTasty")
    await astrid.call("test.toast", "Toast.Spike")
    await astrid.call("test.toast", "Toast.Drink")
    await world.expect(peer=astrid, effects=["Wet"])


async def test_a_mod_can_shorten_a_meal(world, meet):
    astrid, bjorn = await meet("Honey")
    for peer in (astrid, bjorn):
        assert await peer.call("test.toast", "Toast.Drink")
    await astrid.call("test.toast", "Toast.Starve")
    await world.wait(2)
    await world.expect(peer=astrid, foods=[])
    await world.expect(peer=bjorn, foods=["Honey"])


async def test_a_mods_effect_changes_what_food_heals(world, meet):
    astrid, bjorn = await meet("CookedMeat")
    await astrid.call("test.toast", "Toast.Curse")
    for peer in (astrid, bjorn):
        await peer.act(lambda game: game.player.set_health(10))
        await peer.consume("CookedMeat")
    await world.wait(11)
    assert [peer.game.player.get_health() for peer in (astrid, bjorn)] == [11, 12]


async def test_a_biome_is_known_for_ones_own_player_and_for_loaded_ground(world, meet):
    world.add_biome("Swamp", at=HERE)
    world.add_biome("BlackForest", at=(5000, 0))
    astrid, _ = await meet("Wood")
    assert await astrid.call("test.toast", "Toast.Biomes") == "Swamp None None BlackForest"
