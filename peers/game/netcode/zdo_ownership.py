"""ZDOMan, third part: the server's two-second ownership pass."""

from typing import TYPE_CHECKING

from peers.game.basics.values import Vector3
from peers.game.basics.zones import Zone, area_around, zone_of
from peers.game.netcode.ownership_shortlist import Shortlist, Unsettled
from peers.game.netcode.zdo import ZDO
from peers.game.netcode.zdo_sending import ZDOSending
from peers.game.netcode.zdo_store import ZDOStore, zdo_man_method

if TYPE_CHECKING:
    from peers.game.game import Game

PASS_SECONDS = 2.0


class ZDOOwnership(ZDOSending):
    def __init__(self, game: "Game", session_id: int) -> None:
        super().__init__(game, session_id)
        self.in_ownership_pass = False
        self.pass_frames = game.loop.frames_over(PASS_SECONDS)
        self._first_pass = (
            game.loop.frame + self.pass_frames + game.loop.frames_for(game.settings.ownership_phase)
        )
        self._unsettled: Unsettled = {}
        self._shortlist: Shortlist | None = None
        if self.is_server:
            skips = (
                ZDOOwnership.release_zdos,
                ZDOOwnership.release_nearby_zdos,
                ZDOOwnership.is_in_peer_active_area,
                ZDOStore.find_sector_objects,
                "ZNetScene.in_active_area",
                ZDO.set_owner,
            )
            self._pass_ticker = game.attach("ownership", self._pass_tick, skips)

    # The game's rule

    @zdo_man_method
    def release_zdos(self) -> None:
        """One pass: the server itself, then each peer in join order, at its last reported position."""
        self.release_nearby_zdos(self.game.znet.reference_position, self.session_id)
        for peer in self.peers:
            self.release_nearby_zdos(peer.peer.ref_pos, peer.peer.uid)

    @zdo_man_method
    def release_nearby_zdos(self, ref_position: Vector3, uid: int) -> None:
        zone = zone_of(ref_position)
        area = area_around(zone, self.game.znet.simulation_distance)
        records: list[ZDO] = []
        if self._shortlist is None:
            self.find_sector_objects(area, records)
        else:
            records = self._shortlist.near(area, uid)
        in_active_area = self.game.znet_scene.in_active_area
        for zdo in records:
            if not zdo.traits.persistent:
                continue
            if zdo.owner == uid:
                if not in_active_area(zdo.position, zone):
                    zdo.set_owner(0)
            elif in_active_area(zdo.position, zone) and not (
                zdo.owner and self.is_in_peer_active_area(zdo.position, zdo.owner)
            ):
                zdo.set_owner(uid)

    @zdo_man_method
    def is_in_peer_active_area(self, position: Vector3, uid: int) -> bool:
        znet = self.game.znet
        if uid == self.session_id:
            return self.game.znet_scene.in_active_area(position, znet.area.centre)
        peer = znet.get_peer(uid)
        return peer is not None and self.game.znet_scene.in_active_area(position, peer.zone)

    # Waking for a pass only when it could change something

    def note_placement(self, zdo: ZDO) -> None:
        if self.is_server and zdo.traits.persistent:
            if not self._unsettled:
                self._pass_ticker.wake_on_beat(self._first_pass, self.pass_frames)
            if zdo.sector not in self._unsettled:
                self._unsettled[zdo.sector] = {zdo}
            elif (changed := self._unsettled[zdo.sector]) is not None:
                changed.add(zdo)

    def note_presence(self, *zones: Zone) -> None:
        """Someone came to, or left, each of these zones."""
        if self.is_server:
            for zone in zones:
                self._unsettled |= dict.fromkeys(area_around(zone, self.game.znet.simulation_distance).near)
            self._pass_ticker.wake_on_beat(self._first_pass, self.pass_frames)

    def _pass_tick(self, frame: int) -> None:
        if frame < self._first_pass or (frame - self._first_pass) % self.pass_frames:
            return
        unsettled, self._unsettled = self._unsettled, {}
        if not self._pass_ticker.eager:
            zones = {peer.peer.uid: peer.peer.zone for peer in self.peers}
            self._shortlist = Shortlist(
                self.game, {self.session_id: self.game.znet.area.centre} | zones, unsettled
            )
        self.in_ownership_pass = True
        try:
            self.release_zdos()
        finally:
            self.in_ownership_pass, self._shortlist = False, None
