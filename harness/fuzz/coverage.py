"""What a run reached: named situations for the report, features for the corpus, moments to aim at."""

import functools
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from harness.run.stage import SERVER
from harness.world.world import World
from peers.frameworks import Mod
from peers.game import events
from peers.game.basics.values import NO_ID
from peers.runtime.events import Logged, Marked
from peers.runtime.trace import Entry, Trace

SITUATIONS = (
    "handoff",
    "double owner",
    "owner revision rolled back",
    "write by a non-owner",
    "write discarded",
    "RPC handled by a non-owner",
    "RPC dropped",
    "record parked",
    "resend",
    "send skipped",
    "peer dropped",
    "join refused",
)
_ALWAYS = {
    "DataDiscarded": "write discarded",
    "RpcDropped": "RPC dropped",
    "RecordParked": "record parked",
    "Resent": "resend",
    "SendSkipped": "send skipped",
    "PeerDropped": "peer dropped",
    "JoinRefused": "join refused",
}
_MAKE_A_SITUATION = {
    events.DataDiscarded,
    events.RpcDropped,
    events.RecordParked,
    events.PeerDropped,
    events.ZdoWritten,
    events.RpcInvoked,
    events.RpcHandled,
}
# Fields with few values. Free text and numbers would make every run look new.
_TELLING = ("how", "outcome", "kept", "method", "effect", "status", "key", "name", "as_owner", "first")
_ROUTINE = {
    events.MessageSent,
    events.MessageReceived,
    events.ZdoMoved,
    events.ZoneLoaded,
    events.ZoneUnloaded,
    Logged,
}
_WORTH_AIMING_AT = ("OwnerChanged", "InstanceCreated", "InstanceRemoved", "ZdoDestroyed")
_MOMENTS_PER_KIND = 6


def mod_lines(mods: Iterable[type[Mod]], trace: Trace) -> dict[tuple[str, int], bool]:
    """Each line of C# that holds a statement, and whether this run reached it."""
    return {place: hit for mod in mods if hasattr(mod, "lines") for place, hit in mod.lines(trace).items()}


@functools.cache
def _telling_fields(fields: tuple[str, ...]) -> list[int]:
    return [fields.index(name) for name in _TELLING if name in fields]


class Moment(NamedTuple):
    time: float
    kind: str
    peer: str
    label: str


class Coverage:
    """Watches one run. What needs every peer's state is noted live; the rest is read from the trace."""

    def __init__(self, world: World) -> None:
        self.situations: set[str] = set()
        self.marks: set[str] = set()
        self.features: set[str] = set()
        self.pass_time: float | None = None
        """When one ownership pass ran."""
        self._world = world
        self._last_owner: dict[Any, int] = {}
        self._revisions: dict[tuple[str, Any], int] = {}
        self._moments: dict[str, list[Moment]] = {}
        world.trace.subscribe(self._note_owner, events.OwnerChanged)
        world.trace.subscribe(self._note_mark, Marked)

    def _note_mark(self, entry: Entry) -> None:
        self.marks.add(f"{entry.mod}.{entry.event.name}")

    def _note_owner(self, entry: Entry) -> None:
        event, world = entry.event, self._world
        if event.how == "pass":
            self.pass_time = entry.time
        labels = world.trace.names.labels
        if labels and event.uid not in labels:
            return
        if event.revision < self._revisions.get((entry.peer, event.uid), 0):
            self.situations.add("owner revision rolled back")
        self._revisions[entry.peer, event.uid] = event.revision
        if entry.peer == SERVER and event.new:
            if self._last_owner.get(event.uid, event.new) != event.new:
                self.situations.add("handoff")
            self._last_owner[event.uid] = event.new
        copies = [game.zdo_man.get_zdo(event.uid) for game in world.games.values() if game.in_world]
        running = [zdo for zdo in copies if zdo and zdo.instance]
        owners = sum(zdo.owner == zdo.game.znet.uid for zdo in running)
        if owners > 1:
            self.situations.add("double owner")
        self.features.add(f"{labels.get(event.uid)}: {owners} of {len(running)} own it, {event.how}")

    def finish(self) -> None:
        world = self._world
        labels = world.trace.names.labels
        latest: dict[Any, tuple[str, Entry]] = {}
        for entry in world.trace.chosen_by(self._worth_reading):
            event = entry.event
            uid: Any = getattr(event, "uid", None)
            self._note_situation(entry, uid)
            label = labels.get(uid, "")
            if uid and not label and not entry.mod and entry.kind not in _ALWAYS:
                continue
            what = f"{entry.kind} {entry.mod}"
            for index in _telling_fields(event._fields):
                what += f" {event[index]!s}"
            self.features.add(f"{what} on {'server' if entry.peer == SERVER else 'client'}")
            if label and entry.peer != SERVER:
                # Two peers at one object within a round trip or so: the makings of a race.
                before, earlier = latest.get(uid, ("", entry))
                if earlier.peer != entry.peer and entry.time - earlier.time < 0.5:
                    self.features.add(f"{before} | {what}")
                latest[uid] = what, entry
            if entry.mod or entry.kind == "PeerAdmitted" or (label and entry.kind in _WORTH_AIMING_AT):
                self._moments.setdefault(what, []).append(Moment(entry.time, entry.kind, entry.peer, label))
        self.features.update(self.situations, (f"{each.severity} {each.kind}" for each in world.findings))

    def _worth_reading(self, mods: Sequence[str], happenings: Sequence[Any]) -> list[object]:
        """In a large world, most entries are about the comings and goings of scenery."""
        of_interest = {*self._world.trace.names.labels, NO_ID, None}
        return [
            kind not in _ROUTINE
            and (mod or kind in _MAKE_A_SITUATION or getattr(event, "uid", None) in of_interest)
            for mod, kind, event in zip(mods, map(type, happenings), happenings, strict=True)
        ]

    def _note_situation(self, entry: Entry, uid: Any) -> None:
        if entry.kind in _ALWAYS:
            self.situations.add(_ALWAYS[entry.kind])
        elif entry.kind == "ZdoWritten" and not entry.event.as_owner:
            self.situations.add("write by a non-owner")
        elif entry.kind == "RpcInvoked" and uid and entry.event.target:
            self._last_owner[entry.event.sender, entry.event.call] = entry.event.target
        elif entry.kind == "RpcHandled" and not entry.event.as_owner:
            addressed = (entry.event.sender, entry.event.call) in self._last_owner
            if addressed and (entry.peer, uid) in self._revisions:
                self.situations.add("RPC handled by a non-owner")

    def moments(self) -> list[Moment]:
        """A few of each kind, spread over the run, so that what is frequent hides nothing rare."""
        rarest = sorted(self._moments.values(), key=len)[:12]
        return [each for kind in rarest for each in kind[:: -(-len(kind) // _MOMENTS_PER_KIND)]]

    def reached(self) -> list[str]:
        notes = {f"note {each.kind}" for each in self._world.findings if each.severity == "note"}
        return sorted(self.situations | notes)
