"""ZNetPeer: the other end of one connection."""

from typing import TYPE_CHECKING

from peers.game.basics.values import NO_ID, ORIGIN, Long, Vector3
from peers.game.basics.zones import CLASSIC, zone_of
from peers.game.netcode.zrpc import ZRpc
from peers.game.netcode.zsocket import Socket, ZSocket

if TYPE_CHECKING:
    from peers.game.game import Game
    from peers.game.netcode.zdo_peer import ZDOPeer


class ZNetPeer:
    def __init__(self, game: "Game", socket: ZSocket, server: bool) -> None:
        self.game = game
        self.name = socket.remote
        self.rpc = ZRpc(game, self, socket)
        self.server = server
        """Whether the other end is the server."""
        self.uid = Long(0)
        """Its session id, once its `PeerInfo` was accepted."""
        self.player_name = ""
        self.character_id = NO_ID
        self.public_ref_pos = False
        self.server_synced_player_data: dict[str, str] = {}
        self.simulation_distance = CLASSIC
        self.zdo_peer: ZDOPeer | None = None
        self.zone = zone_of(ORIGIN)
        self._ref_pos = ORIGIN

    @property
    def socket(self) -> Socket:
        return self.rpc.socket

    @socket.setter
    def socket(self, socket: Socket) -> None:
        self.rpc.socket = socket

    @property
    def ref_pos(self) -> Vector3:
        """Where it last said that it was."""
        return self._ref_pos

    @ref_pos.setter
    def ref_pos(self, position: Vector3) -> None:
        self._ref_pos = position
        if zone_of(position) != self.zone:
            self.zone = zone_of(position)
            self.game.zdo_man.follow(self)

    def is_ready(self) -> bool:
        return self.uid != 0
