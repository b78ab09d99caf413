"""An inventory's slots and stacks, with the game's methods. These go by an item's token."""

import contextlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from peers.game.basics.zpackage import ZPackage
from peers.game.items.events import ItemsChanged
from peers.game.items.item_data import (
    ANY_SLOT,
    WEAPONS,
    ItemData,
    ItemType,
    SharedData,
    Slot,
    count_stacks,
    difference,
)
from peers.game.items.packing import pack_stacks, read_stacks
from peers.runtime.patching import patchable_as

if TYPE_CHECKING:
    from peers.game.game import Game
    from peers.game.netcode.zdo import ZDO

patchable = patchable_as("Inventory")
_FILLED_FROM_THE_TOP = WEAPONS | {ItemType.TOOL, ItemType.SHIELD, ItemType.UTILITY, ItemType.MISC}


class Grid:
    def __init__(
        self, game: "Game", name: str = "", width: int = 8, height: int = 4, zdo: "ZDO | None" = None
    ) -> None:
        self.game = game
        self.name = name
        self.width, self.height = width, height
        self.zdo = zdo
        """The record of the player or container that it belongs to. A scratch inventory has none."""
        self.on_changed: list[Callable[[], object]] = []
        self._stacks: list[ItemData] = []
        self._traced: dict[str, int] = {}
        self._put_off: bool | None = None
        """While several steps count as one change: whether any has changed something."""
        self._keeps_all = False

    def _shared(self, item: ItemData) -> SharedData:
        return item.shared or self.game.object_db.shared_of(item)

    def get_all_items(self) -> list[ItemData]:
        return self._stacks.copy()

    def set_all_items(self, stacks: list[ItemData]) -> None:
        """Replace the list, as a mod that edits `m_inventory` does. Nobody is told."""
        self._hold(stacks)
        self._trace()

    def counts(self) -> dict[str, int]:
        return count_stacks(self._stacks)

    def nr_of_items(self) -> int:
        """The slots in use."""
        return len(self._stacks)

    def contains_item(self, item: ItemData) -> bool:
        return any(each is item for each in self._stacks)

    def with_token(self, token: str | None, quality: int = -1) -> list[ItemData]:
        """The stacks of that token and quality. None and -1 match all."""
        return [
            item
            for item in self._stacks
            if token in (None, self._shared(item).token) and (quality < 0 or item.quality == quality)
        ]

    def get_item_at(self, x: int, y: int) -> ItemData | None:
        return next((item for item in self._stacks if item.grid_pos == (x, y)), None)

    @patchable
    def get_item(self, name: str, quality: int = -1, is_prefab_name: bool = False) -> ItemData | None:
        stacks = self.with_token(None if is_prefab_name else name, quality)
        return next((item for item in stacks if not is_prefab_name or item.name == name), None)

    @patchable
    def count_by_token(self, token: str | None, quality: int = -1) -> int:
        return sum(item.stack for item in self.with_token(token, quality))

    @patchable
    def have_by_token(self, token: str) -> bool:
        return bool(token and self.with_token(token))

    @patchable
    def get_empty_slots(self) -> int:
        return max(0, self.width * self.height - len(self._stacks))

    @patchable
    def have_empty_slot(self) -> bool:
        return len(self._stacks) < self.width * self.height

    @patchable
    def top_first(self, item: ItemData) -> bool:
        return self._shared(item).item_type in _FILLED_FROM_THE_TOP

    @patchable
    def find_empty_slot(self, top_first: bool) -> Slot:
        """Gives (-1, -1) if there is none."""
        used = {item.grid_pos for item in self._stacks}
        rows = range(self.height) if top_first else reversed(range(self.height))
        return next(((x, y) for y in rows for x in range(self.width) if (x, y) not in used), ANY_SLOT)

    def _open_stacks(self, item: ItemData) -> list[ItemData]:
        like = self.with_token(self._shared(item).token, item.quality)
        return [each for each in like if each.world_level == item.world_level and self._space_in(each)]

    def _space_in(self, item: ItemData) -> int:
        return max(0, self._shared(item).max_stack - item.stack)

    def room_for_stack(self, item: ItemData) -> int:
        in_stacks = sum(map(self._space_in, self._open_stacks(item)))
        return in_stacks + self.get_empty_slots() * self._shared(item).max_stack

    @patchable
    def can_add_stack(self, item: ItemData, stack: int = -1) -> bool:
        return self.room_for_stack(item) >= (stack if stack > 0 else item.stack)

    @patchable
    def get_total_weight(self) -> float:
        return sum(self._shared(item).weight * item.stack for item in self._stacks)

    @patchable
    def is_teleportable(self) -> bool:
        if self.game.in_world and self.game.zone_system.get_global_key("teleportall"):
            return True
        return all(self._shared(item).teleportable for item in self._stacks)

    @patchable
    def add_stack(self, item: ItemData) -> bool:
        """Top up like stacks, then put the object itself in a free slot with what is left.

        If there is no slot, what did not fit stays in its `stack`, and this gives False.
        """
        left = item.stack
        for each in self._open_stacks(item):
            part = max(0, min(left, self._space_in(each)))
            each.stack += part
            left -= part
        fits = True
        if left > 0:
            item.set_stack(left)
            slot = self.find_empty_slot(self.top_first(item))
            if fits := slot[0] >= 0:
                item.grid_pos = slot
                self._hold([*self._stacks, item])
        self._note_change()
        return fits

    @patchable
    def add_stack_at(self, item: ItemData, amount: int, x: int, y: int) -> bool:
        """Move up to `amount` out of `item` into one slot, and say whether all of that fitted."""
        amount, there = min(amount, item.stack), self.get_item_at(x, y)
        if not (0 <= x < self.width and 0 <= y < self.height):
            return False
        if there is None:
            there, part = item.clone(0), amount
            there.grid_pos = x, y
            self._hold([*self._stacks, there])
        elif any(each is there for each in self._open_stacks(item)):
            part = min(amount, self._space_in(there))
        else:
            return False
        there.stack += part
        item.set_stack(item.stack - part)
        self._note_change()
        return part == amount

    @patchable
    def remove_stack(self, item: ItemData) -> bool:
        if not self.contains_item(item):
            return False
        self._hold([each for each in self._stacks if each is not item])
        self._note_change()
        return True

    @patchable
    def remove_at(self, index: int) -> bool:
        if not 0 <= index < len(self._stacks):
            return False
        self._hold([each for each in self._stacks if each is not self._stacks[index]])
        self._note_change()
        return True

    @patchable
    def remove_from_stack(self, item: ItemData, amount: int) -> bool:
        if amount >= item.stack:
            return self.remove_stack(item)
        if not self.contains_item(item):
            return False
        item.stack -= amount
        self._note_change()
        return True

    @patchable
    def remove_one(self, item: ItemData) -> bool:
        return self.remove_from_stack(item, 1)

    @patchable
    def remove_by_token(self, token: str, amount: int, quality: int = -1) -> None:
        """Remove up to `amount`. It does not complain if there are fewer."""
        for item in self.with_token(token or "", quality):
            taken = max(0, min(amount, item.stack))
            item.stack -= taken
            amount -= taken
        self._hold([item for item in self._stacks if item.stack > 0])
        self._note_change()

    @patchable
    def remove_all(self) -> None:
        self._hold([])
        self._note_change()

    @patchable
    def move_stack_to_this(self, from_inventory: "Grid", item: ItemData) -> None:
        if self.add_stack(item):
            from_inventory.remove_stack(item)
        from_inventory._note_change()

    @patchable
    def move_stack_to_slot(self, from_inventory: "Grid", item: ItemData, amount: int, x: int, y: int) -> bool:
        moved_all = self.add_stack_at(item, amount, x, y)
        if item.stack == 0:
            from_inventory.remove_stack(item)
            return True
        from_inventory._note_change()
        return moved_all

    @patchable
    def changed(self) -> None:
        self._trace()
        for listener in self.on_changed:
            listener()

    @patchable
    def save_to(self, package: ZPackage) -> None:
        """Write at the package's position, and move it."""
        for item in self._stacks:
            item.from_a_mod = self.game.object_db.is_from_a_mod(item.name)
        package.write_here(pack_stacks(self._stacks))

    @patchable
    def load_from(self, package: ZPackage) -> None:
        """Replace the contents. What this peer's game has no slot, stack size or prefab for is lost."""
        stacks = read_stacks(package)
        kept = [item for item in stacks if item.grid_pos != ANY_SLOT and self._survives(item)]
        self._hold(kept)
        for item in [each for each in stacks if each.grid_pos == ANY_SLOT and self._is_known(each)]:
            size = max(1, self._shared(item).max_stack)
            for left in range(item.stack, 0, -size):
                part = item.clone(min(left, size))
                part.grid_pos = self.find_empty_slot(self.top_first(part))
                self._hold([*self._stacks, part])
        self._traced = self.counts()
        if not self._keeps_all:
            self.changed()

    def _is_known(self, item: ItemData) -> bool:
        if item.from_a_mod and self.game.object_db.find(item.name) is None:
            self.game.log.info(f"Failed to find item prefab {item.name}")
            return False
        return True

    def _survives(self, item: ItemData) -> bool:
        if not self._is_known(item):
            return False
        if self._keeps_all:
            return True
        item.stack = min(item.stack, self._shared(item).max_stack)
        return 0 <= item.grid_pos[0] < self.width and 0 <= item.grid_pos[1] < self.height

    def _hold(self, stacks: list[ItemData]) -> None:
        self._stacks = stacks
        for item in stacks:
            self._shared(item)
            if self._trace not in item.watchers:
                item.watchers.append(self._trace)

    @contextlib.contextmanager
    def _as_one_change(self) -> Iterator[None]:
        outer, self._put_off = self._put_off, False
        try:
            yield
        finally:
            did_change, self._put_off = self._put_off, outer
            if did_change:
                self._note_change()

    def _note_change(self) -> None:
        self._trace()
        if self._put_off is None:
            self.changed()
        else:
            self._put_off = True

    def _trace(self) -> None:
        if self.zdo is not None:
            before, self._traced = self._traced, self.counts()
            for name, amount in difference(self._traced, before).items():
                self.game.emit(ItemsChanged(self.zdo.uid, name, amount, self.zdo.is_owner()))
