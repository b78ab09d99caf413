"""ZNet, third part: admins, bans, kicks and remote commands."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from peers.game.basics.status import ConnectionStatus
from peers.game.basics.zpackage import ZPackage
from peers.game.netcode.id_list import IdList, lists_id
from peers.game.netcode.znet_clock import znet_method
from peers.game.netcode.znet_connections import ZNetConnections
from peers.game.netcode.znet_peer import ZNetPeer
from peers.game.netcode.zrpc import ZRpc
from peers.runtime.questions import AdminListRead, OwnRightsAsked

if TYPE_CHECKING:
    from peers.game.game import Game

BAN_CHECK_SECONDS = 5.0
KICK_SECONDS = 1.0


class ZNetAdmin(ZNetConnections):
    def __init__(self, game: "Game", session_id: int) -> None:
        super().__init__(game, session_id)
        disk = game.machine.disk
        self.admin_list = IdList(disk, "adminlist.txt")
        self.admin_list.on_read = lambda: game.trace.notice(game, AdminListRead())
        self.banned_list = IdList(disk, "bannedlist.txt")
        self.permitted_list = IdList(disk, "permittedlist.txt")
        self._admins_from_server: list[str] = []
        self._kicked: list[ZNetPeer] = []
        self._ban_frames = game.loop.frames_over(BAN_CHECK_SECONDS)
        self._next_ban_check = game.loop.frame + self._ban_frames
        if game.is_server:
            self._bans = game.attach("bans", self._ban_tick)
            self._bans.wake(self._next_ban_check)

    @znet_method
    def is_admin(self, host_name: str) -> bool:
        return self.list_contains_id(self.admin_list, host_name)

    @znet_method
    def list_contains_id(self, ids: IdList, host_name: str) -> bool:
        return ids.contains(host_name)

    def get_admin_list(self) -> list[str]:
        """On a client, as the server last sent it."""
        if self.game.is_server:
            return self.admin_list.get_list()
        self.admin_list.on_read()
        return self._admins_from_server

    def player_is_admin(self, account_id: str) -> bool:
        """Unlike the other checks, this one needs the list to spell the id with its platform."""
        return account_id in self.get_admin_list()

    def local_player_is_admin_or_host(self) -> bool:
        self.game.trace.notice(self.game, OwnRightsAsked())
        return self.game.is_server or lists_id(self._admins_from_server, self.game.machine.platform_id)

    @znet_method
    def is_allowed(self, host_name: str, player_name: str) -> bool:
        if self.list_contains_id(self.banned_list, host_name) or player_name in self.banned_list.get_list():
            return False
        return not self.permitted_list.get_list() or self.list_contains_id(self.permitted_list, host_name)

    def _ban_tick(self, frame: int) -> None:
        due = frame >= self._next_ban_check
        if due:
            self._next_ban_check = frame + self._ban_frames
        self._bans.wake_at(self._next_ban_check)
        listed = due and (self.banned_list.get_list() or self.permitted_list.get_list())
        if listed or (due and self.game.is_patched(ZNetAdmin.is_allowed)):
            for peer in self.get_connected_peers():
                if not self.is_allowed(peer.socket.get_host_name(), peer.player_name):
                    self.internal_kick(peer)

    def find_peer(self, user: str) -> ZNetPeer | None:
        """A ready peer by platform id or player name."""
        return next(iter(self._peers_named(user)), None)

    def _peers_named(self, user: str) -> list[ZNetPeer]:
        peers = self.get_connected_peers()
        return [peer for peer in peers if user in (peer.socket.get_host_name(), peer.player_name)]

    @znet_method
    def internal_kick(self, peer: ZNetPeer) -> None:
        if peer not in self._kicked:
            self._kicked.append(peer)
            self.game.log.info(f"Kicking {peer.player_name}")
            peer.rpc.invoke("Kicked")
            self.game.session.invoke(lambda: self.disconnect(peer, "kicked"), KICK_SECONDS)

    def command(self, name: str, *arguments: str) -> None:
        """Do an admin command such as `Kick`, `Ban` or `Save`; a client asks the server to."""
        if self.game.is_server:
            self._commands()[name](None, *arguments)
        elif server := self.get_server_peer():
            server.rpc.invoke(name, *arguments)

    def _commands(self) -> dict[str, Callable[..., None]]:
        return {
            "Kick": self._kick,
            "Ban": self._ban,
            "Unban": self._unban,
            "Save": lambda rpc: self.game.save_world(),
            "PrintBanned": lambda rpc: self.remote_print(rpc, ", ".join(self.banned_list.get_list())),
            "RPC_RemoteCommand": self.internal_command,
        }

    def _register_commands(self, rpc: ZRpc) -> None:
        rpc.register("Kick", self.rpc_kick, str)
        rpc.register("Ban", self.rpc_ban, str)
        rpc.register("Unban", self.rpc_unban, str)
        rpc.register("Save", self.rpc_save)
        rpc.register("PrintBanned", lambda rpc: self._for_admins("PrintBanned", rpc))
        rpc.register("RPC_RemoteCommand", self.rpc_remote_command, str)

    def _for_admins(self, name: str, rpc: ZRpc, *arguments: str) -> None:
        if self.is_admin(rpc.socket.get_host_name()):
            self._commands()[name](rpc, *arguments)
        else:
            self.remote_print(rpc, "You are not admin")

    @znet_method
    def rpc_kick(self, rpc: ZRpc, user: str) -> None:
        self._for_admins("Kick", rpc, user)

    @znet_method
    def rpc_ban(self, rpc: ZRpc, user: str) -> None:
        self._for_admins("Ban", rpc, user)

    @znet_method
    def rpc_unban(self, rpc: ZRpc, user: str) -> None:
        self._for_admins("Unban", rpc, user)

    @znet_method
    def rpc_save(self, rpc: ZRpc) -> None:
        self._for_admins("Save", rpc)

    @znet_method
    def rpc_remote_command(self, rpc: ZRpc, command: str) -> None:
        self._for_admins("RPC_RemoteCommand", rpc, command)

    def _kick(self, rpc: ZRpc | None, user: str) -> None:
        self.remote_print(rpc, f"Kicking user {user}")
        for peer in self._peers_named(user):  # a crashed player's old connection may still be among them
            self.internal_kick(peer)

    def _ban(self, rpc: ZRpc | None, user: str) -> None:
        peer = self.find_peer(user)
        user = peer.socket.get_host_name() if peer else user
        self.remote_print(rpc, f"Banning user {user}")
        self.banned_list.add(user)

    def _unban(self, rpc: ZRpc | None, user: str) -> None:
        self.remote_print(rpc, f"Unbanning user {user}")
        self.banned_list.remove(user)

    @znet_method
    def internal_command(self, rpc: ZRpc | None, command: str) -> None:
        if rpc:
            host = rpc.socket.get_host_name()
            self.game.log.info(f"Remote admin '{host}' executed command '{command}' remotely.")
        self.game.console.try_run_command(command)

    def remote_print(self, rpc: ZRpc | None, text: str) -> None:
        if rpc:
            rpc.invoke("RemotePrint", text)
        else:
            self.game.log.info(text)

    @znet_method
    def rpc_remote_print(self, rpc: ZRpc, text: str) -> None:
        self.game.log.info(text)
        self.game.console.add_string(text)

    @znet_method
    def rpc_kicked(self, rpc: ZRpc) -> None:
        self.game.connection_status = ConnectionStatus.ERROR_KICKED
        self.disconnect(rpc.peer, "kicked")

    @znet_method
    def send_admin_list(self) -> None:
        package = ZPackage()
        package.write_string_list(self.admin_list.get_list())
        for peer in self.get_connected_peers():
            peer.rpc.invoke("AdminList", package)

    @znet_method
    def rpc_admin_list(self, rpc: ZRpc, pkg: ZPackage) -> None:
        self._admins_from_server = pkg.read_string_list()
