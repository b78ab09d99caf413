"""However long a backlog is, each message holds what a full sort of it would put first."""

import math
import random

import pytest

from peers.game.netcode.backlog import Backlog, lowest_first
from peers.runtime.patching import Patch
from zdolab.events import InstanceCreated, SendSkipped
from zdolab.game import ZDOID, ObjectType, Vector3, ZDOMan, ZDOPeer, zone_of

pytestmark = pytest.mark.zdolab(detectors=False)


class Ledger:
    """The game's rule for one player, worked out from scratch for each message."""

    def __init__(self, stage, puppet):
        self.stage, self.puppet, self.sent, self.invalid = stage, puppet, {}, set()

    def zones_away(self, position):
        pairs = zip(zone_of(position), zone_of(self.puppet.peer.ref_pos), strict=True)
        return max(abs(ours - theirs) for ours, theirs in pairs)

    def is_due(self, zdo):
        data, owner, _ = self.sent.get(zdo.uid, (-1, -1, 0))
        return zdo.data_revision > data or zdo.owner_revision > owner

    def rank(self, zdo):
        others = zdo.type is ObjectType.PRIORITIZED and zdo.owner not in (0, self.puppet.uid)
        unsent = min(100, self.stage.game.time - self.sent[zdo.uid][2]) if zdo.uid in self.sent else 100
        return (
            not others,
            -zdo.type,
            math.dist(zdo.position, self.puppet.peer.ref_pos) - 1.5 * unsent,
            zdo.uid,
        )

    def due(self):
        due = [
            (zdo, self.zones_away(zdo.position))
            for zdo in self.stage.zdo_man.objects.values()
            if self.is_due(zdo)
        ]
        return [zdo for zdo, away in due if away <= 2], [
            zdo for zdo, away in due if 2 < away <= 4 and zdo.distant
        ]

    def next_message(self, budget):
        near, distant = self.due()
        ids, budget = [], budget - 4 - 12 * len(self.invalid)
        for zdo in sorted(near, key=self.rank) + (distant if len(near) < 10 else []):
            if budget >= 0:
                budget -= 42 + len(zdo.serialize())
                self.sent[zdo.uid] = zdo.data_revision, zdo.owner_revision, self.stage.game.time
                ids.append(zdo.uid)
        invalid, self.invalid = self.invalid, set()
        return invalid, ids

    def move(self, zdo, position):
        centre = zone_of(self.puppet.peer.ref_pos)
        active = abs(position.x - 64 * centre[0]) <= 96 and abs(position.z - 64 * centre[1]) <= 96
        leaves = zone_of(position) != zone_of(zdo.position) and not active
        if leaves and zdo.owner != self.puppet.uid and self.sent.pop(zdo.uid, None):
            self.invalid.add(zdo.uid)
        zdo.set_position(position)


@pytest.mark.parametrize("seed", [1, 2, pytest.param(3, marks=pytest.mark.zdolab(every_frame=True))])
async def test_each_message_is_the_head_of_a_full_sort_whatever_changes(world, stage, seed):
    rng = random.Random(seed)
    (astrid,) = await stage.open(game="1.0.30")
    zdo_man, ledger = stage.zdo_man, Ledger(stage, astrid)
    peer, astrid.queued = zdo_man.find_peer(astrid.uid), 9000
    ledger.sent = peer.known.copy()

    def add():
        kind = rng.choices(list(ObjectType), [8, 8, 1, 1])[0]
        spot = (rng.uniform(-200, 200) for _ in range(2))
        return stage.add(*spot, type=kind, distant=rng.random() < 0.2, persistent=False)

    def shift(zdo, metres):
        x, y, z = zdo.position
        ledger.move(zdo, Vector3(x + rng.randint(-metres, metres), y, z + rng.randint(-metres, metres)))

    records = [add() for _ in range(800)]
    changes = [
        lambda zdo: zdo.set("n", rng.random()),
        lambda zdo: zdo.set_owner(rng.choice([0, astrid.uid, 5])),
        lambda zdo: zdo.set_owner_internal(rng.choice([0, astrid.uid, 5])),
        lambda zdo: zdo.put_traits(type=rng.choice(list(ObjectType))),
        lambda zdo: shift(zdo, 20),
        lambda zdo: shift(zdo, 100),
        lambda zdo: zdo_man.handle_destroyed_zdo(records.pop(records.index(zdo)).uid),
        lambda zdo: records.append(add()),
    ]
    for turn in range(30):
        for zdo in rng.sample(records, 25 if turn < 20 else 0):
            rng.choice(changes)(zdo)
        if turn % 4 == 3:
            astrid.move(1024 + rng.randint(-70, 70), 1024 + rng.randint(-70, 70))
            await world.wait(0.1)
            assert set(zdo_man.due_records(peer)) == {zdo for part in ledger.due() for zdo in part}
        astrid.queued, astrid.got = 8192 if turn < 24 else 0, []
        invalid, ids = ledger.next_message(10240 - astrid.queued)
        zdo_man.send_zdos(peer, False)
        assert [(set(got.invalidated), got.ids) for got in astrid.got] == [(invalid, ids)] * bool(ids)
        astrid.queued = 9000
    assert ledger.due() == ([], [])


async def test_a_mod_that_asks_between_turns_gets_the_whole_list(stage):
    (astrid,) = await stage.open()
    await stage.rest()
    records, peer = [stage.add(step / 10) for step in range(600)], stage.zdo_man.find_peer(astrid.uid)
    stage.zdo_man.send_zdos(peer, False)
    assert stage.zdo_man.create_sync_list(peer) == records[len(astrid.take_ids()) :]


async def test_a_backlog_is_looked_through_a_few_times_and_not_for_each_message(world, stage, calls_of):
    (astrid,) = await stage.open()
    await stage.rest()
    astrid.queued = 8192
    records = [stage.add(step / 10, persistent=False) for step in range(1500)]
    looks = calls_of(ZDOPeer, "due_among", lambda peer, records: (peer, list(records)))
    await world.wait(3)
    assert astrid.take_ids() == [zdo.uid for zdo in records]
    assert sum(len(looked_at) for _, looked_at in looks) < 3.2 * len(records)


@pytest.mark.parametrize(
    ("method", "searches"),
    [(ZDOMan.send_zdos, False), (ZDOMan.create_sync_list, True), (ZDOMan.find_sector_objects, True)],
)
async def test_the_area_is_searched_on_each_turn_only_for_a_patch_that_could_tell(
    world, stage, calls_of, method, searches
):
    (astrid,) = await stage.open()
    await stage.rest()
    records, heard = [stage.add(step / 10, persistent=False) for step in range(1500)], []
    stage.game.add_patch(method, Patch("postfix", heard.append, "watcher"))
    looks = calls_of(ZDOPeer, "due_among", lambda peer, records: (peer, list(records)))
    await world.wait(3)
    assert astrid.take_ids() == [zdo.uid for zdo in records]
    assert len(heard) >= 3 * 15
    assert (sum(len(looked_at) for _, looked_at in looks) > 10 * len(records)) == searches


class Item:
    def __init__(self, number, position):
        self.uid, self.position = ZDOID(1, number), position


class Queue:
    """Items that wait by their distance from a viewpoint, and a count of the scores worked out."""

    def __init__(self):
        self.backlog, self.waiting, self.offered, self.made, self.scored = Backlog(1), {}, [], 0, 0

    def add(self, position):
        self.made += 1
        self.offered.append(item := Item(self.made, position))
        self.waiting[item] = None

    def take(self, count, viewpoint):
        def score(items):
            self.scored += len(items)
            return [math.dist(item.position, viewpoint) for item in items]

        def in_queue(items):
            return [item for item in items if item in self.waiting]

        head, rest = self.backlog.head(dict.fromkeys(self.offered), count, viewpoint, in_queue, score)
        self.offered = head + rest
        for item in head[:count]:
            del self.waiting[item]
        return head


@pytest.mark.parametrize("seed", range(4))
def test_the_head_is_exactly_the_nearest_with_their_ties_wherever_the_viewpoint_goes(seed):
    queue, rng, viewpoint = Queue(), random.Random(seed), Vector3()
    for _ in range(80):
        for _ in range(rng.choice([0, 0, 3, 20, 60])):
            queue.add(Vector3(rng.randint(-300, 300), 0, 0))
        for item in rng.sample(list(queue.waiting), len(queue.waiting) // 50):
            item.position = Vector3(rng.randint(-300, 300), 0, 0)
            queue.offered.append(item)
        viewpoint = Vector3(viewpoint.x + rng.choice([0, 0, 1, -1, 25, -25]), 0, 0)
        seen_from = rng.choices([viewpoint, Vector3(4e17, 0, 0), Vector3(math.nan, 0, 0)], [20, 1, 1])[0]
        score = {item: min(1e30, math.dist(item.position, seen_from)) for item in queue.waiting}
        order, count = sorted(score, key=score.get), rng.choice([1, 4, 12])
        limit = score[order[:count][-1]] if order else 0
        assert queue.take(count, seen_from) == [item for item in order if score[item] <= limit]


@pytest.mark.parametrize(("step", "arrivals", "most"), [(0, 0, 2.1), (0.2, 0, 3), (0, 20, 1.6), (40, 0, 25)])
def test_a_queue_is_scored_the_less_often_the_less_its_viewpoint_moves(step, arrivals, most):
    queue, rng, shelves = Queue(), random.Random(1), 0
    for turn in range(100):
        for _ in range(arrivals if turn else 1000):
            queue.add(Vector3(rng.uniform(-300, 300), 0, rng.uniform(-300, 300)))
        queue.take(10, Vector3(step * (turn % 10), 0, 0))
        shelves = max(shelves, len(queue.backlog.shelves))
    assert queue.scored < most * queue.made
    assert shelves <= math.log2(queue.made)
    assert bool(queue.backlog.shelves) is bool(queue.waiting)


@pytest.mark.parametrize(("sign", "order"), [(1, [3, 2, 1, 0, 4, 5]), (-1, [3, 0, 2, 1, 5, 4])])
def test_equal_scores_go_by_number_then_by_maker_and_what_has_no_real_score_goes_last(sign, order):
    items = [Item(0, None) for _ in range(6)]
    for item, uid in zip(items, [(1, 2), (9, 1), (8, 1), (1, 9), (1, 5), (1, 6)], strict=True):
        item.uid = ZDOID(*uid)
    assert lowest_first(items, [7, 7, 7, 6, math.nan, math.inf], sign) == [items[index] for index in order]


@pytest.mark.parametrize("change", ["set_owner_internal", "set_position", "move_to"])
async def test_a_change_with_no_revision_moves_a_zdo_up_a_long_backlog(stage, change):
    (astrid,) = await stage.open()
    await stage.rest()
    ship = stage.add(31, 31, type=ObjectType.PRIORITIZED if "owner" in change else ObjectType.SOLID)
    ship.set_owner(0)
    for step in range(900):
        stage.add(1 + step / 30, type=ObjectType.SOLID)
    peer = stage.zdo_man.find_peer(astrid.uid)
    stage.zdo_man.send_zdos(peer, False)
    assert ship.uid not in astrid.take_ids()
    getattr(ship, change)(5 if "owner" in change else astrid.peer.ref_pos)
    stage.zdo_man.send_zdos(peer, False)
    assert astrid.take_ids()[0] == ship.uid


async def test_a_patch_on_the_search_for_zdos_decides_what_is_due_even_in_mid_backlog(world, stage, events):
    (astrid,) = await stage.open()
    await stage.rest()
    far, peer = stage.add(9000, persistent=False), stage.zdo_man.find_peer(astrid.uid)
    for step in range(900):
        stage.add(step / 10, persistent=False)
    stage.zdo_man.send_zdos(peer, False)

    def only_the_far_one(call):
        call.near[:] = [far]

    astrid.got.clear()
    stage.game.add_patch(ZDOMan.find_sector_objects, Patch("postfix", only_the_far_one, "a.mod"))
    await world.wait(0.2)
    assert (astrid.take_ids(), peer.wants_turn) == ([far.uid], False)
    astrid.queued = 9000
    far.set("n", 1)
    await world.wait(0.2)
    assert len(events(SendSkipped)) == 3


async def test_distant_zdos_of_one_number_go_by_their_maker(world, stage):
    astrid, bjorn = await stage.open(2)
    await stage.rest()
    model = stage.add(9000, distant=True)
    for maker in (9, 8):
        bjorn.send_zdo(ZDOID(maker, 1), 0, 0, 0, (1024 + 192, 0, 1024), model.serialize())
    await world.wait(0.2)
    assert astrid.take_ids() == [(8, 1), (9, 1)]


async def test_an_unbuilt_zdo_that_moves_nearer_is_built_sooner(world, stage, events):
    await stage.open(0)
    await stage.rest()
    records = [stage.zdo_man.create_new_zdo(Vector3(0, step + 1, 0), stage.traits) for step in range(600)]
    await world.wait(1 / 30)
    assert events(InstanceCreated)[-1] == (records[100].uid,)
    records[-1].set_position(Vector3())
    await world.wait(1 / 30)
    assert events(InstanceCreated)[0] == (records[-1].uid,)
