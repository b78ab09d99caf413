"""Each peer's hold on each object over time, and the values in its copy."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from harness.explain.report.budget import KB, clip, fit, to_ms
from harness.explain.report.values import Uid, Values, copy_on
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.world.world import World

RECORD, INSTANCE, OWNER = 1, 2, 4
_CHANGES_MAX = 1_000_000
_SHOWN_MAX, _LANE_MAX, _POINTS_MAX, _BYTES_MAX = 200, 3000, 3000, 2500 * KB
_SCENERY = "_ZoneCtrl"


class Objects:
    def __init__(self, world: "World") -> None:
        self._world, self._names = world, world.trace.names
        self._held: dict[str, dict[Uid, int]] = defaultdict(dict)
        self._lanes: dict[Uid, list[tuple[int, str, int]]] = defaultdict(list)
        self._values = Values(world)
        self._changes = self._full_at_ms = self._new_at_us = 0
        self._new: dict[Uid, Entry] = {}

    def record(self, entry: Entry) -> None:
        kind, event = entry.kind, entry.event
        if self._new and (entry.time_us > self._new_at_us or kind == "StepStarted"):
            self._take_new()
        self._values.poll(entry.time_us)
        match kind:
            case "ZdoCreated":
                self._new[event.uid], self._new_at_us = entry, entry.time_us
                self._change(entry, event.uid, RECORD | OWNER, 0)
            case "ZdoWritten" | "ItemsChanged" if event.uid not in self._new:
                is_player = self._names.prefabs.get(event.uid) == "Player"
                if event.uid in self._values.watched:
                    self._values.read(entry.time_us, entry.peer, event.uid)
                elif not is_player or (entry.mod and kind == "ZdoWritten"):
                    self._values.watch(entry.time_us, event.uid)
            case "RecordReceived" if event.outcome != "ignored":
                is_owner = self._names.sessions.get(event.owner) == entry.peer and self._is_owner(entry)
                self._change(entry, event.uid, RECORD | OWNER * is_owner, OWNER)
                self._values.read(entry.time_us, entry.peer, event.uid)
            case "OwnerChanged":
                self._change(entry, event.uid, OWNER * self._is_owner(entry), OWNER)
            case "InstanceCreated":
                self._change(entry, event.uid, INSTANCE, 0)
                self._values.read_soon(entry.peer, event.uid)
            case "InstanceRemoved":
                self._change(entry, event.uid, 0, INSTANCE)
            case "RecordDropped":
                self._drop(entry, event.uid)
            case "SessionEnded" | "ProcessEnded":
                for uid in self._held[entry.peer]:
                    self._drop(entry, uid)

    def _is_owner(self, entry: Entry) -> bool:
        zdo = copy_on(self._world, entry.peer, entry.event.uid)
        return bool(zdo and zdo.is_owner())

    def finish(self) -> None:
        self._take_new()
        self._values.poll(self._world.kernel.now_us)

    def _take_new(self) -> None:
        """A placed or loaded object gets its owner and label with no event, so it is read a moment later."""
        new, self._new = self._new, {}
        for uid, entry in new.items():
            self._change(entry, uid, OWNER * self._is_owner(entry), OWNER)
            if entry.mod or uid in self._names.labels:
                self._values.watch(entry.time_us, uid)

    def _change(self, entry: Entry, uid: Uid, on: int, off: int) -> None:
        held = self._held[entry.peer]
        old = held.get(uid, 0)
        if (new := old & ~off | on) != old:
            held[uid] = new
            if self._changes < _CHANGES_MAX or uid in self._values.watched:
                self._changes += 1
                self._lanes[uid].append((to_ms(entry.time_us), entry.peer, new))
            elif not self._full_at_ms:
                self._full_at_ms = to_ms(entry.time_us)

    def _drop(self, entry: Entry, uid: Uid) -> None:
        self._change(entry, uid, 0, RECORD | INSTANCE | OWNER)
        self._values.drop(entry.time_us, entry.peer, uid)

    def data(
        self, involved: Iterable[Uid], peers: dict[str, int], left_out: list[str]
    ) -> list[dict[str, Any]]:
        """The most telling objects first. A label that outlasts a reload covers each of its records."""
        names = self._names
        others = [uid for uid in self._lanes if names.prefabs.get(uid) != _SCENERY and not self._full_at_ms]
        by_name: dict[str, dict[Uid, None]] = defaultdict(dict)
        for uid in (*involved, *names.labels, *self._values.watched, *others):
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
        values: dict[str, dict[tuple[int, bool], list[Any]]] = defaultdict(lambda: defaultdict(list))
        for uid in sorted(uids, key=lambda uid: self._lanes[uid][0][0]):
            for key, (peer, in_memory), series, lines in self._values.series(uid):
                points = series.thin(max(20, min(400, _POINTS_MAX // lines)))
                values[clip(key, 60)][peers[peer], in_memory] += points
                trimmed += [name] * series.thinned
        return {
            "name": clip(name, 200),
            "prefab": clip(self._names.prefabs.get(uids[0], ""), 200),
            "changes": [(time, peers[peer], bits) for time, peer, bits in changes],
            "values": [_plot(key, lines) for key, lines in values.items()],
        }


def _plot(key: str, lines: dict[tuple[int, bool], list[Any]]) -> dict[str, Any]:
    return {
        "key": key,
        "records": [(peer, points) for (peer, in_memory), points in lines.items() if not in_memory],
        "memories": [(peer, points) for (peer, in_memory), points in lines.items() if in_memory],
    }
