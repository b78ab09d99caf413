"""The game's classes, under the game's names in Python's spelling."""

import peers.game
from peers.game import *  # noqa: F403

__all__ = list(peers.game.__all__)
