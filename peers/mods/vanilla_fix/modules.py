"""The base of a module, and the three small ones."""

from typing import ClassVar
from weakref import WeakSet

from zdolab.game import CraftingStation, Game, ItemDrop

MERGE_ABOVE_ITEMS = 200


class Module:
    """Made anew for each visit to a world."""

    key: ClassVar[str]
    seconds = 0.5
    """The wait before its next run. 0 is the next frame."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def run(self) -> None:
        raise NotImplementedError

    def undo(self) -> None:
        """Called in place of `run` while it is switched off."""


class GroundItemMerging(Module):
    """Leave fish out of the count of loaded items that starts merging."""

    key = "GroundItemMerging"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._held_back: WeakSet[ItemDrop] = WeakSet()

    def run(self) -> None:
        # A new item's first check comes after at least a second, so this is always in time.
        items = [drop for drop in self.game.znet_scene.components(ItemDrop) if not drop.is_fish]
        if len(items) > MERGE_ABOVE_ITEMS:
            self.undo()
            return
        for drop in items:
            if drop.auto_stack:
                drop.auto_stack = False
                self._held_back.add(drop)

    def undo(self) -> None:
        while self._held_back:
            self._held_back.pop().auto_stack = True


class StationRange(Module):
    """Give a freshly loaded station its full no-spawn range."""

    key = "StationRange"
    seconds = 1.0

    def run(self) -> None:
        for station in self.game.znet_scene.components(CraftingStation):
            station.get_station_build_range()


class GrappleRelease(Module):
    """Clear a stuck grappling animation."""

    key = "GrappleRelease"

    def run(self) -> None:
        # Grappling itself is not modelled, so a flag that is set is always a stuck one.
        if self.game.player and self.game.player.zdo.get_bool("grappling"):
            self.game.player.zdo.set_bool("grappling", False)
