"""The event kernel: integer virtual time and the alarms that move it."""

from collections.abc import Callable
from heapq import heappop, heappush

SECOND_US = 1_000_000
NEVER = 1 << 62

# A heap entry is one int, due time above rank, so ordering costs a single comparison.
_RANK_BITS = 22
_RANK_MASK = (1 << _RANK_BITS) - 1


def to_us(seconds: float) -> int:
    return round(seconds * SECOND_US)


class Alarm:
    """One source of events, due at most once at a time.

    Alarms due in the same microsecond ring in the order in which they were created, never in the
    order in which they were set. Skipping an event that has nothing to do thus reorders no other.
    """

    __slots__ = ("_heap", "_rank", "callback", "due_us")

    def __init__(self, heap: list[int], rank: int, callback: Callable[[], object]) -> None:
        self._heap = heap
        self._rank = rank
        self.callback = callback
        self.due_us = NEVER

    def ring_by(self, due_us: int) -> None:
        """Ring at `due_us`, which must not be past, unless already set to ring sooner."""
        if due_us < self.due_us:
            self.due_us = due_us
            heappush(self._heap, due_us << _RANK_BITS | self._rank)

    def cancel(self) -> None:
        self.due_us = NEVER


class Kernel:
    """Rings alarms in order of (due time, rank)."""

    __slots__ = ("_alarms", "_heap", "_stop_key", "now_us", "on_pause", "on_resume", "rank")

    def __init__(self) -> None:
        self.now_us = 0
        self.rank = -1
        """The highest rank rung in this microsecond: ranks up to it have had their turn."""
        self.on_resume: list[Callable[[], object]] = []
        self.on_pause: list[Callable[[], object]] = []
        """Called as `run_until` begins and ends. In between, tasks may read or change anything."""
        self._heap: list[int] = []
        self._alarms: list[Alarm] = []
        self._stop_key = 0

    @property
    def next_rank(self) -> int:
        """The rank that the next new alarm gets."""
        return len(self._alarms)

    def alarm(self, callback: Callable[[], object]) -> Alarm:
        """A new, unset alarm. It lives as long as the kernel: make one per source, not per event."""
        assert len(self._alarms) < _RANK_MASK, "too many alarms"
        alarm = Alarm(self._heap, len(self._alarms), callback)
        self._alarms.append(alarm)
        return alarm

    def run_until(self, end_us: int) -> None:
        """Ring everything due up to and including `end_us`, or until `interrupt`."""
        assert end_us >= self.now_us, "time ran backwards"
        for listener in self.on_resume.copy():
            listener()
        heap, alarms = self._heap, self._alarms
        self._stop_key = end_us << _RANK_BITS | _RANK_MASK
        while heap and heap[0] <= self._stop_key:
            key = heappop(heap)
            due_us = key >> _RANK_BITS
            alarm = alarms[rank := key & _RANK_MASK]
            if alarm.due_us == due_us:  # otherwise it was cancelled or moved
                alarm.due_us = NEVER
                if due_us > self.now_us or rank > self.rank:
                    self.now_us = due_us
                    self.rank = rank
                alarm.callback()
        self.now_us = self._stop_key >> _RANK_BITS
        self.rank = _RANK_MASK
        for listener in self.on_pause:
            listener()

    def interrupt(self) -> None:
        """Make `run_until` return once the current microsecond is complete."""
        self._stop_key = self.now_us << _RANK_BITS | _RANK_MASK
