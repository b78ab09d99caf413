"""The player, as components see it. The class is in `characters`, a layer above."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from peers.game.components.inventory_gui import InventoryGui
from peers.game.items.inventory import Inventory
from peers.game.scene.prefab import Component
from peers.runtime.patching import patchable_as

if TYPE_CHECKING:
    from peers.game.components.item_drop import ItemDrop
    from peers.game.game import Player as Player
    from peers.game.scene.znet_view import ZNetView


class PlayerItems(Component):
    def __init__(self, nview: "ZNetView") -> None:
        super().__init__(nview)
        self.inventory = Inventory(self.game, "player", zdo=self.zdo)
        self.gui = InventoryGui(self)

    def get_inventory(self) -> Inventory:
        return self.inventory

    def create_tomb_stone(self) -> None:
        pass

    @patchable_as("Player")
    def pickup(self, drop: "ItemDrop") -> bool:
        """Take a dropped stack that this peer owns, if all of it fits."""
        if self.inventory.room_for(drop.item, drop.quality) < drop.stack:
            return False
        self.inventory.add_item(drop.item, drop.stack, drop.quality)
        drop.nview.destroy()
        return True

    @patchable_as("Player")
    def have_requirements(self, requirements: Mapping[str, int]) -> bool:
        return all(self.inventory.count_items(name) >= count for name, count in requirements.items())

    @patchable_as("Player")
    def consume_resources(self, requirements: Mapping[str, int]) -> None:
        for name, count in requirements.items():
            self.inventory.remove_item(name, count)

    @patchable_as("Player")
    def craft(self, uses: Mapping[str, int], makes: Mapping[str, int]) -> bool:
        """Follow a recipe, if the player has what it uses and room for what it makes."""
        slots = sum(not self.inventory.have_item(name) for name in makes)
        fits = slots <= self.inventory.get_empty_slots() and all(
            map(self.inventory.can_add_item, makes, makes.values())
        )
        if not fits or not self.have_requirements(uses):
            return False
        self.game.declare_items("crafted", uses, makes)
        for name, count in makes.items():
            self.inventory.add_item(name, count)
        self.consume_resources(uses)
        return True
