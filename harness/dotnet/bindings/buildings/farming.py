"""Beehive, Fermenter and Plant."""

from harness.dotnet import items
from harness.dotnet.current import state
from harness.dotnet.faces import ASSIGN, View, declare
from harness.dotnet.unity.game_object import GameObject
from harness.dotnet.unity.scene import Scene
from peers.game import Piece, ZNetView
from peers.game.buildings import Beehive, Fermenter, Plant
from peers.game.buildings.fermenter import Brew


def _object_of(view: ZNetView | None) -> GameObject | None:
    return state(Scene).object_of(view) if view else None


hive = declare("class Beehive : MonoBehaviour", Beehive)
hive.field("ZNetView m_nview", lambda hive: hive.nview)
hive.field("Piece m_piece", lambda hive: hive.nview and hive.nview.get_component(Piece))
hive.field("string m_name", lambda hive: hive.token, ASSIGN)
hive.field("ItemDrop m_honeyItem", lambda hive: items.item_drop(hive.honey_item), items.named("honey_item"))
hive.field("float m_secPerUnit", lambda hive: hive.sec_per_unit, ASSIGN)
hive.field("int m_maxHoney", lambda hive: hive.max_honey, ASSIGN)
hive.method("void Awake()", Beehive.awake)
hive.method("bool CheckBiome()", Beehive.check_biome)
hive.method("bool HaveFreeSpace()", Beehive.have_free_space)
hive.method("void UpdateBees()", Beehive.update_bees)
hive.method("float GetTimeSinceLastUpdate()", Beehive.get_time_since_last_update)
hive.method("int GetHoneyLevel()", Beehive.get_honey_level)
hive.method("void IncreseLevel(int i)", Beehive.increase_level)  # the game's spelling
hive.method("void ResetLevel()", Beehive.reset_level)
hive.method("bool Interact(Humanoid character, bool repeat, bool alt)", Beehive.interact)
hive.method("bool UseItem(Humanoid user, ItemDrop.ItemData item)", Beehive.use_item)
hive.method("void Extract()", Beehive.extract)
hive.method("void RPC_Extract(long caller)", Beehive.rpc_extract)

brew = declare("class Fermenter.ItemConversion : Remote", Brew)
brew.constructor("ItemConversion()", lambda game: Brew())
brew.field("ItemDrop m_from", lambda brew: items.item_drop(brew.source), items.named("source"))
brew.field("ItemDrop m_to", lambda brew: items.item_drop(brew.product), items.named("product"))
brew.field("int m_producedItems", lambda brew: brew.produced, ASSIGN)

barrel = declare("class Fermenter : MonoBehaviour", Fermenter)
barrel.field("ZNetView m_nview", lambda barrel: barrel.nview)
barrel.field("string m_name", lambda barrel: barrel.token, ASSIGN)
barrel.field("List<ItemConversion> m_conversion", lambda barrel: barrel.conversions, ASSIGN)
barrel.field("float m_fermentationDuration", lambda barrel: barrel.fermentation_duration, ASSIGN)
barrel.field("float m_tapDelay", lambda barrel: barrel.tap_delay, ASSIGN)
barrel.field("string m_delayedTapItem", lambda barrel: barrel.delayed_tap_item, ASSIGN)
barrel.field("bool m_hasRoof", lambda barrel: True)
barrel.field("bool m_exposed", lambda barrel: False)
barrel.method("void Awake()", Fermenter.awake)
barrel.method("void SlowUpdate()", Fermenter.slow_update)
barrel.method("string GetContent()", Fermenter.get_content)
barrel.method("double GetFermentationTime()", Fermenter.get_fermentation_time)
barrel.method("Status GetStatus()", Fermenter.get_status)
barrel.method("ItemConversion GetItemConversion(string itemName)", Fermenter.get_item_conversion)
barrel.method("bool IsItemAllowed(string itemName)", Fermenter.is_item_allowed)
barrel.method(
    "bool IsItemAllowed(ItemDrop.ItemData item)", lambda barrel, item: barrel.is_item_allowed(item.name)
)
barrel.method("ItemDrop.ItemData FindCookableItem(Inventory inventory)", Fermenter.find_cookable_item)
barrel.method("bool Interact(Humanoid user, bool hold, bool alt)", Fermenter.interact)
barrel.method("bool UseItem(Humanoid user, ItemDrop.ItemData item)", Fermenter.use_item)
barrel.method("bool AddItem(Humanoid user, ItemDrop.ItemData item)", Fermenter.add_item)
barrel.method("void RPC_AddItem(long sender, string name)", Fermenter.rpc_add_item)
barrel.method("void RPC_Tap(long sender)", Fermenter.rpc_tap)
barrel.method("void DelayedTap()", Fermenter.delayed_tap)

plant = declare("class Plant : MonoBehaviour", Plant)
plant.field("ZNetView m_nview", lambda plant: plant.nview)
plant.field("string m_name", lambda plant: plant.token, ASSIGN)
plant.field("float m_growTime", lambda plant: plant.grow_time, ASSIGN)
plant.field("float m_growTimeMax", lambda plant: plant.grow_time_max, ASSIGN)
plant.field("float m_growRadius", lambda plant: plant.grow_radius, ASSIGN)
plant.field("bool m_destroyIfCantGrow", lambda plant: plant.destroy_if_cant_grow, ASSIGN)
plant.field("Status m_status", lambda plant: plant.status, ASSIGN)
plant.field("int m_seed", lambda plant: plant.seed, ASSIGN)
plant.field(
    "GameObject[] m_grownPrefabs",
    lambda plant: [items.item_object(name) for name in plant.grown_prefabs],
    lambda plant, grown: setattr(plant, "grown_prefabs", tuple(map(items.name_of, grown))),
)
plant.method("void Awake()", Plant.awake)
plant.hook("void SUpdate(float time, Vector2i referenceZone)", Plant.slow_update)
plant.method("Status GetStatus()", lambda plant: plant.status)
plant.method("double TimeSincePlanted()", Plant.time_since_planted)
plant.method("float GetGrowTime()", Plant.get_grow_time)
plant.method("void UpdateHealth(double timeSincePlanted)", Plant.update_health)
plant.method("bool HaveRoof()", Plant.have_roof)
plant.method("bool HaveGrowSpace()", Plant.have_grow_space)
plant.method(
    "GameObject Grow()",
    lambda plant: _object_of(plant.grow()),
    point=Plant.grow,
    views={"result": View(_object_of, lambda grown: grown.view)},
)
plant.method("void Destroy()", Plant.destroy)
