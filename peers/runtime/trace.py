"""The one record of a run: typed events in order, their digest, and who listens to them."""

import hashlib
import itertools
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol

from netem.kernel import SECOND_US, Kernel
from peers.runtime.digest import canonical_bytes
from peers.runtime.mod_parts import ModParts

HISTORY_LIMIT = 100_000
_BATCH = 1024
_new_tuple = tuple.__new__


class Event(Protocol):
    """A NamedTuple of plain JSON values. A field named `uid` is the object that it concerns."""

    def describe(self, names: "Names") -> str: ...


class Entry(NamedTuple):
    number: int
    time_us: int
    peer: str
    """Where it happened; empty for the harness's own steps."""
    mod: str
    """The mod whose code was running; empty for the game's own."""
    cause: int
    """The number of the step, message or call being handled; 0 for a timer."""
    kind: str
    event: Any

    @property
    def time(self) -> float:
        return self.time_us / SECOND_US


class Names:
    """Words for the ids in events."""

    def __init__(self) -> None:
        self.sessions: dict[int, str] = {}
        self.labels: dict[tuple[int, int], str] = {}
        self.prefabs: dict[tuple[int, int], str] = {}

    def session(self, session_id: int) -> str:
        return self.sessions.get(session_id, f"session {session_id}") if session_id else "nobody"

    def object(self, uid: tuple[int, int]) -> str:
        """An object's label, or else its prefab, creator and number."""
        return self.labels.get(uid) or f"{self.prefabs.get(uid, 'object')}({self.session(uid[0])}:{uid[1]})"


class Actor(Protocol):
    name: str
    acting: str
    cause: int


class Origin(NamedTuple):
    """What is known of the mod's code behind an entry. It is no part of the digest."""

    source: str | None = None
    """`File.cs:12`."""
    gap: str | None = None
    """Something that zdolab lacks, which the same handler had used before."""


class OwnError(BaseException):
    """A fault in zdolab, met while a mod's code ran. It is no Exception, so that the game cannot catch it."""


Listener = Callable[[Entry], None]


class Trace:
    """Keeps the latest `HISTORY_LIMIT` entries. Listeners and the digest see all of them."""

    def __init__(self, kernel: Kernel) -> None:
        self.names = Names()
        self.mod_parts = ModParts()
        self.count = 0
        self.halted: BaseException | None = None
        """Set to end the run. Code that cannot be interrupted, such as C#, raises it when it next can."""
        self._origins: dict[int, Origin] = {}
        self._kernel = kernel
        self._history: deque[Entry] = deque(maxlen=HISTORY_LIMIT)
        self._batch: list[Entry] = []
        self._hash = hashlib.sha256()
        self._listeners: dict[type, list[Listener]] = {}
        self._listeners_to_all: list[Listener] = []

    def subscribe(self, listener: Listener, *kinds: type) -> None:
        """Call `listener` as each event of these kinds happens; with no kinds, for every event.

        A listener may read any peer's state, and must change none.
        """
        for kind in kinds:
            self._listeners.setdefault(kind, self._listeners_to_all.copy()).append(listener)
        if not kinds:
            for listeners in (self._listeners_to_all, *self._listeners.values()):
                listeners.append(listener)

    def emitter(self, actor: Actor, origin: Callable[[], Origin] = Origin) -> Callable[[Event], int]:
        """A function that records an event as `actor`'s and returns the entry's number."""
        kernel, batch, listeners_for = self._kernel, self._batch, self._listeners.get
        to_all = self._listeners_to_all

        def emit(event: Event) -> int:
            self.count = number = self.count + 1
            kind = type(event)
            entry = _new_tuple(
                Entry, (number, kernel.now_us, actor.name, actor.acting, actor.cause, kind.__name__, event)
            )
            batch.append(entry)
            if actor.acting and any(known := origin()):
                self._keep_origin(number, known)
            if not number % _BATCH:
                self._hash.update(canonical_bytes(batch))
                self._history.extend(batch)
                batch.clear()
            for listener in listeners_for(kind, to_all):
                listener(entry)
            return number

        return emit

    def notice(self, actor: Actor, question: Event) -> None:
        """Tell its listeners of a mod's question. It is not kept, and is no part of the digest."""
        kind = type(question)
        if actor.acting and (listeners := self._listeners.get(kind)):
            where = self._kernel.now_us, actor.name, actor.acting, actor.cause
            for listener in listeners:
                if listener not in self._listeners_to_all:
                    listener(Entry(self.count, *where, kind.__name__, question))

    def _keep_origin(self, number: int, origin: Origin) -> None:
        self._origins[number] = origin
        if len(self._origins) > 2 * HISTORY_LIMIT:
            self._origins = dict(itertools.islice(self._origins.items(), HISTORY_LIMIT, None))

    def origin(self, entry: Entry) -> Origin:
        return self._origins.get(entry.number) or Origin()

    @property
    def digest(self) -> str:
        """A fingerprint of every event so far."""
        whole = self._hash.copy()
        whole.update(canonical_bytes(self._batch))
        return whole.hexdigest()[:16]

    def __iter__(self) -> Iterator[Entry]:
        return iter([*self._history, *self._batch])

    def since(self, number: int) -> list[Entry]:
        """The kept entries after entry `number`."""
        latest_first = itertools.chain(reversed(self._batch), reversed(self._history))
        return list(itertools.islice(latest_first, self.count - number))[::-1]

    def of(self, *kinds: type) -> list[Entry]:
        """The kept entries of these kinds, oldest first."""
        return [entry for entry in self if type(entry.event) in kinds]

    def describe(self, entry: Entry) -> str:
        """One line: when, where, in whose code, and what."""
        who = f"{entry.peer} [{entry.mod}]" if entry.mod else entry.peer
        return f"{entry.time:9.3f} s  {who + ': ' if who else ''}{entry.event.describe(self.names)}"
