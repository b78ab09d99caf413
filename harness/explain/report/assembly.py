"""Putting the page together. The verdict and the cause are plain HTML; a script draws the rest."""

import base64
import hashlib
import html
from importlib.metadata import version
from importlib.resources import files
from string import Template
from typing import TYPE_CHECKING, Any

from harness.explain.judgement import Judgement
from harness.explain.recorder import Recorder
from harness.explain.report.budget import clip, to_ms, to_script
from harness.explain.report.ground import Ground
from harness.explain.report.messages import Messages
from harness.explain.report.objects import Objects
from harness.explain.report.peers import Peers
from harness.explain.wiretap import tap_links
from harness.files import printable
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.world.world import World

_SCRIPTS = ("common", "timeline", "map", "messages", "traffic", "peers", "start")
_ITEMS_MAX, _OPEN_MAX = 40, 3


def _asset(name: str) -> str:
    return files(__package__).joinpath("page", name).read_text(encoding="utf-8")


def _text(text: str) -> str:
    return html.escape(printable(clip(text, 1000)))


def _list(items: list[str], tag: str = "ul") -> str:
    more = [f"... and {len(items) - _ITEMS_MAX:,} more"] if len(items) > _ITEMS_MAX else []
    return (
        f"<{tag}>{''.join(f'<li>{item}</li>' for item in items[:_ITEMS_MAX] + more)}</{tag}>" if items else ""
    )


class ReportRecorder(Recorder):
    def __init__(self, world: "World") -> None:
        super().__init__(world)
        self._objects, self._ground = Objects(world), Ground(world)
        self._messages, self._peers = Messages(world), Peers(world)
        tap_links(world, self.guarded(self._messages.tap))

    def record(self, entry: Entry) -> None:
        self._objects.record(entry)
        self._ground.record(entry)
        self._messages.record(entry)
        self._peers.record(entry)

    def page(self, outcome: Judgement) -> str:
        world, left_out = self.world, list[str]()
        data = to_script(self._data(outcome, left_out))
        script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
        faults = sum(finding.severity == "fault" for finding in world.findings)
        declared = f", with {faults} declared fault{'s' * (faults > 1)}" if faults else ""
        facts = (
            f"seed {world.seed}, game {world.game}, {world.now:.1f} simulated seconds, "
            f"{world.trace.count:,} events, digest {world.digest}, zdolab {version('zdolab')}"
        )
        return Template(_asset("page.html")).substitute(
            title=_text(outcome.title),
            outcome="failed" if outcome.failures else "declared" if faults else "passed",
            verdict="Failed" if outcome.failures else f"Passed{declared}",
            facts=_text(facts),
            findings=self._findings(outcome),
            causes=_causes(outcome),
            left_out=_list([*map(_text, left_out)])
            or "<p>Nothing but pings, which the diagram never shows.</p>",
            shortened='<a href="#left-out">This page leaves some of the run out.</a>' * bool(left_out),
            style=_asset("style.css"),
            data=data,
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )

    def _findings(self, outcome: Judgement) -> str:
        findings = sorted(self.world.findings, key=lambda finding: str(finding) not in outcome.failures)
        told = set(map(str, findings))
        failures = [
            f"<strong>Failure:</strong> {_text(each)}" for each in outcome.failures if each not in told
        ]
        shown: dict[str, list[str]] = {"fault": [], "note": []}
        for finding in findings:
            name = (
                f"{finding.severity.capitalize()} {finding.kind} ({finding.subject}) at {finding.time:.2f} s:"
            )
            shown[finding.severity].append(f"<strong>{_text(name)}</strong> {_text(finding.message)}")
        warnings = [f"<strong>Warning:</strong> {_text(each)}" for each in self.world.warnings]
        first = (failures + shown["fault"])[:_OPEN_MAX]
        rest = (failures + shown["fault"])[_OPEN_MAX:] + warnings + shown["note"]
        summary = f"{'Other findings' if first else 'Notes'} and warnings: {len(rest):,}"
        more = f"<details><summary>{summary}</summary>{_list(rest)}</details>"
        return _list(first) + more * bool(rest)

    def _data(self, outcome: Judgement, left_out: list[str]) -> dict[str, Any]:
        world = self.world
        self._objects.take_new()
        self._ground.take_new()
        peers = {name: index for index, name in enumerate(world.peers)}
        links = [link for cause in outcome.causes for link in cause.links]
        told = [link.entry for link in sorted(links, key=lambda link: not link.is_root)]
        evidence = [entry for finding in world.findings for entry in finding.evidence]
        involved = [uid for entry in told + evidence if (uid := getattr(entry.event, "uid", None))]
        objects = self._objects.data(involved, peers, left_out)
        places = {each["name"]: index for index, each in enumerate(objects)}
        times = sorted(entry.time for entry in told) or [world.now]
        marks = [
            {
                "time": to_ms(entry.time_us),
                "peer": peers.get(entry.peer or getattr(entry.event, "actor", ""), -1),
                "object": places.get(self.names.object(uid), -1)
                if (uid := getattr(entry.event, "uid", None))
                else -1,
                "key": getattr(entry.event, "key", ""),
                "root": is_root,
                "text": text,
            }
            for entry, text, is_root in links
        ]
        return {
            "end": max(1, to_ms(world.kernel.now_us)),
            "marks": marks,
            "objects": objects,
            "map": self._ground.data(involved, peers, left_out),
            "messages": self._messages.rows(times, peers, places, left_out),
            "traffic": self._messages.traffic(peers, left_out),
            "peers": self._peers.data(left_out),
        }


def _causes(outcome: Judgement) -> str:
    parts, number = [], 0
    for cause in outcome.causes:
        rows = []
        for entry, text, is_root in cause.links:
            number += 1
            badge = ' <strong class="root">root cause</strong>' * is_root
            rows.append(
                f'<button data-mark="{number - 1}" title="Move the time slider here">'
                f'<span class="mark">{number}</span>'
                f'<span class="time">{entry.time:.3f} s</span><span>{_text(text)}{badge}</span></button>'
            )
        note = f'<p class="quiet">{_text(cause.note)}</p>' * bool(cause.note)
        parts.append(
            f'<section class="cause"><h2>Why: {_text(cause.question)}</h2>{_list(rows, "ol")}{note}</section>'
        )
    return "".join(parts)
