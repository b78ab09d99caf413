import math
import statistics
from collections import Counter
from itertools import groupby, pairwise

import pytest

from netem import SECOND_US, Datagram, DatagramKind, Fate, Kernel, Link, parse_link, random_stream

MS = 1000


class Probe:
    """Numbered datagrams over one raw link."""

    def __init__(self, text, seed=1):
        self.kernel = Kernel()
        self.link = Link(self.kernel, parse_link(text), random_stream(seed, "link"))
        self.sent = 0
        self.order, self.times_us, self.delays_us = [], [], []

    def send(self, count=1, every_us=0, size=58):
        for _ in range(count):
            datagram = Datagram(DatagramKind.DATA, 0, self.sent, self.kernel.now_us)
            self.link.send(datagram, size, self._arrive)
            self.sent += 1
            if every_us:
                self.wait(every_us)
        return self

    def wait(self, time_us=10 * SECOND_US):
        self.kernel.run_until(self.kernel.now_us + time_us)
        return self

    def _arrive(self, datagram):
        self.order.append(datagram.number)
        self.times_us.append(self.kernel.now_us)
        self.delays_us.append(self.kernel.now_us - datagram.sent_us)


def near_share(share, count, burstiness=1):
    return pytest.approx(share, abs=4 * burstiness * math.sqrt(share * (1 - share) / count) + 1 / count)


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("loss 10%", 0.1),
        ("loss 100%", 1),
        ("loss 10% 25%", 0.0175),
        ("loss 5% 25%", 0.00194),
        ("loss 1% 25%", 2.42e-6),
        ("loss 45% 95%", 0.14),
        ("loss gemodel 1% 25% 70% 0.1%", 0.0279),
        ("loss gemodel 5%", 0.05),
        ("loss state 2% 30% 20% 40% 1%", 0.0691),
        ("loss state 5%", 0.05),
        ("loss state 0% 0% 0% 0% 25%", 0.2),
    ],
)
def test_loss_matches_its_closed_form(text, mean):
    assert parse_link(text).mean_loss == pytest.approx(mean, rel=0.005)
    count = 100_000
    lost = Probe(text).send(count, every_us=1).link.statistics().lost
    assert lost / count == near_share(mean, count, burstiness=4 if "95%" in text else 2)


def test_small_correlated_loss_matches_the_volume_of_its_simplex():
    # x = Σ w·u with w = 0.75·0.25^k. Below 0.01 the first four terms cut a corner off a cube, of volume
    # (t⁴ / 4!) / Πw, where t is what the remaining terms leave.
    weights = [0.75 * 0.25**k for k in range(12)]
    rng = random_stream(1, "tail")
    left = (0.01 - sum(weight * rng.random() for weight in weights[4:]) for _ in range(20_000))
    volume = statistics.fmean(t**4 for t in left) / 24 / math.prod(weights[:4])
    assert parse_link("loss 1% 25%").mean_loss == pytest.approx(volume, rel=0.02)


@pytest.mark.parametrize(("text", "length"), [("loss gemodel 5% 25%", 4), ("loss 16.7%", 1.2)])
def test_bursts_last_one_over_r_where_random_loss_of_the_same_mean_is_scattered(text, length):
    arrived = set(Probe(text).send(40_000, every_us=1).order)
    bursts = [len(list(run)) for ok, run in groupby(range(40_000), arrived.__contains__) if not ok]
    assert statistics.fmean(bursts) == pytest.approx(length, rel=0.08)


def test_gemodel_judges_before_its_move_and_state_after():
    assert Probe("loss gemodel 100% 0%").send(5).wait().order == [0]
    assert Probe("loss state 100% 0%").send(5).wait().order == []


@pytest.mark.parametrize(
    ("distribution", "deviation", "lowest"),
    [("uniform", 3**-0.5, -1), ("normal", 1, -3.67), ("pareto", 0.82, -0.667), ("paretonormal", 0.82, -1.42)],
)
def test_delay_distributions(distribution, deviation, lowest):
    probe = Probe(f"delay 100ms 10ms distribution {distribution}").send(30_000, every_us=MS).wait()
    strays = [(delay_us - 100 * MS) / (10 * MS) for delay_us in probe.delays_us]
    assert statistics.fmean(probe.delays_us) == pytest.approx(probe.link.shape.mean_delay_us, abs=200)
    assert statistics.pstdev(strays) == pytest.approx(deviation, abs=0.025)
    assert min(strays) == pytest.approx(lowest, abs=0.02)
    assert max(strays) <= 4


def test_a_negative_delay_means_now():
    probe = Probe("delay 10ms 30ms").send(10_000, every_us=MS).wait()
    assert probe.delays_us.count(0) / 10_000 == near_share(1 / 3, 10_000)
    assert statistics.fmean(probe.delays_us) == pytest.approx(probe.link.shape.mean_delay_us, rel=0.04)


@pytest.mark.parametrize("distribution", ["uniform", "normal"])
def test_delay_correlation_all_but_vanishes(distribution):
    probe = Probe(f"delay 100ms 20ms 90% distribution {distribution}").send(20_000, every_us=SECOND_US)
    assert abs(statistics.correlation(probe.delays_us[1:], probe.delays_us[:-1])) < 0.03


def test_jitter_reorders_unless_there_is_a_rate():
    assert Probe("delay 50ms 20ms").send(100, every_us=MS).wait().order != list(range(100))
    assert Probe("delay 50ms 20ms rate 1gbit").send(100, every_us=MS).wait().order == list(range(100))


@pytest.mark.parametrize(("gap", "share"), [(1, 0.25), (5, 1 / 8)])
def test_reorder_hurries_its_share(gap, share):
    probe = Probe(f"delay 10ms reorder 25% gap {gap}").send(20_000, every_us=MS).wait()
    assert probe.delays_us.count(0) == probe.link.statistics().reordered
    assert probe.delays_us.count(0) / 20_000 == near_share(share, 20_000)


def test_a_duplicate_draws_its_own_loss_and_is_not_copied_again():
    assert Counter(Probe("duplicate 100%").send(3).wait().order) == {0: 2, 1: 2, 2: 2}
    copies = Counter(Probe("duplicate 100% loss 50%").send(10_000, every_us=1).order)
    assert len(copies) == 10_000  # duplicate and loss together leave one
    assert Counter(copies.values())[2] / 10_000 == near_share(0.25, 10_000)


def test_corrupt_datagrams_take_their_time_and_are_discarded():
    probe = Probe("delay 5ms corrupt 100%").send(3)
    assert probe.link.statistics().in_flight == 3
    assert (probe.wait().order, probe.link.statistics().corrupted) == ([], 3)


@pytest.mark.parametrize(("words", "frame_bytes"), [("", 100), ("20", 120), ("0 48 5", 159), ("-14", 86)])
def test_rate_counts_headers_overhead_and_cells(words, frame_bytes):
    probe = Probe(f"delay 10ms rate 8kbit {words}").send(3, size=58).wait()
    assert probe.times_us == [(10 + frame_bytes * count) * MS for count in (1, 2, 3)]


def test_limit_drops_the_newcomer_and_counts_those_being_delayed():
    probe = Probe("delay 100ms limit 3").send(12, every_us=10 * MS).wait()
    assert (probe.order, probe.link.statistics().overflowed) == ([0, 1, 2, 10, 11], 7)


def test_a_new_shape_leaves_datagrams_in_flight_alone():
    probe = Probe("delay 100ms").send()
    probe.link.shape = parse_link("delay 1ms")
    assert (probe.send().wait().order, probe.times_us) == ([1, 0], [1 * MS, 100 * MS])


def test_partition_drops_what_is_in_flight_and_what_follows():
    probe = Probe("delay 100ms").send()
    probe.link.partition()
    probe.send().link.repair()
    assert (probe.send().wait().order, probe.link.statistics().partitioned) == ([2], 2)


def test_release_delivers_what_came_due_at_once_and_the_rest_on_time():
    probe = Probe("delay 100ms").send()
    probe.link.hold()
    assert probe.send(3, every_us=80 * MS).order == []
    probe.link.release()
    assert probe.wait().order == [0, 1, 2, 3]
    assert probe.times_us == [240 * MS, 240 * MS, 240 * MS, 260 * MS]


def test_a_tap_sees_every_fate_and_changes_nothing():
    text = "delay 20ms 9ms loss 9% duplicate 9% corrupt 9% reorder 9% limit 18"
    watched, unwatched, other_seed = Probe(text), Probe(text), Probe(text, seed=2)
    fates = Counter()
    watched.link.tap = lambda datagram, fate: fates.update([fate])
    for probe in (watched, unwatched, other_seed):
        probe.send(1000, every_us=MS).link.partition()
    assert (watched.order, watched.times_us) == (unwatched.order, unwatched.times_us)
    assert watched.order != other_seed.order
    counts = watched.link.statistics()
    assert fates == {fate: getattr(counts, fate.value) for fate in Fate}
    assert counts.sent + counts.duplicated == counts.delivered + counts.dropped
    assert all(early <= late for early, late in pairwise(watched.times_us))
