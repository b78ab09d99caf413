"""A run's detectors, what they found, and which findings the test has declared."""

import itertools
import traceback
from collections.abc import Callable
from heapq import heappop, heappush
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from harness.detectors import DETECTORS
from harness.detectors.root_causes import one_for_each_cause
from harness.errors import BadInput, unknown_name
from harness.judging.gap_tracing import GapTracer
from netem import to_us
from peers.game import Game
from peers.game.detector import Detector, Finding, Observed
from peers.runtime.events import ProcessStarted
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.run.stage import Stage

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
FINDINGS_PER_KIND_MAX = 100
POLL_SECONDS_MIN = 0.001
COMPARISON_KINDS = (
    "depends-on-owner",
    "depends-on-server",
    "depends-on-bystander",
    "depends-on-interruption",
)
_SHIPPED_KINDS = frozenset([*(detector.kind for detector in DETECTORS), *COMPARISON_KINDS])


class Declared(NamedTuple):
    kind: str
    subject: str | None = None

    def covers(self, finding: Finding) -> bool:
        return finding.kind == self.kind and self.subject in (None, finding.subject)


def _check_detector(cls: Any) -> None:
    if not (isinstance(cls, type) and issubclass(cls, Detector)):
        raise BadInput(f"a detector is a subclass of Detector, not {cls!r}")
    if not isinstance(getattr(cls, "kind", None), str):
        raise BadInput(f"{cls.__name__} needs a `kind`, the name that its findings go by")
    if cls.poll_seconds is not None and not cls.poll_seconds >= POLL_SECONDS_MIN:
        raise BadInput(f"{cls.__name__}'s poll_seconds is {cls.poll_seconds}; use {POLL_SECONDS_MIN} or more")


class Judge:
    """Holds the detectors, and is the run as they see it."""

    def __init__(self, stage: "Stage") -> None:
        self.trace = stage.trace
        self.findings: list[Finding] = []
        self.expected: list[Declared] = []
        self.allowed: list[Declared] = []
        self.detectors: dict[str, Detector] = {}
        self.trace_at_first_fault: list[Entry] = []
        """What the trace then kept, so that an early fault in a long run can still be explained."""
        self._stage = stage
        self._subjects: dict[tuple[str, str], set[str]] = {}
        self._helpers: dict[object, Any] = {}
        self._deadlines: list[tuple[int, int, Callable[[], object]]] = []
        self._serial = itertools.count()
        self._alarm = stage.kernel.alarm(self._ring)
        self._finished = False
        self.gap_tracer = GapTracer(stage)
        self.loaded_mods: set[str] = set()
        self.trace.subscribe(self._note_mods, ProcessStarted)

    def _note_mods(self, entry: Entry) -> None:
        self.loaded_mods.update(mod.rpartition("@")[0] for mod in entry.event.mods)

    @property
    def now(self) -> float:
        return self._stage.now

    @property
    def games(self) -> dict[str, Game]:
        return self._stage.games

    def game(self, name: str) -> Game | None:
        peer = self._stage.peers.get(name)
        return peer.machine.game if peer else None

    def shared(self, helper: Callable[[Observed], T]) -> T:
        """This run's one instance of a class that several detectors use."""
        if helper not in self._helpers:
            self._helpers[helper] = helper(self)
        return cast(T, self._helpers[helper])

    def after(self, seconds: float, function: Callable[[], object]) -> None:
        due_us = self._stage.kernel.now_us + max(1, to_us(seconds))
        heappush(self._deadlines, (due_us, next(self._serial), function))
        self._alarm.ring_by(due_us)

    def _ring(self) -> None:
        deadlines, now_us = self._deadlines, self._stage.kernel.now_us
        while deadlines and deadlines[0][0] <= now_us:
            heappop(deadlines)[2]()
        if deadlines:
            self._alarm.ring_by(deadlines[0][0])

    def guard(self, kind: str, function: F) -> F:
        """Make an error in a user's detector a fault, where the game would catch it and blame a mod."""
        if kind in _SHIPPED_KINDS:
            return function

        def guarded(*entry: Entry) -> None:
            try:
                function(*entry)
            except Exception as error:
                frame = traceback.extract_tb(error.__traceback__)[-1]
                place = f"{PurePath(frame.filename).name}:{frame.lineno}"
                message = f"The detector raised {type(error).__name__} at {place}: {error}"
                self.report(Finding(kind, "fault", "the detector itself", self.now, message, entry))

        return cast(F, guarded)

    def add(self, cls: type[Detector], mod: str = "") -> None:
        """Start a detector, or one of `mod`'s invariants. Adding it again changes nothing."""
        _check_detector(cls)
        kind = f"{mod}.{cls.kind}" if mod else cls.kind
        if kind in self.detectors:
            if (present := type(self.detectors[kind])).__qualname__ != cls.__qualname__:
                raise BadInput(f"{present.__name__} has the kind {kind!r}; give {cls.__name__} another")
            return
        self.detectors[kind] = detector = cls(self, kind)
        if period := cls.poll_seconds:
            look = self.guard(kind, detector.poll)

            def poll() -> None:
                self.after(period, poll)
                look()

            self.after(period, poll)

    def has_reported(self, kind: str, severity: str, subject: str) -> bool:
        """Whether a finding would be dropped, as a repeat or as one too many of its kind."""
        subjects = self._subjects.get((kind, severity), ())
        full = len(subjects) >= FINDINGS_PER_KIND_MAX and subject not in self._stage.objects
        return full or subject in subjects

    def report(self, finding: Finding) -> None:
        if not self.has_reported(finding.kind, finding.severity, finding.subject):
            self._subjects.setdefault((finding.kind, finding.severity), set()).add(finding.subject)
            self.findings.append(self.gap_tracer.attribute(finding))
            if finding.severity == "fault" and not self.trace_at_first_fault:
                self.trace_at_first_fault = list(self.trace)

    def check_kind(self, kind: str) -> None:
        if kind not in self.detectors and kind not in _SHIPPED_KINDS:
            raise unknown_name("kind of finding", kind, sorted({*self.detectors, *_SHIPPED_KINDS}))

    def settled(self) -> None:
        for kind, detector in self.detectors.items():
            self.guard(kind, detector.settled)()

    def finish(self) -> None:
        if self.trace.halted:
            raise self.trace.halted
        if not self._finished:
            self._finished = True
            for kind, detector in self.detectors.items():
                self.guard(kind, detector.finish)()

    def undeclared_faults(self) -> list[Finding]:
        declared = self.expected + self.allowed
        faults = [finding for finding in self.findings if finding.severity == "fault"]
        return [fault for fault in faults if not any(each.covers(fault) for each in declared)]

    def missing(self) -> list[Declared]:
        return [each for each in self.expected if not any(map(each.covers, self.findings))]

    def complaints(self) -> list[str]:
        """Why the findings fail the test: faults nobody declared, and expected findings that are missing."""
        return [str(fault) for fault in one_for_each_cause(self.undeclared_faults())] + [
            f"expected a finding {kind}{f' ({subject})' if subject else ''}, and there was none"
            for kind, subject in self.missing()
        ]
