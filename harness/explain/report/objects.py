"""Each peer's hold on each object over time, and the values in its copy."""

import math
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from harness.explain.report.budget import KB, Series, clip, fit, to_ms
from peers.game import ZDO, Container, TerrainData
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.world.world import World

RECORD, INSTANCE, OWNER = 1, 2, 4
_CHANGES_MAX, _WATCHED_MAX = 1_000_000, 300
_SHOWN_MAX, _LANE_MAX, _KEYS_MAX, _POINTS_MAX, _BYTES_MAX = 200, 3000, 16, 3000, 2500 * KB
_SCENERY = "_ZoneCtrl"

Uid = tuple[int, int]


def _plotted(zdo: ZDO) -> dict[str, Any]:
    """A copy's values, with the two blobs that the game's own components define opened up."""
    values = zdo.data()
    if "TCData" in values:
        terrain = TerrainData.of(zdo)
        del values["TCData"]
        values = {"edited cells": terrain.cells, "operations": terrain.operations} | values
    if "items" in values:
        try:
            values = {f"{item} in it": count for item, count in Container.items_in(zdo).items()} | values
            del values["items"]
        except (ValueError, EOFError):  # some mod's own use of that key
            pass
    return values


def _shown(value: Any) -> Any:
    if isinstance(value, bytes):
        return f"{len(value)} B, crc {zlib.crc32(value):08x}"
    if isinstance(value, float) and math.isfinite(value):
        return float(f"{value:.7g}")
    return value if isinstance(value, int) else clip(str(value), 60)


class Objects:
    def __init__(self, world: "World") -> None:
        self._world, self._names = world, world.trace.names
        self._held: dict[str, dict[Uid, int]] = defaultdict(dict)
        self._lanes: dict[Uid, list[tuple[int, str, int]]] = defaultdict(list)
        self._values: dict[Uid, dict[str, dict[str, Series]]] = {}
        self._changes = self._full_at_ms = self._new_at_us = 0
        self._new: dict[Uid, Entry] = {}

    def record(self, entry: Entry) -> None:
        kind, event = entry.kind, entry.event
        if self._new and (entry.time_us > self._new_at_us or kind == "StepStarted"):
            self.take_new()
        match kind:
            case "ZdoCreated":
                self._new[event.uid], self._new_at_us = entry, entry.time_us
                self._change(entry, event.uid, RECORD | OWNER, 0)
            case "ZdoWritten" if event.uid not in self._new:
                if event.uid in self._values:
                    self._read(entry.time_us, entry.peer, event.uid)
                elif entry.mod or self._names.prefabs.get(event.uid) != "Player":
                    self._watch(entry.time_us, event.uid)
            case "RecordReceived" if event.outcome != "ignored":
                is_owner = self._names.sessions.get(event.owner) == entry.peer and self._is_owner(entry)
                self._change(entry, event.uid, RECORD | OWNER * is_owner, OWNER)
                if event.uid in self._values:
                    self._read(entry.time_us, entry.peer, event.uid)
            case "OwnerChanged":
                self._change(entry, event.uid, OWNER * self._is_owner(entry), OWNER)
            case "InstanceCreated":
                self._change(entry, event.uid, INSTANCE, 0)
            case "InstanceRemoved":
                self._change(entry, event.uid, 0, INSTANCE)
            case "RecordDropped":
                self._drop(entry, event.uid)
            case "SessionEnded" | "ProcessEnded":
                for uid in self._held[entry.peer]:
                    self._drop(entry, uid)

    def _copy(self, peer: str, uid: Uid) -> ZDO | None:
        game = self._world.peers[peer].machine.game
        return game.zdo_man.objects.get(uid) if game and game.in_world else None  # type: ignore[call-overload]

    def _is_owner(self, entry: Entry) -> bool:
        zdo = self._copy(entry.peer, entry.event.uid)
        return bool(zdo and zdo.is_owner())

    def take_new(self) -> None:
        """A placed or loaded object gets its owner and label with no event, so it is read a moment later."""
        new, self._new = self._new, {}
        for uid, entry in new.items():
            self._change(entry, uid, OWNER * self._is_owner(entry), OWNER)
            if entry.mod or uid in self._names.labels:
                self._watch(entry.time_us, uid)

    def _change(self, entry: Entry, uid: Uid, on: int, off: int) -> None:
        held = self._held[entry.peer]
        old = held.get(uid, 0)
        if (new := old & ~off | on) != old:
            held[uid] = new
            if self._changes < _CHANGES_MAX or uid in self._values:
                self._changes += 1
                self._lanes[uid].append((to_ms(entry.time_us), entry.peer, new))
            elif not self._full_at_ms:
                self._full_at_ms = to_ms(entry.time_us)

    def _drop(self, entry: Entry, uid: Uid) -> None:
        self._change(entry, uid, 0, RECORD | INSTANCE | OWNER)
        for by_peer in self._values.get(uid, {}).values():
            if entry.peer in by_peer:
                by_peer[entry.peer].add(to_ms(entry.time_us), None)

    def _watch(self, time_us: int, uid: Uid) -> None:
        if len(self._values) < _WATCHED_MAX or uid in self._names.labels:
            self._values[uid] = {}
            for peer in self._world.peers:
                self._read(time_us, peer, uid)

    def _read(self, time_us: int, peer: str, uid: Uid) -> None:
        if zdo := self._copy(peer, uid):
            by_key, values = self._values[uid], _plotted(zdo)
            by_key |= {key: defaultdict(Series) for key in values if key not in by_key}
            for key, by_peer in by_key.items():
                absent = 0 if key.endswith(" in it") else None
                by_peer[peer].add(to_ms(time_us), _shown(values[key]) if key in values else absent)

    def data(
        self, involved: Iterable[Uid], peers: dict[str, int], left_out: list[str]
    ) -> list[dict[str, Any]]:
        """The most telling objects first. A label that outlasts a reload covers each of its records."""
        names = self._names
        others = [uid for uid in self._lanes if names.prefabs.get(uid) != _SCENERY and not self._full_at_ms]
        by_name: dict[str, dict[Uid, None]] = defaultdict(dict)
        for uid in (*involved, *names.labels, *self._values, *others):
            if uid in self._lanes:
                by_name[names.object(uid)][uid] = None
        trimmed: list[str] = []
        described = (
            self._describe(name, [*uids], peers, trimmed) for name, uids in [*by_name.items()][:_SHOWN_MAX]
        )
        shown = fit(described, _BYTES_MAX)
        total = sum(names.prefabs.get(uid) != _SCENERY for uid in self._lanes)
        if len(shown) < len(by_name) or self._full_at_ms:
            left_out.append(
                f"Timelines cover {len(shown):,} of {total:,} objects: those in the cause come first."
            )
        if self._full_at_ms:
            left_out.append(
                f"Timelines of objects that nobody wrote to stop at {self._full_at_ms / 1000:.0f} s."
            )
        if trimmed:
            left_out.append(
                "Long timelines lose their start, and long plots are thinned, keeping the largest jumps."
            )
        return shown

    def _describe(
        self, name: str, uids: list[Uid], peers: dict[str, int], trimmed: list[str]
    ) -> dict[str, Any]:
        changes = sorted((each for uid in uids for each in self._lanes[uid]), key=lambda each: each[0])
        changes = [*{change[:2]: change for change in changes}.values()]  # the last in each millisecond
        if len(changes) > _LANE_MAX:
            trimmed.append(name)
            states = {peer: bits for _, peer, bits in changes[:-_LANE_MAX]}
            changes = [(changes[-_LANE_MAX][0], *each) for each in states.items()] + changes[-_LANE_MAX:]
        values: dict[str, dict[int, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for key, peer, series, copies in self._series(sorted(uids, key=lambda uid: self._lanes[uid][0][0])):
            values[clip(key, 60)][peers[peer]] += series.thin(max(20, min(400, _POINTS_MAX // copies)))
            trimmed += [name] * series.thinned
        return {
            "name": clip(name, 200),
            "prefab": clip(self._names.prefabs.get(uids[0], ""), 200),
            "changes": [(time, peers[peer], bits) for time, peer, bits in changes],
            "values": [(key, [*by_peer.items()]) for key, by_peer in values.items()],
        }

    def _series(self, uids: list[Uid]) -> Iterator[tuple[str, str, Series, int]]:
        for uid in uids:
            for key, by_peer in [*self._values.get(uid, {}).items()][:_KEYS_MAX]:
                for peer, series in by_peer.items():
                    yield key, peer, series, len(by_peer)
