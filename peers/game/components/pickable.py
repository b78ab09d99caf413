"""Pickable: a bush or a loose stone. Each instance keeps its own idea of whether it is picked."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from peers.game.basics.values import Long
from peers.game.components.item_drop import ItemDrop
from peers.game.netcode.prefab import Component
from peers.game.netcode.znet_clock import TICKS_PER_SECOND
from peers.game.netcode.zrouted_rpc import EVERYBODY
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.components.player import Player

REGROWTH_CHECK_SECONDS = 60.0


class Pickable(Component):
    keys: ClassVar[Mapping[str, type]] = {"picked": bool, "picked_time": Long}
    clock_key = "picked_time"

    item = "Raspberry"
    amount = 1
    respawn_time_minutes = 0.0
    """With none, picking destroys it."""
    picked = False
    """Read from the record only on waking."""

    @patchable
    def awake(self) -> None:
        self.nview.register("RPC_Pick", self.rpc_pick, int)
        self.nview.register("RPC_SetPicked", self.rpc_set_picked, bool)
        self.picked = self.zdo.get_bool("picked")
        if self.respawn_time_minutes:
            self.invoke_repeating(self.update_respawn, REGROWTH_CHECK_SECONDS, REGROWTH_CHECK_SECONDS)

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        if self.picked:
            return False
        self.nview.invoke_rpc("RPC_Pick", 0)
        return True

    @patchable
    def rpc_pick(self, sender: int, bonus: int) -> None:
        if self.nview.is_owner() and not self.picked:
            self.game.declare_items("picked", made={self.item: self.amount + bonus})
            self.drop(self.amount + bonus)
            self.nview.invoke_rpc_on(EVERYBODY, "RPC_SetPicked", True)

    @patchable
    def drop(self, amount: int) -> None:
        self.drop_stack(self.item, amount)

    @patchable
    def drop_stack(self, name: str, stack: int) -> None:
        ItemDrop.drop_item(self.game, name, stack, self.position)

    @patchable
    def rpc_set_picked(self, sender: int, picked: bool) -> None:
        self.set_picked(picked)

    @patchable
    def set_picked(self, picked: bool) -> None:
        self.picked = picked
        if not self.nview.is_owner():
            return
        if self.respawn_time_minutes:
            self.zdo.set_bool("picked", picked)
            if picked:
                self.zdo.set_long("picked_time", self.game.znet.get_time_ticks())
        elif picked:
            self.nview.destroy()

    @patchable
    def update_respawn(self) -> None:
        seconds = (self.game.znet.get_time_ticks() - self.zdo.get_long("picked_time")) / TICKS_PER_SECOND
        if self.nview.is_owner() and self.picked and seconds > 60 * self.respawn_time_minutes:
            self.nview.invoke_rpc_on(EVERYBODY, "RPC_SetPicked", False)
