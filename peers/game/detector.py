"""The base of detectors and of mods' invariants: observers that see every peer and change nothing."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Protocol, TypeVar, cast

from peers.runtime.trace import Entry, Trace

if TYPE_CHECKING:
    from peers.game.game import Game

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")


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
    games_own: bool = False
    """A note of something that the game does without any mod."""
    source: str | None = None
    """`File.cs:12`, where the mod did it, if that is known."""
    gap: str | None = None
    """For a fault that traces to something which zdolab lacks, that thing. It is then not the mod's."""

    def __str__(self) -> str:
        label = "inconclusive" if self.gap else self.severity
        return f"{label} {self.kind} ({self.subject}) at {self.time:.2f} s: {self.message}"


class Observed(Protocol):
    """A run, as a detector sees it."""

    trace: Trace

    @property
    def now(self) -> float: ...
    @property
    def games(self) -> dict[str, "Game"]: ...
    def game(self, name: str) -> "Game | None": ...
    def report(self, finding: Finding) -> None: ...
    def has_reported(self, kind: str, severity: str, subject: str) -> bool: ...
    def after(self, seconds: float, function: Callable[[], object]) -> None: ...
    def shared(self, helper: Callable[["Observed"], T]) -> T: ...
    def guard(self, kind: str, function: F) -> F: ...


def on(*kinds: type) -> Callable[[F], F]:
    """Call this detector method with each trace entry of these event types, as it happens."""

    def mark(method: F) -> F:
        method.event_kinds = kinds  # type: ignore[attr-defined]
        return method

    return mark


@lru_cache(maxsize=256)
def _marked_methods(detector: Any) -> list[tuple[str, tuple[type, ...]]]:
    marks = ((name, getattr(getattr(detector, name), "event_kinds", ())) for name in dir(detector))
    return [(name, kinds) for name, kinds in marks if kinds]


class Detector:
    """Subclass it, name a `kind`, and mark methods with `on`. One instance watches one run.

    It may read any peer's state. It must change none, and call no method that a mod may have patched.
    """

    kind: ClassVar[str]
    poll_seconds: ClassVar[float | None] = None
    """How often to call `poll`, if at all."""

    def __init__(self, run: Observed, kind: str) -> None:
        self.run = run
        self.trace = run.trace
        self.names = run.trace.names
        self._kind = kind
        for name, kinds in _marked_methods(cast(Any, type(self))):
            run.trace.subscribe(run.guard(kind, getattr(self, name)), *kinds)
        self.start()

    @property
    def now(self) -> float:
        return self.run.now

    @property
    def games(self) -> dict[str, "Game"]:
        """The running process of each peer, by name. Some may be in the menu: test `in_world`."""
        return self.run.games

    def game_of(self, name: str) -> "Game | None":
        """A peer's process, if it is in the world."""
        game = self.run.game(name)
        return game if game and game.in_world else None

    def subject(self, uid: tuple[int, int]) -> str:
        """An object's label, or else its prefab: a name that stays the same when a run is shrunk."""
        return self.names.labels.get(uid) or self.names.prefabs.get(uid, "object")

    def after(self, seconds: float, function: Callable[[], object]) -> None:
        """Call `function` once, later, unless the run has ended by then."""
        self.run.after(seconds, self.run.guard(self._kind, function))

    def start(self) -> None:
        """Set up state."""

    def poll(self) -> None:
        """Called every `poll_seconds`."""

    def settled(self) -> None:
        """Called at the end of each `settle`, when nothing is in flight."""

    def finish(self) -> None:
        """Called once, when the run ends. Messages may still be in flight."""

    def has_fault(self, subject: str) -> bool:
        """Whether a further fault about `subject` would be dropped, and so is not worth working out."""
        return self.run.has_reported(self._kind, "fault", subject)

    def has_note(self, subject: str) -> bool:
        return self.run.has_reported(self._kind, "note", subject)

    def fault(self, subject: str, message: str, evidence: Iterable[Entry | None] = ()) -> None:
        """Report what a mod caused. Repeats for one subject are dropped."""
        self.run.report(Finding(self._kind, "fault", subject, self.now, message, _distinct(evidence)))

    def note(self, subject: str, message: str, evidence: Iterable[Entry | None] = ()) -> None:
        """Report what is only worth knowing."""
        self.run.report(Finding(self._kind, "note", subject, self.now, message, _distinct(evidence)))

    def games_own(self, subject: str, message: str, evidence: Iterable[Entry | None] = ()) -> None:
        """Report, as a note, what the game does without any mod."""
        text = f"The game's own: {message}"
        self.run.report(Finding(self._kind, "note", subject, self.now, text, _distinct(evidence), True))


def _distinct(evidence: Iterable[Entry | None]) -> tuple[Entry, ...]:
    return tuple({entry.number: entry for entry in evidence if entry}.values())
