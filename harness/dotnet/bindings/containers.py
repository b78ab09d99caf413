"""Container, TombStone and InventoryGui."""

from harness.dotnet.faces import ASSIGN, declare
from peers.game import Container, InventoryGui, Piece, TombStone

_PRIVATE, _PUBLIC = 0, 2

chest = declare("class Container : MonoBehaviour", Container)
chest.field("ZNetView m_nview", lambda chest: chest.nview)
chest.field("Piece m_piece", lambda chest: chest.nview and chest.nview.get_component(Piece))
chest.field("Inventory m_inventory", lambda chest: chest.inventory)
chest.field("string m_name", lambda chest: chest.token, ASSIGN)
chest.field("int m_width", lambda chest: chest.width, ASSIGN)
chest.field("int m_height", lambda chest: chest.height, ASSIGN)
chest.field("bool m_inUse", lambda chest: chest.in_use, ASSIGN)
chest.field("bool m_loading", lambda chest: chest.loading, ASSIGN)
chest.field(
    "uint m_lastRevision",
    lambda chest: chest.loaded_revision % 2**32,
    lambda chest, revision: setattr(chest, "loaded_revision", revision),
)
chest.field("bool m_checkGuardStone", lambda chest: chest.check_guard_stone, ASSIGN)
chest.field(
    "PrivacySetting m_privacy",
    lambda chest: _PRIVATE if chest.private else _PUBLIC,
    lambda chest, privacy: setattr(chest, "private", privacy != _PUBLIC),
)
chest.field("bool m_private", lambda chest: chest.private, ASSIGN, invented=True)
chest.field("Vagon m_wagon", lambda chest: None)  # there are no carts
chest.field("ZNetView m_rootObjectOverride", lambda chest: chest.nview if chest.child_name else None)
chest.property("internal string ChildName", lambda chest: chest.child_name)
chest.method("void Awake()", Container.awake)
chest.method("void OnDestroy()", Container.on_destroy, invented=True)
chest.method("void OnDestroyed()", Container.on_destroyed)
chest.method("void DropAllItems()", Container.drop_all_items)
chest.method("Inventory GetInventory()", Container.get_inventory)
chest.method("bool IsOwner()", Container.is_owner)
chest.method("bool IsInUse()", Container.is_in_use)
chest.method("void SetInUse(bool inUse)", Container.set_in_use)
chest.method("void UpdateUseVisual()", Container.update_use_visual)
chest.method("bool CanBeRemoved()", lambda chest: not (chest.private and chest.inventory.nr_of_items()))
chest.method("void CheckForChanges()", Container.check_for_changes)
chest.method("void OnContainerChanged()", Container.on_container_changed)
chest.method("void Save()", Container.save)
chest.method("bool Load()", Container.load)
chest.method("bool CheckAccess(long playerID)", Container.check_access)
chest.method("bool Interact(Humanoid character, bool hold, bool alt)", Container.interact)
chest.method("bool TakeAll(Humanoid character)", Container.take_all)
chest.method(
    "void StackAll()",
    lambda chest: chest.game.player and chest.stack_all(chest.game.player),
    point=Container.stack_all,
    point_takes="_",
)
chest.method("bool StackAll(Player user)", Container.stack_all, invented=True)
chest.method("void RPC_RequestOpen(long uid, long playerID)", Container.rpc_request_open)
chest.method("void RPC_RequestStack(long uid, long playerID)", Container.rpc_request_stack)
chest.method("void RPC_RequestTakeAll(long uid, long playerID)", Container.rpc_request_take_all)
chest.method("void RPC_StackResponse(long uid, bool granted)", Container.rpc_stack_response)
for name in ("RPC_OpenRespons", "RPC_OpenResponse"):  # 1.0 mended the spelling
    chest.method(f"void {name}(long uid, bool granted)", Container.rpc_open_response)
for name in ("RPC_TakeAllRespons", "RPC_TakeAllResponse"):
    chest.method(f"void {name}(long uid, bool granted)", Container.rpc_take_all_response)

stone = declare("class TombStone : MonoBehaviour", TombStone)
stone.field("ZNetView m_nview", lambda stone: stone.nview)
stone.field("Container m_container", lambda stone: stone.nview and stone.nview.get_component(Container))
stone.method("void Awake()", TombStone.awake)
stone.method("void Setup(string ownerName, long ownerUID)", TombStone.setup)
stone.method("void UpdateDespawn()", TombStone.update_despawn)
stone.method("long GetOwner()", lambda stone: stone.zdo.get_long("owner"))
stone.method("string GetOwnerName()", lambda stone: stone.zdo.get_string("ownerName"))

gui = declare("class InventoryGui : MonoBehaviour", InventoryGui)
gui.static.property("InventoryGui instance", lambda game: game.player and game.player.gui)
gui.static.field("InventoryGui m_instance", lambda game: game.player and game.player.gui)
gui.static.method("bool IsVisible()", lambda game: bool(game.player and game.player.gui.current_container))
gui.field("Container m_currentContainer", lambda gui: gui.current_container)
gui.field("Recipe m_craftRecipe", lambda gui: gui.craft_recipe, ASSIGN)
gui.field("ItemDrop.ItemData m_craftUpgradeItem", lambda gui: None)  # nothing is upgraded or dragged
gui.field("ItemDrop.ItemData m_dragItem", lambda gui: None)
gui.field("bool m_multiCrafting", lambda gui: False)
gui.field("int m_multiCraftAmount", lambda gui: 5)
gui.method("bool IsContainerOpen()", lambda gui: gui.current_container is not None)
gui.method("void Show(Container container, int activeGroup = 1)", InventoryGui.show, harmless="activeGroup")
gui.method("void Hide()", InventoryGui.hide)
gui.method("void CloseContainer()", InventoryGui.close_container)
gui.method("void OnTakeAll()", InventoryGui.on_take_all)
gui.method("void OnStackAll()", InventoryGui.on_stack_all)
gui.method("void OnCraftPressed()", InventoryGui.on_craft_pressed)
gui.method("void DoCrafting(Player player)", InventoryGui.do_crafting)
