"""Food and meads."""

from harness.dotnet.current import current_game
from harness.dotnet.faces import ASSIGN, declare, extend
from peers.game import ItemData, Player, SharedData
from peers.game.characters.consuming import effect_of
from peers.game.characters.eating import Food

shared = extend("ItemDrop.ItemData.SharedData", SharedData)
shared.field(
    "StatusEffect m_consumeStatusEffect",
    lambda shared: effect_of(current_game(), shared),
    lambda shared, effect: setattr(shared, "consume_effect", effect or ""),
)
shared.field("float m_foodBurnTime", lambda shared: shared.food_burn_time, ASSIGN)
shared.field("float m_foodRegen", lambda shared: shared.food_regen, ASSIGN)

food = declare("class Player.Food : Remote", Food)
food.constructor("Food()", lambda game: Food(ItemData("")))
food.field("string m_name", lambda food: food.item.name, ASSIGN)
food.field("ItemDrop.ItemData m_item", lambda food: food.item, ASSIGN)
food.field("float m_time", lambda food: food.time, ASSIGN)
food.field("float m_health", lambda food: food.health, ASSIGN)
food.field("float m_stamina", lambda food: food.stamina, ASSIGN)
food.method("bool CanEatAgain()", Food.can_eat_again)

player = extend("Player", Player)
player.field("List<Food> m_foods", lambda player: player.foods, Player.set_foods)
player.field("float m_baseHP", lambda player: player.max_health, ASSIGN)
player.method("List<Food> GetFoods()", lambda player: player.foods)
player.method("bool CanEat(ItemDrop.ItemData item, bool showMessages)", Player.can_eat)
player.method("bool EatFood(ItemDrop.ItemData item)", Player.eat_food)
player.method("void ClearFood()", Player.clear_food)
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
