"""Two peers wrote one record from the same revision, so one of the writes is discarded."""

from harness.detectors.blame import MEMORY_SECONDS, Blame
from harness.detectors.handoff import HandoffDetector
from harness.detectors.looking import SERVER, copy_on, listing, with_session
from peers.game import ZDOID
from peers.game.detector import on
from peers.game.events import DataDiscarded, InstanceRemoved, ZdoWritten
from peers.runtime.trace import Entry

_FIX_WRITE = "Let only the owner write: send it an RPC, or test for ownership first."
_FIX_CLAIM = (
    "A claim asks nobody, and brings no newer data. Ask the owner by RPC to write, or to hand it over."
)
_OPEN_MAX = 4096


class LostUpdate(HandoffDetector):
    kind = "lost-update"

    def start(self) -> None:
        self._blame = self.run.shared(Blame)
        self._blame.on_unsafe_write.append(self._check_unsafe_write)
        self._open: dict[ZDOID, Entry] = {}
        """Unsafe writes that another peer may yet write over without having seen them."""
        self._listening = False

    def _check_unsafe_write(self, write: Entry) -> None:
        uid, revision, seizure = write.event.uid, write.event.revision, self._blame.seizure_before(write)
        if write.event.as_owner and not seizure:  # the owner's removal of a key, which is `divergence`
            return
        if not self._listening:
            self._listening = True
            self.trace.subscribe(self._check_any_write, ZdoWritten)
        self._check_any_write(write)
        if len(self._open) >= _OPEN_MAX:
            self._open.clear()
        self._open[uid] = write
        own = copy_on(self.game_of(write.peer), uid)
        owner = seizure.event.old if seizure else own.owner if own else 0
        for other in (with_session(self.run, owner), self.game_of(SERVER)):
            copy = copy_on(other, uid)
            if other and other.name != write.peer and copy and copy.data_revision >= revision:
                self._report_stale(write, other.name, copy.data_revision)
                return

    def _report_stale(self, write: Entry, holder: str, revision: int) -> None:
        uid = write.event.uid
        if not self.has_fault(self.subject(uid)):
            unseen = self._blame.latest(
                lambda each: (
                    isinstance(each.event, ZdoWritten) and each.event.uid == uid and each.peer != write.peer
                )
            )
            self._report(write, f"{holder} already had revision {revision}", unseen)

    def _check_any_write(self, entry: Entry) -> None:
        if (unsafe := self._open.get(entry.event.uid)) is None or entry.peer == unsafe.peer:
            return
        del self._open[entry.event.uid]
        if entry.event.revision <= unsafe.event.revision and entry.time - unsafe.time <= MEMORY_SECONDS:
            self._report(unsafe, f"{entry.peer} wrote {entry.event.key} before hearing of it", entry)

    def _report(self, write: Entry, clash: str, other: Entry | None) -> None:
        event, seizure = write.event, self._blame.seizure_before(write)
        how, fix = (
            ("straight after claiming it", _FIX_CLAIM)
            if event.as_owner
            else ("without owning it", _FIX_WRITE)
        )
        self.fault(
            self.subject(event.uid),
            f"{write.mod} on {write.peer} wrote {self.names.object(event.uid)}.{event.key} as revision "
            f"{event.revision} at {write.time:.2f} s, {how}, and {clash}. Both acted on the same old state, "
            f"and only one write survives. {fix}",
            [seizure, write, other],
        )

    @on(InstanceRemoved)
    def check_destroy(self, entry: Entry) -> None:
        if entry.mod and entry.event.reason == "destroyed":
            zdo = copy_on(self.run.game(entry.peer), entry.event.uid)
            if zdo and not zdo.is_owner():
                self.note(
                    self.subject(zdo.uid),
                    f"{entry.mod} on {entry.peer} destroyed {self.names.object(zdo.uid)} without owning it. "
                    "Only the instance goes, and is built again at once. Ask the owner, or claim it first.",
                    [entry],
                )

    @on(DataDiscarded)
    def check_discard(self, entry: Entry) -> None:
        discard = entry.event
        sender = self.names.session(discard.sender)
        unsafe = self._open.get(discard.uid)
        lost_revision = discard.incoming_revision if discard.kept == "own" else discard.own_revision
        if unsafe and unsafe.event.key in discard.keys and unsafe.event.revision == lost_revision:
            self._report(unsafe, f"{entry.peer} discarded one version", entry)
        elif not self._blame.unsafe_write(discard.uid):
            loser = f"{sender}'s" if discard.kept == "own" else "its own"
            what = f"{listing(discard.keys)} of {self.names.object(discard.uid)}"
            self.lost_to_handoff(
                discard.uid,
                self.subject(discard.uid),
                f"{entry.peer} discarded {loser} {what}. "
                "Two peers wrote from one revision, as happens during a handoff.",
                [entry],
            )
