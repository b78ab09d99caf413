"""A shortcut: the head of a long queue of records, without scoring all of it each time. It holds no rule."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import filterfalse
from typing import Any, NamedTuple

from peers.game.basics.values import Vector3
from peers.game.netcode.zdo import ZDO

_LAST = 1e30
"""The score of a record whose position is NaN or infinite, which must not block the rest."""
_ROUNDING = 0.001
_FAR = 1000.0
"""After a move this long, the earlier scores say nothing."""


def _without_nan(scores: list[float]) -> list[float]:
    return scores if sum(scores) < _LAST else [score if score < _LAST else _LAST for score in scores]


def _sorted_by(records: list[ZDO], keys: list[Any]) -> list[ZDO]:
    return list(map(records.__getitem__, sorted(range(len(records)), key=keys.__getitem__)))


def lowest_first(records: list[ZDO], scores: list[float], tie_sign: int) -> list[ZDO]:
    """Equal scores go by the records' numbers: upwards if `tie_sign` is 1."""
    scores = _without_nan(scores)
    if len(set(scores)) == len(scores):
        return _sorted_by(records, scores)
    keys = [(score, zdo.uid[1] * tie_sign, zdo.uid[0]) for score, zdo in zip(scores, records, strict=True)]
    return _sorted_by(records, keys)


class _Shelf(NamedTuple):
    """Records, in the order of the least scores that they can have from one viewpoint."""

    viewpoint: Vector3
    scores: list[float]
    records: list[ZDO]

    def slack(self, viewpoint: Vector3) -> float:
        """How far a score may have fallen."""
        return math.dist(viewpoint, self.viewpoint) + _ROUNDING

    def take(self, limit: float) -> list[ZDO]:
        count = bisect_right(self.scores, limit)
        taken = self.records[:count]
        del self.records[:count], self.scores[:count]
        return taken


class Backlog:
    """Records that are far down a queue, put aside until they could reach its head.

    A score is the distance from a viewpoint, plus something that does not fall with time. So a move of the
    viewpoint lowers it by at most its length. A record that changes must be offered to `head` again.
    """

    def __init__(self, tie_sign: int) -> None:
        self.shelves: list[_Shelf] = []
        self._tie_sign = tie_sign

    def records(self) -> Iterable[ZDO]:
        """All that were put aside. Some may be there twice, or may have left the queue since."""
        return (zdo for shelf in self.shelves for zdo in shelf.records)

    def take_all(self) -> list[ZDO]:
        records, self.shelves = list(self.records()), []
        return records

    def head(
        self,
        offered: Iterable[ZDO],
        count: int,
        viewpoint: Vector3,
        in_queue: Callable[[Iterable[ZDO]], list[ZDO]],
        score: Callable[[list[ZDO]], list[float]],
    ) -> tuple[list[ZDO], list[ZDO]]:
        """At least the first `count` records in order, and some others. Both must be offered again."""
        if not all(math.dist(viewpoint, shelf.viewpoint) < _FAR for shelf in self.shelves):  # or NaN
            offered = dict.fromkeys([*offered, *self.take_all()])
        records = in_queue(offered)
        scores = _without_nan(score(records))
        limit, seen, most = _nth_lowest(scores, count), set(records), count
        while taken := self._take(viewpoint, limit, most):
            fresh = in_queue(dict.fromkeys(filterfalse(seen.__contains__, taken)))
            seen.update(fresh)
            records += fresh
            scores += _without_nan(score(fresh))
            limit, most = _nth_lowest(scores, count), 2 * most
        records, scores = _sorted_by(records, scores), sorted(scores)
        end = bisect_right(scores, limit)
        head = lowest_first(records[:end], scores[:end], self._tie_sign)
        if len(records) <= end + count // 4:
            return head, records[end:]
        self._shelve(_Shelf(viewpoint, scores[end:], records[end:]))
        return head, []

    def _take(self, viewpoint: Vector3, limit: float, most: int) -> list[ZDO]:
        """Remove the likeliest `most` or so of those that may now score `limit` or less."""
        slacks = [shelf.slack(viewpoint) for shelf in self.shelves]
        for shelf, slack in zip(self.shelves, slacks, strict=True):
            if len(shelf.scores) > most:
                limit = min(limit, shelf.scores[most - 1] - slack + _ROUNDING)
        taken: list[ZDO] = []
        for shelf, slack in zip(self.shelves, slacks, strict=True):
            taken += shelf.take(limit + slack)
        self.shelves = [shelf for shelf in self.shelves if shelf.records]
        return taken

    def _shelve(self, new: _Shelf) -> None:
        """It takes in the latest shelves unless they are much longer, so that there are only a few."""
        while self.shelves and len((last := self.shelves[-1]).records) <= 2 * len(new.records):
            slack = last.slack(new.viewpoint)
            scores, records = new.scores + [each - slack for each in last.scores], new.records + last.records
            new = _Shelf(new.viewpoint, sorted(scores), _sorted_by(records, scores))
            self.shelves.pop()
        self.shelves.append(new)


def _nth_lowest(scores: list[float], count: int) -> float:
    return sorted(scores)[count - 1] if len(scores) >= count else math.inf
