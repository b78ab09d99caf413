"""What a test was looking at when it failed, which is where its explanation starts."""

from harness.judging.expectations import Expectation
from harness.run.actor import Actor
from harness.run.objects import WorldObject
from harness.run.stage import Stage


class Clues:
    def __init__(self, stage: Stage) -> None:
        self.looked_at: dict[WorldObject, Actor] = {}
        """The objects whose state the test has read, latest last, each with the peer whose copy it was."""
        self.unmet: Expectation | None = None
        """The `expect` that failed last."""
        stage.look_listeners.append(self._note_look)

    def _note_look(self, subject: WorldObject, viewer: Actor) -> None:
        self.looked_at.pop(subject, None)
        self.looked_at[subject] = viewer
