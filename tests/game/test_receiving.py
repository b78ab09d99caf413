"""What the server does with a ZDO that a client sends, and what the trace says of it."""

import pytest

from peers.runtime.patching import Patch
from zdolab.events import AreaMoved, DataDiscarded, OwnerChanged, RecordReceived, ZdoCreated, ZdoDestroyed
from zdolab.game import ZDOID, Vector3, ZDOMan

pytestmark = pytest.mark.zdolab(detectors=False)
HERE, THERE = Vector3(1024, 0, 1024), Vector3(1030, 0, 1024)
OLD_OWNER, NEW_OWNER = 111, 222


def body(stage, **values):
    zdo = stage.add(9000, persistent=False)
    for key, value in values.items():
        zdo.set(key, value)
    return zdo.serialize()


@pytest.mark.parametrize(
    ("sent", "outcome", "kept"),
    [
        ((6, 4), "updated", (6, 4, NEW_OWNER, THERE, 2)),
        ((5, 6), "owner", (5, 6, NEW_OWNER, HERE, 1)),
        ((4, 6), "owner", (5, 6, NEW_OWNER, HERE, 1)),
        ((5, 5), "ignored", (5, 5, OLD_OWNER, HERE, 1)),
    ],
)
async def test_the_revisions_decide_what_is_taken_and_passed_on(world, stage, events, sent, outcome, kept):
    astrid, bjorn = await stage.open(2)
    await stage.rest()
    uid = ZDOID(7, 1)
    events(OwnerChanged)
    astrid.send_zdo(uid, 5, 5, OLD_OWNER, HERE, body(stage, n=1))
    await world.wait(0.2)
    assert (astrid.take_ids(), bjorn.take_ids()) == ([], [uid])
    assert events(RecordReceived) == [(uid, astrid.uid, "created", 5, 5, OLD_OWNER)]

    astrid.send_zdo(uid, *sent, NEW_OWNER, THERE, body(stage, n=2))
    await world.wait(0.2)
    zdo = stage.zdo_man.get_zdo(uid)
    assert (zdo.data_revision, zdo.owner_revision, zdo.owner, zdo.position, zdo.get_int("n")) == kept
    assert events(RecordReceived) == [(uid, astrid.uid, outcome, *sent, NEW_OWNER)]
    assert events(DataDiscarded) == [(uid, astrid.uid, "own", ("n",), 5, sent[0])] * (outcome != "updated")
    taken = outcome != "ignored"
    assert events(OwnerChanged) == [(uid, OLD_OWNER, NEW_OWNER, sent[1], "received")] * taken
    assert (astrid.take_ids(), bjorn.take_ids()) == ([uid] * (sent[0] < 5), [uid] * taken)


async def test_an_update_with_the_same_owner_or_a_repeat_with_the_same_values_reports_nothing(stage, events):
    (astrid,) = await stage.open()
    for revision in (1, 2, 2):
        astrid.send_zdo(ZDOID(7, 1), revision, 0, astrid.uid, HERE, body(stage, n=revision))
    assert (events(OwnerChanged), events(DataDiscarded)) == ([], [])


async def test_a_server_that_is_handed_a_moved_zdo_answers_with_the_next_revision(world, stage):
    (astrid,) = await stage.open()
    await stage.rest()
    uid, server = ZDOID(7, 1), stage.game.znet.uid
    astrid.send_zdo(uid, 1, 0, astrid.uid, HERE, body(stage))
    astrid.send_zdo(uid, 2, 1, server, THERE, body(stage))
    await world.wait(0.2)
    assert (stage.zdo_man.get_zdo(uid).data_revision, astrid.take_ids()) == (3, [uid])


async def test_a_client_traces_only_the_owners_that_it_gains_or_loses(world, cast):
    await cast.gather()
    began = world.trace.of(OwnerChanged)[-1].number
    cast.record(cast.server).set_owner(0)
    await world.wait(0.3)
    told = [
        each for each in world.trace.of(OwnerChanged) if each.number > began and each.event.how == "received"
    ]
    assert ([entry.peer for entry in told], cast.record(cast.bjorn).owner) == (["astrid"], 0)


@pytest.mark.parametrize("uid", [ZDOID(0, 1), ZDOID(1, 0)])
async def test_only_an_id_of_two_zeros_ends_the_message_and_what_follows_is_ignored(stage, events, uid):
    (astrid,) = await stage.open()
    astrid.send_zdo(uid, 1, 0, 0, HERE, body(stage), after_end=bytes(range(99)))
    assert [event.uid for event in events(RecordReceived)] == [uid]


async def test_only_a_dead_id_is_destroyed_again(world, stage, events):
    (astrid,) = await stage.open()
    dead, alive = (zdo := stage.add()).uid, ZDOID(7, 1)
    stage.zdo_man.destroy_zdo(zdo)
    await world.wait(0.1)
    for uid in (dead, alive):
        astrid.send_zdo(uid, 1, 0, astrid.uid, HERE, body(stage))
    await world.wait(0.1)
    assert events(ZdoDestroyed) == [(dead, True, ""), (dead, False, "dead")]
    assert [uid for uid in (dead, alive) if stage.zdo_man.get_zdo(uid)] == [alive]


async def test_the_server_follows_a_player_from_zone_to_zone_until_it_leaves(world, stage, events):
    (astrid,) = await stage.open()
    assert events(AreaMoved)[-1] == (astrid.uid, (16, 16), 2)
    await stage.rest()
    for x in (1030, 6400, 6410):
        astrid.move(x, 1024)
    assert events(AreaMoved) == [(astrid.uid, (100, 16), 2)]
    await world.wait(0.3)
    assert events(ZdoCreated)[-1].position.x > 6000  # the zones around it are being generated

    stage.game.znet.disconnect(astrid.peer)
    stage.zdo_man.remove_peer(astrid.peer)
    astrid.move(0, 1024)
    astrid.send_zdo(ZDOID(7, 1), 1, 0, 0, HERE, b"")
    await world.wait(1)
    assert (events(AreaMoved), events(RecordReceived), events(ZdoCreated)) == ([], [], [])


async def test_a_patch_hears_of_each_zdo_that_takes_data(stage):
    (astrid,) = await stage.open()
    heard = []
    stage.game.add_patch(
        ZDOMan.after_deserialize,
        Patch("postfix", lambda call: heard.append((call.zdo.get_int("n"), call.is_new)), "a.mod"),
    )
    for number, revisions in enumerate([(1, 0), (2, 0), (2, 1), (2, 1)]):
        astrid.send_zdo(ZDOID(7, 1), *revisions, 0, HERE, body(stage, n=number))
    assert heard == [(0, True), (1, False)]
