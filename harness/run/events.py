"""The harness's own events."""

from typing import NamedTuple

from peers.runtime.trace import Names


class StepStarted(NamedTuple):
    actor: str
    """The peer that acts; empty for the world."""
    verb: str
    arguments: dict[str, str]

    def describe(self, names: Names) -> str:
        details = ", ".join(f"{name} {value}" for name, value in self.arguments.items())
        return (f"{self.actor}: " if self.actor else "") + self.verb + (f" ({details})" if details else "")


class StepSkipped(NamedTuple):
    """An optional step could not be done."""

    verb: str
    reason: str

    def describe(self, names: Names) -> str:
        return f"skipped {self.verb}: {self.reason}"


class Settled(NamedTuple):
    def describe(self, names: Names) -> str:
        return "settled"
