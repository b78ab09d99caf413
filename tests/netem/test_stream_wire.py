"""Which datagrams the stream puts on the wire, and in which microsecond."""

import random
from dataclasses import replace

import pytest

from netem import (
    CROSSPLAY,
    NEVER,
    STEAM,
    Alarm,
    DatagramKind,
    Fate,
    Kernel,
    Link,
    StreamState,
    connect,
    parse_link,
    random_stream,
)

MS = 1000
FULL = 1137
UNPACED = replace(STEAM, send_rate=10**12)
DATA, CONNECT, ACCEPT, CLOSE, CLOSE_ACK = DatagramKind


class Wire:
    """A connection with a round trip of 40 ms. Times are milliseconds since `open`, if that was called."""

    def __init__(self, parameters=UNPACED, seed=1):
        self.kernel, self.start_us, self.log, self.accepted = Kernel(), 0, [], []
        self.up, self.down = (self._link(name, seed) for name in ("up", "down"))
        self.client = connect(self.kernel, self.up, self.down, parameters, self.accepted.append)

    def _link(self, name, seed):
        link = Link(self.kernel, parse_link("delay 20ms"), random_stream(seed, name))
        link.tap = lambda datagram, fate: self.log.append((self.kernel.now_us, link, fate, datagram))
        return link

    def open(self):
        (self.server,) = self.until(1000).accepted
        self.start_us = self.kernel.now_us
        self.log.clear()
        return self

    def until(self, time_ms):
        self.kernel.run_until(self.start_us + round(time_ms * MS))
        return self

    def send(self, message=b"x", over="delay 20ms", end=None):
        """Send at once, and give this datagram a fate of its own."""
        link, end = (self.down, end) if end is self.server else (self.up, self.client)
        usual, link.shape = link.shape, parse_link(over)
        end.send(message)
        end.flush()
        link.shape = usual
        return self

    def sent(self, link, what=lambda datagram: [place for place, _, _ in datagram.segments]):
        """When each datagram was sent, with the places of its segments."""
        return [
            ((time_us - self.start_us) / MS, what(datagram))
            for time_us, on, fate, datagram in self.log
            if on is link and fate is Fate.SENT
        ]

    def kinds(self, link):
        return self.sent(link, lambda datagram: datagram.kind)


LOST = "loss 100%"


@pytest.mark.parametrize(("rate", "new_rate"), [(100_000, None), (400_000, 100_000), (25_000, 100_000)])
def test_an_idle_sender_saves_up_1248_bytes_and_then_keeps_to_its_rate(rate, new_rate):
    wire = Wire(replace(STEAM, send_rate=rate)).open()
    if new_rate:
        wire.client.set_send_rate(new_rate)
    wire.client.send(bytes(4 * FULL))
    sizes = wire.until(39).sent(wire.up, lambda datagram: datagram.size)
    assert sizes == [(0, 1178), (0, 1178), ((2 * 1178 - 1248) / 100, 1178), ((3 * 1178 - 1248) / 100, 1178)]


@pytest.mark.parametrize(
    ("size", "flush", "last_ms"), [(2 * FULL, False, 0), (2 * FULL - 1, False, 5), (2 * FULL - 1, True, 0)]
)
def test_only_a_rest_of_less_than_a_segment_waits_for_nagle(size, flush, last_ms):
    wire = Wire().open()
    wire.client.send(bytes(size))
    if flush:
        wire.client.flush()
    assert wire.until(1000).sent(wire.up) == [(0, [0]), (last_ms, [1])]


def test_a_flush_ends_the_wait_of_what_the_send_rate_holds_back():
    wire = Wire(replace(STEAM, send_rate=1_178_000, burst_bytes=0)).open()
    wire.send(bytes(3 * FULL - 1))
    assert wire.until(1000).sent(wire.up) == [(0, [0]), (1, [1]), (2, [2])]


def test_a_lone_message_costs_its_bytes_and_41_of_headers():
    wire = Wire().open()
    before = wire.up.statistics().sent_bytes
    wire.send(bytes(100))
    assert (wire.up.statistics().sent_bytes - before, wire.client.statistics().unsent_bytes) == (141, 0)


def test_a_lost_segment_counts_as_unsent_until_it_leaves_again():
    wire = Wire(replace(STEAM, send_rate=1000, burst_bytes=0)).open().send(bytes(959), over=LOST)
    counts = [wire.until(time_ms).client.statistics() for time_ms in (179, 999, 1000)]
    assert [(each.unsent_bytes, each.unacknowledged_bytes) for each in counts] == [
        (0, 959),
        (959, 0),
        (0, 959),
    ]


def test_a_later_ack_of_the_same_datagram_may_report_more():
    wire = Wire().open().send(over=LOST).send(b"slow", over="delay 100ms").send()
    wire.up.shape = parse_link(LOST)
    assert wire.until(189.999).client.queued_bytes == len(b"xslow")
    assert wire.until(43 + 180).client.queued_bytes == len(b"x")


def test_no_alarm_is_set_for_the_past_or_left_set_with_nothing_to_do(monkeypatch):
    alarms, ring_by = {}, Alarm.ring_by

    def note(alarm, due_us):
        alarms.setdefault(alarm, []).append(due_us)
        ring_by(alarm, due_us)

    monkeypatch.setattr(Alarm, "ring_by", note)
    wire = Wire().until(41)
    assert {alarm.due_us for alarm in alarms} == {NEVER}
    alarms.clear()
    wire.open().send().until(100)
    assert min(map(min, alarms.values())) >= wire.start_us
    assert {alarm.due_us for alarm in alarms} == {NEVER}
    wire.send(over=LOST).client.send(b"waiting")
    wire.client.abandon()
    assert {alarm.due_us for alarm in alarms} == {NEVER}


def test_a_flush_with_nothing_queued_sends_nothing_and_an_empty_message_is_a_message():
    wire = Wire().open()
    wire.client.flush()
    wire.until(10).send(b"")
    assert (wire.until(1000).sent(wire.up), list(wire.server.inbox)) == ([(10, [0])], [b""])


def test_one_ack_answers_all_that_came_within_50_ms_and_is_not_itself_acked():
    wire = Wire().open()
    for time_ms in (0, 10, 49, 51):
        wire.until(time_ms).send()
    assert wire.until(1000).sent(wire.down, lambda ack: ack.ack_below) == [(70, 3), (121, 4)]
    assert len(wire.sent(wire.up)) == 4


def test_an_ack_that_is_due_takes_waiting_data_along():
    wire = Wire().open().send().until(68)
    wire.server.send(b"reply")
    assert wire.until(1000).sent(wire.down) == [(70, [0])]


def test_a_bare_ack_too_can_reveal_a_gap():
    wire = Wire().open()
    wire.send(end=wire.server).until(30).send(over=LOST).until(31).send(end=wire.server)
    assert wire.until(1000).sent(wire.up) == [(30, [0]), (101, []), (101 + 20 + 3 + 20, [0])]


def test_lost_segments_go_oldest_first_ahead_of_new_data_and_with_no_nagle_wait():
    wire = Wire().open()
    for fate in (LOST, "delay 20ms", LOST, "delay 20ms"):
        wire.send(bytes(700), over=fate)
    wire.until(42).client.send(b"new")
    assert wire.until(1000).sent(wire.up)[4:] == [(43, [0]), (43, [2, 4])]
    assert (wire.client.statistics().bytes_resent, wire.client.statistics().timeouts) == (1400, 0)


def test_each_datagram_has_its_own_timeout_and_there_is_no_back_off():
    wire = Wire().open()
    wire.up.partition()
    for time_ms in (0, 100):
        wire.until(time_ms).send(over=LOST)
    assert wire.until(500).sent(wire.up) == [
        (0, [0]), (100, [1]), (180, [0]), (280, [1]), (360, [0]), (460, [1]),
    ]  # fmt: skip
    assert wire.client.statistics().timeouts == 4


def test_an_ack_stops_the_timer_of_what_it_covers_and_of_nothing_else():
    wire = Wire().open().send().until(80).send(over=LOST)
    assert wire.until(1000).sent(wire.up) == [(0, [0]), (80, [1]), (80 + 180, [1])]
    assert wire.client.statistics().timeouts == 1


def test_the_first_round_trip_brings_a_running_timeout_forward():
    wire = Wire().open()
    wire.send(end=wire.server).until(80).send(b"lost", over=LOST, end=wire.server)
    assert wire.until(2000).sent(wire.down) == [(0, [0]), (80, [1]), (80 + 180, [1])]


def test_the_timeout_is_a_second_until_a_round_trip_is_timed():
    wire = Wire().open()
    wire.send(over=LOST, end=wire.server)
    assert wire.server.statistics().round_trip_us is None
    assert wire.until(5000).sent(wire.down) == [(0, [0]), (1000, [0])]


def test_the_originals_ack_settles_a_needless_copy():
    wire = Wire().open().send(b"slow", over="delay 150ms")
    wire.up.shape = parse_link(LOST)
    assert wire.until(219.999).client.queued_bytes == 4
    assert wire.until(220).client.queued_bytes == 0
    assert wire.until(1000).sent(wire.up) == [(0, [0]), (180, [0])]


@pytest.mark.parametrize(("bundled", "queued"), [(True, 8), (False, 4)])
def test_a_copy_is_settled_once_all_that_it_carries_has_arrived(bundled, queued):
    wire = Wire().open().send(b"slow", over="delay 150ms")
    wire.up.shape = parse_link(LOST)
    wire.until(179 if bundled else 190).client.send(b"lost")
    assert wire.until(220).client.queued_bytes == queued


def test_a_timer_that_finds_its_segment_acked_beyond_a_gap_counts_no_timeout():
    wire = Wire().open().send(over=LOST).until(10).send(b"slow", over="delay 175ms")
    wire.up.shape = parse_link(LOST)
    times = wire.until(380).sent(wire.up)
    assert times == [(0, [0]), (10, [1]), (180, [0]), (190, [1]), (360, [0])]
    assert (wire.client.statistics().timeouts, wire.client.queued_bytes) == (3, 1)


@pytest.mark.parametrize(
    ("samples_ms", "estimates_ms"),
    [
        ([100, 300, 61, 200, 22], [40, 70, 80, 130, 41]),
        ([30, 25, 1000, 900], [35, 27, 27, 462]),
        ([2001, 2500, 1999], [40, 1020, 1999]),
        ([1998.001, 1998, 1997.999], [40, 1019, 1997]),
    ],
)
def test_the_round_trip_is_the_mean_of_the_best_two_of_three_samples_of_at_most_2_s(samples_ms, estimates_ms):
    wire, estimates = Wire(replace(UNPACED, resend_margin_us=10**7)).open(), []
    for turn, sample_ms in enumerate(samples_ms, 1):
        wire.send(over=f"delay {round((sample_ms - 20) * MS)}us").until(5000 * turn)
        estimates.append(wire.client.statistics().round_trip_us / MS)
    assert estimates == estimates_ms


def test_only_the_first_ack_of_a_datagram_is_a_sample():
    wire = Wire().open().send().until(100)
    for _ in range(3):
        wire.send(over="delay 500ms", end=wire.server)
    assert wire.until(1000).client.statistics().round_trip_us == 40 * MS


@pytest.mark.parametrize(("progress", "resent_ms"), [(True, 90 + 3000), (False, 80 + 3000)])
def test_crossplay_waits_3_s_from_the_last_progress_whatever_else_arrives(progress, resent_ms):
    wire = Wire(replace(CROSSPLAY, send_rate=10**12)).open()
    if progress:
        wire.send()
    wire.until(80).send(over=LOST).until(1000)
    wire.up.partition()  # so that no ack reveals the gap
    wire.send(end=wire.server).until(4500)
    assert [time for time, places in wire.sent(wire.up) if places][-3:] == [80, resent_ms, resent_ms + 1000]


def test_an_ack_reports_the_first_30_gaps():
    wire = Wire().open()
    for _ in range(31):
        wire.send(over=LOST).send()
    assert wire.until(23).sent(wire.down, lambda ack: ack.ack_ranges) == [(23, tuple(range(1, 61)))]
    assert wire.until(43).sent(wire.up)[-1] == (43, [*range(0, 61, 2), 61])


def test_a_receiver_keeps_no_segment_further_ahead_than_an_ack_can_name():
    wire = Wire(replace(UNPACED, segment_bytes=1, packet_bytes=10**6)).open()
    wire.send().send(over=LOST).send(bytes(0xFFFF))
    ((_, ack),) = wire.until(23).sent(wire.down, lambda ack: ack)
    assert (ack.ack_below, ack.ack_ranges) == (1, (2, 1 + 0xFFFF))
    assert ack.decode(ack.encode()) == ack


def test_the_owner_hears_once_for_each_datagram_that_completes_a_message():
    wire, heard = Wire().open(), []
    wire.server.on_event = lambda: heard.append(len(wire.server.inbox))
    wire.client.send(b"a")
    wire.send(b"b", over="delay 20ms duplicate 100%").send(bytes(3 * FULL))
    assert (wire.until(1000).server.statistics().messages_received, heard) == (3, [2, 3])


@pytest.mark.parametrize("seed", range(6))
def test_every_datagram_tells_truly_what_has_arrived(seed, monkeypatch):
    wire, rng, ring_by = Wire(STEAM, seed).open(), random.Random(seed), Alarm.ring_by

    def never_past(alarm, due_us):
        assert due_us >= wire.kernel.now_us
        ring_by(alarm, due_us)

    monkeypatch.setattr(Alarm, "ring_by", never_past)
    wire.up.shape = wire.down.shape = parse_link("delay 60ms 50ms loss 25% duplicate 20%")
    for step in range(80):
        rng.choice([wire.client, wire.server]).send(bytes(rng.choice([0, 9, 600, 3000])))
        wire.until(step * 15)
    wire.until(60_000)
    for outward in (wire.up, wire.down):
        places, numbers, last, count, gaps = set(), {0}, None, 0, 0
        for time_us, link, fate, datagram in wire.log:
            if link is not outward and fate is Fate.DELIVERED:
                places.update(place for place, _, _ in datagram.segments)
                numbers.add(datagram.number)
                last = time_us, datagram.sent_us
            elif link is outward and fate is Fate.SENT:
                count += bool(datagram.segments)
                edges = [
                    n
                    for n in range(max(places, default=0) + 2)
                    if (n in places) != (n - 1 in places or n == 0)
                ]
                assert [datagram.ack_below, *datagram.ack_ranges] == edges
                assert (datagram.number, datagram.ack_number) == (count, max(numbers))
                assert last is None or datagram.echo_us == last[1] + time_us - last[0]
                gaps += bool(datagram.ack_ranges)
        assert gaps > 10


def test_a_request_goes_out_every_half_second_until_it_is_answered():
    wire = Wire()
    wire.down.partition()
    wire.until(700).down.repair()
    assert wire.until(20_000).kinds(wire.up) == [(0, CONNECT), (500, CONNECT), (1000, CONNECT)]
    assert wire.kinds(wire.down) == [(20, ACCEPT), (520, ACCEPT), (1020, ACCEPT)]
    assert wire.client.statistics().round_trip_us == 40 * MS


def test_what_was_sent_while_connecting_leaves_with_the_answer():
    wire = Wire()
    wire.until(39).client.send(b"early")
    assert wire.until(5000).sent(wire.up) == [(0, []), (40, [0])]


def test_connecting_fails_at_its_deadline_even_between_requests():
    wire = Wire(replace(STEAM, give_up_us=700 * MS))
    wire.up.partition()
    wire.client.send(b"never sent")
    assert wire.until(699.999).client.state is StreamState.CONNECTING
    assert (wire.until(700).client.state, wire.client.queued_bytes) == (StreamState.FAILED, 0)
    for end_it in (wire.client.close, wire.client.abandon):
        end_it()
        assert wire.client.state is StreamState.FAILED


def test_an_answered_close_is_the_last_word_of_both_ends():
    wire, heard = Wire().open(), []
    for end in (wire.client, wire.server):
        end.on_event = lambda end=end: heard.append(end)
    wire.server.send(b"unheard")
    wire.client.close(100 * MS)
    wire.until(20_000)
    assert (wire.kinds(wire.up), wire.kinds(wire.down)) == ([(0, CLOSE)], [(5, DATA), (20, CLOSE_ACK)])
    assert (heard, wire.server.queued_bytes, wire.server.send(b"x")) == ([wire.server], 0, False)


def test_a_close_is_repeated_every_half_second_for_10_s_and_answered_each_time():
    wire, heard = Wire().open(), []
    wire.server.on_event = lambda: heard.append(wire.server.state)
    wire.down.partition()
    wire.client.close()
    assert wire.until(60_000).kinds(wire.up) == [(500 * turn, CLOSE) for turn in range(20)]
    assert wire.kinds(wire.down) == [(500 * turn + 20, CLOSE_ACK) for turn in range(20)]
    assert heard == [StreamState.CLOSED]


def test_a_closing_end_flushes_and_still_acks_but_keeps_only_what_it_had():
    wire, heard = Wire().open(), []
    wire.send(b"unread", end=wire.server).until(100).client.on_event = lambda: heard.append(1)
    wire.client.send(b"last words")
    wire.client.close()
    wire.until(115).send(b"too late", end=wire.server)
    assert wire.until(20_000).kinds(wire.up) == [(70, DATA), (100, DATA), (185, DATA), (190, CLOSE)]
    assert (list(wire.client.inbox), heard) == ([b"unread"], [])


def test_a_close_drops_what_is_undelivered_at_its_time_limit():
    wire = Wire().open().until(50).send(over=LOST)
    wire.client.close(100 * MS)
    assert wire.until(20_000).kinds(wire.up) == [(50, DATA), (150, CLOSE)]
    assert (wire.client.queued_bytes, wire.server.state) == (0, StreamState.CLOSED)


@pytest.mark.parametrize(("progress", "last_ms"), [(False, 80 + 2 * 180), (True, 80 + 3 * 180)])
def test_a_closing_end_falls_silent_once_its_patience_has_passed_with_no_progress(progress, last_ms):
    wire = Wire(replace(UNPACED, give_up_us=3 * 180 * MS)).open()
    if progress:
        wire.send()
    wire.until(80).up.partition()
    wire.send().client.close()
    assert wire.until(20_000).kinds(wire.up)[-1] == (last_ms, DATA)
    assert (wire.client.queued_bytes, wire.server.state) == (0, StreamState.OPEN)


def test_an_end_that_has_given_up_or_crashed_answers_not_even_a_close():
    for give_up in (True, False):
        wire = Wire().open()
        wire.up.partition()
        wire.client.close() if give_up else wire.client.abandon()
        wire.until(11_000).log.clear()
        wire.server.close()
        assert (wire.until(30_000).sent(wire.up), wire.client.state) == ([], StreamState.CLOSED)


def test_a_server_that_hangs_up_at_once_never_accepts():
    kernel, sent = Kernel(), []
    up, down = (Link(kernel, parse_link("delay 20ms"), random_stream(1, name)) for name in ("up", "down"))
    down.tap = lambda datagram, fate: fate is Fate.SENT and sent.append(datagram.kind)
    client = connect(kernel, up, down, STEAM, lambda server: server.close())
    kernel.run_until(20_000 * MS)
    assert (sent, client.state) == ([CLOSE], StreamState.CLOSED)
