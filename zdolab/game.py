"""The game's classes, under the game's names in Python's spelling."""

from peers import game as _game
from peers.game import *  # noqa: F403

__all__ = list(_game.__all__)
