"""A cause, in words."""

import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from harness.errors import ExpectationFailed, StepFailed
from harness.explain.why import questions
from harness.explain.why.questions import Question
from harness.files import printable
from harness.run.stage import SERVER
from peers.game.detector import Finding
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.explain.why.graph import HappensBefore
    from harness.scenario import RunResult
    from harness.world.world import World

LINES_MAX = 12
"""With the heading."""
_CAUSES_MAX, _FINDINGS_MAX, _TEXT_MAX, _SOON_SECONDS = 2, 8, 240, 5.0


class CauseLink(NamedTuple):
    """One line of a cause."""

    entry: Entry
    text: str
    is_root: bool

    def __str__(self) -> str:
        return f"{self.entry.time:9.3f} s  {self.text}{'  <- root cause' if self.is_root else ''}"


@dataclass(frozen=True)
class Cause:
    """The events that answer one question, oldest first. `str` gives at most twelve lines."""

    question: str
    links: tuple[CauseLink, ...]
    note: str = ""

    @property
    def entries(self) -> list[Entry]:
        return [link.entry for link in self.links]

    def __str__(self) -> str:
        lines = [*map(str, self.links), *filter(None, [self.note])]
        return "\n".join([f"Why: {self.question}", *(f"  {line}" for line in lines)])

    def to_json(self) -> dict[str, Any]:
        events = [
            {"number": entry.number, "time": entry.time, "kind": entry.kind, "text": text, "root": is_root}
            for entry, text, is_root in self.links
        ]
        return {"question": self.question, "events": events, "note": self.note}


def _one_line(text: str) -> str:
    return printable(text if len(text) <= _TEXT_MAX else f"{text[: _TEXT_MAX - 3]}...")


class Explainer:
    """Answers questions about a run that has ended. The graph is built for the first of them."""

    def __init__(self, world: "World", entries: Iterable[Entry] | None = None) -> None:
        self._world = world
        self._entries = world.trace if entries is None else entries
        self._names = world.trace.names

    @cached_property
    def _past(self) -> "HappensBefore":
        from harness.explain.why.graph import HappensBefore

        return HappensBefore(self._entries, self._names)

    @cached_property
    def _at_first_fault(self) -> "Explainer":
        return Explainer(self._world, self._world.judge.trace_at_first_fault)

    def _is_early(self, question: Question) -> bool:
        """Whether it is about a finding whose past only the copy made at the first fault still has."""
        early = self._world.judge.trace_at_first_fault
        if self._entries is early or not early or not question.findings or question.label or question.peer:
            return False
        has_lost_some = next(iter(self._entries)).number > early[0].number
        return has_lost_some and question.findings[0].time <= early[-1].time + _SOON_SECONDS

    def answer(self, question: Question) -> Cause:
        from harness.explain.why.cut import Cut

        if self._is_early(question):
            return self._at_first_fault.answer(question)
        oldest = next(iter(self._past.entries.values()), None)
        note = (
            f"(events before {oldest.time:.1f} s are no longer kept)" if oldest and oldest.number > 1 else ""
        )
        told = Cut(self._past, self._names, question).best(LINES_MAX - 1 - bool(note))
        remarked: set[str] = set()
        links = []
        for entry, repeats, is_root in told:
            who = f"{entry.peer} [{entry.mod}]: " if entry.mod else f"{entry.peer}: " if entry.peer else ""
            text = _one_line(who + entry.event.describe(self._names))
            text += f" (and {repeats:,} more like it)" if repeats else ""
            links.append(CauseLink(entry, text + printable("".join(self._remarks(entry, remarked))), is_root))
        nothing = "" if links else "nothing in the trace bears on it"
        return Cause(_one_line(question.heading), tuple(links), note or nothing)

    def causes(self, failure: Question | None = None) -> list[Cause]:
        """Of a failure, if any, and of the faults and expected findings. Those that overlap are one story."""
        judge = self._world.judge
        findings = judge.undeclared_faults()
        if not findings or failure:
            findings += [
                each
                for each in sorted(judge.findings, key=lambda finding: finding.severity)
                if each not in findings and any(wanted.covers(each) for wanted in judge.expected)
            ]
        stories = [failure] if failure else []
        for finding in findings[:_FINDINGS_MAX]:
            self._add_to(stories, finding)
        return [self.answer(self._with_notes(story)) for story in stories[:_CAUSES_MAX]]

    def _with_notes(self, story: Question) -> Question:
        """What the game itself did to the same objects, such as dropping a call, is part of the story."""
        uids = {getattr(entry.event, "uid", None) for entry in self.answer(story).entries} - {None}
        related = [
            finding
            for finding in self._world.judge.findings
            if finding.severity == "note"
            and not uids.isdisjoint(getattr(entry.event, "uid", None) for entry in finding.evidence)
        ]
        return dataclasses.replace(story, notes=tuple(related[-2:]))

    def causes_of(self, result: "RunResult") -> list[Cause]:
        script, failure = result.script, None
        if script.failed_expectation:
            failure = questions.about_expectation(self._world, script.failed_expectation.fields)
        elif not result.passed and (script.failed_step or not self._world.judge.undeclared_faults()):
            failure = questions.about_last_step(self._world)
        return self.causes(failure)

    def causes_of_test(self, error: Exception | None) -> list[Cause]:
        """A plain assertion is taken to be about the copy that the test read last."""
        world = self._world
        if error is None:
            return self.causes()
        if world.clues.unmet and isinstance(error, ExpectationFailed) and not isinstance(error, StepFailed):
            return self.causes(questions.about_expectation(world, world.clues.unmet.fields))
        if world.clues.looked_at and not isinstance(error, StepFailed):
            subject, viewer = [*world.clues.looked_at.items()][-1]
            return self.causes(questions.about_object(world, subject.label, viewer=str(viewer or SERVER)))
        return self.causes(questions.about_last_step(world))

    def _add_to(self, stories: list[Question], finding: Finding) -> None:
        alone = questions.about_findings([finding])
        own = {entry.number for entry in self.answer(alone).entries if entry.peer}
        for index, story in enumerate(stories):
            if self._is_early(alone) and not self._is_early(story):
                continue
            same_subject = finding.subject in (story.label, *(each.subject for each in story.findings))
            same_kind = finding.kind in (each.kind for each in story.findings)
            if same_kind and not same_subject:
                return
            same_culprit = _culprit(finding) in filter(None, map(_culprit, story.findings))
            if (
                same_subject
                or same_culprit
                or not own.isdisjoint(entry.number for entry in self.answer(story).entries)
            ):
                heading = story.heading if len(story.findings) > 1 else f"{story.heading}, {alone.heading}"
                stories[index] = dataclasses.replace(
                    story, heading=heading, findings=(*story.findings, finding)
                )
                return
        stories.append(alone)

    def _remarks(self, entry: Entry, remarked: set[str]) -> Iterator[str]:
        """Where two peers meet, as at a handoff or a refusal, how the second's mods differ."""
        event, session = entry.event, self._names.session
        if entry.kind == "OwnerChanged" and event.new:
            peer, others = session(event.new), [session(event.old)] if event.old else list(self._world.peers)
        elif entry.kind == "JoinRefused":
            peer, others = event.who, [entry.peer]
        elif entry.kind == "HandlerFailed" and entry.mod and (sender := self._sender_behind(entry)):
            peer, others = sender, [entry.peer]
        elif entry.kind == "RpcDropped" and event.reason == "no handler":
            peer, others = entry.peer, [session(event.sender)]
        else:
            return
        if peer not in self._world.peers or peer in remarked:
            return
        own = self._mods(peer, entry)
        theirs = {mod: version for other in others for mod, version in self._mods(other, entry).items()}
        if entry.kind == "OwnerChanged" and not event.old:
            clients = {mod for other in others if other != SERVER for mod in self._mods(other, entry)}
            theirs = {mod: version for mod, version in theirs.items() if mod in clients}
        lacks = [self._name(mod) for mod in theirs if mod not in own]
        differs = [
            f"{self._name(mod)} {own[mod]}, not {theirs[mod]}"
            for mod in own
            if theirs.get(mod, own[mod]) != own[mod]
        ]
        for verb, mods in (("lacks", lacks), ("has", differs)):
            if mods:
                remarked.add(peer)
                yield f"; {peer} {verb} {_some(mods)}"

    def _sender_behind(self, entry: Entry) -> str:
        cause = self._past.entries.get(entry.cause)
        return str(cause.event.sender) if cause and cause.kind == "MessageReceived" else ""

    @cached_property
    def _starts(self) -> list[Entry]:
        return [entry for entry in self._past.entries.values() if entry.kind == "ProcessStarted"]

    def _mods(self, peer: str, at: Entry) -> dict[str, str]:
        """Versions by id, as the peer ran them at the time."""
        if starts := [each for each in self._starts if each.peer == peer and each.number < at.number]:
            return dict(mod.partition("@")[::2] for mod in starts[-1].event.mods)
        installed = self._world.peers[peer].mods if peer in self._world.peers else []
        return {mod.id: str(mod.version) for mod in installed}

    def _name(self, mod_id: str) -> str:
        mod = self._world.mods_in_play.get(mod_id)
        return mod.name if mod else mod_id


def _culprit(finding: Finding) -> str:
    return finding.evidence[0].mod if finding.evidence else ""


def _some(names: Iterable[str], most: int = 3) -> str:
    listed = list(names)
    return ", ".join(listed[:most]) + (f" and {len(listed) - most} more" if len(listed) > most else "")


def why(world: "World", about: str | Finding) -> Cause:
    """The few events that led to a finding, or to a value such as `"fire.fuel"` or `"fire.owner@astrid"`."""
    if isinstance(about, Finding):
        return Explainer(world).answer(questions.about_findings([about]))
    return Explainer(world).answer(questions.parse_question(world, about))
