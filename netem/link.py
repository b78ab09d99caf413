"""One direction of a network path, shaped as tc-netem would shape it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from heapq import heappop, heappush
from math import ceil
from random import Random

from netem.datagram import Datagram
from netem.kernel import Kernel
from netem.shape import LinkShape

FRAME_OVERHEAD_BYTES = 42
"""Ethernet, IPv4 and UDP headers, which netem's `rate` counts."""

Receiver = Callable[[Datagram], object]


class Fate(Enum):
    """What a tap is told. Each SENT or DUPLICATED is followed, in time, by one of the others."""

    SENT = "sent"
    DUPLICATED = "duplicated"
    DELIVERED = "delivered"
    LOST = "lost"
    CORRUPTED = "corrupted"
    OVERFLOWED = "overflowed"
    PARTITIONED = "partitioned"


@dataclass(frozen=True)
class LinkStatistics:
    """Counts of datagrams since the link was made: sent + duplicated = delivered + dropped + in_flight."""

    sent: int
    sent_bytes: int
    duplicated: int
    reordered: int
    """Those that `reorder` chose. Jitter reorders more."""
    delivered: int
    lost: int
    corrupted: int
    overflowed: int
    partitioned: int
    in_flight: int

    @property
    def dropped(self) -> int:
        return self.lost + self.corrupted + self.overflowed + self.partitioned


class Link:
    """Carries datagrams one way, for any number of connections, drawing only from `rng`."""

    # Without slots, CPython gives up its fast attribute access for objects this wide.
    __slots__ = (
        "_alarm", "_busy_until_us", "_connections", "_corrupt", "_counts", "_delay_us", "_delivered",
        "_draw_delay_us", "_duplicate", "_held", "_kernel", "_lose", "_partitioned", "_queue", "_rare_faults",
        "_reorder", "_reordered", "_rng", "_sent", "_sent_bytes", "_serial", "_shape", "_since_reorder",
        "tap",
    )  # fmt: skip

    def __init__(self, kernel: Kernel, shape: LinkShape, rng: Random) -> None:
        self.tap: Callable[[Datagram, Fate], object] | None = None
        """Told of each datagram as it enters and as its fate is settled. It must only watch."""
        self._kernel = kernel
        self._rng = rng
        self._alarm = kernel.alarm(self._deliver_due)
        # Due time, order among ties, datagram, and its receiver unless it is corrupt.
        self._queue: list[tuple[int, int, Datagram, Receiver | None]] = []
        self._serial = self._connections = 0
        self._sent = self._sent_bytes = self._delivered = self._reordered = 0
        self._counts = dict.fromkeys(Fate, 0)
        self._held = self._partitioned = False
        self.shape = shape

    @property
    def shape(self) -> LinkShape:
        """Setting it restarts the loss model. Datagrams in flight keep their arrival times."""
        return self._shape

    @shape.setter
    def shape(self, shape: LinkShape) -> None:
        rng = self._rng
        self._shape = shape
        self._delay_us = shape.delay.base_us
        self._draw_delay_us = shape.delay.start(rng) if shape.delay.jitter_us else None
        self._lose = shape.loss.start(rng) if shape.loss else None
        self._duplicate = shape.duplicate.start(rng) if shape.duplicate else None
        self._corrupt = shape.corrupt.start(rng) if shape.corrupt else None
        self._reorder = shape.reorder.start(rng) if shape.reorder else None
        self._rare_faults = bool(shape.duplicate or shape.corrupt or shape.reorder)
        self._since_reorder = 0
        self._busy_until_us: float = max((entry[0] for entry in self._queue), default=0)

    @property
    def partitioned(self) -> bool:
        return self._partitioned

    @property
    def held(self) -> bool:
        return self._held

    def partition(self) -> None:
        """Drop what is in flight or held, and everything sent until `repair`."""
        self._partitioned = True
        self._busy_until_us = 0
        while self._queue:
            self._record(heappop(self._queue)[2], Fate.PARTITIONED)

    def repair(self) -> None:
        self._partitioned = False

    def hold(self) -> None:
        """Deliver nothing until `release`. Datagrams wait in the queue, and count towards its limit."""
        self._held = True

    def release(self) -> None:
        """Deliver, in order and in this microsecond, what came due during the hold."""
        self._held = False
        if self._queue:
            self._alarm.ring_by(max(self._queue[0][0], self._kernel.now_us))

    def statistics(self) -> LinkStatistics:
        counts = self._counts
        return LinkStatistics(
            sent=self._sent,
            sent_bytes=self._sent_bytes,
            duplicated=counts[Fate.DUPLICATED],
            reordered=self._reordered,
            delivered=self._delivered,
            lost=counts[Fate.LOST],
            corrupted=counts[Fate.CORRUPTED],
            overflowed=counts[Fate.OVERFLOWED],
            partitioned=counts[Fate.PARTITIONED],
            in_flight=len(self._queue),
        )

    def number_connection(self) -> int:
        """A 16-bit number that tells this link's connections apart in a capture."""
        self._connections += 1
        return self._connections & 0xFFFF

    def send(self, datagram: Datagram, size: int, receiver: Receiver) -> None:
        """Carry `size` bytes of UDP payload. `receiver` is called for each arrival, never from here."""
        self._sent += 1
        self._sent_bytes += size
        if self.tap is not None:
            self.tap(datagram, Fate.SENT)
        if self._partitioned:
            self._record(datagram, Fate.PARTITIONED)
        elif self._rare_faults:
            self._send_with_rare_faults(datagram, size, receiver, may_copy=True)
        elif self._lose is not None and self._lose():
            self._record(datagram, Fate.LOST)
        else:
            self._enqueue(datagram, size, receiver)

    def _send_with_rare_faults(
        self, datagram: Datagram, size: int, receiver: Receiver, may_copy: bool
    ) -> None:
        """netem's order: duplicate, loss, corrupt, limit, then either reorder or delay and rate."""
        copied = may_copy and self._duplicate is not None and self._duplicate()
        lost = self._lose is not None and self._lose()
        if copied:
            self._record(datagram, Fate.DUPLICATED)
        if lost:
            self._record(datagram, Fate.LOST)
            if not copied:
                return
        elif copied:
            self._send_with_rare_faults(datagram, size, receiver, may_copy=False)
        target = None if self._corrupt is not None and self._corrupt() else receiver
        if len(self._queue) < self._shape.limit and self._jumps_queue():
            self._reordered += 1
            self._serial += 1
            heappush(self._queue, (self._kernel.now_us, -self._serial, datagram, target))
            self._alarm.ring_by(self._kernel.now_us)
        else:
            self._enqueue(datagram, size, target)

    def _jumps_queue(self) -> bool:
        self._since_reorder += 1
        if self._reorder is None or self._since_reorder < self._shape.gap or not self._reorder():
            return False
        self._since_reorder = 0
        return True

    def _enqueue(self, datagram: Datagram, size: int, receiver: Receiver | None) -> None:
        shape = self._shape
        if len(self._queue) >= shape.limit:
            self._record(datagram, Fate.OVERFLOWED)
            return
        delay_us = self._delay_us if self._draw_delay_us is None else self._draw_delay_us()
        due_us = self._kernel.now_us + (delay_us if delay_us > 0 else 0)
        if shape.rate is not None:
            start_us = due_us if due_us > self._busy_until_us else self._busy_until_us
            self._busy_until_us = start_us + shape.rate.time_us(size + FRAME_OVERHEAD_BYTES)
            due_us = ceil(self._busy_until_us)
        self._serial += 1
        heappush(self._queue, (due_us, self._serial, datagram, receiver))
        self._alarm.ring_by(due_us)

    def _deliver_due(self) -> None:
        queue, now_us = self._queue, self._kernel.now_us
        while queue and not self._held:
            if queue[0][0] > now_us:
                self._alarm.ring_by(queue[0][0])
                return
            _, _, datagram, receiver = heappop(queue)
            if receiver is None:
                self._record(datagram, Fate.CORRUPTED)
                continue
            self._delivered += 1
            if self.tap is not None:
                self.tap(datagram, Fate.DELIVERED)
            receiver(datagram)

    def _record(self, datagram: Datagram, fate: Fate) -> None:
        self._counts[fate] += 1
        if self.tap is not None:
            self.tap(datagram, fate)
