"""What the map shows: players, their areas and zones, objects with their owners, and edited ground."""

import itertools
from collections import defaultdict, deque
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from harness.explain.report.budget import KB, Series, clip, fit, metres, to_ms
from harness.explain.report.compilers import Compilers
from harness.run.stage import SERVER
from peers.game import TerrainData, Vector3
from peers.game.basics.zones import SIMULATION_DISTANCES, area_around, zone_of
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.world.world import World

NOBODY, GONE = -1, -2
_HISTORY_MAX, _OBJECTS_MAX, _SNAPSHOTS_MAX = 50, 3000, 40
_PLAYER_BYTES, _OBJECT_BYTES, _PAINT_BYTES = 1200 * KB, 600 * KB, 600 * KB
_UNMAPPED = ("_ZoneCtrl", "Player")
_DIRT, _CULTIVATED, _PAVED, _RESHAPED = range(4)

Uid = tuple[int, int]


class _Presence:
    def __init__(self) -> None:
        self.track = Series()
        self.areas = Series()
        self.zones: deque[tuple[int, ...]] = deque(maxlen=20_000)
        """Time, zone, and 1 for loaded, 0 for unloaded or -1 for all unloaded."""


class Ground:
    def __init__(self, world: "World") -> None:
        self._world, self._names = world, world.trace.names
        self._peers: dict[str, _Presence] = defaultdict(_Presence)
        self._players: dict[Uid, str] = {}
        self._places: dict[Uid, Vector3] = {}
        self._tracks: dict[Uid, Series] = defaultdict(Series)
        self._owners: dict[Uid, list[tuple[int, int]]] = defaultdict(list)
        """Session ids as the server has them."""
        self._paint: dict[Uid, Series] = defaultdict(Series)
        self._new: list[Entry] = []
        self._compilers = Compilers()

    def record(self, entry: Entry) -> None:
        event, time, on_server = entry.event, to_ms(entry.time_us), entry.peer == SERVER
        if self._new and (entry.time_us > self._new[-1].time_us or entry.kind == "StepStarted"):
            self.take_new()
        self._compilers.record(entry)
        match entry.kind:
            case "PlayerSpawned":
                self._players[event.uid] = entry.peer
                self._move(self._peers[entry.peer].track, time, event.position)
            case "ZdoMoved" if event.uid in self._players:
                self._move(self._peers[self._players[event.uid]].track, time, event.position)
            case "ZdoMoved":
                self._move(self._tracks[event.uid], time, event.position)
            case "AreaMoved" if self._names.session(event.session) == entry.peer:
                at = self._world.peers[entry.peer].game.znet.reference_position
                self._peers[entry.peer].areas.add(time, *event.zone, event.level, metres(at.x), metres(at.z))
            case "ZoneLoaded" | "ZoneUnloaded":
                self._peers[entry.peer].zones.append((time, *event.zone, int(entry.kind == "ZoneLoaded")))
            case "SessionEnded" | "ProcessEnded":
                self._leave(entry.peer, time)
            case "ZdoCreated" if event.prefab not in _UNMAPPED:
                self._places[event.uid] = event.position
                self._new += [entry] * on_server
            case "OwnerChanged" | "RecordReceived" | "RecordDropped" | "ZdoWritten" if on_server:
                if event.uid in self._places and (event.uid in self._owners or entry.kind != "ZdoWritten"):
                    self._read(time, event.uid)

    @staticmethod
    def _move(track: Series, time: int, position: Vector3) -> None:
        track.add(time, metres(position[0]), metres(position[2]))

    def _leave(self, peer: str, time: int) -> None:
        presence = self._peers[peer]
        presence.track.add(time, None, None)
        presence.areas.add(time, *[None] * 5)
        presence.zones.append((time, 0, 0, -1))
        if peer == SERVER:
            for uid in self._owners:
                self._note(time, uid, GONE, None)

    def take_new(self) -> None:
        """A placed or loaded object gets its owner with no event, so it is read a moment later."""
        for entry in self._new:
            self._read(to_ms(entry.time_us), entry.event.uid)
        self._new.clear()

    def _read(self, time: int, uid: Any) -> None:
        server = self._world.server
        zdo = server.game.zdo_man.get_zdo(uid) if server.in_world else None
        self._note(time, uid, zdo.owner if zdo else GONE, zdo.get_bytes("TCData") if zdo else None)

    def _note(self, time: int, uid: Uid, owner: int, blob: bytes | None) -> None:
        owners = self._owners[uid]
        if not owners or owners[-1][1] != owner:
            owners.append((time, owner))
        if blob or uid in self._paint:
            self._paint[uid].add(time, blob)

    def data(self, involved: Iterable[Uid], peers: dict[str, int], left_out: list[str]) -> dict[str, Any]:
        uids = [
            uid
            for uid in dict.fromkeys((*involved, *self._names.labels, *self._owners))
            if uid in self._places
        ]
        objects = fit((self._object(uid, peers) for uid in uids[:_OBJECTS_MAX]), _OBJECT_BYTES)
        if len(objects) < len(uids):
            left_out.append(f"The map has {len(objects):,} of {len(uids):,} objects.")
        if any(len(self._owners[uid]) > _HISTORY_MAX for uid in uids[: len(objects)]):
            left_out.append(f"The map keeps each object's first and last {_HISTORY_MAX} owners.")
        paint = fit((self._snapshots(uid) for uid in uids if uid in self._paint), _PAINT_BYTES)
        if len(paint) < len(self._paint) or any(series.thinned for series in self._paint.values()):
            left_out.append(
                f"The map has {len(paint)} of {len(self._paint)} edited zones, "
                f"each at up to {_SNAPSHOTS_MAX} times."
            )
        levels = [
            {
                "near": [*area_around((0, 0), each).near],
                "reach": 64 if each.near == 1 else 96,
                "round": level == 1,
            }
            for level, each in enumerate(SIMULATION_DISTANCES)
        ]
        return {
            "peers": self._presences(peers, left_out),
            "objects": objects,
            "paint": paint,
            "doubled": self._compilers.data(),
            "levels": levels,
        }

    def _presences(self, peers: dict[str, int], left_out: list[str]) -> list[dict[str, Any]]:
        most = min(2000, _PLAYER_BYTES // max(1, len(peers)) // 90)
        presences = [self._peers[peer] for peer in peers]
        shown = [
            {"track": each.track.thin(most), "areas": each.areas.thin(most), "zones": [*each.zones][-most:]}
            for each in presences
        ]
        if any(each.track.thinned or each.areas.thinned or len(each.zones) > most for each in presences):
            left_out.append(
                f"The map keeps about {most:,} positions of each player, and its last {most:,} zone loads."
            )
        return shown

    def _object(self, uid: Uid, peers: dict[str, int]) -> dict[str, Any]:
        names, place, owners = self._names, self._places[uid], self._owners[uid]
        return {
            "name": clip(names.object(uid), 200),
            "labelled": int(uid in names.labels),
            "track": [(0, metres(place[0]), metres(place[2])), *self._tracks[uid].thin(100)],
            "owners": [
                (time, GONE if owner == GONE else peers.get(names.sessions.get(owner, ""), NOBODY))
                for time, owner in owners[:1] + owners[1:][-_HISTORY_MAX:]
            ],
        }

    def _snapshots(self, uid: Uid) -> dict[str, Any]:
        snapshots = [(time, _runs(blob)) for time, blob in self._paint[uid].thin(_SNAPSHOTS_MAX)]
        return {"zone": zone_of(self._places[uid]), "snapshots": snapshots}


def _runs(blob: bytes | None) -> list[tuple[int, int, int]]:
    """Edited cells as the first index, the length and the look of each run along a row."""
    try:
        terrain = TerrainData.decode(blob) if blob else TerrainData()
    except ValueError:
        return []
    looks = dict.fromkeys(terrain.heights, _RESHAPED)
    for index, color in terrain.paint.items():
        if max(color[:3]) > 0:
            looks[index] = max((_DIRT, _CULTIVATED, _PAVED), key=color.__getitem__)
    ranked = enumerate(sorted(looks))
    runs = itertools.groupby(ranked, lambda each: (each[1] - each[0], each[1] // 65, looks[each[1]]))
    return [(cells[0][1], len(cells), key[2]) for key, run in runs if (cells := [*run])]
