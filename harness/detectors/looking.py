"""Reading peers' state. Nothing here calls a patchable method, so looking never changes a run."""

from collections.abc import Iterable

from peers.game import ZDO, ZDOID, Game, Vector3, Zone, ZRpc, zone_of
from peers.game.detector import Observed

SERVER = "server"
GRACE_SECONDS = 5.0
"""Longer than the game takes to hand an object over: a position report, a pass and a send round."""
_REPLY_SECONDS = 2.0


def in_world(run: Observed, name: str) -> Game | None:
    game = run.game(name)
    return game if game and game.in_world else None


def with_session(run: Observed, session: int) -> Game | None:
    """The process that is in the world under this session id."""
    game = in_world(run, run.trace.names.sessions.get(session, ""))
    return game if game and game.znet.uid == session else None


def copy_on(game: Game | None, uid: ZDOID) -> ZDO | None:
    return game.zdo_man.objects.get(uid) if game and game.in_world else None


def runs(game: Game | None, uid: ZDOID) -> bool:
    """Whether a peer simulates an object: it has an instance, and believes that it is the owner."""
    zdo = copy_on(game, uid)
    return zdo is not None and zdo.instance is not None and zdo.is_owner()


def covers(game: Game, zone: Zone, position: Vector3) -> bool:
    """Whether `position` is in the active area around `zone`, by the unpatched rule."""
    if game.profile.released:
        return game.znet.simulation_distance.reaches(position, zone)
    x, z = zone_of(position)
    return abs(x - zone[0]) <= 1 and abs(z - zone[1]) <= 1


def connection_ends(run: Observed, client: Game) -> list[ZRpc]:
    """The client's end of its connection and the server's, or nothing if either is missing."""
    server = in_world(run, SERVER)
    if server is None or not client.in_world or not client.znet.peers:
        return []
    near = client.znet.peers[0].rpc
    for peer in server.znet.peers:
        if peer.name == client.name and peer.rpc.wire.connection == near.wire.connection:
            return [near, peer.rpc]
    return []


def in_touch(run: Observed, game: Game) -> bool:
    """Whether a peer runs, and pings go both ways, so that no hitch or network trouble explains a delay."""
    if not game.in_world or game.loop.frozen:
        return False
    if game.is_server:
        return True
    ends = connection_ends(run, game)
    return bool(ends) and all(_hears_replies(end) for end in ends)


def _hears_replies(end: ZRpc) -> bool:
    loop = end.game.loop
    lately = loop.frame - end.last_reply <= loop.frames_over(_REPLY_SECONDS)
    return lately and not loop.frozen and end.wire.is_connected()


def listing(words: Iterable[str], most: int = 4) -> str:
    """`a, b and c`, cut short after `most`."""
    shown = list(dict.fromkeys(words))
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
