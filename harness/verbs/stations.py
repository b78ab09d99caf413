"""Verbs for fires, smelters, cooking and crafting."""

from collections.abc import Callable

from harness.arguments.kinds import Count, Item, Items, ObjectRef
from harness.errors import StepFailed, unknown_name
from harness.verbs.base import PeerBase
from harness.verbs.registry import peer_verb
from peers.game import CookingStation, CraftingStation, Fireplace, Player, Smelter
from peers.game.items.item_data import show_items
from peers.game.items.recipes import cost_of


class StationVerbs(PeerBase):
    async def _press(self, press: Callable[[Player], bool], count: int) -> int:
        return sum([await self.act_as_player(press) for _ in range(count)])

    @peer_verb
    async def add_fuel(self, object: ObjectRef, count: Count = 1) -> int:
        """Feed a fire, smelter or oven from the inventory, one press a frame. Gives how many it took."""

        def press(player: Player) -> bool:
            # A station that burns nothing has no such switch, so no mod's patch on it may run.
            if smelter := self.instance_of(object).get_component(Smelter):
                return bool(smelter.fuel_item) and smelter.on_add_fuel(player)
            if oven := self.instance_of(object).get_component(CookingStation):
                return oven.use_fuel and oven.add_fuel_switch.interact(player)
            return self.component_of(object, Fireplace).interact(player, False, True)

        return await self._press(press, count)

    @peer_verb
    async def add_ore(self, object: ObjectRef, item: Item, count: Count = 1) -> int:
        """Load a smelter, kiln or mill, one press a frame. Gives how many the game accepted."""
        return await self._press(
            lambda player: self.component_of(object, Smelter).on_add_ore(player, item), count
        )

    @peer_verb
    async def cook(self, object: ObjectRef, item: Item, count: Count = 1) -> int:
        """Put food on a cooking station over a lit fire. Gives how many the game accepted."""
        return await self._press(
            lambda player: self.component_of(object, CookingStation).cook_item(player, item), count
        )

    @peer_verb
    async def collect(self, object: ObjectRef) -> bool:
        """Have a cooking station drop one done item, or a mill its store. Gives whether there was any."""

        def press(player: Player) -> bool:
            if smelter := self.instance_of(object).get_component(Smelter):
                return smelter.on_empty(player)
            station = self.component_of(object, CookingStation)
            return station.have_done_item() and station.interact(player)

        return await self.act_as_player(press)

    @peer_verb
    async def craft(self, uses: Items, makes: Items, object: ObjectRef | None = None) -> None:
        """Turn some items of the inventory into others, by hand or at a crafting station."""

        def work(player: Player) -> None:
            if object is not None:
                self.component_of(object, CraftingStation).interact(player)
            if not player.craft(uses, makes):
                raise StepFailed(f"{self.name} lacks {show_items(uses)}, or room for {show_items(makes)}")

        await self.act_as_player(work)

    @peer_verb
    async def make(self, item: Item, object: ObjectRef | None = None) -> None:
        """Craft an item by the recipe that this player's game has for it, by hand or at a station."""

        def work(player: Player) -> None:
            recipes = {each.item: each for each in reversed(self.game.object_db.recipes) if each.enabled}
            if item not in recipes:
                raise StepFailed(f"{self.name} has an {unknown_name('recipe', item, recipes)}")
            player.set_crafting_station(None)
            if object is not None:
                self.component_of(object, CraftingStation).interact(player)
            if not player.gui.craft(recipe := recipes[item]):
                at = f", at a {recipe.station} of level {recipe.min_station_level}" if recipe.station else ""
                costs = show_items(cost_of(recipe.resources))
                raise StepFailed(f"{self.name} cannot make {item}: it takes room and {costs}{at}")

        await self.act_as_player(work)
