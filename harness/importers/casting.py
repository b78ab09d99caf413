"""Who takes part in a report, and which install made each logged join."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from harness.importers.deduction import explain_unlisted_demand, fits, is_same_game, learn_gates, other_end
from harness.importers.grouping import PeerFiles, telling_run
from harness.importers.install import Install, InstalledMod, pool_knowledge, read_install
from harness.readers.logs import Join
from harness.readers.logs.lines import seconds_between

MOST_JOINS = 100
# Two logs of one join differ by whole time zones, and by their clocks' error.
_ZONE_STEP_SECONDS, _CLOCK_ERROR_SECONDS = 900, 20


class Attempt(NamedTuple):
    player: str  # an id or a name, still the real one
    install: Install
    join: Join | None  # None for a join that no log shows
    log_number: int  # joins keep their order only within one log


@dataclass
class Cast:
    server: Install
    clients: dict[str, Install]  # those with files of their own, by player
    attempts: list[Attempt]
    joins_left_out: int


def read_installs(peers: Sequence[PeerFiles]) -> list[Install]:
    """At most one is a server."""
    servers = [each for each in peers if each.is_server]
    clients = [each for each in peers if not each.is_server]
    if not servers:
        alone = [each for each in clients if each.logs and telling_run(each.logs[0]).role == "solo"]
        unlogged = [each for each in clients if not each.logs] if len(clients) > 1 else []
        servers = (alone + unlogged)[:1]
        clients = [each for each in clients if not any(each is server for server in servers)]
    merged = [PeerFiles(True, [file for each in servers for file in each.files])] if servers else []
    installs = [read_install(each) for each in (*merged, *clients)]
    for install in installs:
        learn_gates(install)
    if len(installs) == 1:  # anyone else's files would lack the invented mod
        explain_unlisted_demand(installs[0])
    pool_knowledge(installs)
    return installs


def cast_report(installs: Sequence[Install], matters: Callable[[InstalledMod], bool]) -> Cast:
    clients = [each for each in installs if not each.is_server]
    server = next((each for each in installs if each.is_server), None) or _assumed_server(clients[0], matters)
    incoming = [each for each in _joins(server) if not each.outgoing]
    recent = incoming[-MOST_JOINS:]
    cast = Cast(server, {}, [], len(incoming) - len(recent))
    makers: dict[Join, Install] = {}
    # An install that is known in full fits fewer joins, so it chooses first.
    for number, client in enumerate(sorted(clients, key=lambda each: bool(each.doubts)), 1):
        made = _made_by(client, [each for each in recent if each not in makers])
        makers |= dict.fromkeys(made, client)
        player = (
            _player(made[0])
            if made
            else min(client.run.player if client.run else (), default=f"player {number}")
        )
        cast.clients[player if player not in cast.clients else f"{player} {number}"] = client
    for join in recent:
        assumed = other_end(server, join, matters)
        install = _overlaid(assumed, makers[join]) if join in makers else assumed
        cast.attempts.append(Attempt(_player(join), install, join, 0))
    for number, (player, client) in enumerate(cast.clients.items(), 1):
        if not any(client is each for each in makers.values()):
            outgoing = [each for each in _joins(client) if each.outgoing]
            cast.joins_left_out += max(0, len(outgoing) - MOST_JOINS)
            install = _overlaid(other_end(server, None, matters), client)
            joins: list[Join | None] = [*outgoing[-MOST_JOINS:]] or [None]
            cast.attempts += [Attempt(player, install, join, number) for join in joins]
    cast.attempts = [_as_admitted(each, server) for each in cast.attempts]
    if not cast.attempts:
        cast.attempts.append(Attempt("player", other_end(server, None, matters), None, 0))
    return cast


def _joins(install: Install) -> list[Join]:
    return install.run.joins if install.run else []


def _player(join: Join) -> str:
    return join.peer or f"player at line {join.line}"


def _as_admitted(attempt: Attempt, server: Install) -> Attempt:
    """An accepted join shows that both ends had the same suffix, whichever of their lines hold it."""
    install, is_accepted = attempt.install, attempt.join and attempt.join.outcome == "accepted"
    if is_accepted and install.game and server.game and is_same_game(install.game, server.game):
        return attempt._replace(install=replace(install, game=server.game))
    return attempt


def _assumed_server(client: Install, matters: Callable[[InstalledMod], bool]) -> Install:
    """A client can try several servers. The scenario's is the last one that its log says anything about."""
    telling = [each for each in _joins(client) if each.refusals or each.remote_sync or each.remote_network]
    return other_end(client, telling[-1] if telling else None, matters)


def _overlaid(assumed: Install, known: Install) -> Install:
    """A player's own files replace what was assumed, as far as they go."""
    mods = dict(assumed.mods) if known.doubts else {}
    for key, mod in known.mods.items():
        # A player's log never shows a build, but the server's can show that it differs.
        twin = assumed.mods.get(key)
        build_id = twin.build_id if twin and twin.version == mod.version else None
        mods[key] = replace(mod, build_id=mod.build_id or build_id)
    versions = known if known.game else assumed
    return replace(known, mods=mods, game=versions.game, network_version=versions.network_version)


def _made_by(client: Install, joins: Sequence[Join]) -> list[Join]:
    """The joins in the server's log that this install made: by id, name or time, or else by its mods."""
    possible = [each for each in joins if client.doubts or fits(each, client)]
    players = {each.peer for each in _same_player(client, joins, possible)}
    if not players:
        telling = [
            each
            for each in possible
            if any(one.mods or one.client_version for one in each.refusals + each.suspects)
        ]
        return [each for each in telling if each.peer == telling[-1].peer and not client.doubts]
    return [each for each in possible if each.peer in players]


def _same_player(client: Install, joins: Sequence[Join], possible: Sequence[Join]) -> Iterator[Join]:
    names = client.run.player if client.run else set()
    named = [each for each in joins if names & {(each.peer or "").lower(), (each.character or "").lower()}]
    yield from named
    for own in () if named else _joins(client)[-MOST_JOINS:]:
        errors = {each: _clock_error(own, each) for each in possible if each.outcome == own.outcome}
        if errors and min(errors.values()) <= _CLOCK_ERROR_SECONDS:
            yield min(errors, key=errors.__getitem__)


def _clock_error(one: Join, other: Join) -> float:
    """How far two logs' clocks would be off, time zones aside, if these were the same join."""
    apart = seconds_between(one.time, other.time)
    if apart is None or abs(apart) > 86_400:
        return math.inf
    return abs(math.remainder(apart, _ZONE_STEP_SECONDS))
