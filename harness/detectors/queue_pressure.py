"""The send queue to one peer stays full for a sustained time, or a message is refused."""

from collections import Counter
from dataclasses import dataclass

from harness.detectors.blame import Blame
from harness.detectors.looking import SERVER, connection_ends, copy_on, in_touch
from peers.game import ZDO, Game
from peers.game.events import MessageSent, MessageStuck, RecordReceived, SendSkipped
from peers.game.game import PREFABS
from peers.game.netcode.zdo_sending import SEND_WINDOW
from peers.runtime.detector import Detector, on
from peers.runtime.trace import Entry

SUSTAINED_SECONDS = 10.0
_GAP_SECONDS = 1.5
_HEAVY_BYTES_PER_SECOND = 8000
"""Below this, a mod's traffic fills the window only on a link that is itself at fault."""
_SAMPLE_ENTRIES = 20_000
_KEY_BYTES, _NUMBER_BYTES = 4, 4


@dataclass(slots=True)
class Spell:
    """Send turns that were skipped or cut short, with no long gap between them."""

    first: Entry
    last: float
    next_look: float
    turns: int = 0


class QueuePressure(Detector):
    kind = "queue-pressure"

    def start(self) -> None:
        self._blame = self.run.shared(Blame)
        self._spells: dict[tuple[str, str], Spell] = {}

    @on(MessageSent)
    def check_full(self, entry: Entry) -> None:
        sent = entry.event
        if sent.size + sent.queued > SEND_WINDOW and sent.name == "ZDOData":
            game = self.game_of(entry.peer)
            if game and any(end.changed for end in game.zdo_man.peers if end.peer.name == sent.to):
                self.count_full_turn(entry)

    @on(SendSkipped)
    def count_full_turn(self, entry: Entry) -> None:
        route, now = (entry.peer, entry.event.to), entry.time
        spell = self._spells.get(route)
        if spell is None or now - spell.last > _GAP_SECONDS:
            spell = self._spells[route] = Spell(entry, now, now + SUSTAINED_SECONDS)
        spell.last, spell.turns = now, spell.turns + 1
        if now >= spell.next_look:
            spell.next_look = now + (now - spell.first.time)
            self._report(spell, entry)

    def _report(self, spell: Spell, entry: Entry) -> None:
        sender, receiver = entry.peer, entry.event.to
        client = self.game_of(name := receiver if sender == SERVER else sender)
        if client is None or self.has_fault(name) or not self._is_reachable(client):
            return
        what = (
            f"{sender} has skipped or cut short {spell.turns} send turns to {receiver} since "
            f"{spell.first.time:.1f} s for a full queue, so objects lag or stay invisible."
        )
        total, rates, causes = self._traffic(sender, receiver)
        mod, rate = max(rates.items(), key=lambda item: item[1], default=("", 0.0))
        if rate < max(_HEAVY_BYTES_PER_SECOND, total / 2):
            why = "The window is 10 KiB a round trip, which a slow link or a crowded area fills."
            self.games_own(name, f"{what} {why}", [spell.first, entry])
            return
        why = f"{mod} accounts for {rate:,.0f} of the {total:,.0f} B/s."
        if client.player is None:
            self.note(name, f"{what} {why} {name} is still joining.", [causes[mod], entry])
        else:
            fix = (
                "A record is sent whole on every change: keep large data off those that move, and send less."
            )
            self.fault(name, f"{what} {why} {fix}", [causes[mod], spell.first, entry])

    def _is_reachable(self, client: Game) -> bool:
        """A dead connection's queue is full too, until it times out; its player may have rejoined by then."""
        server = self.game_of(SERVER)
        ends = [peer for peer in server.znet.peers if peer.name == client.name] if server else []
        return len(ends) == 1 and len(connection_ends(self.run, client)) == 2

    def _traffic(self, sender: str, receiver: str) -> tuple[float, dict[str, float], dict[str, Entry]]:
        """Bytes a second of late on one route, each mod's part of them, and an entry that shows each."""
        game = self.games[sender]
        if not any(each.mods for each in self.games.values()):
            return 0.0, {}, {}
        since = self.now - SUSTAINED_SECONDS
        sample = [entry for entry in list(self.trace)[-_SAMPLE_ENTRIES:] if entry.time >= since]
        total, parts, causes, records = 0, Counter[str](), {}, Counter[ZDO]()
        callers = {each.event.method: each for each in sample if each.kind == "RpcInvoked" and each.mod}
        for entry in sample:
            event = entry.event
            if isinstance(event, MessageSent) and (entry.peer, event.to) == (sender, receiver):
                total += event.size
                cause = callers.get(event.routed, entry)
                if cause.mod and event.name != "ZDOData":
                    parts[cause.mod] += event.size
                    causes[cause.mod] = cause
            elif isinstance(event, RecordReceived) and (entry.peer, event.sender) == (
                receiver,
                game.znet.uid,
            ):
                records.update(filter(None, [copy_on(game, event.uid)]))
        for zdo, times in records.items():
            for write, size in self._mod_values(zdo):
                parts[write.mod] += size * times
                causes[write.mod] = write
        seconds = max(self.now - sample[0].time, 0.1)
        return total / seconds, {mod: size / seconds for mod, size in parts.items()}, causes

    def _mod_values(self, zdo: ZDO) -> list[tuple[Entry, int]]:
        """For each value that a mod has added to a record, a write of it and its size."""
        games_keys = PREFABS[zdo.prefab].keys if zdo.prefab in PREFABS else {}
        return [
            (write, _KEY_BYTES + (len(value) if isinstance(value, str | bytes) else _NUMBER_BYTES))
            for key, value in zdo.data().items()
            if key not in games_keys and (write := self._blame.written_keys.get(key))
        ]

    @on(MessageStuck)
    def check_refused(self, entry: Entry) -> None:
        name = entry.event.to if entry.peer == SERVER else entry.peer
        client: Game | None = self.game_of(name)
        what = f"{entry.peer} could not send {entry.event.size:,} B to {entry.event.to}; later ones wait."
        if entry.mod and client and in_touch(self.run, client):
            fix = "Steam holds 512 KiB at most. Split large data, and wait for the queue between the parts."
            self.fault(name, f"{what} The message is {entry.mod}'s. {fix}", [entry])
        else:
            self.note(name, f"{what} The connection had stalled, or the queue was already full.", [entry])
