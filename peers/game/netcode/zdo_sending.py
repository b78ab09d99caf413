"""ZDOMan, second part: send rounds, the byte budget, and the order of records."""

import struct
import sys
from typing import TYPE_CHECKING

from peers.game.basics.values import ZDOID, Vector3
from peers.game.basics.zones import NO_AREA, Area, Zone
from peers.game.basics.zpackage import ZPackage
from peers.game.events import SendSkipped
from peers.game.netcode.due_records import DueRecords
from peers.game.netcode.zdo import ZDO
from peers.game.netcode.zdo_peer import ZDOPeer
from peers.game.netcode.zdo_store import ZDOStore, zdo_man_method
from peers.game.netcode.zsocket import ZSocket

if TYPE_CHECKING:
    from peers.game.game import Game
    from peers.game.netcode.znet_peer import ZNetPeer

SEND_WINDOW = 10240
LEAST_BUDGET = 2048
ROUND_SECONDS = 0.05

RECORD_HEAD = struct.Struct("<qIHIqfffi")
ID = struct.Struct("<qI")
_HEAD_SIZE = RECORD_HEAD.size
_END = ID.pack(0, 0)
_RECORD_SIZE_MIN = _HEAD_SIZE + 6
_FEW_RECORDS = 10


class ZDOSending(ZDOStore):
    def __init__(self, game: "Game", session_id: int) -> None:
        super().__init__(game, session_id)
        self.peers: list[ZDOPeer] = []
        self._near_watchers: dict[Zone | None, list[ZDOPeer]] = {}
        self._distant_watchers: dict[Zone | None, list[ZDOPeer]] = {}
        self._tie_sign = 1 if game.settings.ties == "oldest" else -1
        self._round_start = game.loop.frame
        self._round_frames = self._shortest_round = game.loop.frames_over(ROUND_SECONDS)
        skips = (
            ZDOSending.send_zdo_to_peers,
            ZDOSending.send_zdos,
            ZDOSending.send_window,
            ZDOSending.create_sync_list,
        )
        self._send_ticker = game.attach(
            "send", self._send_tick, (*skips, ZDOStore.find_sector_objects, ZSocket.get_send_queue_size)
        )
        self._due = DueRecords(self, self._must_search, self._tie_sign)
        self._records_wanted = sys.maxsize
        """During a turn, the most that its message can hold."""
        game.routed_rpc.register("RequestZDO", self._rpc_request_zdo, ZDOID)

    # The game's rules

    @zdo_man_method
    def send_zdo_to_peers(self) -> None:
        """A round's first frame sends nothing, and each later one serves one peer."""
        frame, peers, period = self.game.loop.frame, self.peers, self._round_frames
        slot = (frame - self._round_start) % period - 1
        if 0 <= slot < len(peers) and (peers[slot].wants_turn or self._send_ticker.eager):
            peer = peers[slot]
            self.send_zdos(peer, False)
            peer.wants_turn = bool(
                peer.changed or peer.put_off.shelves or peer.force_send or peer.invalid_sector
            )
        for peer in peers[slot + 1 :] + peers[: slot + 1]:
            if peer.wants_turn:
                self._send_ticker.wake_at(frame + 1 + (peer.slot - slot - 1) % period)
                break

    @zdo_man_method
    def queue_limit(self) -> int:
        """A constant in the game's `SendZDOs`: with more than this queued, a turn is skipped."""
        return SEND_WINDOW

    @zdo_man_method
    def send_window(self) -> int:
        """The same constant again, as the budget."""
        return SEND_WINDOW

    @zdo_man_method
    def least_budget(self) -> int:
        """Another constant there: with less room than this, a turn is skipped."""
        return LEAST_BUDGET

    @zdo_man_method
    def send_zdos(self, peer: ZDOPeer, flush: bool) -> bool:
        rpc = peer.peer.rpc
        queued = rpc.socket.get_send_queue_size()
        budget = self.send_window() - queued
        if budget < self.least_budget() or (not flush and queued > self.queue_limit()):
            if peer.invalid_sector or self._due.has_any(peer) or self._forced(peer):
                self.game.emit(SendSkipped(peer.peer.name, queued))
            return False
        self._records_wanted = max(budget, 0) // _RECORD_SIZE_MIN + _FEW_RECORDS
        records = self.create_sync_list(peer)
        self._records_wanted = sys.maxsize
        if not records and not peer.invalid_sector:
            return False
        parts = [len(peer.invalid_sector).to_bytes(4, "little")]
        while peer.invalid_sector:
            parts.append(ID.pack(*peer.invalid_sector.popitem()[0]))
        budget -= 4 + ID.size * (len(parts) - 1)
        now, known, changed, pack = self.game.time, peer.known, peer.changed, RECORD_HEAD.pack
        for zdo in records:
            if budget < 0:
                break
            uid, body, (x, y, z) = zdo.uid, zdo.serialize(), zdo.position
            data_revision, owner_revision, size = zdo.data_revision, zdo.owner_revision, len(body)
            parts.append(pack(uid[0], uid[1], owner_revision, data_revision, zdo.owner, x, y, z, size) + body)
            budget -= _HEAD_SIZE + size
            known[uid] = data_revision, owner_revision, now
            changed.pop(uid, None)
            if peer.force_send:
                peer.force_send.pop(uid, None)
        parts.append(_END)
        rpc.invoke("ZDOData", ZPackage(b"".join(parts)))
        return True

    @zdo_man_method
    def create_sync_list(self, peer: ZDOPeer) -> list[ZDO]:
        """The records due to a peer, most urgent first."""
        records, distant = self._due.first(peer, self._records_wanted)
        if distant and len(records) < _FEW_RECORDS:
            records += sorted(distant, key=lambda zdo: (zdo.uid[1] * self._tie_sign, zdo.uid[0]))
        if peer.force_send:
            forced = self._forced(peer)
            peer.force_send = dict.fromkeys(zdo.uid for zdo in forced)
            records = forced[::-1] + [zdo for zdo in records if zdo.uid not in peer.force_send]
        return records

    def _forced(self, peer: ZDOPeer) -> list[ZDO]:
        return peer.due_among(self.objects[uid] for uid in peer.force_send if uid in self.objects)

    def due_records(self, peer: ZDOPeer) -> list[ZDO]:
        """Every record that the peer is owed, in no order. It changes nothing."""
        near, distant = self._due.by_area(peer)
        return near + distant + self._forced(peer)

    def flush(self) -> None:
        """Send what the budget allows now, as a clean logout does."""
        for peer in self.peers:
            while self.send_zdos(peer, True):
                pass

    @zdo_man_method
    def force_send_zdo(self, uid: ZDOID, peer_id: int = 0) -> None:
        """Put a record first in the next send, at any distance: to one peer, or by default to all."""
        for peer in self.peers:
            if not self.is_server or peer_id in (0, peer.peer.uid):
                peer.force_send[uid] = None
                self._ask_turn(peer)

    def request_zdo(self, uid: ZDOID) -> None:
        self.game.routed_rpc.invoke_on_server("RequestZDO", uid)

    def _rpc_request_zdo(self, sender: int, uid: ZDOID) -> None:
        self.force_send_zdo(uid, sender)

    def change_sector(self, zdo: ZDO, zone: Zone, old_position: Vector3) -> None:
        super().change_sector(zdo, zone, old_position)
        if not self.is_server:
            return
        tested = old_position if self.game.profile.invalidates_by_old_position else zdo.position
        in_active_area = self.game.znet_scene.in_active_area
        for peer in self.peers:
            holds_it = zdo.uid in peer.known and zdo.owner != peer.peer.uid
            if holds_it and not in_active_area(tested, peer.area.centre):
                del peer.known[zdo.uid]
                peer.invalid_sector[zdo.uid] = None
                self._ask_turn(peer)
        self.note_change(zdo)

    def find_peer(self, uid: int) -> ZDOPeer | None:
        return next((each for each in self.peers if each.peer.uid == uid), None)

    # Notes of who is owed what, so that a frame with nothing to send is skipped

    def _must_search(self) -> bool:
        """Other patches only need each turn to be taken. These two would see what the notes leave out."""
        game = self.game
        return self._send_ticker.eager and (
            game.machine.every_frame
            or game.is_patched(ZDOSending.create_sync_list)
            or game.is_patched(ZDOStore.find_sector_objects)
        )

    def _enrol(self, net_peer: "ZNetPeer") -> ZDOPeer:
        peer = ZDOPeer(net_peer, self._tie_sign)
        self.peers.append(peer)
        self._replan_round()
        return peer

    def _dismiss(self, peer: ZDOPeer) -> None:
        self._watch(peer, NO_AREA)
        self.peers.remove(peer)
        self._replan_round()

    def _replan_round(self) -> None:
        """The running round goes on down the new list, so a leaver can cost the next peer one turn."""
        frame = self._send_ticker.soonest()
        self._round_start = frame - (frame - self._round_start) % self._round_frames
        self._round_frames = max(len(self.peers) + 1, self._shortest_round)
        for slot, peer in enumerate(self.peers):
            peer.slot = slot
            self._ask_turn(peer)

    def _ask_turn(self, peer: ZDOPeer) -> None:
        peer.wants_turn = True
        self._send_ticker.wake_on_beat(self._round_start + 1 + peer.slot, self._round_frames)

    def _watch(self, peer: ZDOPeer, area: Area) -> None:
        """On the server, follow a peer to a new area."""
        old, peer.area = peer.area, area
        for watchers, before, after in (
            (self._near_watchers, old.near, area.near),
            (self._distant_watchers, old.distant, area.distant),
        ):
            for zone in before:
                if zone not in after:
                    watchers[zone].remove(peer)
            for zone in after:
                if zone not in before:
                    watchers.setdefault(zone, []).append(peer)
                    if zone not in old.near:
                        records = self.sectors.get(zone, {})
                        is_near = after is area.near
                        peer.changed |= (
                            records if is_near else {uid: zdo for uid, zdo in records.items() if zdo.distant}
                        )
        self._ask_turn(peer)

    def note_change(self, zdo: ZDO, heard_from: ZDOPeer | None = None) -> None:
        if self.is_server:
            peers = self._near_watchers.get(zdo.sector, ())
            if zdo.traits.distant:
                peers = (*peers, *self._distant_watchers.get(zdo.sector, ()))
        else:
            peers = self.peers
        for peer in peers:
            if peer is not heard_from:
                peer.changed[zdo.uid] = zdo
                if not peer.wants_turn:
                    self._ask_turn(peer)

    def _forget(self, uid: ZDOID) -> None:
        for peer in self.peers:
            peer.known.pop(uid, None)

    def _unqueue(self, uid: ZDOID) -> None:
        for peer in self.peers:
            peer.changed.pop(uid, None)

    def _send_tick(self, frame: int) -> None:
        self.send_zdo_to_peers()
