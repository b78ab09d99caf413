"""A C# mod reaching, during a run, something that zdolab lacks."""

from typing import NamedTuple

from peers.runtime.detector import Detector, on
from peers.runtime.trace import Entry, Names


class GapReached(NamedTuple):
    what: str

    def describe(self, names: Names) -> str:
        return self.what


class GapDetector(Detector):
    """Notes the gap even if the mod catches the exception."""

    kind = "gap"
    mod_id = ""

    @on(GapReached)
    def reached(self, entry: Entry) -> None:
        if entry.mod == self.mod_id:
            self.note(entry.event.what, f"on {entry.peer}, so this run may differ from the game's", [entry])
