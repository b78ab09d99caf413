"""Which due records go first."""

import math

from peers.game.netcode.zdo import ZDO
from peers.game.netcode.zdo_body import ObjectType
from peers.game.netcode.zdo_peer import ZDOPeer

_PRIORITIZED = ObjectType.PRIORITIZED
_METRES_A_SECOND_UNSENT = 1.5
_OLDEST_SECONDS = 100.0
_CLASS_GAP = 1e7
"""More than any score, so that one number orders by class first."""
_CLASS_OFFSETS = tuple(-kind * _CLASS_GAP for kind in ObjectType)
_OTHERS_PRIORITIZED = -len(ObjectType) * _CLASS_GAP


def send_scores(peer: ZDOPeer, now: float, is_server: bool, records: list[ZDO]) -> list[float]:
    """The lowest goes first: by class, then by distance less time unsent.

    A client minds only what is Prioritized, and the time.
    """
    known_for, receiver, viewpoint, dist = peer.known.get, peer.peer.uid, peer.peer.ref_pos, math.dist
    oldest, weight, offsets = now - _OLDEST_SECONDS, _METRES_A_SECOND_UNSENT, _CLASS_OFFSETS
    scores = []
    for zdo in records:
        kind, known = zdo.traits[3], known_for(zdo.uid)
        score = weight * (oldest if known is None or known[2] < oldest else known[2])
        if not is_server:
            score -= _CLASS_GAP * (kind is _PRIORITIZED)
        elif kind is _PRIORITIZED and zdo.owner not in (0, receiver):
            score += dist(zdo.position, viewpoint) + _OTHERS_PRIORITIZED
        else:
            score += dist(zdo.position, viewpoint) + offsets[kind]
        scores.append(score)
    return scores
