"""A shortcut of the scene: notes of the records in range that have no instance yet. It holds no rule."""

import math
from collections.abc import Iterable, Iterator
from functools import partial

from peers.game.basics.values import Vector3
from peers.game.netcode.backlog import Backlog, lowest_first
from peers.game.netcode.zdo import ZDO

_TYPE_OFFSETS = (0.0, -1e7, -2e7, -3e7)


def build_scores(viewpoint: Vector3, records: list[ZDO]) -> list[float]:
    """The lowest is built first: by type, then by distance."""
    dist = math.dist
    return [dist(zdo.position, viewpoint) + _TYPE_OFFSETS[zdo.traits[3]] for zdo in records]


class Unbuilt:
    def __init__(self, tie_sign: int) -> None:
        self.near: dict[ZDO, None] = {}
        self.distant: dict[ZDO, None] = {}
        self._at_hand: dict[ZDO, None] = {}
        """With what was put off, at least all of `near`."""
        self._put_off = Backlog(tie_sign)
        self._tie_sign = tie_sign

    def offer(self, zdo: ZDO) -> None:
        """A near record has come, or has changed its place in the order."""
        self.near[zdo] = self._at_hand[zdo] = None
        if self.distant:
            self.distant.pop(zdo, None)

    def forget(self, zdo: ZDO) -> None:
        self.near.pop(zdo, None)
        if self.distant:
            self.distant.pop(zdo, None)

    def add(self, near: list[ZDO], distant: list[ZDO]) -> None:
        self.near |= dict.fromkeys(near)
        self._at_hand |= dict.fromkeys(near)
        self.distant |= dict.fromkeys(distant)

    def in_order(self, viewpoint: Vector3, likely: int) -> Iterator[ZDO]:
        """The near ones. Only about `likely` are sorted, unless the caller goes on."""
        if len(self.near) == 1:
            self._put_off.take_all()
            self._at_hand = self.near.copy()
            yield from list(self.near)
            return
        score = partial(build_scores, viewpoint)
        head, rest = self._put_off.head(self._at_hand, likely, viewpoint, self._near_among, score)
        self._at_hand, is_all = dict.fromkeys(head + rest), len(head) == len(self.near)
        yield from head
        if not is_all:
            # What has come meanwhile waits for a later tick.
            passed_over = {*head, *self._at_hand.keys() - rest}
            others = [zdo for zdo in self.near if zdo not in passed_over]
            yield from lowest_first(others, score(others), self._tie_sign)

    def _near_among(self, records: Iterable[ZDO]) -> list[ZDO]:
        return list(filter(self.near.__contains__, records))
