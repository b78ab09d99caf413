"""Fireplace: fuel that the owner bills by the world clock."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from peers.game.prefab import Component, Prefab
from peers.game.values import ZDOID, Long
from peers.game.zdo_body import ObjectType
from peers.game.znet_clock import TICKS_PER_SECOND
from peers.runtime.patching import patchable
from peers.runtime.scripts import idle_hook
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.player import Player

ON, OFF = 1, 2


class FuelBilled(NamedTuple):
    """An instance's first bill, or any bill for over ten seconds. Routine bills are only writes."""

    uid: ZDOID
    seconds: float
    """World time since `lastTime`, whatever a patch made of it."""
    fuel: float
    first: bool

    def describe(self, names: Names) -> str:
        return f"billed {names.object(self.uid)} {self.fuel:.2f} fuel for {self.seconds:.0f} s"


class Fireplace(Component):
    # The game tests the scene for cover and water. There is no scene here, so two keys say it.
    keys: ClassVar[Mapping[str, type]] = {
        "fuel": float,
        "lastTime": Long,
        "state": int,
        "covered": bool,
        "underwater": bool,
    }
    clock_key = "lastTime"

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
        now = self.game.znet.get_time_ticks()
        elapsed = (now - self.zdo.get_long("lastTime", now)) / TICKS_PER_SECOND
        self.zdo.set_long("lastTime", now)
        return elapsed if elapsed > 0 else 0.0

    @patchable
    def update_fireplace(self) -> None:
        if not self.nview.is_owner() or self.sec_per_fuel <= 0:
            return
        zdo = self.zdo
        fuel, stamp = zdo.get_float("fuel"), zdo.get_long("lastTime")
        elapsed = self.get_time_since_last_update()
        first, self._billed = not self._billed, True
        if self.is_burning() and not self.infinite_fuel:
            left = fuel - elapsed / self.sec_per_fuel
            left = 0.0 if left <= 0 else left  # NaN passes, as in the game
            if first or elapsed > 10:
                away = (zdo.get_long("lastTime") - stamp) / TICKS_PER_SECOND if stamp else 0.0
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

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        """Add one fuel from the user's inventory. The item is gone before the owner hears of it."""
        if not self.nview.has_owner():
            self.nview.claim_ownership()
        if self.can_turn_off and not hold and not alt and self.zdo.get_float("fuel") > 0:
            self.nview.invoke_rpc("RPC_ToggleOn")
            return True
        if not self.can_refill or self.infinite_fuel or self.is_full():
            return False
        if not user.inventory.count_items(self.fuel_item):
            return False
        user.inventory.remove_item(self.fuel_item, 1)
        self.nview.invoke_rpc("RPC_AddFuel")
        return True

    def _set_fuel(self, fuel: float) -> None:
        self.zdo.set_float("fuel", 0.0 if fuel < 0 else self.max_fuel if fuel > self.max_fuel else fuel)

    @patchable
    def rpc_add_fuel(self, sender: int) -> None:
        if self.nview.is_owner() and not self.is_full():
            self._set_fuel(self.zdo.get_float("fuel") + 1)

    @patchable
    def rpc_add_fuel_amount(self, sender: int, amount: float) -> None:
        if self.nview.is_owner():
            self._set_fuel(self.zdo.get_float("fuel") + amount)

    @patchable
    def rpc_set_fuel_amount(self, sender: int, fuel: float) -> None:
        if self.nview.is_owner():
            self._set_fuel(fuel)

    @patchable
    def rpc_toggle_on(self, sender: int) -> None:
        if self.nview.is_owner():
            self.zdo.set_int("state", OFF if self.zdo.get_int("state", ON) == ON else ON)


def _fires(names: str, start: float, most: float, seconds: float, item: str, **fields: bool) -> list[Prefab]:
    part = Fireplace.using(start_fuel=start, max_fuel=most, sec_per_fuel=seconds, fuel_item=item, **fields)
    return [
        Prefab(name, part, type=ObjectType.DEFAULT if "torch" in name else ObjectType.SOLID)
        for name in names.split()
    ]


FIRES = [
    *_fires("fire_pit fire_pit_iron", 1.0, 10.0, 5000.0, "Wood"),
    *_fires("bonfire", 0.0, 10.0, 5000.0, "Wood"),
    *_fires("hearth", 0.0, 20.0, 5000.0, "Wood"),
    *_fires("piece_groundtorch_wood", 2.0, 4.0, 10000.0, "Resin"),
    *_fires("piece_groundtorch piece_walltorch piece_jackoturnip", 2.0, 6.0, 20000.0, "Resin"),
    *_fires("piece_groundtorch_green", 2.0, 6.0, 20000.0, "Guck"),
    *_fires("piece_groundtorch_blue", 2.0, 6.0, 20000.0, "GreydwarfEye"),
    *_fires("piece_brazierfloor01 piece_brazierceiling01", 1.0, 5.0, 20000.0, "Coal"),
    *_fires("piece_brazierfloor02", 1.0, 5.0, 20000.0, "GreydwarfEye"),
    *_fires("Candle_resin", 3.0, 3.0, 5000.0, "Resin", can_turn_off=True, can_refill=False),
    *_fires("CastleKit_groundtorch_unlit", 0.0, 1.0, 20000.0, "Resin"),
    *_fires(
        "fire_pit_haldor fire_pit_hildir BogWitch_Fire_Pit", 10.0, 10.0, 5000.0, "Wood", infinite_fuel=True
    ),
]
