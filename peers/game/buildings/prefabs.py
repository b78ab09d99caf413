"""This package's prefabs. docs/fidelity/buildings.md says which figures have a source."""

from peers.game.buildings.beehive import Beehive
from peers.game.buildings.door import Door
from peers.game.buildings.fermenter import Fermenter
from peers.game.buildings.map_table import MapTable
from peers.game.buildings.plant import Plant
from peers.game.buildings.sign import Sign
from peers.game.buildings.teleport_world import TeleportWorld
from peers.game.components.damage import Destructible, WearNTear
from peers.game.components.pickable import Pickable
from peers.game.components.piece import Piece
from peers.game.netcode.prefab import Part, Prefab
from peers.game.netcode.zdo_body import ObjectType

_BENCH, _FORGE = "piece_workbench", "forge"


def _piece(name: str, token: str, part: Part, health: float, station: str, **costs: int) -> Prefab:
    kind, fields = part
    return Prefab(
        name,
        kind.using(**fields, token=token) if hasattr(kind, "token") else part,
        Piece.using(token=token, station=station, resources=costs),
        WearNTear.using(max_health=health),
        type=ObjectType.SOLID,
    )


def _sapling(name: str, token: str, seed: str, grown: str, **fields: float) -> Prefab:
    return Prefab(
        name,
        Plant.using(token=token, grown_prefabs=(grown,), **fields),
        Piece.using(token=token, resources={seed: 1}, can_be_removed=False),
        Destructible.using(max_health=1.0),
    )


def _crop(kind: str, seed: str, grown: str, item: str, amount: int = 1) -> list[Prefab]:
    return [
        _sapling(f"sapling_{kind}", f"$piece_sapling_{kind}", seed, f"Pickable_{grown}"),
        Prefab(f"Pickable_{grown}", Pickable.using(item=item, amount=amount)),
    ]


def _vegetable(name: str) -> list[Prefab]:
    """Seeds grow into the vegetable, and the vegetable into seeds."""
    seeds = f"{name}Seeds"
    return _crop(name.lower(), seeds, name, name) + _crop(
        f"seed{name.lower()}", name, f"Seed{name}", seeds, 3
    )


_PORTAL, _DOOR = TeleportWorld.using(), Door.using()
_STONE_PORTAL = TeleportWorld.using(activation_range=4.0, allow_all_items=True)

PREFABS = [
    _piece(
        "portal_wood", "$piece_portal", _PORTAL, 400, _BENCH, GreydwarfEye=10, FineWood=20, SurtlingCore=2
    ),
    _piece(
        "portal_stone",
        "$piece_portal_stone",
        _STONE_PORTAL,
        1000,
        "piece_stonecutter",
        GreydwarfEye=10,
        Grausten=30,
        MoltenCore=2,
    ),
    _piece("wood_door", "$piece_wooddoor", _DOOR, 400, _BENCH, Wood=4),
    _piece("wood_gate", "$piece_woodgate", _DOOR, 400, _BENCH, Wood=12),
    _piece("iron_grate", "$piece_irongate", _DOOR, 2000, _FORGE, Iron=4),
    Prefab("sunken_crypt_gate", Door.using(token="$piece_irongate", key_item="CryptKey")),
    _piece("sign", "$piece_sign", Sign.using(), 100, _BENCH, Wood=2, Coal=1),
    _piece(
        "piece_cartographytable",
        "$piece_cartographytable",
        MapTable.using(),
        100,
        _BENCH,
        FineWood=10,
        BoneFragments=10,
        Bronze=2,
        LeatherScraps=5,
        Raspberry=4,
    ),
    _piece("piece_beehive", "$piece_beehive", Beehive.using(), 100, _BENCH, Wood=10, QueenBee=1),
    _piece("fermenter", "$piece_fermenter", Fermenter.using(), 1000, _FORGE, FineWood=30, Bronze=5, Resin=10),
    *_vegetable("Carrot"),
    *_vegetable("Turnip"),
    *_vegetable("Onion"),
    *_crop("barley", "Barley", "Barley", "Barley", 2),
    *_crop("flax", "Flax", "Flax", "Flax", 2),
    _sapling("Beech_Sapling", "$prop_beech_sapling", "BeechSeeds", "Beech1", grow_time=3000, grow_radius=2),
]
