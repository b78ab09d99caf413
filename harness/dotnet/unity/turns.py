"""The timers that do nothing on each frame but call C#."""

from typing import Any, NamedTuple

from harness.dotnet.wire import Foreign
from peers.runtime.mod_parts import ModPart
from peers.runtime.patching import Chain, in_order
from peers.runtime.scripts import Timer


class PatchCall(NamedTuple):
    """A C# patch that takes nothing from a call but its instance."""

    run: Foreign
    slot_count: int
    takes_instance: bool
    part: ModPart

    def slots(self, instance: object) -> list[object]:
        return [instance if self.takes_instance else None, *[None] * (self.slot_count - 1)]


class Turn:
    """One call into C# on each frame."""

    is_late = False

    def __init__(
        self, timer: Timer, call: Foreign, part: ModPart | None, slots: list[object] | None = None
    ) -> None:
        self.timer, self.call, self.part, self.slots = timer, call, part, slots

    def steps(self) -> int | None:
        """For a `FixedUpdate`, how many it has had."""
        return None

    def skip(self, first: int, end: int) -> None:
        """Count it as having run in the frames from `first` up to `end`."""
        self.count(end - first)

    def count(self, calls: int) -> None:
        if self.part:
            self.part.calls += calls

    def schedule_late(self) -> None:
        """For a late one, do what its timer does earlier in the frame."""
        self.timer.function()


def turns_of_patches(timer: Timer, chain: Chain, is_known: bool) -> list[Turn]:
    """For an empty `update` of the game's. There are none unless every patch on it is a `PatchCall`.

    An instance that is not yet known to C# would get its handle out of turn.
    """
    ordered = [
        patch
        for kind in ("prefix", "postfix")
        for patch in in_order(each for each in chain.patches if each.kind == kind)
    ]
    calls: list[Any] = [getattr(patch.function, "call", None) for patch in ordered]
    if (
        len(calls) < len(chain.patches)
        or not all(calls)
        or (not is_known and any(each.takes_instance for each in calls))
    ):
        return []
    return [Turn(timer, each.run, each.part, each.slots(timer.owner)) for each in calls]
