"""A saved inventory's bytes."""

import functools
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from peers.game.basics.zpackage import ZPackage
from peers.game.items.catalogue import ITEMS
from peers.game.items.item_data import USUAL_STACK_SIZE, ItemData, count_stacks

if TYPE_CHECKING:
    from peers.game.game import Game

VERSION = 106
_PICKED_UP, _FROM_A_MOD = 1, 2  # the game reads this byte as one flag
_STACKS_MAX = 2**16


def pack_stacks(stacks: Sequence[ItemData]) -> bytes:
    package = ZPackage()
    package.write_int(VERSION)
    package.write_int(len(stacks))
    for item in stacks:
        package.write_string(item.name)
        package.write_int(item.stack)
        package.write_float(item.durability)
        package.write_int(item.grid_pos[0])
        package.write_int(item.grid_pos[1])
        package.write_bool(item.equipped)
        package.write_int(item.quality)
        package.write_int(item.variant)
        package.write_long(item.crafter_id)
        package.write_string(item.crafter_name)
        package.write_int(len(item.custom_data))
        for key, value in item.custom_data.items():
            package.write_string(key)
            package.write_string(value)
        package.write_int(item.world_level)
        package.write_byte(_PICKED_UP * item.picked_up | _FROM_A_MOD * item.from_a_mod)
    return package.get_array()


def read_stacks(package: ZPackage) -> list[ItemData]:
    """Reads no further than its own bytes."""
    first = package.read_int()
    after_first = package.position
    # The first layout began with its count, and then a name, which as a number is always large.
    if first == VERSION and 0 <= (count := package.read_int()) < _STACKS_MAX:
        return [_read_stack(package) for _ in range(count)]
    package.position = after_first
    return [_read_stack_of_first_layout(package) for _ in range(first)]


def _read_stack(package: ZPackage) -> ItemData:
    item = ItemData(package.read_string(), package.read_int(), durability=package.read_float())
    item.grid_pos, item.equipped = (package.read_int(), package.read_int()), package.read_bool()
    item.quality, item.variant = package.read_int(), package.read_int()
    item.crafter_id, item.crafter_name = package.read_long(), package.read_string()
    item.custom_data = {package.read_string(): package.read_string() for _ in range(package.read_int())}
    item.world_level, flags = package.read_int(), package.read_byte()
    item.picked_up, item.from_a_mod = bool(flags & _PICKED_UP), bool(flags & _FROM_A_MOD)
    return item


def _read_stack_of_first_layout(package: ZPackage) -> ItemData:
    item = ItemData(package.read_string(), package.read_int(), package.read_int())
    texts = package.read_string_list()
    item.custom_data = dict(zip(texts[::2], texts[1::2], strict=False))
    return item


def unpack_stacks(data: bytes) -> list[ItemData]:
    return read_stacks(ZPackage(data)) if data else []


def stack_size(name: str, game: "Game | None" = None) -> int:
    """The most in one slot, on that peer or else in the unmodded game."""
    return (
        game.object_db.max_stack(name)
        if game
        else int(ITEMS.get(name, {}).get("max_stack", USUAL_STACK_SIZE))
    )


def split_into_stacks(counts: Mapping[str, int], game: "Game | None" = None) -> list[ItemData]:
    sizes = {name: stack_size(name, game) for name in counts}
    return [
        ItemData(name, min(left, sizes[name]), from_a_mod=bool(game and game.object_db.is_from_a_mod(name)))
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
