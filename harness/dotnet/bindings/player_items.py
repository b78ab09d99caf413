"""Humanoid's and Player's members for items, crafting and building."""

from typing import Any

from harness.dotnet.current import state
from harness.dotnet.faces import ASSIGN, View, extend
from harness.dotnet.unity.scene import Scene
from peers.game import CraftingStation, ItemData, ItemDrop, Piece, Player, Prefab, StationExtension


def _in_hand(humanoid: object, hand: str) -> ItemData | None:
    return humanoid.equipped_at(hand) if isinstance(humanoid, Player) else None


def _drop_on(game_object: Any) -> ItemDrop | None:
    drop: ItemDrop | None = game_object and game_object.view and game_object.view.get_component(ItemDrop)
    return drop


def _is_player(humanoid: Any) -> bool:
    if not isinstance(humanoid, Player):
        humanoid.game.note_gap("a creature's items")
    return isinstance(humanoid, Player)


def _pick_up(player: Player, game_object: Any) -> bool:
    drop = _drop_on(game_object)
    return drop is not None and _is_player(player) and player.pickup(drop)


def _tokens(player: Player, prefabs: list[Prefab]) -> list[str]:
    db = player.game.object_db
    return [db.shared_of(db.template_of(each)).token for each in prefabs]


def _known_recipes(player: Player) -> list[str]:
    db, prefabs = player.game.object_db, player.game.znet_scene.prefabs.values()
    pieces = [each.field(Piece, "token") for each in prefabs if each.has(Piece)]
    return [*(db.token(each.item) for each in db.recipes if each.item), *pieces]


def _known_stations(player: Player) -> dict[str, int]:
    prefabs = player.game.znet_scene.prefabs.values()
    extended = [each.field(StationExtension, "station") for each in prefabs if each.has(StationExtension)]
    stations = [each for each in prefabs if each.has(CraftingStation)]
    return {each.field(CraftingStation, "token"): 1 + extended.count(each.name) for each in stations}


humanoid = extend("Humanoid", Player)
humanoid.field("Inventory m_inventory", lambda each: each.inventory)
humanoid.method("Inventory GetInventory()", lambda each: each.inventory)
humanoid.field("ItemDrop.ItemData m_rightItem", lambda each: _in_hand(each, "right"))
humanoid.field("ItemDrop.ItemData m_leftItem", lambda each: _in_hand(each, "left"))
humanoid.method("ItemDrop.ItemData GetRightItem()", lambda each: _in_hand(each, "right"))
humanoid.method("ItemDrop.ItemData GetLeftItem()", lambda each: _in_hand(each, "left"))
humanoid.method(
    "bool IsItemEquiped(ItemDrop.ItemData item)",
    lambda each, item: item.equipped and each.inventory.contains_item(item),
)
humanoid.method(
    "bool IsTeleportable()",
    lambda each: not isinstance(each, Player) or each.is_teleportable(),
    point=Player.is_teleportable,
)
humanoid.method(
    "bool Pickup(GameObject go, bool autoequip = true, bool autoPickupDelay = true)",
    _pick_up,
    harmless="autoequip, autoPickupDelay",
    point=Player.pickup,
    views={"go": View(lambda drop: state(Scene).object_of(drop), _drop_on)},
)
humanoid.method(
    "bool DropItem(Inventory inventory, ItemDrop.ItemData item, int amount)",
    lambda each, inventory, item, amount: _is_player(each) and each.drop_item(inventory, item, amount),
    point=Player.drop_item,
)
humanoid.method(
    "bool EquipItem(ItemDrop.ItemData item, bool triggerEquipEffects = true)",
    lambda each, item: _is_player(each) and each.equip_item(item),
    point=Player.equip_item,
    harmless="triggerEquipEffects",
)
humanoid.method(
    "void UnequipItem(ItemDrop.ItemData item, bool triggerEquipEffects = true)",
    lambda each, item: each.unequip_item(item) if _is_player(each) else None,
    point=Player.unequip_item,
    harmless="triggerEquipEffects",
)

player = extend("Player", Player)
player.field("bool m_noPlacementCost", lambda player: player.no_placement_cost, ASSIGN)
# A player here knows every material, recipe and station from the start.
player.field("HashSet<string> m_knownMaterial", lambda player: _tokens(player, player.game.object_db.items))
player.field("HashSet<string> m_knownRecipes", _known_recipes)
player.field("Dictionary<string, int> m_knownStations", _known_stations)
player.method(
    "bool KnowStationLevel(string name, int level)",
    lambda player, name, level: _known_stations(player).get(name, 0) >= level,
)
player.method(
    "bool IsMaterialKnown(string sharedName)",
    lambda player, token: token in _tokens(player, player.game.object_db.items),
)
player.method("bool IsRecipeKnown(string name)", lambda player, token: token in _known_recipes(player))
player.field("CraftingStation m_currentStation", lambda player: player.current_station, ASSIGN)
player.method("bool Pickup(ItemDrop drop)", Player.pickup, invented=True)
player.method("bool NoCostCheat()", lambda player: player.no_placement_cost)
player.method("bool InPlaceMode()", lambda player: player.placing is not None)
player.method("Piece GetSelectedPiece()", lambda player: player.placing and player.placing[0])
player.method("CraftingStation GetCurrentCraftingStation()", lambda player: player.current_station)
player.method("void SetCraftingStation(CraftingStation station)", Player.set_crafting_station)
player.method(
    "bool RequiredCraftingStation(Recipe recipe, int qualityLevel, bool checkLevel)",
    Player.required_crafting_station,
)
player.method(
    "bool HaveRequirements(Recipe recipe, bool discover, int qualityLevel, int amount = 1)", Player.can_craft
)
player.method(
    "bool HaveRequirementItems(Recipe piece, bool discover, int qualityLevel, int amount = 1)",
    Player.have_requirement_items,
)
player.method("bool HaveRequirements(Piece piece, RequirementMode mode)", Player.can_build)
player.method(
    "void ConsumeResources(Piece.Requirement[] requirements, int qualityLevel, int itemQuality = -1, "
    "int multiplier = 1)",
    Player.consume_requirements,
)
player.method("bool TryPlacePiece(Piece piece)", Player.try_place_piece)
player.method(
    "void PlacePiece(Piece piece, Vector3 pos, Quaternion rot, bool doAttack = true)",
    Player.place_piece,
    harmless="rot, doAttack",
)
player.method("bool CheckCanRemovePiece(Piece piece)", Player.check_can_remove_piece)
player.method("void CreateTombStone()", Player.create_tomb_stone)
