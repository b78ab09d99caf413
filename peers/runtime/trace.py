"""The one record of a run: typed events in order, their digest, and who listens to them."""

import hashlib
import itertools
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple, Protocol

from netem.kernel import SECOND_US, Kernel
from peers.runtime.digest import canonical_bytes
from peers.runtime.mod_parts import ModParts

HISTORY_LIMIT = 100_000
_BATCH = 1024
_WIDTH = 5
"""An entry is kept as bare cells, since an object for each costs too much: time, peer, mod, cause, event."""
_MOD = 2
_BATCHES_KEPT = HISTORY_LIMIT // _BATCH + 1
_new_tuple = tuple.__new__
_NAME_OF = attrgetter("__name__")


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
Chooser = Callable[[Sequence[str], Sequence[Any]], Iterable[object]]
"""Given the mods and the events of many entries, says of each whether it is wanted."""


class _Audience(dict[type, list[Listener]]):
    """The listeners to each kind of event, in the order in which they came."""

    def __init__(self) -> None:
        self.to_all: list[Listener] = []

    def __missing__(self, kind: type) -> list[Listener]:
        self[kind] = listeners = self.to_all.copy()
        return listeners

    def add(self, listener: Listener, kinds: Sequence[type]) -> None:
        for listeners in [self[kind] for kind in kinds] if kinds else [self.to_all, *self.values()]:
            listeners.append(listener)


class _Batch(NamedTuple):
    first: int
    """The number of its first entry."""
    cells: Sequence[Any]

    def entries(self, choose: Chooser | None = None) -> Iterator[Entry]:
        *stamps, events = (self.cells[place::_WIDTH] for place in range(_WIDTH))
        rows: Iterator[Any] = zip(
            itertools.count(self.first), *stamps, map(_NAME_OF, map(type, events)), events
        )
        if choose is not None:
            rows = itertools.compress(rows, choose(stamps[_MOD], events))
        return map(_new_tuple, itertools.repeat(Entry), rows)


class Trace:
    """Keeps the latest `HISTORY_LIMIT` entries. Listeners and the digest see all of them."""

    def __init__(self, kernel: Kernel) -> None:
        self.names = Names()
        self.mod_parts = ModParts()
        self.count = 0
        self.halted: BaseException | None = None
        """Set to end the run. Code that cannot be interrupted, such as C#, raises it when it next can."""
        self.unhashed_max = 0
        """How many entries may wait to be hashed. Raise it if the digest will probably not be asked for."""
        self._origins: dict[int, Origin] = {}
        self._kernel = kernel
        self._history: deque[tuple[Any, ...]] = deque(maxlen=_BATCHES_KEPT)
        self._batch: list[Any] = []
        self._unhashed: list[tuple[Any, ...]] = []
        self._hash = hashlib.sha256()
        self._hear_the_game, self._hear_mods = _Audience(), _Audience()

    def subscribe(self, listener: Listener, *kinds: type, mods_only: bool = False) -> None:
        """Call `listener` as each event of these kinds happens; with no kinds, for every event.

        `mods_only` leaves out the events of the game's own code.
        A listener may read any peer's state, and must change none.
        """
        self._hear_mods.add(listener, kinds)
        if not mods_only:
            self._hear_the_game.add(listener, kinds)

    def emitter(self, actor: Actor, origin: Callable[[], Origin] = Origin) -> Callable[[Event], int]:
        """A function that records an event as `actor`'s and returns the entry's number."""
        kernel, keep = self._kernel, self._batch.extend
        hear_the_game, hear_mods = self._hear_the_game, self._hear_mods

        def emit(event: Event) -> int:
            self.count = number = self.count + 1
            now_us, name, acting, cause = kernel.now_us, actor.name, actor.acting, actor.cause
            keep((now_us, name, acting, cause, event))
            if acting and any(known := origin()):
                self._keep_origin(number, known)
            if not number % _BATCH:
                self._close_batch()
            if listeners := (hear_mods if acting else hear_the_game)[kind := type(event)]:
                entry = _new_tuple(Entry, (number, now_us, name, acting, cause, kind.__name__, event))
                for listener in listeners:
                    listener(entry)
            return number

        return emit

    def _close_batch(self) -> None:
        self._history.append(cells := tuple(self._batch))
        self._unhashed.append(cells)
        self._batch.clear()
        if len(self._unhashed) * _BATCH > self.unhashed_max:
            self._catch_up()

    def _catch_up(self) -> None:
        for batch in self._unhashed:
            self._hash.update(canonical_bytes(batch, _WIDTH))
        self._unhashed.clear()

    def notice(self, actor: Actor, question: Event) -> None:
        """Tell its listeners of a mod's question. It is not kept, and is no part of the digest."""
        kind = type(question)
        if actor.acting and (listeners := self._hear_mods[kind]):
            where = self._kernel.now_us, actor.name, actor.acting, actor.cause
            for listener in listeners:
                if listener not in self._hear_mods.to_all:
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
        self._catch_up()
        whole = self._hash.copy()
        whole.update(canonical_bytes(tuple(self._batch), _WIDTH))
        return whole.hexdigest()[:16]

    def _batches(self, after: int = 0) -> list[_Batch]:
        """The kept entries after entry `after`, as they stand now."""
        closed = self.count - self.count % _BATCH
        after = max(after, closed - HISTORY_LIMIT)
        numbers = itertools.count(closed - len(self._history) * _BATCH + 1, _BATCH)
        return [
            _Batch(first, cells)
            if first > after
            else _Batch(after + 1, cells[(after + 1 - first) * _WIDTH :])
            for first, cells in zip(numbers, [*self._history, self._batch.copy()], strict=False)
            if first + _BATCH > after + 1
        ]

    def __iter__(self) -> Iterator[Entry]:
        return itertools.chain.from_iterable(map(_Batch.entries, self._batches()))

    def __reversed__(self) -> Iterator[Entry]:
        return (entry for batch in self._batches()[::-1] for entry in reversed(list(batch.entries())))

    def since(self, number: int) -> list[Entry]:
        """The kept entries after entry `number`."""
        return [entry for batch in self._batches(number) for entry in batch.entries()]

    def of(self, *kinds: type) -> list[Entry]:
        """The kept entries of these kinds, oldest first."""
        wanted = frozenset(kinds)
        return self.chosen_by(lambda mods, events: map(wanted.__contains__, map(type, events)))

    def chosen_by(self, choose: Chooser) -> list[Entry]:
        """Far quicker than making each entry only to pass it over."""
        return [entry for batch in self._batches() for entry in batch.entries(choose)]

    def latest(self, kinds: Container[type], after: int) -> Entry | None:
        """The last entry of one of these kinds, if there is one after entry `after`."""
        number = self.count
        for cells in itertools.chain([self._batch], reversed(self._history)):
            for end in range(len(cells), 0, -_WIDTH):
                if number <= after:
                    return None
                if type(event := cells[end - 1]) in kinds:
                    return Entry._make((number, *cells[end - _WIDTH : end - 1], type(event).__name__, event))
                number -= 1
        return None

    def describe(self, entry: Entry) -> str:
        """One line: when, where, in whose code, and what."""
        who = f"{entry.peer} [{entry.mod}]" if entry.mod else entry.peer
        return f"{entry.time:9.3f} s  {who + ': ' if who else ''}{entry.event.describe(self.names)}"
