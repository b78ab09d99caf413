"""The base of everything that follows a whole run to write an output."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ParamSpec

from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.world.world import World

P = ParamSpec("P")


class Recorder:
    """Made while the world is still empty. It may read any state, and changes none."""

    def __init__(self, world: "World") -> None:
        self.world = world
        self.names = world.trace.names
        self._error: Exception | None = None
        world.trace.subscribe(self.guarded(self.record))

    def record(self, entry: Entry) -> None:
        raise NotImplementedError

    def guarded(self, function: Callable[P, object]) -> Callable[P, None]:
        """Hold an error, such as a full disk, until `finish`. In a frame it would count as a mod's."""

        def call(*args: P.args, **named: P.kwargs) -> None:
            if self._error is None:
                try:
                    function(*args, **named)
                except Exception as error:
                    self._error = error

        return call

    def finish(self) -> None:
        """Stop recording, and raise the error that stopped it earlier, if any."""
        error, self._error = self._error, RuntimeError("this recording has ended")
        if error:
            raise error
