"""What fits into one `ZDOData`, and which records get the room."""

import random

import pytest

from zdolab.events import SendSkipped
from zdolab.game import ObjectType, Prefab, SocketWrapper, Vector3, ZDOMan, ZPackage
from zdolab.mods import Mod, postfix

pytestmark = pytest.mark.zdolab(detectors=False)
HOME = Vector3(1024, 0, 1024)
HEAD_BYTES, ID_BYTES, COUNT_BYTES = 42, 12, 4


class Outlet(SocketWrapper):
    """Claims a queue of any size, and keeps what is sent."""

    def __init__(self, original, queued):
        super().__init__(original)
        self.queued, self.messages = queued, []

    def get_send_queue_size(self):
        return self.queued

    def send(self, message):
        self.messages.append(message)


class Sender:
    """One end of the only connection, whose turns the test takes by hand."""

    async def start(self, world, end="server", **server):
        world.add_server(**server)
        self.prefab = world.add_prefab(Prefab("stone_marker"))
        await world.add_peer("astrid", at=(HOME.x, HOME.z)).join()
        await world.settle()
        self.zdo_man = world[end].game.zdo_man
        self.peer = self.zdo_man.peers[0]
        self.turn()
        return self

    def add(self, metres=0, size=None, **traits):
        """A record east of the player, which takes `size` bytes of a message."""
        position = self.peer.peer.ref_pos if self.zdo_man.is_server else HOME
        position = Vector3(position.x + metres, position.y, position.z)
        zdo = self.zdo_man.create_new_zdo(position, self.prefab.traits._replace(**traits))
        if size:
            zdo.set("padding", b"")
            zdo.set("padding", bytes(size - HEAD_BYTES - len(zdo.serialize())))
        return zdo

    def sent_by(self, action, queued=0):
        """For each message: its invalidated ids, and its records."""
        rpc = self.peer.peer.rpc
        rpc.socket = outlet = Outlet(rpc.socket, queued)
        action()
        rpc.socket = outlet.original
        return [self._read(ZPackage(message[8:])) for message in outlet.messages]

    def turn(self, queued=0, flush=False):
        messages = self.sent_by(lambda: self.zdo_man.send_zdos(self.peer, flush), queued)
        return messages[0][1] if messages else None

    def _read(self, package):
        invalidated, records = [package.read_zdoid() for _ in range(package.read_int())], []
        while uid := package.read_zdoid():
            package.read_raw(HEAD_BYTES - ID_BYTES - COUNT_BYTES)
            package.read_bytes()
            records.append(self.zdo_man.get_zdo(uid))
        return invalidated, records


async def test_a_turn_is_skipped_with_less_than_2048_bytes_of_room(world):
    sender = await Sender().start(world)
    assert (sender.turn(), sender.turn(queued=9000)) == (None, None)
    zdo = sender.add()
    assert (sender.turn(queued=8193), sender.turn(queued=8193, flush=True)) == (None, None)
    assert sender.turn(queued=8192) == [zdo]
    assert [entry.event for entry in world.trace.of(SendSkipped)] == [("astrid", 8193)] * 2


async def test_a_wider_window_leaves_the_queue_limit_which_only_a_flush_ignores(world):
    class Wider(Mod):
        @postfix(ZDOMan.send_window)
        def widen(self, call):
            call.result *= 4

    sender = await Sender().start(world, mods=[Wider])
    zdo = sender.add()
    assert (sender.turn(queued=10241), sender.turn(queued=10240)) == (None, [zdo])
    zdo.set("n", 1)
    assert sender.sent_by(sender.zdo_man.flush, queued=40_000) == []
    assert sender.sent_by(sender.zdo_man.flush, queued=10241) == [([], [zdo])]


@pytest.mark.parametrize("invalidated", [0, 3])
async def test_records_are_added_until_the_budget_is_overdrawn(world, invalidated):
    sender = await Sender().start(world, game="1.0.21")
    for queued, over in ((0, 0), (0, 1), (8000, 0), (8000, 1)):
        leavers = [sender.add() for _ in range(invalidated)]
        sender.turn()
        for zdo in leavers:
            for x in (5000, 6000):  # this version tests where the record was
                zdo.set_position(Vector3(x, 0, 0))
        room = 10240 - queued - COUNT_BYTES - ID_BYTES * invalidated
        records = [sender.add(1, size=room + over), sender.add(2), sender.add(3)]
        ((ids, sent),) = sender.sent_by(lambda: sender.zdo_man.send_zdos(sender.peer, False), queued)
        assert (sorted(ids), sent) == ([zdo.uid for zdo in leavers], records[: 2 - over])
        assert sender.turn() == records[2 - over :]


async def test_a_clients_turn_is_skipped_too_and_what_it_forces_goes_to_the_server_whoever_is_named(world):
    sender = await Sender().start(world, end="astrid")
    first, forced = sender.add(5000), sender.add(5000)
    assert sender.turn(queued=9000) is None
    assert [entry.event for entry in world.trace.of(SendSkipped)] == [("server", 9000)]
    sender.zdo_man.force_send_zdo(forced.uid, 12345)
    assert sender.turn() == [forced, first]


async def test_a_flush_sends_one_message_after_another(world):
    sender = await Sender().start(world)
    records = [sender.add(metres, size=20_000) for metres in (1, 2, 3)]
    assert sender.sent_by(sender.zdo_man.flush) == [([], [zdo]) for zdo in records]


async def test_the_server_sends_by_class_before_distance(world):
    sender = await Sender().start(world)
    plain = sender.add(0)
    unowned, hers = (sender.add(metres, type=ObjectType.PRIORITIZED) for metres in (5, 10))
    solid, terrain = sender.add(15, type=ObjectType.SOLID), sender.add(20, type=ObjectType.TERRAIN)
    far, near = (sender.add(metres, type=ObjectType.PRIORITIZED) for metres in (30, 25))
    unowned.set_owner(0)
    hers.set_owner(sender.peer.peer.uid)
    assert sender.turn() == [near, far, terrain, solid, unowned, hers, plain]


async def test_a_client_sends_the_prioritized_and_then_the_longest_unsent_at_any_distance(world):
    sender = await Sender().start(world, end="astrid")
    recent, urgent = sender.add(0, type=ObjectType.TERRAIN), sender.add(9, type=ObjectType.PRIORITIZED)
    sender.turn()
    new = sender.add(5000)
    for zdo in (recent, urgent):
        zdo.set("n", 1)
    assert sender.turn() == [urgent, new, recent]


@pytest.mark.parametrize(("ties", "step"), [("oldest", 1), ("newest", -1)])
async def test_ties_and_distant_records_go_by_age(world, ties, step):
    sender = await Sender().start(world, settings={"ties": ties})
    distant = [sender.add(metres, distant=True) for metres in (200, 190, 195)]
    near = [sender.add(1) for _ in range(3)]
    assert sender.turn() == near[::step] + distant[::step]


@pytest.mark.parametrize("crowd", [1, 500])
async def test_a_record_never_sent_counts_as_unsent_for_100_seconds_however_long_the_backlog(world, crowd):
    sender = await Sender().start(world)
    sent = [sender.add(0) for _ in range(crowd)]
    sender.sent_by(sender.zdo_man.flush)
    behind, ahead = sender.add(150.5), sender.add(149.5)
    for zdo in sent:
        zdo.set("n", 1)
    messages = sender.sent_by(sender.zdo_man.flush)
    assert [zdo for _, records in messages for zdo in records] == [ahead, *sent, behind]


async def test_time_unsent_stops_counting_at_100_seconds(world):
    sender = await Sender().start(world)
    near, far = sender.add(1), sender.add(3)
    await world.wait(105)
    new = sender.add(2)
    for zdo in (near, far):
        zdo.set("n", 1)
    assert sender.turn() == [near, new, far]


async def test_a_long_backlog_goes_nearest_first_to_wherever_the_player_now_is(world):
    sender, rng = await Sender().start(world), random.Random(1)
    owed = [sender.add(metres / 16) for metres in rng.sample(range(-1200, 1200), 2000)]
    start = sender.peer.peer.ref_pos
    for metres in (0, 0, 1, 30, -30, -30, 0, 0, 0, 0):
        sender.peer.peer.ref_pos = start._replace(x=start.x + metres)
        owed.sort(key=lambda zdo: (abs(zdo.position.x - start.x - metres), zdo.uid))
        assert sender.turn() == owed[:214]
        del owed[:214]
    assert sender.turn() is None


async def test_a_forced_record_is_sent_once_and_only_if_the_peer_lacks_it(world):
    sender = await Sender().start(world)
    zdo = sender.add(5000)
    for expected in ([zdo], None):
        sender.zdo_man.force_send_zdo(zdo.uid)
        assert sender.turn() == expected
    zdo.set("n", 1)
    assert sender.turn() is None


async def test_the_server_sends_what_is_assigned_with_no_write(world):
    sender = await Sender().start(world)
    tree = sender.add(192)
    assert sender.turn() is None
    assert (tree.put_traits(distant=True), tree.put_traits(distant=True)) == (True, False)
    assert (sender.turn(), tree.data_revision) == ([tree], 0)
    for revisions, expected in (((0, 0), None), ((1, 0), [tree]), ((1, 1), [tree]), ((0, 0), None)):
        tree.set_revisions(*revisions)
        assert sender.turn() == expected
    tree.set_revisions(1, 1)
    sender.turn()
    tree.increase_data_revision()
    assert (sender.turn(), tree.data_revision) == ([tree], 2)


async def test_a_record_is_due_when_either_revision_is_above_the_one_sent(world):
    sender, due = await Sender().start(world), []
    zdo = sender.add()
    zdo.set_revisions(5, 7)
    assert sender.peer.should_send(zdo)
    sender.turn()
    for revisions in ((5, 7), (4, 6), (6, 6), (4, 8)):
        zdo.set_revisions(*revisions)
        due.append((sender.peer.should_send(zdo), sender.zdo_man.due_records(sender.peer)))
    assert due == [(False, []), (False, []), (True, [zdo]), (True, [zdo])]


async def test_a_record_at_no_real_height_goes_last_in_a_long_backlog(world):
    sender = await Sender().start(world)
    lost, *others = (sender.add(step / 16) for step in range(500))
    lost.set_position(lost.position._replace(y=float("nan")))
    messages = sender.sent_by(sender.zdo_man.flush)
    assert [zdo for _, records in messages for zdo in records] == [*others, lost]
