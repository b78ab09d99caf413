"""The game's components and their prefabs."""

from typing import TYPE_CHECKING

from peers.game.components.container import Container, ContainerAnswered
from peers.game.components.fireplace import FIRES, Fireplace, FuelBilled
from peers.game.inventory import ItemData, ItemsChanged, ItemsDeclared
from peers.game.inventory_gui import ContainerClosed, ContainerOpened, InventoryGui
from peers.game.prefab import Prefab
from peers.game.zdo_body import ObjectType

if TYPE_CHECKING:
    from peers.game.game import Game

__all__ = [
    "Container",
    "ContainerAnswered",
    "ContainerClosed",
    "ContainerOpened",
    "Fireplace",
    "FuelBilled",
    "InventoryGui",
    "ItemData",
    "ItemsChanged",
    "ItemsDeclared",
]

PREFABS = [
    *FIRES,
    Prefab("piece_chest_wood", Container, type=ObjectType.SOLID),
    Prefab("wood_floor", type=ObjectType.SOLID),
    Prefab("Beech1", type=ObjectType.SOLID, distant=True),
]


def attach(game: "Game") -> None:
    """Start this package's systems as a world scene loads."""


def save_world(game: "Game") -> None:
    pass
