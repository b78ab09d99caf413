import random
from collections import Counter
from dataclasses import replace

import pytest

from netem import (
    CROSSPLAY,
    SECOND_US,
    STEAM,
    Datagram,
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


class Path:
    """Two links, and the latest connection over them. `now_ms` counts from the end of `open`."""

    def __init__(self, text="delay 20ms", seed=1):
        self.kernel = Kernel()
        self.up = Link(self.kernel, parse_link(text), random_stream(seed, "up"))
        self.down = Link(self.kernel, parse_link(text), random_stream(seed, "down"))
        self.accepted, self.events_ms, self.start_us = [], [], 0

    @property
    def now_ms(self):
        return (self.kernel.now_us - self.start_us) / MS

    def connect(self, parameters=STEAM):
        self.client = connect(self.kernel, self.up, self.down, parameters, self.accepted.append)
        return self

    def open(self, parameters=STEAM):
        self.connect(parameters).wait(1000)
        self.server, self.start_us = self.accepted[-1], self.kernel.now_us
        self.server.on_event = lambda: self.events_ms.append(self.now_ms)
        return self

    def wait(self, time_ms=60_000):
        self.kernel.run_until(self.kernel.now_us + round(time_ms * MS))
        return self

    def lose(self, message):
        self.up.partition()
        self.client.send(message)
        self.client.flush()
        self.up.repair()


def random_faults(rng):
    """Each seed leaves some faults out, so that one cannot hide another."""
    loss = rng.choice([f"{rng.randint(1, 60)}%", "gemodel 10% 20%", "state 5% 30% 20% 40% 5%"])
    faults = [f"loss {loss}", "duplicate 30%", "reorder 30%", "corrupt 15%", "rate 400kbit", "limit 12"]
    delay = f"delay {rng.choice([1, 30, 300])}ms {rng.choice([0, 10, 200])}ms"
    return " ".join([delay, *(fault for fault in faults if rng.random() < 0.6)])


@pytest.mark.parametrize("first_seed", [0, 50, 100, 1350])  # 1391: a stale timeout meets a short queue
def test_messages_arrive_once_and_in_order_over_links_that_do_neither(first_seed):
    raw_faults = Counter()
    for seed in range(first_seed, first_seed + 50):
        rng = random.Random(seed)
        path = Path(seed=seed).open(rng.choice([STEAM, STEAM, CROSSPLAY]))
        arrivals = []
        path.up.tap = lambda datagram, fate, into=arrivals: fate is Fate.DELIVERED and into.append(datagram)
        sent = {path.client: [], path.server: []}
        for step in range(120):
            link, end = rng.choice([(path.up, path.client), (path.down, path.server)])
            if step % 30 == 0:
                path.up.shape, path.down.shape = (
                    parse_link(random_faults(rng)),
                    parse_link(random_faults(rng)),
                )
            sent[end].append(rng.randbytes(rng.choice([0, 5, 5, 90, 1137, 1138, 6000])))
            assert end.send(sent[end][-1])
            rng.choices([end.flush, link.hold, link.release, link.partition, link.repair], [20, 1, 9, 1, 9])[
                0
            ]()
            path.wait(rng.choice([0, 0, 2, 40, 400]))
        for link in (path.up, path.down):
            link.repair()
            link.release()
        path.wait(3_600_000)

        assert list(path.server.inbox) == sent[path.client], seed
        assert list(path.client.inbox) == sent[path.server], seed
        for end in sent:
            assert (end.statistics().unsent_bytes, end.statistics().unacknowledged_bytes) == (0, 0), seed
        numbers = [datagram.number for datagram in arrivals if datagram.segments]
        raw_faults["lost"] += len(set(numbers)) < max(numbers)
        raw_faults["duplicated"] += len(set(numbers)) < len(numbers)
        raw_faults["reordered"] += numbers != sorted(numbers)
    assert min(raw_faults.values()) > 25


def test_every_datagram_survives_its_bytes_and_fits_a_packet():
    path = Path().open()
    path.up.shape = path.down.shape = parse_link("delay 900ms loss 30%")
    seen = []
    path.up.tap = lambda datagram, fate: fate is Fate.SENT and seen.append(datagram)
    handshake_bytes = path.up.statistics().sent_bytes
    for end in (path.client, path.server):
        end.send(random.Random(1).randbytes(300_000))
        end.send(b"")
    path.wait().client.close()
    path.wait()
    assert [Datagram.decode(datagram.encode()) for datagram in seen] == seen
    assert all(len(datagram.encode()) == datagram.size <= 1300 for datagram in seen)
    assert sum(datagram.size for datagram in seen) == path.up.statistics().sent_bytes - handshake_bytes
    assert max(len(datagram.ack_ranges) for datagram in seen) == 2 * 30


def test_other_bytes_are_not_a_datagram():
    whole = Datagram(DatagramKind.DATA, ack_ranges=(2, 3), segments=((0, b"abc", True),)).encode()
    for data in (
        b"",
        b"xx" + whole[2:],
        b"zl\x02" + whole[3:],
        b"zl\x01\x63" + whole[4:],
        whole[:9],
        whole[:-1],
    ):
        with pytest.raises(ValueError, match=r"(?i)datagram"):
            Datagram.decode(data)


def test_nagle_bunches_for_5_ms_unless_flushed_or_a_packet_is_full():
    path = Path().open()
    path.client.send(b"a")
    path.wait(3).client.send(b"b")
    path.wait(997).client.send(b"c")
    path.client.flush()
    path.wait(1000).client.send(bytes(1137))
    assert path.wait().events_ms == [25, 1020, 2020]


@pytest.mark.parametrize(("replies", "acked_ms"), [(False, 95), (True, 50)])
def test_bytes_stay_queued_until_the_ack_which_a_reply_hastens(replies, acked_ms):
    path = Path().open()
    if replies:
        path.server.on_event = lambda: path.server.send(b"pong")
    path.client.send(b"ping")
    assert path.wait(acked_ms - 0.001).client.queued_bytes == 4
    assert path.wait(0.001).client.queued_bytes == 0


def test_a_lost_last_datagram_costs_three_round_trips_and_60_ms():
    path = Path().open()
    resent = []
    path.client.on_resend = resent.append
    path.lose(b"lost")
    assert path.wait().events_ms == [3 * 40 + 60 + 20]
    assert (resent, path.client.statistics().timeouts) == ([4], 1)


def test_a_gap_holds_up_what_follows_for_a_round_trip_and_3_ms():
    path = Path().open()
    path.lose(b"lost")
    path.client.send(b"behind")
    path.client.flush()
    assert path.wait().events_ms == [20 + 3 + 40]
    assert list(path.server.inbox) == [b"lost", b"behind"]
    assert (path.client.statistics().bytes_resent, path.client.statistics().timeouts) == (4, 0)


def test_crossplay_resends_after_3_s_then_each_second_and_reports_a_quarter():
    path = Path().open(CROSSPLAY)
    for _ in range(2):  # progress restores the 3 s
        resends_ms, began_ms = [], path.now_ms
        path.client.on_resend = lambda _, into=resends_ms: into.append(path.now_ms)
        path.up.partition()
        path.client.send(bytes(400))
        path.client.flush()
        assert path.wait(5500).client.queued_bytes == 100
        path.up.repair()
        path.wait()
        assert [time_ms - began_ms for time_ms in resends_ms] == [3000, 4000, 5000, 6000]


def test_a_clean_link_carries_the_send_rate_with_no_resend():
    path = Path().open()
    before = path.up.statistics().sent_bytes
    path.client.send(bytes(500_000))
    assert path.wait(3000).up.statistics().sent_bytes - before == pytest.approx(3 * 153_600, abs=2600)
    assert list(path.wait().server.inbox) == [bytes(500_000)]
    assert path.client.statistics().bytes_resent == 0


@pytest.mark.parametrize("delay_ms", [100, 200])
def test_a_sender_that_heeds_the_queue_gets_about_a_window_a_round_trip(delay_ms):
    path = Path(f"delay {delay_ms}ms").open()
    for _ in range(2000):
        if path.wait(10).client.queued_bytes < 10_000:
            path.client.send(bytes(1000))
    assert 10_000 / (2 * delay_ms + 70) < len(path.server.inbox) / 20 < 10_000 / (2 * delay_ms)


def test_a_full_buffer_refuses_until_it_drains():
    path = Path().open()
    assert not path.client.send(bytes(512 * 1024 + 1))
    assert path.client.send(bytes(512 * 1024))
    assert not path.client.send(b"x")
    assert path.wait(1).client.send(b"y")  # bytes in flight do not count
    assert list(path.wait().server.inbox) == [bytes(512 * 1024), b"y"]


def test_a_round_trip_far_beyond_the_resend_timeout_still_drains():
    path = Path().open()
    path.up.shape = path.down.shape = parse_link("delay 8s")
    path.client.send(bytes(20_000))
    assert (path.wait().client.queued_bytes, len(path.server.inbox)) == (0, 1)


def test_the_round_trip_is_timed_anew_even_while_a_gap_stops_progress():
    path = Path().open()
    path.up.shape = path.down.shape = parse_link("delay 300ms")
    path.lose(b"lost")
    for _ in range(2):
        path.wait(60).client.send(b"behind")
    path.wait(30).up.shape = parse_link("loss 100%")
    counts = path.wait(700).client.statistics()
    assert (counts.round_trip_us, len(path.server.inbox)) == (320 * MS, 0)


@pytest.mark.parametrize(("stop", "resume"), [(Link.hold, Link.release), (Link.partition, Link.repair)])
@pytest.mark.parametrize("direction", ["up", "down"])
def test_an_outage_one_way_only_delays(stop, resume, direction):
    path = Path().open()
    stop(getattr(path, direction))
    for number in range(40):
        path.client.send(bytes([number]))
        path.wait(1000)
    assert (len(path.server.inbox), path.client.queued_bytes) == (0 if direction == "up" else 40, 40)
    resume(getattr(path, direction))
    assert list(path.wait(300).server.inbox) == [bytes([number]) for number in range(40)]
    assert (path.client.state, path.client.queued_bytes) == (StreamState.OPEN, 0)


def test_connecting_takes_a_round_trip_and_early_messages_wait():
    path = Path("delay 20ms duplicate 100%").connect()
    states = []
    path.client.on_event = lambda: states.append((path.now_ms, path.client.state))
    path.client.send(b"early")
    path.client.flush()
    (server,) = path.wait().accepted
    assert (states, list(server.inbox)) == ([(40, StreamState.OPEN)], [b"early"])


def test_with_nobody_listening_it_fails_after_10_s():
    path = Path()
    client = connect(path.kernel, path.up, path.down, STEAM, None)
    states = []
    client.on_event = lambda: states.append((path.now_ms, client.state))
    assert path.wait().up.statistics().sent == 20
    assert (states, client.send(b"x")) == ([(10_000, StreamState.FAILED)], False)


def test_a_lost_answer_is_asked_for_again_but_accepted_once():
    path = Path()
    path.down.partition()
    path.connect().wait(1200).down.repair()
    assert path.wait(339).client.state is StreamState.CONNECTING
    assert (path.wait(1).client.state, len(path.accepted)) == (StreamState.OPEN, 1)


def test_data_that_overtakes_a_lost_answer_opens_the_connection_and_is_kept():
    path = Path()
    path.down.partition()
    path.connect().wait(30).down.repair()
    path.accepted[0].send(b"welcome")
    path.accepted[0].flush()
    assert (path.wait(25).client.state, list(path.client.inbox)) == (StreamState.OPEN, [b"welcome"])


@pytest.mark.parametrize("seed", range(20))
def test_close_delivers_everything_and_then_closes_the_other_end(seed):
    path = Path(seed=seed).open()
    path.up.shape = path.down.shape = parse_link("delay 80ms 40ms loss 30% duplicate 10%")
    seen = []
    path.server.on_event = lambda: seen.append((path.server.state, len(path.server.inbox)))
    for _ in range(30):
        path.client.send(bytes(900))
    path.server.send(b"too late")
    path.client.close()
    assert (path.client.state, path.client.send(b"x")) == (StreamState.CLOSED, False)
    path.wait()
    assert seen[-2:] == [(StreamState.OPEN, 30), (StreamState.CLOSED, 30)]
    assert not path.client.inbox


def test_both_ends_may_close_at_once():
    path = Path().open()
    for end in (path.client, path.server):
        end.send(b"bye")
        end.close()
    sent = path.wait(300).up.statistics().sent
    assert path.wait().up.statistics().sent == sent


@pytest.mark.parametrize("queued", [False, True])
def test_a_close_that_cannot_get_through_gives_up(queued):
    path = Path().open()
    path.up.partition()
    if queued:
        path.client.send(b"last words")
    path.client.close()
    assert path.wait(10_500).up.statistics().partitioned >= 20
    path.up.repair()
    assert path.wait().server.state is StreamState.OPEN


def test_closing_while_connecting_or_accepting_reaches_the_other_end():
    path = Path().connect()
    path.client.close()
    assert path.wait().accepted[0].state is StreamState.CLOSED

    def refuse(server):
        server.send(b"full")
        server.close()

    client = connect(path.kernel, path.up, path.down, STEAM, refuse)
    path.wait()
    assert (client.state, list(client.inbox)) == (StreamState.CLOSED, [b"full"])


def test_an_abandoned_end_is_silent_and_the_other_never_learns():
    path = Path().open()
    path.client.send(b"never sent")
    path.client.abandon()
    sent = path.up.statistics().sent
    path.server.send(b"anyone?")
    path.wait()
    assert (path.up.statistics().sent, path.events_ms, len(path.client.inbox)) == (sent, [], 0)
    assert (path.server.state, path.server.queued_bytes) == (StreamState.OPEN, 7)


def test_overlapping_connections_share_a_link_and_nothing_else():
    path = Path().open()
    old_client, old_server = path.client, path.server
    old_client.send(bytes(400_000))
    old_client.close()
    path.open().client.send(b"new")
    assert old_server.state is StreamState.OPEN
    path.wait()
    assert (list(old_server.inbox), old_server.state) == ([bytes(400_000)], StreamState.CLOSED)
    assert (list(path.server.inbox), path.server.state) == ([b"new"], StreamState.OPEN)


def test_only_the_seed_and_the_sends_decide_a_run():
    def run(seed, watched):
        path = Path("mobile", seed).open()
        if watched:
            path.up.tap = lambda datagram, fate: datagram.encode()
        for _ in range(100):
            path.client.send(bytes(700))
            for _ in range(10 if watched else 1):
                path.wait(3 if watched else 30)
                assert not watched or path.client.queued_bytes <= path.client.statistics().bytes_sent
        return path.wait().events_ms

    assert run(1, watched=True) == run(1, watched=False) != run(2, watched=False)


def test_an_idle_connection_sends_nothing():
    path = Path().open()
    path.kernel.run_until(3600 * SECOND_US)
    assert (path.up.statistics().sent, path.down.statistics().sent) == (1, 1)


@pytest.mark.parametrize("change", [{"send_rate": 0}, {"nagle_us": 0.5}, {"segment_bytes": 1300}])
def test_parameters_are_checked_at_once(change):
    with pytest.raises(ValueError, match=next(iter(change))):
        replace(STEAM, **change)


def test_an_ack_that_a_newer_one_has_overtaken_changes_nothing():
    def run(fate_of_first_ack):
        path = Path().open()
        path.down.shape = parse_link(fate_of_first_ack)
        path.client.send(b"first")
        path.wait(100)
        path.down.shape = parse_link("delay 200ms")  # so that the timer resends what has arrived
        path.lose(b"lost")
        path.client.send(b"arrives beyond the gap")
        path.wait(30).up.partition()
        return path.wait(3000).client.statistics()

    never_arrived = run("loss 100%")
    assert never_arrived.unacknowledged_bytes + never_arrived.unsent_bytes == len(b"lost")
    assert {run(f"delay {late}ms") for late in range(260, 700, 40)} == {never_arrived}


@pytest.mark.parametrize("factor", [0.5, 4])
def test_each_end_has_its_own_send_rate(factor):
    path = Path().open()
    path.client.set_send_rate(int(STEAM.send_rate * factor))
    for end in (path.client, path.server):
        for _ in range(400):
            end.send(bytes(1000))
    path.wait(500)
    assert len(path.server.inbox) / len(path.client.inbox) == pytest.approx(factor, rel=0.1)


@pytest.mark.parametrize(("within_ms", "all_arrive"), [(100, False), (10_000, True)])
def test_a_close_with_a_time_limit_drops_the_rest_and_tells_the_other_end(within_ms, all_arrive):
    path = Path().open()
    for _ in range(200):
        path.client.send(bytes(1000))
    path.client.close(within_ms * MS)
    path.wait()
    assert path.server.state is StreamState.CLOSED
    assert path.server.inbox
    assert (len(path.server.inbox) == 200) is all_arrive


def test_a_closing_end_counts_its_patience_from_the_close():
    path = Path().open().wait(600_000)
    path.lose(b"last words")
    path.client.close()
    assert list(path.wait().server.inbox) == [b"last words"]


def test_data_that_arrives_after_the_close_was_answered_gets_no_reply():
    path = Path().open()
    path.down.shape = parse_link("delay 2s")
    path.server.send(b"late")
    path.wait(10).down.shape = parse_link("delay 20ms")
    path.client.close()
    path.wait(1000)
    replies = []
    path.up.tap = lambda datagram, fate: replies.append(datagram)
    path.wait()
    assert (replies, list(path.client.inbox)) == ([], [])
