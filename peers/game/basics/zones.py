"""The zone grid, and the active, near and distant areas around a zone."""

import functools
import math
from typing import NamedTuple

from peers.game.basics.values import Vector3

Zone = tuple[int, int]
ZONE_SIZE = 64

# The game floors in float32 after adding 64000, which moves each edge 0.125 m down.
_EDGE = ZONE_SIZE / 2 + 0.125
_NOWHERE = (2**15, 2**15)


def zone_of(position: Vector3) -> Zone:
    try:
        return math.floor((position[0] + _EDGE) / ZONE_SIZE), math.floor((position[2] + _EDGE) / ZONE_SIZE)
    except (ValueError, OverflowError):  # NaN or infinity
        return _NOWHERE


def zone_centre(zone: Zone) -> Vector3:
    return tuple.__new__(Vector3, (float(zone[0] * ZONE_SIZE), 0.0, float(zone[1] * ZONE_SIZE)))


class SimulationDistance(NamedTuple):
    near: int
    far: int
    square: bool

    @property
    def level(self) -> int:
        return SIMULATION_DISTANCES.index(self)

    @property
    def sure_reach(self) -> int:
        """Half the side of a square that lies wholly inside the active area."""
        return {0: 64, 1: 79}.get(self.level, 96)

    def reaches(self, position: Vector3, zone: Zone) -> bool:
        """Whether `position` is in the active area around `zone`, by the rule of 1.0."""
        dx, dz = abs(position[0] - zone[0] * ZONE_SIZE), abs(position[2] - zone[1] * ZONE_SIZE)
        if self.near == 1:
            return dx <= 64 and dz <= 64
        return dx <= 96 and dz <= 96 and (self.square or self.near > 2 or math.hypot(dx, dz) < 112)


SIMULATION_DISTANCES = (
    SimulationDistance(1, 2, True),
    SimulationDistance(2, 2, False),
    SimulationDistance(2, 2, True),
    *(SimulationDistance(near, 2, False) for near in range(3, 7)),
)
CLASSIC = SIMULATION_DISTANCES[2]


class Area(NamedTuple):
    """The zones around `centre`. Both dicts are ordered sets: the centre first, then by z, then by x."""

    centre: Zone
    near: dict[Zone, None]
    distant: dict[Zone, None]


def _within(centre: Zone, radius: int, slack: float, square: bool) -> list[Zone]:
    span = range(-radius, radius + 1)
    return [
        (centre[0] + dx, centre[1] + dz)
        for dz in span
        for dx in span
        if square or math.hypot(dx, dz) < radius + slack
    ]


@functools.lru_cache(maxsize=512)
def area_around(centre: Zone, distance: SimulationDistance) -> Area:
    near = dict.fromkeys([centre, *_within(centre, distance.near, 0.5, distance.square)])
    whole = _within(centre, distance.near + distance.far, 0.8, distance.square)
    return Area(centre, near, dict.fromkeys(zone for zone in whole if zone not in near))


NO_AREA = Area(_NOWHERE, {}, {})
