"""An item's values in a record of its own, as a dropped stack keeps them."""

from typing import TYPE_CHECKING

from peers.game.basics.values import Long
from peers.game.items.item_data import ItemData

if TYPE_CHECKING:
    from peers.game.netcode.zdo import ZDO


def save_to_zdo(item: ItemData, zdo: "ZDO") -> None:
    zdo.set_int("stack", item.stack)
    zdo.set_int("quality", item.quality)
    for key, value, usual in (
        ("durability", float(item.durability), 100.0),
        ("variant", item.variant, 0),
        ("crafterID", Long(item.crafter_id), 0),
        ("crafterName", item.crafter_name, ""),
        ("worldLevel", item.world_level, 0),
        ("dataCount", len(item.custom_data), 0),
    ):
        if value != usual or zdo.get(key) is not None:
            zdo.set(key, value)
    for index, (key, text) in enumerate(item.custom_data.items()):
        zdo.set_string(f"data_{index}", key)
        zdo.set_string(f"data__{index}", text)


def load_from_zdo(item: ItemData, zdo: "ZDO") -> None:
    item.stack, item.quality = zdo.get_int("stack", 1), zdo.get_int("quality", 1)
    item.durability, item.variant = zdo.get_float("durability", 100.0), zdo.get_int("variant")
    item.crafter_id, item.crafter_name = zdo.get_long("crafterID"), zdo.get_string("crafterName")
    item.world_level = zdo.get_int("worldLevel")
    if zdo.get("dataCount") is not None:
        pairs = range(zdo.get_int("dataCount"))
        item.custom_data = {zdo.get_string(f"data_{i}"): zdo.get_string(f"data__{i}") for i in pairs}
