"""The top of the page, in plain HTML: the verdict, refusals, findings and causes."""

import html
from typing import TYPE_CHECKING, NamedTuple

from harness.explain.judgement import Judgement
from harness.explain.report.budget import clip
from harness.explain.report.refusals import Refusal
from harness.files import printable
from peers.game.detector import Finding
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.world.world import World

_ITEMS_MAX, _OPEN_MAX = 40, 3


class Moment(NamedTuple):
    """Where a click on a finding or a refusal leads."""

    time: float
    entries: tuple[Entry, ...]
    text: str


def as_text(text: str) -> str:
    return html.escape(printable(clip(text, 1000)))


def as_list(items: list[str], tag: str = "ul") -> str:
    more = [f"... and {len(items) - _ITEMS_MAX:,} more"] if len(items) > _ITEMS_MAX else []
    rows = "".join(f"<li>{item}</li>" for item in items[:_ITEMS_MAX] + more)
    return f"<{tag}>{rows}</{tag}>" if items else ""


def _folded(summary: str, items: list[str]) -> str:
    return f"<details><summary>{summary}: {len(items):,}</summary>{as_list(items)}</details>" * bool(items)


def _source(source: str | None) -> str:
    return f' <code class="source">{as_text(source)}</code>' if source else ""


class Header:
    def __init__(self, world: "World", outcome: Judgement, refusals: list[Refusal]) -> None:
        self._world, self._outcome = world, outcome
        self.moments: list[Moment] = []
        self.parts = self._verdict() | {
            "grounds": self._grounds(),
            "refusals": self._refusals(refusals),
            "findings": self._findings(),
            "causes": self._causes(),
        }

    def _verdict(self) -> dict[str, str]:
        outcome = self._outcome
        verdict = "failed" if outcome.failures else "passed"
        verdict = outcome.assessment.verdict if outcome.assessment else verdict
        faults = sum(finding.severity == "fault" for finding in self._world.findings)
        if verdict == "passed" and faults:
            words = f"Passed, with {faults} declared fault{'s' * (faults > 1)}"
            return {"outcome": "declared", "verdict": words}
        return {"outcome": verdict, "verdict": verdict.capitalize()}

    def _grounds(self) -> str:
        if (assessment := self._outcome.assessment) is None:
            return ""
        parts = [
            f"{as_text(f'{part.mod}: {part.name}')}{_source(part.source)}, calls: {part.calls:,}"
            for part in sorted(assessment.ran, key=lambda part: part.calls > 0)
        ]
        gaps = [
            f"{as_text(gap.name)}{_source(gap.source)}, {'reached' if gap.reached else 'not reached'}"
            for gap in assessment.gaps
        ]
        lines = as_list([*map(as_text, assessment.lines())])
        return lines + _folded("The mods' parts", parts) + _folded("What zdolab lacks", gaps)

    def _button(self, moment: Moment, heading: str, rest: str) -> str:
        self.moments.append(moment)
        return (
            f'<button data-moment="{len(self.moments) - 1}" title="Go to this moment">'
            f"<strong>{as_text(heading)}</strong> {rest}</button>"
        )

    def _refusals(self, refusals: list[Refusal]) -> str:
        items = []
        for refusal in refusals:
            entry, status = refusal.entry, f" with {refusal.status}" * bool(refusal.status)
            heading = f"Refused {entry.event.who}{status}, by {entry.peer} at {entry.time:.2f} s:"
            reasons = as_text("; ".join(refusal.reasons) or "no reason was given")
            items.append(self._button(Moment(entry.time, (entry,), heading), heading, reasons))
        return as_list(items[:_OPEN_MAX]) + _folded("Other refusals", items[_OPEN_MAX:])

    def _findings(self) -> str:
        world, failures = self._world, self._outcome.failures
        findings = sorted(world.findings, key=lambda finding: str(finding) not in failures)
        told = set(map(str, findings))
        serious = [self._failure(each) for each in failures if each not in told]
        serious += [self._finding(each) for each in findings if each.severity == "fault"]
        rest = serious[_OPEN_MAX:] + [f"<strong>Warning:</strong> {as_text(each)}" for each in world.warnings]
        rest += [self._finding(each) for each in findings if each.severity != "fault"]
        summary = f"{'Other findings' if serious else 'Notes'} and warnings"
        return as_list(serious[:_OPEN_MAX]) + _folded(summary, rest)

    def _failure(self, text: str) -> str:
        entries = [entry for cause in self._outcome.causes[:1] for entry in reversed(cause.entries)]
        return self._button(Moment(self._world.now, tuple(entries), text), "Failure:", as_text(text))

    def _finding(self, finding: Finding) -> str:
        label = "Inconclusive" if finding.gap else finding.severity.capitalize()
        heading = f"{label} {finding.kind} ({finding.subject}) at {finding.time:.2f} s:"
        moment = Moment(finding.time, finding.evidence, finding.message)
        return self._button(moment, heading, as_text(finding.message) + _source(finding.source))

    def _causes(self) -> str:
        parts, number = [], 0
        for cause in self._outcome.causes:
            rows = []
            for entry, text, is_root in cause.links:
                number += 1
                source = self._world.trace.origin(entry).source
                badges = _source(None if source and source in text else source)
                badges += ' <strong class="root">root cause</strong>' * is_root
                rows.append(
                    f'<button data-mark="{number - 1}" title="Move the time slider here">'
                    f'<span class="mark">{number}</span>'
                    f'<span class="time">{entry.time:.3f} s</span>'
                    f"<span>{as_text(text)}{badges}</span></button>"
                )
            note = f'<p class="quiet">{as_text(cause.note)}</p>' * bool(cause.note)
            heading = f"<h2>Why: {as_text(cause.question)}</h2>"
            parts.append(f'<section class="cause">{heading}{as_list(rows, "ol")}{note}</section>')
        return "".join(parts)
