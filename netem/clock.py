"""The kernel as trio's clock: tasks sleep in virtual time, while packets and ticks stay off trio."""

import math
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import trio
import trio._core._run as trio_scheduler

from netem.kernel import SECOND_US, Kernel

T = TypeVar("T")


class OutOfTime(Exception):
    """Every task was still waiting when the clock reached its limit."""


class KernelClock(trio.abc.Clock):
    def __init__(self, kernel: Kernel, limit_us: int) -> None:
        self._kernel = kernel
        self._limit_us = limit_us
        self._deadline = math.inf
        # A deadline can lie a rounding error past its microsecond, and must still expire there.
        self._reached = 0.0

    def start_clock(self) -> None:
        pass

    def current_time(self) -> float:
        return max(self._kernel.now_us / SECOND_US, self._reached)

    def deadline_to_sleep_time(self, deadline: float) -> float:
        # Trio asks this just before it finds all tasks blocked, which tells `drive` how far to go.
        self._deadline = deadline
        return 0.0 if deadline <= self.current_time() else math.inf

    async def drive(self) -> None:
        """Ring alarms whenever all other tasks wait. An alarm that wakes a task must interrupt."""
        kernel = self._kernel
        while True:
            # The same function as in trio.testing, whose import would bring in all of pytest.
            await trio_scheduler.wait_all_tasks_blocked()
            deadline = self._deadline
            if deadline * SECOND_US <= self._limit_us:
                end_us = max(kernel.now_us, round(deadline * SECOND_US))
                kernel.run_until(end_us)
                if kernel.now_us == end_us:
                    self._reached = deadline
            elif kernel.now_us < self._limit_us:
                kernel.run_until(self._limit_us)
            else:
                raise OutOfTime


def seed_task_order(seed: int) -> None:
    """Fix the order in which trio runs tasks that are ready together."""
    trio_scheduler._r.seed(seed)


@contextmanager
def _repeatable_scheduling(seed: int) -> Iterator[None]:
    # Trio has no public switch for this; a test guards these two private names.
    scheduler: Any = trio_scheduler
    allowed, state = scheduler._ALLOW_DETERMINISTIC_SCHEDULING, scheduler._r.getstate()
    scheduler._ALLOW_DETERMINISTIC_SCHEDULING = True
    seed_task_order(seed)
    try:
        yield
    finally:
        scheduler._ALLOW_DETERMINISTIC_SCHEDULING = allowed
        scheduler._r.setstate(state)


def run_on_kernel(main: Callable[[], Awaitable[T]], kernel: Kernel, *, seed: int, limit_us: int) -> T:
    """Run `main` under trio in the kernel's time. A lone error is raised bare, not in a group."""
    clock = KernelClock(kernel, limit_us)

    async def supervise() -> T:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(clock.drive)
            result = await main()
            nursery.cancel_scope.cancel()
        return result

    try:
        with _repeatable_scheduling(seed):
            return trio.run(supervise, clock=clock)
    except BaseExceptionGroup as group:
        error = lone_error(group)
    raise error


def lone_error(error: BaseException) -> BaseException:
    """The only error inside nested groups, or the innermost group that holds several."""
    while isinstance(error, BaseExceptionGroup) and len(error.exceptions) == 1:
        error = error.exceptions[0]
    return error
