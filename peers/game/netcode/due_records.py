"""A shortcut of sending: finding a peer's due records from notes of what changed. It holds no rule."""

from collections.abc import Iterable

from peers.game.netcode.send_order import head_of_backlog
from peers.game.netcode.zdo import ZDO
from peers.game.netcode.zdo_body import ObjectType
from peers.game.netcode.zdo_peer import ZDOPeer
from peers.game.netcode.zdo_store import ZDOStore
from peers.runtime.frames import Ticker


class DueRecords:
    """When the ticker is eager, it searches the whole area instead, as the game does."""

    def __init__(self, store: ZDOStore, ticker: Ticker, records_max: int) -> None:
        self._store = store
        self._ticker = ticker
        self._records_max = records_max
        """The most that one message can hold."""

    def by_area(self, peer: ZDOPeer) -> tuple[list[ZDO], list[ZDO]]:
        if not self._store.is_server:
            return peer.due_among(peer.changed.values()), []
        near: list[ZDO] = []
        distant: list[ZDO] = []
        if self._ticker.eager:
            self._store.find_sector_objects(peer.area, near, distant)
            return peer.due_among(near), peer.due_among(distant)
        return self._split(peer, (peer.put_off | peer.changed if peer.put_off else peer.changed).values())

    def enough_for_a_message(self, peer: ZDOPeer, round_frames: int) -> tuple[list[ZDO], list[ZDO]]:
        """Like `by_area`, but it may leave out what cannot reach the next message. It tidies the notes."""
        long_backlog = peer.put_off or len(peer.changed) > 2 * self._records_max
        records: list[ZDO] = self._head_of_backlog(peer, round_frames) if long_backlog else []
        distant: list[ZDO] = []
        if not records:
            records, distant = self.by_area(peer)
            if long_backlog or len(records) + len(distant) != len(peer.changed):
                peer.changed, peer.put_off = {zdo.uid: zdo for zdo in records + distant}, {}
        return records, distant

    def _split(self, peer: ZDOPeer, records: Iterable[ZDO]) -> tuple[list[ZDO], list[ZDO]]:
        """Those of `records` that are due to a client: the near ones, and the distant ones."""
        area, due = peer.area, peer.due_among(records)
        near = [zdo for zdo in due if zdo.sector in area.near]
        if len(near) == len(due):
            return near, []
        return near, [zdo for zdo in due if zdo.traits.distant and zdo.sector in area.distant]

    def _head_of_backlog(self, peer: ZDOPeer, round_frames: int) -> list[ZDO]:
        """The most urgent near records of a long backlog, if a shortcut can find them; else none."""
        if not self._store.is_server or self._ticker.eager:
            return []
        # Putting records off pays only while a peer gets several turns for each position that it reports.
        brisk = round_frames * self._store.game.delta_time < 1
        near = self._split(peer, head_of_backlog(peer, self._store.game.time, self._records_max + 20, brisk))[
            0
        ]
        ranked = sum(zdo.traits.type is not ObjectType.PRIORITIZED for zdo in near)
        return near if ranked >= self._records_max else []
