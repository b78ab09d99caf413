"""Revisions, the receive rules, destruction and invalidation."""

import pytest

from zdolab.events import RecordParked, ZdoDestroyed
from zdolab.game import Vector3

pytestmark = pytest.mark.zdolab(detectors=False)


async def test_only_a_change_raises_the_data_revision(cast):
    await cast.gather()
    zdo, revisions = cast.record(cast.bjorn), []
    for key, value in [("a", 1.0), ("a", 1.0), ("a", 1), ("blob", b"x"), ("blob", b"x")]:
        zdo.set(key, value)
        revisions.append(zdo.data_revision)
    zdo.set_position(Vector3(1025, 0, 1025))  # bjorn is not the owner
    zdo.set_owner(0)
    assert [*revisions, zdo.data_revision] == [1, 1, 2, 3, 4, 4]


async def test_at_equal_revisions_the_first_to_the_server_wins_and_the_loser_keeps_its_own(world, cast):
    await cast.gather()
    await cast.astrid.set_link("delay 150ms")
    await cast.bjorn.set_link("delay 60ms")
    cast.record(cast.astrid).set("who", "astrid")
    cast.record(cast.bjorn).set("who", "bjorn")
    await world.settle()
    assert cast.everyone(lambda view: view["who"]) == ["bjorn", "astrid", "bjorn"]


async def test_more_writes_beat_an_earlier_write(world, cast):
    await cast.gather()
    await cast.bjorn.set_link("delay 60ms")
    cast.record(cast.bjorn).set("n", 100)
    for value in (1, 2):
        cast.record(cast.astrid).set("n", value)
    await world.settle()
    assert cast.everyone(lambda view: view["n"]) == [2, 2, 2]


async def test_two_claims_at_once_leave_two_owners(world, cast):
    await cast.gather()
    cast.record(cast.astrid).set_owner(0)
    await world.wait(0.4)
    assert cast.everyone(lambda view: view.owner) == [None] * 3
    for peer in (cast.astrid, cast.bjorn):
        cast.record(peer).instance.claim_ownership()
    await world.settle()
    assert cast.everyone(lambda view: view.owner)[1:] == [cast.astrid, cast.bjorn]


@pytest.mark.parametrize(("late_write", "owner"), [(True, "astrid"), (False, "bjorn")])
async def test_a_late_write_by_the_old_owner_undoes_a_handoff(world, cast, late_write, owner):
    await cast.gather()
    cast.record(cast.server).set_owner(cast.bjorn.game.znet.uid)
    if late_write:
        cast.record(cast.astrid).set("n", 1)
    await world.settle()
    assert cast.marker.seen_by("server").owner is world[owner]


async def test_removing_a_key_does_not_replicate(world, cast):
    await cast.gather()
    cast.record(cast.astrid).set("n", 1)
    await world.settle()
    cast.record(cast.astrid).remove("n")
    cast.record(cast.astrid).set("m", 2)
    await world.settle()
    assert cast.everyone(lambda view: (view.get("n"), view["m"])) == [(1, 2), (None, 2), (1, 2)]


@pytest.mark.parametrize(("who", "survives"), [("astrid", False), ("bjorn", True)])
async def test_only_the_owner_can_destroy(world, cast, who, survives):
    await cast.gather()
    await world[who].act(lambda game: cast.record(world[who]).instance.destroy())
    await world.settle()
    assert cast.everyone(bool) == [survives] * 3
    assert cast.marker.seen_by(who).instance is survives


async def test_the_server_destroys_a_dead_id_again(world, cast):
    await cast.gather()
    await cast.bjorn.set_link("delay 400ms")
    cast.record(cast.bjorn).set("n", 1)
    await cast.astrid.act(lambda game: cast.record(cast.astrid).instance.destroy())
    await world.settle()
    assert [entry.event.reason for entry in world.trace.of(ZdoDestroyed)] == ["", "dead"]
    assert cast.everyone(bool) == [False] * 3


@pytest.mark.parametrize(("game", "left_behind"), [("0.221", False), ("1.0.21", True), ("1.0.30", False)])
async def test_a_teleport_leaves_a_frozen_copy_on_some_versions(world, cast, game, left_behind):
    world.configure(game=game)
    await cast.gather()
    await cast.astrid.teleport(to=(5000, 5000))
    await world.settle()
    assert (
        cast.bjorn.game.znet_scene.find_instance(cast.astrid.game.player.zdo.uid) is not None
    ) is left_behind
    assert bool(world.trace.of(RecordParked)) is not left_behind


async def test_a_client_keeps_a_stale_record_until_it_asks(world, cast):
    await cast.gather()
    await cast.bjorn.teleport(to=(5000, 5000))
    await world.settle()
    cast.record(cast.astrid).set("n", 1)
    await world.settle()
    assert cast.everyone(lambda view: (view.get("n"), view.instance)) == [
        (1, False),
        (1, True),
        (None, False),
    ]
    cast.bjorn.game.zdo_man.request_zdo(cast.marker.uid)
    await world.settle()
    assert cast.marker.seen_by("bjorn")["n"] == 1


@pytest.mark.parametrize(("exit", "arrives"), [("leave", True), ("crash", False)])
async def test_a_clean_logout_sends_pending_changes(world, cast, exit, arrives):
    await cast.gather()
    body = cast.astrid.game.player.zdo.uid

    def write_and_go(game):
        cast.record(cast.astrid).set("n", 1)
        game.leave_world() if exit == "leave" else game.quit(crash=True)

    await cast.astrid.act(write_and_go)
    await world.wait(25)
    assert (cast.server.game.zdo_man.get_zdo(body) is None) is arrives
    await world.settle()
    assert cast.server.game.zdo_man.get_zdo(body) is None
    assert ("n" in cast.marker.seen_by("bjorn").data) is arrives
    assert cast.marker.seen_by("server").owner is cast.bjorn
