"""ZRpc: named calls over one connection, with the ping and its timeout."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from peers.game.basics.hashing import HASHES, name_of
from peers.game.basics.status import ConnectionStatus, status_name
from peers.game.basics.zpackage import EndOfStream, ZPackage
from peers.game.events import JoinRefused, MessageHeld, MessageIgnored, MessageReceived, SocketWrapped
from peers.game.netcode.rpc_arguments import Handler, make_handler, pack_arguments
from peers.game.netcode.zsocket import Socket, ZSocket, message_names
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.game import Game
    from peers.game.netcode.znet_peer import ZNetPeer

_PING, _PONG = bytes(4) + b"\1", bytes(4) + b"\0"


class ZRpc:
    def __init__(self, game: "Game", peer: "ZNetPeer", socket: ZSocket) -> None:
        self.game = game
        self.peer = peer
        self.wire = socket
        """The real socket, whatever mods have wrapped around it."""
        self._socket: Socket = socket
        self.timeout = 90.0 if game.machine.crossplay else 30.0
        self.timed_out = False
        self.due = 0
        """The next frame in which `update` can have work."""
        self.handlers: dict[int, Handler] = {}
        self._ping_frames = game.loop.frames_over(1.0)
        self.last_reply = game.loop.frame
        self._next_ping = self.last_reply + self._ping_frames

    @property
    def socket(self) -> Socket:
        return self._socket

    @socket.setter
    def socket(self, socket: Socket) -> None:
        self._socket = inner = socket
        layers = 0
        while inner := getattr(inner, "original", None):  # type: ignore[assignment]
            layers += 1
        self.game.emit(SocketWrapped(self.wire.remote, layers))
        self.wire.wake()

    def register(self, name: str, handler: Callable[..., object], *types: Any) -> None:
        """Call `handler(rpc, *arguments)` for `name`, reading `types`. It replaces an earlier one."""
        self.handlers[HASHES[name]] = make_handler(self.game, name, handler, types, most=4)

    def unregister(self, name: str) -> None:
        self.handlers.pop(HASHES[name], None)

    def get_time_since_last_ping(self) -> float:
        """Seconds since the last reply."""
        return (self.game.loop.frame - self.last_reply) * self.game.delta_time

    def is_connected(self) -> bool:
        return self._socket.is_connected()

    @patchable
    def invoke(self, method: str, *parameters: Any) -> None:
        socket, wire = self._socket, self.wire
        if not socket.is_connected():
            return
        message = HASHES[method].to_bytes(4, "little", signed=True) + pack_arguments(
            self.game, method, parameters
        )
        if method == "Error" and parameters and isinstance(parameters[0], int):
            self.game.emit(JoinRefused(self.peer.name, status_name(parameters[0])))
        sent = wire.sent
        socket.send(message)
        if socket is not wire and wire.sent == sent:
            self.game.emit(MessageHeld(wire.remote, *message_names(message)))

    @patchable
    def update(self, frame: int) -> None:
        """Handle all that has arrived, then ping or time out."""
        while (message := self._socket.recv()) is not None:
            if message == _PONG:
                self.last_reply = frame
            elif message == _PING:
                self._socket.send(_PONG)
            else:
                self._receive(message)
        if frame >= self._next_ping:
            self._next_ping = frame + self._ping_frames
            self._socket.send(_PING)
        deadline = self.last_reply + int(self.timeout * 1e6) // self.game.loop.frame_us + 1
        if frame >= deadline and not self.timed_out:
            self.timed_out = True
            self.game.log.warning("ZRpc timeout detected")
            self._socket.close()
        self.due = self._next_ping if self._next_ping < deadline else deadline
        if self._socket is not self.wire and self._socket.needs_polling():
            self.due = frame + 1

    def _receive(self, message: bytes) -> None:
        game, wire = self.game, self.wire
        name = message_names(message)[0]
        game.cause = game.emit(
            tuple.__new__(MessageReceived, (wire.remote, wire.connection, wire.received, name))
        )
        try:
            self.handle_package(ZPackage(message))
        except Exception as error:
            game.report_error(error, name)
            if "in_arguments" in vars(error) and not game.is_server:
                game.connection_status = ConnectionStatus.ERROR_VERSION
        game.cause = 0

    @patchable
    def handle_package(self, package: ZPackage) -> None:
        method = package.read_int()
        handler = self.handlers.get(method)
        if handler is None:
            routed = message_names(package.get_array())[1]
            self.game.emit(MessageIgnored(self.wire.remote, name_of(method), routed))
        elif handler.mod_id:
            self.game.call_as(handler.mod_id, self.run, handler, package)
        else:
            self.run(handler, package)

    def run(self, handler: Handler, package: ZPackage) -> None:
        try:
            arguments = handler.read_arguments(package)
        except EndOfStream as error:
            # Only this is taken for another version. A handler that reads too far is merely logged.
            vars(error)["in_arguments"] = True
            raise
        handler.function(self, *arguments)
