"""Holding a newcomer's first messages back until its config has been sent."""

from collections.abc import Iterable

from peers.game import SocketWrapper, ZRpc, stable_hash

JOIN_MESSAGES = ("PeerInfo", "RoutedRPC", "ZDOData")


class JoinHold(SocketWrapper):
    """Wraps a connection, and keeps outgoing messages with these `names` until `release`."""

    def __init__(self, rpc: ZRpc, names: Iterable[str] = JOIN_MESSAGES) -> None:
        super().__init__(rpc.socket)
        self.rpc = rpc
        self.released = False
        self._hashes = {stable_hash(name).to_bytes(4, "little", signed=True) for name in names}
        self._held: list[bytes] = []
        rpc.socket = self

    def send(self, message: bytes) -> None:
        if not self.released and message[:4] in self._hashes:
            self._held.append(message)
        else:
            self.original.send(message)

    def release(self) -> None:
        """Send what was held, in order. Under another wrapper this one stays, and passes everything."""
        self.released = True
        held, self._held = self._held, []
        for message in held:
            self.original.send(message)
        while isinstance(outermost := self.rpc.socket, JoinHold) and outermost.released:
            self.rpc.socket = outermost.original
