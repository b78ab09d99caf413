"""Unity's side of a frame: timers, coroutines and `update`, for mods and components."""

import math
from collections.abc import Callable, Generator
from enum import IntEnum
from heapq import heapify, heappop, heappush
from typing import TYPE_CHECKING, Any, TypeVar

from netem.kernel import to_us

if TYPE_CHECKING:
    from peers.runtime.process import Process

F = TypeVar("F", bound=Callable[..., Any])
Coroutine = Generator[Any, None, Any]
"""Yields None to wait one frame, seconds, a function to wait until it is true, or another coroutine."""
_LEAST_WAIT = 1e-6
_YIELDED_NULL, _YIELDED_SECONDS = 1 << 40, 2 << 40
"""Added to a timer's serial. Unity resumes coroutines in this order, after every `Update`."""


class LateStage(IntEnum):
    """What follows a frame's last `update`, in Unity's order."""

    LATE_UPDATE, DESTROY, END_OF_FRAME = range(3)


class Timer:
    """A pending call or coroutine. `active` turns false once it is cancelled or the coroutine ends."""

    __slots__ = (
        "acting",
        "active",
        "due_us",
        "function",
        "interval_us",
        "owner",
        "paused",
        "queued",
        "serial",
    )

    def __init__(self, owner: "Behaviour", acting: str, function: Callable[[], object], serial: int) -> None:
        self.owner = owner
        self.acting = acting
        self.function = function
        self.serial = serial
        self.due_us = 0
        self.interval_us: int | None = None
        self.active = True
        self.paused = False
        """For one that runs on every frame: it misses its turns until `Scripts.resume`."""
        self.queued = True

    @property
    def yields_null(self) -> bool:
        """Whether it is of `Scripts.resume_each_frame`."""
        return _YIELDED_NULL < self.serial < _YIELDED_SECONDS

    def cancel(self) -> None:
        self.active = False


class Scripts:
    """A process's timers. Those due in one frame run in the order in which they were first made."""

    def __init__(self, process: "Process") -> None:
        self._process = process
        self._loop = process.loop
        self._ticker = process.attach("scripts", self._tick)
        self._ticker.tells_watcher_itself = True
        self._heap: list[tuple[int, int, Timer]] = []
        self._serial = self._frame = 0
        self._joined_in = -1
        self.running: Timer | None = None
        self.every_frame: dict[Timer, None] = {}
        """The timers that repeat with no interval. Some may have ended."""
        self._late: list[list[Timer]] = [[] for _ in LateStage]
        self._late_ticker = self._loop.tickers["late"]
        self._late_ticker.callback = self._late_tick

    def new_timer(self, owner: "Behaviour", function: Callable[[], object]) -> Timer:
        self._serial += 1
        return Timer(owner, self._process.acting or owner.mod_id, function, self._serial)

    def schedule(self, timer: Timer, seconds: float) -> None:
        if not math.isfinite(seconds):
            raise ValueError(f"cannot wait for {seconds} seconds")
        timer.due_us = self._loop.frame * self._loop.frame_us + max(0, to_us(seconds))
        frame = max(-(-timer.due_us // self._loop.frame_us), self._ticker.soonest())
        heappush(self._heap, (frame, timer.serial, timer))
        self._ticker.wake_at(frame)

    def schedule_next_frame(self, timer: Timer) -> None:
        if self.running is None:
            self.schedule(timer, _LEAST_WAIT)
        else:  # the tick wakes itself as it ends
            heappush(self._heap, (self._frame + 1, timer.serial, timer))

    def before_all(self, owner: "Behaviour", function: Callable[[], object], wait: int) -> Timer:
        """Call `function` before any other timer of the next frame, or of one `wait` frames after it."""
        self._serial += 1
        timer, frame = Timer(owner, "", function, -self._serial), self._ticker.soonest() + wait
        heappush(self._heap, (frame, timer.serial, timer))
        self._ticker.wake_at(frame)
        return timer

    def resume_each_frame(self, owner: "Behaviour", function: Callable[[], object]) -> Timer:
        """For a coroutine that keeps yielding null. Such timers run in the order of their last yields."""
        timer = self.new_timer(owner, function)
        timer.serial += _YIELDED_NULL
        timer.interval_us = 0
        self.every_frame[timer], self._joined_in = None, self._loop.frame
        self.schedule(timer, _LEAST_WAIT)
        return timer

    def resume_after(self, owner: "Behaviour", function: Callable[[], object], seconds: float) -> Timer:
        """For a coroutine that yields a time."""
        timer = self.new_timer(owner, function)
        timer.serial += _YIELDED_SECONDS
        self.schedule(timer, max(seconds, _LEAST_WAIT))
        return timer

    def _put_last(self, timer: Timer) -> None:
        """It has yielded after another that began to in this frame."""
        self._heap.remove((self._frame + 1, timer.serial, timer))
        self._serial += 1
        timer.serial = self._serial + _YIELDED_NULL
        self._heap.append((self._frame + 1, timer.serial, timer))
        heapify(self._heap)

    def next_turn(self, timer: Timer) -> int:
        """The first frame in which this timer has not yet had its turn."""
        is_to_come = self.running is not None and timer.serial > self.running.serial
        return self._ticker.soonest() - is_to_come

    def resume(self, timer: Timer) -> None:
        timer.paused = False
        if not timer.queued:
            timer.queued = True
            heappush(self._heap, (frame := self.next_turn(timer), timer.serial, timer))
            if self.running is None:
                self._ticker.wake_at(frame)

    def pending(self) -> list[Timer]:
        timers = [
            *(timer for _, _, timer in self._heap),
            *(each for each in self.every_frame if not each.queued),
        ]
        return [timer for timer in timers if timer.active and not timer.owner.destroyed]

    def schedule_late(self, timer: Timer, stage: LateStage) -> None:
        """Run it once, in this frame unless that stage has already begun."""
        self._late[stage].append(timer)
        self._late_ticker.wake()

    def _late_tick(self, frame: int) -> None:
        if self._ticker.callback != self._tick:  # the process has ended
            return
        for stage in LateStage:
            due, self._late[stage] = self._late[stage], []
            for timer in due:
                if timer.active and not timer.owner.destroyed:
                    self._run(timer)

    def _run(self, timer: Timer) -> None:
        process = self._process
        process.acting = timer.acting
        try:
            timer.function()
        except Exception as error:
            process.report_error(error, getattr(timer.function, "__qualname__", "a timer"))
        process.acting = ""

    def _tick(self, frame: int) -> None:
        heap, frame_us, self._frame = self._heap, self._loop.frame_us, frame
        while heap and heap[0][0] <= frame:
            timer = heappop(heap)[2]
            if timer.paused:
                timer.queued = False
                continue
            if not timer.active or timer.owner.destroyed:
                self.every_frame.pop(timer, None)
                continue
            if timer.interval_us is not None:
                # Unity's repeats keep to their own beat: being late by part of a frame does not add up.
                timer.due_us += timer.interval_us
                heappush(heap, (max(-(-timer.due_us // frame_us), frame + 1), timer.serial, timer))
            self.running = timer
            try:
                self._run(timer)
                if timer.serial > 0 and (watcher := self._loop.watcher):
                    watcher()
            finally:
                self.running = None
            if self._joined_in == frame and timer.yields_null:
                self._put_last(timer)
        while heap and not heap[0][2].active:
            self.every_frame.pop(heappop(heap)[2], None)
        if heap:
            self._ticker.wake_at(heap[0][0])


class Behaviour:
    """Something with timers, which all stop when it is destroyed."""

    mod_id = ""
    """The mod that this code belongs to; empty for the game's own."""
    destroyed = False
    _process: "Process"

    def invoke(self, function: Callable[[], object], delay: float = 0.0) -> Timer:
        """Call `function` once, `delay` seconds from now."""
        scripts = self._process.scripts
        timer = scripts.new_timer(self, function)
        scripts.schedule(timer, delay)
        return timer

    def invoke_repeating(self, function: Callable[[], object], delay: float, interval: float) -> Timer:
        """Call `function` after `delay` seconds, then every `interval`, and at most once a frame."""
        timer = self.invoke(function, delay)
        timer.interval_us = to_us(interval)
        if not timer.interval_us:
            self._process.scripts.every_frame[timer] = None
        return timer

    def start_coroutine(self, coroutine: Coroutine) -> Timer:
        """Run a generator up to its first `yield` now, and the rest as it asks. See `Coroutine`."""
        scripts = self._process.scripts
        condition: Callable[[], bool] | None = None

        def step() -> None:
            nonlocal condition
            wait: Any = None
            try:
                if condition is None or condition():
                    wait, condition = next(coroutine), None
                    if wait is None or (isinstance(wait, int | float) and math.isfinite(wait)):
                        pass
                    elif isinstance(wait, Generator | Timer):
                        inner = wait if isinstance(wait, Timer) else self.start_coroutine(wait)
                        wait, condition = None, lambda: not inner.active
                    elif callable(wait):
                        wait, condition = None, wait
                    else:
                        raise TypeError(f"yield None, seconds, a function or a coroutine, not {wait!r}")
            except StopIteration:
                timer.cancel()
                return
            except Exception:
                timer.cancel()
                raise
            if wait:
                scripts.schedule(timer, max(wait, _LEAST_WAIT))
            else:
                scripts.schedule_next_frame(timer)

        step.__qualname__ = getattr(coroutine, "__qualname__", "a coroutine")
        timer = scripts.new_timer(self, step)
        self._process.guarded(timer.acting, step.__qualname__, step)
        return timer


def idle_hook(method: F) -> F:
    """Mark an empty `start` or `update` of the game's, which is there only to be patched."""
    method.idle = True  # type: ignore[attr-defined]
    return method
