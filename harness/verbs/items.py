"""Verbs for items and what holds them."""

from harness.verbs.base import PeerBase
from peers.game.inventory import unpack_items


class ItemVerbs(PeerBase):
    @property
    def inventory(self) -> dict[str, int]:
        """What its character carries."""
        game = self.machine.game
        return (
            game.player.inventory.counts()
            if game and game.player
            else unpack_items(self.machine.character.inventory)
        )
