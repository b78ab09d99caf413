"""On the server: getting the backlog painted."""

from typing import TYPE_CHECKING

from zdolab.game import Zone, zone_of

from . import painter
from .messages import PAINT, TILES_PER_PACKET, Stroke, Tile, write_strokes
from .wear import Counters, zone_of_tile

if TYPE_CHECKING:
    from .mod import AntTrails

ACK_TIMEOUT_SECONDS = 15.0
HOST_REACH = 3


class Dispatch:
    def __init__(self, mod: "AntTrails", counters: Counters) -> None:
        self.mod = mod
        self.game = mod.game
        self.counters = counters
        self.last_confirmed: list[Tile] = []
        """For the invariants, which read it as each mark is made."""

    def is_watched(self, zone: Zone) -> bool:
        raise NotImplementedError

    def flush(self) -> None:
        raise NotImplementedError

    def sweep(self) -> None:
        for zone in filter(self.is_watched, self.counters.zones):
            self.counters.decay(zone)

    def confirm(self, tiles: list[Tile]) -> None:
        for tile in tiles:
            self.counters.count_as_painted(tile)
        if tiles:
            self.last_confirmed = tiles
            self.mod.mark("counted-as-painted", tiles=len(tiles), zone=str(zone_of_tile(tiles[0])))


class ServerPaints(Dispatch):
    """1.0.0: the server looks for the ground itself, and counts a tile as painted once it is sent."""

    def is_watched(self, zone: Zone) -> bool:
        return self.game.zone_system.is_zone_loaded(zone)

    def flush(self) -> None:
        counters = self.counters
        strokes = [
            counters.stroke_for(tile) for tile in counters.backlog if self.is_watched(zone_of_tile(tile))
        ]
        for compiler, batch in painter.by_compiler(self.mod, strokes).items():
            compiler.nview.invoke_rpc(PAINT, write_strokes(batch, with_previous=False))
            self.confirm([stroke.tile for stroke in batch])


class ClientsPaint(Dispatch):
    """From 1.1.0: the server offers tiles to everyone near, and only an ack takes one off the backlog."""

    def __init__(self, mod: "AntTrails", counters: Counters) -> None:
        super().__init__(mod, counters)
        self._offered_at: dict[Tile, float] = {}

    def _sessions_near(self, zone: Zone) -> list[int]:
        game = self.game
        viewers = [(game.znet.uid, game.player.position, HOST_REACH)] if game.player else []
        viewers += [
            (peer.uid, peer.ref_pos, peer.simulation_distance.near + 1)
            for peer in game.znet.get_connected_peers()
            if peer.is_ready()
        ]
        return [
            session
            for session, position, reach in viewers
            if all(abs(theirs - ours) <= reach for theirs, ours in zip(zone_of(position), zone, strict=True))
        ]

    def is_watched(self, zone: Zone) -> bool:
        return bool(self._sessions_near(zone))

    def flush(self) -> None:
        now = self.game.time
        self._offered_at = {
            tile: at for tile, at in self._offered_at.items() if now - at < ACK_TIMEOUT_SECONDS
        }
        by_zone: dict[Zone, list[Tile]] = {}
        for tile in self.counters.backlog:
            if tile not in self._offered_at:
                by_zone.setdefault(zone_of_tile(tile), []).append(tile)
        offered = [self._offer(zone, tiles) for zone, tiles in by_zone.items()]
        if by_zone and not any(offered) and self.mod.verbose.value:
            self.mod.log.info(
                f"{sum(map(len, by_zone.values()))} tiles need paint, but no peer can paint them"
            )

    def _offer(self, zone: Zone, tiles: list[Tile]) -> bool:
        sessions = self._sessions_near(zone)
        if sessions:
            self._offered_at |= dict.fromkeys(tiles, self.game.time)
            strokes = [self.counters.stroke_for(tile) for tile in tiles]
            for session in sessions:
                for start in range(0, len(strokes), TILES_PER_PACKET):
                    self._send(session, strokes[start : start + TILES_PER_PACKET])
        return bool(sessions)

    def _send(self, session: int, strokes: list[Stroke]) -> None:
        if session == self.game.znet.uid:  # a host is its own client
            self.confirm(painter.paint_what_is_owned(self.mod, strokes))
        else:
            self.game.routed_rpc.invoke_routed_rpc(
                session, PAINT, write_strokes(strokes, self.mod.since("1.2.0"))
            )

    def confirm(self, tiles: list[Tile]) -> None:
        for tile in tiles:
            self._offered_at.pop(tile, None)
        super().confirm(tiles)
