"""ServerSync's version check: each side's version must reach the other's minimum."""

from peers.frameworks.bepinex.mod import Mod
from peers.frameworks.bepinex.version import Version
from peers.frameworks.harmony import prefix
from peers.game import Call, ConnectionStatus, ZNet, ZPackage, ZRpc

RPC_NAME = "ServerSync VersionCheck"
_CHECKS = "_server_sync_checks"


class VersionCheck:
    """Make it in `awake`. Names default to the mod's GUID and name, and `current` to its version."""

    def __init__(
        self,
        mod: Mod,
        name: str | None = None,
        *,
        display_name: str | None = None,
        current: str | None = None,
        minimum: str | None = None,
        required: bool = True,
    ) -> None:
        self.name = name or mod.guid
        self.display_name = display_name or name or mod.name
        self.current = current or mod.version
        self.minimum = minimum or (self.current if required else "0.0.0")
        self.required = required
        self._game = mod.game
        self._received: dict[ZRpc, tuple[str, str]] = {}
        for version in (self.current, self.minimum):
            Version.parse(version)
        vars(mod).setdefault(_CHECKS, []).append(self)
        mod.patch_all(self)

    @prefix(ZNet.on_new_connection)
    def _announce(self, call: Call) -> None:
        game, rpc = self._game, call.peer.rpc
        self._received = {each: pair for each, pair in self._received.items() if each.is_connected()}
        rpc.register(RPC_NAME, self._dispatch, ZPackage)
        if self.required or game.is_server:
            self._log("Sending", self.minimum, self.current, "to")
            package = ZPackage()
            for text in (self.name, self.minimum, self.current):
                package.write_string(text)
            rpc.invoke(RPC_NAME, package)

    def _dispatch(self, rpc: ZRpc, package: ZPackage) -> None:
        """Every copy of the library uses one RPC name, so the last to register serves them all."""
        name, minimum, current = (package.read_string() for _ in range(3))
        for mod in self._game.mods.values():
            for check in getattr(mod, _CHECKS, ()):
                if check.name == name:
                    check._received[rpc] = minimum, current
                    self._game.call_as(mod.id, check._log, "Received", minimum, current, "from")

    def _log(self, did: str, minimum: str, current: str, direction: str) -> None:
        side = "client" if self._game.is_server else "server"
        self._game.log.info(
            f"{did} {self.display_name} version {current} and minimum version {minimum} "
            f"{direction} the {side}."
        )

    @prefix(ZNet.rpc_peer_info)
    def _judge(self, call: Call) -> bool:
        game, rpc = self._game, call.rpc
        problem = self._problem(rpc)
        if not problem or (game.is_server and not self.required):
            return True
        if game.is_server:
            game.log.warning(
                f"Disconnect: The client ({rpc.socket.get_host_name()}) doesn't have the correct "
                f"{self.display_name} version {self.minimum}"
            )
        else:
            game.log.warning(problem)
        game.znet.refuse(rpc, ConnectionStatus.ERROR_VERSION, problem)
        return False

    def _problem(self, rpc: ZRpc) -> str:
        """What is wrong, in the words that the player reads."""
        name, on_server = self.display_name, self._game.is_server
        if rpc not in self._received:
            return f"{name} is not installed on the {'client' if on_server else 'server'}." * self.required
        ours, theirs = (self.minimum, self.current), self._received[rpc]
        (server_minimum, server), (client_minimum, client) = (ours, theirs) if on_server else (theirs, ours)
        if Version.parse(client) < Version.parse(server_minimum):
            return f"{name} needs to be at least version {server_minimum}. You have version {client}."
        if Version.parse(server) < Version.parse(client_minimum):
            return f"{name} may not be higher than version {server}. You have version {client}."
        return ""
