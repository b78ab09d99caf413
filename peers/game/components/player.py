"""The player, for components' type hints. The class is in `characters`, a layer above."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from peers.game.game import Player as Player
