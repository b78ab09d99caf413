"""Moving messages reliably: segments, pacing, acks and resends. `netem.stream` adds opening and closing.

A segment is always in exactly one place: unsent, in flight or lost. Each datagram reports the
segments that have arrived and the highest datagram number seen, so a segment sent up to that number
and not reported is lost, whether it was on its first trip or its tenth.

Sending and receiving share a class, and their common cases are written inline, because most of a
run's time goes into lone small messages and each call shows.
"""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from heapq import heappop, heappush

from netem.datagram import (
    HEADER_BYTES,
    RANGE_BOUND_BYTES,
    RANGES_MAX,
    SEGMENT_HEADER_BYTES,
    WINDOW_SEGMENTS,
    Datagram,
    DatagramKind,
    Segment,
)
from netem.kernel import SECOND_US, Kernel
from netem.link import Link, Receiver
from netem.parameters import StreamParameters

_DATA = DatagramKind.DATA
_new_tuple = tuple.__new__  # skips the Python-level constructor of a named tuple

# A stalled link would otherwise leave a resend timeout longer than the game's patience.
_ROUND_TRIP_MAX_US = 2 * SECOND_US


def ignore(*_: object) -> None:
    """Stands in for a receiver or callback that is gone."""


@dataclass(frozen=True)
class StreamStatistics:
    """One end's figures. Bytes are those of messages, without headers."""

    messages_sent: int
    bytes_sent: int
    messages_received: int
    messages_refused: int
    bytes_resent: int
    timeouts: int
    """How often the resend timer, and not a gap report, found a loss."""
    unsent_bytes: int
    """Waiting to be sent or resent: what the buffer limit counts."""
    unacknowledged_bytes: int
    round_trip_us: int | None


class Transfer:
    """One end's sender and receiver."""

    # Without slots, CPython gives up its fast attribute access for objects this wide.
    __slots__ = (
        "_acked_below", "_acked_number", "_acked_ranges", "_burst_us", "_bytes_resent", "_bytes_sent",
        "_connection", "_early", "_early_ranges", "_echo_offset_us", "_flight", "_highest_number", "_kernel",
        "_link", "_lost", "_messages_received", "_messages_refused", "_messages_sent", "_nagle_due_us",
        "_next_place", "_number", "_open", "_parameters", "_partial", "_progress_us", "_queued_bytes",
        "_ready_us", "_received_below", "_remote", "_resend_alarm", "_round_trip_us", "_samples_us",
        "_send_alarm", "_timeout_us", "_timeouts", "_unsent", "_unsent_bytes", "_writable", "inbox",
        "on_event", "on_resend",
    )  # fmt: skip

    def __init__(self, kernel: Kernel, link: Link, parameters: StreamParameters, connection: int) -> None:
        self.inbox: deque[bytes] = deque()
        """Whole messages, once each and in order. The owner pops them."""
        self.on_event: Callable[[], object] | None = None
        """Called after messages arrive, and when the network or the other end changes the state."""
        self.on_resend: Callable[[int], object] | None = None
        """Called with the number of message bytes in each datagram that are sent again."""

        self._kernel = kernel
        self._link = link
        self._parameters = parameters
        self._connection = connection
        self._remote: Receiver = ignore
        self._open = False
        self._writable = True
        self._send_alarm = kernel.alarm(self._transmit)
        self._resend_alarm = kernel.alarm(self._resend_overdue)

        self._unsent: deque[Segment] = deque()
        self._flight: deque[Datagram] = deque()
        self._lost: list[Segment] = []  # a heap, so that the oldest goes first
        self._next_place = self._number = self._acked_below = self._acked_number = 0
        self._acked_ranges: tuple[int, ...] = ()
        self._unsent_bytes = self._queued_bytes = 0
        self._nagle_due_us = self._progress_us = 0
        self._burst_us = parameters.burst_bytes * SECOND_US // parameters.send_rate
        self._ready_us = -self._burst_us
        self._timeout_us = parameters.resend_first_us
        self._samples_us: tuple[int, int] | None = None
        self._round_trip_us: int | None = None

        self._received_below = self._highest_number = self._echo_offset_us = 0
        self._early: dict[int, Segment] = {}
        self._early_ranges: list[int] = []
        self._partial: list[bytes] = []

        self._messages_sent = self._messages_received = self._messages_refused = 0
        self._bytes_sent = self._bytes_resent = self._timeouts = 0

    @property
    def queued_bytes(self) -> int:
        """Unsent and unacknowledged bytes, as the transport reports them to the game."""
        return self._queued_bytes // self._parameters.queue_divisor

    def set_send_rate(self, bytes_a_second: int) -> None:
        """Change this end's rate only. Steam, too, lets each end choose its own."""
        self._parameters = replace(self._parameters, send_rate=bytes_a_second)
        self._burst_us = self._parameters.burst_bytes * SECOND_US // bytes_a_second

    def statistics(self) -> StreamStatistics:
        return StreamStatistics(
            messages_sent=self._messages_sent,
            bytes_sent=self._bytes_sent,
            messages_received=self._messages_received,
            messages_refused=self._messages_refused,
            bytes_resent=self._bytes_resent,
            timeouts=self._timeouts,
            unsent_bytes=self._unsent_bytes,
            unacknowledged_bytes=self._queued_bytes - self._unsent_bytes,
            round_trip_us=self._round_trip_us,
        )

    def send(self, message: bytes) -> bool:
        """Queue a message. False if it is too large, the buffer is full or the stream has ended."""
        parameters = self._parameters
        size = len(message)
        unsent_bytes = self._unsent_bytes + size
        if (
            unsent_bytes > parameters.buffer_bytes
            or size > parameters.message_bytes_max
            or not self._writable
        ):
            self._messages_refused += 1
            return False
        self._unsent_bytes = unsent_bytes
        self._queued_bytes += size
        self._bytes_sent += size
        self._messages_sent += 1
        if not self._unsent:
            self._nagle_due_us = self._kernel.now_us + parameters.nagle_us
            self._send_alarm.ring_by(self._nagle_due_us)
        step = parameters.segment_bytes
        if size <= step:
            self._unsent.append((self._next_place, message, True))
            self._next_place += 1
        else:
            for start in range(0, size, step):
                self._unsent.append((self._next_place, message[start : start + step], start + step >= size))
                self._next_place += 1
        if unsent_bytes >= step:
            self._send_alarm.ring_by(max(self._kernel.now_us, self._ready_us))
        return True

    def flush(self) -> None:
        """End the Nagle wait for what is queued. The send rate still applies."""
        if self._unsent:
            self._nagle_due_us = 0
            self._send_alarm.cancel()
            self._transmit()

    # Sending

    def _transmit(self) -> None:
        """Send one datagram or more, if only to carry an ack."""
        now_us, parameters, unsent = self._kernel.now_us, self._parameters, self._unsent
        while self._open:
            if self._ready_us > now_us:
                self._send_alarm.ring_by(self._ready_us)
                return
            size = HEADER_BYTES
            ranges: tuple[int, ...] = ()
            if self._early_ranges:
                ranges = tuple(self._early_ranges[: 2 * RANGES_MAX])
                size += RANGE_BOUND_BYTES * len(ranges)
            segments: tuple[Segment, ...] = ()
            if self._lost or len(unsent) > 1:
                segments, size = self._fill(size)
            elif unsent:
                segments = (unsent.pop(),)
                size += SEGMENT_HEADER_BYTES + self._unsent_bytes
                self._unsent_bytes = 0
            if segments:
                self._number += 1
            datagram = _new_tuple(
                Datagram,
                (_DATA, self._connection, self._number, now_us, now_us + self._echo_offset_us,
                 self._highest_number, self._received_below, ranges, segments),
            )  # fmt: skip
            if segments:
                self._flight.append(datagram)
                self._resend_alarm.ring_by(now_us + self._timeout_us)
            rested_us = now_us - self._burst_us
            start_us = self._ready_us if self._ready_us > rested_us else rested_us
            self._ready_us = start_us + size * SECOND_US // parameters.send_rate
            self._link.send(datagram, size, self._remote)
            if self._lost:
                continue
            if not unsent:
                return
            if self._unsent_bytes < parameters.segment_bytes and self._nagle_due_us > now_us:
                self._send_alarm.ring_by(self._nagle_due_us)
                return

    def _fill(self, size: int) -> tuple[tuple[Segment, ...], int]:
        """The segments that fit after `size` bytes, lost ones first, and the datagram's size with them."""
        lost, unsent = self._lost, self._unsent
        room = self._parameters.packet_bytes - SEGMENT_HEADER_BYTES
        segments = []
        resent_bytes = 0
        while lost or unsent:
            length = len((lost or unsent)[0][1])
            if size + length > room:
                break
            size += SEGMENT_HEADER_BYTES + length
            self._unsent_bytes -= length
            if lost:
                resent_bytes += length
            segments.append(heappop(lost) if lost else unsent.popleft())
        if resent_bytes:
            self._bytes_resent += resent_bytes
            if self.on_resend is not None:
                self.on_resend(resent_bytes)
        return tuple(segments), size

    def _resend_overdue(self) -> None:
        now_us, flight = self._kernel.now_us, self._flight
        known_lost = len(self._lost)
        while flight and self._resend_due_us() <= now_us:
            self._settle(flight.popleft().segments)
        if len(self._lost) > known_lost:
            self._timeouts += 1
            self._timeout_us = self._parameters.resend_repeat_us or self._timeout_us
            self._send_alarm.ring_by(now_us)
        if flight:
            self._resend_alarm.ring_by(max(now_us, self._resend_due_us()))

    def _resend_due_us(self) -> int:
        since_us = self._flight[0].sent_us
        if self._parameters.resend_repeat_us is not None:
            since_us = max(since_us, self._progress_us)
        return since_us + self._timeout_us

    def _settle(self, segments: tuple[Segment, ...]) -> None:
        """Segments leave the flight: each is either acknowledged or lost."""
        for segment in segments:
            place, data, _ = segment
            if place < self._acked_below or bisect_right(self._acked_ranges, place) & 1:
                self._queued_bytes -= len(data)
            else:
                self._unsent_bytes += len(data)
                heappush(self._lost, segment)

    def _time_round_trip(self, sample_us: int) -> None:
        """The estimate is the mean of the best two of the last three samples, in whole milliseconds."""
        if sample_us > _ROUND_TRIP_MAX_US:
            sample_us = _ROUND_TRIP_MAX_US
        older_us, old_us = self._samples_us or (sample_us, sample_us)
        self._samples_us = old_us, sample_us
        worst_us = older_us if older_us > old_us else old_us
        best_two_us = older_us + old_us
        if sample_us < worst_us:
            best_two_us += sample_us - worst_us
        self._round_trip_us = round_trip_us = best_two_us // 2000 * 1000
        if self._parameters.resend_repeat_us is None:
            self._timeout_us = 3 * round_trip_us + self._parameters.resend_margin_us

    # Receiving

    def _receive_data(self, datagram: Datagram) -> None:
        _, _, number, sent_us, echo_us, ack_number, ack_below, ranges, segments = datagram
        now_us, flight = self._kernel.now_us, self._flight
        self._echo_offset_us = sent_us - now_us

        if ack_below > self._acked_below:
            self._acked_below = ack_below
            self._progress_us = now_us
            if self._parameters.resend_repeat_us is not None:
                self._timeout_us = self._parameters.resend_first_us
        if ack_number >= self._acked_number:  # otherwise a newer ack has overtaken this one
            self._acked_ranges = ranges
            # Even with no progress: a timeout left too short floods the link, and so prevents progress.
            if ack_number > self._acked_number:
                self._acked_number = ack_number
                self._time_round_trip(now_us - echo_us)
        if flight:
            # The second test catches a copy that was resent while the original's ack was on its way.
            while flight and (flight[0].number <= ack_number or flight[0].segments[-1][0] < ack_below):
                self._settle(flight.popleft().segments)
            if self._lost:
                self._send_alarm.ring_by(now_us)
            if not flight:
                self._resend_alarm.cancel()
            elif flight[0].sent_us + self._timeout_us < self._resend_alarm.due_us:
                self._resend_alarm.ring_by(max(now_us, self._resend_due_us()))

        if number > self._highest_number:
            if number > self._highest_number + 1 or not segments:
                self._send_alarm.ring_by(now_us + self._parameters.gap_report_us)
            self._highest_number = number
        if not segments:
            return
        self._send_alarm.ring_by(now_us + self._parameters.ack_delay_us)
        received = self._messages_received
        for segment in segments:
            place, data, ends_message = segment
            if place == self._received_below and ends_message and not self._partial and not self._early:
                self._received_below = place + 1
                self._messages_received += 1
                self.inbox.append(data)
            elif 0 <= place - self._received_below < WINDOW_SEGMENTS and place not in self._early:
                self._reassemble(segment)
        if self._messages_received != received and self.on_event is not None:
            self.on_event()

    def _reassemble(self, segment: Segment) -> None:
        place, bounds = segment[0], self._early_ranges
        self._early[place] = segment
        # Add the range [place, place + 1), merging it with the ranges that it touches.
        index = bisect_right(bounds, place)
        if index < len(bounds) and bounds[index] == place + 1:
            del bounds[index]
        else:
            bounds.insert(index, place + 1)
        if index and bounds[index - 1] == place:
            del bounds[index - 1]
        else:
            bounds.insert(index, place)
        if place != self._received_below:
            return
        self._received_below = bounds[1]
        del bounds[:2]
        for ready in range(place, self._received_below):
            _, data, ends_message = self._early.pop(ready)
            self._partial.append(data)
            if ends_message:
                self._messages_received += 1
                self.inbox.append(b"".join(self._partial))
                self._partial.clear()

    def _stop_transfer(self) -> None:
        self._open = self._writable = False
        self._unsent_bytes = self._queued_bytes = 0
        for held in (self._unsent, self._flight, self._lost, self._early, self._early_ranges, self._partial):
            held.clear()
        for alarm in (self._send_alarm, self._resend_alarm):
            alarm.cancel()
            alarm.callback = ignore  # the kernel keeps alarms for ever, but need not keep this end
