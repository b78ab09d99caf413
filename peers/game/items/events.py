"""What the trace says of items."""

from typing import NamedTuple

from peers.game.basics.values import ZDOID
from peers.game.items.item_data import show_items
from peers.runtime.trace import Names


class ItemsChanged(NamedTuple):
    """An inventory in this peer's memory gained or lost items. A chest's record changes only by a save."""

    uid: ZDOID
    item: str
    amount: int
    as_owner: bool

    def describe(self, names: Names) -> str:
        did, where = ("added", "to") if self.amount > 0 else ("removed", "from")
        role = "" if self.as_owner else ", not as its owner"
        return f"{did} {abs(self.amount)} {self.item} {where} {names.object(self.uid)}{role}"


class ItemsFed(NamedTuple):
    """A station took in fuel, ore or food."""

    uid: ZDOID
    item: str
    amount: int

    def describe(self, names: Names) -> str:
        return f"fed {names.object(self.uid)} {self.amount} {self.item}"


class ItemOffered(NamedTuple):
    """A player's use key gave up one item to a station. The call to its owner follows."""

    uid: ZDOID
    item: str

    def describe(self, names: Names) -> str:
        return f"offered {names.object(self.uid)} 1 {self.item}"


class ItemsDeclared(NamedTuple):
    """Items left or entered the world on purpose. See `Game.declare_items`."""

    why: str
    used: dict[str, int]
    made: dict[str, int]

    def describe(self, names: Names) -> str:
        sides = (("used", self.used), ("made", self.made))
        return " and ".join(f"{did} {show_items(items)}" for did, items in sides if items) + f" ({self.why})"
