"""On each player's machine: which tiles the player crosses."""

import math
from typing import TYPE_CHECKING

from zdolab.game import CraftingStation, PrivateArea, Vector3

from .messages import STEPS, Tile, write_tiles

if TYPE_CHECKING:
    from .mod import AntTrails

REPORT_SECONDS = 2.0
TILES_PER_REPORT = 512
LONGEST_STRIDE = 8.0


def tile_at(point: Vector3) -> Tile:
    return math.floor(point.x), math.floor(point.z)


def tiles_entered(start: Vector3, end: Vector3) -> list[Tile]:
    """Every tile that a straight line enters, in order."""
    tile, last = list(tile_at(start)), tile_at(end)
    crossings = []
    for axis, (begins, ends) in enumerate(((start.x, end.x), (start.z, end.z))):
        low, high = sorted((tile[axis], last[axis]))
        step = 1 if ends > begins else -1
        crossings += [((edge - begins) / (ends - begins), axis, step) for edge in range(low + 1, high + 1)]
    entered = []
    for _, axis, step in sorted(crossings):
        tile[axis] += step
        entered.append((tile[0], tile[1]))
    return entered


class Footsteps:
    def __init__(self, mod: "AntTrails") -> None:
        self.mod = mod
        self.game = mod.game
        self._last: Vector3 | None = None
        self._unreported: dict[Tile, None] = {}  # an ordered set

    def sample(self) -> None:
        if self.game.player is None:
            return
        last, here = self._last, self.game.player.position
        self._last = here
        walked = last is not None and last.distance_xz(here) <= LONGEST_STRIDE
        for tile in tiles_entered(last, here) if last and walked else [tile_at(here)]:
            if len(self._unreported) < TILES_PER_REPORT and not self._is_built_on(tile):
                self._unreported[tile] = None

    def _is_built_on(self, tile: Tile) -> bool:
        game, middle = self.game, Vector3(tile[0] + 0.5, 0.0, tile[1] + 0.5)
        return self.mod.respect_bases.value and (
            PrivateArea.inside_any(game, middle)
            or CraftingStation.have_build_station_in_range(game, "piece_workbench", middle) is not None
        )

    def report(self) -> None:
        if self._unreported:
            package = write_tiles(self._unreported)
            self._unreported = {}
            self.game.routed_rpc.invoke_on_server(STEPS, package)
