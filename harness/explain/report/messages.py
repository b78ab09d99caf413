"""The rows of the message diagram, and the bytes on each link."""

import bisect
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from harness.explain.report.budget import KB, clip, fit, to_ms
from harness.explain.wiretap import Carried, carried_by
from harness.run.stage import SERVER
from netem import Datagram
from netem.capture import Reassembler
from peers.game.basics.hashing import name_of
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.world.world import World

MESSAGE, RESEND, DROPPED = range(3)
_FIRST_MAX, _LAST_MAX, _TROUBLES_MAX, _SHOWN_MAX, _BYTES_MAX = 5000, 100_000, 3000, 20_000, 2000 * KB
_BUCKETS_MAX, _NAMES_MAX, _TOTALS_MAX, _LINK_BYTES_MAX = 200, 12, 60, 1200 * KB
_TROUBLES = ("RpcDropped", "MessageIgnored", "MessageStuck", "DataDiscarded")


@dataclass(slots=True)
class _Row:
    entry: Entry
    type: int
    sender: str
    receiver: str
    name: str
    carried: Sequence[Carried] = ()
    arrived_ms: int = -1
    ordinal: int = 0
    """Its place among all rows, which shows how many were left out before it."""


@dataclass
class _Link:
    by_rpc: Counter[str] = field(default_factory=Counter)
    by_prefab: Counter[int] = field(default_factory=Counter)
    sent: Counter[int] = field(default_factory=Counter)
    """Bytes of datagrams by bucket of time."""
    queued: Counter[int] = field(default_factory=Counter)
    """The deepest queue in each bucket."""
    resent: int = 0
    skipped: int = 0

    def coarsen(self) -> None:
        sent, queued, self.sent, self.queued = self.sent, self.queued, Counter(), Counter()
        for bucket, size in sent.items():
            self.sent[bucket // 2] += size
        for bucket, size in queued.items():
            self.queued[bucket // 2] = max(size, self.queued[bucket // 2])


class Messages:
    def __init__(self, world: "World") -> None:
        self._world, self._names = world, world.trace.names
        self._first: list[_Row] = []
        """Those at the start, and those around the first fault."""
        self._first_max = _FIRST_MAX
        self._last: deque[_Row] = deque(maxlen=_LAST_MAX)
        self._troubles: list[_Row] = []
        self.count = 0
        self._calls: Counter[str] = Counter()
        self._on_their_way: dict[tuple[str, str, int, int], _Row] = {}
        self._streams: dict[tuple[str, str, int], Reassembler] = defaultdict(Reassembler)
        self._links: dict[tuple[str, str], _Link] = defaultdict(_Link)
        self._bucket_us = 500_000

    def record(self, entry: Entry) -> None:
        event, peer = entry.event, entry.peer
        match entry.kind:
            case "MessageSent":
                link, bucket, name = self._links[peer, event.to], self._bucket(), event.routed or event.name
                link.by_rpc[name] += event.size
                self._calls[name] += 1
                link.queued[bucket] = max(link.queued[bucket], event.queued + event.size)
                if name != "ping":
                    row = self._add(_Row(entry, MESSAGE, peer, event.to, name))
                    self._on_their_way[peer, event.to, event.connection, event.serial] = row
            case "MessageReceived":
                if sent := self._on_their_way.pop((event.sender, peer, event.connection, event.serial), None):
                    sent.arrived_ms = to_ms(entry.time_us)
            case "Resent":
                self._links[peer, event.to].resent += 1
                self._add(_Row(entry, RESEND, peer, event.to, ""))
            case "SendSkipped":
                link, bucket = self._links[peer, event.to], self._bucket()
                link.skipped += 1
                link.queued[bucket] = max(link.queued[bucket], event.queued)
            case kind if kind in _TROUBLES:
                other: Any = getattr(event, "sender", None) or getattr(event, "to", peer)
                name = next(
                    filter(None, (getattr(event, each, "") for each in ("method", "routed", "name"))),
                    "ZDOData",
                )
                carried = [Carried(uid)] if (uid := getattr(event, "uid", None)) else []
                self._add(_Row(entry, DROPPED, self._names.sessions.get(other, other), peer, name, carried))

    def _add(self, row: _Row) -> _Row:
        row.ordinal = self.count
        self.count += 1
        if self._first_max == _FIRST_MAX and self._world.judge.trace_at_first_fault:
            self._first += [self._last.pop() for _ in range(min(_FIRST_MAX, len(self._last)))]
            self._first_max = len(self._first) + _FIRST_MAX + 1
        if row.type == DROPPED and len(self._troubles) < _TROUBLES_MAX:
            self._troubles.append(row)
        else:
            (self._first if len(self._first) < self._first_max else self._last).append(row)
        return row

    def _bucket(self) -> int:
        while (bucket := self._world.kernel.now_us // self._bucket_us) >= _BUCKETS_MAX:
            self._bucket_us *= 2
            for link in self._links.values():
                link.coarsen()
        return bucket

    def tap(self, client: str, from_client: bool, datagram: Datagram) -> None:
        ends = (client, SERVER) if from_client else (SERVER, client)
        link, bucket = self._links[ends], self._bucket()
        link.sent[bucket] += datagram.size
        for serial, message in self._streams[*ends, datagram.connection].feed(datagram.segments):
            if row := self._on_their_way.get((*ends, datagram.connection, serial)):
                row.carried = tuple(carried_by(message))
                for record in row.carried:
                    link.by_prefab[record.prefab] += record.size

    def rows(
        self, times: list[float], peers: dict[str, int], objects: dict[str, int], left_out: list[str]
    ) -> list[list[Any]]:
        """Dropped calls first, then the messages nearest to `times`, which are in order."""

        def distance(row: _Row) -> float:
            time = row.entry.time
            place = bisect.bisect(times, time)
            return min(abs(time - each) for each in times[max(0, place - 1) : place + 1])

        ranked = [*self._troubles, *sorted((*self._first, *self._last), key=distance)][:_SHOWN_MAX]
        shown = fit((self._describe(row, peers, objects) for row in ranked), _BYTES_MAX)
        if len(shown) < self.count:
            left_out.append(
                f"The diagram has {len(shown):,} of {self.count:,} messages: dropped calls, then those "
                "nearest to the cause or the end. The totals of bytes count all of them."
            )
        return [row for _, row in sorted(zip((each.entry.number for each in ranked), shown, strict=False))]

    def _describe(self, row: _Row, peers: dict[str, int], objects: dict[str, int]) -> list[Any]:
        names, event = self._names, row.entry.event
        about = [objects[name] for each in row.carried if (name := names.object(each.uid)) in objects]
        if row.type == DROPPED:
            detail = event.describe(names)
        else:
            ordered = sorted(row.carried, key=lambda each: objects.get(names.object(each.uid), len(objects)))
            kinds = Counter(
                names.labels.get(each.uid) or names.prefabs.get(each.uid, "object") for each in ordered
            )
            detail = ", ".join(
                name if count == 1 else f"{count} {name}" for name, count in [*kinds.items()][:4]
            )
            detail += ", ..." * (len(kinds) > 4)
        receiver = peers[row.receiver]
        return [
            *(to_ms(row.entry.time_us), row.arrived_ms, peers.get(row.sender, receiver), receiver, row.type),
            *(clip(row.name, 100), getattr(event, "size", 0), clip(detail, 300), about, row.ordinal),
        ]

    def traffic(self, peers: dict[str, int], left_out: list[str]) -> dict[str, Any]:
        buckets = range(self._bucket() + 1)
        busiest = sorted(self._links.items(), key=lambda each: -each[1].sent.total())
        links = (
            {
                "from": peers[sender],
                "to": peers[receiver],
                "resent": link.resent,
                "skipped": link.skipped,
                "sent": [link.sent[bucket] for bucket in buckets],
                "queued": [link.queued[bucket] for bucket in buckets],
                "rpcs": _largest(link.by_rpc),
                "prefabs": _largest(
                    Counter({name_of(key): size for key, size in link.by_prefab.items() if size})
                ),
            }
            for (sender, receiver), link in busiest
        )
        shown = fit(links, _LINK_BYTES_MAX)
        if len(shown) < len(busiest):
            left_out.append(f"Traffic covers the busiest {len(shown)} of {len(busiest)} links.")
        sizes = sum((link.by_rpc for link in self._links.values()), Counter[str]())
        totals = [(name, size, self._calls[name]) for name, size in sizes.most_common()]
        if rest := totals[_TOTALS_MAX:]:
            totals[_TOTALS_MAX:] = [("all others", sum(row[1] for row in rest), sum(row[2] for row in rest))]
        rpcs = [(clip(name, 100), size, calls) for name, size, calls in totals]
        return {"bucket": self._bucket_us // 1000, "links": shown, "rpcs": rpcs}


def _largest(sizes: Counter[str]) -> list[tuple[str, int]]:
    top = [(clip(name, 100), size) for name, size in sizes.most_common(_NAMES_MAX)]
    rest = sizes.total() - sum(size for _, size in top)
    return [*top, ("all others", rest)] if rest else top
