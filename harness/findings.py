"""A run's detectors, what they found, and which findings the test has declared."""

from typing import TYPE_CHECKING, NamedTuple

from harness.detectors import DETECTORS
from harness.errors import unknown_name
from netem import to_us
from peers.runtime.detector import Detector, Finding

if TYPE_CHECKING:
    from harness.stage import Stage

FINDINGS_PER_KIND_MAX = 100


class Declared(NamedTuple):
    kind: str
    subject: str | None = None

    def covers(self, finding: Finding) -> bool:
        return finding.kind == self.kind and self.subject in (None, finding.subject)


class Judge:
    def __init__(self, stage: "Stage") -> None:
        self.findings: list[Finding] = []
        self.expected: list[Declared] = []
        self.allowed: list[Declared] = []
        self.detectors: dict[str, Detector] = {}
        self._stage = stage
        self._subjects: dict[tuple[str, str], set[str]] = {}
        self._finished = False

    def add(self, cls: type[Detector], kind: str) -> None:
        if kind in self.detectors:
            return
        self.detectors[kind] = detector = cls(self._stage, kind)
        if cls.poll_seconds:
            kernel, period_us = self._stage.kernel, to_us(cls.poll_seconds)

            def poll() -> None:
                alarm.ring_by(kernel.now_us + period_us)
                detector.poll()

            alarm = kernel.alarm(poll)
            alarm.ring_by(kernel.now_us + period_us)

    def report(self, finding: Finding) -> None:
        subjects = self._subjects.setdefault((finding.kind, finding.severity), set())
        room = len(subjects) < FINDINGS_PER_KIND_MAX or finding.subject in self._stage.objects
        if finding.subject not in subjects and room:
            subjects.add(finding.subject)
            self.findings.append(finding)

    def check_kind(self, kind: str) -> None:
        if kind not in self.detectors:
            known = [*self.detectors, *(detector.kind for detector in DETECTORS)]
            if kind not in known:
                raise unknown_name("kind of finding", kind, known)

    def settled(self) -> None:
        for detector in self.detectors.values():
            detector.settled()

    def finish(self) -> None:
        if not self._finished:
            self._finished = True
            for detector in self.detectors.values():
                detector.finish()

    def undeclared_faults(self) -> list[Finding]:
        declared = self.expected + self.allowed
        faults = [finding for finding in self.findings if finding.severity == "fault"]
        return [fault for fault in faults if not any(each.covers(fault) for each in declared)]

    def complaints(self) -> list[str]:
        """Why the findings fail the test: faults nobody declared, and expected findings that are missing."""
        missing = [each for each in self.expected if not any(map(each.covers, self.findings))]
        return [str(fault) for fault in self.undeclared_faults()] + [
            f"expected a finding {kind}{f' ({subject})' if subject else ''}, and there was none"
            for kind, subject in missing
        ]
