"""Each peer's mods, effective config and log."""

from collections import Counter, defaultdict, deque
from typing import TYPE_CHECKING, Any

from harness.explain.logs import log_line
from harness.explain.report.budget import KB, clip, fit, to_ms
from peers.runtime.trace import Entry

if TYPE_CHECKING:
    from harness.world.peer import Peer
    from harness.world.world import World

_LINES_MAX, _LOG_BYTES, _CONFIG_BYTES = 2000, 800 * KB, 400 * KB


class Peers:
    def __init__(self, world: "World") -> None:
        self._world = world
        self._logs: dict[str, deque[Entry]] = defaultdict(lambda: deque(maxlen=_LINES_MAX))
        self._counts: Counter[str] = Counter()

    def record(self, entry: Entry) -> None:
        if entry.kind == "Logged":
            self._logs[entry.peer].append(entry)
            self._counts[entry.peer] += 1

    def data(self, left_out: list[str]) -> list[dict[str, Any]]:
        peers = [self._describe(peer) for peer in self._world.peers.values()]
        if lines := sum(each["earlierLines"] for each in peers):
            left_out.append(f"The logs lack their {lines:,} oldest lines; --logs writes all of them.")
        if settings := sum(each["moreSettings"] for each in peers):
            left_out.append(
                f"{settings:,} settings are left out, those at their default first; --json has all."
            )
        return peers

    def _describe(self, peer: "Peer") -> dict[str, Any]:
        machine, share = peer.machine, len(self._world.peers)
        mods = machine.game.mods.values() if machine.game else ()
        settings = [
            (
                mod.name,
                name,
                clip(entry.text, 200),
                entry.value != entry.default,
                entry.own_text and clip(entry.own_text, 200),
            )
            for mod in mods
            for name, entry in mod.config.entries.items()
        ]
        config = fit(sorted(settings, key=lambda row: not row[3]), _CONFIG_BYTES // share)
        newest = ((to_ms(entry.time_us), clip(log_line(entry))) for entry in reversed(self._logs[peer.name]))
        log = fit(newest, _LOG_BYTES // share)[::-1]
        return {
            "name": peer.name,
            "role": machine.role,
            "game": machine.profile.version,
            "status": peer.status,
            "link": (peer.uplink.shape.text or "clean") if machine.role == "client" else "",
            "mods": [f"{mod.name} {mod.variant or mod.version}" for mod in peer.mods],
            "config": config,
            "moreSettings": len(settings) - len(config),
            "log": log,
            "earlierLines": self._counts[peer.name] - len(log),
        }
