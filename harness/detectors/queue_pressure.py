"""The send queue to one peer stays full for a sustained time, or a message is refused."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from harness.detectors.blame import Blame
from harness.detectors.looking import SERVER, connection_ends, in_touch
from harness.detectors.traffic import Share, heaviest_share
from netem import STEAM
from peers.game import Game
from peers.game.detector import Detector, on
from peers.game.events import MessageSent, MessageStuck, SendSkipped
from peers.game.netcode.zdo_sending import SEND_WINDOW
from peers.runtime.trace import Entry

SUSTAINED_SECONDS = 10.0
_GAP_SECONDS = 1.5
_FOLLOW_SECONDS, _ENDLESS_SECONDS = 4.0, 120.0
_HEAVY_BYTES_PER_SECOND = 8000
"""Below this, a mod's traffic fills the window only on a link that is itself at fault."""
_WINDOW_METHODS = ("ZSocket.get_send_queue_size", "ZDOMan.send_window", "ZDOMan.queue_limit")
_KIB = 1024


@dataclass(slots=True)
class Spell:
    """Send turns that were skipped or cut short, with no long gap between them."""

    first: Entry
    last: float
    next_look: float
    turns: int = 0
    window_kib: int | None = None
    """The least that was queued after a turn was cut short. Asking would call a patched method."""


class Transfer(NamedTuple):
    """A mod's messages fill a queue. That is a fault only if they never end."""

    what: str
    share: Share
    evidence: list[Entry]


class QueuePressure(Detector):
    kind = "queue-pressure"

    def start(self) -> None:
        self._blame = self.run.shared(Blame)
        self._spells: dict[tuple[str, str], Spell] = {}
        self._transfers: dict[tuple[str, str], Transfer] = {}

    @on(MessageSent)
    def check_full(self, entry: Entry) -> None:
        sent = entry.event
        if sent.size + sent.queued > SEND_WINDOW and sent.name == "ZDOData":
            game = self.game_of(entry.peer)
            if game and any(end.changed for end in game.zdo_man.peers if end.peer.name == sent.to):
                self.count_full_turn(entry)

    @on(SendSkipped)
    def count_full_turn(self, entry: Entry) -> None:
        event, now = entry.event, entry.time
        spell = self._spells.get(route := (entry.peer, event.to))
        if spell is None or now - spell.last > _GAP_SECONDS:
            spell = self._spells[route] = Spell(entry, now, now + SUSTAINED_SECONDS)
        spell.last, spell.turns = now, spell.turns + 1
        if isinstance(event, MessageSent):
            filled = (event.size + event.queued) // _KIB
            spell.window_kib = min(filled, spell.window_kib or filled)
        if now >= spell.next_look:
            spell.next_look = now + (now - spell.first.time)
            self._report(route, spell, entry)

    def _report(self, route: tuple[str, str], spell: Spell, entry: Entry) -> None:
        client = self.game_of(name := _player_on(route))
        if (
            client is None
            or self.has_fault(name)
            or route in self._transfers
            or not self._is_reachable(client)
        ):
            return
        what = (
            f"{route[0]} has skipped or cut short {spell.turns} send turns to {route[1]} since "
            f"{spell.first.time:.1f} s for a full queue, so objects lag or stay invisible."
        )
        share = heaviest_share(self.run, *route, SUSTAINED_SECONDS)
        if share is None or not _is_heavy(share):
            self._report_full_window(name, what, spell, entry)
            return
        what += f" {share.cause.mod} accounts for {share.rate:,.0f} of the {share.total_rate:,.0f} B/s."
        evidence = [share.cause, spell.first, entry]
        if client.player is None:
            self.note(name, f"{what} {name} is still joining.", evidence)
        elif share.is_in_records:
            fix = "A ZDO is sent whole on every change, so keep large data off those that change often."
            self.fault(name, f"{what} Most is its key {share.cause.event.key}. {fix}", evidence)
        else:
            self._transfers[route] = Transfer(what, share, evidence)
            self.after(_FOLLOW_SECONDS, partial(self._follow, route, client))

    def _report_full_window(self, name: str, what: str, spell: Spell, entry: Entry) -> None:
        why = "a round trip, which a slow link or a crowded area fills."
        mod = self._window_patcher(entry.peer)
        if not mod or spell.window_kib == SEND_WINDOW // _KIB:
            self.games_own(name, f"{what} The window is 10 KiB {why}", [spell.first, entry])
        elif spell.window_kib:
            self.note(
                name, f"{what} {mod} has set the window to {spell.window_kib} KiB {why}", [spell.first, entry]
            )
        else:
            self.note(name, f"{what} {mod} patches the send window.", [spell.first, entry])

    def _window_patcher(self, peer: str) -> str:
        patched = self.games[peer].patches.items()
        return next((chain.patches[0].owner for point, chain in patched if point.name in _WINDOW_METHODS), "")

    def _follow(self, route: tuple[str, str], client: Game) -> None:
        what, _, evidence = self._transfers[route]
        latest = heaviest_share(self.run, *route, _FOLLOW_SECONDS)
        if not self._is_reachable(client) or latest is None or not _is_heavy(latest):
            del self._transfers[route]
            self.note(client.name, f"{what} That transfer was over by {self.now:.0f} s.", evidence)
        elif self.now - evidence[1].time >= _ENDLESS_SECONDS:
            self._report_flood(route)
        else:
            self.after(_FOLLOW_SECONDS, partial(self._follow, route, client))

    def _report_flood(self, route: tuple[str, str]) -> None:
        what, share, evidence = self._transfers.pop(route)
        fix = "Send less." if share.is_paced else "Send less, and wait for the queue between messages."
        self.fault(
            _player_on(route), f"{what} Its messages were still coming at {self.now:.0f} s. {fix}", evidence
        )

    def finish(self) -> None:
        for route, (what, share, evidence) in list(self._transfers.items()):
            latest = heaviest_share(self.run, *route, _GAP_SECONDS)
            if latest and _is_heavy(latest) and not share.is_paced:
                self._report_flood(route)
            else:
                self.note(
                    _player_on(route), f"{what} That transfer is over, or waits between its parts.", evidence
                )

    def _is_reachable(self, client: Game) -> bool:
        """A dead connection's queue is full too, until it times out; its player may have rejoined by then."""
        server = self.game_of(SERVER)
        ends = [peer for peer in server.znet.peers if peer.name == client.name] if server else []
        return len(ends) == 1 and len(connection_ends(self.run, client)) == 2

    @on(MessageStuck)
    def check_refused(self, entry: Entry) -> None:
        stuck = entry.event
        client = self.game_of(name := _player_on((entry.peer, stuck.to)))
        if self.has_fault(name):
            return
        is_too_large = stuck.size > STEAM.message_bytes_max
        what = f"{entry.peer} could not send {stuck.size:,} B to {stuck.to}; later ones wait"
        what += f" behind it until {name} times out." if is_too_large else "."
        is_avoidable = is_too_large or (client is not None and in_touch(self.run, client))
        sent = self._blame.latest(lambda each: isinstance(each.event, MessageSent), entry.time)
        holds_records = sent is not None and sent.event.name == "ZDOData"
        if sent and holds_records and is_avoidable and (patcher := self._window_patcher(entry.peer)):
            window = round((stuck.size + sent.event.queued) / _KIB)
            why = f"{patcher} has widened the send window to {window:,} KiB or more, and Steam holds 512 KiB."
            patch = self._blame.patch(entry.peer, _WINDOW_METHODS)
            self.fault(name, f"{what} {why} Keep the window well below that.", [patch, entry])
        elif holds_records and is_too_large and (write := self._oversized_write(entry.peer)):
            why = f"{write.mod} has put too much into the key {write.event.key}, and Steam holds 512 KiB."
            self.fault(name, f"{what} {why} Spread it over several ZDOs.", [write, entry])
        elif entry.mod and is_avoidable:
            fix = "Split it, and wait" if is_too_large else "Wait"
            why = f"The message is {entry.mod}'s, and Steam holds 512 KiB."
            self.fault(name, f"{what} {why} {fix} for the queue between the parts.", [entry])
        else:
            self.note(name, f"{what} The connection had stalled, or the queue was already full.", [entry])

    def _oversized_write(self, peer: str) -> Entry | None:
        """A mod's write of a value that no message can hold."""
        for zdo in self.games[peer].zdo_man.objects.values():
            for key, value in zdo.data().items():
                if isinstance(value, str | bytes) and len(value) > STEAM.message_bytes_max - SEND_WINDOW:
                    return self._blame.written_keys.get(key)
        return None


def _player_on(route: tuple[str, str]) -> str:
    return route[1] if route[0] == SERVER else route[0]


def _is_heavy(share: Share) -> bool:
    return share.rate >= max(_HEAVY_BYTES_PER_SECOND, share.total_rate / 2)
