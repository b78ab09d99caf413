"""The findings that rest on what a mod asks of the game, or on its timers, also hold for C#."""

from pathlib import Path

import pytest

from zdolab import load_mod
from zdolab.game import ZDO
from zdolab.mods import Mod, prefix

CAMP = (1000, 1000)


@pytest.fixture(scope="module")
def careless(dotnet):
    return load_mod(Path(__file__).with_name("mods") / "Careless")


async def arrive(world, *mods):
    server = world.add_server(mods=mods)
    astrid = world.add_peer("astrid", mods=mods, at=CAMP)
    world.add_object("fire", prefab="fire_pit", at=CAMP, owner="astrid")
    chest = world.add_object("chest", prefab="piece_chest_wood", at=CAMP)
    await astrid.join()
    await world.settle()
    return server, astrid, chest


async def test_an_id_kept_across_a_restart(camp, world, careless):
    server, astrid, _ = await arrive(world, careless)
    for line in ("link", "follow"):
        await astrid.console(line)
    await world.settle()
    assert world.findings == []
    await server.restart()
    await world.wait(1)
    await astrid.join()
    await world.settle()
    await astrid.console("follow")
    await world.wait(3)
    fault = camp.fault("stale-id")
    assert "kept in fire.chest" in fault.message and fault.source == "Plugin.cs:15"


async def test_jotunns_admin_flag_on_the_server(camp, world, careless):
    _, astrid, _ = await arrive(world, careless)
    await astrid.console("ask")
    await world.wait(1)
    assert camp.fault("admin-rights").source == "Plugin.cs:26"


class ServerChests(Mod):
    @prefix(ZDO.set_owner)
    def keep(self, call):
        if self.game.is_server and call.instance.prefab_name == "piece_chest_wood":
            call.uid = self.game.znet.uid


@pytest.mark.parametrize("command", ["tick", "doze"])
async def test_a_scripts_timer_on_an_object_that_the_server_keeps(camp, world, careless, command):
    _, astrid, _ = await arrive(world, careless, ServerChests)
    await world.wait(10)
    assert camp.found("unsimulated", "note") and not camp.found("unsimulated", "fault")
    await astrid.console(command)
    await world.wait(10)
    assert "test.careless's timer" in camp.fault("unsimulated").message
