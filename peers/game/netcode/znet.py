"""ZNet, last part: the handshake."""

import hashlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from peers.game.basics.status import ConnectionStatus, status_name
from peers.game.basics.values import ZDOID, Double
from peers.game.basics.zones import SimulationDistance
from peers.game.basics.zpackage import ZPackage
from peers.game.events import PeerAdmitted
from peers.game.netcode.znet_admin import ZNetAdmin
from peers.game.netcode.znet_peer import ZNetPeer
from peers.game.netcode.zrpc import ZRpc
from peers.runtime.patching import patchable
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.game import Game

WORLD_NAME = "world"
_GENERATOR_VERSION = 2
_SERVER_ADDRESS = "192.0.2.1:2456"  # only ever logged; packet captures show the same


@dataclass(frozen=True)
class WorldInfo:
    """The game's `World`. There is no terrain generator here, so every world has the same identity."""

    name: str = WORLD_NAME
    seed: int = 0
    seed_name: str = ""
    uid: int = 0
    generator_version: int = _GENERATOR_VERSION


class RefusalExplained(NamedTuple):
    """Why a gate turned a player away. The entry's mod is the gate, or empty for the game's own checks."""

    who: str
    reasons: tuple[str, ...]

    def describe(self, names: Names) -> str:
        return f"found that {self.who} cannot join: {'; '.join(self.reasons)}"


def _as_ascii(data: bytes) -> str:
    return "".join(chr(byte) if byte < 0x80 else "?" for byte in data)


def hash_password(password: str, salt: str) -> str:
    if not password:
        return ""
    return _as_ascii(
        hashlib.md5((password + salt).encode("ascii", "replace"), usedforsecurity=False).digest()
    )


def _write_distance(package: ZPackage, distance: SimulationDistance) -> None:
    package.write_int(distance.near)
    package.write_int(distance.far)
    package.write_bool(distance.square)


def _read_distance(package: ZPackage) -> SimulationDistance:
    return SimulationDistance(package.read_int(), package.read_int(), package.read_bool())


class ZNet(ZNetAdmin):
    """A peer's connections, and the world's clock."""

    def __init__(self, game: "Game", session_id: int) -> None:
        super().__init__(game, session_id)
        self._salt = _as_ascii(game.machine.random.randbytes(16)) if game.is_server else ""
        self.world = WorldInfo() if game.is_server else None
        """A client learns of it when it is let in."""

    @patchable
    def awake(self) -> None:
        """Called as the world scene loads, before any connection."""
        self._run_clock(self.game.role != "dedicated")
        if not self.game.is_server:
            self.game.log.info(f"Connecting to server {_SERVER_ADDRESS}")
            self.game.log.info(f"Starting to connect to {_SERVER_ADDRESS}")

    @patchable
    def on_new_connection(self, peer: ZNetPeer) -> None:
        self.peers.append(peer)
        rpc = peer.rpc
        invite_key = ("",) if self.game.profile.released else ()
        rpc.register("PeerInfo", self.rpc_peer_info, ZPackage)
        rpc.register("Disconnect", self.rpc_disconnect)
        if self.game.is_server:
            rpc.register("ServerHandshake", self.rpc_server_handshake, *map(type, invite_key))
            return
        rpc.register("Kicked", self.rpc_kicked)
        rpc.register("Error", self.rpc_error, int)
        rpc.register("ClientHandshake", self.rpc_client_handshake, bool, str)
        rpc.register("RPC_ValidatedSimulationDistance", self._rpc_validated_distance, ZPackage)
        rpc.invoke("ServerHandshake", *invite_key)

    @patchable
    def rpc_server_handshake(self, rpc: ZRpc, invite_key: str = "") -> None:
        self.game.log.info(f"Got handshake from client {rpc.socket.get_host_name()}")
        rpc.invoke("ClientHandshake", bool(self.game.machine.password), self._salt)

    @patchable
    def rpc_client_handshake(self, rpc: ZRpc, need_password: bool, salt: str) -> None:
        self._salt = salt
        self.send_peer_info(rpc, self.game.machine.password if need_password else "")

    @patchable
    def rpc_error(self, rpc: ZRpc, error: int) -> None:
        self.game.log.info(f"Got connectoin error msg {status_name(error)}")
        self.game.connection_status = ConnectionStatus(error)

    def refuse(self, rpc: ZRpc, status: ConnectionStatus, *reasons: str) -> None:
        """End a join: a server sends `Error`, and a client gives up by itself. `reasons` go to the trace."""
        game = self.game
        if reasons:
            game.emit(RefusalExplained(rpc.peer.name if game.is_server else game.name, reasons))
        if game.is_server:
            rpc.invoke("Error", int(status))
        else:
            game.connection_status = status

    @patchable
    def send_peer_info(self, rpc: ZRpc, password: str = "") -> None:
        game, info = self.game, ZPackage()
        info.write_long(self.uid)
        info.write_string(game.get_version_string())
        info.write_uint(game.profile.network_version)
        info.write_vector3(self.reference_position)
        info.write_string("" if self.is_dedicated() else game.name)
        if game.profile.released:
            info.write_string("")  # the PlayFab id
            _write_distance(info, self.simulation_distance)
        if game.is_server and (world := self.world):
            info.write_string(world.name)
            info.write_int(world.seed)
            info.write_string(world.seed_name)
            info.write_long(world.uid)
            info.write_int(world.generator_version)
            info.write_double(self.get_time_seconds())
        else:
            info.write_string(hash_password(password, self._salt))
            if game.profile.released:
                info.write_string("")  # the invite key
            info.write_bytes(game.machine.ticket)
        rpc.invoke("PeerInfo", info)

    @patchable
    def rpc_peer_info(self, rpc: ZRpc, pkg: ZPackage) -> None:
        game, peer = self.game, rpc.peer
        uid, version, network_version = pkg.read_long(), pkg.read_string(), pkg.read_uint()
        if not self._same_network_version(rpc, version, network_version):
            return
        position, name = pkg.read_vector3(), pkg.read_string()
        if game.profile.released:
            pkg.read_string()
            peer.simulation_distance = _read_distance(pkg)
        if game.is_server:
            if refusal := self._refusal(rpc, pkg, uid, name):
                status, line = refusal
                game.log.info(line)
                self.refuse(rpc, status, line)
                return
        else:
            self.world = WorldInfo(
                pkg.read_string(), pkg.read_int(), pkg.read_string(), pkg.read_long(), pkg.read_int()
            )
            self.rpc_net_time(rpc, pkg.read_double())
        peer.ref_pos, peer.uid, peer.player_name = position, uid, name
        self._ready[uid] = peer
        game.emit(PeerAdmitted(uid))
        if game.is_server:
            self._admit(peer)
        else:
            self._enter(rpc)
        game.zdo_man.add_peer(peer)
        game.routed_rpc.add_peer(peer)
        game.machine.notify()

    def _same_network_version(self, rpc: ZRpc, version: str, theirs: int) -> bool:
        game = self.game
        mine = game.profile.network_version
        game.log.info(f"Network version check, their:{theirs}, mine:{mine}")
        if theirs == mine:
            return True
        reason = f"{rpc.peer.name} has network version {theirs}, and {game.name} has {mine}"
        self.refuse(rpc, ConnectionStatus.ERROR_VERSION, reason)
        game.log.info(
            f"Peer {rpc.socket.get_host_name()} has incompatible version, mine:{game.get_version_string()} "
            f"(network version {mine})   remote {version} (network version {theirs})"
        )
        return False

    def _refusal(self, rpc: ZRpc, pkg: ZPackage, uid: int, name: str) -> tuple[ConnectionStatus, str] | None:
        """The first check that fails, and the line that the game logs for it."""
        game, host = self.game, rpc.socket.get_host_name()
        password_hash = pkg.read_string()
        if game.profile.released:
            pkg.read_string()
        if not self.is_allowed(host, name):
            return (
                ConnectionStatus.ERROR_BANNED,
                f"Player {name} : {host} is blacklisted or not in whitelist.",
            )
        if pkg.read_bytes() != host.encode():
            return ConnectionStatus.ERROR_BANNED, f"Peer {host} has invalid session ticket"
        if self.get_nr_of_players() >= self.player_cap():
            return ConnectionStatus.ERROR_FULL, f"Peer {host} disconnected due to server is full"
        if password_hash != hash_password(game.machine.password, self._salt):
            return ConnectionStatus.ERROR_PASSWORD, f"Peer {host} has wrong password"
        if uid == self.uid or uid in self._ready:
            return ConnectionStatus.ERROR_ALREADY_CONNECTED, f"Already connected to peer with UID:{uid}"
        return None

    @patchable
    def player_cap(self) -> int:
        """A constant in the game's `RPC_PeerInfo`."""
        return self.game.settings.player_cap

    def _admit(self, peer: ZNetPeer) -> None:
        rpc, released = peer.rpc, self.game.profile.released
        self._run_clock(True)
        rpc.register("ServerSyncedPlayerData", self.rpc_server_synced_player_data, ZPackage)
        rpc.register("CharacterID", self.rpc_character_id, ZDOID)
        self._register_commands(rpc)
        if released:
            distance = ZPackage()
            _write_distance(distance, self.validated_distance(peer.simulation_distance))
            rpc.invoke("RPC_ValidatedSimulationDistance", distance)
        self.send_peer_info(rpc)
        self.send_player_list()
        if released:
            rpc.invoke("HistoricalPlayerList", ZPackage(bytes(4)))
        self.send_admin_list()

    def _enter(self, rpc: ZRpc) -> None:
        rpc.register("NetTime", self.rpc_net_time, Double)
        rpc.register("PlayerList", self.rpc_player_list, ZPackage)
        rpc.register("HistoricalPlayerList", lambda rpc: None)
        rpc.register("AdminList", self.rpc_admin_list, ZPackage)
        rpc.register("RemotePrint", self.rpc_remote_print, str)
        if self.game.connection_status == ConnectionStatus.CONNECTING:
            self.game.connection_status = ConnectionStatus.CONNECTED
            self.game.zone_system.wake()

    def _rpc_validated_distance(self, rpc: ZRpc, pkg: ZPackage) -> None:
        distance = _read_distance(pkg)
        if distance != self.simulation_distance:
            self.simulation_distance = distance
            self._move_area()
