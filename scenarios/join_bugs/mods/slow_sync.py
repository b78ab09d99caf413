"""F07: routed RPCs that overtake a delayed `PeerInfo` find no handler."""

from zdolab.game import Call, Coroutine, ZNet
from zdolab.mods import JoinHold, Mod, postfix, prefix


class SlowSync(Mod):
    """Holds the server's `PeerInfo` until its config is sent, and lets routed RPCs overtake it."""

    name = "SlowSync"
    variant = "buggy"
    held: tuple[str, ...] = ("PeerInfo", "ZDOData")

    def awake(self) -> None:
        self.seconds = self.config.bind("Sync", "TransferSeconds", 1.0, "Time to send.", range=(0.0, 5.0))

    @postfix(ZNet.on_new_connection)
    def listen(self, call: Call) -> None:
        call.peer.rpc.register("SlowSync_Config", lambda rpc: self.mark("config"))

    @prefix(ZNet.rpc_peer_info)
    def hold(self, call: Call) -> None:
        if self.game.is_server:
            call.state = JoinHold(call.rpc, self.held)

    @postfix(ZNet.rpc_peer_info)
    def begin_transfer(self, call: Call) -> None:
        if self.game.is_server:
            self.start_coroutine(self.transfer(call.state))

    def transfer(self, hold: JoinHold) -> Coroutine:
        yield self.seconds.value
        hold.rpc.invoke("SlowSync_Config")
        hold.release()


class SlowSyncFixed(SlowSync):
    """Holds routed RPCs too."""

    variant = "fixed"
    held = ("PeerInfo", "ZDOData", "RoutedRPC")
