"""Beehive: its owner turns world time into honey."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.values import Long
from peers.game.components.item_drop import ItemDrop
from peers.game.components.private_area import Wards
from peers.game.items.item_data import ItemData
from peers.game.netcode.prefab import Component
from peers.game.netcode.znet_clock import TICKS_PER_SECOND
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.characters.player import Player

UPDATE_SECONDS = 10.0


class Beehive(Component):
    keys: ClassVar[Mapping[str, type]] = {"level": int, "product": float, "lastTime": Long}
    clock_key = "lastTime"

    token = ""
    honey_item = "Honey"
    sec_per_unit = 1200.0
    max_honey = 4

    @patchable
    def awake(self) -> None:
        if self.nview.is_owner() and not self.zdo.get_long("lastTime"):
            self.zdo.set_long("lastTime", self.game.znet.get_time_ticks())
        self.nview.register("RPC_Extract", self.rpc_extract)
        self.invoke_repeating(self.update_bees, 0, UPDATE_SECONDS)

    @patchable
    def check_biome(self) -> bool:
        return True

    @patchable
    def have_free_space(self) -> bool:
        return True

    @patchable
    def update_bees(self) -> None:
        if not (self.check_biome() and self.have_free_space() and self.nview.is_owner()):
            return
        seconds = self.zdo.get_float("product") + self.get_time_since_last_update()
        if seconds > self.sec_per_unit:
            self.increase_level(int(seconds / self.sec_per_unit) if self.sec_per_unit else self.max_honey)
            seconds = 0.0  # what was left over is lost
        self.zdo.set_float("product", seconds)

    @patchable
    def get_time_since_last_update(self) -> float:
        now = self.game.znet.get_time_ticks()
        last = self.zdo.get_long("lastTime", now)
        self.zdo.set_long("lastTime", now)
        return max(0.0, (now - last) / TICKS_PER_SECOND)

    @patchable
    def get_honey_level(self) -> int:
        return self.zdo.get_int("level")

    @patchable
    def increase_level(self, amount: int) -> None:
        self.zdo.set_int("level", max(0, min(self.get_honey_level() + amount, self.max_honey)))

    @patchable
    def reset_level(self) -> None:
        self.zdo.set_int("level", 0)

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        if not hold and Wards(self.game).check_access(self.position) and self.get_honey_level() > 0:
            self.extract()
        return not hold

    @patchable
    def use_item(self, user: "Player", item: ItemData) -> bool:
        return False

    @patchable
    def extract(self) -> None:
        self.nview.invoke_rpc("RPC_Extract")

    @patchable
    def rpc_extract(self, sender: int) -> None:
        """Whoever gets the call drops the honey, owner or not."""
        if (level := self.get_honey_level()) > 0:
            self.game.declare_items("taken from a hive", made={self.honey_item: level})
            for _ in range(level):
                ItemDrop.drop_item(self.game, self.honey_item, 1, self.position)
            self.reset_level()
