import pytest

from zdolab.events import OwnerChanged, ZdoCreated, ZdoDestroyed
from zdolab.game import ItemDrop, Pickable


def stacks(peer, item="Wood"):
    return sorted(drop.stack for drop in peer.game.znet_scene.components(ItemDrop) if drop.item == item)


async def test_a_non_owner_asks_for_a_drop_and_then_picks_it_up(world, camp):
    server, astrid, bjorn = camp.cast(inventory={"Wood": 9})
    await camp.gather()
    logs = await astrid.drop("Wood", count=7, label="logs")
    await world.wait(seconds=1)

    assert await bjorn.pick_up(logs) == {"Wood": 7}
    await world.settle()

    assert not logs.seen_by(server) and astrid.inventory == {"Wood": 2}
    assert next(each.peer for each in world.trace.of(OwnerChanged) if each.event.uid == logs.uid) == "astrid"
    assert camp.found("item-ledger") == []


async def test_a_new_drop_waits_half_a_second_and_any_item_can_drop(world, camp):
    _, astrid, _ = camp.cast(inventory={"Rune": 2})
    await camp.gather()
    await astrid.drop("Rune", count=2)

    assert await astrid.pick_up() == {"Rune": 2}
    made, gone = (world.trace.of(kind)[-1].time for kind in (ZdoCreated, ZdoDestroyed))
    assert 0.5 <= gone - made < 0.6


async def test_a_full_inventory_leaves_the_drop(world, camp):
    _, astrid, _ = camp.cast(inventory={"Stone": 32 * 50})
    logs = camp.add("Wood")
    await camp.gather()

    assert await astrid.pick_up(logs) == {}
    assert logs.seen_by(astrid).items == {"Wood": 1}


@pytest.mark.parametrize(("fish", "expected"), [(196, [5, 10, 20, 45]), (197, [5, 30, 45])])
async def test_stacks_merge_above_200_loaded_items_fish_included(world, camp, fish, expected):
    _, astrid, _ = camp.cast()
    for count, x in ((10, 1000), (20, 1003), (45, 1001), (5, 1020)):
        camp.add("Wood", f"wood{count}", at=(x, 1000), items={"Wood": count})
    world.add_objects("Fish1", fish, around=camp.HERE)
    await astrid.join()
    await world.wait(seconds=15)

    assert stacks(astrid) == expected
    assert len(stacks(astrid, "Fish1")) == fish


async def test_old_drops_expire_unless_in_a_base_in_tar_or_near_a_player(world, camp):
    server, astrid, _ = camp.cast(time=10_000)
    camp.add("piece_workbench", at=(1000, 1060))
    spots = {"exposed": (1060, 1000), "near": (1020, 1000), "base": (1000, 1070)}
    drops = [camp.add("Wood", label, at=at, last_updated=-3000) for label, at in spots.items()]
    drops.append(camp.add("Wood", "tar", at=(1060, 1000), last_updated=-3000, data={"inTar": True}))
    drops.append(camp.add("Wood", "young", at=(1060, 1000), last_updated=-2900))
    await astrid.join()
    await world.skiptime(seconds=600)
    await world.wait(seconds=15)
    await world.settle()

    assert [drop.label for drop in drops if drop.seen_by(server)] == ["near", "base", "tar", "young"]
    assert camp.found("item-ledger") == []


async def test_a_bush_yields_once_and_grows_back(world, camp):
    server, astrid, bjorn = camp.cast()
    bush, stone = camp.add("RaspberryBush"), camp.add("Pickable_Stone")
    await camp.gather()

    await world.together(lambda: bjorn.pick(bush), lambda: astrid.pick(bush), lambda: bjorn.pick(stone))
    await world.wait(seconds=1)
    assert await bjorn.pick_up() == {"Raspberry": 1, "Stone": 1}
    assert not await bjorn.pick(bush)
    assert bush.seen_by(server)["picked"] and not stone.seen_by(server)

    await world.skiptime(seconds=300 * 60 - 100)
    await world.wait(seconds=60)
    assert bjorn.component_of(bush, Pickable).picked
    await world.wait(seconds=60)
    assert await bjorn.pick(bush)
