"""Base areas, and the crafting stations whose range widens them."""

import math
from typing import TYPE_CHECKING

from peers.game.basics.values import Vector3
from peers.game.netcode.prefab import Component
from peers.runtime.patching import patchable, patchable_as
from peers.runtime.scripts import idle_hook

if TYPE_CHECKING:
    from peers.game.components.player import Player
    from peers.game.game import Game

RECOUNT_SECONDS = 2.0


class BaseArea(Component):
    """The game's `PlayerBase` effect area: nothing spawns in it, and dropped items do not expire."""

    radius = 20.0

    @staticmethod
    def covers(game: "Game", point: Vector3, margin: float = 0.0) -> bool:
        """Whether one of this peer's instances puts `point` in a base."""
        areas = game.znet_scene.components(BaseArea)
        return any(area.position.distance_xz(point) < area.radius + margin for area in areas)


class StationExtension(Component):
    station = "piece_workbench"
    max_station_distance = 5.0

    @patchable
    def awake(self) -> None:
        pass


class CraftingStation(Component):
    token = ""
    range_build = 20.0
    extra_range_per_level = 0.0
    _extensions = 0
    _counted_at = -math.inf

    @staticmethod
    def have_build_station_in_range(game: "Game", name: str, point: Vector3) -> "CraftingStation | None":
        """`name` is the station's prefab name, or its token."""
        return BuildStations(game).in_range(name, point)

    @patchable
    def awake(self) -> None:
        pass

    @idle_hook
    @patchable
    def start(self) -> None:
        pass

    @patchable
    def on_destroy(self) -> None:
        pass

    @patchable
    def check_usable(self, user: "Player") -> bool:
        """Roofs and fires are not looked for."""
        return True

    @property
    def base_radius(self) -> float:
        """The radius of its base area now. It is the prefab's until the range is first asked for."""
        area = self.nview.get_component(BaseArea)
        return area.radius if area else 0.0

    def _range(self) -> float:
        return self.range_build + self._extensions * self.extra_range_per_level

    @patchable
    def get_extension_count(self) -> int:
        """The kinds of extension that this peer has instances of nearby, recounted at most every 2 s."""
        if self.game.time - self._counted_at >= RECOUNT_SECONDS:
            self._counted_at = self.game.time
            self._extensions = len(
                {
                    each.nview.prefab.name
                    for each in self.game.znet_scene.components(StationExtension)
                    if each.station == self.nview.prefab.name
                    and each.position.distance(self.position) < each.max_station_distance
                }
            )
            if area := self.nview.get_component(BaseArea):
                area.radius = self._range()
        return self._extensions

    @patchable
    def get_level(self) -> int:
        return 1 + self.get_extension_count()

    @patchable
    def get_station_build_range(self) -> float:
        self.get_extension_count()
        return self._range()

    @patchable
    def interact(self, user: "Player", hold: bool = False, alt: bool = False) -> bool:
        """Walking up to it shows its level, which brings its range up to date."""
        self.get_level()
        if self.check_usable(user):
            user.set_crafting_station(self)
        return True


class BuildStations:
    """CraftingStation's static methods."""

    def __init__(self, game: "Game") -> None:
        self.game = game

    @patchable_as("CraftingStation")
    def in_range(self, name: str, point: Vector3) -> CraftingStation | None:
        for each in self.game.znet_scene.components(CraftingStation):
            is_named = name in (each.nview.prefab.name, each.token)
            if is_named and each.position.distance_xz(point) < each.get_station_build_range():
                return each
        return None
