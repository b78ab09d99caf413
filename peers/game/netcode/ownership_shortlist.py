"""A shortcut of the ownership pass: the few records whose owner could change. It holds no rule."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from peers.game.basics.zones import SIMULATION_DISTANCES, ZONE_SIZE, Area, Zone, area_around
from peers.game.netcode.zdo import ZDO

if TYPE_CHECKING:
    from peers.game.game import Game

# Bounds on the active area under any rule, for skipping records. They never decide an owner.
_FURTHEST_REACH = 96.125
_SURE_REACH_BY_ZONES = 95
_THREE_BY_THREE = SIMULATION_DISTANCES[0]
Box = tuple[float, float, float, float]
Unsettled = dict[Zone | None, set[ZDO] | None]
"""What a pass could change in each sector: the records that have changed, or None for all of them."""


def _box(zone: Zone, radius: float) -> Box:
    x, z = zone[0] * ZONE_SIZE, zone[1] * ZONE_SIZE
    return x - radius, x + radius, z - radius, z + radius


class Shortlist:
    """Leaves out what is as it was, and what is well inside its owner's area."""

    def __init__(self, game: "Game", zones: dict[int, Zone], unsettled: Unsettled) -> None:
        """`zones` says where each session is."""
        level, sectors = game.znet.simulation_distance, game.zdo_man.sectors
        radius = level.sure_reach if game.profile.released else _SURE_REACH_BY_ZONES
        self._safely_held = {uid: _box(zone, radius) for uid, zone in zones.items()}
        reached = {each for centre in zones.values() for each in area_around(centre, _THREE_BY_THREE).near}
        self._suspects: dict[Zone, list[ZDO]] = {}
        near = {each for centre in zones.values() for each in area_around(centre, level).near}
        for zone in near & unsettled.keys() & sectors.keys():
            changed = unsettled[zone]
            records: Iterable[ZDO] = sectors[zone].values() if changed is None else changed
            if zone not in reached:  # active areas overlap only the sliver by which its edges lie early
                x, _, z, _ = _box(zone, ZONE_SIZE / 2)
                records = [
                    zdo for zdo in records if zdo.owner or zdo.position[0] <= x or zdo.position[2] <= z
                ]
            if loose := self._loose(records):
                in_order = filter(set(loose).__contains__, sectors[zone].values())
                self._suspects[zone] = loose if changed is None else list(in_order)

    def _loose(self, records: Iterable[ZDO]) -> list[ZDO]:
        box_of = self._safely_held.get
        return [
            zdo
            for zdo in records
            if not (box := box_of(zdo.owner))
            or not (box[0] <= zdo.position[0] <= box[1] and box[2] <= zdo.position[2] <= box[3])
        ]

    def near(self, area: Area, uid: int) -> list[ZDO]:
        """The shortlisted records that this peer's turn could release or take."""
        if self._suspects.keys().isdisjoint(area.near):
            return []
        west, east, south, north = _box(area.centre, _FURTHEST_REACH)
        return self._loose(
            zdo
            for zone in area.near
            for zdo in self._suspects.get(zone, ())
            if zdo.owner == uid or (west <= zdo.position[0] <= east and south <= zdo.position[2] <= north)
        )
