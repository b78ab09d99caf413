"""A machine's frames, and the phases of a frame that wake only when they have work."""

import math
from collections.abc import Callable, Iterable

from netem.kernel import NEVER, SECOND_US, Kernel, to_us

_NETWORK_PHASES = ("bans", "sockets", "reports", "ownership", "send", "destroy")


def _idle(frame: int) -> None:
    pass


class Ticker:
    """One phase of one machine's frame.

    An eager ticker runs on every frame, and its system then works from scratch and trusts no cache.
    That is the reference mode, and it is also how a patched method gets all of its calls.
    """

    __slots__ = ("_alarm", "_loop", "_rank", "callback", "due", "eager", "tells_watcher_itself")

    def __init__(self, loop: "FrameLoop") -> None:
        self._loop = loop
        self._rank = loop.kernel.next_rank
        self._alarm = loop.kernel.alarm(self._ring)
        self.callback: Callable[[int], object] = _idle
        self.due = NEVER
        self.eager = self.tells_watcher_itself = False

    def soonest(self) -> int:
        """The first frame in which this phase has not yet had its turn."""
        loop = self._loop
        kernel = loop.kernel
        frame, into_us = divmod(kernel.now_us - loop.origin_us, loop.frame_us)
        if into_us or kernel.rank >= self._rank:
            frame += 1
        return frame if frame > loop.frozen_at else loop.frozen_at + 1

    def wake(self, frame: int = 0) -> None:
        """Run in `frame`, or as soon as possible if that is past."""
        if frame < self.due and (soonest := self.soonest()) < self.due:
            self.wake_at(frame if frame > soonest else soonest)

    def wake_at(self, frame: int) -> None:
        """Like `wake`, for a frame known not to be past."""
        if frame < self.due:
            self.due = frame
            loop = self._loop
            self._alarm.ring_by(loop.origin_us + frame * loop.frame_us)

    def wake_on_beat(self, start: int, period: int) -> None:
        """Run in the next of the frames `start`, `start + period`, and so on."""
        soonest = self.soonest()
        self.wake_at(start if start >= soonest else soonest + (start - soonest) % period)

    def detach(self) -> None:
        self.callback, self.eager, self.due = _idle, False, NEVER
        self._alarm.cancel()

    def reschedule(self) -> None:
        due, self.due = self.due, NEVER
        self._alarm.cancel()
        self.wake_at(due)

    def _ring(self) -> None:
        frame, self.due = self.due, NEVER
        try:
            self.callback(frame)
        except Exception as error:
            self._loop.on_error(error)
            self.wake_at(frame + 1)  # the system did not get as far as asking for its next turn
        if self.eager:
            self.wake_at(frame + 1)
        if (watcher := self._loop.watcher) and not self.tells_watcher_itself:
            watcher()


class FrameLoop:
    """Frames of a fixed length. Timers count frames, so they all stand still during a freeze."""

    def __init__(
        self,
        kernel: Kernel,
        fps: float,
        offset: float,
        order: Iterable[str],
        on_error: Callable[[Exception], None],
    ) -> None:
        self.kernel = kernel
        self.on_error = on_error
        self.frame_us = math.ceil(SECOND_US / fps)
        self.origin_us = kernel.now_us - int(offset * self.frame_us)
        self.watcher: Callable[[], object] | None = None
        """Called after each phase and timer that runs, by what sleeps until the machine's state changes."""
        self.frozen_at = 0
        self._frozen_until_us = 0
        phases = ["input"]
        for part in order:
            phases += _NETWORK_PHASES if part == "network" else (part,)
        first_rank = kernel.next_rank
        self.tickers = {phase: Ticker(self) for phase in (*phases, "late")}
        self._ranks = range(first_rank, kernel.next_rank)

    @property
    def frame(self) -> int:
        """The last frame that has begun."""
        frame = (self.kernel.now_us - self.origin_us) // self.frame_us
        return frame if frame > self.frozen_at else self.frozen_at

    @property
    def frozen(self) -> bool:
        return self.kernel.now_us < self._frozen_until_us

    @property
    def is_in_phase(self) -> bool:
        """True only while one of this machine's phases runs."""
        return self.kernel.rank in self._ranks

    def frames_over(self, seconds: float) -> int:
        """The frames that it takes for more than `seconds` to build up."""
        return to_us(seconds) // self.frame_us + 1

    def frames_for(self, seconds: float) -> int:
        """The frames that it takes for at least `seconds` to build up."""
        return -(-to_us(seconds) // self.frame_us)

    def freeze(self, seconds: float) -> None:
        """Put off every later frame. Call it between frames."""
        self.frozen_at = self.frame
        now_us = self.kernel.now_us
        end_us = max(self._frozen_until_us, now_us + to_us(seconds))
        self.origin_us += end_us - max(self._frozen_until_us, now_us)
        self._frozen_until_us = end_us
        for ticker in self.tickers.values():
            ticker.reschedule()
