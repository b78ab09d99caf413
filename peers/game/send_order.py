"""Which due records go first."""

import bisect
import itertools
import math

from peers.game.zdo import ZDO
from peers.game.zdo_body import ObjectType
from peers.game.zdo_peer import ZDOPeer

_PRIORITIZED = ObjectType.PRIORITIZED
_METRES_A_SECOND_UNSENT = 1.5
_OLDEST_SECONDS = 100.0
_ROUGH_CLASS = (0.0, -1e9, -1e7, -2e7)
"""By `ObjectType`: an offset that puts a class of records ahead of any distance."""


def in_send_order(peer: ZDOPeer, records: list[ZDO], now: float, is_server: bool, tie_sign: int) -> list[ZDO]:
    """By class, then by distance less time unsent. A client minds only what is Prioritized, and the time."""
    known_for, receiver, viewpoint = peer.known.get, peer.peer.uid, peer.peer.ref_pos
    keyed = []
    for zdo in records:
        uid, kind = zdo.uid, zdo.traits.type
        known = known_for(uid)
        unsent = _OLDEST_SECONDS if known is None else min(now - known[2], _OLDEST_SECONDS)
        score = -_METRES_A_SECOND_UNSENT * unsent
        if is_server:
            score += math.dist(zdo.position, viewpoint)
            urgent = kind is _PRIORITIZED and zdo.owner not in (0, receiver)
            keyed.append((-4 if urgent else -kind, score, uid[1] * tie_sign, uid[0], zdo))
        else:
            keyed.append((kind is not _PRIORITIZED, score, uid[1] * tie_sign, uid[0], zdo))
    keyed.sort()
    return [each[4] for each in keyed]


def head_of_backlog(peer: ZDOPeer, now: float, count: int) -> list[ZDO]:
    """Of a server's changed records: every Prioritized one, and at least the first `count` others.

    A newcomer is owed thousands, and one rough number each costs a fifth of sorting them.
    """
    viewpoint, known_for, dist = peer.peer.ref_pos, peer.known.get, math.dist
    oldest, weight, offsets = now - _OLDEST_SECONDS, _METRES_A_SECOND_UNSENT, _ROUGH_CLASS
    scores = [
        dist(zdo.position, viewpoint)
        + offsets[zdo.traits[3]]
        + weight * (oldest if (known := known_for(uid)) is None or known[2] < oldest else known[2])
        for uid, zdo in peer.changed.items()
    ]
    ranked = sorted(scores)
    last = min(bisect.bisect(ranked, offsets[_PRIORITIZED] / 2) + count, len(ranked) - 1)
    within = (ranked[last] + 0.001).__ge__  # the margin covers rounding
    return list(itertools.compress(peer.changed.values(), map(within, scores)))
