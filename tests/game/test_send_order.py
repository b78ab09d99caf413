"""Which records the server sends to a client, and in what order."""

import pytest

from zdolab.game import Prefab

pytestmark = pytest.mark.zdolab(detectors=False)
HOME = (1024, 1024)


class Server:
    """One player at HOME, and the server's records of markers east of there."""

    def __init__(self, world):
        self.world = world
        self.zdo_man = world.add_server().game.zdo_man
        self.astrid = world.add_peer("astrid", at=HOME)

    def add(self, label, metres, **traits):
        prefab = self.world.add_prefab(Prefab(f"{label}_marker", **traits))
        placed = self.world.add_object(label, prefab=prefab, at=(HOME[0] + metres, HOME[1]))
        return placed.seen_by("server").zdo

    async def join(self):
        await self.astrid.join()
        await self.world.settle()

    def order_after_writing(self, *records):
        for zdo in records:
            zdo.set("n", zdo.get_int("n") + 1)
        return self.zdo_man.create_sync_list(self.zdo_man.peers[0])


@pytest.fixture
def server(world):
    return Server(world)


@pytest.mark.parametrize(("seconds", "far_goes_first"), [(18, False), (22, True)])
async def test_each_second_unsent_counts_as_a_metre_and_a_half(world, server, seconds, far_goes_first):
    near, far = server.add("near", 0), server.add("far", 30)
    await server.join()
    far.set("n", -1)
    await world.wait(seconds)
    near.set("n", -1)
    await world.wait(0.2)
    assert server.order_after_writing(near, far) == ([far, near] if far_goes_first else [near, far])


@pytest.mark.parametrize(("near_count", "sent"), [(9, True), (10, False)])
async def test_distant_records_wait_until_fewer_than_ten_near_ones_are_due(server, near_count, sent):
    near = [server.add(f"near{index}", index) for index in range(near_count)]
    tree = server.add("tree", 192, distant=True)
    await server.join()
    assert server.order_after_writing(tree, *near) == near + [tree] * sent


async def test_forced_records_go_first_and_the_latest_before_the_others(server):
    near, middle, far = server.add("near", 0), server.add("middle", 10), server.add("far", 20)
    await server.join()
    assert server.order_after_writing(near, middle, far) == [near, middle, far]
    for zdo in (middle, far):
        server.zdo_man.force_send_zdo(zdo.uid)
    assert server.order_after_writing() == [far, middle, near]


@pytest.mark.parametrize(("to", "receivers"), [("astrid", ["astrid"]), (None, ["astrid", "bjorn"])])
async def test_a_record_is_forced_on_one_peer_or_on_all(world, cast, to, receivers):
    await cast.gather()
    far = world.add_object("far", prefab="stone_marker", at=(5000, 5000))
    cast.server.game.zdo_man.force_send_zdo(far.uid, world[to].game.znet.uid if to else 0)
    await world.settle()
    assert [name for name in ("astrid", "bjorn") if far.seen_by(name)] == receivers
