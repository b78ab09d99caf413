"""Smelter: a queue of ore that the owner works off by the world clock."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.values import Long
from peers.game.components.item_drop import ItemDrop
from peers.game.components.station import Station
from peers.game.items.inventory import stack_size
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

    def get_fuel(self) -> float:
        return self.zdo.get_float("fuel")

    def get_queue_size(self) -> int:
        return self.zdo.get_int("queued")

    def room_for(self, method: str) -> int | None:
        if method == "RPC_AddFuel":
            fuel = self.get_fuel()
            return max(0, math.floor(self.max_fuel - fuel)) if math.isfinite(fuel) else 0
        return max(0, self.max_ore - self.get_queue_size()) if method == "RPC_AddOre" else None

    @patchable
    def on_add_fuel(self, user: "Player") -> bool:
        return self._feed(user, self.fuel_item, "RPC_AddFuel")

    @patchable
    def on_add_ore(self, user: "Player", item: str) -> bool:
        return item in self.conversion and self._feed(user, item, "RPC_AddOre", item, *self._cheat_flag)

    @patchable
    def on_empty(self, user: "Player") -> bool:
        if not self.zdo.get_int("SpawnAmount"):
            return False
        self.nview.invoke_rpc("RPC_EmptyProcessed")
        return True

    @patchable
    def rpc_add_fuel(self, sender: int) -> None:
        if self.nview.is_owner():
            self.zdo.set_float("fuel", self.get_fuel() + 1)
            self._fed(self.fuel_item)

    @patchable
    def rpc_add_ore(self, sender: int, name: str, cheated: bool = False) -> None:
        if self.nview.is_owner() and name in self.conversion:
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
        for _ in range(int(owed)):
            if not self._can_work(fuel):
                break
            fuel = max(0.0, fuel - self.fuel_per_product / self.sec_per_product)
            baked += 1
            if baked >= self.sec_per_product:
                baked = 0.0
                self.queue_processed(self._next_ore())
        zdo.set_float("fuel", fuel)
        zdo.set_float("bakeTimer", baked)
        zdo.set_float("accTime", owed % 1)
        if not self._can_work(fuel):
            self.spawn_processed()

    def _can_work(self, fuel: float) -> bool:
        return self.get_queue_size() > 0 and (not self.max_fuel or fuel > _NO_FUEL)

    @patchable
    def queue_processed(self, ore: str) -> None:
        if not self.spawn_stack:
            self._produce(ore, 1)
            return
        if self.zdo.get_string("SpawnOre") != ore:
            self.spawn_processed()
        self.zdo.set_string("SpawnOre", ore)
        self.zdo.set_int("SpawnAmount", amount := self.zdo.get_int("SpawnAmount") + 1)
        if amount >= stack_size(self.conversion.get(ore, ore), self.game):
            self.spawn_processed()

    @patchable
    def spawn_processed(self) -> None:
        if amount := self.zdo.get_int("SpawnAmount"):
            self._produce(self.zdo.get_string("SpawnOre"), amount)
            self.zdo.set_int("SpawnAmount", 0)

    def _produce(self, ore: str, stack: int) -> None:
        # Declared outside `spawn`, so that a mod which sends the product elsewhere declares nothing.
        if ore in self.conversion:
            self.game.declare_items(f"made by a {self.nview.prefab.name}", made={self.conversion[ore]: stack})
            self.spawn(ore, stack)

    @patchable
    def spawn(self, ore: str, stack: int) -> None:
        """Drop the product of `ore`."""
        ItemDrop.drop_item(self.game, self.conversion[ore], stack, self.position)
