"""ZDOPeer: what ZDOMan remembers about one connection."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from peers.game.basics.values import ZDOID
from peers.game.basics.zones import NO_AREA
from peers.game.netcode.backlog import Backlog
from peers.game.netcode.zdo import ZDO

if TYPE_CHECKING:
    from peers.game.netcode.znet_peer import ZNetPeer


class ZDOPeer:
    def __init__(self, peer: "ZNetPeer", tie_sign: int = 1) -> None:
        self.peer = peer
        self.known: dict[ZDOID, tuple[int, int, float]] = {}
        """The data and owner revisions that the other end has, and when they were noted."""
        self.force_send: dict[ZDOID, None] = {}
        self.invalid_sector: dict[ZDOID, None] = {}
        self.changed: dict[ZDOID, ZDO] = {}
        """A client's change queue. On the server, with `put_off`: at least the due records in `area`."""
        self.put_off = Backlog(tie_sign)
        self.area = NO_AREA
        self.wants_turn = False
        self.slot = 0
        """Its place in a send round."""

    def resume(self) -> None:
        """Take back all that was put off."""
        self.changed = {zdo.uid: zdo for zdo in self.put_off.take_all() if zdo.sector} | self.changed

    def should_send(self, zdo: ZDO) -> bool:
        known = self.known.get(zdo.uid)
        return known is None or zdo.data_revision > known[0] or zdo.owner_revision > known[1]

    def due_among(self, records: Iterable[ZDO]) -> list[ZDO]:
        """`should_send` for many, written out, since a call for each would double the cost."""
        known_for = self.known.get
        return [
            zdo
            for zdo in records
            if (known := known_for(zdo.uid)) is None
            or zdo.data_revision > known[0]
            or zdo.owner_revision > known[1]
        ]
