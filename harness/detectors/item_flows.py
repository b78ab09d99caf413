"""Double-entry books of every item, for the item ledger.

Whatever one peer does in one frame should add up: what leaves a player or a record enters another, or
is declared. What is left over goes on the account of the mod that did it, or of the game, where a later
frame on another peer may cancel it. Separately, each record's book says what it would hold if every
write had survived.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial

from harness.detectors.blame import Blame
from harness.detectors.item_stations import GAME, Account, Intake
from harness.detectors.looking import copy_on
from harness.detectors.recent import Recent
from harness.run.objects import prefab_of
from peers.game import ZDO, ZDOID, Component, ItemOffered, ItemsChanged, ItemsDeclared, Station, WorldLoaded
from peers.game.detector import Observed
from peers.game.events import (
    RecordReceived,
    RpcDropped,
    RpcHandled,
    RpcInvoked,
    ZdoCreated,
    ZdoDestroyed,
    ZdoWritten,
)
from peers.game.items.item_data import difference
from peers.runtime.events import PatchActed, ProcessStarted
from peers.runtime.trace import Entry

_UNSAFE_SECONDS = 60.0
_OFFER_SECONDS = 10.0


@dataclass
class Book:
    holder: type[Component]
    expected: Counter[str] = field(default_factory=Counter)
    copies: dict[str, dict[str, int]] = field(default_factory=dict)
    """What each peer's copy of the record holds."""
    unsafe: Entry | None = None
    """A mod's latest change as a non-owner, or straight after seizing the object."""


@dataclass
class _Turn:
    """One frame of one peer."""

    peer: str = ""
    time_us: int = -1
    changes: dict[str, list[tuple[str, int, Entry]]] = field(default_factory=dict)
    """By item: who changed it, and by how many."""
    calls: list[Entry] = field(default_factory=list)
    rooms: dict[tuple[ZDOID, str], tuple[int, bool]] = field(default_factory=dict)
    """For each station that a mod called: its room before the first call, and whether calls carry amounts."""
    meddler: Entry | None = None
    """A mod's doing that answers for what the game's own code leaves over."""
    is_pressing: bool = False
    """Whether the next call is the one by which the game's use key hands over an item."""
    has_declared: bool = False
    """Whether the latest change was the game's declaring what it is about to make."""


class ItemFlows:
    def __init__(self, run: Observed) -> None:
        self.accounts: dict[str, dict[str, Account]] = defaultdict(lambda: defaultdict(Account))
        """By item, then by mod."""
        self.intake = Intake(run)
        self.books: dict[ZDOID, Book] = {}
        self.written: dict[ZDOID, Entry] = {}
        """The latest change to each record that has not been checked against its book."""
        self.open_calls: dict[tuple[int, int], Entry] = {}
        """Mods' calls that may carry items, and have reached no peer."""
        self._run = run
        self._blame = run.shared(Blame)
        self._turn = _Turn()
        self._holders: dict[str, type[Component] | None] = {}
        self._handling: Recent[int, Entry] = Recent()
        self._offers: Recent[tuple[str, ZDOID, str], tuple[int, int, float]] = Recent()
        self._patch: Entry | None = None
        self._follows_records = self._follows_mods = False
        self._books_opened = 0
        for listener, kind in (
            (self._process_started, ProcessStarted),
            (self._created, ZdoCreated),
            (self._inventory_changed, ItemsChanged),
            (self._declared, ItemsDeclared),
            (self._offered, ItemOffered),
            (self._world_loaded, WorldLoaded),
        ):
            run.trace.subscribe(listener, kind)

    def _process_started(self, entry: Entry) -> None:
        if entry.event.mods and not self._follows_mods:
            self._follows_mods = True
            self.intake.follow_mods()
            self._run.trace.subscribe(self._called, RpcInvoked)
            self._run.trace.subscribe(self._call_ended, RpcHandled, RpcDropped)
            self._run.trace.subscribe(self._patch_acted, PatchActed)

    def _record(self, entry: Entry) -> ZDO | None:
        game = self._run.game(entry.peer)
        return game.zdo_man.get_zdo(entry.event.uid) if game else None

    def _created(self, entry: Entry) -> None:
        name = entry.event.prefab
        if name not in self._holders and (zdo := self._record(entry)):
            prefab = prefab_of(zdo, self._run.games.values())
            self._holders[name] = prefab.item_holder if prefab else None
        if holder := self._holders.get(name):
            if not self._follows_records:
                self._follows_records = True
                self._run.trace.subscribe(self._record_changed, ZdoWritten, ZdoDestroyed)
                self._run.trace.subscribe(self._received, RecordReceived)
            self.books[entry.event.uid] = Book(holder)
            self._books_opened += 1
            self._record_changed(entry)

    def _received(self, entry: Entry) -> None:
        if (book := self.books.get(entry.event.uid)) and (zdo := self._record(entry)):
            book.copies[entry.peer] = book.holder.items_in(zdo)

    def _record_changed(self, entry: Entry) -> None:
        event = entry.event
        if (book := self.books.get(event.uid)) is None or (zdo := self._record(entry)) is None:
            return
        if type(event) is ZdoDestroyed:
            self._run.after(_UNSAFE_SECONDS, partial(self._forget, event.uid))
        before = book.copies.get(entry.peer, {})
        after = book.copies[entry.peer] = {} if type(event) is ZdoDestroyed else book.holder.items_in(zdo)
        if after == before:
            return
        self.written[event.uid] = entry
        for item, amount in difference(after, before).items():
            book.expected[item] += amount
            self._change(entry, item, amount)
        if entry.mod and (not zdo.is_owner() or self._blame.seizure_before(entry)):
            book.unsafe = entry
        elif book.unsafe and entry.time - book.unsafe.time < _UNSAFE_SECONDS:
            self._turn.meddler = book.unsafe  # the owner's next save wipes out what was written under it

    def _forget(self, uid: ZDOID) -> None:
        """Drop the book of a record that is gone everywhere, and has nothing left to answer for."""
        book, games = self.books.get(uid), self._run.games.values()
        if book and not any(book.expected.values()) and not any(copy_on(game, uid) for game in games):
            del self.books[uid]
            self.written.pop(uid, None)

    def _inventory_changed(self, entry: Entry) -> None:
        if entry.event.uid not in self.books:  # a container's change counts when it is saved
            self._change(entry, entry.event.item, entry.event.amount)

    def _declared(self, entry: Entry) -> None:
        for item, amount in difference(entry.event.used, entry.event.made).items():
            self._change(entry, item, amount)
        self._turn.has_declared = not entry.mod

    def _offered(self, entry: Entry) -> None:
        """Whoever pressed the key, the game answers for the item from here to the station."""
        self._change(entry, entry.event.item, 1)
        self.accounts[entry.event.item][GAME].add(-1, [entry])
        self._turn.is_pressing = True

    def _world_loaded(self, entry: Entry) -> None:
        """Open new books. What the save lacks, or has too many of, is the game's rollback."""
        self._turn_of(entry).changes.clear()  # the records that the load made are counted below
        game = self._run.game(entry.peer)
        assert game
        # With no record before these, the run starts from this save, and there was nothing to roll back.
        is_start = self._books_opened == sum(game.zdo_man.get_zdo(uid) is not None for uid in self.books)
        for uid, book in self.books.items():
            zdo = game.zdo_man.get_zdo(uid)
            held = book.holder.items_in(zdo) if zdo else {}
            for item, amount in (held if zdo else difference({}, book.expected)).items():
                if not is_start:
                    self.accounts[item][GAME].add(amount, [entry])
            book.expected, book.unsafe = Counter(held), None
            if zdo:
                book.copies[entry.peer] = held
            else:
                self._run.after(_UNSAFE_SECONDS, partial(self._forget, uid))
        self.written.clear()

    def _patch_acted(self, entry: Entry) -> None:
        turn = self._turn
        if entry.cause or (turn.has_declared and (entry.peer, entry.time_us) == (turn.peer, turn.time_us)):
            self._patch = entry

    def _turn_of(self, entry: Entry) -> _Turn:
        if (entry.peer, entry.time_us) != (self._turn.peer, self._turn.time_us):
            self.end_turn()
            self._turn = _Turn(entry.peer, entry.time_us)
        return self._turn

    def _change(self, entry: Entry, item: str, amount: int) -> None:
        self._turn_of(entry).changes.setdefault(item, []).append((entry.mod, amount, entry))
        self._turn.has_declared = False

    def _called(self, entry: Entry) -> None:
        if not entry.mod and entry.time_us != self._turn.time_us:
            return
        call, turn = entry.event, self._turn_of(entry)
        if turn.is_pressing:
            turn.is_pressing = False
            return
        zdo = self._record(entry) if call.uid else None
        station = zdo.instance.get_component(Station) if zdo and zdo.instance else None
        if entry.mod and call.uid:  # a server may call a station of which it has no instance
            self.intake.note_call(entry)
        if station and (room := station.room_for(call.method)) is not None:
            turn.rooms.setdefault((call.uid, call.method), (room, call.method in station.bulk_methods))
        turn.calls.append(entry)
        if entry.mod and self._handling.get(entry.cause):
            self.open_calls[call[:2]] = entry

    def _call_ended(self, entry: Entry) -> None:
        event, turn = entry.event, self._turn
        if turn.calls and (entry.peer, entry.time_us) != (turn.peer, turn.time_us):
            self.end_turn()
        if getattr(event, "reason", "") != "no such peer" and (call := self.open_calls.pop(event[:2], None)):
            self._handling[entry.number] = call

    def end_turn(self) -> None:
        turn, self._turn = self._turn, _Turn()
        for item, changes in turn.changes.items():
            left: Counter[str] = Counter()
            for actor, amount, _ in changes:
                left[actor] += amount
            entries = [entry for _, _, entry in changes]
            meddler = self._patch_among(entries) or turn.meddler
            # The game's code and a mod's may each do half of one move.
            partner = next((mod for mod, amount in left.items() if mod and amount * left[GAME] < 0), "")
            if left[GAME] and (mod := partner or (meddler.mod if meddler else "")):
                left[mod] += left.pop(GAME)
                entries = entries if partner or not meddler else [meddler, *entries]
            for mod in [mod for mod, amount in left.items() if mod and amount < 0]:
                offered = self._offered_to_stations(turn, -left[mod])
                left.update({mod: offered, GAME: -offered})
                self.intake.handed_over[item][mod] += offered
            for actor, amount in left.items():
                if amount:
                    calls = [call for call in turn.calls if actor and call.mod == actor]
                    surplus = [call for call in calls if (call.event.uid, call.event.method) in turn.rooms]
                    self.accounts[item][actor].add(amount, [*surplus[:1], *entries[:3], *calls[:1]])
                    self._await_calls(calls)

    def _patch_among(self, entries: list[Entry]) -> Entry | None:
        patch = self._patch
        return (
            patch
            if patch and any(each[1:3] == patch[1:3] and each.cause == patch.cause for each in entries)
            else None
        )

    def _await_calls(self, calls: list[Entry]) -> None:
        sessions = self._run.trace.names.sessions
        for call in calls:
            if call.event.target and sessions.get(call.event.target) != call.peer:
                self.open_calls[call.event[:2]] = call

    def _offered_to_stations(self, turn: _Turn, amount: int) -> int:
        """How many of a mod's items went to stations as a player's would: within the room that it saw."""
        offered = 0
        for (uid, method), (room, in_bulk) in turn.rooms.items():
            calls = [call for call in turn.calls if call.event[2:4] == (method, uid)]
            turn.calls = [call for call in turn.calls if call not in calls[:room]]
            room_then, used, time = self._offers.get((turn.peer, uid, method)) or (-1, 0, 0.0)
            used = used if room_then == room and turn.time_us / 1e6 - time < _OFFER_SECONDS else 0
            used *= any(call.mod for call in calls)  # a player may press faster than the level returns
            part = min(amount - offered, room - used, amount if in_bulk else len(calls))
            self._offers[turn.peer, uid, method] = room, used + part, turn.time_us / 1e6
            offered += part
        return offered
