"""The game's prefabs. docs/fidelity/components.md says which figures have a source."""

from typing import Any

from peers.game.components.base_area import BaseArea, CraftingStation, StationExtension
from peers.game.components.container import Container
from peers.game.components.cooking_station import CookingStation
from peers.game.components.damage import Destructible, WearNTear
from peers.game.components.env_man import Bed
from peers.game.components.fireplace import Fireplace
from peers.game.components.item_drop import ITEM_DROPS
from peers.game.components.pickable import Pickable
from peers.game.components.piece import Piece
from peers.game.components.piece_costs import PIECES
from peers.game.components.private_area import PrivateArea
from peers.game.components.ship import Ship
from peers.game.components.smelter import Smelter
from peers.game.components.tomb_stone import TOMB_STONE
from peers.game.netcode.prefab import Component, Part, Prefab
from peers.game.netcode.zdo_body import ObjectType
from peers.game.terrain.operations import TERRAIN_TOOLS
from peers.game.terrain.tools import TerrainTool, ToolPrefab


def _as_built(name: str, *parts: type[Component] | Part) -> list[Part]:
    """The parts with a `Piece`, whose token those that have a name share."""
    piece = PIECES.get(name, Piece.using())
    token = piece.fields.get("token", "")
    given = [each if isinstance(each, Part) else each.using() for each in parts]
    named = [
        kind.using(**fields, **({"token": token} if hasattr(kind, "token") else {})) for kind, fields in given
    ]
    return [*named, piece]


def _pieces(names: str, *parts: type[Component] | Part, health: float = 100.0) -> list[Prefab]:
    return [
        Prefab(
            name,
            *_as_built(name, *parts),
            WearNTear.using(max_health=health),
            type=ObjectType.DEFAULT if "torch" in name else ObjectType.SOLID,
        )
        for name in names.split()
    ]


def _fires(names: str, start: float, most: float, seconds: float, item: str, **fields: bool) -> list[Prefab]:
    return _pieces(
        names,
        Fireplace.using(start_fuel=start, max_fuel=most, sec_per_fuel=seconds, fuel_item=item, **fields),
    )


def _smelters(name: str, ore: int, fuel: int, each: int, seconds: float, **fields: Any) -> list[Prefab]:
    fields = fields if fuel else {**fields, "fuel_item": ""}
    return _pieces(
        name,
        Smelter.using(max_ore=ore, max_fuel=fuel, fuel_per_product=each, sec_per_product=seconds, **fields),
    )


def _stations(names: str, reach: float = 20.0, step: float = 0.0) -> list[Prefab]:
    return _pieces(names, CraftingStation.using(range_build=reach, extra_range_per_level=step), BaseArea)


def _ship(name: str, deck: float, width: int, height: int, health: float, hold: str = "") -> Prefab:
    return Prefab(
        name,
        Ship.using(deck_radius=deck),
        *_as_built(
            name, Container.using(width=width, height=height, check_guard_stone=False, child_name=hold)
        ),
        WearNTear.using(max_health=health),
        type=ObjectType.PRIORITIZED,
    )


def _tool(name: str, token: str, **costs: int) -> Prefab:
    stroke = TERRAIN_TOOLS[name]
    piece = [Piece.using(token=token, resources=costs)] if token else []
    return ToolPrefab(stroke.prefab, TerrainTool.using(stroke=stroke), *piece, persistent=False)


_METALS = {"CopperOre": "Copper", "TinOre": "Tin", "IronScrap": "Iron", "SilverOre": "Silver"}

PREFABS = [
    *_fires("fire_pit fire_pit_iron", 1.0, 10.0, 5000.0, "Wood"),
    *_fires("bonfire", 0.0, 10.0, 5000.0, "Wood"),
    *_fires("hearth", 0.0, 20.0, 5000.0, "Wood"),
    *_fires("piece_groundtorch_wood", 2.0, 4.0, 10000.0, "Resin"),
    *_fires("piece_groundtorch piece_walltorch piece_jackoturnip", 2.0, 6.0, 20000.0, "Resin"),
    *_fires("piece_groundtorch_green", 2.0, 6.0, 20000.0, "Guck"),
    *_fires("piece_groundtorch_blue", 2.0, 6.0, 20000.0, "GreydwarfEye"),
    *_fires("piece_brazierfloor01 piece_brazierceiling01", 1.0, 5.0, 20000.0, "Coal"),
    *_fires("piece_brazierfloor02", 1.0, 5.0, 20000.0, "GreydwarfEye"),
    *_fires("Candle_resin", 3.0, 3.0, 5000.0, "Resin", can_turn_off=True, can_refill=False),
    *_fires("CastleKit_groundtorch_unlit", 0.0, 1.0, 20000.0, "Resin"),
    *_fires(
        "fire_pit_haldor fire_pit_hildir BogWitch_Fire_Pit", 10.0, 10.0, 5000.0, "Wood", infinite_fuel=True
    ),
    *_pieces("wood_floor wood_wall", health=400.0),
    *_pieces("piece_chest_wood", Container),
    *_pieces("piece_chest", Container.using(width=6, height=4)),
    *_pieces("piece_chest_private", Container.using(width=3, height=2, private=True)),
    *_pieces("piece_chest_blackmetal", Container.using(width=8, height=4)),
    TOMB_STONE,
    *_smelters("smelter", 10, 20, 2, 30.0, conversion=_METALS),
    *_smelters("blastfurnace", 10, 20, 2, 30.0, conversion={"BlackMetalScrap": "BlackMetal"}),
    *_smelters("charcoal_kiln", 25, 0, 0, 15.0, conversion={"Wood": "Coal", "FineWood": "Coal"}),
    *_smelters("eitrrefinery", 20, 20, 1, 40.0, conversion={"Softtissue": "Eitr"}, fuel_item="Sap"),
    *_smelters("windmill", 50, 0, 0, 10.0, conversion={"Barley": "BarleyFlour"}, spawn_stack=True),
    *_smelters("piece_spinningwheel", 40, 0, 0, 30.0, conversion={"Flax": "LinenThread"}),
    *_pieces("piece_cookingstation", CookingStation),
    *_pieces(
        "piece_oven",
        CookingStation.using(
            slots=4,
            require_fire=False,
            use_fuel=True,
            fuel_item="Wood",
            conversion={"BreadDough": ("Bread", 50.0)},
        ),
    ),
    *_stations("piece_workbench", step=4.0),
    *_stations("forge", step=3.0),
    *_stations("piece_artisanstation", reach=40.0),
    *_stations("piece_stonecutter"),
    *_pieces(" ".join(f"piece_workbench_ext{number}" for number in range(1, 5)), StationExtension),
    *_pieces(
        " ".join(f"forge_ext{number}" for number in range(1, 7)), StationExtension.using(station="forge")
    ),
    *_pieces("guard_stone", PrivateArea, BaseArea),
    *_pieces("bed", Bed, BaseArea),
    _ship("Karve", 4.0, 2, 2, 500.0),
    _ship("VikingShip", 8.0, 6, 3, 1000.0, hold="piece_chest"),
    Prefab(
        "Beech1", Destructible.using(max_health=80.0, drops={"Wood": 10}), type=ObjectType.SOLID, distant=True
    ),
    Prefab("RaspberryBush", Pickable.using(respawn_time_minutes=300.0)),
    Prefab("Pickable_Mushroom", Pickable.using(item="Mushroom", respawn_time_minutes=240.0)),
    Prefab("Pickable_Stone", Pickable.using(item="Stone")),
    *ITEM_DROPS,
    _tool("level", "$piece_levelground"),
    _tool("raise", "$piece_raise", Stone=2),
    _tool("path", "$piece_path"),
    _tool("pave", "$piece_pavedroad", Stone=1),
    _tool("cultivate", "$piece_cultivate"),
    _tool("replant", "$piece_replant"),
    _tool("dig", ""),
]
