"""Choosing the few events that answer a question.

An event's score is its interest less its distance in the graph from what was asked about. Each event
worth telling that lies on the way adds one to the distance, and plumbing adds nothing.
"""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import networkx as nx

from harness.explain.why.graph import CLOSE, LOOSE, HappensBefore
from harness.explain.why.interest import MAJOR, MINOR, NOTABLE, PLAIN, SILENT, TROUBLE, interest, likeness
from harness.explain.why.questions import Question
from harness.run.stage import SERVER
from peers.game.detector import Finding
from peers.runtime.trace import Entry, Names

_ASKED = 0
"""A node of no entry, from which the searches start."""
_ROOT, _CERTAIN, _LEAST_SCORE = 100.0, 50.0, 1.5
_FINDINGS_MAX, _EVIDENCE_MAX, _HISTORY_MAX = 2, 6, 24
_OF_THE_OBJECT_ALONE = ("InstanceCreated", "InstanceRemoved", "OwnerChanged", "RecordDropped", "ZdoCreated")


class Told(NamedTuple):
    entry: Entry
    repeats: int
    """How many more like it bear on the question."""
    is_root: bool


class Cut:
    def __init__(self, past: HappensBefore, names: Names, question: Question) -> None:
        self._past, self._names, self._question = past, names, question
        self._entries = dict(past.entries)
        self._scores: dict[int, float] = {}
        self._starts: dict[int, float] = {}
        self._roots: set[int] = set()
        self._answer = 0
        self._uids = {uid for uid, label in names.labels.items() if label == question.label}
        self._start_from_question()
        self._look_ahead()
        self._look_back()

    def best(self, most: int) -> list[Told]:
        """At most this many events, oldest first. Repeats are told once, with their number."""
        groups: dict[Hashable, list[int]] = {}
        for number in sorted(self._scores, key=lambda number: (-self._scores[number], -number)):
            if self._scores[number] >= _LEAST_SCORE:
                # The write that answers the question is told beside the first that mattered.
                alike = number == self._answer, likeness(self._entries[number], self._names)
                groups.setdefault(alike, []).append(number)
        told = []
        for numbers in list(groups.values())[:most]:
            entry = self._entries[numbers[0]]
            burst = [entry.number] if entry.number == self._answer else self._burst_of(entry)
            is_root = entry.number in self._roots
            first = entry if is_root else self._entries[min(burst)]
            told.append(Told(first, len({*numbers, *burst}) - 1, is_root))
        return sorted(told)

    def _burst_of(self, entry: Entry) -> list[int]:
        """It and the events like it in the same microsecond, such as those of a loop."""
        alike, burst = likeness(entry, self._names), [entry.number]
        for step in (-1, 1):
            other = self._entries.get(entry.number + step)
            while other and other.time_us == entry.time_us:
                if other.kind == entry.kind and likeness(other, self._names) == alike:
                    burst.append(other.number)
                other = self._entries.get(other.number + step)
        return burst

    def _interest(self, number: int) -> float:
        entry, key = self._entries[number], self._question.key
        if number in self._past.routine:
            return SILENT
        if entry.kind == "ZdoWritten" and key and entry.event.key != key:
            return min(interest(entry, self._names), MINOR)
        return interest(entry, self._names)

    def _offer(self, number: int, score: float) -> None:
        self._scores[number] = max(score, self._scores.get(number, score))

    def _start(self, entry: Entry | None, distance: float = 0.0, score: float = 0.0) -> None:
        if entry:
            # A finding's evidence may be older than the kept trace.
            self._entries[entry.number] = entry
            self._starts[entry.number] = min(distance, self._starts.get(entry.number, distance))
            self._offer(entry.number, score or self._interest(entry.number) - distance)

    def _start_from_question(self) -> None:
        question = self._question
        for rank, finding in enumerate(question.findings[:_FINDINGS_MAX]):
            evidence = [self._first_of_its_kind(entry) for entry in finding.evidence[:_EVIDENCE_MAX]]
            for place, entry in enumerate(evidence):
                self._start(entry, score=(_CERTAIN - place if place else _ROOT) - rank)
                if uid := getattr(entry.event, "uid", None):
                    self._uids.add(uid)
            if not rank:
                self._roots.update(entry.number for entry in evidence[:1])
            self._start_from_subject(finding)
        for entry in (entry for note in question.notes for entry in note.evidence[:_EVIDENCE_MAX]):
            self._start(entry, LOOSE)
        for entry in question.events[-_EVIDENCE_MAX:]:
            self._start(entry, score=_CERTAIN)
        if question.label:
            self._start_from_object()
        elif question.peer:
            self._start_from_peer()

    def _first_of_its_kind(self, entry: Entry) -> Entry:
        """A patch may do the same thing on every call. The first time is the one that sets things off."""
        if entry.kind != "PatchActed":
            return entry
        same = [
            each
            for each in self._past.entries.values()
            if each.event == entry.event and (each.peer, each.mod) == (entry.peer, entry.mod)
        ]
        for each in same:
            self._offer(each.number, PLAIN)
        return same[0] if same else entry

    def _start_from_subject(self, finding: Finding) -> None:
        """What else befell the subject before it was found out. Evidence can only say what did happen."""
        history = self._about_subject(finding.subject, finding.time)
        since = min((entry.time for entry in finding.evidence), default=0.0)
        self._start_from_history([each for each in history if each.time >= since], LOOSE if since else CLOSE)
        troubles = {
            likeness(each, self._names) for each in finding.evidence if interest(each, self._names) == TROUBLE
        }
        kinds = {each.kind for each in finding.evidence}
        for entry in self._past.entries.values():
            if entry.kind in kinds and likeness(entry, self._names) in troubles:
                self._offer(entry.number, PLAIN)

    def _start_from_object(self) -> None:
        past, (key, peer) = self._past, (self._question.key, self._question.peer)
        uid = max(self._uids, key=lambda each: past.latest("data", SERVER, each), default=None)
        if key in ("owner", "instance"):
            answer = past.latest(key, peer, uid)
        else:
            answer = past.source_of_value(peer, uid, key) if key else 0
        self._answer = answer
        self._start(past.entries.get(answer), score=_CERTAIN)
        if not answer or not key:
            self._start(past.entries.get(past.latest("data", peer, uid)))
        # What never reached this copy may be just what the reader misses, so the rest counts too.
        history = [each for each in past.entries.values() if getattr(each.event, "uid", None) in self._uids]
        self._start_from_history(history, 2.0 if answer or self._question.findings else 0.5)

    def _start_from_peer(self) -> None:
        about = self._about_subject(self._question.peer)
        changes = [each for each in self._past.entries.values() if each.kind == "ConfigChanged"]
        changes = [each for each in changes if each.event.key == self._question.key]
        for peer in (self._question.peer, SERVER):
            for entry in [each for each in changes if each.peer == peer][-2:]:
                self._start(entry, score=_CERTAIN)
        self._start_from_history(about, 1.5 if changes else 0.0)

    def _about_subject(self, subject: str, until: float = float("inf")) -> list[Entry]:
        names = self._names

        def concerns(entry: Entry) -> bool:
            event = entry.event
            if (uid := getattr(event, "uid", None)) and names.object(uid) == subject:
                return True
            if entry.kind in _OF_THE_OBJECT_ALONE and not entry.mod:
                return False
            others = (getattr(event, field, None) for field in ("who", "to", "sender", "actor", "session"))
            return subject in (entry.peer, *(names.sessions.get(each, each) for each in others if each))

        return [entry for entry in self._past.entries.values() if entry.time <= until and concerns(entry)]

    def _start_from_history(self, entries: Iterable[Entry], distance: float = 0.0) -> None:
        worthy = [entry for entry in entries if self._interest(entry.number)]
        seen: set[Hashable] = set()
        for entry in reversed(worthy):
            if len(seen) < _HISTORY_MAX:
                seen.add(likeness(entry, self._names))
                self._start(entry, distance + 0.25 * (len(seen) - 1))

    def _search(
        self, view: "nx.DiGraph[int]", starts: dict[int, float], cost: Any, reach: float
    ) -> dict[int, float]:
        """Distances from several starts, each with a distance of its own."""
        graph = self._past.graph
        edges = [(_ASKED, number) for number in starts if number in graph]
        graph.add_node(_ASKED)
        graph.add_edges_from(edges if view is graph else [edge[::-1] for edge in edges])
        try:
            distances = nx.single_source_dijkstra_path_length(
                view, _ASKED, reach, lambda here, there, edge: cost(here, edge) if here else starts[there]
            )
        finally:
            graph.remove_node(_ASKED)
        return {number: distance for number, distance in distances.items() if number}

    def _look_ahead(self) -> None:
        """What came of the evidence: trouble that it set off, and the server's taking of its writes."""
        certain = {number: 0.0 for number in self._starts if self._scores[number] > TROUBLE}

        def cost(here: int, edge: dict[str, Any]) -> float | None:
            return (0.5 if self._interest(here) else 0.0) if edge["direct"] else None

        taken: set[Any] = set()
        for number, distance in sorted(self._search(self._past.graph, certain, cost, NOTABLE).items()):
            entry = self._entries[number]
            if entry.kind == "RecordReceived":
                is_asked = entry.peer in (SERVER, self._question.peer) and entry.event.uid in self._uids
                if is_asked and (entry.peer, entry.event.sender) not in taken:
                    taken.add((entry.peer, entry.event.sender))
                    self._offer(number, MAJOR - distance)
            else:
                self._offer(number, self._interest(number) - distance)
                if self._interest(number) >= TROUBLE:
                    self._start(entry, distance + 1)

    def _look_back(self) -> None:
        def cost(here: int, edge: dict[str, Any]) -> float:
            is_told = self._interest(here) >= PLAIN and self._starts.get(here) != 0
            return float(edge["cost"] + is_told)

        backwards = self._past.graph.reverse(copy=False)
        for number, distance in self._search(backwards, self._starts, cost, TROUBLE).items():
            self._offer(number, self._interest(number) - distance)
