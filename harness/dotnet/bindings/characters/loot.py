"""CharacterDrop. Python names an item, where C# holds its prefab."""

from collections.abc import Sequence

from harness.dotnet.current import state
from harness.dotnet.faces import ASSIGN, View, declare
from harness.dotnet.unity.game_object import GameObject
from harness.dotnet.unity.prefab_table import PrefabTable
from peers.game import Character, CharacterDrop, Drop


def _with_prefabs(loot: Sequence[tuple[str, int]]) -> list[tuple[GameObject | None, int]]:
    return [(state(PrefabTable).find(item), count) for item, count in loot]


def _with_names(loot: Sequence[tuple[GameObject | None, int]]) -> list[tuple[str, int]]:
    return [(prefab.name, count) for prefab, count in loot if prefab]


drop = declare("class CharacterDrop.Drop : Remote", Drop)
drop.constructor("Drop()", lambda game: Drop(""))
drop.field(
    "GameObject m_prefab",
    lambda drop: state(PrefabTable).find(drop.item),
    lambda drop, prefab: setattr(drop, "item", prefab.name if prefab else ""),
)
drop.field("int m_amountMin", lambda drop: drop.amount_min, ASSIGN)
drop.field("int m_amountMax", lambda drop: drop.amount_max, ASSIGN)
drop.field("float m_chance", lambda drop: drop.chance, ASSIGN)
drop.field("bool m_onePerPlayer", lambda drop: drop.one_per_player, ASSIGN)
drop.field("bool m_levelMultiplier", lambda drop: drop.level_multiplier, ASSIGN)

loot = declare("class CharacterDrop : MonoBehaviour", CharacterDrop)
loot.static.method(
    "void DropItems(List<KeyValuePair<GameObject, int>> drops, Vector3 centerPos, float dropArea)",
    lambda game, drops, point: CharacterDrop.drop_items(game, _with_names(drops), point),
    harmless="dropArea",
)
loot.field("Character m_character", lambda loot: loot.nview.get_component(Character))
loot.field("List<Drop> m_drops", CharacterDrop.own_drops, lambda loot, drops: setattr(loot, "drops", drops))
loot.field("bool m_dropsEnabled", lambda loot: loot.drops_enabled, ASSIGN)
loot.method("void SetDropsEnabled(bool enabled)", lambda loot, on: setattr(loot, "drops_enabled", on))
loot.method("void Start()", CharacterDrop.start)
loot.method("void OnDeath()", CharacterDrop.on_death)
loot.method(
    "List<KeyValuePair<GameObject, int>> GenerateDropList()",
    lambda loot: _with_prefabs(loot.generate_drop_list()),
    point=CharacterDrop.generate_drop_list,
    views={"result": View(_with_prefabs, _with_names)},
)
