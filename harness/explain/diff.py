"""Where two runs first part, from their trace files."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from harness.explain.trace_file import Row, TraceReader
from harness.files import printable
from netem import SECOND_US
from peers.game.events import show

_BEFORE, _AFTER, _ROWS_MAX, _DEEDS_MAX, _TEXT_MAX = 3, 5, 8, 50_000, 200
_TRAFFIC = (
    "MessageSent", "MessageReceived", "Resent", "RecordReceived", "ZdoMoved", "ZdoWritten", "AreaMoved",
    "ZoneLoaded", "ZoneUnloaded", "InstanceCreated", "Logged", "Settled", "ClockSet",
)  # fmt: skip
_SIDES = "A", "B"


def _line(row: Row) -> str:
    who = f"{row['peer']} [{row['mod']}]: " if row["mod"] else f"{row['peer']}: " if row["peer"] else ""
    return f"{row['time_us'] / SECOND_US:9.3f} s  {who}{row['text'][:_TEXT_MAX]}"


def _identity(row: Row) -> tuple[Any, ...]:
    """Entry numbers are left out, since one more line in a start-up log shifts them all."""
    return row["time_us"], row["peer"], row["mod"], row["kind"], row["event"] | {"crc": None}


def _is_deed(row: Row) -> bool:
    return row["kind"] not in _TRAFFIC and not str(row.get("object")).startswith("_ZoneCtrl(")


class _Run:
    """One side, read once. It gathers what the run was given, what was done in it, and how it ended."""

    def __init__(self, reader: TraceReader) -> None:
        self.reader = reader
        self.setup = {name: str(reader.header.get(name)) for name in ("seed", "game")}
        self.deeds: list[Row] = []
        self.ending: dict[str, str] = {}

    def events(self) -> Iterator[Row]:
        """Those of the run itself. What comes before the first step is its set-up."""
        has_begun = False
        for row in self.reader:
            has_begun = has_begun or row["kind"] == "StepStarted" or row["time_us"] > 0
            self._note_state(row, self.ending if has_begun else self.setup)
            if has_begun:
                if _is_deed(row) and len(self.deeds) < _DEEDS_MAX:
                    self.deeds.append(row)
                yield row

    def _note_state(self, row: Row, state: dict[str, str]) -> None:
        event, peer, subject = row["event"], row["peer"], row.get("object", "(")
        is_labelled = isinstance(subject, str) and "(" not in subject
        match row["kind"]:
            case "ProcessStarted":
                state[peer] = row["text"].removeprefix("started ")
            case "ZdoCreated" if is_labelled:
                state[subject] = f"{event.get('prefab')} at {event.get('position')}"
            case "ZdoWritten" if is_labelled and not str(event.get("key")).lower().endswith("time"):
                value = event.get("value")
                name = f"{subject}.{event.get('key')}"
                text = self.ending[f"{name}, as last written"] = show(value)
                if state is self.setup:
                    state[name] = text
            case "ConfigChanged":
                state[f"{event.get('owner')}'s {event.get('key')} on {peer}"] = str(event.get("text"))
            case "StatusChanged" if state is self.ending:
                state[f"{peer}'s status"] = str(event.get("status"))

    def findings(self) -> dict[str, str]:
        listed = self.reader.end.get("findings")
        findings = [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
        return {f"{each.get('kind')} ({each.get('subject')})": str(each.get("severity")) for each in findings}


def _differences(a: dict[str, str], b: dict[str, str]) -> list[Row]:
    return [
        {"what": name, "a": a.get(name), "b": b.get(name)} for name in a | b if a.get(name) != b.get(name)
    ]


def _only_in(run: _Run, other: _Run) -> list[Row]:
    """Its deeds that the other run lacks, at whatever time."""
    spare = Counter((row["peer"], row["text"]) for row in other.deeds)
    own = []
    for row in run.deeds:
        spare[row["peer"], row["text"]] -= 1
        if spare[row["peer"], row["text"]] < 0:
            own.append(row)
    return own


@dataclass
class Difference:
    names: tuple[str, str]
    digests: tuple[str, str]
    setup: list[Row]
    ending: list[Row]
    only: tuple[list[Row], list[Row]]
    shared: int = 0
    before: list[Row] = field(default_factory=list)
    first: tuple[Row | None, Row | None] | None = None
    """The first events that differ; None for a run that has ended by then."""
    in_bytes: Row | None = None
    """An earlier message that differs only in its content, as one that holds a mod's version does."""

    @property
    def same(self) -> bool:
        return self.first is None and not self.setup and self.digests[0] == self.digests[1]

    def to_json(self) -> dict[str, Any]:
        return {
            "same": self.same,
            "digests": self.digests,
            "setup": self.setup,
            "shared_events": self.shared,
            "first_in_bytes": self.in_bytes,
            "first": self.first and dict(zip("ab", self.first, strict=True)),
            "only": {side: rows[:_ROWS_MAX] for side, rows in zip("ab", self.only, strict=True)},
            "ending": self.ending,
        }

    def __str__(self) -> str:
        head = [
            f"{side}: {name} (digest {digest})"
            for side, name, digest in zip(_SIDES, self.names, self.digests, strict=True)
        ]
        in_bytes = [_line(self.in_bytes)] if self.in_bytes else []
        parts = {
            "Set-up": _table(self.setup),
            "The first message with other bytes": in_bytes,
            **self._parting(),
        }
        for side, rows in zip(_SIDES, self.only, strict=True):
            more = [f"... and {len(rows) - _AFTER} more"] if len(rows) > _AFTER else []
            parts[f"Only in {side}, leaving out timing and traffic"] = [*map(_line, rows[:_AFTER]), *more]
        parts["At the end"] = _table(self.ending)
        blocks = [
            head,
            *([title, *(f"  {line}" for line in lines)] for title, lines in parts.items() if lines),
        ]
        if self.first is None:
            blocks.append(
                [f"The runs are the same{'' if self.same else ' otherwise'}: {self.shared:,} events."]
            )
        return "\n\n".join("\n".join(map(printable, block)) for block in blocks)

    def _parting(self) -> dict[str, list[str]]:
        if self.first is None:
            return {}
        lines = [f"  {_line(row)}" for row in self.before]
        for side, row in zip(_SIDES, self.first, strict=True):
            lines.append(f"{side} {_line(row)}" if row else f"{side}   the run has ended")
        a, b = self.first
        if a and b and _line(a) == _line(b):
            fields = [name for name in a["event"] if a["event"][name] != b["event"].get(name)]
            lines.append("  they differ in " + (", ".join(fields) or "time"))
        time = min(row["time_us"] for row in self.first if row) / SECOND_US
        return {f"They first part at {time:.3f} s, after {self.shared:,} shared events": lines}


def _table(rows: list[Row]) -> list[str]:
    lines = [
        f"{row['what']}: "
        + "; ".join(f"{side} {(row[side.lower()] or 'none')[:_TEXT_MAX]}" for side in _SIDES)
        for row in rows[:_ROWS_MAX]
    ]
    return lines + ([f"... and {len(rows) - _ROWS_MAX} more"] if len(rows) > _ROWS_MAX else [])


def compare(readers: tuple[TraceReader, TraceReader], names: tuple[str, str]) -> Difference:
    a, b = map(_Run, readers)
    before: deque[Row] = deque(maxlen=_BEFORE)
    shared, first, in_bytes = 0, None, None
    for one, other in zip_longest(a.events(), b.events()):
        if first:
            continue
        if one and other and _identity(one) == _identity(other):
            shared += 1
            if _is_deed(one):
                before.append(one)
            if not in_bytes and one["event"].get("crc") != other["event"].get("crc"):
                in_bytes = one
        else:
            first = one, other
    digests = str(a.reader.end.get("digest")), str(b.reader.end.get("digest"))
    ending = _differences(a.findings() | a.ending, b.findings() | b.ending)
    only = _only_in(a, b), _only_in(b, a)
    return Difference(
        names, digests, _differences(a.setup, b.setup), ending, only, shared, list(before), first, in_bytes
    )
