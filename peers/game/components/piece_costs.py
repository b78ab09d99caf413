"""The token, crafting station and cost of each piece that zdolab has."""

from peers.game.components.piece import Piece
from peers.game.netcode.prefab import Part

PIECES: dict[str, Part] = {}
_BENCH, _FORGE, _CUTTER, _ARTISAN = "piece_workbench", "forge", "piece_stonecutter", "piece_artisanstation"


def _piece(name: str, token: str, station: str = "", **costs: int) -> None:
    PIECES[name] = Piece.using(token=token or f"${name}", station=station, resources=costs)


_piece("fire_pit", "$piece_firepit", Stone=5, Wood=2)
_piece("fire_pit_iron", "$piece_firepit_iron", Ironpit=1, Wood=1)
_piece("bonfire", "$piece_bonfire", SurtlingCore=1, ElderBark=5, FineWood=5, RoundLog=5)
_piece("hearth", "$piece_hearth", _CUTTER, Stone=15)
_piece("piece_groundtorch_wood", "$piece_groundtorchwood", _BENCH, Wood=2, Resin=2)
_piece("piece_groundtorch", "", _FORGE, Iron=2, Resin=2)
_piece("piece_groundtorch_green", "$piece_groundtorchgreen", _FORGE, Iron=2, Guck=2)
_piece("piece_groundtorch_blue", "$piece_groundtorchblue", _FORGE, Iron=2, GreydwarfEye=2)
_piece("piece_walltorch", "$piece_sconce", _FORGE, Wood=2, Copper=2, Resin=2)
_piece("piece_jackoturnip", "", _BENCH, Turnip=4, Resin=2)
_piece("piece_brazierfloor01", "", _FORGE, Bronze=5, Coal=2, WolfClaw=3)
_piece("piece_brazierfloor02", "", _FORGE, Bronze=5, GreydwarfEye=5, WolfClaw=3)
_piece("piece_brazierceiling01", "", _FORGE, Bronze=5, Coal=2, Chain=1)

_piece("wood_floor", "$piece_woodfloor2x2", _BENCH, Wood=2)
_piece("wood_wall", "$piece_woodwall", _BENCH, Wood=2)
_piece("bed", "$piece_bed", _BENCH, Wood=8)
_piece("guard_stone", "$piece_guardstone", _BENCH, FineWood=5, GreydwarfEye=5, SurtlingCore=1)
_piece("Karve", "$ship_karve", _BENCH, FineWood=30, DeerHide=10, Resin=20, BronzeNails=80)
_piece("VikingShip", "$ship_longship", _BENCH, IronNails=100, DeerHide=10, FineWood=40, ElderBark=40)

_piece("piece_chest_wood", "$piece_chestwood", _BENCH, Wood=10)
_piece("piece_chest", "", _BENCH, FineWood=10, Iron=2)
_piece("piece_chest_private", "$piece_chestprivate", _BENCH, FineWood=10, Iron=8)
_piece("piece_chest_blackmetal", "$piece_chestblackmetal", _BENCH, Wood=10, Tar=2, BlackMetal=6)

_piece("smelter", "$piece_smelter", _BENCH, Stone=20, SurtlingCore=5)
_piece("charcoal_kiln", "$piece_charcoalkiln", _BENCH, Stone=20, SurtlingCore=5)
_piece("blastfurnace", "$piece_blastfurnace", _ARTISAN, Stone=20, SurtlingCore=5, Iron=10, FineWood=20)
_piece(
    "eitrrefinery",
    "$piece_eitrrefinery",
    _BENCH,
    BlackMarble=20,
    BlackMetal=5,
    YggdrasilWood=10,
    BlackCore=5,
    Sap=3,
)
_piece("windmill", "$piece_windmill", _ARTISAN, Stone=20, Wood=30, IronNails=30)
_piece("piece_spinningwheel", "", _ARTISAN, FineWood=20, IronNails=10, LeatherScraps=5)
_piece("piece_cookingstation", "", Wood=2)
_piece("piece_oven", "", _ARTISAN, Iron=15, Stone=20, SurtlingCore=4)

_piece(_BENCH, "", Wood=10)
_piece("piece_workbench_ext1", "", _BENCH, Wood=10, Flint=10)
_piece("piece_workbench_ext2", "", _BENCH, Wood=10, Flint=15, LeatherScraps=20, DeerHide=5)
_piece("piece_workbench_ext3", "", _FORGE, FineWood=10, Bronze=3)
_piece("piece_workbench_ext4", "", _BENCH, Iron=4, FineWood=10, Obsidian=4)
_piece(_FORGE, "$piece_forge", _BENCH, Stone=4, Coal=4, Wood=10, Copper=6)
_piece("forge_ext1", "$piece_forge_ext1", _BENCH, Wood=5, DeerHide=5, Chain=4)
_piece("forge_ext2", "$piece_forge_ext2", _BENCH, Wood=5, Bronze=2)
_piece("forge_ext3", "$piece_forge_ext3", _BENCH, Wood=25, SharpeningStone=1)
_piece("forge_ext4", "$piece_forge_ext4", _BENCH, Iron=20, Wood=5)
_piece("forge_ext5", "$piece_forge_ext5", _BENCH, FineWood=25, Copper=10)
_piece("forge_ext6", "$piece_forge_ext6", _BENCH, Iron=15, Wood=10)
_piece(_CUTTER, "", _BENCH, Wood=10, Iron=2, Stone=4)
_piece(_ARTISAN, "", Wood=10, DragonTear=2)
