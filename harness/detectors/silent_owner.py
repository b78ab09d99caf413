"""A call to an object's owner waits, because that player has frozen, crashed or lost its connection."""

from harness.detectors.looking import GRACE_SECONDS, SERVER, in_touch, with_session
from peers.game.detector import Detector, on
from peers.game.events import RpcDropped, RpcHandled, RpcInvoked
from peers.runtime.trace import Entry


class SilentOwner(Detector):
    """Only a note, since no mod can make a silent player answer."""

    kind = "silent-owner"

    def start(self) -> None:
        self._waiting: dict[tuple[int, int], Entry] = {}
        self._is_due = False

    @on(RpcInvoked)
    def note_call(self, entry: Entry) -> None:
        call = entry.event
        if call.uid and call.target and call.target != call.sender:
            self._waiting[call[:2]] = entry
            self._look_soon()

    @on(RpcHandled, RpcDropped)
    def note_arrival(self, entry: Entry) -> None:
        if self._waiting:
            self._waiting.pop(entry.event[:2], None)

    def _look_soon(self) -> None:
        if self._waiting and not self._is_due:
            self._is_due = True
            self.after(GRACE_SECONDS / 2, self._look)

    def _look(self) -> None:
        self._is_due = False
        for key, call in list(self._waiting.items()):
            if self.now - call.time >= GRACE_SECONDS:
                del self._waiting[key]
                self._report(call)
        self._look_soon()

    def _report(self, call: Entry) -> None:
        event, server, caller = call.event, self.game_of(SERVER), self.game_of(call.peer)
        owner = with_session(self.run, event.target)
        if not (server and caller and in_touch(self.run, caller) and server.znet.get_peer(event.target)):
            return
        if owner and in_touch(self.run, owner):
            return
        who = f"{call.mod} on {call.peer}" if call.mod else call.peer
        self.note(
            self.subject(event.uid),
            f"{who} called {event.method} on {self.names.object(event.uid)} at {call.time:.1f} s, and still "
            f"waits: {self.names.session(event.target)} has gone silent, and keeps what it owns until it "
            "times out.",
            [call],
        )
