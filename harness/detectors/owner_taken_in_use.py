"""owner-taken-in-use: ownership left a player who had the container open."""

from harness.detectors.blame import Blame
from harness.detectors.handoff import HandoffDetector
from peers.game import ZDOID, ContainerClosed, ContainerOpened
from peers.game.detector import on
from peers.game.events import OwnerChanged
from peers.runtime.trace import Entry

_RACE_SECONDS = 5.0


class OwnerTakenInUse(HandoffDetector):
    kind = "owner-taken-in-use"

    def start(self) -> None:
        self._blame = self.run.shared(Blame)
        self._opened: dict[ZDOID, Entry] = {}
        self._taken_knowingly: dict[ZDOID, Entry] = {}
        self._follows_owners = False

    @on(ContainerOpened)
    def note_opening(self, entry: Entry) -> None:
        if not self._follows_owners:
            self._follows_owners = True
            self.trace.subscribe(self._note_owner, OwnerChanged)
        self._opened[entry.event.uid] = entry
        self._taken_knowingly.pop(entry.event.uid, None)

    def _note_owner(self, entry: Entry) -> None:
        if not entry.mod or (opening := self._opened.get(entry.event.uid)) is None:
            return
        change, game = entry.event, self.game_of(entry.peer)
        zdo = game.zdo_man.get_zdo(change.uid) if game else None
        from_user = change.how != "received" and self.names.session(change.old) == opening.peer
        if from_user and zdo and zdo.get_bool("InUse"):
            self._taken_knowingly[change.uid] = entry

    @on(ContainerClosed)
    def note_closing(self, entry: Entry) -> None:
        uid = entry.event.uid
        opening = self._opened.get(uid)
        if opening and opening.peer == entry.peer:
            del self._opened[uid]
        if entry.event.reason != "ownership lost":
            return
        subject, what = self.subject(uid), f"{entry.peer} was thrown out of {self.names.object(uid)}"
        if taking := self._taken_knowingly.pop(uid, None):
            self.fault(
                subject,
                f"{what}: {taking.mod} on {taking.peer} gave it to {self.names.session(taking.event.new)} "
                "while its ZDO said InUse. Leave the owner alone while InUse is set.",
                [taking, opening, entry],
            )
        elif taking := self._blame.owner_change(uid, _RACE_SECONDS):
            why = f"{taking.mod} on {taking.peer} changed its owner before it could hear of the opening."
            self.note(subject, f"{what}: {why}", [taking, opening, entry])
        else:
            self.lost_to_handoff(uid, subject, f"{what}, since handoffs ignore the lock.", [opening, entry])
