"""ZRoutedRpc: calls to any peer, or to an object on one, by way of the server."""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from peers.game.basics.hashing import HASHES, name_of
from peers.game.basics.values import NO_ID, ZDOID, Long
from peers.game.basics.zpackage import ZPackage
from peers.game.events import RpcDropped, RpcHandled, RpcInvoked
from peers.game.netcode.rpc_arguments import Handler, make_handler, pack_arguments
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.game import Game
    from peers.game.netcode.znet_peer import ZNetPeer
    from peers.game.netcode.zrpc import ZRpc

EVERYBODY = 0
_HEAD = struct.Struct("<qqqqIi")


@dataclass(slots=True, weakref_slot=True)
class RoutedRPCData:
    msg_id: int
    sender_peer_id: int
    target_peer_id: int
    target_zdo: ZDOID
    method_hash: int
    parameters: ZPackage

    @property
    def method(self) -> str:
        return name_of(self.method_hash)

    def serialize(self, package: ZPackage) -> None:
        ids = self.msg_id, self.sender_peer_id, self.target_peer_id, *self.target_zdo
        package.write_raw(_HEAD.pack(*ids, self.method_hash))
        package.write_package(self.parameters)

    @classmethod
    def deserialize(cls, package: ZPackage) -> "RoutedRPCData":
        msg_id, sender, target, user, number, method = package.read_struct(_HEAD)
        return cls(msg_id, sender, target, ZDOID(user, number), method, package.read_package())

    def identity(self) -> tuple[int, int, str, ZDOID | None]:
        """The first fields of each of its events."""
        return self.sender_peer_id, self.msg_id, self.method, self.target_zdo or None


def add_handler(
    game: "Game", table: dict[int, Handler], name: str, handler: Callable[..., object], types: tuple[Any, ...]
) -> None:
    if HASHES[name] in table:
        raise ValueError(f"the RPC {name} is already registered")
    table[HASHES[name]] = make_handler(game, name, handler, types, most=6)


def run_handler(game: "Game", handler: Handler, data: RoutedRPCData, as_owner: bool) -> None:
    def run() -> None:
        game.cause = game.emit(RpcHandled(*data.identity(), as_owner))
        data.parameters.position = 0
        handler.function(Long(data.sender_peer_id), *handler.read_arguments(data.parameters))

    outer = game.cause
    try:
        game.call_as(handler.mod_id, run)
    finally:
        game.cause = outer


class ZRoutedRpc:
    def __init__(self, game: "Game", session_id: int) -> None:
        self.game = game
        self.id = session_id
        self.peers: dict[int, ZNetPeer] = {}
        self.on_new_peer: list[Callable[[Long], object]] = []
        self.handlers: dict[int, Handler] = {}
        self._calls = 0

    def register(self, name: str, handler: Callable[..., object], *types: Any) -> None:
        """Call `handler(sender, *arguments)` for `name`, reading `types`. Registering twice raises."""
        add_handler(self.game, self.handlers, name, handler, types)

    @patchable
    def add_peer(self, peer: "ZNetPeer") -> None:
        self.peers[peer.uid] = peer
        peer.rpc.register("RoutedRPC", self.rpc_routed_rpc, ZPackage)
        for listener in self.on_new_peer:
            listener(peer.uid)

    @patchable
    def remove_peer(self, peer: "ZNetPeer") -> None:
        self.peers.pop(peer.uid, None)

    def get_server_peer_id(self) -> Long:
        return Long(self.id if self.game.is_server else next(iter(self.peers), 0))

    @patchable
    def invoke_routed_rpc(self, target_peer_id: int, method: str, *parameters: Any) -> None:
        """Call a peer by session id, or `EVERYBODY`. This peer's own handler runs at once."""
        self.invoke_on(target_peer_id, NO_ID, method, *parameters)

    @patchable
    def invoke_on_server(self, method: str, *parameters: Any) -> None:
        self.invoke_on(self.get_server_peer_id(), NO_ID, method, *parameters)

    @patchable
    def invoke_on(self, target_peer_id: int, target_zdo: ZDOID, method: str, *parameters: Any) -> None:
        """The game's full `InvokeRoutedRPC`, which the shorter forms and `ZNetView.invoke_rpc` go through."""
        self._calls += 1
        target, game = int(target_peer_id), self.game
        arguments = ZPackage(pack_arguments(game, method, parameters))
        data = RoutedRPCData(self.id + self._calls, self.id, target, target_zdo, HASHES[method], arguments)
        outer, game.cause = game.cause, game.emit(RpcInvoked(*data.identity(), target))
        try:
            if target in (self.id, EVERYBODY):
                self.handle_routed_rpc(data)
            if target != self.id:
                self.route_rpc(data)
        finally:
            game.cause = outer

    @patchable
    def route_rpc(self, rpc_data: RoutedRPCData) -> None:
        target, sender = rpc_data.target_peer_id, rpc_data.sender_peer_id
        if self.game.is_server and target != EVERYBODY:
            receivers = [self.peers[target]] if target in self.peers else []
        else:
            receivers = [peer for uid, peer in self.peers.items() if uid != sender]
        if not receivers and target != EVERYBODY:
            self.game.emit(RpcDropped(*rpc_data.identity(), "no such peer"))
        package = ZPackage()
        rpc_data.serialize(package)
        for peer in receivers:
            peer.rpc.invoke("RoutedRPC", package)

    @patchable
    def rpc_routed_rpc(self, rpc: "ZRpc", pkg: ZPackage) -> None:
        data = RoutedRPCData.deserialize(pkg)
        if data.target_peer_id in (self.id, EVERYBODY):
            self.handle_routed_rpc(data)
        if self.game.is_server and data.target_peer_id != self.id:
            self.route_rpc(data)

    @patchable
    def handle_routed_rpc(self, data: RoutedRPCData) -> None:
        if not data.target_zdo:
            if handler := self.handlers.get(data.method_hash):
                run_handler(self.game, handler, data, False)
            else:
                self.game.emit(RpcDropped(*data.identity(), "no handler"))
            return
        zdo = self.game.zdo_man.get_zdo(data.target_zdo)
        if zdo is None or zdo.instance is None:
            self.game.emit(RpcDropped(*data.identity(), "no instance" if zdo else "no record"))
        else:
            zdo.instance.handle_routed_rpc(data)
