"""F06: a synced value that is never given back stays in force after the player leaves."""

from zdolab.game import Call, ZNet, ZRpc
from zdolab.mods import Mod, postfix


class CarryWeight(Mod):
    """Replaces a setting in memory with the server's, and never puts it back."""

    name = "CarryWeight"
    variant = "buggy"

    def awake(self) -> None:
        self.weight = self.config.bind("Player", "CarryWeight", 300.0, "In kilograms.", range=(50.0, 5000.0))

    @postfix(ZNet.on_new_connection)
    def listen(self, call: Call) -> None:
        if not self.game.is_server:
            call.peer.rpc.register("CarryWeight_Config", self.take_servers_value, float)

    @postfix(ZNet.rpc_peer_info)
    def send_value(self, call: Call) -> None:
        if self.game.is_server and call.rpc.peer.is_ready():
            call.rpc.invoke("CarryWeight_Config", self.weight.value)

    def take_servers_value(self, rpc: ZRpc, weight: float) -> None:
        self.config.save_on_set = False
        self.weight.value = weight
        self.config.save_on_set = True


class CarryWeightFixed(CarryWeight):
    """Reads the player's file again when networking shuts down."""

    variant = "fixed"

    @postfix(ZNet.shutdown)
    def reload_own_values(self, call: Call) -> None:
        if not self.game.is_server:
            self.config.reload()
