"""The stream's datagrams and their framing, which is our own and not Steam's."""

import struct
from enum import IntEnum
from typing import NamedTuple

MAGIC = b"zl"
FRAMING_VERSION = 1

# Magic, version, kind, connection, number, sent_us, echo_us, ack_number, ack_below, count of ranges.
_HEADER = struct.Struct("<2sBBHIqqIIB")
_SEGMENT_HEADER = struct.Struct("<IH")
_ENDS_MESSAGE = 0x8000

HEADER_BYTES = _HEADER.size
SEGMENT_HEADER_BYTES = _SEGMENT_HEADER.size
SEGMENT_BYTES_MAX = _ENDS_MESSAGE - 1
RANGE_BOUND_BYTES = 2
RANGES_MAX = 30
WINDOW_SEGMENTS = 0xFFFF
"""How far past `ack_below` a range can reach."""

Segment = tuple[int, bytes, bool]
"""Its place in the stream (from 0), its bytes, and whether it ends a message."""


class DatagramKind(IntEnum):
    DATA = 0
    """Segments and acks. With no segments it is a bare ack."""
    CONNECT = 1
    ACCEPT = 2
    CLOSE = 3
    CLOSE_ACK = 4


class Datagram(NamedTuple):
    """One UDP payload. Links carry the object itself; only a capture needs the bytes."""

    kind: DatagramKind
    connection: int = 0
    number: int = 0
    """How many datagrams with segments this end has sent, this one included."""
    sent_us: int = 0
    echo_us: int = 0
    """`sent_us` of the last datagram received, plus the time since its arrival: times the round trip."""
    ack_number: int = 0
    """The highest `number` received. Whatever was sent up to it and is not acked has been lost."""
    ack_below: int = 0
    """Every segment below this one has arrived."""
    ack_ranges: tuple[int, ...] = ()
    """Segments that arrived beyond a gap, as start, end, start, end... (ends excluded)."""
    segments: tuple[Segment, ...] = ()

    @property
    def size(self) -> int:
        """The length of `encode()`."""
        payload = sum(SEGMENT_HEADER_BYTES + len(data) for _, data, _ in self.segments)
        return HEADER_BYTES + RANGE_BOUND_BYTES * len(self.ack_ranges) + payload

    def encode(self) -> bytes:
        offsets = [bound - self.ack_below for bound in self.ack_ranges]
        parts = [
            _HEADER.pack(MAGIC, FRAMING_VERSION, *self[:7], len(offsets) // 2),
            struct.pack(f"<{len(offsets)}H", *offsets),
        ]
        for place, data, ends_message in self.segments:
            parts += _SEGMENT_HEADER.pack(place, len(data) | _ENDS_MESSAGE * ends_message), data
        return b"".join(parts)

    @classmethod
    def decode(cls, data: bytes) -> "Datagram":
        """The reverse of `encode`. Raises ValueError for any other bytes."""
        if data[: len(MAGIC)] != MAGIC:
            raise ValueError(f"not a zdolab datagram: it does not start with {MAGIC!r}")
        try:
            _, version, kind, connection, number, sent_us, echo_us, ack_number, below, count = (
                _HEADER.unpack_from(data)
            )
            if version != FRAMING_VERSION:
                raise ValueError(f"the datagram has framing version {version}, not {FRAMING_VERSION}")
            offsets = struct.unpack_from(f"<{2 * count}H", data, HEADER_BYTES)
            segments = _decode_segments(data, HEADER_BYTES + RANGE_BOUND_BYTES * len(offsets))
        except struct.error:
            raise ValueError("the datagram is cut short in a header") from None
        ranges = tuple(below + offset for offset in offsets)
        return cls(
            DatagramKind(kind), connection, number, sent_us, echo_us, ack_number, below, ranges, segments
        )


def _decode_segments(data: bytes, start: int) -> tuple[Segment, ...]:
    segments = []
    while start < len(data):
        place, length = _SEGMENT_HEADER.unpack_from(data, start)
        start += SEGMENT_HEADER_BYTES
        end = start + (length & SEGMENT_BYTES_MAX)
        if end > len(data):
            raise ValueError(f"the datagram is cut short in segment {place}")
        segments.append((place, data[start:end], length >= _ENDS_MESSAGE))
        start = end
    return tuple(segments)
