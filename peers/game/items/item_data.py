"""One stack of items, and what all stacks of its kind share."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum

Slot = tuple[int, int]
ANY_SLOT = (-1, -1)
"""The place of a stack that a test or an old save gave without one."""
USUAL_STACK_SIZE = 50


class ItemType(IntEnum):
    NONE = 0
    MATERIAL = 1
    CONSUMABLE = 2
    ONE_HANDED_WEAPON = 3
    BOW = 4
    SHIELD = 5
    HELMET = 6
    CHEST = 7
    AMMO = 9
    CUSTOMIZATION = 10
    LEGS = 11
    HANDS = 12
    TROPHY = 13
    TWO_HANDED_WEAPON = 14
    TORCH = 15
    MISC = 16
    SHOULDER = 17
    UTILITY = 18
    TOOL = 19
    ATTACH_ATGEIR = 20
    FISH = 21
    TWO_HANDED_WEAPON_LEFT = 22
    AMMO_NON_EQUIPABLE = 23
    TRINKET = 24


WEAPONS = frozenset(
    {
        ItemType.ONE_HANDED_WEAPON,
        ItemType.BOW,
        ItemType.TWO_HANDED_WEAPON,
        ItemType.TWO_HANDED_WEAPON_LEFT,
        ItemType.TORCH,
    }
)


@dataclass(eq=False, slots=True)
class SharedData:
    """What a kind of item is like. Each process has its own, which mods may change."""

    token: str = ""
    """The game's `m_name`, such as `$item_wood`. Inventories count and stack by it."""
    item_type: int = ItemType.MATERIAL
    max_stack: int = 1
    max_quality: int = 1
    weight: float = 1.0
    teleportable: bool = True
    value: int = 0
    food: float = 0.0
    food_stamina: float = 0.0
    consume_effect: object = ""
    """The `StatusEffect` that drinking it gives, or that effect's name."""
    skill: int = 1
    """The number of the skill that using it trains. Swords is the game's default."""
    quest_item: bool = False
    auto_stack: bool = True
    use_durability: bool = False
    max_durability: float = 100.0
    durability_per_level: float = 50.0
    food_burn_time: float = 0.0
    food_regen: float = 0.0
    """The health that it gives back every 10 s."""


@dataclass(slots=True)
class ItemData:
    """One slot's stack. An inventory holds the very object that it was given."""

    name: str
    """Its prefab's name."""
    stack: int = 1
    quality: int = 1
    custom_data: dict[str, str] = field(default_factory=dict)
    grid_pos: Slot = ANY_SLOT
    durability: float = 100.0
    equipped: bool = False
    variant: int = 0
    crafter_id: int = 0
    crafter_name: str = ""
    world_level: int = 0
    picked_up: bool = False
    shared: SharedData | None = field(default=None, compare=False, repr=False)
    """Set as it enters an inventory. `ObjectDB.shared_of` gives it at any time."""
    from_a_mod: bool = field(default=False, compare=False, repr=False)
    """As saved: a mod had registered its kind."""
    watchers: list[Callable[[], object]] = field(default_factory=list, compare=False, repr=False)
    """Told by `set_stack`, so that the trace shows a stack that was changed in place."""

    def clone(self, stack: int | None = None) -> "ItemData":
        count = self.stack if stack is None else stack
        return replace(self, stack=count, custom_data=dict(self.custom_data), watchers=[])

    def set_stack(self, stack: int) -> None:
        self.stack = stack
        for watcher in self.watchers:
            watcher()


def count_stacks(stacks: Iterable[ItemData]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for item in stacks:
        counts[item.name] = counts.get(item.name, 0) + item.stack
    return counts


def show_items(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items()) or "nothing"


def difference(first: Mapping[str, int], second: Mapping[str, int]) -> dict[str, int]:
    amounts = {item: first.get(item, 0) - second.get(item, 0) for item in (*first, *second)}
    return {item: amount for item, amount in amounts.items() if amount}
