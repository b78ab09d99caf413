"""One timer-and-message workload on three event loops.

Each of 100 nodes wakes every 50 ms, on its own phase, and sends its neighbour a message that takes 20 ms.
Each function runs it for `seconds` and returns the number of messages delivered.
"""

from collections import deque

import simpy
import trio
import trio.testing

from netem import Kernel
from netem.clock import run_on_kernel

NODES, PERIOD_US, DELAY_US = 100, 50_000, 20_000


def on_kernel(seconds):
    kernel, delivered = Kernel(), []

    def add_node(index):
        in_flight = deque()

        def tick():
            in_flight.append(index)
            wire.ring_by(kernel.now_us + DELAY_US)
            timer.ring_by(kernel.now_us + PERIOD_US)

        timer, wire = kernel.alarm(tick), kernel.alarm(lambda: delivered.append(in_flight.popleft()))
        timer.ring_by(index + 1)

    for index in range(NODES):
        add_node(index)
    run_on_kernel(lambda: trio.sleep(seconds), kernel, seed=0, limit_us=10**12)
    return len(delivered)


def on_simpy(seconds):
    env, delivered = simpy.Environment(), []

    def node(index):
        yield env.timeout(index + 1)
        while True:
            # A callback on a timeout is SimPy's cheapest message: no process and no store.
            env.timeout(DELAY_US, index).callbacks.append(lambda event: delivered.append(event.value))
            yield env.timeout(PERIOD_US)

    for index in range(NODES):
        env.process(node(index))
    env.run(until=seconds * 1_000_000)
    return len(delivered)


def on_mock_clock(seconds):
    delivered = []

    async def node(index):
        # One task plays both timer and wire, which spares trio a task and a channel per message.
        await trio.sleep((index + 1) / 1e6)
        while True:
            await trio.sleep(DELAY_US / 1e6)
            delivered.append(index)
            await trio.sleep((PERIOD_US - DELAY_US) / 1e6)

    async def main():
        with trio.move_on_after(seconds):
            async with trio.open_nursery() as nursery:
                for index in range(NODES):
                    nursery.start_soon(node, index)

    trio.run(main, clock=trio.testing.MockClock(autojump_threshold=0))
    return len(delivered)
