"""The base of detectors and of mods' invariants: observers that see every peer and change nothing."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Protocol, TypeVar

from peers.runtime.trace import Entry, Trace

if TYPE_CHECKING:
    from peers.game.game import Game

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True, slots=True)
class Finding:
    kind: str
    severity: Literal["fault", "note"]
    """A fault is a mod's doing, and fails the test. A note does not."""
    subject: str
    time: float
    message: str
    evidence: tuple[Entry, ...] = ()
    """The events that show it, the root cause first."""

    def __str__(self) -> str:
        return f"{self.severity} {self.kind} ({self.subject}) at {self.time:.2f} s: {self.message}"


class Observed(Protocol):
    """A run, as a detector sees it."""

    trace: Trace

    @property
    def now(self) -> float: ...
    @property
    def games(self) -> dict[str, "Game"]: ...
    def report(self, finding: Finding) -> None: ...


def on(*kinds: type) -> Callable[[F], F]:
    """Call this detector method with each trace entry of these event types, as it happens."""

    def mark(method: F) -> F:
        method.event_kinds = kinds  # type: ignore[attr-defined]
        return method

    return mark


class Detector:
    """Subclass it, name a `kind`, and mark methods with `on`. One instance watches one run."""

    kind: ClassVar[str]
    poll_seconds: ClassVar[float | None] = None
    """How often to call `poll`, if at all."""

    def __init__(self, run: Observed, kind: str) -> None:
        self.run = run
        self.trace = run.trace
        self.names = run.trace.names
        self._kind = kind
        for name in dir(type(self)):
            if kinds := getattr(getattr(type(self), name), "event_kinds", None):
                run.trace.subscribe(getattr(self, name), *kinds)
        self.start()

    @property
    def now(self) -> float:
        return self.run.now

    @property
    def games(self) -> dict[str, "Game"]:
        """The running process of each peer, by name. Some may be in the menu: test `in_world`."""
        return self.run.games

    def start(self) -> None:
        """Set up state."""

    def poll(self) -> None:
        """Called every `poll_seconds`."""

    def settled(self) -> None:
        """Called at the end of each `settle`, when nothing is in flight."""

    def finish(self) -> None:
        """Called once, when the run ends. Messages may still be in flight."""

    def fault(self, subject: str, message: str, evidence: Iterable[Entry] = ()) -> None:
        """Report what a mod caused. Repeats for one subject are dropped."""
        self.run.report(Finding(self._kind, "fault", subject, self.now, message, tuple(evidence)))

    def note(self, subject: str, message: str, evidence: Iterable[Entry] = ()) -> None:
        """Report what the game does by itself, or what is only worth knowing."""
        self.run.report(Finding(self._kind, "note", subject, self.now, message, tuple(evidence)))
