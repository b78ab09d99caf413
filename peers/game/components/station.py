"""What fires, smelters and cooking stations share: they take items by a call to their owner."""

from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from peers.game.basics.values import ZDOID
from peers.game.netcode.znet_clock import TICKS_PER_SECOND
from peers.game.scene.prefab import Component
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.components.player import Player


class ItemsFed(NamedTuple):
    """A station took in fuel, ore or food."""

    uid: ZDOID
    item: str
    amount: int

    def describe(self, names: Names) -> str:
        return f"fed {names.object(self.uid)} {self.amount} {self.item}"


class Station(Component):
    bulk_methods: ClassVar[tuple[str, ...]] = ()
    """Its RPCs that take an amount, where the others take one item a call."""

    def room_for(self, method: str) -> int | None:
        """How many items this copy has room for by that RPC, or None if the RPC takes no items."""
        return None

    def _feed(self, user: "Player", item: str, method: str, *arguments: Any) -> bool:
        """The user checks its own copy and gives up the item first, so a lost call loses it."""
        if not self.room_for(method) or not user.inventory.count_items(item):
            return False
        user.inventory.remove_item(item, 1)
        self.nview.invoke_rpc(method, *arguments)
        return True

    def _fed(self, item: str, amount: int = 1) -> None:
        self.game.emit(ItemsFed(self.zdo.uid, item, amount))

    @property
    def _cheat_flag(self) -> tuple[bool, ...]:
        """From 1.0, calls that name an item also say whether it was cheated."""
        return (False,) if self.game.profile.released else ()

    def _take_elapsed(self, key: str) -> float:
        """Seconds of world time since the stamp under `key`, which this always renews."""
        now = self.game.znet.get_time_ticks()
        elapsed = (now - self.zdo.get_long(key, now)) / TICKS_PER_SECOND
        self.zdo.set_long(key, now)
        return elapsed if elapsed > 0 else 0.0
