"""F18: a newcomer's socket gets one wrapper from each of two libraries."""

from zdolab.game import Call, Coroutine, ZNet
from zdolab.mods import JoinHold, Mod, Priority, postfix, prefix


class _Library(Mod):
    """Holds a newcomer's join messages while it sends its config."""

    transfer_seconds: float

    def awake(self) -> None:
        self.seconds = self.config.bind(
            "Sync", "TransferSeconds", self.transfer_seconds, "Time to send.", range=(0.0, 5.0)
        )

    @postfix(ZNet.on_new_connection)
    def listen(self, call: Call) -> None:
        call.peer.rpc.register(f"{self.name}_Config", lambda rpc: self.mark("config"))

    @prefix(ZNet.rpc_peer_info)
    def hold(self, call: Call) -> None:
        if self.game.is_server:
            call.state = JoinHold(call.rpc)

    @postfix(ZNet.rpc_peer_info)
    def begin_transfer(self, call: Call) -> None:
        if self.game.is_server:
            self.start_coroutine(self.transfer(call.state))

    def transfer(self, hold: JoinHold) -> Coroutine:
        yield self.seconds.value
        hold.rpc.invoke(f"{self.name}_Config")
        self.finish(hold)

    def finish(self, hold: JoinHold) -> None:
        hold.release()


class FirstLibrary(_Library):
    """Releases what it held only if its wrapper is still the outermost."""

    name = "FirstLibrary"
    variant = "buggy"
    transfer_seconds = 0.5

    def finish(self, hold: JoinHold) -> None:
        if hold.rpc.socket is hold:
            hold.release()


class FirstLibraryFixed(_Library):
    """Always releases what it held."""

    name = "FirstLibrary"
    variant = "fixed"
    transfer_seconds = 0.5


class SecondLibrary(_Library):
    """A correct library that loads later, and so wraps the first one's wrapper."""

    name = "SecondLibrary"
    transfer_seconds = 1.0


class SecondLibraryInside(SecondLibrary):
    """The same library, wrapping before the other does."""

    variant = "inside"

    @prefix(ZNet.rpc_peer_info, priority=Priority.FIRST)
    def hold(self, call: Call) -> None:
        super().hold(call)
