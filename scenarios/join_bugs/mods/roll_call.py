"""F08: a gate that expects every client to have sent a version raises when one has not."""

from zdolab.game import Call, ConnectionStatus, ZNet, ZRpc
from zdolab.mods import Mod, prefix


class RollCall(Mod):
    """Looks up the version that each client sent, and takes it that there is one."""

    name = "RollCall"
    variant = "buggy"

    def awake(self) -> None:
        self.required = self.config.bind("Check", "Required", False, "Every player must have the mod.")
        self.versions: dict[ZRpc, str] = {}

    @prefix(ZNet.on_new_connection)
    def exchange(self, call: Call) -> None:
        if self.game.is_server:
            call.peer.rpc.register("RollCall_Version", self.versions.__setitem__, str)
        else:
            call.peer.rpc.invoke("RollCall_Version", self.version)

    @prefix(ZNet.rpc_peer_info)
    def admit(self, call: Call) -> bool:
        if not self.game.is_server or self.is_compatible(call.rpc):
            return True
        self.game.znet.refuse(call.rpc, ConnectionStatus.ERROR_VERSION, f"it needs RollCall {self.version}")
        return False

    def is_compatible(self, rpc: ZRpc) -> bool:
        return self.versions.pop(rpc) == self.version


class RollCallFixed(RollCall):
    """Takes silence to mean an unmodded client."""

    variant = "fixed"

    def is_compatible(self, rpc: ZRpc) -> bool:
        return super().is_compatible(rpc) if rpc in self.versions else not self.required.value
