"""The game's socket: whole messages over one end of the reliable stream."""

import struct
import zlib
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from netem import STEAM, Endpoint, StreamState
from peers.game.basics.hashing import name_of
from peers.game.events import MessageSent, MessageStuck, Resent
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.game import Game

_HASH = struct.Struct("<i")
_NAMES_BY_HEAD = {bytes(4): "ping"}
_ROUTED_METHOD_AT = 44
_CLOSE_WAIT_US = 100_000
_OPEN = StreamState.OPEN


def message_names(message: bytes) -> tuple[str, str]:
    """A message's RPC name, and for `RoutedRPC` the name of the method inside."""
    head = message[:4]
    name = _NAMES_BY_HEAD.get(head)
    if name is None:
        method = int.from_bytes(head, "little", signed=True)
        name = name_of(method)
        if name != f"#{method}":
            _NAMES_BY_HEAD[head] = name
    if name == "RoutedRPC" and len(message) >= _ROUTED_METHOD_AT + 4:
        return name, name_of(_HASH.unpack_from(message, _ROUTED_METHOD_AT)[0])
    return name, ""


class Socket(Protocol):
    """The game's `ISocket`."""

    def send(self, message: bytes) -> None: ...
    def recv(self) -> bytes | None: ...
    def flush(self) -> None: ...
    def close(self) -> None: ...
    def is_connected(self) -> bool: ...
    def get_send_queue_size(self) -> int: ...
    def get_host_name(self) -> str: ...
    def needs_polling(self) -> bool: ...


class ZSocket:
    def __init__(
        self, game: "Game", endpoint: Endpoint, remote: str, host_name: str, connection: int
    ) -> None:
        self.game = game
        self.endpoint = endpoint
        self.remote = remote
        """The other machine's name in the trace."""
        self.connection = connection
        self.sent = 0
        self.received = 0
        self.wake: Callable[[], object] = lambda: None
        self._host_name = host_name
        self.stuck: deque[bytes] = deque()
        """The game's send queue. Between calls it holds only what the transport has refused so far."""
        self.closed = False
        endpoint.on_resend = lambda size: game.emit(Resent(remote, size))
        if not game.machine.crossplay and (rate := self.send_rate()) != STEAM.send_rate:
            endpoint.set_send_rate(max(rate, 1024))

    @patchable
    def send_rate(self) -> int:
        """A constant in the game's `RegisterGlobalCallbacks`."""
        return STEAM.send_rate

    @patchable
    def send(self, message: bytes) -> None:
        if self.closed or self.endpoint.state is not _OPEN:
            return
        self.sent += 1
        name, routed = message_names(message)
        size, crc, queued = len(message), zlib.crc32(message), self.endpoint.queued_bytes
        fields = self.remote, self.connection, self.sent, name, routed, size, crc, queued
        self.game.emit(tuple.__new__(MessageSent, fields))
        is_first = not self.stuck
        self.stuck.append(message)
        if is_first:
            self.send_queued_packages()
            if self.stuck:
                self.game.emit(MessageStuck(self.remote, len(message)))
                self.wake()

    def retry(self) -> None:
        """Offer refused messages again, in order."""
        self.game.guarded("", "ZSocket.send_queued_packages", self.send_queued_packages)

    @patchable
    def send_queued_packages(self) -> None:
        while self.stuck and not self.closed and self.endpoint.send(self.stuck[0]):
            self.stuck.popleft()

    @patchable
    def recv(self) -> bytes | None:
        if self.endpoint.inbox and not self.closed:
            self.received += 1
            return self.endpoint.inbox.popleft()
        return None

    def flush(self) -> None:
        self.retry()
        self.endpoint.flush()

    @patchable
    def close(self) -> None:
        """The game flushes, waits a moment and closes. What has not got through by then is lost."""
        if not self.closed:
            self.flush()
            self.closed = True
            self.endpoint.close(_CLOSE_WAIT_US)
            self.wake()

    def is_connected(self) -> bool:
        return not self.closed and self.endpoint.state is _OPEN

    @patchable
    def get_send_queue_size(self) -> int:
        """Unsent and unacknowledged bytes."""
        return self.endpoint.queued_bytes + (sum(map(len, self.stuck)) if self.stuck else 0)

    def get_host_name(self) -> str:
        """The other end's platform id."""
        return self._host_name

    def needs_polling(self) -> bool:
        return False


class SocketWrapper:
    """Passes everything to `original`. Assign a subclass to `rpc.socket` to hold or change messages."""

    def __init__(self, original: Socket) -> None:
        self.original = original

    def send(self, message: bytes) -> None:
        self.original.send(message)

    def recv(self) -> bytes | None:
        return self.original.recv()

    def flush(self) -> None:
        self.original.flush()

    def close(self) -> None:
        self.original.close()

    def is_connected(self) -> bool:
        return self.original.is_connected()

    def get_send_queue_size(self) -> int:
        return self.original.get_send_queue_size()

    def get_host_name(self) -> str:
        return self.original.get_host_name()

    def needs_polling(self) -> bool:
        """Whether `recv` may have something in a frame in which nothing arrived."""
        return type(self).recv is not SocketWrapper.recv or self.original.needs_polling()
