import pytest

from zdolab.game import EnvMan, NightSkipped
from zdolab.mods import Mod, postfix


@pytest.mark.parametrize(("time", "morning"), [(1800 + 1000, 3600 + 270), (1800 + 100, 1800 + 270)])
async def test_the_night_is_skipped_once_everybody_lies_down(world, camp, time, morning):
    server, astrid, bjorn = camp.cast(time=time)
    bed = camp.add("bed")
    await camp.gather()

    await astrid.sleep(bed)
    await world.wait(seconds=5)
    assert world.trace.of(NightSkipped) == []
    await bjorn.sleep(bed)
    await world.wait(seconds=8)
    assert time + 40 < server.game.znet.get_time_seconds() < morning
    await world.wait(seconds=10)

    await world.expect(peer=bjorn, clock="seconds", min=morning, max=morning + 7)
    assert len(world.trace.of(NightSkipped)) == 1
    assert not astrid.game.player.in_bed()
    await astrid.sleep(bed, expect="refused")


class LongDays(Mod):
    @postfix(EnvMan.awake)
    def lengthen(self, call):
        call.instance.day_length_sec = 3600


async def test_each_peer_derives_the_time_of_day_from_its_own_day_length(world):
    server = world.add_server(mods=[LongDays], time=1620)
    astrid = world.add_peer("astrid", at=(1000, 1000))
    bed = world.add_object("bed", prefab="bed", at=(1000, 1000))
    world.allow_finding("divergence")
    await astrid.join()

    await astrid.sleep(bed)
    await world.wait(seconds=5)

    await world.expect(peer=astrid, clock="day_fraction", equals=0.9, tolerance=0.01)
    await world.expect(peer=server, clock="day_fraction", equals=0.45, tolerance=0.01)
    assert world.trace.of(NightSkipped) == []


async def test_global_keys_go_by_way_of_the_server(world, camp):
    _, astrid, bjorn = camp.cast()
    await camp.gather()

    await astrid.set_global_key("Defeated_Eikthyr")
    assert astrid.global_keys == []
    for key in ("rate 1", "rate 2", "brief"):
        await astrid.set_global_key(key)
    await astrid.remove_global_key("brief")
    await world.wait(seconds=1)

    assert astrid.global_keys == ["defeated_eikthyr", "rate 2"]
    await world.expect(peer=bjorn, global_keys=["rate 2", "defeated_eikthyr"])
