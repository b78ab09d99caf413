"""Inventory: stacks of countable items in a fixed number of slots."""

import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from peers.game.basics.hashing import HASHES
from peers.game.basics.values import ZDOID
from peers.game.basics.zpackage import ZPackage
from peers.runtime.patching import patchable
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.game import Game
    from peers.game.netcode.zdo import ZDO

USUAL_STACK_SIZE = 50
STACK_SIZES = {
    name: size
    for size, names in {
        10: "Fish1",
        20: "RawMeat CookedMeat DeerMeat CookedDeerMeat BarleyFlour",
        30: "CopperOre TinOre IronScrap SilverOre BlackMetalScrap Copper Tin Iron Silver BlackMetal Eitr",
        50: "Wood FineWood Stone Coal Resin Guck GreydwarfEye Honey Raspberry Mushroom LeatherScraps "
        "LinenThread Sap Softtissue",
        100: "ArrowWood Barley Flax",
    }.items()
    for name in names.split()
}


def show_items(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items()) or "nothing"


class ItemsChanged(NamedTuple):
    """An inventory in this peer's memory gained or lost items. A chest's record changes only by a save."""

    uid: ZDOID
    item: str
    amount: int
    as_owner: bool

    def describe(self, names: Names) -> str:
        did, where = ("added", "to") if self.amount > 0 else ("removed", "from")
        role = "" if self.as_owner else ", not as its owner"
        return f"{did} {abs(self.amount)} {self.item} {where} {names.object(self.uid)}{role}"


class ItemsDeclared(NamedTuple):
    """Items left or entered the world on purpose. See `Game.declare_items`."""

    why: str
    used: dict[str, int]
    made: dict[str, int]

    def describe(self, names: Names) -> str:
        sides = (("used", self.used), ("made", self.made))
        return " and ".join(f"{did} {show_items(items)}" for did, items in sides if items) + f" ({self.why})"


@dataclass(slots=True)
class ItemData:
    """One slot's stack."""

    name: str
    stack: int = 1
    quality: int = 1
    custom_data: dict[str, str] = field(default_factory=dict)


def pack_stacks(stacks: list[ItemData]) -> bytes:
    package = ZPackage()
    package.write_int(len(stacks))
    for item in stacks:
        package.write_string(item.name)
        package.write_int(item.stack)
        package.write_int(item.quality)
        package.write_string_list(text for pair in item.custom_data.items() for text in pair)
    return package.get_array()


def unpack_stacks(data: bytes) -> list[ItemData]:
    package, stacks = ZPackage(data), []
    for _ in range(package.read_int() if data else 0):
        item = ItemData(package.read_string(), package.read_int(), package.read_int())
        texts = package.read_string_list()
        item.custom_data = dict(zip(texts[::2], texts[1::2], strict=False))
        stacks.append(item)
    return stacks


def count_stacks(stacks: Iterable[ItemData]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for item in stacks:
        counts[item.name] = counts.get(item.name, 0) + item.stack
    return counts


def stack_size(name: str, game: "Game | None" = None) -> int:
    """The most in one slot: the `max_stack` of the item's prefab, if it has one."""
    prefabs = {} if game is None else game.znet_scene.prefabs if game.in_world else game.prefabs
    prefab = prefabs.get(HASHES[name])
    for part in prefab.parts if prefab else ():
        if size := part.fields.get("max_stack", getattr(part.component, "max_stack", 0)):
            return int(size)
    return STACK_SIZES.get(name, USUAL_STACK_SIZE)


def split_into_stacks(counts: Mapping[str, int], game: "Game | None" = None) -> list[ItemData]:
    sizes = {name: stack_size(name, game) for name in counts}
    return [
        ItemData(name, min(left, sizes[name]))
        for name, count in counts.items()
        for left in range(count, 0, -sizes[name])
    ]


def pack_items(counts: Mapping[str, int]) -> bytes:
    return pack_stacks(split_into_stacks(counts))


@functools.lru_cache(maxsize=256)
def _counts_in(data: bytes) -> dict[str, int]:
    return count_stacks(unpack_stacks(data))


def unpack_items(data: bytes) -> dict[str, int]:
    return dict(_counts_in(data))


class Inventory:
    """Items go by their prefab's name. Any name will do; an unknown one stacks to 50."""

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

    def get_all_items(self) -> list[ItemData]:
        return self._stacks.copy()

    def counts(self) -> dict[str, int]:
        return count_stacks(self._stacks)

    @patchable
    def count_items(self, name: str) -> int:
        return sum(item.stack for item in self._stacks if item.name == name)

    @patchable
    def have_item(self, name: str) -> bool:
        return any(item.name == name for item in self._stacks)

    def nr_of_items(self) -> int:
        """The slots in use."""
        return len(self._stacks)

    def get_empty_slots(self) -> int:
        return max(0, self.width * self.height - len(self._stacks))

    def room_for(self, name: str, quality: int = 1) -> int:
        size = stack_size(name, self.game)
        in_stacks = sum(max(0, size - item.stack) for item in self._like(name, quality))
        return in_stacks + self.get_empty_slots() * size

    @patchable
    def can_add_item(self, name: str, amount: int = 1) -> bool:
        return self.room_for(name) >= amount

    @patchable
    def add_item(self, name: str, amount: int = 1, quality: int = 1) -> bool:
        """Add as many as fit, and say whether all did."""
        if added := self._add(ItemData(name, amount, quality)):
            self.changed()
        return added >= amount

    @patchable
    def remove_item(self, name: str, amount: int = 1) -> None:
        """Remove up to `amount`. Like the game's, it does not complain if there are fewer."""
        for item in [each for each in self._stacks if each.name == name]:
            taken = max(0, min(amount, item.stack))
            self._remove(item, taken)
            amount -= taken
        self.changed()

    @patchable
    def remove_all(self) -> None:
        for item in self.get_all_items():
            self._remove(item, item.stack)
        self.changed()

    @patchable
    def move_item_to_this(self, from_inventory: "Inventory", name: str, amount: int) -> int:
        """Move up to `amount` as one change on each side, and give how many moved."""
        return self._move(from_inventory, {name: amount})

    @patchable
    def move_all(self, from_inventory: "Inventory") -> int:
        return self._move(from_inventory, from_inventory.counts())

    @patchable
    def stack_all(self, from_inventory: "Inventory") -> int:
        """Move in the kinds of item that are already here."""
        here = self.counts()
        return self._move(from_inventory, {k: n for k, n in from_inventory.counts().items() if k in here})

    @patchable
    def changed(self) -> None:
        for listener in self.on_changed:
            listener()

    def save(self) -> bytes:
        return pack_stacks(self._stacks)

    def load(self, data: bytes) -> None:
        """Replace the contents. This is not a change, so a container does not save."""
        self._stacks = unpack_stacks(data)

    def _like(self, name: str, quality: int) -> list[ItemData]:
        return [item for item in self._stacks if item.name == name and item.quality == quality]

    def _add(self, new: ItemData) -> int:
        size, left = stack_size(new.name, self.game), max(0, new.stack)
        for item in self._like(new.name, new.quality):
            part = max(0, min(left, size - item.stack))
            item.stack += part
            left -= part
        while left and self.get_empty_slots():
            self._stacks.append(ItemData(new.name, min(left, size), new.quality, dict(new.custom_data)))
            left -= self._stacks[-1].stack
        added = max(0, new.stack) - left
        self._trace(new.name, added)
        return added

    def _remove(self, item: ItemData, amount: int) -> None:
        item.stack -= amount
        if item.stack <= 0:
            self._stacks = [each for each in self._stacks if each is not item]
        self._trace(item.name, -amount)

    def _move(self, source: "Inventory", wanted: dict[str, int]) -> int:
        total = 0
        for item in source.get_all_items() if source is not self else ():
            amount = min(item.stack, wanted.get(item.name, 0))
            if moved := self._add(ItemData(item.name, amount, item.quality, item.custom_data)):
                source._remove(item, moved)
                wanted[item.name] -= moved
                total += moved
        if total:
            self.changed()
            source.changed()
        return total

    def _trace(self, name: str, amount: int) -> None:
        if amount and self.zdo is not None:
            self.game.emit(ItemsChanged(self.zdo.uid, name, amount, self.zdo.is_owner()))
