"""Whose bytes have lately gone from one peer to another."""

from collections import Counter
from typing import NamedTuple

from harness.detectors.blame import Blame
from harness.detectors.looking import copy_on
from peers.game import ZDO
from peers.game.detector import Observed
from peers.game.events import MessageSent, RecordReceived
from peers.game.game import PREFABS
from peers.runtime.trace import Entry

_SAMPLE_ENTRIES = 20_000
_KEY_BYTES, _NUMBER_BYTES = 4, 4
_PACED_QUEUE_BYTES = 20_000
"""ServerSync and Jotunn each wait for a queue this short before they send the next part."""


class Share(NamedTuple):
    """The part of a route's traffic that its heaviest mod makes."""

    cause: Entry
    """A write or a call of the kind that weighs most."""
    rate: float
    total_rate: float
    is_paced: bool
    """Whether each of its messages waited for a reply, or for the queue to empty."""

    @property
    def is_in_records(self) -> bool:
        return self.cause.kind == "ZdoWritten"


def heaviest_share(run: Observed, sender: str, receiver: str, seconds: float) -> Share | None:
    game = run.game(sender)
    if game is None or not game.in_world or not any(each.mods for each in run.games.values()):
        return None
    latest = run.trace.since(max(run.trace.count - _SAMPLE_ENTRIES, 0))
    sample = [entry for entry in latest if entry.time >= run.now - seconds]
    callers = {each.event.method: each for each in sample if each.kind == "RpcInvoked" and each.mod}
    total, hasty, records = 0, set(), Counter[ZDO]()
    sizes, causes = Counter[tuple[str, str]](), dict[tuple[str, str], Entry]()
    for entry in sample:
        event = entry.event
        if isinstance(event, MessageSent) and (entry.peer, event.to) == (sender, receiver):
            total += event.size
            cause = callers.get(event.routed, entry)
            if cause.mod and event.name != "ZDOData":
                part = cause.mod, event.routed or event.name
                sizes[part] += event.size
                causes[part] = cause
                if not cause.cause and event.queued > _PACED_QUEUE_BYTES:
                    hasty.add(part)
        elif isinstance(event, RecordReceived) and (entry.peer, event.sender) == (receiver, game.znet.uid):
            records.update(filter(None, [copy_on(game, event.uid)]))
    for zdo, times in records.items():
        for write, size in _mod_values(run.shared(Blame), zdo):
            sizes[write.mod, write.event.key] += size * times
            causes[write.mod, write.event.key] = write
    by_mod = Counter[str]()
    for (mod, _), size in sizes.items():
        by_mod[mod] += size
    if not by_mod:
        return None
    ((mod, size),) = by_mod.most_common(1)
    part = next(each for each, _ in sizes.most_common() if each[0] == mod)
    seconds = max(run.now - sample[0].time, 0.1)
    return Share(causes[part], size / seconds, total / seconds, part not in hasty)


def _mod_values(blame: Blame, zdo: ZDO) -> list[tuple[Entry, int]]:
    """For each value that a mod has added to a record, a write of it and its size."""
    games_keys = PREFABS[zdo.prefab].keys if zdo.prefab in PREFABS else {}
    return [
        (write, _KEY_BYTES + (len(value) if isinstance(value, str | bytes) else _NUMBER_BYTES))
        for key, value in zdo.data().items()
        if key not in games_keys and (write := blame.written_keys.get(key))
    ]
