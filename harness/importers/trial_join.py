"""One join between two installs, through the emulated handshake."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from harness.scenario import Scenario
from harness.scenario.running import prepare
from harness.world.world import World
from peers.frameworks import Entry, Mod
from peers.game.netcode.znet import RefusalExplained

CLIENT = "client"
_SYNC_SECONDS = 3


class Override(NamedTuple):
    mod: str
    key: str
    own: str
    in_effect: str


@dataclass(frozen=True)
class Trial:
    status: str
    refused_by: list[str]
    refuser: str | None  # server or client
    reasons: list[str]
    overrides: list[Override]


def try_join(
    world_fields: Mapping[str, Any],
    client: Mapping[str, Any],
    own_mods: Iterable[type[Mod]],
    before: Sequence[Mapping[str, Any]] = (),
    join_fields: Mapping[str, Any] | None = None,
) -> Trial:
    """`world_fields` are a scenario's `game`, `server` and other `peers`. `before` are earlier steps."""
    join = {"do": "join", "until": "connected", **(join_fields or {}), "expect": "any"}
    steps = [
        *({"peer": CLIENT, **each} for each in (*before, join)),
        {"do": "wait", "seconds": _SYNC_SECONDS},
    ]
    world = World(mods=own_mods, detectors=False)
    refusals: list[Entry] = []
    world.trace.subscribe(refusals.append, RefusalExplained)
    peers = {CLIENT: client, **world_fields.get("peers", {})}
    script = prepare(Scenario({"format": 1, **world_fields, "peers": peers, "steps": steps}), world)
    peer = world[CLIENT]
    entries = [(mod.name, entry) for mod in peer.game.mods.values() for entry in mod.config.entries.values()]
    own_texts = [entry.text for _, entry in entries]
    world.run(script.run)
    if peer.status == "Connected":
        overrides = [
            Override(mod, entry.name, own, entry.text)
            for (mod, entry), own in zip(entries, own_texts, strict=True)
            if entry.text != own
        ]
        return Trial(peer.status, [], None, [], overrides)
    refuser = refusals[0].peer if refusals else None
    reasons = [f"{each.mod or 'game'}: {reason}" for each in refusals for reason in each.event.reasons]
    return Trial(peer.status, list(peer.refused_by), refuser, list(dict.fromkeys(reasons)), [])
