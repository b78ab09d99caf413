"""What must stay true in any run with AntTrails. These see every peer, which the mod itself cannot."""

from collections.abc import Iterator

from zdolab.events import Marked, ZdoCreated
from zdolab.game import (
    ZDO,
    ZDOID,
    Color,
    CompilerRemoved,
    TerrainComp,
    TerrainData,
    TerrainEdited,
    Zone,
    zone_of,
)
from zdolab.mods import Detector, Entry, on

from .messages import Tile
from .painter import READBACK_TOLERANCE
from .wear import Counters, Wear

Shortfall = tuple[Tile, Wear, float]
"""A tile that the server counts as painted, and the lesser dirt that its ground has."""


class PaintCheck(Detector):
    """Compares the server's counters with the ground, after each `settle` and as the run ends."""

    def start(self) -> None:
        self.last_ack: dict[Tile, Entry] = {}
        self._reworked: set[Tile] = set()

    @on(Marked)
    def note_ack(self, entry: Entry) -> None:
        if entry.mod == "anttrails" and entry.event.name == "counted-as-painted":
            tiles = self.games[entry.peer].mods["anttrails"].dispatch.last_confirmed
            self.last_ack |= dict.fromkeys(tiles, entry)

    @on(TerrainEdited)
    def note_edit(self, entry: Entry) -> None:
        """A player may paint over a trail, and the mod never knows."""
        x, _, z = map(int, entry.event.position)
        span = range(-int(entry.event.radius) - 1, int(entry.event.radius) + 2)
        self._reworked.update((x + dx, z + dz) for dx in span for dz in span)

    def judge(self, zone: Zone, shortfalls: list[Shortfall]) -> None:
        raise NotImplementedError

    def settled(self) -> None:
        server = self.games.get("server")
        mod = server.mods.get("anttrails") if server and server.in_world else None
        counters: Counters | None = getattr(mod, "counters", None)
        if counters is None:
            return
        for zone, tiles in counters.zones.items():
            acked = {tile: wear for tile, wear in tiles.items() if tile not in counters.backlog}
            self.judge(zone, list(self._shortfalls(acked)))

    finish = settled

    def _shortfalls(self, tiles: dict[Tile, Wear]) -> Iterator[Shortfall]:
        copies: dict[Zone, list[TerrainData]] = {}
        for tile, wear in tiles.items():
            if wear.painted <= READBACK_TOLERANCE or tile in self._reworked:
                continue
            texels = [Color()]
            for zone, index in TerrainData.places_of(*tile):
                if zone not in copies:
                    copies[zone] = list(map(TerrainData.of, self._current_records(zone)))
                texels += [data.paint[index] for data in copies[zone] if index in data.paint]
            dirt = max(texel.r for texel in texels)
            # The painter leaves cultivated and paved ground alone, and acks it all the same.
            if dirt < wear.painted - READBACK_TOLERANCE and not any(max(t.g, t.b) > 0.5 for t in texels):
                yield tile, wear, dirt

    def _current_records(self, zone: Zone) -> Iterator[ZDO]:
        """The server's compilers for a zone, and any newer copies that are still on their way to it."""
        server = self.games["server"].zdo_man
        for game in self.games.values():
            for zdo in TerrainComp.records_in(game, zone) if game.in_world else ():
                stored = server.get_zdo(zdo.uid)
                newer = zdo.data_revision > stored.data_revision if stored else zdo.uid not in server.dead
                if newer or zdo is stored:
                    yield zdo

    def evidence(self, tile: Tile) -> list[Entry]:
        return [self.last_ack[tile]] if tile in self.last_ack else []


def _never_landed(shortfall: Shortfall) -> bool:
    _, wear, dirt = shortfall
    return dirt < wear.sent - READBACK_TOLERANCE


class AckedIsPainted(PaintCheck):
    """Every tile that the server counts as painted has the paint that was sent for it."""

    kind = "acked-is-painted"

    def judge(self, zone: Zone, shortfalls: list[Shortfall]) -> None:
        if lost := list(filter(_never_landed, shortfalls)):
            tile, wear, dirt = lost[0]
            self.fault(
                f"zone {zone}",
                f"{len(lost)} of the tiles that the server counts as painted are not, such as {tile}, with "
                f"dirt {dirt:.2f} for {wear.painted:.2f}. Only new wear gets them offered again. "
                "Count a tile only once its paint is in the server's copy of the compiler.",
                self.evidence(tile),
            )


class ChangedInFlight(PaintCheck):
    """A note: the paint arrived, but the server took the ack for a newer value."""

    kind = "changed-in-flight"

    def judge(self, zone: Zone, shortfalls: list[Shortfall]) -> None:
        if stale := [each for each in shortfalls if not _never_landed(each)]:
            tile, wear, dirt = stale[0]
            self.note(
                f"zone {zone}",
                f"{len(stale)} of its tiles changed between offer and ack, such as {tile}, which has "
                f"dirt {dirt:.2f} and counts as {wear.painted:.2f}. Record the value that was sent instead.",
                self.evidence(tile),
            )


class OneCompiler(Detector):
    """AntTrails never makes a compiler for a zone that has one, on any peer."""

    kind = "one-compiler"

    def start(self) -> None:
        self._destroyed: set[ZDOID] = set()

    @on(CompilerRemoved)
    def note_removal(self, entry: Entry) -> None:
        if entry.event.destroyed:
            self._destroyed.add(entry.event.uid)

    @on(ZdoCreated)
    def check(self, entry: Entry) -> None:
        if entry.mod != "anttrails":
            return
        zone = zone_of(entry.event.position)
        games = [game for game in self.games.values() if game.in_world]
        others = {zdo.uid for game in games for zdo in TerrainComp.records_in(game, zone)}
        if others := others - self._destroyed - {entry.event.uid}:
            why = (
                "It had that ZDO, but no instance yet. Wait for ZNetScene.IsAreaReady."
                if self.games[entry.peer].zdo_man.get_zdo(min(others))
                else "That ZDO had not reached it, and IsAreaReady counts only those that have."
            )
            other = self.names.object(min(others))
            self.fault(
                f"zone {zone}", f"{entry.peer} made a second terrain compiler beside {other}. {why}", [entry]
            )
