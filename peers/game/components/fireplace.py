"""Fireplace: fuel that the owner bills by the world clock."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from peers.game.basics.values import ZDOID, Long
from peers.game.components.station import Station
from peers.game.items.item_data import ItemData
from peers.game.netcode.znet_clock import TICKS_PER_SECOND
from peers.runtime.patching import patchable
from peers.runtime.scripts import idle_hook
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.components.player import Player

ON, OFF = 1, 2


class FuelBilled(NamedTuple):
    """An instance's first bill, or any bill for over ten seconds. Routine bills are only writes."""

    uid: ZDOID
    seconds: float
    """World time since `lastTime`, whatever a patch made of it."""
    fuel: float
    first: bool

    @property
    def is_notable(self) -> bool:
        """Whether a run's account tells of it."""
        return self.fuel >= 0.005

    def describe(self, names: Names) -> str:
        return f"billed {names.object(self.uid)} {self.fuel:.2f} fuel for {self.seconds:.0f} s"


class Fireplace(Station):
    # The game tests the scene for cover and water. There is no scene here, so two keys say it.
    keys: ClassVar[Mapping[str, type]] = {
        "fuel": float,
        "lastTime": Long,
        "state": int,
        "covered": bool,
        "underwater": bool,
    }
    clock_key = "lastTime"
    bulk_methods = ("RPC_AddFuelAmount", "RPC_SetFuelAmount")

    start_fuel = 1.0
    max_fuel = 10.0
    sec_per_fuel = 5000.0
    fuel_item = "Wood"
    infinite_fuel = False
    can_refill = True
    can_turn_off = False
    blocked = False
    _billed = False

    @patchable
    def awake(self) -> None:
        nview = self.nview
        if nview.is_owner() and self.zdo.get_float("fuel", -1.0) == -1.0:
            self.zdo.set_float("fuel", self.start_fuel)
        nview.register("RPC_AddFuel", self.rpc_add_fuel)
        nview.register("RPC_AddFuelAmount", self.rpc_add_fuel_amount, float)
        nview.register("RPC_SetFuelAmount", self.rpc_set_fuel_amount, float)
        nview.register("RPC_ToggleOn", self.rpc_toggle_on)
        self.invoke_repeating(self.update_fireplace, 0, 2)
        if self.zdo.get_bool("covered") or self.game.is_patched(Fireplace.check_env):
            self.invoke_repeating(self.check_env, 4, 4)

    @idle_hook
    @patchable
    def start(self) -> None:
        pass

    @patchable
    def on_destroy(self) -> None:
        pass

    @patchable
    def check_env(self) -> None:
        self.blocked = self.zdo.get_bool("covered")

    @patchable
    def get_time_since_last_update(self) -> float:
        """Seconds since `lastTime`, which this always restamps."""
        return self._take_elapsed("lastTime")

    @patchable
    def update_fireplace(self) -> None:
        if not self.nview.is_owner() or self.sec_per_fuel <= 0:
            return
        zdo = self.zdo
        fuel, stamp = zdo.get_float("fuel"), zdo.get_long("lastTime")
        away = (self.game.znet.get_time_ticks() - stamp) / TICKS_PER_SECOND if stamp else 0.0
        elapsed = self.get_time_since_last_update()
        first, self._billed = not self._billed, True
        if self.is_burning() and not self.infinite_fuel:
            left = fuel - elapsed / self.sec_per_fuel
            left = 0.0 if left <= 0 else left  # NaN passes, as in the game
            if first or away > 10 or elapsed > 10:
                self.game.emit(FuelBilled(zdo.uid, away, fuel - left, first))
            zdo.set_float("fuel", left)

    @patchable
    def is_burning(self) -> bool:
        zdo = self.zdo
        if self.blocked or zdo.get_int("state", ON) != ON or zdo.get_int("underwater"):
            return False
        return zdo.get_float("fuel") > 0 or self.infinite_fuel

    def is_full(self) -> bool:
        fuel = self.zdo.get_float("fuel")
        return not math.isnan(fuel) and fuel > self.max_fuel - 1  # the game's ceil(fuel) >= max

    def room_for(self, method: str) -> int | None:
        if method not in ("RPC_AddFuel", *self.bulk_methods):
            return None
        room = self.max_fuel - self.zdo.get_float("fuel")
        if not math.isfinite(room):
            return 0 if room < 0 else 1
        return max(0, math.floor(room) if method == "RPC_AddFuel" else math.ceil(room))

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        """Add one fuel from the user's inventory. The item is gone before the owner hears of it."""
        if not self.nview.has_owner():
            self.nview.claim_ownership()
        if self.can_turn_off and not hold and not alt and self.zdo.get_float("fuel") > 0:
            self.nview.invoke_rpc("RPC_ToggleOn")
            return True
        return self._takes_fuel() and self._feed_fuel(user)

    @patchable
    def use_item(self, user: "Player", item: ItemData) -> bool:
        return self.is_fuel(item) and self._takes_fuel() and self._feed(user, item, "RPC_AddFuel")

    def _takes_fuel(self) -> bool:
        return self.can_refill and not self.infinite_fuel and bool(self.room_for("RPC_AddFuel"))

    @patchable
    def add_fuel(self, fuel: float) -> None:
        """Ask the owner to add or, if negative, take fuel."""
        self.nview.invoke_rpc("RPC_AddFuelAmount", float(fuel))

    @patchable
    def set_fuel(self, fuel: float) -> None:
        """Ask the owner to set the level. It is the caller who keeps it within bounds."""
        self.nview.invoke_rpc("RPC_SetFuelAmount", self._clamped(float(fuel)))

    def _clamped(self, fuel: float) -> float:
        return 0.0 if fuel < 0 else float(self.max_fuel) if fuel > self.max_fuel else fuel

    def _set_fuel(self, fuel: float) -> None:
        before = self.zdo.get_float("fuel")
        self.zdo.set_float("fuel", fuel)
        if 0.001 < (gained := self.zdo.get_float("fuel") - before) < math.inf:
            self._fed(self.fuel_item, math.ceil(gained - 0.001))

    @patchable
    def rpc_add_fuel(self, sender: int) -> None:
        if self.nview.is_owner() and not self.is_full():
            self._set_fuel(self._clamped(self.zdo.get_float("fuel") + 1))

    @patchable
    def rpc_add_fuel_amount(self, sender: int, amount: float) -> None:
        if self.nview.is_owner():
            self._set_fuel(self._clamped(self.zdo.get_float("fuel") + amount))

    @patchable
    def rpc_set_fuel_amount(self, sender: int, fuel: float) -> None:
        if self.nview.is_owner():
            self._set_fuel(fuel)

    @patchable
    def rpc_toggle_on(self, sender: int) -> None:
        if self.nview.is_owner():
            self.zdo.set_int("state", OFF if self.zdo.get_int("state", ON) == ON else ON)
