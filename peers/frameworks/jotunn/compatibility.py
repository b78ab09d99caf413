"""Jotunn's part in the handshake: exchange mod lists, and refuse those that do not fit."""

from peers.frameworks.bepinex.mod import Mod
from peers.frameworks.bepinex.version import Version
from peers.frameworks.harmony import Priority, postfix, prefix
from peers.frameworks.jotunn.mod_list import ModList, Problem, compare
from peers.game import Call, ConnectionStatus, Game, ZNet, ZPackage, ZRpc
from peers.runtime.process import Log

VERSION_DATA = "RPC_Jotunn_ReceiveVersionData"
_PAIRS_BY_GUID_FROM = Version(2, 29)
_HEADINGS = {
    "install": "Missing Mods:",
    "update": "Mod Updates Needed:",
    "downgrade": "Mod Downgrades Needed:",
    "remove": "Additional Mods Loaded:",
}


class ModCompatibility:
    def __init__(self, jotunn: Mod) -> None:
        self.game = jotunn.game
        self.window: list[str] = []
        """What a refused player is shown on returning to the menu."""
        self._log = Log(self.game, "Jotunn.Utils.ModCompatibility")
        self._by_name = Version.parse(jotunn.version) < _PAIRS_BY_GUID_FROM
        self._server_list: ModList | None = None
        # Jotunn never forgets these, so a player who returns without it is judged by their old list.
        self._client_lists: dict[str, ModList] = {}

    @prefix(ZNet.on_new_connection, priority=Priority.FIRST)
    def listen(self, call: Call) -> None:
        self._server_list, self.window = None, []
        call.peer.rpc.register(VERSION_DATA, self._receive_list, ZPackage)

    @prefix(ZNet.rpc_server_handshake, priority=Priority.FIRST)
    @prefix(ZNet.rpc_client_handshake, priority=Priority.FIRST)
    def send_list(self, call: Call) -> None:
        call.rpc.invoke(VERSION_DATA, ModList.of(self.game).pack())

    def _receive_list(self, rpc: ZRpc, package: ZPackage) -> None:
        if self.game.is_server:
            self._client_lists[rpc.socket.get_host_name()] = theirs = ModList.unpack(package)
            self._admits(rpc, theirs, VERSION_DATA)
        else:
            self._server_list = ModList.unpack(package)

    @prefix(ZNet.send_peer_info)
    def leave_a_server_without_jotunn(self, call: Call) -> bool:
        if self.game.is_server or self._server_list:
            return True
        needed = [row.name for row in ModList.of(self.game).rows if row.needed_on_server]
        if needed:
            call.rpc.invoke("Disconnect")
            self._refuse_absence(call.rpc, "server", needed)
        return not needed

    @prefix(ZNet.rpc_peer_info, priority=Priority.FIRST)
    def judge_client(self, call: Call) -> bool:
        if not self.game.is_server:
            return True
        if theirs := self._client_lists.get(call.rpc.socket.get_host_name()):
            return self._admits(call.rpc, theirs, "RPC_PeerInfo")
        needed = [row.name for row in ModList.of(self.game).rows if row.needed_on_client]
        if needed:
            self._refuse_absence(call.rpc, "client", needed)
        return not needed

    def _refuse_absence(self, rpc: ZRpc, side: str, needed: list[str]) -> None:
        other = "Server" if side == "client" else "Client"
        self._log.warning(
            f"Jötunn is not installed on the {side}. {other} has mandatory mods, cancelling connection. "
            f"Mods that need to be installed on the {side}:\n" + "\n".join(needed)
        )
        reasons = [f"Missing mod on {side}: {name}" for name in needed]
        self.game.znet.refuse(rpc, ConnectionStatus.ERROR_VERSION, *reasons)

    def _admits(self, rpc: ZRpc, theirs: ModList, during: str) -> bool:
        problems = self._logged_problems(ModList.of(self.game), theirs)
        if problems:
            self._log.warning(
                f"{during}: Disconnecting modded client with incompatible version message. "
                "Mods are not compatible"
            )
            self.game.znet.refuse(rpc, ConnectionStatus.ERROR_VERSION, *(each.line for each in problems))
        return not problems

    def _logged_problems(self, server: ModList, client: ModList) -> list[Problem]:
        problems = compare(server, client, self._by_name)
        for problem in problems:
            self._log.warning(problem.line)
        return problems

    @postfix(Game.show_menu)
    def show_window(self, call: Call) -> None:
        if self.game.connection_status != ConnectionStatus.ERROR_VERSION:
            return
        own = ModList.of(self.game)
        server = self._server_list or own._replace(rows=[])
        problems = self._logged_problems(server, own)
        if server.network_version != own.network_version:
            self.window += [
                "Valheim Version Error:",
                f"Server {server.game_version}, Client {own.game_version}",
            ]
        for remedy, heading in _HEADINGS.items():
            if mods := [problem.mod for problem in problems if problem.remedy == remedy]:
                self.window += [heading, *mods]
