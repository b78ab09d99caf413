"""The figures that make the reliable stream act like one transport or another."""

from dataclasses import dataclass, fields

from netem import datagram


@dataclass(frozen=True, kw_only=True)
class StreamParameters:
    """The defaults are those of Valve's GameNetworkingSockets. Vary them with `dataclasses.replace`."""

    send_rate: int = 256 * 1024
    """Bytes of UDP payload a second."""
    burst_bytes: int = 1248
    """The credit that an idle sender saves up."""
    packet_bytes: int = 1300
    segment_bytes: int = 1137
    message_bytes_max: int = 512 * 1024
    buffer_bytes: int = 512 * 1024
    """The most that may wait to be sent or resent. Bytes in flight do not count."""
    nagle_us: int = 5_000
    ack_delay_us: int = 50_000
    gap_report_us: int = 3_000
    resend_first_us: int = 1_000_000
    """The resend timeout until a round trip is timed; after that, three round trips and the margin."""
    resend_margin_us: int = 60_000
    resend_repeat_us: int | None = None
    """If set, round trips play no part: resend after `resend_first_us` without progress, then this often."""
    queue_divisor: int = 1
    """`Endpoint.queued_bytes` reports the true figure divided by this."""
    retry_us: int = 500_000
    """Between connection requests, and between close notices."""
    give_up_us: int = 10_000_000
    """How long connecting, lingering without progress, and announcing a close each go on."""

    def __post_init__(self) -> None:
        may_be_zero = ("burst_bytes", "nagle_us", "ack_delay_us", "gap_report_us")
        for field in fields(self):
            value, least = getattr(self, field.name), 0 if field.name in may_be_zero else 1
            if value is None and field.default is None:
                continue
            if not isinstance(value, int) or value < least:
                raise ValueError(f"{field.name}={value!r} must be a whole number, at least {least}")
        acks = 2 * datagram.RANGES_MAX * datagram.RANGE_BOUND_BYTES
        room = self.packet_bytes - datagram.HEADER_BYTES - acks - datagram.SEGMENT_HEADER_BYTES
        if self.segment_bytes > (most := min(room, datagram.SEGMENT_BYTES_MAX)):
            raise ValueError(f"segment_bytes={self.segment_bytes} must be at most {most} to fit packet_bytes")


STEAM = StreamParameters(send_rate=153_600)

# The relay's own rate and limits are unknown, so it keeps Steam's rate and refuses nothing.
CROSSPLAY = StreamParameters(
    send_rate=153_600,
    message_bytes_max=1 << 30,
    buffer_bytes=1 << 30,
    resend_first_us=3_000_000,
    resend_repeat_us=1_000_000,
    queue_divisor=4,
)
