"""ItemDrop, with its ItemData and SharedData."""

from harness.dotnet import items
from harness.dotnet.current import current_game, state
from harness.dotnet.faces import ASSIGN, declare
from harness.dotnet.unity.game_object import prefab_name
from peers.game import ItemData, ItemDrop, ItemType, SharedData
from peers.game.components.item_drop import Drops
from peers.game.components.player_items import place_on_the_body
from peers.game.items.item_data import WEAPONS
from peers.game.items.item_record import load_from_zdo, save_to_zdo
from peers.game.netcode.znet_clock import TICKS_PER_SECOND


def _shared(item: ItemData) -> SharedData:
    return current_game().object_db.shared_of(item)


def _max_durability(item: ItemData, quality: int) -> float:
    return current_game().object_db.max_durability(item, quality)


shared = declare("class ItemDrop.ItemData.SharedData : Remote", SharedData)
shared.constructor("SharedData()", lambda game: SharedData())
shared.field("string m_name", lambda shared: shared.token, ASSIGN)
shared.field("ItemType m_itemType", lambda shared: shared.item_type, ASSIGN)
shared.field("int m_maxStackSize", lambda shared: shared.max_stack, ASSIGN)
shared.field("int m_maxQuality", lambda shared: shared.max_quality, ASSIGN)
shared.field("float m_weight", lambda shared: shared.weight, ASSIGN)
shared.field("float m_food", lambda shared: shared.food, ASSIGN)
shared.field("float m_foodStamina", lambda shared: shared.food_stamina, ASSIGN)
shared.field("Skills.SkillType m_skillType", lambda shared: shared.skill, ASSIGN)
shared.field("int m_value", lambda shared: shared.value, ASSIGN)
shared.field("bool m_teleportable", lambda shared: shared.teleportable, ASSIGN)
shared.field("bool m_questItem", lambda shared: shared.quest_item, ASSIGN)
shared.field("bool m_autoStack", lambda shared: shared.auto_stack, ASSIGN)
shared.field("bool m_useDurability", lambda shared: shared.use_durability, ASSIGN)
shared.field("float m_maxDurability", lambda shared: shared.max_durability, ASSIGN)
shared.field("float m_durabilityPerLevel", lambda shared: shared.durability_per_level, ASSIGN)
shared.field(
    "PieceTable m_buildPieces",
    items.piece_table,
    lambda shared, table: state(items.Known).tables.update({shared: table}),
)

item = declare("class ItemDrop.ItemData : Remote", ItemData)
item.constructor("ItemData()", lambda game: ItemData("", grid_pos=(0, 0), shared=SharedData()))
item.field("int m_stack", lambda item: item.stack, ItemData.set_stack)
item.field("int m_quality", lambda item: item.quality, ASSIGN)
item.field("int m_variant", lambda item: item.variant, ASSIGN)
item.field("int m_worldLevel", lambda item: item.world_level, ASSIGN)
item.field("float m_durability", lambda item: item.durability, ASSIGN)
item.field("bool m_equipped", lambda item: item.equipped, ASSIGN)
item.field("bool m_pickedUp", lambda item: item.picked_up, ASSIGN)
item.field("long m_crafterID", lambda item: item.crafter_id, ASSIGN)
item.field("string m_crafterName", lambda item: item.crafter_name, ASSIGN)
item.field("Vector2i m_gridPos", lambda item: item.grid_pos, ASSIGN)
item.field("Dictionary<string, string> m_customData", lambda item: item.custom_data, ASSIGN)
item.field("SharedData m_shared", _shared, lambda item, shared: setattr(item, "shared", shared))
item.field("GameObject m_dropPrefab", lambda item: items.item_object(item.name), items.named("name"))
item.method("ItemData Clone()", lambda item: item.clone())
item.method("bool IsWeapon()", lambda item: _shared(item).item_type in WEAPONS)
item.method("bool IsEquipable()", lambda item: place_on_the_body(_shared(item).item_type) is not None)
item.method(
    "bool IsTwoHanded()",
    lambda item: _shared(item).item_type in WEAPONS - {ItemType.ONE_HANDED_WEAPON, ItemType.TORCH},
)
item.method("int GetValue()", lambda item: _shared(item).value * item.stack)
item.method(
    "float GetWeight(int stackOverride = -1)",
    lambda item, stack: _shared(item).weight * (stack if stack >= 0 else item.stack),
)
item.method("float GetNonStackedWeight()", lambda item: _shared(item).weight)
item.method("float GetMaxDurability()", lambda item: _max_durability(item, item.quality))
item.method("float GetMaxDurability(int quality)", _max_durability)

drop = declare("class ItemDrop : MonoBehaviour", ItemDrop)
drop.static.field("List<ItemDrop> s_instances", lambda game: list(game.item_drops) if game.in_world else [])
drop.static.method(
    "ItemDrop DropItem(ItemData item, int amount, Vector3 position, Quaternion rotation)",
    lambda game, item, amount, position: Drops(game).drop_stack(item, amount, position),
    point=Drops.drop_stack,
    harmless="rotation",
)
drop.static.method(
    "void SaveToZDO(ItemData itemData, ZDO zdo)", lambda game, item, zdo: save_to_zdo(item, zdo)
)
drop.static.method(
    "void LoadFromZDO(ItemData itemData, ZDO zdo)", lambda game, item, zdo: load_from_zdo(item, zdo)
)
drop.field("ZNetView m_nview", lambda drop: drop.nview)
drop.field("ItemData m_itemData", lambda drop: drop.item_data, ASSIGN)
drop.field("bool m_autoPickup", lambda drop: drop.auto_pickup, ASSIGN)
drop.field("bool m_autoDestroy", lambda drop: drop.auto_destroy, ASSIGN)
drop.field("bool m_haveAutoStacked", lambda drop: drop.have_auto_stacked, ASSIGN)
drop.field("bool m_autoStack", lambda drop: drop.auto_stack, ASSIGN, invented=True)
drop.field("bool m_isFish", lambda drop: drop.is_fish, ASSIGN, invented=True)
drop.field(
    "int m_maxStack",
    lambda drop: _shared(drop.item_data).max_stack,
    lambda drop, size: setattr(_shared(drop.item_data), "max_stack", size),
    invented=True,
)
drop.method("void Awake()", ItemDrop.awake)
drop.method("void Start()", ItemDrop.start)
drop.method("void OnDestroy()", ItemDrop.on_destroy)
drop.method("void SlowUpdate()", ItemDrop.slow_update)
drop.method("void TimedDestruction()", ItemDrop.timed_destruction)
drop.method("void AutoStackItems()", ItemDrop.auto_stack_items)
drop.method("bool InTar()", ItemDrop.in_tar)
drop.method("bool IsPiece()", lambda drop: False)
drop.method("void OnPlayerDrop()", lambda drop: setattr(drop, "auto_pickup", False))
drop.method("string GetPrefabName(string name)", lambda drop, name: prefab_name(name))
drop.method("void Save()", ItemDrop.save)
drop.method("void Load()", ItemDrop.load)
drop.method("void SetStack(int stack)", ItemDrop.set_stack)
drop.method("void SetQuality(int quality)", lambda drop, quality: setattr(drop.item_data, "quality", quality))
drop.method("bool RemoveOne()", ItemDrop.remove_one)
drop.method("bool CanPickup(bool autoPickupDelay = true)", ItemDrop.can_pickup)
drop.method("void RequestOwn()", ItemDrop.request_own)
drop.method("void RPC_RequestOwn(long uid)", ItemDrop.rpc_request_own)
drop.method("bool Interact(Humanoid character, bool repeat, bool alt)", ItemDrop.interact)
drop.method("void Pickup(Humanoid character)", ItemDrop.pickup)
drop.method(
    "double GetTimeSinceSpawned()",
    lambda drop: (drop.game.znet.get_time_ticks() - drop.zdo.get_long("spawntime")) / TICKS_PER_SECOND,
)
