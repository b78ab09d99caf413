"""Some of the game's creatures. docs/fidelity/characters.md says which figures have a source."""

from typing import Any

from peers.game.characters.character import Character, Faction, Humanoid
from peers.game.characters.character_drop import CharacterDrop, Drop
from peers.game.characters.tameable import Tameable
from peers.game.netcode.prefab import Part, Prefab


def _creature(
    name: str, health: float, faction: Faction, drops: list[Drop], *more: Part, **fields: Any
) -> Prefab:
    body = Character if name == "Deer" else Humanoid
    token = f"$enemy_{name.lower().replace('_', '')}"
    return Prefab(
        name,
        body.using(name=token, max_health=health, faction=faction, **fields),
        CharacterDrop.using(drops=tuple(drops)),
        *more,
    )


def _boss(name: str, health: float, *drops: Drop) -> Prefab:
    key = f"defeated_{name.lower().replace('_', '')}"
    return _creature(name, health, Faction.BOSS, list(drops), boss=True, defeat_set_global_key=key)


def _eats(items: str) -> Part:
    return Tameable.using(consume_items=tuple(items.split()))


_FOREST = Faction.FOREST_MONSTERS

PREFABS = [
    _creature("Boar", 10.0, _FOREST, [Drop("RawMeat")], _eats("Raspberry Mushroom Carrot")),
    _creature("Deer", 10.0, _FOREST, [Drop("DeerHide")]),
    _creature("Greydwarf", 40.0, _FOREST, [Drop("Resin")], damage_modifiers={"fire": 2.0}),
    _creature("Goblin", 175.0, Faction.PLAINS_MONSTERS, []),
    _boss("Eikthyr", 500.0),
    _boss("gd_king", 2500.0),
    _boss("Bonemass", 5000.0),
    _boss("Dragon", 7500.0),
    _boss("GoblinKing", 10000.0),
]
