"""A mod that edits ZDOMan's tables, and was written for an older game."""

import pytest

import zdolab
from zdolab.events import GapReached

HERE = (1000, 1000)


@pytest.fixture(scope="module")
def tinker(dotnet, mods_folder):
    return zdolab.load_mod(mods_folder / "Tinker")


@pytest.fixture
def meet(world, tinker):
    server = world.add_server(mods=[tinker])

    async def meet():
        astrid = world.add_peer("astrid", mods=[tinker], at=HERE, inventory={"Wood": 5})
        await astrid.join()
        await world.settle()
        return server, astrid

    return meet


async def test_a_record_that_a_client_forgets_comes_back_once_the_server_forgets_having_sent_it(world, meet):
    wall = world.add_object("wall", prefab="wood_wall", at=HERE)
    server, astrid = await meet()
    assert await astrid.call("test.tinker", "Tinker.Forget", [{"object": "wall"}]) == [False] * 4
    await world.wait(seconds=1)
    await world.expect(object=wall, seen_by=astrid, record=False)
    assert await server.call("test.tinker", "Tinker.SendAgain", ["wood_wall"])
    await world.expect(object=wall, seen_by=astrid, instance=True, eventually=1)
    assert await server.call("test.tinker", "Tinker.NumberAfter", [5000]) == 5000


async def test_wards_connect_through_each_other_while_enabled(world, meet):
    for x, enabled in ((1000, True), (1025, True), (1050, True), (975, False), (950, True)):
        world.add_object(f"ward{x}", prefab="guard_stone", at=(x, 1000), data={"enabled": enabled})
    _, astrid = await meet()
    assert await astrid.call("test.tinker", "Tinker.Linked", [{"object": "ward1000"}]) == [1025, 1050]


async def test_patches_that_lack_optional_parameters_apply_and_say_so(world, meet):
    _, astrid = await meet()
    assert await astrid.call("test.tinker", "Tinker.PayAndCount") == [30, 3]
    gaps = {entry.event.name for entry in world.trace.of(GapReached)}
    assert gaps == {"Inventory.RemoveItem without its optional parameters (the longer one was patched)"}
