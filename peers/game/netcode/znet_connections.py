"""ZNet, second part: connections frame by frame, and the reports that go out every two seconds."""

from collections import deque
from typing import TYPE_CHECKING

from netem import StreamState
from netem.kernel import NEVER
from peers.game.basics.status import ConnectionStatus
from peers.game.basics.values import NO_ID, ZDOID, Double
from peers.game.basics.zpackage import ZPackage
from peers.game.events import PeerDropped
from peers.game.netcode.player_list import PlayerInfo, pack_players, read_players
from peers.game.netcode.znet_clock import ZNetClock, znet_method
from peers.game.netcode.znet_peer import ZNetPeer
from peers.game.netcode.zrpc import ZRpc
from peers.game.netcode.zsocket import ZSocket

if TYPE_CHECKING:
    from peers.game.game import Game
    from peers.game.netcode.zdo import ZDO

REPORT_SECONDS = 2.0


class ZNetConnections(ZNetClock):
    def __init__(self, game: "Game", session_id: int) -> None:
        super().__init__(game, session_id)
        self.peers: list[ZNetPeer] = []
        """Every open connection, ready or not."""
        self.character_id = NO_ID
        self.public_reference_position = False
        self.server_synced_player_data: dict[str, str] = {}
        self.last_net_time = 0.0
        self.have_stopped = False
        self._ready: dict[int, ZNetPeer] = {}
        self._incoming: deque[ZSocket] = deque()
        self.players: list[PlayerInfo] = []
        """The list as it was last sent or received."""
        self._packed_players: tuple[list[PlayerInfo], bytes] = [], bytes(4)
        self._sockets = game.attach(
            "sockets", self._tick, (ZNetConnections.update, ZRpc.update, ZSocket.recv)
        )
        self._report_frames = game.loop.frames_for(REPORT_SECONDS)
        self._next_report = (
            game.loop.frame + self._report_frames + game.loop.frames_for(game.settings.report_phase)
        )
        self._reports = game.attach("reports", self._report_tick)
        self._reports.wake(self._next_report)

    def get_peer(self, uid: int) -> ZNetPeer | None:
        return self._ready.get(uid)

    def get_connected_peers(self) -> list[ZNetPeer]:
        """The peers that have completed the handshake, in join order."""
        return list(self._ready.values())

    def get_server_peer(self) -> ZNetPeer | None:
        return None if self.game.is_server else next(iter(self._ready.values()), None)

    @znet_method
    def get_server_rpc(self) -> ZRpc | None:
        server = self.get_server_peer()
        return server.rpc if server else None

    def add_socket(self, socket: ZSocket) -> None:
        """Take a connection that is being made, from either end."""
        socket.wake = socket.endpoint.on_event = self._sockets.wake
        self._incoming.append(socket)
        self._sockets.wake()

    def open_sockets(self) -> list[ZSocket]:
        return [*self._incoming, *(peer.rpc.wire for peer in self.peers)]

    def _tick(self, frame: int) -> None:
        self.update()

    @znet_method
    def update(self) -> None:
        """One frame: accept one connection, drop one dead peer, and handle every received message."""
        frame, ticker = self.game.loop.frame, self._sockets
        if self._incoming:
            self._accept_one()
        next_due, dropped = NEVER, False
        for peer in self.peers.copy():
            rpc = peer.rpc
            if rpc.due <= frame or ticker.eager:
                wire = rpc.wire
                if wire.stuck:
                    wire.retry()
                if (wire.endpoint.inbox and not wire.closed) or rpc.is_connected():
                    rpc.update(frame)
                elif not dropped and peer in self.peers:
                    dropped = True
                    self._lose(peer)
                if wire.stuck or not rpc.is_connected():
                    rpc.due = frame + 1
            if rpc.due < next_due:
                next_due = rpc.due
        ticker.wake_at(next_due if next_due > frame else frame + 1)

    def _accept_one(self) -> None:
        state = self._incoming[0].endpoint.state
        if state is StreamState.CONNECTING:
            return
        socket = self._incoming.popleft()
        if self._incoming:
            self._sockets.wake()
        if state is not StreamState.OPEN and not self.game.is_server:
            self.game.connection_status = ConnectionStatus.ERROR_CONNECT_FAILED
            return
        peer = ZNetPeer(self.game, socket, server=not self.game.is_server)
        rpc, wake = peer.rpc, self._sockets.wake

        def wake_peer() -> None:
            rpc.due = 0
            wake()

        socket.wake = socket.endpoint.on_event = wake_peer
        self.game.log.info(f"Got connection SteamID {socket.get_host_name()}")
        self.on_new_connection(peer)

    def on_new_connection(self, peer: ZNetPeer) -> None:
        raise NotImplementedError

    def _lose(self, peer: ZNetPeer) -> None:
        game = self.game
        if peer.server and game.connection_status == ConnectionStatus.CONNECTING:
            game.connection_status = ConnectionStatus.ERROR_CONNECT_FAILED
        elif peer.server and game.connection_status == ConnectionStatus.CONNECTED:
            game.connection_status = ConnectionStatus.ERROR_DISCONNECTED
        self.disconnect(peer, "timeout" if peer.rpc.timed_out else "connection closed")

    @znet_method
    def disconnect(self, peer: ZNetPeer, reason: str = "closed") -> None:
        if peer not in self.peers:
            return
        game = self.game
        self.peers.remove(peer)
        game.emit(PeerDropped(peer.name, peer.uid, reason))
        was_ready = self._ready.pop(peer.uid, None)
        game.routed_rpc.remove_peer(peer)
        game.zdo_man.remove_peer(peer)
        game.log.info(f"Closing socket {peer.socket.get_host_name()}")
        peer.socket.close()
        if game.is_server and was_ready:
            self._run_clock(self.get_nr_of_players() > 0)
            self.send_player_list()
        elif peer.server and game.connection_status <= ConnectionStatus.CONNECTED and not game.leaving:
            game.connection_status = ConnectionStatus.ERROR_DISCONNECTED
        game.machine.notify()

    @znet_method
    def rpc_disconnect(self, rpc: ZRpc) -> None:
        self.game.log.info("RPC_Disconnect")
        self.disconnect(rpc.peer, "it said goodbye")

    @znet_method
    def shutdown(self) -> None:
        """Leave cleanly: pending changes as far as the budget allows, then `Disconnect`."""
        self.have_stopped = True
        self.game.zdo_man.flush()
        for peer in self.peers:
            peer.rpc.invoke("Disconnect")
        for socket in self.open_sockets():
            socket.close()

    def _report_tick(self, frame: int) -> None:
        due = frame >= self._next_report
        if due:
            self._next_report = frame + self._report_frames
        self._reports.wake_at(self._next_report)
        if due and (self._ready or self.game.is_server):
            self.send_periodic_data()

    @znet_method
    def send_periodic_data(self) -> None:
        if self.game.is_server:
            self.send_net_time()
            self.send_player_list()
            return
        report = ZPackage()
        report.write_vector3(self.reference_position)
        report.write_bool(self.public_reference_position)
        report.write_int(len(self.server_synced_player_data))
        for pair in self.server_synced_player_data.items():
            report.write_string(pair[0])
            report.write_string(pair[1])
        for peer in self._ready.values():
            peer.rpc.invoke("ServerSyncedPlayerData", report)

    @znet_method
    def rpc_server_synced_player_data(self, rpc: ZRpc, data: ZPackage) -> None:
        peer = rpc.peer
        peer.ref_pos = data.read_vector3()
        peer.public_ref_pos = data.read_bool()
        peer.server_synced_player_data = {
            data.read_string(): data.read_string() for _ in range(data.read_int())
        }

    @znet_method
    def send_net_time(self) -> None:
        for peer in self._ready.values():
            peer.rpc.invoke("NetTime", Double(self.get_time_seconds()))

    @znet_method
    def rpc_net_time(self, rpc: ZRpc, time: float) -> None:
        self.last_net_time = time
        self.set_net_time(time)

    def get_nr_of_players(self) -> int:
        if self.game.is_server:
            return len(self._ready) + (self.game.role == "host")
        return len(self.players)

    def get_player_list(self) -> list[PlayerInfo]:
        if not self.game.is_server:
            return self.players.copy()
        players = [
            PlayerInfo(
                peer.player_name,
                peer.character_id,
                peer.rpc.wire.get_host_name(),
                peer.ref_pos if peer.public_ref_pos else None,
            )
            for peer in self._ready.values()
        ]
        if self.game.role == "host":
            position = self.reference_position if self.public_reference_position else None
            own_id = self.game.machine.platform_id
            players.insert(0, PlayerInfo(self.game.name, self.character_id, own_id, position))
        return players

    @znet_method
    def update_player_list(self) -> None:
        self.players = self.get_player_list()

    @znet_method
    def send_player_list(self) -> None:
        self.update_player_list()
        if self.players != self._packed_players[0]:
            self._packed_players = self.players.copy(), pack_players(self.players)
        for peer in self._ready.values():
            peer.rpc.invoke("PlayerList", ZPackage(self._packed_players[1]))

    @znet_method
    def rpc_player_list(self, rpc: ZRpc, pkg: ZPackage) -> None:
        if pkg.get_array() != self._packed_players[1]:
            self._packed_players = read_players(pkg), pkg.get_array()
        self.players = self._packed_players[0].copy()

    @znet_method
    def get_other_public_players(self) -> list[PlayerInfo]:
        """Those whom the map shows."""
        shown = (each for each in self.players if each.position is not None and each.character_id)
        return [each for each in shown if each.character_id != self.character_id]

    @znet_method
    def set_public_reference_position(self, public: bool) -> None:
        self.public_reference_position = public

    @znet_method
    def set_character_id(self, character_id: ZDOID) -> None:
        self.character_id = character_id
        if server := self.get_server_peer():
            server.rpc.invoke("CharacterID", character_id)

    @znet_method
    def rpc_character_id(self, rpc: ZRpc, character_id: ZDOID) -> None:
        rpc.peer.character_id = character_id
        self.game.log.info(f"Got character ZDOID from {rpc.peer.player_name} : {character_id}")

    def get_all_character_zdos(self) -> list["ZDO"]:
        ids = [self.character_id, *(peer.character_id for peer in self._ready.values())]
        return [zdo for uid in ids if (zdo := self.game.zdo_man.get_zdo(uid))]
