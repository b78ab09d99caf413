"""The world's verb that waits for an event."""

from typing import Annotated, Any

import trio

from harness.arguments.kinds import Seconds, number
from harness.errors import StepFailed
from harness.judging.event_filter import EVENT_FILTER
from harness.verbs.registry import world_verb
from peers.runtime.trace import Entry


@world_verb
async def wait_until(
    self: Any,
    event: Annotated[Any, EVENT_FILTER],
    count: Annotated[int, number(1, 100_000, whole=True)] = 1,
    timeout: Seconds = 60,
) -> None:
    """Wait until the run has had `count` such events, and go on at that very moment."""
    seen, enough = len(event.select(self)), trio.Event()

    def watch(entry: Entry) -> None:
        nonlocal seen
        if not enough.is_set() and any(event.among(self, [entry])) and (seen := seen + 1) == count:
            self.wake(enough)

    if seen < count:
        self.trace.subscribe(watch)
        with trio.move_on_after(timeout):
            await enough.wait()
        enough.set()
    if seen < count:
        raise StepFailed(f"{seen} of {count} events {event} came within {timeout:g} s")
