"""Meads: the effect that an item gives, and drinking it."""

from harness.dotnet.current import current_game
from harness.dotnet.faces import extend
from peers.game import Player, SharedData
from peers.game.characters.consuming import effect_of

shared = extend("ItemDrop.ItemData.SharedData", SharedData)
shared.field(
    "StatusEffect m_consumeStatusEffect",
    lambda shared: effect_of(current_game(), shared),
    lambda shared, effect: setattr(shared, "consume_effect", effect or ""),
)

player = extend("Player", Player)
# There are no world levels, so no item's is too low.
player.method(
    "bool CanConsumeItem(ItemDrop.ItemData item, bool checkWorldLevel = false)",
    Player.can_consume_item,
    harmless="checkWorldLevel",
)
player.method(
    "bool ConsumeItem(Inventory inventory, ItemDrop.ItemData item, bool checkWorldLevel = false)",
    Player.consume_item,
    harmless="checkWorldLevel",
)
