"""Smelter: a queue of ore that the owner works off by the world clock."""

import functools
import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.values import Long
from peers.game.components.item_drop import ItemDrop
from peers.game.components.station import Conversion, Station
from peers.game.components.switch import Switch
from peers.game.items.inventory import Inventory
from peers.game.items.item_data import ItemData
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.components.player import Player

CATCH_UP_SECONDS = 3600.0
_NO_FUEL = 1e-4  # what rounding leaves of the last unit


class Smelter(Station):
    keys: ClassVar[Mapping[str, type]] = {
        "fuel": float,
        "queued": int,
        "bakeTimer": float,
        "accTime": float,
        "StartTime": Long,
        "SpawnOre": str,
        "SpawnAmount": int,
        **{f"item{index}": str for index in range(50)},
    }
    clock_key = "StartTime"

    max_ore, max_fuel = 10, 20
    fuel_per_product = 2
    sec_per_product = 30.0
    fuel_item = "Coal"
    conversion: Mapping[str, str] = {}
    """The product of each ore."""
    spawn_stack = False
    """Whether products wait inside until they make a stack, or someone empties it."""

    @patchable
    def awake(self) -> None:
        self.nview.register("RPC_AddOre", self.rpc_add_ore, str, *map(type, self._cheat_flag))
        self.nview.register("RPC_AddFuel", self.rpc_add_fuel)
        self.nview.register("RPC_EmptyProcessed", self.rpc_empty_processed)
        self.invoke_repeating(self.update_smelter, 1, 1)

    def _stated_conversions(self) -> list[Conversion]:
        return [Conversion(ore, product) for ore, product in self.conversion.items()]

    @functools.cached_property
    def add_wood_switch(self) -> Switch:
        return Switch.of(self.nview, self.press_add_fuel)

    @functools.cached_property
    def add_ore_switch(self) -> Switch:
        return Switch.of(self.nview, self.press_add_ore)

    @functools.cached_property
    def empty_ore_switch(self) -> Switch:
        return Switch.of(self.nview, self.press_empty)

    @patchable
    def get_fuel(self) -> float:
        return self.zdo.get_float("fuel")

    @patchable
    def set_fuel(self, fuel: float) -> None:
        """Owner or not."""
        self.zdo.set_float("fuel", fuel)

    def get_queue_size(self) -> int:
        return self.zdo.get_int("queued")

    def get_queued_ore(self) -> str:
        return self.zdo.get_string("item0") if self.get_queue_size() else ""

    def is_active(self) -> bool:
        return self._can_work(self.get_fuel())

    def room_for(self, method: str) -> int | None:
        if method == "RPC_AddFuel":
            fuel = self.zdo.get_float("fuel")
            return max(0, math.floor(self.max_fuel - fuel)) if math.isfinite(fuel) else 0
        return max(0, self.max_ore - self.get_queue_size()) if method == "RPC_AddOre" else None

    @patchable
    def on_add_fuel(self, user: "Player") -> bool:
        return self.add_wood_switch.interact(user)

    @patchable
    def on_add_ore(self, user: "Player", item: str) -> bool:
        """Use that item on it. A user who has nothing that it takes presses the use key instead."""
        if held := self._held(user, item):
            return self.add_ore_switch.use_item(user, held)
        wanted = self.conversion_of(item) and not self._first_convertible(user.inventory)
        return bool(wanted) and self.add_ore_switch.interact(user)

    @patchable
    def on_empty(self, user: "Player") -> bool:
        return self.empty_ore_switch.interact(user)

    def use_item(self, user: "Player", item: ItemData) -> bool:
        switch = self.add_wood_switch if self.max_fuel and self.is_fuel(item) else self.add_ore_switch
        return switch.use_item(user, item)

    @patchable
    def press_add_fuel(self, switch: Switch | None, user: "Player", item: ItemData | None) -> bool:
        return self.get_fuel() <= self.max_fuel - 1 and self._feed_fuel(user, item)

    @patchable
    def press_add_ore(self, switch: Switch | None, user: "Player", item: ItemData | None) -> bool:
        item = item or self.find_cookable_item(user.inventory)
        if not item or not self.is_item_allowed(item.name) or not self.room_for("RPC_AddOre"):
            return False
        return self._feed(user, item, "RPC_AddOre", item.name, *self._cheat_flag)

    @patchable
    def press_empty(self, switch: Switch | None, user: "Player", item: ItemData | None) -> bool:
        if not self.zdo.get_int("SpawnAmount"):
            return False
        self.nview.invoke_rpc("RPC_EmptyProcessed")
        return True

    @patchable
    def find_cookable_item(self, inventory: Inventory) -> ItemData | None:
        return self._first_convertible(inventory)

    @patchable
    def is_item_allowed(self, name: str) -> bool:
        return self.conversion_of(name) is not None

    @patchable
    def rpc_add_fuel(self, sender: int) -> None:
        if self.nview.is_owner():
            self.set_fuel(self.get_fuel() + 1)
            self._fed(self.fuel_item)

    @patchable
    def rpc_add_ore(self, sender: int, name: str, cheated: bool = False) -> None:
        if self.nview.is_owner() and self.is_item_allowed(name):
            self.queue_ore(name)

    @patchable
    def rpc_empty_processed(self, sender: int) -> None:
        if self.nview.is_owner():
            self.spawn_processed()

    @patchable
    def queue_ore(self, name: str) -> None:
        size = self.get_queue_size()
        self.zdo.set_string(f"item{size}", name)
        self.zdo.set_int("queued", size + 1)
        self._fed(name)

    def _next_ore(self) -> str:
        zdo, size = self.zdo, self.get_queue_size()
        ore = zdo.get_string("item0")
        for index in range(size):
            zdo.set_string(f"item{index}", zdo.get_string(f"item{index + 1}"))
        zdo.set_int("queued", size - 1)
        return ore

    @patchable
    def get_delta_time(self) -> float:
        return self._take_elapsed("StartTime")

    @patchable
    def update_smelter(self) -> None:
        if not self.nview.is_owner():
            return
        zdo = self.zdo
        owed = min(CATCH_UP_SECONDS, zdo.get_float("accTime") + self.get_delta_time())
        fuel, baked = self.get_fuel(), zdo.get_float("bakeTimer")
        # A catch-up writes the fuel once, unless a mod wants to see each second of it.
        each_second = self.game.is_patched(Smelter.get_fuel) or self.game.is_patched(Smelter.set_fuel)
        for _ in range(int(owed)):
            if not self._can_work(fuel):
                break
            fuel = max(0.0, fuel - self.fuel_per_product / self.sec_per_product)
            if each_second:
                self.set_fuel(fuel)
                fuel = self.get_fuel()
            baked += 1
            if baked >= self.sec_per_product:
                baked = 0.0
                self._declare(f"made by a {self.nview.prefab.name}", ore := self._next_ore(), 1)
                self.queue_processed(ore)
        if not each_second:
            self.set_fuel(fuel)
        zdo.set_float("bakeTimer", baked)
        zdo.set_float("accTime", owed % 1)
        if not self._can_work(fuel):
            self.spawn_processed()

    def _can_work(self, fuel: float) -> bool:
        return self.get_queue_size() > 0 and (not self.max_fuel or fuel > _NO_FUEL)

    def _declare(self, why: str, ore: str, amount: int) -> None:
        """Done before each patch point, so that a mod which diverts the product has nothing to declare."""
        if conversion := self.conversion_of(ore):
            items = {conversion.product: abs(amount)}
            self.game.declare_items(why, items if amount < 0 else None, items if amount > 0 else None)

    @patchable
    def queue_processed(self, ore: str) -> None:
        if not self.spawn_stack:
            self.spawn(ore, 1)
            return
        if self.zdo.get_string("SpawnOre") != ore:
            self.spawn_processed()
        self._declare(f"kept in a {self.nview.prefab.name}", ore, -1)
        self.zdo.set_string("SpawnOre", ore)
        self.zdo.set_int("SpawnAmount", amount := self.zdo.get_int("SpawnAmount") + 1)
        conversion = self.conversion_of(ore)
        if amount >= self.game.object_db.max_stack(conversion.product if conversion else ore):
            self.spawn_processed()

    @patchable
    def spawn_processed(self) -> None:
        if amount := self.zdo.get_int("SpawnAmount"):
            ore = self.zdo.get_string("SpawnOre")
            self._declare(f"let out of a {self.nview.prefab.name}", ore, amount)
            self.spawn(ore, amount)
            self.zdo.set_int("SpawnAmount", 0)

    @patchable
    def spawn(self, ore: str, stack: int) -> None:
        """Drop the product of `ore`."""
        if conversion := self.conversion_of(ore):
            ItemDrop.drop_item(self.game, conversion.product, stack, self.position)
