"""CustomRPC: a routed RPC that carries a package of any size."""

from collections.abc import Callable, Generator

from peers.frameworks.bepinex.mod import Mod
from peers.frameworks.bulk_transfer import BulkTransfer
from peers.frameworks.harmony import postfix
from peers.game import EVERYBODY, Call, Coroutine, Game, Long, ZNetPeer, ZPackage

Receiver = Callable[[Long, ZPackage], object]
_WRAPPED = 1


class CustomRPC:
    """Make it in `awake`. A handler takes the sender and the package, and may be a coroutine."""

    def __init__(
        self, mod: Mod, name: str, *, on_server: Receiver | None = None, on_client: Receiver | None = None
    ) -> None:
        self.name = f"{mod.guid}!{name}"
        self._game = game = mod.game
        self._handler = on_server if game.is_server else on_client
        self._transfer = BulkTransfer(game, self.name, self._deliver, mod.log.warning)
        mod.patch_all(self)

    @postfix(Game.start)
    def _register(self, call: Call) -> None:
        self._game.routed_rpc.register(self.name, self._receive, ZPackage)

    def send_package(self, target: int, package: ZPackage) -> None:
        """Send to a session id, or to `EVERYBODY` else. A client reaches only the server and itself."""
        if self._game.in_world:
            self._game.session.start_coroutine(self.send_package_routine(target, package))

    def send_package_routine(self, target: int, package: ZPackage) -> Coroutine:
        """`send_package`, for a coroutine that waits until all of it is queued."""
        znet = self._game.znet
        if target == znet.uid:
            self._handle(znet.uid, ZPackage(package.get_array()))
        yield from self.send_to_peers(
            [peer for peer in znet.get_connected_peers() if target in (EVERYBODY, peer.uid)], package
        )

    def send_to_peers(self, peers: list[ZNetPeer], package: ZPackage) -> Coroutine:
        wrapped = ZPackage(bytes([_WRAPPED]))
        wrapped.write_package(package)
        return self._transfer.send(peers, wrapped)

    def _deliver(self, peer: ZNetPeer, message: ZPackage) -> None:
        self._game.routed_rpc.invoke_routed_rpc(peer.uid, self.name, message)

    def _receive(self, sender: Long, message: ZPackage) -> None:
        if (wrapped := self._transfer.receive(sender, message)) and wrapped.read_byte() & _WRAPPED:
            self._handle(sender, wrapped.read_package())

    def _handle(self, sender: Long, package: ZPackage) -> None:
        result = self._handler(sender, package) if self._handler else None
        if isinstance(result, Generator):
            self._game.session.start_coroutine(result)
