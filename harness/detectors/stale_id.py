"""A mod keeps an object's id across a reload of the world, which gives every object a new one."""

import re
import struct
from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from harness.detectors.blame import Blame
from harness.detectors.looking import SERVER, copy_on
from peers.game import ZDO, ZDOID, Game, WorldLoaded
from peers.game.detector import Detector, Finding, on
from peers.game.events import SessionStarted
from peers.game.saves import world_save
from peers.runtime.events import ProcessStarted
from peers.runtime.questions import LookupMissed
from peers.runtime.trace import Entry

_RELOADS_KEPT = 8
_REPAIR_SECONDS = 2.0
_ID = struct.Struct("<qI")
_AS_TEXT = re.compile(rb"(\d{1,19})\D{1,8}?(?=(\d{1,10}))")
_FIX = "Give the object a lasting id of your own in its ZDO, or link the two with ZDO.SetConnection."


class Place(NamedTuple):
    """Where an id is kept: under a key of a record, or in a peer's file."""

    peer: str
    holder: ZDOID | None
    name: str


class Miss(NamedTuple):
    lookup: Entry
    source: str | None
    new_id: ZDOID


class StaleId(Detector):
    kind = "stale-id"

    def start(self) -> None:
        self._blame = self.run.shared(Blame)
        self._renumberings: deque[dict[ZDOID, ZDOID]] = deque(maxlen=_RELOADS_KEPT)
        self._sessions: set[int] = set()
        """Those whose ids a reload has ended."""
        self._kept: dict[ZDOID, Place] = {}
        self._misses: dict[ZDOID, Miss | None] = {}
        self._visits = Counter[str]()
        self._fresh: set[str] = set()
        """The peers whose process has seen no world but the present one."""

    @on(ProcessStarted)
    def note_start(self, entry: Entry) -> None:
        self._fresh.add(entry.peer)
        self._visits[entry.peer] = 0

    @on(SessionStarted)
    def note_visit(self, entry: Entry) -> None:
        self._visits[entry.peer] += 1

    @on(WorldLoaded)
    def note_reload(self, entry: Entry) -> None:
        server = self.games[entry.peer]
        if not any(game.mods for game in self.games.values()) or not (
            world := world_save.stored(server.machine)
        ):
            return
        self._judge_misses()
        loaded = list(server.zdo_man.objects)[-len(world.records) :]
        renumbering = {
            record.uid: uid for record, uid in zip(world.records, loaded, strict=False) if record.uid
        }
        if not renumbering:
            return
        self._renumberings.append(renumbering)
        self._sessions.update(uid[0] for uid in renumbering)
        self._fresh = {name for name, visits in self._visits.items() if visits == int(name == SERVER)}
        self._misses = {}
        self._kept = {uid: place for place, uid in self._kept_ids(server) if self._new_id(uid)}

    def _new_id(self, old: ZDOID) -> ZDOID | None:
        """The present id of an object that had this one before a reload."""
        uid = old
        for renumbering in self._renumberings:
            uid = renumbering.get(uid, uid)
        return uid if uid != old and copy_on(self.game_of(SERVER), uid) else None

    def _kept_ids(self, server: Game) -> Iterator[tuple[Place, ZDOID]]:
        for zdo in server.zdo_man.objects.values():
            for key, uid in self._ids_in_record(zdo):
                # An object may keep its own former id as a lasting name.
                if self._new_id(uid) != zdo.uid:
                    yield Place(SERVER, zdo.uid, key), uid
        for game in self.games.values():
            for path, content in game.machine.disk.items():
                if game.mods and not path.startswith(world_save.SAVE_PATH):
                    yield from ((Place(game.name, None, path), uid) for uid in self._ids_in(content))

    def _ids_in_record(self, zdo: ZDO) -> Iterator[tuple[str, ZDOID]]:
        values = zdo.data()
        for key, value in values.items():
            if not self._blame.written_keys.get(key):
                continue
            if isinstance(value, str | bytes):
                content = value.encode("utf-8", "replace") if isinstance(value, str) else value
                yield from ((key, uid) for uid in self._ids_in(content))
            elif key.endswith("_u") and isinstance(number := values.get(key[:-1] + "i"), int):
                yield key[:-2], ZDOID(value, number)

    def _ids_in(self, content: bytes) -> Iterator[ZDOID]:
        """As text, or as a package writes them."""
        sessions = self.names.sessions
        for user, number in _AS_TEXT.findall(content):
            if int(user) in sessions:
                yield ZDOID(int(user), int(number))
        for session in sessions:
            for found in re.finditer(re.escape(session.to_bytes(8, "little")) + b"....", content, re.DOTALL):
                yield ZDOID(*_ID.unpack(found[0]))

    @on(LookupMissed)
    def check_miss(self, entry: Entry) -> None:
        uid = entry.event.uid
        if uid[0] not in self._sessions or uid in self._misses or not (new_id := self._new_id(uid)):
            return
        # A list in memory that outlives the world is pruned by such lookups, and harms nothing.
        could_remember = self.games if entry.cause and entry.peer == SERVER else [entry.peer]
        if uid in self._kept or self._fresh.issuperset(could_remember):
            self._misses[uid] = Miss(entry, self.games[entry.peer].source, new_id)
            self.after(_REPAIR_SECONDS, partial(self._judge, uid))

    def _judge(self, uid: ZDOID) -> None:
        if (miss := self._misses.get(uid)) is None:
            return
        self._misses[uid] = None
        lookup, place = miss.lookup, self._kept.get(uid)
        if place and miss.new_id in self._now_in(place):
            return
        where = f"in {self._describe(place)}" if place else "from an earlier load"
        message = (
            f"{lookup.mod} on {lookup.peer} looked for {self.subject(miss.new_id)} at {lookup.time:.1f} s "
            f"by an id kept {where}, and found nothing. Loading a world gives every object a new id. {_FIX}"
        )
        write = self._write_of(place)
        subject = self.subject(place.holder if place and place.holder else miss.new_id)
        evidence = (write,) if write else ()
        self.run.report(Finding(self.kind, "fault", subject, self.now, message, evidence, source=miss.source))

    def _write_of(self, place: Place | None) -> Entry | None:
        written = self._blame.written_keys
        return (written.get(place.name + "_u") or written.get(place.name)) if place and place.holder else None

    def _now_in(self, place: Place) -> list[ZDOID]:
        if place.holder is None:
            game = self.run.game(place.peer)
            return list(self._ids_in(game.machine.disk.get(place.name, b""))) if game else []
        copies = filter(None, (copy_on(game, place.holder) for game in self.games.values()))
        return [uid for zdo in copies for key, uid in self._ids_in_record(zdo) if key == place.name]

    def _describe(self, place: Place) -> str:
        if place.holder:
            return f"{self.subject(place.holder)}.{place.name}"
        return f"{place.peer}'s file {place.name}"

    def _judge_misses(self) -> None:
        for uid in list(self._misses):
            self._judge(uid)

    def finish(self) -> None:
        self._judge_misses()
        for uid, place in self._kept.items():
            new_id = self._new_id(uid)
            if new_id and uid not in self._misses and uid in self._now_in(place):
                self.note(
                    self.subject(place.holder or new_id),
                    f"{self._describe(place)} holds the id that {self.subject(new_id)} had before the "
                    "world was loaded again. It names nothing now, though no mod has looked it up.",
                    [self._write_of(place)],
                )
