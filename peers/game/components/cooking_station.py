"""CookingStation: slots of food over a fire. Its calls do not check ownership."""

import functools
import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.values import Long, Vector3
from peers.game.components.fireplace import Fireplace
from peers.game.components.item_drop import ItemDrop
from peers.game.components.station import Conversion, Station
from peers.game.components.switch import Switch
from peers.game.items.inventory import Inventory
from peers.game.items.item_data import ItemData
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.components.player import Player

RAW, DONE, BURNT = range(3)
_SLOT_KEYS = {"slot": str, "slottime": float, "slotstatus": int}


class Cooking(Conversion):
    """A conversion whose `seconds` count."""


class CookingStation(Station):
    keys: ClassVar[Mapping[str, type]] = {
        "StartTime": Long,
        "fuel": float,
        **{f"{key}{index}": kind for key, kind in _SLOT_KEYS.items() for index in range(5)},
    }
    clock_key = "StartTime"

    slots = 2
    conversion: Mapping[str, tuple[str, float]] = {
        "RawMeat": ("CookedMeat", 25.0),
        "DeerMeat": ("CookedDeerMeat", 25.0),
        "WolfMeat": ("CookedWolfMeat", 25.0),
        "NeckTail": ("NeckTailGrilled", 20.0),
        "FishRaw": ("FishCooked", 25.0),
    }
    """What each raw food becomes, and in how many seconds."""
    overcooked_item = "Coal"
    fire_distance = 2.0
    require_fire = True
    use_fuel = False
    """An oven burns `fuel_item` itself."""
    max_fuel = 10
    sec_per_fuel = 2000

    @patchable
    def awake(self) -> None:
        self.nview.register("RPC_AddItem", self.rpc_add_item, str, *map(type, self._cheat_flag))
        self.nview.register("RPC_RemoveDoneItem", self.rpc_remove_done_item, Vector3, int)
        self.nview.register("RPC_AddFuel", self.rpc_add_fuel)
        self.invoke_repeating(self.update_cooking, 0, 1)

    def _stated_conversions(self) -> list[Conversion]:
        return [Cooking(raw, *result) for raw, result in self.conversion.items()]

    @functools.cached_property
    def add_fuel_switch(self) -> Switch:
        return Switch.of(self.nview, self.on_add_fuel_switch)

    @functools.cached_property
    def add_food_switch(self) -> Switch:
        return Switch.of(self.nview, self.on_add_food_switch)

    def get_slot(self, slot: int) -> tuple[str, float, int]:
        """Its item, the seconds cooked, and 0 for raw, 1 for done or 2 for burnt."""
        zdo = self.zdo
        return (
            zdo.get_string(f"slot{slot}"),
            zdo.get_float(f"slottime{slot}"),
            zdo.get_int(f"slotstatus{slot}"),
        )

    def set_slot(self, slot: int, item: str, seconds: float, status: int) -> None:
        self.zdo.set_string(f"slot{slot}", item)
        self.zdo.set_float(f"slottime{slot}", seconds)
        self.zdo.set_int(f"slotstatus{slot}", status)

    def _free_slots(self) -> list[int]:
        return [slot for slot in range(self.slots) if not self.get_slot(slot)[0]]

    def _done_slots(self) -> list[int]:
        return [slot for slot in range(self.slots) if self.get_slot(slot)[2] != RAW]

    def get_free_slot(self) -> int:
        return next(iter(self._free_slots()), -1)

    def is_empty(self) -> bool:
        return len(self._free_slots()) == self.slots

    def have_done_item(self) -> bool:
        return bool(self._done_slots())

    def room_for(self, method: str) -> int | None:
        if method == "RPC_AddFuel":
            room = self.max_fuel - self.zdo.get_float("fuel")
            return max(0, math.floor(room)) if math.isfinite(room) else 0
        return len(self._free_slots()) if method == "RPC_AddItem" else None

    @patchable
    def is_fire_lit(self) -> bool:
        fires = self.game.znet_scene.components(Fireplace)
        return any(
            fire.position.distance_xz(self.position) <= self.fire_distance and fire.is_burning()
            for fire in fires
        )

    @patchable
    def get_delta_time(self) -> float:
        return self._take_elapsed("StartTime")

    @patchable
    def update_cooking(self) -> None:
        if not self.nview.is_owner():
            return
        elapsed = self.get_delta_time()
        is_hot = self.use_fuel and self.get_fuel() > 0
        if is_hot:
            self.update_fuel(elapsed)
        if self.is_empty() or not (is_hot or (self.require_fire and self.is_fire_lit())):
            return
        steps = {name: each for each in self._current_conversions() for name in (each.product, each.source)}
        for slot in range(self.slots):
            item, seconds, status = self.get_slot(slot)
            cooked, needed = (steps[item].product, steps[item].seconds) if item in steps else (item, 0.0)
            if not needed or status == BURNT:
                continue
            seconds += elapsed
            if seconds > 2 * needed:
                item, status = self.overcooked_item, BURNT
            elif seconds > needed:
                item, status = cooked, DONE
            self.set_slot(slot, item, seconds, status)

    @patchable
    def get_fuel(self) -> float:
        return self.zdo.get_float("fuel")

    @patchable
    def set_fuel(self, fuel: float) -> None:
        """Owner or not."""
        self.zdo.set_float("fuel", fuel)

    @patchable
    def update_fuel(self, seconds: float) -> None:
        self.set_fuel(max(0.0, self.get_fuel() - seconds / self.sec_per_fuel))

    @patchable
    def cook_item(self, user: "Player", item: str) -> bool:
        """Use that item on it. A user who has nothing that it takes presses the use key instead."""
        if held := self._held(user, item):
            return self.use_item(user, held)
        wanted = self.conversion_of(item) and not self._first_convertible(user.inventory)
        return bool(wanted) and not self.have_done_item() and self.interact(user)

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        return self.on_interact(user) if self.require_fire else self.add_food_switch.interact(user)

    @patchable
    def use_item(self, user: "Player", item: ItemData) -> bool:
        if self.use_fuel and self.is_fuel(item):
            return self.add_fuel_switch.use_item(user, item)
        return (
            self.on_use_item(user, item) if self.require_fire else self.add_food_switch.use_item(user, item)
        )

    @patchable
    def on_add_food_switch(self, switch: Switch | None, user: "Player", item: ItemData | None) -> bool:
        return self.on_use_item(user, item) if item else self.on_interact(user)

    @patchable
    def on_add_fuel_switch(self, switch: Switch | None, user: "Player", item: ItemData | None) -> bool:
        return self.use_fuel and self.get_fuel() <= self.max_fuel - 1 and self._feed_fuel(user, item)

    @patchable
    def on_interact(self, user: "Player") -> bool:
        """Take off one item that is done or burnt, which drops at the user's feet, or else put one on."""
        if self.have_done_item():
            self.nview.invoke_rpc("RPC_RemoveDoneItem", user.position, 1)
            return True
        item = self.find_cookable_item(user.inventory)
        return item is not None and self.on_use_item(user, item)

    @patchable
    def on_use_item(self, user: "Player", item: ItemData) -> bool:
        if (self.require_fire and not self.is_fire_lit()) or not self._free_slots():
            return False
        return self.cook_stack(user, item)

    @patchable
    def cook_stack(self, user: "Player", item: ItemData) -> bool:
        if not self.nview.has_owner():
            self.nview.claim_ownership()
        if not self.is_item_allowed(item.name) or not self._free_slots():
            return False
        return self._feed(user, item, "RPC_AddItem", item.name, *self._cheat_flag)

    @patchable
    def find_cookable_item(self, inventory: Inventory) -> ItemData | None:
        return self._first_convertible(inventory)

    @patchable
    def is_item_allowed(self, name: str) -> bool:
        return self.conversion_of(name) is not None

    @patchable
    def rpc_add_fuel(self, sender: int) -> None:
        if self.nview.is_owner() and self.use_fuel:
            self.set_fuel(self.get_fuel() + 1)
            self._fed(self.fuel_item)

    @patchable
    def rpc_add_item(self, sender: int, name: str, cheated: bool = False) -> None:
        if self.is_item_allowed(name) and (free := self._free_slots()):
            self.set_slot(free[0], name, 0.0, RAW)
            self._fed(name)

    @patchable
    def rpc_remove_done_item(self, sender: int, user_point: Vector3, amount: int) -> None:
        for slot in self._done_slots()[:1]:
            item = self.get_slot(slot)[0]
            self.game.declare_items("cooked", made={item: amount})
            self.spawn_item(item, amount, user_point)
            self.set_slot(slot, "", 0.0, RAW)

    @patchable
    def spawn_item(self, name: str, amount: int, user_point: Vector3) -> None:
        ItemDrop.drop_item(self.game, name, amount, user_point)
