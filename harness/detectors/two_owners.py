"""Two peers both simulate one object, for longer than a handoff takes."""

from functools import cache, partial

from harness.detectors.blame import Blame
from harness.detectors.handoff import HandoffDetector
from harness.detectors.looking import GRACE_SECONDS, SERVER, copy_on, in_touch, listing, runs, with_session
from harness.detectors.recent import Recent
from peers.game import ZDOID, Game
from peers.game.detector import on
from peers.game.events import OwnerChanged
from peers.runtime.trace import Entry

_GATHER_SECONDS = 1.0
_TUG_GAP_SECONDS, _TUG_CLAIMS = 3.0, 10
_FIX = "Ask the owner by RPC, and let it act or hand the object over."


class TwoOwners(HandoffDetector):
    kind = "two-owners"

    def start(self) -> None:
        self._changes: list[Entry] = []
        self._tugs: Recent[ZDOID, list[Entry]] = Recent()
        self.run.shared(Blame).on_seizure.append(self._count_seizure)

    @on(OwnerChanged)
    def gather(self, entry: Entry) -> None:
        # The pass giving away what nobody owns is by far the commonest, and takes it from no one.
        if entry.event.how == "set" or (entry.event.how == "pass" and entry.event.old):
            if not self._changes:
                self.after(_GATHER_SECONDS, self._look)
            self._changes.append(entry)

    def _look(self) -> None:
        by_object: dict[ZDOID, list[Entry]] = {}
        game_for = cache(partial(with_session, self.run))
        for change in self._changes:
            event = change.event
            # The pass makes a second owner only where the old one has not yet let go.
            if event.how == "set" or runs(game_for(event.old), event.uid):
                by_object.setdefault(event.uid, []).append(change)
        self._changes = []
        for uid, changes in by_object.items():
            stored = copy_on(self.game_of(SERVER), uid)
            sessions = {session for change in changes for session in (change.event.old, change.event.new)}
            games = map(game_for, sorted({*sessions, stored.owner if stored else 0}))
            owners = [game for game in games if game and runs(game, uid)]
            if len(owners) > 1 and (
                any(each.mod for each in changes) or not self.has_note(self.subject(uid))
            ):
                steady = all(in_touch(self.run, game) for game in owners)
                again = partial(self._look_again, changes, owners, _revisions(owners, uid), steady)
                self.after(GRACE_SECONDS, again)

    def _look_again(self, changes: list[Entry], owners: list[Game], before: list[int], steady: bool) -> None:
        uid = changes[0].event.uid
        if not all(runs(game, uid) for game in owners) or _revisions(owners, uid) != before:
            return
        what = (
            f"{listing(game.name for game in owners)} have each run {self.names.object(uid)} as its owner "
            f"since {changes[-1].time:.1f} s."
        )
        claims = [each for each in changes if each.mod and self.names.session(each.event.new) == each.peer]
        careless = any(claim.event.old for claim in claims) or len({claim.peer for claim in claims}) > 1
        if careless and steady and all(in_touch(self.run, game) for game in owners):
            self.fault(
                self.subject(uid),
                f"{what} {claims[0].mod} claimed it on {listing(claim.peer for claim in claims)}, and two "
                f"changes of owner from one revision never settle. {_FIX}",
                [*claims, *changes],
            )
        else:
            why = "A handoff crossed another change of owner, or one of them has not heard of it yet."
            self.lost_to_handoff(uid, self.subject(uid), f"{what} {why}", changes)

    def _count_seizure(self, entry: Entry) -> None:
        uid = entry.event.uid
        tug = self._tugs.get(uid) or []
        if tug and entry.time - tug[-1].time > _TUG_GAP_SECONDS:
            tug = []
        self._tugs[uid] = tug = [*tug[1 - _TUG_CLAIMS :], entry]
        if len(tug) == _TUG_CLAIMS and len({claim.peer for claim in tug}) > 1:
            self.fault(
                self.subject(uid),
                f"{entry.mod} on {listing(claim.peer for claim in tug)} took {self.names.object(uid)} from "
                f"one another {len(tug)} times since {tug[0].time:.1f} s, so that several run it. {_FIX}",
                tug,
            )


def _revisions(games: list[Game], uid: ZDOID) -> list[int]:
    return [game.zdo_man.objects[uid].owner_revision for game in games]
