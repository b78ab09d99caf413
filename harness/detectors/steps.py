"""The step of a scenario that led to an entry."""

from harness.detectors.recent import Recent
from harness.run.events import StepStarted
from peers.game.detector import Observed
from peers.runtime.trace import Entry


class Steps:
    def __init__(self, run: Observed) -> None:
        self._by_number: Recent[int, StepStarted] = Recent()
        run.trace.subscribe(self._note, StepStarted)

    def _note(self, entry: Entry) -> None:
        self._by_number[entry.number] = entry.event

    def behind(self, entry: Entry) -> StepStarted | None:
        """None if it came of a message or a timer."""
        return self._by_number.get(entry.cause)
