"""CookingStation: slots of food over a fire. Its calls do not check ownership."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.values import Long, Vector3
from peers.game.components.fireplace import Fireplace
from peers.game.components.item_drop import ItemDrop
from peers.game.components.station import Station
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.components.player import Player

RAW, DONE, BURNT = range(3)
_SLOT_KEYS = {"slot": str, "slottime": float, "slotstatus": int}


class CookingStation(Station):
    keys: ClassVar[Mapping[str, type]] = {
        "StartTime": Long,
        **{f"{key}{index}": kind for key, kind in _SLOT_KEYS.items() for index in range(5)},
    }
    clock_key = "StartTime"

    slots = 2
    conversion: Mapping[str, tuple[str, float]] = {
        "RawMeat": ("CookedMeat", 25.0),
        "DeerMeat": ("CookedDeerMeat", 25.0),
    }
    """What each raw food becomes, and in how many seconds."""
    overcooked_item = "Coal"
    fire_distance = 2.0

    @patchable
    def awake(self) -> None:
        self.nview.register("RPC_AddItem", self.rpc_add_item, str, *map(type, self._cheat_flag))
        self.nview.register("RPC_RemoveDoneItem", self.rpc_remove_done_item, Vector3, int)
        self.invoke_repeating(self.update_cooking, 0, 1)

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

    def room_for(self, method: str) -> int | None:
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
        if len(self._free_slots()) == self.slots or not self.is_fire_lit():
            return
        cook_times = dict(self.conversion.values())
        for slot in range(self.slots):
            item, seconds, status = self.get_slot(slot)
            cooked, needed = self.conversion.get(item, (item, cook_times.get(item, 0.0)))
            if not needed or status == BURNT:
                continue
            seconds += elapsed
            if seconds > 2 * needed:
                item, status = self.overcooked_item, BURNT
            elif seconds > needed:
                item, status = cooked, DONE
            self.set_slot(slot, item, seconds, status)

    @patchable
    def cook_item(self, user: "Player", item: str) -> bool:
        if item not in self.conversion or not self.is_fire_lit():
            return False
        if not self.nview.has_owner():
            self.nview.claim_ownership()
        return self._feed(user, item, "RPC_AddItem", item, *self._cheat_flag)

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        """Take off one item that is done or burnt. It drops at the user's feet."""
        if not self._done_slots():
            return False
        self.nview.invoke_rpc("RPC_RemoveDoneItem", user.position, 1)
        return True

    @patchable
    def rpc_add_item(self, sender: int, name: str, cheated: bool = False) -> None:
        if name in self.conversion and (free := self._free_slots()):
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
