import pytest

from zdolab import BadInput, ExpectationFailed, StepFailed
from zdolab.events import RpcInvoked
from zdolab.game import Container


@pytest.mark.parametrize(
    ("game", "request_name", "stored"), [("1.0.21", "RPC_RequestOpen", bytes), ("0.221", "RequestOpen", str)]
)
async def test_opening_moves_ownership_and_changes_reach_everyone(world, camp, game, request_name, stored):
    world.configure(game=game)
    server, astrid, bjorn = camp.cast(inventory={"Wood": 70})
    chest = camp.add("piece_chest_wood", items={"Iron": 40})
    await camp.gather()
    assert chest.seen_by(server).owner is astrid

    await bjorn.open(chest)
    await bjorn.put(chest, "Wood")
    await bjorn.take(chest, "Iron", count=35)
    await world.wait(seconds=2)

    assert chest.seen_by(server).owner is bjorn
    assert chest.seen_by(astrid).instance_items == chest.seen_by(server).items == {"Iron": 5, "Wood": 70}
    assert bjorn.inventory == {"Iron": 35}
    assert type(chest.seen_by(server)["items"]) is stored
    assert request_name in {entry.event.method for entry in world.trace.of(RpcInvoked)}


async def test_an_open_chest_is_refused_until_its_user_walks_away(world, camp):
    server, astrid, bjorn = camp.cast()
    chest = camp.add("piece_chest_wood")
    await camp.gather()
    await astrid.open(chest)

    with pytest.raises(StepFailed, match="was refused"):
        await bjorn.open(chest)
    await bjorn.take_all(chest, expect="refused")
    assert chest.seen_by(server)["InUse"]

    await astrid.walk(to=(1006, 1000))
    assert astrid.has_open is None
    assert await bjorn.open(chest)


async def test_an_unowned_chest_does_not_open(world, camp):
    _, astrid, _ = camp.cast()
    chest = camp.add("piece_chest_wood", at=(1140, 1000))
    await camp.gather()

    assert chest.seen_by(astrid).instance and chest.seen_by(astrid).owner is None
    assert not await astrid.open(chest, expect="unanswered", timeout=1)


@pytest.mark.parametrize(("game", "sees"), [("1.0.21", {"Wood": 5}), ("0.221", {})])
async def test_losing_ownership_leaves_the_lock_stuck_and_from_1_0_the_copy_stale(world, camp, game, sees):
    world.configure(game=game)
    _, astrid, bjorn = camp.cast()
    chest = camp.add("piece_chest_wood", items={"Wood": 5})
    await camp.gather()
    await astrid.open(chest)
    await world.wait(seconds=1)

    await bjorn.claim(chest)
    await bjorn.take_all(chest)
    await world.wait(seconds=2)

    assert astrid.has_open is None and astrid.component_of(chest, Container).is_in_use()
    assert chest.seen_by(astrid).items == {}
    assert chest.seen_by(astrid).instance_items == sees
    assert camp.found("owner-taken-in-use") == [("note", "piece_chest_wood")]


async def test_take_all_answers_once_in_two_seconds(world, camp):
    _, astrid, _ = camp.cast()
    chest = camp.add("piece_chest_wood", items={"Wood": 5})
    await camp.gather()

    await astrid.take_all(chest)
    await astrid.take_all(chest, expect="unanswered", timeout=2)
    await astrid.take_all(chest)

    assert astrid.inventory == {"Wood": 5}


async def test_stack_all_moves_only_what_the_chest_has(world, camp):
    _, astrid, _ = camp.cast(inventory={"Wood": 7, "Stone": 3})
    chest = camp.add("piece_chest_wood", items={"Wood": 5})
    await camp.gather()

    await astrid.open(chest)
    await astrid.stack_all(chest)

    assert (chest.seen_by(astrid).items, astrid.inventory) == ({"Wood": 12}, {"Stone": 3})


async def test_a_private_chest_opens_for_its_builder_alone(world, camp):
    _, astrid, bjorn = camp.cast()
    chest = camp.add("piece_chest_private", creator=bjorn)
    await camp.gather()

    assert not await astrid.open(chest, expect="refused")
    assert await bjorn.open(chest)


async def test_a_move_that_cannot_be_done_says_why_and_moves_nothing(world, camp):
    _, astrid, _ = camp.cast(inventory={"Stone": 3, "Wood": 20})
    chest = camp.add("piece_chest_wood", "chest", items={"Wood": 490})
    await camp.gather()

    with pytest.raises(StepFailed, match="`open` it first"):
        await astrid.put(chest, "Wood")
    await astrid.open(chest)
    with pytest.raises(StepFailed, match="chest has room for 10 Wood"):
        await astrid.put(chest, "Wood", count=20)
    with pytest.raises(StepFailed, match="chest holds 0 Iron"):
        await astrid.take(chest, "Iron")
    with pytest.raises(ExpectationFailed, match="Wood in astrid's instance of chest is 490; expected 500"):
        await world.expect(object=chest, seen_by=astrid, instance_items="Wood", equals=500)
    with pytest.raises(ExpectationFailed, match="server has no instance of chest"):
        await world.expect(object=chest, instance_items={})
    assert await astrid.put(chest, "Wood") == 10


@pytest.mark.parametrize(
    ("prefab", "items", "complaint"),
    [
        ("piece_chest_wood", {"Wood": 501}, "take 11 slots, and a piece_chest_wood has 10"),
        ("fire_pit", {"Wood": 1}, "takes no `items`"),
        ("Wood", {"Stone": 1}, "one stack of 1 to 50 Wood"),
    ],
)
async def test_items_that_do_not_fit_are_bad_input(camp, prefab, items, complaint):
    camp.cast()
    with pytest.raises(BadInput, match=complaint):
        camp.add(prefab, items=items)
