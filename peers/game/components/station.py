"""What fires, smelters and cooking stations share: they take items by a call to their owner."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from peers.game.items.events import ItemOffered, ItemsFed
from peers.game.items.inventory import Inventory
from peers.game.items.item_data import ItemData
from peers.game.netcode.prefab import Component, Prefab
from peers.game.netcode.znet_clock import TICKS_PER_SECOND

if TYPE_CHECKING:
    from peers.game.components.player import Player
    from peers.game.game import Game


@dataclass(eq=False, slots=True)
class Conversion:
    source: str = ""
    product: str = ""
    seconds: float = 10.0


class Station(Component):
    bulk_methods: ClassVar[tuple[str, ...]] = ()
    """Its RPCs that take an amount, where the others take one item a call."""

    token = ""
    fuel_item = ""
    _conversions: list[Conversion] | None = None

    @classmethod
    def fields_for_copy(cls, game: "Game", prefab: Prefab, fields: Mapping[str, Any]) -> dict[str, Any]:
        return {**fields, "_conversions": copy.deepcopy(fields.get("_conversions"))}

    def _stated_conversions(self) -> list[Conversion]:
        return []

    @property
    def conversions(self) -> list[Conversion]:
        """Its `conversion` as objects that a mod may change. Once read, these are what counts."""
        if self._conversions is None:
            self._conversions = self._stated_conversions()
        return self._conversions

    @conversions.setter
    def conversions(self, conversions: list[Conversion]) -> None:
        self._conversions = conversions

    def _current_conversions(self) -> list[Conversion]:
        return self._stated_conversions() if self._conversions is None else self._conversions

    def conversion_of(self, name: str) -> Conversion | None:
        return next((each for each in self._current_conversions() if each.source == name), None)

    def _first_convertible(self, inventory: Inventory) -> ItemData | None:
        tokens = (self.game.object_db.token(each.source) for each in self._current_conversions())
        return next((item for token in tokens if (item := inventory.get_item(token))), None)

    def _held(self, user: "Player", name: str) -> ItemData | None:
        """The user's stack of that name. A patch on `count_items` may vouch for one that is elsewhere."""
        item = user.inventory.get_item(name, -1, True)
        return item or (self.game.object_db.new_item(name) if user.inventory.count_items(name) else None)

    def is_fuel(self, item: ItemData) -> bool:
        items = self.game.object_db
        return items.shared_of(item).token == items.token(self.fuel_item)

    def room_for(self, method: str) -> int | None:
        """How many items this copy has room for by that RPC, or None if the RPC takes no items."""
        return None

    def _feed(self, user: "Player", item: ItemData, method: str, *arguments: Any) -> bool:
        """The user gives up the item first, so a lost call loses it."""
        user.inventory.give_up(item, 1)
        return self._offer(item.name, method, *arguments)

    def _feed_fuel(self, user: "Player", item: ItemData | None = None) -> bool:
        inventory, fuel = user.inventory, self.fuel_item
        if item and not self.is_fuel(item):
            return False
        if not inventory.have_item(fuel) and not inventory.count_items(fuel):
            return False
        inventory.remove_item(fuel, 1)
        return self._offer(fuel, "RPC_AddFuel")

    def _offer(self, name: str, method: str, *arguments: Any) -> bool:
        self.game.emit(ItemOffered(self.zdo.uid, name))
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
