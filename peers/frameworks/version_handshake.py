"""The hand-rolled version check that many mods copy from a template."""

from peers.frameworks.bepinex.mod import Mod
from peers.frameworks.harmony import prefix
from peers.game import Call, ConnectionStatus, ZNet, ZPackage, ZRpc


class VersionHandshake:
    """Make it in `awake`. A server admits only the same version text, and the same `dll_hash` if given."""

    def __init__(
        self, mod: Mod, name: str | None = None, *, version: str | None = None, dll_hash: str | None = None
    ) -> None:
        self._mod = mod
        self._name = name or mod.name
        self._identity = [version or mod.version, *([] if dll_hash is None else [dll_hash])]
        self._validated: list[ZRpc] = []
        mod.patch_all(self)

    @prefix(ZNet.on_new_connection)
    def _announce(self, call: Call) -> None:
        package, rpc_name = ZPackage(), f"{self._name}_VersionCheck"
        for text in self._identity:
            package.write_string(text)
        call.peer.rpc.register(rpc_name, self._compare, ZPackage)
        call.peer.rpc.invoke(rpc_name, package)

    def _compare(self, rpc: ZRpc, package: ZPackage) -> None:
        theirs = [package.read_string() for _ in self._identity if package.position < len(package)]
        ours = self._identity
        self._mod.log.info(f"Version check, local: {ours[0]},  remote: {theirs[0]}")
        if not self._mod.game.is_server:
            return
        if theirs == ours:
            self._validated.append(rpc)
            return
        differs = f"{theirs[0]} on the client" if theirs[0] != ours[0] else "another build on the client"
        self._refuse(
            rpc, "has incompatible version", f"{self._name} is {ours[0]} on the server and {differs}"
        )

    @prefix(ZNet.rpc_peer_info)
    def _judge(self, call: Call) -> bool:
        if not self._mod.game.is_server or call.rpc in self._validated:
            return True
        self._refuse(
            call.rpc,
            "never sent version or couldn't due to previous disconnect",
            f"the client has not shown {self._name} {self._identity[0]}",
        )
        return False

    def _refuse(self, rpc: ZRpc, logged: str, reason: str) -> None:
        self._mod.log.warning(f"Peer ({rpc.socket.get_host_name()}) {logged}, disconnecting")
        self._mod.game.znet.refuse(rpc, ConnectionStatus.ERROR_VERSION, reason)

    @prefix(ZNet.disconnect)
    def _forget(self, call: Call) -> None:
        self._validated = [rpc for rpc in self._validated if rpc is not call.peer.rpc]
