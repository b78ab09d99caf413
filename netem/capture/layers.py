"""scapy layers for the framing in `netem.datagram`."""

from typing import ClassVar

from scapy import fields
from scapy.packet import Packet

from netem.datagram import FRAMING_VERSION, MAGIC, DatagramKind


class Part(Packet):
    """One of several in a list: what follows it is the next one, and not its payload."""

    def extract_padding(self, s: bytes) -> tuple[bytes, bytes | None]:
        return b"", s


class StreamSegment(Part):
    name = "segment"
    fields_desc: ClassVar = [
        fields.LEIntField("place", 0),
        fields.BitField("ends_message", 1, 1, tot_size=-2),
        fields.BitFieldLenField("length", None, 15, length_of="data", end_tot_size=-2),
        fields.StrLenField("data", b"", length_from=lambda segment: segment.length),
    ]


class StreamDatagram(Packet):
    name = "zdolab stream"
    fields_desc: ClassVar = [
        fields.StrFixedLenField("magic", MAGIC, len(MAGIC)),
        fields.ByteField("version", FRAMING_VERSION),
        fields.ByteEnumField("kind", 0, {kind.value: kind.name for kind in DatagramKind}),
        fields.LEShortField("connection", 0),
        fields.LEIntField("number", 0),
        fields.LESignedLongField("sent_us", 0),
        fields.LESignedLongField("echo_us", 0),
        fields.LEIntField("ack_number", 0),
        fields.LEIntField("ack_below", 0),
        fields.FieldLenField("ranges", None, count_of="ack_offsets", fmt="B", adjust=lambda _, n: n // 2),
        fields.FieldListField(
            "ack_offsets", [], fields.LEShortField("offset", 0), count_from=lambda packet: 2 * packet.ranges
        ),
        fields.PacketListField("segments", [], StreamSegment, max_count=1000),
    ]
