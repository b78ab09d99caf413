"""Switch: a part of an object that takes the use key, such as a smelter's fuel door."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from peers.game.items.item_data import ItemData
from peers.game.netcode.prefab import Component
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.components.player import Player
    from peers.game.netcode.znet_view import ZNetView

OnUse = Callable[["Switch", "Player", ItemData | None], bool]


class Switch(Component):
    on_use: OnUse | None = None

    @classmethod
    def of(cls, nview: "ZNetView", on_use: OnUse) -> "Switch":
        """A switch that belongs to one of the instance's components, and is not listed among them."""
        switch = cls(nview)
        switch.on_use = on_use
        return switch

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        return bool(self.on_use and self.on_use(self, user, None))

    @patchable
    def use_item(self, user: "Player", item: ItemData) -> bool:
        return bool(self.on_use and self.on_use(self, user, item))
