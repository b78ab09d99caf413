"""ZDOMan, last part: peers coming and going, and the rules for receiving a record."""

from typing import TYPE_CHECKING

from peers.game.basics.values import ZDOID, Vector3
from peers.game.basics.zones import area_around, zone_of
from peers.game.basics.zpackage import EndOfStream, ZPackage
from peers.game.events import AreaMoved, DataDiscarded, OwnerChanged, RecordParked, RecordReceived
from peers.game.netcode.zdo import ZDO
from peers.game.netcode.zdo_ownership import ZDOOwnership
from peers.game.netcode.zdo_peer import ZDOPeer
from peers.game.netcode.zdo_sending import ID, RECORD_HEAD
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.netcode.znet_peer import ZNetPeer
    from peers.game.netcode.zrpc import ZRpc

_new_tuple = tuple.__new__
_END, _HEAD_SIZE = bytes(ID.size), RECORD_HEAD.size


class ZDOMan(ZDOOwnership):
    """Holds a peer's copy of every record that it knows, and keeps other peers' copies up to date."""

    @patchable
    def add_peer(self, net_peer: "ZNetPeer") -> None:
        net_peer.zdo_peer = self._enrol(net_peer)
        net_peer.rpc.register("ZDOData", self.rpc_zdo_data, ZPackage)
        self.follow(net_peer)

    def follow(self, net_peer: "ZNetPeer") -> None:
        """On the server, take up a peer's newly reported zone or simulation distance."""
        peer = net_peer.zdo_peer
        if not self.is_server or peer is None:
            return
        distance = self.game.znet.validated_distance(net_peer.simulation_distance)
        area = area_around(net_peer.zone, distance)
        if area != peer.area:
            self.note_presence(peer.area.centre, area.centre)
            self._watch(peer, area)
            self.game.zone_system.note_peer_area(net_peer.uid, area)
            self.game.emit(AreaMoved(net_peer.uid, area.centre, distance.level))

    @patchable
    def remove_peer(self, net_peer: "ZNetPeer") -> None:
        peer, net_peer.zdo_peer = net_peer.zdo_peer, None
        if peer is None:
            return
        self.note_presence(peer.area.centre)
        self._dismiss(peer)
        if self.is_server:
            self.game.zone_system.note_peer_area(net_peer.uid, None)
            self.remove_orphan_non_persistent_zdos()

    @patchable
    def remove_orphan_non_persistent_zdos(self) -> None:
        present = {self.session_id, *(peer.peer.uid for peer in self.peers)}
        for zdo in [each for each in self.objects.values() if not each.traits.persistent]:
            if zdo.owner not in present:
                self._seize_and_destroy(zdo, "orphaned")

    @patchable
    def rpc_zdo_data(self, rpc: "ZRpc", pkg: ZPackage) -> None:
        peer = rpc.peer.zdo_peer
        if peer is None:
            return
        for _ in range(pkg.read_int()):
            if zdo := self.objects.get(pkg.read_zdoid()):
                self._file(zdo, None)
                self.game.emit(RecordParked(zdo.uid))
        data, at = pkg.get_array(), pkg.position
        now, sender, emit, me = self.game.time, int(peer.peer.uid), self.game.emit, self.session_id
        objects, known, unpack = self.objects, peer.known, RECORD_HEAD.unpack_from
        last_head, is_watched = len(data) - RECORD_HEAD.size, self.game.is_patched(ZDOMan.after_deserialize)
        while at <= last_head:
            user, number, owner_revision, data_revision, owner, x, y, z, size = unpack(data, at)
            if not (number or user):
                return
            at += _HEAD_SIZE + size
            body = data[at - size : at]
            zdo = objects.get((user, number))  # type: ignore[call-overload]
            if zdo is None:
                outcome = "created"
                zdo = ZDO(self, _new_tuple(ZDOID, (user, number)), _new_tuple(Vector3, (x, y, z)), body)
                zdo.data_revision = data_revision
                self._add(zdo)
            elif data_revision > zdo.data_revision:
                outcome = "updated"
                if zdo.uid in peer.changed:
                    self._note_unsent_loss(peer, zdo, body, data_revision)
            else:
                outcome = "owner" if owner_revision > zdo.owner_revision else "ignored"
                if keys := zdo.keys_differing_from(body):
                    emit(DataDiscarded(zdo.uid, sender, "own", keys, zdo.data_revision, data_revision))
            uid, old_owner = zdo.uid, zdo.owner
            if outcome != "ignored":
                known[uid] = data_revision, owner_revision, now
                zdo.owner, zdo.owner_revision = owner, owner_revision
                if outcome == "updated":
                    self._take_update(zdo, data_revision, (x, y, z), body)
                if self.is_server:
                    self.note_change(zdo, None if zdo.data_revision > data_revision else peer)
            emit(_new_tuple(RecordReceived, (uid, sender, outcome, data_revision, owner_revision, owner)))
            if zdo.owner != old_owner and (
                me in (owner, old_owner) or (self.is_server and outcome != "created")
            ):
                self.note_placement(zdo)
                emit(OwnerChanged(uid, old_owner, owner, owner_revision, "received"))
            if is_watched and outcome in ("created", "updated"):
                self.after_deserialize(zdo, outcome == "created")
            if self.dead and uid in self.dead:
                self._seize_and_destroy(zdo, "dead")
        if not data.startswith(_END, at):
            raise EndOfStream("ZDOData ends inside a ZDO")

    @patchable
    def after_deserialize(self, zdo: ZDO, is_new: bool) -> None:
        """A record has taken the data that it was sent. It is called only if patched."""

    def _take_update(
        self, zdo: ZDO, revision: int, position: tuple[float, float, float], body: bytes
    ) -> None:
        zdo.data_revision = revision
        zdo.deserialize(body)
        if position != zdo.position:
            zdo.place_at(_new_tuple(Vector3, position))
            if zdo.is_owner():  # the game moves it as the new owner, which counts as a write
                zdo.data_revision += 1
                self.note_change(zdo)
        elif zdo.sector is None:
            self._file(zdo, zone_of(zdo.position))

    def _note_unsent_loss(self, peer: ZDOPeer, zdo: ZDO, body: bytes, incoming: int) -> None:
        known = peer.known.get(zdo.uid)
        unsent = not self.is_server and known is not None and zdo.data_revision > known[0]
        if unsent and (keys := zdo.keys_differing_from(body)):
            self.game.emit(
                DataDiscarded(zdo.uid, peer.peer.uid, "incoming", keys, zdo.data_revision, incoming)
            )
