"""Reading a capture back as the game's messages."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING

from harness.errors import BadInput
from harness.explain.capture import notes
from harness.explain.wiretap import method_hashes
from netem import SECOND_US, Datagram
from netem.capture import Reassembler
from netem.datagram import MAGIC
from peers.game.basics.hashing import name_of, stable_hash

if TYPE_CHECKING:
    from scapy.packet import Packet

    from netem.capture.files import UdpPacket


@dataclass(frozen=True)
class CapturedMessage:
    """One of the game's messages. `connection` and `serial` are those of the trace's `MessageSent`."""

    time: float
    """When its last byte first left the sender."""
    sender: str
    receiver: str
    connection: int
    serial: int
    name: str
    routed: str
    """The method inside a `RoutedRPC`, else empty."""
    data: bytes
    short_counts: bool = True

    def decode(self) -> "Packet":
        """The message as scapy layers."""
        from harness.explain.capture.layers import GameMessage, OldGameMessage

        return (GameMessage if self.short_counts else OldGameMessage)(self.data)


class CaptureReader:
    """Iterate over it once, then read its counts."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.datagrams = self.others = self.end_us = 0
        self.streams: dict[tuple[str, str, int], Reassembler] = defaultdict(Reassembler)
        self._stream = stream
        self._names: dict[tuple[str, str], str] = {}

    def name_of(self, name_hash: int) -> str:
        return self._names.get(("hash", str(name_hash))) or name_of(name_hash)

    def __iter__(self) -> Iterator[CapturedMessage]:
        from netem.capture.files import read_packets

        try:
            for packet in read_packets(self._stream):
                if packet and packet.payload.startswith(notes.MAGIC):
                    self._learn(packet.payload)
                elif packet and packet.payload.startswith(MAGIC):
                    yield from self._messages_in(packet)
                else:
                    self.others += 1
        except ValueError as error:
            raise BadInput(str(error)) from None
        if self.others and not self.datagrams:
            raise BadInput(
                "this capture was not written by `zdolab run --pcap`; the real game's traffic is encrypted"
            )

    def _learn(self, payload: bytes) -> None:
        for what, which, name in notes.unpack_notes(payload):
            self._names[what, which] = name
            if what == "hash":
                stable_hash(name)  # from now on the scapy layers can show this name

    def _messages_in(self, packet: "UdpPacket") -> Iterator[CapturedMessage]:
        datagram = Datagram.decode(packet.payload)
        self.datagrams += 1
        self.end_us = packet.time_us
        hosts = str(packet.source[0]), str(packet.destination[0])
        sender, receiver = (self._names.get(("peer", host), host) for host in hosts)
        way = sender, receiver, datagram.connection
        for serial, data in self.streams[way].feed(datagram.segments):
            method, routed = method_hashes(data)
            name = self.name_of(method) if method else "ping"
            inner = "" if routed is None else self.name_of(routed)
            short_counts = self._names.get(("option", "counts")) != "byte"
            yield CapturedMessage(packet.time_us / SECOND_US, *way, serial, name, inner, data, short_counts)


def read_capture(path: str | os.PathLike[str]) -> Iterator[CapturedMessage]:
    """The game's messages in a file from `zdolab run --pcap`, each once, in the order of sending."""
    try:
        with Path(path).open("rb") as stream:
            yield from CaptureReader(stream)
    except OSError as error:
        raise BadInput(f"cannot read it: {error.strerror}", os.fspath(path)) from None
    except BadInput as error:
        raise error.at(os.fspath(path), None) from None
