import pytest
import trio

from netem import Kernel
from netem.clock import OutOfTime, run_on_kernel


def run(main, seed=0, kernel=None):
    return run_on_kernel(main, kernel or Kernel(), seed=seed, limit_us=10**9)


async def order_of_ready_tasks():
    order = []

    async def task(number):
        await trio.sleep(1)
        order.append(number)

    async with trio.open_nursery() as nursery:
        for number in range(12):
            nursery.start_soon(task, number)
    return tuple(order)


def test_the_seed_alone_decides_the_order_of_ready_tasks():
    """Guards the two private names of trio that the clock relies on."""
    assert len({run(order_of_ready_tasks, seed=1) for _ in range(20)}) == 1
    assert len({run(order_of_ready_tasks, seed=seed) for seed in range(20)}) > 1


def test_sleeps_deadlines_and_alarms_share_one_time():
    kernel, rung = Kernel(), []
    kernel.alarm(lambda: rung.append(trio.current_time())).ring_by(250_000)

    async def main():
        for _ in range(3):
            await trio.sleep(0.1)
        with trio.move_on_after(1 / 3):
            await trio.sleep_forever()

    run(main, kernel=kernel)
    assert (rung, kernel.now_us) == ([0.25], 633_333)


def test_a_wait_that_nothing_ends_stops_at_the_limit():
    with pytest.raises(OutOfTime):
        run(trio.sleep_forever)


def test_a_lone_failure_is_raised_bare():
    async def main():
        async with trio.open_nursery():
            raise KeyError

    with pytest.raises(KeyError):
        run(main)
