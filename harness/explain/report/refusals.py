"""Each refused join, with every gate's reasons."""

from dataclasses import dataclass, field

from peers.runtime.trace import Entry

_KEPT_MAX = 200
_ONE_JOIN_SECONDS = 2


@dataclass
class Refusal:
    entry: Entry
    status: str = ""
    reasons: dict[str, None] = field(default_factory=dict)


class Refusals:
    def __init__(self) -> None:
        self.all: list[Refusal] = []
        self._latest: dict[tuple[str, str], Refusal] = {}

    def record(self, entry: Entry) -> None:
        if entry.kind not in ("JoinRefused", "RefusalExplained"):
            return
        event = entry.event
        refusal = self._latest.get((entry.peer, event.who))
        if refusal is None or entry.time - refusal.entry.time > _ONE_JOIN_SECONDS:
            refusal = self._latest[entry.peer, event.who] = Refusal(entry)
            self.all += [refusal] * (len(self.all) < _KEPT_MAX)
        if entry.kind == "JoinRefused":
            refusal.status = event.status
        else:
            refusal.reasons |= {f"{entry.mod or 'the game'}: {reason}": None for reason in event.reasons}
