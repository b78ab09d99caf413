"""Verbs for a peer's link to the server. Done by the server, they apply to every client."""

from typing import Annotated

from harness.arguments.kinds import LinkText, choice
from harness.run.actor import Actor
from harness.verbs.base import PeerBase
from harness.verbs.registry import peer_verb
from netem import Link

Direction = Annotated[str, choice("direction", ["both", "up", "down"])]
"""`up` is towards the server."""


class NetworkVerbs(PeerBase):
    def _links(self, direction: str) -> list[Link]:
        peers: list[Actor | PeerBase] = [self] if self.machine.role == "client" else [*self.stage.clients]
        up = [peer.uplink for peer in peers if direction != "down"]
        return up + [peer.downlink for peer in peers if direction != "up"]

    @peer_verb
    async def set_link(self, link: LinkText, direction: Direction = "both") -> None:
        """Change the link. Datagrams in flight keep the fate that they were given."""
        for each in self._links(direction):
            each.shape = link

    @peer_verb
    async def partition(self, direction: Direction = "both") -> None:
        """Lose every datagram, those in flight too, until `repair`."""
        for link in self._links(direction):
            link.partition()

    @peer_verb
    async def repair(self, direction: Direction = "both") -> None:
        """End a partition."""
        for link in self._links(direction):
            link.repair()

    @peer_verb
    async def hold(self, direction: Direction = "both") -> None:
        """Keep every datagram back until `release`."""
        for link in self._links(direction):
            link.hold()

    @peer_verb
    async def release(self, direction: Direction = "both") -> None:
        """Deliver what was held."""
        for link in self._links(direction):
            link.release()
