"""What `zdolab inspect` says of a capture or a trace file."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from harness.explain.capture.reading import CaptureReader
from harness.explain.trace_file import Row, TraceReader
from harness.explain.wiretap import carried_by
from harness.readers.report import Report, count, some
from harness.readers.sources import Source
from netem import SECOND_US

_ROWS_MAX = 12


class _Totals:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._bytes: Counter[str] = Counter()

    def add(self, name: str, size: int) -> None:
        self._counts[name] += 1
        self._bytes[name] += size

    def rows(self) -> list[Row]:
        return [
            {"name": name, "count": self._counts[name], "bytes": size}
            for name, size in self._bytes.most_common()
        ]


@dataclass
class CaptureReport(Report):
    kind = "capture"

    seconds: float
    datagrams: int
    links: list[Row]
    rpcs: list[Row]
    prefabs: list[Row]

    def facts(self) -> dict[str, Any]:
        messages = sum(link["messages"] for link in self.links)
        names = "seconds", "datagrams", "links", "rpcs", "prefabs"
        return {"messages": messages} | {name: getattr(self, name) for name in names}

    def lines(self) -> Iterator[str]:
        messages = count(self.facts()["messages"], "message")
        datagrams = count(self.datagrams, "datagram")
        yield f"capture of {self.seconds:.1f} simulated seconds: {messages} in {datagrams}"
        for link in self.links[:_ROWS_MAX]:
            sent, resent = count(link["messages"], "message"), count(link["resent_segments"], "segment")
            yield f"{link['from']} to {link['to']}: {sent}, {link['bytes']:,} B, {resent} resent"
        if len(self.links) > _ROWS_MAX:
            yield f"... and {len(self.links) - _ROWS_MAX} more links; --json lists them all"
        for title, rows in (("by RPC", self.rpcs), ("ZDOs by prefab", self.prefabs)):
            if rows:
                yield f"{title}: " + some([f"{row['name']} {row['bytes']:,} B" for row in rows], 8)


def read_capture_report(source: Source) -> Report:
    rpcs, prefabs = _Totals(), _Totals()
    links: dict[tuple[str, str], Counter[str]] = defaultdict(lambda: Counter(messages=0, bytes=0))
    with source.open() as stream:
        reader = CaptureReader(stream)
        for message in reader:
            links[message.sender, message.receiver].update(messages=1, bytes=len(message.data))
            rpcs.add(message.routed or message.name, len(message.data))
            for record in carried_by(message.data):
                if record.size:
                    prefabs.add(reader.name_of(record.prefab), record.size)
    for (sender, receiver, _), reassembler in reader.streams.items():
        links[sender, receiver]["resent_segments"] += reassembler.resent
    rows = [{"from": sender, "to": receiver, **counts} for (sender, receiver), counts in links.items()]
    report = CaptureReport(reader.end_us / SECOND_US, reader.datagrams, rows, rpcs.rows(), prefabs.rows())
    report.notes.append("the messages follow the game's format; the datagram framing is zdolab's own")
    if gaps := sum(each.gaps for each in reader.streams.values()):
        report.notes.append(f"{count(gaps, 'gap')}: packets were taken out, so the counts are too low")
    if reader.others:
        report.notes.append(f"{count(reader.others, 'packet')} cut short or not zdolab's")
    return report


@dataclass
class TraceReport(Report):
    kind = "trace"

    about: Row
    peers: list[str]
    kinds: dict[str, int]

    def facts(self) -> dict[str, Any]:
        return self.about | {"peers": self.peers, "kinds": self.kinds}

    def lines(self) -> Iterator[str]:
        about = self.about
        yield f"trace of {about['title']} (seed {about['seed']}, game {about['game']})"
        events = count(about["events"], "event")
        yield f"{events} in {about['sim_seconds']} simulated seconds; digest {about['digest']}"
        yield f"peers: {some(self.peers, 10)}"
        yield "most often: " + some([f"{kind} {number}" for kind, number in self.kinds.items()])
        findings = about["findings"] if isinstance(about["findings"], list) else []
        for finding in findings[:_ROWS_MAX]:
            if isinstance(finding, dict):
                yield "{} {} ({}): {}".format(*map(finding.get, ("severity", "kind", "subject", "message")))


def read_trace_report(source: Source) -> Report:
    kinds: Counter[str] = Counter()
    peers: dict[str, None] = {}
    with source.open() as stream:
        reader = TraceReader(stream)
        for row in reader:
            kinds[row["kind"]] += 1
            peers[row["peer"]] = None
    about = {name: reader.header.get(name) for name in ("format", "version", "title", "seed", "game")}
    about |= {name: reader.end.get(name) for name in ("sim_seconds", "digest", "findings")}
    return TraceReport(about | {"events": kinds.total()}, [*filter(None, peers)], dict(kinds.most_common()))
