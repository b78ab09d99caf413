"""The game's classes, under the game's names in Python's spelling."""

from typing import TYPE_CHECKING

from peers import game as _game
from peers.game import *  # noqa: F403

if TYPE_CHECKING:  # a checker does not follow the `+=` by which peers.game takes in its packages' names
    from peers.game.buildings import *  # noqa: F403
    from peers.game.characters import *  # noqa: F403
    from peers.game.components import *  # noqa: F403
    from peers.game.terminal import *  # noqa: F403
    from peers.game.terrain import *  # noqa: F403
else:
    __all__ = list(_game.__all__)
