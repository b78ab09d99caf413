"""The base of detectors that report what a change of owner costs."""

from collections.abc import Iterable

from harness.detectors.blame import Blame
from peers.game import ZDOID
from peers.game.detector import Detector
from peers.runtime.trace import Entry


class HandoffDetector(Detector):
    def lost_to_handoff(
        self, uid: ZDOID | None, subject: str, text: str, seen: Iterable[Entry | None]
    ) -> None:
        """A note, which is "the game's own" only if no mod has lately changed the object's owner."""
        claim = self.run.shared(Blame).owner_change(uid) if uid else None
        if claim is None:
            self.games_own(subject, text, seen)
            return
        did = f"{claim.mod} on {claim.peer} {claim.event.describe(self.names)}"
        self.note(subject, f"{text} At {claim.time:.2f} s, {did}.", [claim, *seen])
