"""Packages of any size, as Jotunn and ServerSync both send them: compressed, sliced and paced."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from peers.game import ConnectionStatus, Coroutine, Game, ZNetPeer, ZPackage
from peers.game.basics.deflate import deflate

FRAGMENT, COMPRESSED = 2, 4
COMPRESS_OVER_BYTES = 10_000
SLICE_BYTES = 250_000
QUEUE_BYTES_MAX = 20_000
STALL_SECONDS = 30.0
PARTIAL_SECONDS = 60.0
_RAW_DEFLATE = -zlib.MAX_WBITS


@dataclass
class _Partial:
    expires: float
    slices: dict[int, bytes] = field(default_factory=dict)


class BulkTransfer:
    """Both ends of one named channel. A package starts with a flag byte, in which 2 and 4 are ours."""

    def __init__(
        self,
        game: Game,
        name: str,
        deliver: Callable[[ZNetPeer, ZPackage], object],
        warn: Callable[[str], object],
    ) -> None:
        self._game = game
        self._name = name
        self._deliver = deliver
        self._warn = warn
        self._transfers = 0
        self._partials: dict[tuple[int, int], _Partial] = {}

    def send(self, peers: Iterable[ZNetPeer], package: ZPackage) -> Coroutine:
        """Ends once each peer has been sent all of it, or has gone."""
        messages = self._slices(_compressed(package))
        writers = [self._write(peer, messages) for peer in peers if peer.is_ready()]
        while writers := [writer for writer in writers if next(writer, False)]:
            yield None

    def _slices(self, package: ZPackage) -> list[ZPackage]:
        if len(package) <= SLICE_BYTES:
            return [package]
        self._transfers += 1
        data, messages = package.get_array(), []
        starts = range(0, len(data), SLICE_BYTES)
        for index, start in enumerate(starts):
            message = ZPackage(bytes([FRAGMENT]))
            message.write_long(self._transfers)
            message.write_int(index)
            message.write_int(len(starts))
            message.write_bytes(data[start : start + SLICE_BYTES])
            messages.append(message)
        return messages

    def _write(self, peer: ZNetPeer, messages: list[ZPackage]) -> Iterator[bool]:
        """Yields True for each frame that it must wait."""
        game = self._game
        for index, message in enumerate(messages):
            if index:
                yield True
            deadline = game.time + STALL_SECONDS
            while peer.socket.is_connected() and peer.socket.get_send_queue_size() > QUEUE_BYTES_MAX:
                if game.time > deadline:
                    reason = f"sending {self._name} stalled for {STALL_SECONDS:g} s"
                    self._warn(f"Disconnecting {peer.uid}: {reason}")
                    peer.rpc.invoke("Error", int(ConnectionStatus.ERROR_CONNECT_FAILED))
                    game.znet.disconnect(peer, reason)
                    return
                yield True
            if not peer.socket.is_connected():
                return
            self._deliver(peer, message)

    def receive(self, sender: int, message: ZPackage) -> ZPackage | None:
        """The package as it was given to `send`, or None while slices are missing."""
        data = message.get_array()
        if data and data[0] & FRAGMENT:
            data = self._reassemble(sender, ZPackage(data[1:]))
        if data and data[0] & COMPRESSED:
            data = zlib.decompress(ZPackage(data[1:]).read_bytes(), _RAW_DEFLATE)
        return ZPackage(data) if data else None

    def _reassemble(self, sender: int, message: ZPackage) -> bytes:
        now = self._game.time
        self._partials = {key: each for key, each in self._partials.items() if each.expires > now}
        key, index, total = (sender, message.read_long()), message.read_int(), message.read_int()
        slices = self._partials.setdefault(key, _Partial(now + PARTIAL_SECONDS)).slices
        if index in slices:
            self._warn(f"Received slice {index} of a {self._name} package twice")
            return b""
        slices[index] = message.read_bytes()
        if len(slices) < total:
            return b""
        del self._partials[key]
        return b"".join(slices[index] for index in sorted(slices))


def _compressed(package: ZPackage) -> ZPackage:
    if len(package) <= COMPRESS_OVER_BYTES:
        return package
    compressed = ZPackage(bytes([COMPRESSED]))
    compressed.write_bytes(deflate(package.get_array()))
    return compressed
