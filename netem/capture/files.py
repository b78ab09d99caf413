"""UDP packets in capture files.

The IPv4 and UDP headers are packed here, since importing scapy's own layers for them reads the
machine's interfaces and routes.
"""

import struct
from collections.abc import Iterator
from ipaddress import IPv4Address
from typing import IO, Any, NamedTuple

from scapy.error import Scapy_Exception
from scapy.utils import RawPcapReader, RawPcapWriter

from netem.kernel import SECOND_US

_RAW_IP = 101
_IP, _UDP = struct.Struct("!BBHHHBBH4s4s"), struct.Struct("!HHHH")
_PLAIN_IPV4, _DO_NOT_FRAGMENT, _HOPS, _UDP_PROTOCOL = 0x45, 0x4000, 64, 17
_HEADERS_BYTES = _IP.size + _UDP.size

Address = tuple[IPv4Address, int]


class UdpPacket(NamedTuple):
    time_us: int
    source: Address
    destination: Address
    payload: bytes


class CaptureWriter:
    """Writes a pcap file of raw IPv4 to a stream, which it leaves open."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._writer = RawPcapWriter(stream, linktype=_RAW_IP, endianness="<")
        self._writer.write_header(None)

    def write(self, packet: UdpPacket) -> None:
        time_us, (source, source_port), (destination, port), payload = packet
        first = _PLAIN_IPV4, 0, _HEADERS_BYTES + len(payload), 0, _DO_NOT_FRAGMENT, _HOPS, _UDP_PROTOCOL
        hosts = source.packed, destination.packed
        # The ones' complement sum of 16-bit words is the whole number modulo 0xFFFF.
        checksum = -int.from_bytes(_IP.pack(*first, 0, *hosts), "big") % 0xFFFF
        headers = _IP.pack(*first, checksum, *hosts) + _UDP.pack(
            source_port, port, _UDP.size + len(payload), 0
        )
        seconds, microseconds = divmod(time_us, SECOND_US)
        self._writer.write_packet(headers + payload, sec=seconds, usec=microseconds)


def read_packets(stream: IO[bytes]) -> Iterator[UdpPacket | None]:
    """Each packet of a pcap or pcapng file; None for one that is cut short or no UDP over raw IPv4.

    Raises ValueError if the file is no capture.
    """
    try:
        reader: Any = RawPcapReader(stream)  # type: ignore[arg-type]
        for data, about in reader:
            if hasattr(about, "sec"):
                time_us = about.sec * SECOND_US + about.usec // (1000 if reader.nano else 1)
            else:
                time_us = ((about.tshigh or 0) << 32 | (about.tslow or 0)) * SECOND_US // about.tsresol
            yield _unpack(time_us, data)
    except (Scapy_Exception, EOFError, struct.error) as error:
        raise ValueError(f"this capture is damaged ({error})") from None


def _unpack(time_us: int, data: bytes) -> UdpPacket | None:
    if len(data) < _HEADERS_BYTES:
        return None
    version, _, length, _, _, _, protocol, _, source, destination = _IP.unpack_from(data)
    if (version, protocol, length) != (_PLAIN_IPV4, _UDP_PROTOCOL, len(data)):
        return None
    source_port, port, _, _ = _UDP.unpack_from(data, _IP.size)
    return UdpPacket(
        time_us, (IPv4Address(source), source_port), (IPv4Address(destination), port), data[_HEADERS_BYTES:]
    )
