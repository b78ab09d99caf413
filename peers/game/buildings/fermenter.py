"""Fermenter: one mead base at a time, which is ready once enough world time has passed."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.values import Long
from peers.game.characters.character import CENTER
from peers.game.components.item_drop import ItemDrop
from peers.game.components.private_area import Wards
from peers.game.components.station import Conversion, Station
from peers.game.items.inventory import Inventory
from peers.game.items.item_data import ItemData
from peers.game.netcode.znet_clock import TICKS_PER_SECOND
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.characters.player import Player

UPDATE_SECONDS = 2.0


class Status(IntEnum):
    EMPTY = 0
    FERMENTING = 1
    EXPOSED = 2
    READY = 3


@dataclass(eq=False, slots=True)
class Brew(Conversion):
    produced: int = 4


class Fermenter(Station):
    keys: ClassVar[Mapping[str, type]] = {"Content": str, "StartTime": Long}
    clock_key = "StartTime"

    conversion: Mapping[str, tuple[str, int]] = {
        "MeadBaseHealthMinor": ("MeadHealthMinor", 6),
        "MeadBaseTasty": ("MeadTasty", 6),
    }
    """By base: the mead, and how many."""
    fermentation_duration = 2400.0
    tap_delay = 2.5
    delayed_tap_item = ""

    def _stated_conversions(self) -> list[Conversion]:
        return [Brew(base, mead, produced=count) for base, (mead, count) in self.conversion.items()]

    @patchable
    def awake(self) -> None:
        self.nview.register("RPC_AddItem", self.rpc_add_item, str)
        self.nview.register("RPC_Tap", self.rpc_tap)
        if self.game.is_patched(Fermenter.slow_update):
            self.invoke_repeating(self.slow_update, 0, UPDATE_SECONDS)

    @patchable
    def slow_update(self) -> None:
        """The game updates its look, and starts the time again if it has no roof. Here it has one."""

    @patchable
    def get_content(self) -> str:
        return self.zdo.get_string("Content")

    @patchable
    def get_fermentation_time(self) -> float:
        start = self.zdo.get_long("StartTime")
        return (self.game.znet.get_time_ticks() - start) / TICKS_PER_SECOND if start else -1.0

    @patchable
    def get_status(self) -> int:
        if not self.get_content():
            return Status.EMPTY
        return (
            Status.READY if self.get_fermentation_time() > self.fermentation_duration else Status.FERMENTING
        )

    @patchable
    def get_item_conversion(self, item_name: str) -> Conversion | None:
        return self.conversion_of(item_name)

    @patchable
    def is_item_allowed(self, item_name: str) -> bool:
        return self.conversion_of(item_name) is not None

    @patchable
    def find_cookable_item(self, inventory: Inventory) -> ItemData | None:
        return self._first_convertible(inventory)

    def room_for(self, method: str) -> int | None:
        return int(not self.zdo.get_string("Content")) if method == "RPC_AddItem" else None

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        if hold:
            return False
        if not Wards(self.game).check_access(self.position):
            return True
        status = self.get_status()
        if status == Status.READY:
            self.nview.invoke_rpc("RPC_Tap")
        elif status != Status.EMPTY:
            return False
        elif item := self.find_cookable_item(user.inventory):
            self.add_item(user, item)
        else:
            user.message(CENTER, "$msg_noprocessableitems")
            return False
        return True

    @patchable
    def use_item(self, user: "Player", item: ItemData) -> bool:
        return Wards(self.game).check_access(self.position) and self.add_item(user, item)

    @patchable
    def add_item(self, user: "Player", item: ItemData) -> bool:
        fits = self.get_status() == Status.EMPTY and self.is_item_allowed(item.name)
        return fits and self._feed(user, item, "RPC_AddItem", item.name)

    @patchable
    def rpc_add_item(self, sender: int, name: str) -> None:
        if self.nview.is_owner() and self.get_status() == Status.EMPTY and self.is_item_allowed(name):
            self.zdo.set_string("Content", name)
            self.zdo.set_long("StartTime", self.game.znet.get_time_ticks())
            self._fed(name)

    @patchable
    def rpc_tap(self, sender: int) -> None:
        """Until the delay is over, the mead is only in this instance's memory."""
        if self.nview.is_owner() and self.get_status() == Status.READY:
            self.delayed_tap_item = self.get_content()
            self.invoke(self.delayed_tap, self.tap_delay)
            self.zdo.set_string("Content", "")
            self.zdo.set_int("StartTime", 0)  # an int in the game too, so the long stays

    @patchable
    def delayed_tap(self) -> None:
        if isinstance(brew := self.get_item_conversion(self.delayed_tap_item), Brew):
            self.game.declare_items("tapped", made={brew.product: brew.produced})
            for _ in range(brew.produced):
                ItemDrop.drop_item(self.game, brew.product, 1, self.position)
