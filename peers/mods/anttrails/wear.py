"""On the server: every tile's counters, and the backlog of tiles that need paint."""

import json
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING

from zdolab.game import Vector3, Zone, zone_of

from .messages import Stroke, Tile

if TYPE_CHECKING:
    from .mod import AntTrails

SAVE_FILE = "BepInEx/config/AntTrails/world.trails"
SAVE_FORMAT = 1
DAY_SECONDS = 1800.0
REPAINT_AT = 0.06
BACKLOG_MAX = 8192


@dataclass
class Wear:
    touched: float
    """The world time up to which `charge` has leaked."""
    charge: float = 0.0
    crossings: int = 0
    path: bool = False
    stone: bool = False
    sent: float = 0.0
    """The dirt last sent to a painter."""
    painted: float = 0.0
    """The dirt that the server believes the ground has."""
    painted_stone: bool = False


def zone_of_tile(tile: Tile) -> Zone:
    return zone_of(Vector3(tile[0] + 0.5, 0.0, tile[1] + 0.5))


class Counters:
    def __init__(self, mod: "AntTrails") -> None:
        self.mod = mod
        self.game = mod.game
        self.zones: dict[Zone, dict[Tile, Wear]] = {}
        self.backlog: dict[Tile, Wear] = {}
        self._load()

    def get(self, tile: Tile) -> Wear | None:
        return self.zones.get(zone_of_tile(tile), {}).get(tile)

    def dirt(self, wear: Wear) -> float:
        """The dirt that a tile should have now."""
        return 1.0 if wear.stone else min(1.0, wear.charge / self.mod.steps_to_path.value)

    def credit(self, tile: Tile) -> None:
        mod, now = self.mod, self.game.znet.get_time_seconds()
        wear = self.zones.setdefault(zone_of_tile(tile), {}).setdefault(tile, Wear(now))
        self._leak(wear, now)
        wear.crossings += 1
        wear.charge = min(mod.steps_to_path.value, wear.charge + 1)
        wear.path |= wear.charge >= mod.steps_to_path.value
        if wear.path and not wear.stone and wear.crossings >= mod.stone_steps.value:
            wear.stone = mod.random.random() < mod.stone_chance.value
        self._queue_if_changed(tile, wear)

    def decay(self, zone: Zone) -> None:
        now = self.game.znet.get_time_seconds()
        for tile, wear in self.zones.get(zone, {}).items():
            self._leak(wear, now)
            self._queue_if_changed(tile, wear)

    def _leak(self, wear: Wear, now: float) -> None:
        mod, days = self.mod, (now - wear.touched) / DAY_SECONDS
        wear.touched = now
        if days > 0 and not wear.stone:
            full = mod.steps_to_path.value
            floor = full * mod.residual_trace.value if wear.path else 0.0
            lifetime = mod.revert_days.value if wear.path else mod.formation_days.value
            wear.charge = max(floor, wear.charge - (full - floor) * days / lifetime)

    def _queue_if_changed(self, tile: Tile, wear: Wear) -> None:
        dirt = self.dirt(wear)
        at_an_end = wear.painted < 0.999 <= dirt or dirt <= 0.001 < wear.painted
        changed = (
            not wear.painted_stone if wear.stone else at_an_end or abs(dirt - wear.painted) >= REPAINT_AT
        )
        if changed and (len(self.backlog) < BACKLOG_MAX or not self.mod.since("1.1.0")):
            self.backlog[tile] = wear

    def stroke_for(self, tile: Tile) -> Stroke:
        """What to send for a tile of the backlog, noted as sent."""
        wear = self.backlog[tile]
        previous, wear.sent = max(wear.painted, wear.sent), self.dirt(wear)
        return Stroke(tile, wear.sent, wear.stone, previous if self.mod.since("1.2.0") else 1.0)

    def count_as_painted(self, tile: Tile) -> None:
        # As in the mod, this takes the value wanted now, which may be newer than the one that was sent.
        if wear := self.get(tile):
            self.backlog.pop(tile, None)
            wear.painted, wear.painted_stone = self.dirt(wear), wear.stone

    def save(self) -> None:
        rows = [(*tile, *astuple(wear)) for tiles in self.zones.values() for tile, wear in tiles.items()]
        self.game.machine.disk[SAVE_FILE] = json.dumps({"format": SAVE_FORMAT, "tiles": rows}).encode()

    def _load(self) -> None:
        if SAVE_FILE not in self.game.machine.disk:
            return
        saved = json.loads(self.game.machine.disk[SAVE_FILE])
        if saved["format"] > SAVE_FORMAT:
            raise ValueError(f"{SAVE_FILE} has format {saved['format']}; this version reads {SAVE_FORMAT}")
        for x, z, *fields in saved["tiles"]:
            self.zones.setdefault(zone_of_tile((x, z)), {})[x, z] = Wear(*fields)
