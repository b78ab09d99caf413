"""In which frame each player is served, and that a frame with nothing to send is skipped."""

import random

import pytest

from zdolab.events import HandlerFailed, SendSkipped
from zdolab.game import Vector3, ZDOMan

pytestmark = pytest.mark.zdolab(detectors=False)


@pytest.mark.parametrize(("fps", "players", "shortest"), [(25, 4, 2), (100, 3, 6)])
@pytest.mark.parametrize("busy", [0.15, 1, pytest.param(0.3, marks=pytest.mark.zdolab(every_frame=True))])
async def test_a_round_rests_a_frame_then_serves_one_player_a_frame(
    world, stage, fps, players, shortest, busy
):
    """A round lasts more than 50 ms, and goes on down the new list if somebody comes or goes."""
    puppets, rng = await stage.open(players, settings={"fps": fps}), random.Random(fps)
    zdo_man, loop, far = stage.zdo_man, stage.game.loop, stage.add(9000)
    await stage.rest()

    def owe(puppet):
        far.set("n", rng.random())
        zdo_man.force_send_zdo(far.uid, puppet.uid)

    owe(puppets[0])
    await world.until(lambda: puppets[0].got, seconds=1, every=1 / fps)
    present, owed, start, over = puppets.copy(), set(), puppets[0].got.pop().frame - 1, False
    assert loop.frame == start + 1
    for _ in range(250):
        if rng.random() < 0.2:
            if (puppet := rng.choice(puppets)) in present:
                present.remove(puppet)
                zdo_man.remove_peer(puppet.peer)
            else:
                present.append(puppet)
                zdo_man.add_peer(puppet.peer)
                owed.add(puppet)
        for puppet in present:
            if rng.random() < busy:
                owe(puppet)
                owed.add(puppet)
        await world.wait(1 / fps)
        length = max(len(present) + 1, shortest)
        start = loop.frame if over or loop.frame - start >= length else start
        served = [puppet for slot, puppet in enumerate(present, 1) if loop.frame == start + slot]
        assert [puppet for puppet in puppets if puppet.take_ids()] == [
            each for each in served if each in owed
        ]
        owed -= set(served)
        over = loop.frame + 1 - start >= length
    assert world.trace.of(HandlerFailed) == []


async def test_a_player_who_is_owed_something_moves_up_when_another_leaves(world, stage):
    astrid, _, cato = await stage.open(3, settings={"fps": 25})
    far = stage.add(9000)
    await stage.rest()
    stage.zdo_man.force_send_zdo(far.uid, cato.uid)
    await world.until(lambda: cato.got, seconds=1, every=0.04)
    far.set("n", 1)
    stage.zdo_man.force_send_zdo(far.uid, cato.uid)
    await world.wait(0.08)  # a frame of rest, and Astrid's turn
    stage.zdo_man.remove_peer(astrid.peer)
    await world.wait(0.2)
    assert cato.got[1].frame - cato.got[0].frame == 3


async def test_only_a_frame_with_something_to_send_is_spent_on_sending(world, stage, calls_of):
    puppets = await stage.open(4)
    for number, puppet in enumerate(puppets):
        puppet.move(1024 + 1024 * number, 1024)
    records = [stage.add(1024 * number) for number in range(4)]
    await stage.rest()
    frames, turns = calls_of(ZDOMan, "send_zdo_to_peers"), calls_of(ZDOMan, "send_zdos")
    for chosen in range(16):
        for number, zdo in enumerate(records):
            if chosen >> number & 1:
                zdo.set("n", chosen)
                if chosen % 3 == 0:
                    stage.zdo_man.force_send_zdo(zdo.uid, puppets[number].uid)
        await world.wait(0.43)
    assert len(frames) == len(turns) == sum(len(puppet.got) for puppet in puppets) == 32


async def test_a_turn_is_asked_for_only_by_what_the_player_can_be_sent(world, stage, calls_of):
    astrid, bjorn = await stage.open(2)
    left, outside, near = stage.add(-128), stage.add(-64), stage.add()
    await stage.rest()
    astrid.move(1024 + 128, 1024)
    await stage.rest()
    stage.zdo_man.remove_peer(bjorn.peer)
    await world.wait(0.2)
    frames = calls_of(ZDOMan, "send_zdo_to_peers")
    for zdo in (left, outside):
        zdo.set("n", 1)
    astrid.send_zdo(near.uid, 1, near.owner_revision, near.owner, near.position, near.serialize())
    await world.wait(1)
    assert frames == []


@pytest.mark.parametrize("count", [2, 600])
async def test_what_can_no_longer_be_sent_stops_asking_for_turns(world, stage, calls_of, count):
    (astrid,) = await stage.open()
    await stage.rest()
    records = [stage.add(number / 10, persistent=False) for number in range(count)]
    astrid.queued = 8000
    await world.wait(0.07)
    stage.add(192, distant=True, persistent=False)
    for zdo in (*records, stage.add(persistent=False)):
        zdo.set_position(Vector3(9000, 0, 0))
    await world.wait(0.3)
    frames = calls_of(ZDOMan, "send_zdo_to_peers")
    await world.wait(1)
    assert frames == []


async def test_what_comes_into_a_players_area_with_no_write_is_sent(world, stage):
    (astrid,) = await stage.open()
    astrid.move(1024 + 64, 1024)
    await stage.rest()
    astrid.move(1024, 1024)
    await stage.rest()
    moved, filed, waiting = stage.add(9000), stage.add(9000), stage.add(192, persistent=False)
    for zdo, bring in (
        (moved, lambda: moved.move_to(Vector3(1024, 0, 1024))),
        (filed, lambda: stage.zdo_man.add_to_sector(filed, (16, 16))),
        (waiting, lambda: astrid.move(1024 + 64, 1024)),
    ):
        bring()
        await world.wait(0.07)
        assert astrid.take_ids() == [zdo.uid]


async def test_a_destroyed_zdo_is_forgotten_for_every_player(world, stage):
    (astrid,) = await stage.open()
    uid, known = stage.add().uid, stage.zdo_man.find_peer(astrid.uid).known
    await world.wait(0.1)
    assert uid in known
    for _ in range(2):
        stage.zdo_man.handle_destroyed_zdo(uid)
    assert uid not in known


OWED = {
    "near": lambda stage, held: stage.add(),
    "distant": lambda stage, held: stage.add(192, distant=True),
    "forced": lambda stage, held: stage.zdo_man.force_send_zdo(stage.add(9000).uid),
    "invalidated": lambda stage, held: held.set_position(Vector3(9000, 0, 0)),
}


@pytest.mark.parametrize("what", OWED)
async def test_a_full_queue_costs_each_turn_until_it_drains(world, stage, events, what):
    (astrid,) = await stage.open(game="1.0.30")
    held = stage.add(persistent=False)
    await stage.rest()
    astrid.queued = 9000
    OWED[what](stage, held)
    await world.wait(1)
    assert (events(SendSkipped), astrid.got) == ([("player0", 9000)] * 15, [])
    astrid.queued = 0
    await world.wait(0.07)
    assert len(astrid.got) == 1
