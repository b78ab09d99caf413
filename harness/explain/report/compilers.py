"""The times at which a zone had more than one terrain compiler, on any peer."""

from collections import defaultdict
from typing import Any

from harness.explain.report.budget import to_ms
from harness.run.stage import SERVER
from peers.game.basics.zones import Zone, zone_of
from peers.game.terrain.compiler import TERRAIN_COMPILER
from peers.runtime.trace import Entry

_ZONES_MAX = 200


class Compilers:
    def __init__(self) -> None:
        self._zones: dict[tuple[int, int], Zone] = {}
        self._alive: dict[Zone, int] = defaultdict(int)
        self._doubled: dict[Zone, list[tuple[int, bool]]] = {}

    def record(self, entry: Entry) -> None:
        event = entry.event
        match entry.kind:
            case "ZdoCreated" if event.prefab == TERRAIN_COMPILER.name and event.uid not in self._zones:
                self._zones[event.uid] = zone_of(event.position)
                self._count(entry, self._zones[event.uid], 1)
            case "ZdoDestroyed" if event.uid in self._zones:
                self._count(entry, self._zones.pop(event.uid), -1)
            case "SessionEnded" | "ProcessEnded" if entry.peer == SERVER:  # a load gives new ids
                while self._zones:
                    self._count(entry, self._zones.popitem()[1], -1)

    def _count(self, entry: Entry, zone: Zone, change: int) -> None:
        was_doubled = self._alive[zone] > 1
        self._alive[zone] += change
        if was_doubled != (self._alive[zone] > 1):
            self._doubled.setdefault(zone, []).append((to_ms(entry.time_us), not was_doubled))

    def data(self) -> list[dict[str, Any]]:
        return [{"zone": zone, "times": times[:100]} for zone, times in [*self._doubled.items()][:_ZONES_MAX]]
