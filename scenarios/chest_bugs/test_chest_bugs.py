"""The controls and further arms of the field bugs about chests."""

import pytest

from zdolab.game import ContainerClosed

HERE = (1000, 1000)


async def join(world, *peers):
    await world.together(*(peer.join for peer in peers))
    await world.settle()


async def test_f01_is_harmless_on_the_chests_owner(world):
    server = world.add_server()
    astrid = world.add_peer("astrid", mods=["chestcrafting@buggy"], at=HERE)
    chest = world.add_object("chest", prefab="piece_chest_wood", at=HERE, items={"Wood": 20})
    await join(world, astrid)

    await astrid.do("chestcrafting.craft", chest=chest)
    await world.settle()

    assert (chest.seen_by(server).items, astrid.inventory) == ({"Wood": 12}, {"ArrowWood": 20})


async def test_f01_fixed_leaves_an_open_chest_alone(world):
    server = world.add_server()
    astrid = world.add_peer("astrid", mods=["chestcrafting@fixed"], at=HERE)
    bjorn = world.add_peer("bjorn", at=HERE)
    chest = world.add_object("chest", prefab="piece_chest_wood", at=HERE, items={"Wood": 20})
    await join(world, astrid, bjorn)
    await bjorn.open(chest)

    await astrid.do("chestcrafting.craft", chest=chest)
    await world.settle()

    assert (chest.seen_by(server).items, astrid.inventory, bjorn.has_open) == ({"Wood": 20}, {}, chest)


@pytest.mark.parametrize(("variant", "iron"), [("buggy", 60), ("fixed", 30)])
async def test_f02_when_the_player_takes_the_iron_out(world, variant, iron):
    server = world.add_server()
    astrid, bjorn = (
        world.add_peer(name, mods=[f"hivefeed@{variant}"], at=HERE, link="delay 100ms")
        for name in ("astrid", "bjorn")
    )
    chest = world.add_object("chest", prefab="piece_chest_wood", at=HERE, items={"Iron": 30}, owner=bjorn)
    if variant == "buggy":
        world.expect_finding("item-ledger", "Iron")
        world.expect_finding("lost-update")
    await join(world, astrid, bjorn)
    await bjorn.open(chest)
    await world.wait(seconds=2)

    await bjorn.take(chest, "Iron")
    await world.wait(seconds=0.05)
    await astrid.do("hivefeed.deposit", chest=chest)
    await world.wait(seconds=5)

    assert chest.seen_by(server).items.get("Iron", 0) + bjorn.inventory["Iron"] == iron


async def test_f03_is_harmless_without_a_handoff(world):
    server = world.add_server()
    astrid, bjorn = (
        world.add_peer(name, mods=["sharedchest@buggy"], at=HERE) for name in ("astrid", "bjorn")
    )
    chest = world.add_object("chest", prefab="piece_chest_wood", at=HERE, items={"Wood": 10}, owner=bjorn)
    await join(world, astrid, bjorn)

    await astrid.do("sharedchest.withdraw", chest=chest)
    await world.settle()

    assert (chest.seen_by(server).items, astrid.inventory) == ({}, {"Wood": 10})


@pytest.mark.parametrize("variant", ["buggy", "fixed"])
async def test_f04_loses_nothing_on_the_fires_owner(world, variant):
    server = world.add_server()
    astrid = world.add_peer("astrid", mods=[f"bulkrefuel@{variant}"], at=HERE, link="delay 50ms")
    fire = world.add_object("fire", prefab="fire_pit", at=HERE, data={"fuel": 4, "state": 2})
    chests = [
        world.add_object(label, prefab="piece_chest_wood", at=HERE, items={"Wood": 20}) for label in "ab"
    ]
    await join(world, astrid)

    await astrid.do("bulkrefuel.fill", fire=fire)
    await world.settle()

    assert fire.seen_by(server)["fuel"] == 10
    assert sum(chest.seen_by(server).items["Wood"] for chest in chests) == 34


async def test_f05_works_on_a_listen_host(world):
    host = world.add_server(kind="host", mods=["serverchests@buggy"], at=HERE)
    astrid = world.add_peer("astrid", mods=["serverchests@buggy"], at=HERE)
    chest = world.add_object("chest", prefab="piece_chest_wood", at=HERE, items={"Wood": 10}, owner=host)
    await join(world, astrid)

    for _ in range(3):
        await astrid.do("serverchests.withdraw", chest=chest)
    await world.settle()

    assert astrid.mod("serverchests").replies() == 3
    assert (chest.seen_by(host).items, astrid.inventory) == ({"Wood": 7}, {"Wood": 3})


async def test_f05_fixed_still_lets_a_player_open_the_chest(world):
    server = world.add_server(mods=["serverchests@fixed"])
    astrid = world.add_peer("astrid", mods=["serverchests@fixed"], at=HERE)
    chest = world.add_object("chest", prefab="piece_chest_wood", at=HERE, items={"Wood": 10})
    await join(world, astrid)
    assert chest.seen_by(astrid).owner is server

    await astrid.open(chest)

    assert await astrid.take(chest, "Wood") == 10


@pytest.mark.parametrize(("variant", "forced"), [("buggy", 1), ("fixed", 0)])
async def test_f12_forced_closes_and_the_helmsman(world, variant, forced):
    server = world.add_server(mods=[f"serverships@{variant}"], reference_position=HERE)
    astrid = world.add_peer("astrid", at=HERE, link="delay 50ms")
    ship = world.add_object("ship", prefab="Karve", at=HERE, owner=server)
    if forced:
        world.expect_finding("owner-taken-in-use")
    await join(world, astrid)

    await astrid.open(ship)
    await world.wait(seconds=13)
    await astrid.close()
    await astrid.take_helm(ship)
    await world.wait(seconds=9)

    assert sum(each.event.reason == "ownership lost" for each in world.trace.of(ContainerClosed)) == forced
    assert ship.seen_by(server).owner is astrid
