"""A C# mod reaching, during a run, something that zdolab lacks."""

from peers.game.detector import Detector, on
from peers.runtime.events import GapReached
from peers.runtime.trace import Entry


class GapDetector(Detector):
    """Notes the gap even if the mod catches the exception."""

    kind = "gap"
    mod_id = ""

    @on(GapReached)
    def reached(self, entry: Entry) -> None:
        if entry.mod == self.mod_id:
            what = f"the mod reached {entry.event.name}, which zdolab lacks"
            self.note(what, f"on {entry.peer}, so this run may differ from the game's", [entry])
