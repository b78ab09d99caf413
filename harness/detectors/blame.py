"""What mods have lately done, for telling a mod's fault from the game's own behaviour.

A mod that does what the game does (writes as the owner, claims what nobody owns, calls the owner) can
lose to a handoff as the game can, and is not to blame for it.
"""

from collections.abc import Callable, Iterable

from harness.detectors.looking import with_session
from harness.detectors.recent import Recent
from peers.game import ZDOID
from peers.game.detector import Observed
from peers.game.events import MessageReceived, MessageSent, OwnerChanged, RpcHandled, RpcInvoked, ZdoWritten
from peers.runtime.events import PatchActed
from peers.runtime.trace import Entry

MEMORY_SECONDS = 30.0
_SEIZURE_SECONDS = 2.0


class Blame:
    """One per run: get it with `run.shared(Blame)`."""

    def __init__(self, run: Observed) -> None:
        self.on_unsafe_write: list[Callable[[Entry], None]] = []
        self.on_seizure: list[Callable[[Entry], None]] = []
        self.written_keys: Recent[str, Entry] = Recent()
        """The latest write by a mod to each key, on any object."""
        self._run = run
        self._unsafe_writes: Recent[ZDOID, Entry] = Recent()
        self._owner_changes: Recent[ZDOID, Entry] = Recent(65_536)
        self._seizures: Recent[ZDOID, Entry] = Recent()
        self._patches: dict[tuple[str, str], Entry] = {}
        run.trace.subscribe(self._note_write, ZdoWritten, mods_only=True)
        run.trace.subscribe(self._note_owner, OwnerChanged, mods_only=True)
        run.trace.subscribe(self._note_patch, PatchActed)

    def _note_write(self, entry: Entry) -> None:
        write = entry.event
        self.written_keys[write.key] = entry
        # A removal is unsafe even on the owner, since no other peer hears of it.
        if not write.as_owner or write.value is None or self.seizure_before(entry):
            self._unsafe_writes[write.uid] = entry
            for listener in self.on_unsafe_write:
                listener(entry)

    def _note_owner(self, entry: Entry) -> None:
        change = entry.event
        if change.how == "received":
            return
        self._owner_changes[change.uid] = entry
        for_itself = self._run.trace.names.sessions.get(change.new) == entry.peer
        previous = with_session(self._run, change.old) if for_itself and change.how == "set" else None
        if previous and change.uid in previous.znet_scene.instances:
            self._seizures[change.uid] = entry
            for listener in self.on_seizure:
                listener(entry)

    def _note_patch(self, entry: Entry) -> None:
        self._patches[entry.peer, entry.event.method] = entry

    def _lately(self, entry: Entry | None, seconds: float = MEMORY_SECONDS) -> Entry | None:
        return entry if entry and self._run.now - entry.time <= seconds else None

    def unsafe_write(self, uid: ZDOID) -> Entry | None:
        """A mod's latest removal of a key, or write as a non-owner or straight after seizing the object."""
        return self._lately(self._unsafe_writes.get(uid))

    def seizure_before(self, write: Entry) -> Entry | None:
        """The claim by which the writer's mod has just taken the object from a peer that had it built."""
        seizure = self._lately(self._seizures.get(write.event.uid), _SEIZURE_SECONDS)
        return seizure if seizure and seizure.peer == write.peer else None

    def owner_change(self, uid: ZDOID, seconds: float = MEMORY_SECONDS) -> Entry | None:
        """The latest change of owner that a mod's code made."""
        return self._lately(self._owner_changes.get(uid), seconds)

    def patch(self, peer: str, methods: Iterable[str], seconds: float = MEMORY_SECONDS) -> Entry | None:
        """The latest patch that changed the course of one of these methods on a peer."""
        acted = [entry for method in methods if (entry := self._patches.get((peer, method)))]
        return self._lately(max(acted, default=None), seconds)

    def behind(self, entry: Entry) -> Entry | None:
        """The mod's entry that led to this one: its own code, a patch in that frame, or a call that it sent.

        This searches the history, so ask only when there is something to report.
        """
        if entry.mod:
            return entry
        effect, sent = entry, None
        for earlier in reversed(self._run.trace):
            if earlier.number >= effect.number:
                continue
            event = earlier.event
            if sent and sent(earlier):
                if earlier.mod:
                    return earlier
                effect, sent = earlier, None
            elif sent:
                continue
            elif earlier.time_us < effect.time_us:
                return None
            elif earlier.peer != effect.peer:
                continue
            elif isinstance(event, PatchActed) and earlier.cause == effect.cause:
                return earlier
            elif earlier.number == effect.cause:
                effect, sent = earlier, sending_of(earlier)
        return None

    def latest(self, wanted: Callable[[Entry], object], since: float = 0.0) -> Entry | None:
        """The newest entry in the history that passes a test. As slow as `behind`."""
        for entry in reversed(self._run.trace):
            if entry.time < since:
                break
            if wanted(entry):
                return entry
        return None


def sending_of(arrival: Entry) -> Callable[[Entry], bool] | None:
    """A test for the entry at which a received message or a handled call set out."""
    event = arrival.event
    if isinstance(event, RpcHandled):
        return lambda each: isinstance(each.event, RpcInvoked) and each.event[:2] == event[:2]
    if isinstance(event, MessageReceived):
        wanted = arrival.peer, event.connection, event.serial
        return lambda each: (
            isinstance(each.event, MessageSent) and each.peer == event.sender and each.event[:3] == wanted
        )
    return None
