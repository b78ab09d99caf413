"""Verbs for items on the ground and what grows there."""

from harness.arguments.kinds import Count, Item, NewLabel, ObjectRef, Place, Seconds, position_of
from harness.errors import StepFailed
from harness.run.objects import WorldObject
from harness.verbs.items import ItemVerbs
from harness.verbs.registry import peer_verb
from peers.game import ItemDrop, Pickable, Player
from peers.game.items.packing import stack_size

_REACH_METRES = 5.0


class GatheringVerbs(ItemVerbs):
    @peer_verb
    async def drop(
        self, item: Item, count: Count = 1, at: Place | None = None, label: NewLabel | None = None
    ) -> WorldObject:
        """Drop one stack from the inventory, by default where the player stands."""

        def throw(player: Player) -> WorldObject:
            most = min(player.inventory.counts().get(item, 0), stack_size(item, self.game))
            if not 1 <= count <= most:
                raise StepFailed(f"{self.name} cannot drop {count} {item}: its largest stack would be {most}")
            inventory, point = player.inventory, player.position if at is None else position_of(at)
            stacks = [each for each in inventory.get_all_items() if each.name == item]
            if whole := next((each for each in stacks if each.stack >= count), None):
                drop = player.throw(inventory, whole, count, point)
            else:
                inventory.remove_item(item, count)
                [drop] = ItemDrop.drop_item(self.game, item, count, point)
            return WorldObject.of_new(self.stage, drop.zdo, label)

        return await self.act_as_player(throw)

    @peer_verb
    async def pick_up(self, object: ObjectRef | None = None, timeout: Seconds = 5) -> dict[str, int]:
        """Pick up a dropped stack, or with no `object` all within 5 m. Gives what the inventory gained."""

        def reach(player: Player) -> list[ItemDrop]:
            near = (
                each
                for each in self.game.item_drops
                if each.position.distance(player.position) <= _REACH_METRES
            )
            drops = list(near) if object is None else [self.component_of(object, ItemDrop)]
            for drop in drops:
                drop.interact(player)
            return drops

        before = self.inventory
        drops = await self.act_as_player(reach)
        await self.stage.until(
            lambda: not self.spawned or not any(each.awaits_pickup for each in drops), seconds=timeout
        )
        for drop in drops:
            drop.cancel_pickup()
        gains = {name: count - before.get(name, 0) for name, count in self.inventory.items()}
        return {name: gain for name, gain in gains.items() if gain > 0}

    @peer_verb
    async def pick(self, object: ObjectRef) -> bool:
        """Ask a bush's owner to drop its yield. Gives whether it looked unpicked."""
        return await self.act_as_player(lambda player: self.component_of(object, Pickable).interact(player))
