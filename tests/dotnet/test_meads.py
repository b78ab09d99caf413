"""A mead's effect, and who may drink it."""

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
