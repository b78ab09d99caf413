"""Fireplace, Smelter, CookingStation and their switches."""

from typing import Any

from harness.dotnet import items
from harness.dotnet.faces import ASSIGN, Face, declare
from peers.game import CookingStation, Fireplace, Smelter, Switch
from peers.game.components.cooking_station import Cooking
from peers.game.components.station import Conversion

_PRESS = "(Switch sw, Humanoid user, ItemDrop.ItemData item)"


def _station(name: str, python: Any) -> Face[Any]:
    face: Face[Any] = declare(f"class {name} : MonoBehaviour", python)
    face.field("ZNetView m_nview", lambda station: station.nview)
    face.field("string m_name", lambda station: station.token, ASSIGN)
    face.field(
        "ItemDrop m_fuelItem", lambda station: items.item_drop(station.fuel_item), items.named("fuel_item")
    )
    face.method("void Awake()", python.awake)
    face.method("void RPC_AddFuel(long sender)", python.rpc_add_fuel)
    return face


def _conversion(name: str, python: type[Conversion]) -> Face[Conversion]:
    face = declare(f"class {name}.ItemConversion : Remote", python)
    face.constructor("ItemConversion()", lambda game: python())
    face.field("ItemDrop m_from", lambda each: items.item_drop(each.source), items.named("source"))
    face.field("ItemDrop m_to", lambda each: items.item_drop(each.product), items.named("product"))
    return face


switch = declare("class Switch : MonoBehaviour", Switch)
switch.method("bool Interact(Humanoid character, bool hold, bool alt)", Switch.interact)
switch.method("bool UseItem(Humanoid user, ItemDrop.ItemData item)", Switch.use_item)

fire: Face[Fireplace] = _station("Fireplace", Fireplace)
fire.field("float m_startFuel", lambda fire: fire.start_fuel, ASSIGN)
fire.field("float m_maxFuel", lambda fire: fire.max_fuel, ASSIGN)
fire.field("float m_secPerFuel", lambda fire: fire.sec_per_fuel, ASSIGN)
fire.field("bool m_infiniteFuel", lambda fire: fire.infinite_fuel, ASSIGN)
fire.field("bool m_canRefill", lambda fire: fire.can_refill, ASSIGN)
fire.field("bool m_canTurnOff", lambda fire: fire.can_turn_off, ASSIGN)
fire.field("bool m_blocked", lambda fire: fire.blocked, ASSIGN)
fire.field("bool m_wet", lambda fire: False)  # there is no rain
fire.method("void Start()", Fireplace.start)
fire.method("void OnDestroy()", Fireplace.on_destroy, invented=True)
fire.method("void CheckEnv()", Fireplace.check_env)
fire.method("double GetTimeSinceLastUpdate()", Fireplace.get_time_since_last_update)
fire.method("void UpdateFireplace()", Fireplace.update_fireplace)
fire.method("bool IsBurning()", Fireplace.is_burning)
fire.method("bool Interact(Humanoid user, bool hold, bool alt)", Fireplace.interact)
fire.method("bool UseItem(Humanoid user, ItemDrop.ItemData item)", Fireplace.use_item)
fire.method("void AddFuel(float fuel)", Fireplace.add_fuel)
fire.method("void SetFuel(float fuel)", Fireplace.set_fuel)
fire.method("void RPC_AddFuelAmount(long sender, float amount)", Fireplace.rpc_add_fuel_amount)
fire.method("void RPC_SetFuelAmount(long sender, float fuel)", Fireplace.rpc_set_fuel_amount)
fire.method("void RPC_ToggleOn(long sender)", Fireplace.rpc_toggle_on)

_conversion("Smelter", Conversion)
smelter: Face[Smelter] = _station("Smelter", Smelter)
smelter.field("List<ItemConversion> m_conversion", lambda smelter: smelter.conversions, ASSIGN)
smelter.field("int m_maxOre", lambda smelter: smelter.max_ore, ASSIGN)
smelter.field("int m_maxFuel", lambda smelter: smelter.max_fuel, ASSIGN)
smelter.field("int m_fuelPerProduct", lambda smelter: smelter.fuel_per_product, ASSIGN)
smelter.field("float m_secPerProduct", lambda smelter: smelter.sec_per_product, ASSIGN)
smelter.field("bool m_spawnStack", lambda smelter: smelter.spawn_stack, ASSIGN)
smelter.field("Switch m_addOreSwitch", lambda smelter: smelter.nview and smelter.add_ore_switch)
smelter.field(
    "Switch m_addWoodSwitch",
    lambda smelter: smelter.add_wood_switch if smelter.nview and smelter.max_fuel else None,
)
smelter.field(
    "Switch m_emptyOreSwitch",
    lambda smelter: smelter.empty_ore_switch if smelter.nview and smelter.spawn_stack else None,
)
smelter.method("float GetFuel()", Smelter.get_fuel)
smelter.method("void SetFuel(float fuel)", Smelter.set_fuel)
smelter.method("int GetQueueSize()", Smelter.get_queue_size)
smelter.method("string GetQueuedOre()", Smelter.get_queued_ore)
smelter.method("int GetProcessedQueueSize()", lambda smelter: smelter.zdo.get_int("SpawnAmount"))
smelter.method("float GetBakeTimer()", lambda smelter: smelter.zdo.get_float("bakeTimer"))
smelter.method("void SetBakeTimer(float t)", lambda smelter, t: smelter.zdo.set_float("bakeTimer", t))
smelter.method("bool IsActive()", Smelter.is_active)
smelter.method("ItemConversion GetItemConversion(string itemName)", Smelter.conversion_of)
smelter.method("bool IsItemAllowed(string itemName)", Smelter.is_item_allowed)
smelter.method(
    "bool IsItemAllowed(ItemDrop.ItemData item)", lambda smelter, item: smelter.is_item_allowed(item.name)
)
smelter.method("ItemDrop.ItemData FindCookableItem(Inventory inventory)", Smelter.find_cookable_item)
smelter.method(f"bool OnAddFuel{_PRESS}", Smelter.press_add_fuel)
smelter.method(f"bool OnAddOre{_PRESS}", Smelter.press_add_ore)
smelter.method(f"bool OnEmpty{_PRESS}", Smelter.press_empty)
smelter.method("bool OnAddFuel(Player user)", Smelter.on_add_fuel, invented=True)
smelter.method("bool OnAddOre(Player user, string item)", Smelter.on_add_ore, invented=True)
smelter.method("bool OnEmpty(Player user)", Smelter.on_empty, invented=True)
smelter.method("void RPC_AddOre(long sender, string name, bool cheated = false)", Smelter.rpc_add_ore)
smelter.method("void RPC_EmptyProcessed(long sender)", Smelter.rpc_empty_processed)
smelter.method("double GetDeltaTime()", Smelter.get_delta_time)
smelter.method("void UpdateSmelter()", Smelter.update_smelter)
smelter.method("void QueueOre(string name)", Smelter.queue_ore)
smelter.method("void QueueProcessed(string ore)", Smelter.queue_processed)
smelter.method("void SpawnProcessed()", Smelter.spawn_processed)
smelter.method("void Spawn(string ore, int stack)", Smelter.spawn)

_conversion("CookingStation", Cooking).field("float m_cookTime", lambda each: each.seconds, ASSIGN)
grill: Face[CookingStation] = _station("CookingStation", CookingStation)
grill.field("List<ItemConversion> m_conversion", lambda grill: grill.conversions, ASSIGN)
grill.property("internal int SlotCount", lambda grill: grill.slots, ASSIGN)
grill.field(
    "ItemDrop m_overCookedItem",
    lambda grill: items.item_drop(grill.overcooked_item),
    items.named("overcooked_item"),
)
grill.field("bool m_requireFire", lambda grill: grill.require_fire, ASSIGN)
grill.field("bool m_useFuel", lambda grill: grill.use_fuel, ASSIGN)
grill.field("int m_maxFuel", lambda grill: grill.max_fuel, ASSIGN)
grill.field("int m_secPerFuel", lambda grill: grill.sec_per_fuel, ASSIGN)
grill.field("float m_fireDistance", lambda grill: grill.fire_distance, ASSIGN, invented=True)
grill.field(
    "Switch m_addFuelSwitch", lambda grill: grill.add_fuel_switch if grill.nview and grill.use_fuel else None
)
grill.field(
    "Switch m_addFoodSwitch", lambda grill: grill.add_food_switch if grill.nview and grill.use_fuel else None
)
grill.method("float GetFuel()", CookingStation.get_fuel)
grill.method("void SetFuel(float fuel)", CookingStation.set_fuel)
grill.method("void UpdateFuel(float dt)", CookingStation.update_fuel)
grill.method("float GetDeltaTime()", CookingStation.get_delta_time)
grill.method("void UpdateCooking()", CookingStation.update_cooking)
grill.method("bool IsFireLit()", CookingStation.is_fire_lit)
grill.method("bool IsEmpty()", CookingStation.is_empty)
grill.method("bool HaveDoneItem()", CookingStation.have_done_item)
grill.method("int GetFreeSlot()", CookingStation.get_free_slot)
grill.method(
    "void GetSlot(int slot, out string itemName, out float cookedTime, out Status status)",
    CookingStation.get_slot,
)
grill.method(
    "void SetSlot(int slot, string itemName, float cookedTime, Status status)", CookingStation.set_slot
)
grill.method("ItemConversion GetItemConversion(string itemName)", CookingStation.conversion_of)
grill.method("bool IsItemAllowed(string itemName)", CookingStation.is_item_allowed)
grill.method(
    "bool IsItemAllowed(ItemDrop.ItemData item)", lambda grill, item: grill.is_item_allowed(item.name)
)
grill.method("ItemDrop.ItemData FindCookableItem(Inventory inventory)", CookingStation.find_cookable_item)
grill.method("bool Interact(Humanoid user, bool hold, bool alt)", CookingStation.interact)
grill.method("bool UseItem(Humanoid user, ItemDrop.ItemData item)", CookingStation.use_item)
grill.method("bool OnInteract(Humanoid user)", CookingStation.on_interact)
grill.method("bool OnUseItem(Humanoid user, ItemDrop.ItemData item)", CookingStation.on_use_item)
grill.method(f"bool OnAddFuelSwitch{_PRESS}", CookingStation.on_add_fuel_switch)
grill.method(
    "bool OnAddFoodSwitch(Switch caller, Humanoid user, ItemDrop.ItemData item)",
    CookingStation.on_add_food_switch,
)
grill.method("bool CookItem(Humanoid user, ItemDrop.ItemData item)", CookingStation.cook_stack)
grill.method("bool CookItem(Player user, string item)", CookingStation.cook_item, invented=True)
grill.method(
    "void RPC_AddItem(long sender, string itemName, bool cheated = false)", CookingStation.rpc_add_item
)
grill.method(
    "void RPC_RemoveDoneItem(long sender, Vector3 userPoint, int amount)", CookingStation.rpc_remove_done_item
)
grill.method(
    "void SpawnItem(string name, int slot, Vector3 userPoint)",
    lambda grill, name, point: grill.spawn_item(name, 1, point),
    takes="name, userPoint",
    harmless="slot",
    point=CookingStation.spawn_item,
    point_takes="name _ userPoint",
)
