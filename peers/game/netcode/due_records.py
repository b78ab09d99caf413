"""A shortcut of sending: finding a peer's due records from notes of what changed. It holds no rule."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain

from peers.game.netcode.backlog import lowest_first
from peers.game.netcode.send_order import send_scores
from peers.game.netcode.zdo import ZDO
from peers.game.netcode.zdo_peer import ZDOPeer
from peers.game.netcode.zdo_store import ZDOStore


class DueRecords:
    """While `must_search` says so, it searches the whole area instead, as the game does."""

    def __init__(self, store: ZDOStore, must_search: Callable[[], bool], tie_sign: int) -> None:
        self._store = store
        self._must_search = must_search
        self._tie_sign = tie_sign

    def by_area(self, peer: ZDOPeer) -> tuple[list[ZDO], list[ZDO]]:
        """The near ones and the distant ones, in no order."""
        if not self._store.is_server:
            return peer.due_among(peer.changed.values()), []
        near: list[ZDO] = []
        distant: list[ZDO] = []
        if self._must_search():
            self._store.find_sector_objects(peer.area, near, distant)
            return peer.due_among(near), peer.due_among(distant)
        noted: Iterable[ZDO] = peer.changed.values()
        if peer.put_off.shelves:
            noted = dict.fromkeys(chain(noted, peer.put_off.records()))
        return _near_among(peer, distant, noted), distant

    def has_any(self, peer: ZDOPeer) -> bool:
        if not self._store.is_server or self._must_search():
            return any(self.by_area(peer))
        distant: list[ZDO] = []
        noted = chain(peer.changed.values(), peer.put_off.records())
        return any(_near_among(peer, distant, [zdo]) or distant for zdo in noted)

    def first(self, peer: ZDOPeer, count: int) -> tuple[list[ZDO], list[ZDO]]:
        """Like `by_area`, with the near ones in order, and perhaps only `count` of them. It tidies up."""
        store = self._store
        if store.is_server and not self._must_search():
            if peer.put_off.shelves or len(peer.changed) > 2 * count:
                return self._head_of_backlog(peer, count)
        elif peer.put_off.shelves:  # a patch has just ended the shortcut
            peer.resume()
        near, distant = self.by_area(peer)
        if len(near) + len(distant) != len(peer.changed):
            peer.changed = {zdo.uid: zdo for zdo in near + distant}
        if len(near) > 1:
            near = lowest_first(
                near, send_scores(peer, store.game.time, store.is_server, near), self._tie_sign
            )
        return near, distant

    def _head_of_backlog(self, peer: ZDOPeer, count: int) -> tuple[list[ZDO], list[ZDO]]:
        distant: list[ZDO] = []
        head, rest = peer.put_off.head(
            peer.changed.values(),
            count,
            peer.peer.ref_pos,
            partial(_near_among, peer, distant),
            partial(send_scores, peer, self._store.game.time, True),
        )
        peer.changed = {zdo.uid: zdo for zdo in head + rest + distant}
        return head, list(dict.fromkeys(distant))


def _near_among(peer: ZDOPeer, distant: list[ZDO], records: Iterable[ZDO]) -> list[ZDO]:
    """Those of `records` that are due to a client and near it. The due distant ones go into `distant`."""
    area, due = peer.area, peer.due_among(records)
    near = [zdo for zdo in due if zdo.sector in area.near]
    if len(near) < len(due):
        distant += (zdo for zdo in due if zdo.traits.distant and zdo.sector in area.distant)
    return near
