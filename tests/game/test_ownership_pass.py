"""The ownership pass looks only at what could change, and must end as a pass over everything does."""

import itertools

import pytest

from zdolab import World
from zdolab.events import OwnerChanged
from zdolab.game import Prefab, Vector3

EDGES = (-97, -96.05, -95.9, -64, -32.05, 0, 63.9, 95.8, 95.95, 97, 130)


def handovers(game, every_frame):
    world = World(detectors=False, every_frame=every_frame, game=game)
    server = world.add_server()
    traits = world.add_prefab(Prefab("stone_marker")).traits
    astrid, bjorn = world.add_peer("astrid", at=(1024, 1024)), world.add_peer("bjorn", at=(1088, 960))

    async def story():
        zdo_man = server.game.zdo_man
        places = [Vector3(1024 + x, 0, 1024 + z) for x, z in itertools.product(EDGES, EDGES)]
        records = [zdo_man.create_new_zdo(place, traits) for place in places]
        for peer in (astrid, bjorn):
            await peer.join(until="connected")
        await world.wait(5)
        for zdo, place in zip(records, reversed(places), strict=True):
            zdo.set_position(place)
        await world.wait(2.2)
        for zdo in records:
            zdo.set_owner(bjorn.game.znet.uid)
        await world.wait(2.2)
        await astrid.leave()
        await world.wait(2.2)

    world.run(story)
    return [(each.time_us, each.event) for each in world.trace.of(OwnerChanged) if each.event.how == "pass"]


@pytest.mark.parametrize("game", ["0.221", "1.0.21"])
def test_records_on_every_edge_change_hands_alike_in_both_stepping_modes(game):
    changes = handovers(game, every_frame=False)
    assert len({event.new for _, event in changes}) == 3  # each player, and nobody
    assert changes == handovers(game, every_frame=True)
