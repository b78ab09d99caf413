"""The stream's sizes and counts at their exact limits."""

import gc
import weakref
from dataclasses import replace

import pytest

from netem import STEAM, Fate, Kernel, Link, connect, parse_link, random_stream


class Pair:
    """An open connection, and the sizes of the segments in each datagram that the client sends."""

    def __init__(self, parameters=STEAM):
        self.kernel, accepted, self.sent = Kernel(), [], []
        self.up, down = (
            Link(self.kernel, parse_link("delay 20ms"), random_stream(1, name)) for name in ("up", "down")
        )
        self.client = connect(self.kernel, self.up, down, parameters, accepted.append)
        self.wait(1000)
        (self.server,) = accepted
        self.up.tap = self._note

    def _note(self, datagram, fate):
        if fate is Fate.SENT and datagram.segments:
            self.sent.append([len(data) for _, data, _ in datagram.segments])

    def wait(self, time_ms):
        self.kernel.run_until(self.kernel.now_us + time_ms * 1000)


@pytest.mark.parametrize(
    ("sizes", "datagrams"),
    [
        ([1137], [[1137]]),
        ([1138], [[1137, 1]]),
        ([2274], [[1137], [1137]]),
        ([1000, 253], [[1000, 253]]),
        ([1000, 254], [[1000], [254]]),
    ],
)
def test_messages_are_cut_at_1137_bytes_and_packed_into_1300(sizes, datagrams):
    pair = Pair()
    for size in sizes:
        pair.client.send(bytes(size))
    pair.wait(500)
    assert (pair.sent, [len(message) for message in pair.server.inbox]) == (datagrams, sizes)


def test_each_end_counts_whole_messages_and_their_bytes():
    pair = Pair(replace(STEAM, message_bytes_max=3000))
    assert [pair.client.send(bytes(size)) for size in (3000, 3001, 5)] == [True, False, True]
    assert (pair.client.statistics().unsent_bytes, pair.client.statistics().unacknowledged_bytes) == (3005, 0)
    pair.wait(30)
    assert (pair.client.statistics().unsent_bytes, pair.client.statistics().unacknowledged_bytes) == (0, 3005)
    pair.wait(500)
    counts = pair.client.statistics()
    assert (counts.messages_sent, counts.bytes_sent, counts.messages_refused) == (2, 3005, 1)
    assert (counts.round_trip_us, pair.server.statistics().messages_received) == (40_000, 2)


def test_an_end_that_has_finished_lets_go_of_its_messages():
    freed = []

    class Message(bytes):
        def __del__(self):
            freed.append(len(self))

    pair = Pair()
    pair.client.send(Message(7))
    assert freed == []
    pair.client.abandon()
    assert (freed, pair.client.queued_bytes) == ([7], 0)


def test_the_kernel_does_not_keep_an_end_that_has_finished():
    class Listener:
        def __call__(self):
            pass

    pair = Pair()
    pair.client.on_event, pair.up.tap = Listener(), None
    kept, kernel = weakref.ref(pair.client.on_event), pair.kernel
    pair.client.send(bytes(5000))
    for end in (pair.client, pair.server):
        end.abandon()
    pair.wait(1000)
    del pair, end
    gc.collect()
    assert (kept(), kernel.now_us) == (None, 2_000_000)
