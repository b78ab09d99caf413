"""Portals, the text box, the map and plants, from C#."""

import pytest

import zdolab

HERE = (1000, 1000)


@pytest.fixture(scope="module")
def mod(dotnet, mods_folder):
    return zdolab.load_mod(mods_folder / "Buildings")


async def test_a_mod_sees_the_portals_and_can_stop_the_games_rounds(world, mod):
    server = world.add_server(mods=[mod])
    world.add_object("portal", prefab="portal_wood", at=HERE, data={"tag": "home"})
    await world.wait(seconds=6)
    assert await server.call(mod, "Plugin.Tags") == ["home"]
    await server.call(mod, "Plugin.StopPairing")
    await world.wait(seconds=10)
    assert await server.call(mod, "Plugin.Rounds") == 2


async def test_transpilers_change_the_pins_that_a_table_gives(world, mod):
    world.add_server()
    astrid, bjorn = (world.add_peer(name, mods=[mod], at=HERE) for name in ("astrid", "bjorn"))
    table = world.add_object("table", prefab="piece_cartographytable", at=HERE)
    await astrid.join()
    await bjorn.join()
    await astrid.add_pin((0, 0), "Mine")
    await bjorn.add_pin((30, 0), "Near")
    await bjorn.add_pin((60, 0), "Far")
    await bjorn.write_map(table)
    await world.settle()
    await astrid.read_map(table)

    account = await bjorn.call(mod, "Plugin.Account")
    assert account == f"Steam_{bjorn.machine.platform_id}"
    assert await astrid.call(mod, "Plugin.Pins") == ["Mine|True|", f"Far|True|{account}"]
    assert await astrid.call(mod, "Plugin.ExploreCorner") is False


async def test_a_mod_gets_typed_text_and_the_plant_that_grew(world, mod):
    host = world.add_server("host", mods=[mod], at=HERE)
    await world.settle()
    await host.build("sapling_carrot")
    await host.call(mod, "Plugin.Ask")
    await host.write_text("Asgard")
    await world.wait(seconds=11)

    assert await host.call(mod, "Plugin.Typed") == "Asga"
    (carrot,) = host.game.zdo_man.get_all_zdos_with_prefab("Pickable_Carrot")
    assert carrot.get_bool("hurried")


async def test_the_game_has_a_live_object_in_each_world_that_it_enters(world, mod):
    host = world.add_server("host", mods=[mod], at=HERE)
    for _ in range(2):
        await world.settle()
        assert await host.call(mod, "Plugin.GameIsActive") is True
        await host.leave()
        await host.join()
