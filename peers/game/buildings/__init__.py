"""Portals, doors, signs, the map and its table, beehives, fermenters and plants."""

from typing import TYPE_CHECKING

from peers.game.buildings.beehive import Beehive
from peers.game.buildings.door import Door
from peers.game.buildings.fermenter import Fermenter
from peers.game.buildings.map_data import PinData, PinType
from peers.game.buildings.map_table import MapTable
from peers.game.buildings.minimap import Minimap
from peers.game.buildings.plant import Plant
from peers.game.buildings.portals import Portals
from peers.game.buildings.prefabs import PREFABS as PREFABS
from peers.game.buildings.sign import Sign
from peers.game.buildings.teleport_world import TeleportWorld
from peers.game.buildings.text_input import TextInput

if TYPE_CHECKING:
    from peers.game.game import Game

__all__ = [
    "Beehive",
    "Door",
    "Fermenter",
    "MapTable",
    "Minimap",
    "PinData",
    "PinType",
    "Plant",
    "Portals",
    "Sign",
    "TeleportWorld",
    "TextInput",
]


def attach(game: "Game") -> None:
    """Start this package's systems as a world scene loads."""
    game.portals, game.minimap, game.text_input = Portals(game), Minimap(game), TextInput(game)
