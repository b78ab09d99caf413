"""Verbs for fires, smelters, cooking and crafting."""

from collections.abc import Callable

from harness.arguments.kinds import Count, Items, Name, ObjectRef
from harness.errors import StepFailed
from harness.verbs.base import PeerBase
from harness.verbs.registry import peer_verb
from peers.game import CookingStation, CraftingStation, Fireplace, Player, Smelter
from peers.game.items.inventory import show_items


class StationVerbs(PeerBase):
    async def _press(self, press: Callable[[Player], bool], count: int) -> int:
        return sum([await self.act_as_player(press) for _ in range(count)])

    @peer_verb
    async def add_fuel(self, object: ObjectRef, count: Count = 1) -> int:
        """Feed a fire or smelter from the inventory, one press a frame. Gives how many the game accepted."""

        def press(player: Player) -> bool:
            if smelter := self.instance_of(object).get_component(Smelter):
                return smelter.on_add_fuel(player)
            return self.component_of(object, Fireplace).interact(player, False, True)

        return await self._press(press, count)

    @peer_verb
    async def add_ore(self, object: ObjectRef, item: Name, count: Count = 1) -> int:
        """Load a smelter, kiln or mill, one press a frame. Gives how many the game accepted."""
        return await self._press(
            lambda player: self.component_of(object, Smelter).on_add_ore(player, item), count
        )

    @peer_verb
    async def cook(self, object: ObjectRef, item: Name, count: Count = 1) -> int:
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
            return self.component_of(object, CookingStation).interact(player)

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
