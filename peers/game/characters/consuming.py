"""Whether a player may eat or drink an item, and what that does."""

from typing import TYPE_CHECKING

from peers.game.characters.character import CENTER
from peers.game.characters.eating import Eating
from peers.game.characters.status_effects import StatusEffect
from peers.game.items.inventory import Inventory
from peers.game.items.item_data import ItemData, ItemType, SharedData
from peers.runtime.patching import patchable_as

if TYPE_CHECKING:
    from peers.game.game import Game


def effect_of(game: "Game", shared: SharedData) -> StatusEffect | None:
    """An item's effect need not be one that is registered."""
    effect = shared.consume_effect
    if isinstance(effect, StatusEffect):
        return effect
    return next((each for each in game.status_effects if each.name == effect), None)


class Consuming(Eating):
    """A part of `Player`."""

    @patchable_as("Player")
    def can_consume_item(self, item: ItemData) -> bool:
        """It asks this instance, and another player's copy has none of that player's effects."""
        shared = self.game.object_db.shared_of(item)
        if shared.item_type != ItemType.CONSUMABLE:
            return False
        if shared.food > 0 and not self.can_eat(item, True):
            return False
        effect = effect_of(self.game, shared)
        if effect and any(
            each.name == effect.name or (each.category and each.category == effect.category)
            for each in self.seman.status_effects
        ):
            self.message(CENTER, "$msg_cantconsume")
            return False
        return True

    @patchable_as("Player")
    def consume_item(self, inventory: Inventory, item: ItemData) -> bool:
        if not self.can_consume_item(item):
            return False
        shared = self.game.object_db.shared_of(item)
        if effect := effect_of(self.game, shared):
            self.seman.add_status_effect_here(effect, True)
        if shared.food > 0:
            self.eat_food(item)
        if inventory.remove_one(item):
            self.game.declare_items("consumed", {item.name: 1}, {})
        return True
