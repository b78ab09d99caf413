"""The happens-before graph of a trace, cut down to the edges along which one event bears on another."""

from collections.abc import Callable, Iterable
from typing import Any

import networkx as nx

from harness.run.stage import SERVER
from peers.game import ZDOID
from peers.runtime.trace import Entry, Names

Copy = tuple[str, Any]
"""A peer and an object's id."""

# An edge's cost: how much it weakens the bearing of the earlier event on the later.
CLOSE, LOOSE, FAINT = 0.0, 1.0, 2.0

_IDLE_VERBS = ("settle", "wait")
_LIFE = (
    "ProcessStarted", "ProcessEnded", "SessionStarted", "SessionEnded",
    "StatusChanged", "PeerAdmitted", "PeerDropped", "JoinRefused",
)  # fmt: skip
_PLUMBING = (
    "MessageSent", "MessageReceived", "Resent", "RecordReceived", "ZdoMoved", "AreaMoved",
    "ZoneLoaded", "ZoneUnloaded", "InstanceCreated", "InstanceRemoved", "OwnerChanged", "Settled",
)  # fmt: skip


class HappensBefore:
    """Nodes are entry numbers. An edge is `direct` if the earlier event set off the later one.

    The other edges lead from the state that an event read: who owned the object, its last write, its
    instance, the clock, a setting. Kinds that have no rule here get the rules of any act on an object.
    """

    def __init__(self, entries: Iterable[Entry], names: Names) -> None:
        self.graph: nx.DiGraph[int] = nx.DiGraph()
        self.entries: dict[int, Entry] = {}
        self.routine: set[int] = set()
        """Writes that only repeat a timer's last, or that a later write in the same frame completes."""
        self._names = names
        self._edges: list[tuple[int, int, dict[str, Any]]] = []
        self._latest: dict[tuple[Any, ...], int] = {}
        self._data_before: dict[int, int] = {}
        self._unsent: dict[Copy, list[Entry]] = {}
        self._unhandled: dict[tuple[int, int], tuple[Entry, int]] = {}
        self._habits: dict[Copy, set[tuple[str, str]]] = {}
        rules: dict[str, Callable[[Entry], None]] = {
            "StepStarted": self._step,
            "MessageSent": self._sent,
            "MessageReceived": self._received,
            "RpcInvoked": self._invoked,
            "RpcHandled": self._arrived,
            "RpcDropped": self._arrived,
            "ZdoCreated": self._created,
            "ZdoWritten": self._written,
            "ZdoMoved": self._moved,
            "RecordReceived": self._took,
            "DataDiscarded": self._discarded,
            "OwnerChanged": self._owner,
            "AreaMoved": self._area,
            "InstanceCreated": self._instance,
            "InstanceRemoved": self._instance,
            "ZdoDestroyed": self._destroyed,
            "RecordDropped": self._dropped,
            "UnknownPrefab": self._unknown,
            "HandlerFailed": self._threw,
            "MessageHeld": self._held,
            "SocketWrapped": self._wrapped,
            "ClockSet": self._clock,
            "ConfigChanged": self._config,
            "SendSkipped": self._squeezed,
            "MessageStuck": self._squeezed,
            **dict.fromkeys(_LIFE, self._life),
        }
        for entry in entries:
            self.entries[entry.number] = entry
            self._link(entry.cause, entry, direct=True)
            if entry.kind not in _PLUMBING and entry.peer:
                self._in_program_order(entry)
            rules.get(entry.kind, self._act)(entry)
        # A call that vanished did so for whatever its addressee was last made to do, such as to crash.
        for call, step in self._unhandled.values():
            self._link(step, call)
        self.graph.add_nodes_from(self.entries)
        self.graph.add_edges_from(self._edges)

    def latest(self, *key: Any) -> int:
        """The last entry filed under a key such as `("owner", peer, uid)`, or 0."""
        return self._latest.get(key, 0)

    def source_of_value(self, peer: str, uid: Any, key: str) -> int:
        """The write whose value this peer's copy holds, wherever it was made; or 0."""
        number = self.latest("data", peer, uid)
        while number and getattr(self.entries[number].event, "key", None) != key:
            number = self._data_before.get(number, 0)
        return number

    def _link(self, earlier: int, entry: Entry, cost: float = CLOSE, direct: bool = False) -> None:
        if earlier in self.entries and earlier != entry.number:
            self._edges.append((earlier, entry.number, {"cost": cost, "direct": direct}))

    def _reads(self, entry: Entry, *key: Any, cost: float = CLOSE, direct: bool = False) -> None:
        if earlier := self._latest.get(key):
            self._link(earlier, entry, cost, direct)

    def _file(self, entry: Entry, *key: Any) -> None:
        self._latest[key] = entry.number

    def _in_program_order(self, entry: Entry) -> None:
        """What the same piece of code did just before, and what the same mod did last."""
        peer, uid = entry.peer, getattr(entry.event, "uid", None)
        if entry.mod:
            self._reads(entry, "config", peer, entry.mod, cost=FAINT)
            if entry.kind != "ZdoWritten":
                self._reads(entry, "mod", peer, entry.mod, cost=LOOSE)
                self._file(entry, "mod", peer, entry.mod)
        if before := self.entries.get(self.latest("act", peer)):
            same_object = uid and uid == getattr(before.event, "uid", None)
            same_code = (entry.cause and entry.cause == before.cause) or (
                entry.mod and entry.mod == before.mod
            )
            if before.time_us == entry.time_us and (same_object or same_code):
                self._link(before.number, entry, direct=True)
                if same_object and entry.kind == "ZdoWritten" == before.kind:
                    self.routine.add(before.number)
        self._file(entry, "act", peer)

    def _act(self, entry: Entry) -> None:
        """Anything done to an object rests on this peer's view of it."""
        for uid in entry.event:
            if isinstance(uid, ZDOID):
                self._reads_object(entry, uid)
                self._habits.pop((entry.peer, uid), None)

    def _reads_object(self, entry: Entry, uid: Any) -> None:
        peer = entry.peer
        self._reads(entry, "owner", peer, uid)
        self._reads(entry, "instance", peer, uid)
        if data := self.entries.get(self.latest("data", peer, uid)):
            self._link(data.number, entry, CLOSE if data.kind == "ZdoWritten" else LOOSE)
        # A jump of the clock matters to whatever was last written before it.
        if (clock := self.latest("clock", peer)) > self.latest("write", uid) > 0:
            self._link(clock, entry)

    def _step(self, entry: Entry) -> None:
        if entry.event.verb not in _IDLE_VERBS:
            self._file(entry, "step", entry.event.actor)
            self._file(entry, "verb", entry.event.verb)
            if "to" in entry.event.arguments or entry.event.verb == "join":
                self._file(entry, "journey", entry.event.actor)

    def _life(self, entry: Entry) -> None:
        event, peer = entry.event, entry.peer
        other = getattr(event, "who", None) or self._names.session(getattr(event, "session", 0))
        whose = (
            other if peer == SERVER and entry.kind in ("PeerAdmitted", "PeerDropped", "JoinRefused") else peer
        )
        self._reads(entry, "life", whose, cost=CLOSE if whose == peer else LOOSE)
        if not entry.cause:
            self._reads(entry, "step", whose, cost=LOOSE)
        self._file(entry, "life", whose)
        if entry.kind == "ProcessStarted":
            self._reads(entry, "any config", peer)
            self._file(entry, "process", peer)

    def _sent(self, entry: Entry) -> None:
        event = entry.event
        self._file(entry, "message", entry.peer, event.to, event.connection, event.serial)
        self._reads(entry, "held", entry.peer, event.to, event.name, event.routed)
        # Code that sends may have waited first, so a mod's message also follows its last act.
        if entry.mod:
            self._reads(entry, "mod", entry.peer, entry.mod, cost=LOOSE)

    def _wrapped(self, entry: Entry) -> None:
        self._reads(entry, "wrapper", entry.peer, entry.event.to, direct=True)
        self._file(entry, "wrapper", entry.peer, entry.event.to)

    def _held(self, entry: Entry) -> None:
        self._reads(entry, "wrapper", entry.peer, entry.event.to)
        self._file(entry, "held", entry.peer, *entry.event)

    def _threw(self, entry: Entry) -> None:
        built = self.entries.get(self.latest("built", entry.peer))
        if built and built.time_us == entry.time_us:
            self._link(built.number, entry, direct=True)

    def _unknown(self, entry: Entry) -> None:
        """A process has the prefabs that its mods registered as it started."""
        self._reads(entry, "process", entry.peer)

    def _destroyed(self, entry: Entry) -> None:
        if entry.event.reason == "unknown prefab":
            self._unknown(entry)
        self._act(entry)
        self._file(entry, "destroyed", entry.event.uid)

    def _dropped(self, entry: Entry) -> None:
        self._reads(entry, "destroyed", entry.event.uid, direct=True)

    def _received(self, entry: Entry) -> None:
        event = entry.event
        self._reads(entry, "message", event.sender, entry.peer, event.connection, event.serial, direct=True)

    def _squeezed(self, entry: Entry) -> None:
        self._reads(entry, "step", entry.peer if entry.peer != SERVER else entry.event.to, cost=LOOSE)

    def _invoked(self, entry: Entry) -> None:
        event, target = entry.event, self._names.session(entry.event.target)
        self._file(entry, "call", event.sender, event.call)
        self._unhandled[event.sender, event.call] = entry, self.latest("step", target)
        self._act(entry)

    def _arrived(self, entry: Entry) -> None:
        self._reads(entry, "call", entry.event.sender, entry.event.call, direct=True)
        self._unhandled.pop((entry.event.sender, entry.event.call), None)
        self._act(entry)

    def _created(self, entry: Entry) -> None:
        self._file(entry, "owner", entry.peer, entry.event.uid)
        self._new_data(entry, 0, 0)

    def _new_data(self, entry: Entry, revision: int, before: int) -> None:
        uid = entry.event.uid
        self._data_before[entry.number] = before
        self._file(entry, "data", entry.peer, uid)
        self._file(entry, "revision", entry.peer, uid, revision)

    def _written(self, entry: Entry) -> None:
        event, copy = entry.event, (entry.peer, entry.event.uid)
        habits = self._habits.setdefault(copy, set())
        after_jump = self.latest("clock", entry.peer) > self.latest("write", event.uid)
        if entry.cause or after_jump:
            habits.clear()
        elif (event.key, entry.mod) in habits:
            self.routine.add(entry.number)
        if not entry.cause:
            habits.add((event.key, entry.mod))
        self._reads_object(entry, event.uid)
        self._new_data(entry, event.revision, self.latest("data", *copy))
        self._unsent.setdefault(copy, []).append(entry)
        self._file(entry, "write", event.uid)

    def _moved(self, entry: Entry) -> None:
        before = self.latest("data", entry.peer, entry.event.uid)
        self._link(before, entry)
        self._new_data(entry, entry.event.revision, before)

    def _revision_sent(self, entry: Entry, revision: int) -> int:
        sender, uid = self._names.session(entry.event.sender), entry.event.uid
        return self.latest("revision", sender, uid, revision) or self.latest("data", sender, uid)

    def _took(self, entry: Entry) -> None:
        event = entry.event
        source = self._revision_sent(entry, event.data_revision)
        unsent = self._unsent.get((self._names.session(event.sender), event.uid), [])
        while unsent and unsent[0].event.revision <= event.data_revision:
            self._link(unsent.pop(0).number, entry, direct=True)
        if event.outcome not in ("created", "updated"):
            return
        self._link(source, entry, direct=True)
        # The writes that this revision overwrites are its rivals.
        own = self.entries.get(self.latest("data", entry.peer, event.uid))
        if own and own.kind == "ZdoWritten" and own.number not in self.routine:
            self._link(own.number, entry, LOOSE)
        self._new_data(entry, event.data_revision, source)
        if event.outcome == "created" and event.owner:
            sender = self._names.session(event.sender)
            self._latest["owner", entry.peer, event.uid] = self.latest("owner", sender, event.uid)

    def _discarded(self, entry: Entry) -> None:
        self._link(self._revision_sent(entry, entry.event.incoming_revision), entry, direct=True)
        self._reads(entry, "data", entry.peer, entry.event.uid)

    def _owner(self, entry: Entry) -> None:
        event, peer, session = entry.event, entry.peer, self._names.session
        uid, old = event.uid, session(event.old)
        self._habits.pop((peer, uid), None)
        if event.how == "received":
            message = self.entries.get(entry.cause)
            sender = getattr(message and message.event, "sender", SERVER)
            decided = self.latest("handoff", sender, uid, event.revision, event.new)
            self._link(decided or self.latest("owner", sender, uid), entry, direct=True)
        else:
            self._reads(entry, "owner", peer, uid, cost=FAINT if event.how == "pass" else LOOSE)
        if event.how == "pass":
            self._reads(entry, "area", peer, event.new)
            self._reads(entry, "area", peer, event.old)
            for key in (("instance", old, uid), ("life", old)):
                last = self.entries.get(self.latest(*key))
                if last and last.kind in ("InstanceRemoved", "PeerDropped", "SessionEnded", "ProcessEnded"):
                    self._link(last.number, entry)
        self._file(entry, "owner", peer, uid)
        self._file(entry, "handoff", peer, uid, event.revision, event.new)

    def _area(self, entry: Entry) -> None:
        session = entry.event.session
        whose = self._names.session(session)
        if whose == entry.peer:
            self._reads(entry, "journey", whose, direct=True)
            self._file(entry, "own area", whose)
        else:
            self._reads(entry, "area", whose, session, direct=True)
        self._file(entry, "area", entry.peer, session)

    def _instance(self, entry: Entry) -> None:
        peer, uid = entry.peer, entry.event.uid
        self._habits.pop((peer, uid), None)
        reason = getattr(entry.event, "reason", "")
        if reason == "left":
            self._reads(entry, "step", peer)
        elif reason != "destroyed":
            self._reads(entry, "own area", peer, cost=CLOSE if reason else LOOSE)
        if entry.kind == "InstanceCreated":
            self._reads(entry, "instance", peer, uid)
            self._reads(entry, "data", peer, uid, cost=LOOSE)
            self._file(entry, "built", peer)
        self._file(entry, "instance", peer, uid)

    def _clock(self, entry: Entry) -> None:
        """A client's jump counts only if it follows one of the server's."""
        if entry.peer != SERVER:
            if self.latest("clock", SERVER) <= self.latest("clock", entry.peer):
                return
            self._reads(entry, "clock", SERVER, direct=True)
        self._file(entry, "clock", entry.peer)

    def _config(self, entry: Entry) -> None:
        event = entry.event
        self._reads(entry, "setting", entry.peer, event.owner, event.key, cost=LOOSE)
        self._file(entry, "setting", entry.peer, event.owner, event.key)
        if self.latest("verb", "set_config"):  # before that, settings only take their first values
            self._file(entry, "config", entry.peer, event.owner)
        self._file(entry, "any config", entry.peer)
