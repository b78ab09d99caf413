"""Which due records go first."""

import bisect
import itertools
import math

from peers.game.netcode.zdo import ZDO
from peers.game.netcode.zdo_body import ObjectType
from peers.game.netcode.zdo_peer import ZDOPeer

_PRIORITIZED = ObjectType.PRIORITIZED
_METRES_A_SECOND_UNSENT = 1.5
_OLDEST_SECONDS = 100.0
_KEPT_AT_HAND = 3
_ROUNDING = 0.001
_LAST = 1e30
"""The score of a record whose position is NaN."""
_CLASS_GAP = 1e7
"""More than any score, so that one number orders by class first."""
_ROUGH_CLASS = (0.0, -100 * _CLASS_GAP, -2 * _CLASS_GAP, -3 * _CLASS_GAP)
"""By `ObjectType`. A Prioritized record's class depends on its owner, so all of those stay at the head."""


def in_send_order(peer: ZDOPeer, records: list[ZDO], now: float, is_server: bool, tie_sign: int) -> list[ZDO]:
    """By class, then by distance less time unsent. A client minds only what is Prioritized, and the time."""
    known_for, receiver, viewpoint, dist = peer.known.get, peer.peer.uid, peer.peer.ref_pos, math.dist
    oldest, weight = now - _OLDEST_SECONDS, _METRES_A_SECOND_UNSENT
    keyed = []
    for zdo in records:
        uid, kind = zdo.uid, zdo.traits[3]
        known = known_for(uid)
        score = weight * (oldest if known is None or known[2] < oldest else known[2])
        if not is_server:
            score -= _CLASS_GAP * (kind is _PRIORITIZED)
        elif kind is _PRIORITIZED and zdo.owner not in (0, receiver):
            score += dist(zdo.position, viewpoint) - 4 * _CLASS_GAP
        else:
            score += dist(zdo.position, viewpoint) - kind * _CLASS_GAP
        keyed.append((score if score == score else _LAST, uid[1] * tie_sign, uid[0], zdo))
    keyed.sort()
    return [each[3] for each in keyed]


def head_of_backlog(peer: ZDOPeer, now: float, count: int, may_put_off: bool) -> list[ZDO]:
    """Of what may be due to a client: every Prioritized record, and at least the first `count` others.

    A newcomer is owed thousands. One rough score each costs a fifth of sorting them, and those far
    down are put off unscored: time never lowers a score, and a move lowers it by at most its length.
    """
    viewpoint = peer.peer.ref_pos
    scores, ranked, limit = _rank(peer, now, count)
    if peer.put_off and limit >= peer.put_off_above - math.dist(viewpoint, peer.put_off_from):
        peer.resume()
        scores, ranked, limit = _rank(peer, now, count)
    head = list(itertools.compress(peer.changed.values(), map(limit.__ge__, scores)))
    if may_put_off and not peer.put_off and len(ranked) > 2 * _KEPT_AT_HAND * count:
        cut = peer.put_off_above = max(limit, ranked[_KEPT_AT_HAND * count])
        peer.put_off, peer.put_off_from = peer.changed, viewpoint
        peer.changed = dict(itertools.compress(peer.put_off.items(), map(cut.__ge__, scores)))
    return head


def _rank(peer: ZDOPeer, now: float, count: int) -> tuple[list[float], list[float], float]:
    """Rough scores of `peer.changed`, the same sorted, and the highest that the head may have."""
    viewpoint, known_for, dist = peer.peer.ref_pos, peer.known.get, math.dist
    oldest, weight, offsets = now - _OLDEST_SECONDS, _METRES_A_SECOND_UNSENT, _ROUGH_CLASS
    scores = [
        dist(zdo.position, viewpoint)
        + offsets[zdo.traits[3]]
        + weight * (oldest if (known := known_for(uid)) is None or known[2] < oldest else known[2])
        for uid, zdo in peer.changed.items()
    ]
    if math.isnan(sum(scores)):
        scores = [_LAST if math.isnan(score) else score for score in scores]
    ranked = sorted(scores)
    last = bisect.bisect(ranked, offsets[_PRIORITIZED] / 2) + count
    return scores, ranked, ranked[last] + _ROUNDING if last < len(ranked) else math.inf
