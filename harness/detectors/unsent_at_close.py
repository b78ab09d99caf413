"""A mod hands a message to a connection that is about to close, and it never arrives."""

from functools import partial

from harness.detectors.game_messages import is_mods_own
from harness.detectors.looking import listing
from netem import STEAM
from peers.game import Game, ZRpc
from peers.game.detector import Detector, on
from peers.game.events import MessageSent, PeerDropped, SessionEnded
from peers.runtime.trace import Entry

_ARRIVAL_SECONDS = 2.0
_LAST_BYTES = STEAM.send_rate // 10
"""What can leave in the 100 ms between the game's last flush and its close."""


class UnsentAtClose(Detector):
    kind = "unsent-at-close"

    def start(self) -> None:
        self._last_words: dict[tuple[str, str], list[Entry]] = {}
        """On each route, what mods sent in the latest frame in which they sent anything."""
        self.trace.subscribe(self._note_sent, MessageSent, mods_only=True)

    def _note_sent(self, entry: Entry) -> None:
        if is_mods_own(entry) and entry.event.name not in ("ping", "ZDOData"):
            words = self._last_words.get(route := (entry.peer, entry.event.to))
            if words and words[0].time_us == entry.time_us:
                words.append(entry)
            else:
                self._last_words[route] = [entry]

    @on(SessionEnded)
    def check_leave(self, entry: Entry) -> None:
        game = self.games[entry.peer]
        # A logout takes effect a frame after the call, which a mod can only know of by a patch.
        since_us = entry.time_us - game.loop.frame_us * game.is_patched(Game.logout)
        for route in [each for each in self._last_words if each[0] == entry.peer]:
            self._watch(route, since_us, entry)

    @on(PeerDropped)
    def check_drop(self, entry: Entry) -> None:
        if entry.mod:
            self._watch((entry.peer, entry.event.who), entry.time_us, entry)

    def _watch(self, route: tuple[str, str], since_us: int, close: Entry) -> None:
        """Only what was sent for the close counts. A leave may cut any transfer short."""
        words, receiver = self._last_words.pop(route, None), self.game_of(route[1])
        if not words or words[0].time_us < since_us or receiver is None:
            return
        for peer in receiver.znet.peers:
            if (peer.name, peer.rpc.wire.connection) == (route[0], words[0].event.connection):
                self.after(_ARRIVAL_SECONDS, partial(self._check_arrival, words, peer.rpc, close))

    def _check_arrival(self, words: list[Entry], far_end: ZRpc, close: Entry) -> None:
        wire = far_end.wire
        lost = [each for each in words if each.event.serial > wire.received + len(wire.endpoint.inbox)]
        if not lost:
            return
        names = [each.event.routed or each.event.name for each in lost]
        first, size = lost[0], sum(each.event.size for each in lost)
        what = (
            f"{first.mod} on {close.peer} sent {listing(names)} ({size:,} B) as the connection closed, and "
            f"{first.event.to} never got it. The game waits 100 ms at a close, and drops what is left."
        )
        if sum(each.event.size for each in words) > _LAST_BYTES:
            fix = "Send it earlier, or hold the close back until the other end has answered."
            self.fault(names[0], f"{what} That is time for {_LAST_BYTES:,} B. {fix}", [first, close])
        else:
            self.note(names[0], f"{what} It was small enough, but met a loss or a queue.", [first, close])
