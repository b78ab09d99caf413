"""The workloads. Each fills a world and gives the script to time."""

import math
from functools import partial

import trio

from zdolab.mods import Vaka

BASE = (1000, 1000)
# With these a piece's record is 70 bytes; the game's are 60 to 90.
PIECE = {"creator": {"long": 1}, "support": {"float": 100}}


async def _for_seconds(seconds, script):
    """Run `script`, cut short or padded to last exactly `seconds`."""
    with trio.move_on_after(seconds):
        await script()
        await trio.sleep_forever()


def duel(world, seconds=60):
    """A server, two clients, a fire, joins and one teleport handoff, for 60 s."""
    world.add_server(mods=[Vaka])
    astrid = world.add_peer("astrid", mods=[Vaka], at=BASE)
    bjorn = world.add_peer("bjorn", mods=[Vaka], at=(3000, 0))
    fire = world.add_object("fire", prefab="fire_pit", at=BASE, data={"fuel": 10})

    async def script():
        await astrid.join()
        await bjorn.join()
        await astrid.teleport(to=(-3000, 0))
        await bjorn.teleport(to=fire)
        await world.wait(20)
        assert fire.seen_by("server").owner is bjorn

    return partial(_for_seconds, seconds, script)


def vigil(world, seconds=3600, out_of_range=0):
    """Two idle clients among 30 fires, for an hour."""
    world.add_server()
    peers = [world.add_peer(name, at=BASE) for name in ("astrid", "bjorn")]
    world.add_objects("fire_pit", count=30, around=BASE, spread=30, data={"fuel": 10})
    if out_of_range:
        world.add_objects("wood_floor", count=out_of_range, around=(-5000, -5000), spread=2000)
    return partial(_for_seconds, seconds, partial(world.together, *(peer.join for peer in peers)))


def _wander(world, peers, seconds):
    async def live(peer):
        await peer.join(timeout=seconds + 1)
        await peer.wander(seconds, radius=60)

    return partial(_for_seconds, seconds, partial(world.together, *(partial(live, peer) for peer in peers)))


def base(world, seconds=120):
    """Ten clients walking among 5,000 pieces and 50 fires with 2% loss, for 120 s."""
    world.add_server()
    peers = [world.add_peer(f"player{index}", at=BASE, link="delay 20ms loss 2%") for index in range(10)]
    world.add_objects("wood_floor", count=5000, around=BASE, spread=80, data=PIECE)
    world.add_objects("fire_pit", count=50, around=BASE, spread=80, data={"fuel": 10})
    return _wander(world, peers, seconds)


def crowd(world, seconds=60, clients=100, group=4, objects=100_000, dense=False):
    """100 walking clients in groups of four, a kilometre apart, and 100,000 objects, for 60 s.

    The objects lie evenly over the country that the groups are in, or if `dense`, all in range of one.
    """
    world.configure(settings={"player_cap": clients})
    world.add_server()
    peers, groups = [], clients // group
    side = math.ceil(math.sqrt(groups))
    for index in range(groups):
        camp = (1000 + 1000 * (index % side), 1000 + 1000 * (index // side))
        peers += [world.add_peer(f"player{index}-{member}", at=camp) for member in range(group)]
        spread = 150 if dense else 500
        world.add_objects("wood_floor", count=objects // groups, around=camp, spread=spread, data=PIECE)
    return _wander(world, peers, seconds)


WORKLOADS = {"duel": duel, "vigil": vigil, "base": base, "crowd": crowd, "dense": partial(crowd, dense=True)}
