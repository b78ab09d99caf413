"""An exception left a handler, a timer or a patch. The game logs it and goes on."""

from harness.detectors.blame import Blame
from harness.detectors.steps import Steps
from peers.game.detector import Detector, on
from peers.game.events import RpcHandled, RpcInvoked
from peers.runtime.events import HandlerFailed
from peers.runtime.trace import Entry

_KINDS_MAX = 1000


class HandlerException(Detector):
    kind = "handler-exception"

    def start(self) -> None:
        self._blame = self.run.shared(Blame)
        self._seen: set[tuple[str, str, str, bool]] = set()
        self._steps = self.run.shared(Steps)

    def _was_typed_with_no_character(self, entry: Entry) -> bool:
        step = self._steps.behind(entry)
        game = (
            self.run.game(entry.peer) if step and (step.actor, step.verb) == (entry.peer, "console") else None
        )
        return bool(game and game.role != "dedicated" and game.player is None)

    @on(HandlerFailed)
    def check(self, entry: Entry) -> None:
        failure, is_premature = entry.event, self._was_typed_with_no_character(entry)
        # One that repeats on every frame must not cost a search each time.
        key = entry.mod, failure.during, failure.place, is_premature
        if key in self._seen or len(self._seen) >= _KINDS_MAX:
            return
        self._seen.add(key)
        handled = self._handled_call(entry)
        name = handled.event.method if handled else failure.during.partition(".<locals>")[0]
        what = (
            f"On {entry.peer}, {name} threw {failure.error} at {failure.place}, and the rest of it never ran."
        )
        # Arguments that cannot be read fail before any line of the handler, and are the sender's doing.
        is_own = entry.mod and (
            self.trace.origin(entry).source or not failure.error.startswith("EndOfStream")
        )
        arrival = entry._replace(mod="", cause=handled.number if handled else entry.cause)
        cause = entry if is_own else self._blame.behind(arrival) or (entry if entry.mod else None)
        if cause is None:
            self.note(name, f"{what} No mod's code or message led to it.", [entry])
        elif is_premature:
            self.note(name, f"{what} It was typed at the menu or the loading screen.", [entry])
        elif cause is entry:
            fix = "The game only logs an exception, so handle that case where it arises."
            self.fault(name, f"{what} It came from {entry.mod}. {fix}", [entry])
        else:
            fix = (
                "Match the handler's arguments."
                if isinstance(cause.event, RpcInvoked)
                else "Check that change."
            )
            why = f"Before it, {cause.mod} on {cause.peer} {cause.event.describe(self.names)}."
            self.fault(name, f"{what} {why} {fix}", [cause, entry])

    def _handled_call(self, failure: Entry) -> Entry | None:
        if failure.event.during != "RoutedRPC":
            return None
        return self._blame.latest(
            lambda each: isinstance(each.event, RpcHandled) and each.cause == failure.cause, failure.time
        )
