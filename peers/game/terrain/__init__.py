"""Heightmaps and terrain compilers."""

from typing import TYPE_CHECKING

from peers.game.prefab import Prefab

if TYPE_CHECKING:
    from peers.game.game import Game

__all__: list[str] = []

PREFABS: list[Prefab] = []


def attach(game: "Game") -> None:
    """Start this package's systems as a world scene loads."""
