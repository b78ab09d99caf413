"""Inventory."""

from typing import Any

from harness.dotnet import items
from harness.dotnet.faces import ASSIGN, declare
from harness.dotnet.wire import Foreign
from peers.game import Inventory, ItemData


def _add_prefab(inventory: Inventory, prefab: Any, amount: int) -> bool:
    db, name = inventory.game.object_db, items.name_of(prefab)
    return inventory.add_stack(db.new_item(name, min(amount, db.max_stack(name))))


def _can_add_prefab(inventory: Inventory, prefab: Any, stack: int) -> bool:
    return inventory.can_add_stack(inventory.game.object_db.new_item(items.name_of(prefab)), stack)


def _add_named(
    inventory: Inventory, name: str, stack: int, quality: int, variant: int, crafter_id: int, crafter: str
) -> ItemData | None:
    db = inventory.game.object_db
    if db.get_item_prefab(name) is None:
        inventory.game.log.info(f"Failed to find item prefab {name}")
        return None
    item, size = None, db.max_stack(name)
    for left in range(stack, 0, -size):
        item = db.new_item(name, min(left, size), quality)
        item.variant, item.crafter_id, item.crafter_name = variant, crafter_id, crafter or ""
        if not inventory.add_stack(item):
            return None
    return item


def _add_saved(inventory: Inventory, name: str, stack: int, *values: Any) -> bool:
    """One stack with all its saved values, into its own slot."""
    db = inventory.game.object_db
    if db.get_item_prefab(name) is None:
        inventory.game.log.info(f"Failed to find item prefab {name}")
        return False
    item = db.new_item(name, min(stack, db.max_stack(name)))
    item.durability, (x, y), item.equipped, item.quality, item.variant, item.crafter_id = values[:6]
    item.crafter_name, item.custom_data, item.world_level, item.picked_up = values[6:]
    inventory.add_stack_at(item, item.stack, x, y)
    return True


def _of_type(inventory: Inventory, item_type: int) -> list[ItemData]:
    shared_of = inventory.game.object_db.shared_of
    return [item for item in inventory.get_all_items() if shared_of(item).item_type == item_type]


def _free_space(inventory: Inventory, token: str) -> int:
    shared_of = inventory.game.object_db.shared_of
    return sum(max(0, shared_of(item).max_stack - item.stack) for item in inventory.with_token(token))


def _tell_the_game(inventory: Inventory) -> None:
    for listener in inventory.on_changed:
        if not isinstance(listener, Foreign):
            listener()


bag = declare("class Inventory : Remote", Inventory)
bag.constructor(
    "Inventory(string name, Sprite bkg, int w, int h)",
    lambda game, name, w, h: Inventory(game, name, w, h),
    takes="name, w, h",
    harmless="bkg",
)
bag.field("string m_name", lambda bag: bag.name, ASSIGN)
bag.field("int m_width", lambda bag: bag.width, ASSIGN)
bag.field("int m_height", lambda bag: bag.height, ASSIGN)
bag.field("float m_totalWeight", lambda bag: bag.get_total_weight())
bag.field("List<ItemDrop.ItemData> m_inventory", Inventory.get_all_items, Inventory.set_all_items)
bag.method("internal void Listen(Callback listener)", lambda bag, listener: bag.on_changed.append(listener))
bag.method("internal void TellTheGame()", _tell_the_game)

bag.method("string GetName()", lambda bag: bag.name)
bag.method("int GetWidth()", lambda bag: bag.width)
bag.method("int GetHeight()", lambda bag: bag.height)
bag.method("int NrOfItems()", Inventory.nr_of_items)
bag.method("int NrOfItemsIncludingStacks()", lambda bag: sum(bag.counts().values()))
bag.method("float SlotsUsedPercentage()", lambda bag: 100 * bag.nr_of_items() / (bag.width * bag.height))
bag.method("int GetEmptySlots()", Inventory.get_empty_slots)
bag.method("bool HaveEmptySlot()", Inventory.have_empty_slot)
bag.method("bool TopFirst(ItemDrop.ItemData item)", Inventory.top_first)
bag.method("Vector2i FindEmptySlot(bool topFirst)", Inventory.find_empty_slot)
bag.method("int FindFreeStackSpace(string name, float worldLevel)", _free_space, harmless="worldLevel")
bag.method("float GetTotalWeight()", Inventory.get_total_weight)
bag.method("bool IsTeleportable()", Inventory.is_teleportable)

bag.method("bool ContainsItem(ItemDrop.ItemData item)", Inventory.contains_item)
bag.method("bool ContainsItemByName(string name)", lambda bag, name: bool(bag.with_token(name)))
bag.method(
    "ItemDrop.ItemData GetItem(string name, int quality = -1, bool isPrefabName = false)", Inventory.get_item
)
bag.method("ItemDrop.ItemData GetItemAt(int x, int y)", Inventory.get_item_at)
bag.method(
    "void GetAllItems(string name, List<ItemDrop.ItemData> items)",
    lambda bag, name: bag.with_token(name or ""),
    fills="items",
)
bag.method(
    "void GetAllItems(ItemDrop.ItemData.ItemType type, List<ItemDrop.ItemData> items)",
    _of_type,
    fills="items",
)
bag.method(
    "List<ItemDrop.ItemData> GetEquippedItems()",
    lambda bag: [each for each in bag.get_all_items() if each.equipped],
)
# The world level is always 0 here, and so matches every item.
bag.method(
    "int CountItems(string name, int quality = -1, bool matchWorldLevel = true)",
    Inventory.count_by_token,
    harmless="matchWorldLevel",
)
bag.method(
    "bool HaveItem(string name, bool matchWorldLevel = true)",
    Inventory.have_by_token,
    harmless="matchWorldLevel",
)

bag.method("bool CanAddItem(ItemDrop.ItemData item, int stack = -1)", Inventory.can_add_stack)
bag.method("bool CanAddItem(GameObject prefab, int stack = -1)", _can_add_prefab)
bag.method("bool AddItem(ItemDrop.ItemData item)", Inventory.add_stack)
bag.method("bool AddItem(ItemDrop.ItemData item, int amount, int x, int y)", Inventory.add_stack_at)
bag.method("bool AddItem(GameObject prefab, int amount)", _add_prefab)
bag.method(
    "ItemDrop.ItemData AddItem(string name, int stack, int quality, int variant, long crafterID, "
    "string crafterName, bool pickedUp = false)",
    _add_named,
    harmless="pickedUp",
)
bag.method(
    "bool AddItem(string name, int stack, float durability, Vector2i pos, bool equipped, int quality, "
    "int variant, long crafterID, string crafterName, Dictionary<string, string> customData, int worldLevel, "
    "bool pickedUp)",
    _add_saved,
)
bag.method("bool RemoveItem(int index)", Inventory.remove_at)
bag.method("bool RemoveItem(ItemDrop.ItemData item)", Inventory.remove_stack)
bag.method("bool RemoveItem(ItemDrop.ItemData item, int amount)", Inventory.remove_from_stack)
bag.method(
    "void RemoveItem(string name, int amount, int itemQuality = -1, bool worldLevelBased = true)",
    Inventory.remove_by_token,
    harmless="worldLevelBased",
)
bag.method("bool RemoveOneItem(ItemDrop.ItemData item)", Inventory.remove_one)
bag.method("void RemoveAll()", Inventory.remove_all)
bag.method(
    "void MoveItemToThis(Inventory fromInventory, ItemDrop.ItemData item)", Inventory.move_stack_to_this
)
bag.method(
    "bool MoveItemToThis(Inventory fromInventory, ItemDrop.ItemData item, int amount, int x, int y)",
    Inventory.move_stack_to_slot,
)
bag.method("void MoveAll(Inventory fromInventory)", Inventory.move_all)
bag.method(
    "int StackAll(Inventory fromInventory, bool message = false)", Inventory.stack_all, harmless="message"
)
bag.method("void MoveInventoryToGrave(Inventory original)", Inventory.move_inventory_to_grave)
bag.method("void Changed()", Inventory.changed)
bag.method("void Save(ZPackage pkg)", Inventory.save_to)
bag.method("void Load(ZPackage pkg)", Inventory.load_from)
