import pytest

from zdolab.mods import Vaka


async def test_one_vanilla_peer_drains_the_fire(world):
    server = world.add_server(mods=[Vaka])
    astrid = world.add_peer("astrid", mods=[Vaka], at=(1000, 1000))
    bjorn = world.add_peer("bjorn", at=(3000, 0), link="delay 80ms 20ms loss 2%")
    fire = world.add_object("fire", prefab="fire_pit", at=(1000, 1000), data={"fuel": 10})
    world.expect_finding("vaka.absence-cap")

    await astrid.join()
    await bjorn.join()
    await world.settle()
    await astrid.teleport(to=(-3000, 0))
    await world.skiptime(seconds=20_000)
    await bjorn.teleport(to=fire)
    await world.settle()

    assert fire.seen_by(server).owner is bjorn
    assert fire.seen_by(server)["fuel"] == pytest.approx(6, abs=0.05)
