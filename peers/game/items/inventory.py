"""Inventory: a grid of stacks, with methods that go by an item's prefab name."""

from collections.abc import Callable
from typing import TypeVar

from peers.game.basics.zpackage import ZPackage
from peers.game.items.events import ItemsChanged as ItemsChanged
from peers.game.items.events import ItemsDeclared as ItemsDeclared
from peers.game.items.grid import Grid
from peers.game.items.item_data import ItemData as ItemData
from peers.game.items.item_data import show_items as show_items
from peers.game.items.packing import pack_items as pack_items
from peers.game.items.packing import pack_stacks
from peers.game.items.packing import stack_size as stack_size
from peers.game.items.packing import unpack_items as unpack_items
from peers.runtime.patching import patchable

T = TypeVar("T")


class Inventory(Grid):
    """Any name will do; an unknown one stacks to 50.

    The game's code calls these methods, and they call the grid's, so that a patch on either kind runs.
    """

    _meant: ItemData | None = None
    """The very stack that the game means by the name which it is passing."""

    def room_for(self, name: str, quality: int = 1) -> int:
        return self.room_for_stack(self.game.object_db.new_item(name, 1, quality))

    @patchable
    def count_items(self, name: str) -> int:
        return self.count_by_token(self.game.object_db.token(name))

    @patchable
    def have_item(self, name: str) -> bool:
        return self.have_by_token(self.game.object_db.token(name))

    @patchable
    def can_add_item(self, name: str, amount: int = 1) -> bool:
        return amount <= 0 or self.can_add_stack(self.game.object_db.new_item(name), amount)

    @patchable
    def add_item(self, name: str, amount: int = 1, quality: int = 1) -> bool:
        """Add as many as fit, and say whether all did."""
        meant = self._take_meant(name)
        item = meant or self.game.object_db.new_item(name, amount, quality)
        item.quality, size = quality, max(1, self._shared(item).max_stack)
        if meant and amount == item.stack <= size:
            return self.add_stack(item)
        with self._as_one_change():
            return all(self.add_stack(item.clone(min(left, size))) for left in range(amount, 0, -size))

    @patchable
    def remove_item(self, name: str, amount: int = 1) -> None:
        """Remove up to `amount`. Like the game's, it does not complain if there are fewer."""
        if meant := self._take_meant(name):
            self.remove_from_stack(meant, amount)
        else:
            self.remove_by_token(self.game.object_db.token(name), amount)

    def receive(self, item: ItemData) -> bool:
        """`add_item`, for a stack that exists already."""
        return self._meaning(item, lambda: self.add_item(item.name, item.stack, item.quality))

    def give_up(self, item: ItemData, amount: int) -> None:
        """`remove_item`, from one stack."""
        self._meaning(item, lambda: self.remove_item(item.name, amount))

    def _meaning(self, item: ItemData, call: Callable[[], T]) -> T:
        self._meant = item
        try:
            return call()
        finally:
            self._meant = None

    def _take_meant(self, name: str) -> ItemData | None:
        meant, self._meant = self._meant, None
        return meant if meant and meant.name == name else None

    @patchable
    def move_item_to_this(self, from_inventory: "Inventory", name: str, amount: int) -> int:
        """Move up to `amount` as one change on each side, and give how many moved."""
        return self._move(from_inventory, {name: amount})

    @patchable
    def move_all(self, from_inventory: "Inventory") -> int:
        return self._move(from_inventory, from_inventory.counts())

    @patchable
    def stack_all(self, from_inventory: "Inventory") -> int:
        """Move in the kinds of item that are already here, but for what is equipped."""
        here = self.counts()
        wanted = {name: count for name, count in from_inventory.counts().items() if name in here}
        return self._move(from_inventory, wanted, with_equipped=False)

    def _move(self, source: "Inventory", wanted: dict[str, int], with_equipped: bool = True) -> int:
        total = 0
        with source._as_one_change(), self._as_one_change():
            for item in source.get_all_items() if source is not self else ():
                amount = min(item.stack, wanted.get(item.name, 0), self.room_for_stack(item))
                if amount <= 0 or (item.equipped and not with_equipped):
                    continue
                part = item if amount == item.stack else item.clone(amount)
                if not self.add_stack(part):
                    continue
                part.equipped = False
                if part is item:
                    source.remove_stack(item)
                else:
                    source.remove_from_stack(item, amount)
                wanted[item.name] -= amount
                total += amount
        return total

    @patchable
    def move_inventory_to_grave(self, original: "Inventory") -> None:
        """Take all but quest items, each in the slot that it had."""
        stacks = original.get_all_items()
        moved = [item for item in stacks if not self._shared(item).quest_item]
        self.width, self.height = original.width, original.height
        original._hold([item for item in stacks if self._shared(item).quest_item])
        for item in moved:
            item.equipped = False
        self._hold(moved)
        original._note_change()
        self._note_change()

    def save(self) -> bytes:
        self.save_to(package := ZPackage())
        return package.get_array()

    def load(self, data: bytes) -> None:
        """Replace the contents, whatever the grid's size. This is not a change, so no listener is told."""
        self._keeps_all = True
        try:
            self.load_from(ZPackage(data or pack_stacks([])))
        finally:
            self._keeps_all = False
