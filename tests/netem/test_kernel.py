from netem.kernel import Kernel
from netem.randomness import random_stream


def test_alarms_due_together_ring_in_creation_order():
    kernel, rung = Kernel(), []
    first, second = (kernel.alarm(lambda name=name: rung.append(name)) for name in ("first", "second"))
    second.ring_by(10)
    first.ring_by(10)
    kernel.run_until(10)
    assert rung == ["first", "second"]


def test_an_alarm_rings_once_at_its_earliest_time_and_not_when_cancelled():
    kernel, rung = Kernel(), []
    kept, cancelled = (kernel.alarm(lambda: rung.append(kernel.now_us)) for _ in range(2))
    for due_us in (30, 20, 40):
        kept.ring_by(due_us)
    cancelled.ring_by(5)
    cancelled.cancel()
    kernel.run_until(100)
    assert (rung, kernel.now_us) == ([20], 100)


def test_an_interrupt_completes_the_microsecond_and_stops():
    kernel, rung = Kernel(), []
    kernel.alarm(kernel.interrupt).ring_by(10)
    kernel.alarm(lambda: rung.append("same time")).ring_by(10)
    kernel.alarm(lambda: rung.append("later")).ring_by(11)
    kernel.run_until(100)
    assert (rung, kernel.now_us) == (["same time"], 10)


def test_a_stream_depends_on_its_seed_and_names_alone():
    draws = [random_stream(*key).random() for key in [(1, "a"), (1, "a"), (2, "a"), (1, "b"), (1, "a", "")]]
    assert draws[0] == draws[1]
    assert len(set(draws)) == 4
