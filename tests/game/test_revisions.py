"""The edges of the two revision numbers."""

import pytest

from zdolab.events import DataDiscarded
from zdolab.game import Vector3

pytestmark = pytest.mark.zdolab(detectors=False)


@pytest.mark.parametrize(("bjorns_changes", "owner"), [(1, "astrid"), (3, "bjorn")])
async def test_the_server_takes_only_a_higher_owner_revision(world, cast, bjorns_changes, owner):
    await cast.gather()
    cast.record(cast.astrid).set_owner(0)
    await world.wait(0.4)
    await cast.bjorn.set_link("delay 250ms")
    astrids, bjorns = (peer.game.znet.uid for peer in (cast.astrid, cast.bjorn))
    cast.record(cast.astrid).set_owner(astrids)
    for uid in (bjorns, 0, bjorns)[:bjorns_changes]:
        cast.record(cast.bjorn).set_owner(uid)
    await world.settle()
    assert cast.marker.seen_by("server").owner is world[owner]


@pytest.mark.parametrize(("moved", "rise"), [(True, 1), (False, 0)])
async def test_a_new_owner_that_is_told_of_a_move_raises_the_revision(world, cast, moved, rise):
    await cast.gather()
    zdo = cast.record(cast.server)
    zdo.set("n", 1)
    if moved:
        zdo.set_position(Vector3(1025, 0, 1025))
    zdo.set_owner(cast.bjorn.game.znet.uid)
    sent = zdo.data_revision
    await world.settle()
    assert cast.everyone(lambda view: view.data_revision) == [sent + rise] * 3


async def test_the_owner_revision_wraps_at_16_bits(cast):
    await cast.gather()
    zdo, revisions = cast.record(cast.server), []
    zdo.owner_revision = 0xFFFE
    for uid in (0, cast.bjorn.game.znet.uid):
        zdo.set_owner(uid)
        revisions.append(zdo.owner_revision)
    assert revisions == [0xFFFF, 0]


@pytest.mark.parametrize(
    ("who", "change", "lost"),
    [("bjorn", "data", [("n",)]), ("bjorn", "owner", []), ("server", "data", [])],
)
async def test_only_a_clients_unsent_write_is_reported_lost_to_a_higher_revision(
    world, cast, who, change, lost
):
    await cast.gather()

    async def race():
        await world.wait(0.2)
        zdo = cast.record(world[who])
        zdo.set("n", -1) if change == "data" else zdo.set_owner(0)
        for value in (1, 2):
            cast.record(cast.astrid).set("n", value)

    await world.together(world[who].freeze(seconds=1), race)
    await world.settle()
    assert cast.marker.seen_by(who)["n"] == 2
    events = [entry.event for entry in world.trace.of(DataDiscarded)]
    assert [event.keys for event in events if event.kept == "incoming"] == lost
