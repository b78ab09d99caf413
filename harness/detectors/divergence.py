"""Peers still disagree when nothing more is on its way: about an object, or a value that is never sent."""

from functools import partial
from typing import NamedTuple

from harness.detectors.blame import Blame
from harness.detectors.handoff import HandoffDetector
from harness.detectors.looking import GRACE_SECONDS, SERVER, copy_on, in_touch, listing
from harness.detectors.recent import Recent
from harness.detectors.unsent_values import Mismatch, mismatches
from peers.game import ZDO, ZDOID, Container
from peers.game.detector import on
from peers.game.events import DataDiscarded, RecordDropped, ZdoDestroyed, ZdoMoved, show
from peers.game.items.item_data import show_items
from peers.runtime.trace import Entry

_ROUTING_METHODS = (
    "ZRoutedRpc.route_rpc",
    "ZRoutedRpc.rpc_routed_rpc",
    "ZRoutedRpc.handle_routed_rpc",
    "ZRoutedRpc.invoke_on",
    "ZDOMan.rpc_destroy_zdo",
    "ZDOMan.handle_destroyed_zdo",
    "ZRpc.invoke",
    "ZSocket.send",
)
_LEFTOVERS_MAX = 2000

Difference = tuple[str, int, tuple[str, ...]]
"""A peer, the revision that its copy shares with the server's, and the keys that differ."""


class Leftover(NamedTuple):
    """A client's record of an object that the server has dropped."""

    zdo: ZDO
    dropped: Entry
    cause: Entry | None


class Divergence(HandoffDetector):
    kind = "divergence"
    poll_seconds = GRACE_SECONDS / 2

    def start(self) -> None:
        self._blame = self.run.shared(Blame)
        self._blame.on_unsafe_write.append(self.suspect)
        self._suspects: dict[ZDOID, Entry] = {}
        self._destroyers: Recent[ZDOID, tuple[str, ...]] = Recent()
        self._leftovers: dict[tuple[str, ZDOID], Leftover] = {}
        self._seen_in_touch: set[ZDO] = set()
        self._mismatches: list[tuple[str, Mismatch]] = []

    def poll(self) -> None:
        self._check_unsent(False)
        if self._leftovers:
            self._check_leftovers(False)

    def _check_unsent(self, settled: bool) -> None:
        earlier, self._mismatches, server = self._mismatches, [], self.game_of(SERVER)
        for name, game in self.games.items():
            for each in mismatches(game, server) if server and game.player else ():
                if in_touch(self.run, game):
                    self._mismatches.append((name, each))
                    if (settled or (name, each) in earlier) and not self.has_fault(name):
                        self._report_unsent(name, each)

    def _report_unsent(self, name: str, found: Mismatch) -> None:
        synced = self._blame.latest(lambda each: each.kind == "ConfigChanged" and each.peer == name)
        # A setting that changed after the world had loaded was synced, but too late for the value.
        was_synced = synced and synced.mod and synced.cause
        fix = f"Apply it again when {synced.event.key} changes." if synced and was_synced else "Sync it."
        self.fault(
            name,
            f"{found.name} is {_brief(found.own)} on {name} and {_brief(found.servers)} on the server, and "
            f"the game never sends it. {found.harm} {fix}",
            [synced],
        )

    @on(DataDiscarded)
    def suspect(self, entry: Entry) -> None:
        uid = entry.event.uid
        if uid not in self._suspects:
            self.after(GRACE_SECONDS / 2, partial(self._compare, uid, None))
        if entry.kind != "DataDiscarded" or uid not in self._suspects:
            self._suspects[uid] = entry

    @on(ZdoMoved)
    def check_move(self, entry: Entry) -> None:
        if entry.mod and (zdo := copy_on(self.run.game(entry.peer), entry.event.uid)) and not zdo.is_owner():
            self.suspect(entry)

    def _compare(self, uid: ZDOID, earlier: list[Difference] | None) -> None:
        differences = self._differences(uid)
        if differences and earlier is None:
            self.after(GRACE_SECONDS / 2, partial(self._compare, uid, differences))
            return
        # The revision may have moved on, so long as the same keys still differ.
        lasting = [each for each in differences if any(each[::2] == old[::2] for old in earlier or ())]
        self._report_data(uid, lasting, self._suspects.pop(uid))

    def _differences(self, uid: ZDOID) -> list[Difference]:
        """Equal revisions are never sent again, so unequal data under them stays. Far copies do not count."""
        stored = copy_on(self.game_of(SERVER), uid)
        found = []
        for name, game in self.games.items():
            copy = copy_on(game, uid)
            counts = copy and (copy.instance or copy.is_owner())
            if stored and copy and counts and copy.data_revision == stored.data_revision:
                ours, theirs = _values(stored), _values(copy)
                if keys := [key for key in ours | theirs if repr(ours.get(key)) != repr(theirs.get(key))]:
                    found.append((name, copy.data_revision, tuple(keys)))
        return found

    def _report_data(self, uid: ZDOID, differences: list[Difference], cause: Entry) -> None:
        if not differences:
            return
        name, revision, keys = differences[0]
        theirs, ours = (_shown(self.games[each].zdo_man.objects[uid], keys[0]) for each in (name, SERVER))
        what = (
            f"{listing(each[0] for each in differences)} and the server disagree about {listing(keys)} of "
            f"{self.names.object(uid)} at revision {revision}: {theirs} on {name}, {ours} on "
            "the server."
        )
        if cause.kind == "ZdoMoved" and "position" in keys:
            why = f"{cause.mod} moved it on {cause.peer}, and only the owner's moves are sent."
            self.fault(self.subject(uid), f"{what} {why} Let only the owner move it.", [cause])
        elif cause.kind != "ZdoWritten" or (cause.event.key not in keys and cause.event.revision != revision):
            self.lost_to_handoff(uid, self.subject(uid), f"{what} It lasts until the next write.", [cause])
        elif cause.event.value is None:
            why = f"{cause.mod} removed {cause.event.key} on {cause.peer}, and a removal is never sent."
            self.fault(self.subject(uid), f"{what} {why} Write an empty value instead.", [cause])
        elif cause.event.as_owner:
            why = f"{cause.mod} wrote it on {cause.peer} straight after claiming it from another peer."
            self.fault(
                self.subject(uid), f"{what} {why} Ask the owner to write, or to hand it over.", [cause]
            )
        else:
            why = f"{cause.mod} wrote it on {cause.peer} while another peer was its owner."
            self.fault(self.subject(uid), f"{what} {why} Let only the owner write.", [cause])

    @on(ZdoDestroyed)
    def note_destroyer(self, entry: Entry) -> None:
        uid = entry.event.uid
        self._destroyers[uid] = (*(self._destroyers.get(uid) or ())[-3:], entry.peer)

    @on(RecordDropped)
    def note_holders(self, entry: Entry) -> None:
        if entry.peer != SERVER:
            if self._leftovers:
                self._leftovers.pop((entry.peer, entry.event.uid), None)
            return
        for name, game in self.games.items():
            if (zdo := copy_on(game, entry.event.uid)) and len(self._leftovers) < _LEFTOVERS_MAX:
                self._leftovers[name, zdo.uid] = Leftover(zdo, entry, None)

    def _check_leftovers(self, settled: bool) -> None:
        waiting, seen_before = self._leftovers, self._seen_in_touch
        self._leftovers, self._seen_in_touch = {}, set()
        for key, leftover in waiting.items():
            zdo, game = leftover.zdo, leftover.zdo.game
            if not game.in_world or game.zdo_man is not zdo.manager or not zdo.is_valid():
                continue
            if leftover.cause is None:
                since = self.now - leftover.dropped.time + 1e-6
                patches = (self._blame.patch(each, _ROUTING_METHODS, since) for each in (SERVER, game.name))
                leftover = leftover._replace(cause=next(filter(None, patches), None))
            reachable = zdo.instance and in_touch(self.run, game)
            if reachable and (settled or zdo in seen_before):
                self._report_leftover(leftover)
                continue
            self._leftovers[key] = leftover
            if reachable:
                self._seen_in_touch.add(zdo)

    def _report_leftover(self, leftover: Leftover) -> None:
        zdo, dropped, cause = leftover
        name, subject = zdo.game.name, self.subject(zdo.uid)
        what = f"{name} sees {self.names.object(zdo.uid)}, which was destroyed at {dropped.time:.1f} s."
        if name in (self._destroyers.get(zdo.uid) or ()):
            why = f"An update was on its way as {name} destroyed it, and brought it back."
            self.games_own(subject, f"{what} {why}", [dropped])
            return
        # Unmodded, the notice reaches every connected peer, so only a mod can have lost it.
        what += f" The notice is sent once, and never reached {name}."
        if cause:
            what += (
                f" {cause.mod} on {cause.peer} stopped it. Clients keep ZDOs of places that they have "
                "left, so DestroyZDO must go to everybody, at any distance."
            )
        elif cause := self._blame.latest(lambda each: each.kind == "HandlerFailed", dropped.time):
            what += f" On {cause.peer}, {cause.event.describe(self.names)}."
        self.fault(subject, what, [cause, dropped])

    def settled(self) -> None:
        for uid, cause in self._suspects.items():
            self._report_data(uid, self._differences(uid), cause)
        self._check_leftovers(True)
        self._check_unsent(True)


def _values(zdo: ZDO) -> dict[str, object]:
    return {**zdo.data(), "position": zdo.position}


def _shown(zdo: ZDO, key: str) -> str:
    value = _values(zdo).get(key)
    if key == "items" and (items := Container.items_in(zdo)):
        return show_items(items)
    return _brief(value)


def _brief(value: object) -> str:
    if value is None:
        return "nothing"
    return f"{len(value)} bytes" if isinstance(value, bytes) else show(value)[:40]
