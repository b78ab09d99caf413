"""NaN or an infinity was written to a record, where it is saved, and spreads through every sum."""

import math

from harness.detectors.blame import Blame
from peers.game.detector import Detector, on
from peers.game.events import ZdoMoved, ZdoWritten
from peers.runtime.trace import Entry


class NotANumber(Detector):
    kind = "not-a-number"

    def start(self) -> None:
        self._blame = self.run.shared(Blame)
        self._unexplained: set[str] = set()

    @on(ZdoWritten)
    def check_value(self, entry: Entry) -> None:
        value = entry.event.value
        # x - x is 0 for every finite x, and NaN otherwise.
        if value - value if type(value) is float else isinstance(value, tuple) and _has_bad_part(value):
            self._report(entry, entry.event.key, value)

    @on(ZdoMoved)
    def check_position(self, entry: Entry) -> None:
        if not math.isfinite(sum(entry.event.position)):
            self._report(entry, "position", entry.event.position)

    def _report(self, entry: Entry, key: str, value: object) -> None:
        subject = self.subject(entry.event.uid)
        if self.has_fault(subject) or (not entry.mod and subject in self._unexplained):
            return
        what = f"{entry.peer} wrote {value} to the {key} of {self.names.object(entry.event.uid)}."
        if cause := self._blame.behind(entry):
            why = f"It came from {cause.mod} on {cause.peer}, and will be saved with the world."
            self.fault(subject, f"{what} {why}{self._bad_setting(cause)}", [cause, entry])
        else:
            self._unexplained.add(subject)
            self.note(subject, f"{what} No mod's code or message led to it.", [entry])

    def _bad_setting(self, cause: Entry) -> str:
        game = self.run.game(cause.peer)
        settings = game.mods[cause.mod].config.entries if game and cause.mod in game.mods else {}
        for key, each in settings.items():
            if each.text in ("NaN", "Infinity", "-Infinity"):
                return f" Its setting {key} is {each.text}."
        return ""


def _has_bad_part(value: tuple[object, ...]) -> bool:
    return any(isinstance(part, float) and not math.isfinite(part) for part in value)
