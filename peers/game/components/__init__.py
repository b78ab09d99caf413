"""The game's components and their prefabs."""

from typing import TYPE_CHECKING

from peers.game.components.base_area import BaseArea, CraftingStation, StationExtension
from peers.game.components.container import Container, ContainerAnswered
from peers.game.components.cooking_station import CookingStation
from peers.game.components.damage import Damageable, Destructible, HitData, WearNTear
from peers.game.components.env_man import Bed, EnvMan, NightSkipped
from peers.game.components.fireplace import Fireplace, FuelBilled
from peers.game.components.inventory_gui import ContainerClosed, ContainerOpened, InventoryGui
from peers.game.components.item_drop import ItemDrop
from peers.game.components.pickable import Pickable
from peers.game.components.piece import Piece
from peers.game.components.prefabs import PREFABS as PREFABS
from peers.game.components.private_area import PrivateArea
from peers.game.components.ship import Ship
from peers.game.components.smelter import Smelter
from peers.game.components.spawner import CreatureSpawner
from peers.game.components.station import Station
from peers.game.components.switch import Switch
from peers.game.components.tomb_stone import TombStone
from peers.game.items.events import ItemOffered, ItemsChanged, ItemsDeclared, ItemsFed
from peers.game.items.item_data import ItemData, ItemType, SharedData
from peers.game.items.object_db import ObjectDB
from peers.game.items.recipes import Recipe, Requirement
from peers.game.saves.world_save import WorldLoaded, WorldSaved

if TYPE_CHECKING:
    from peers.game.game import Game

__all__ = [
    "BaseArea",
    "Bed",
    "Container",
    "ContainerAnswered",
    "ContainerClosed",
    "ContainerOpened",
    "CookingStation",
    "CraftingStation",
    "CreatureSpawner",
    "Damageable",
    "Destructible",
    "EnvMan",
    "Fireplace",
    "FuelBilled",
    "HitData",
    "InventoryGui",
    "ItemData",
    "ItemDrop",
    "ItemOffered",
    "ItemType",
    "ItemsChanged",
    "ItemsDeclared",
    "ItemsFed",
    "NightSkipped",
    "ObjectDB",
    "Pickable",
    "Piece",
    "PrivateArea",
    "Recipe",
    "Requirement",
    "SharedData",
    "Ship",
    "Smelter",
    "Station",
    "StationExtension",
    "Switch",
    "TombStone",
    "WearNTear",
    "WorldLoaded",
    "WorldSaved",
]


def attach(game: "Game") -> None:
    """Start this package's systems as a world scene loads."""
    game.env_man = EnvMan(game)
    game.item_drops = {}
    game.object_db.forget_terrain_tools()
