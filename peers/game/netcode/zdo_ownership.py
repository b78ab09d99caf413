"""ZDOMan, third part: the server's two-second ownership pass."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from peers.game.basics.values import Vector3
from peers.game.basics.zones import ZONE_SIZE, Area, Zone, area_around, zone_of
from peers.game.netcode.zdo import ZDO
from peers.game.netcode.zdo_sending import ZDOSending
from peers.game.netcode.zdo_store import ZDOStore, zdo_man_method
from peers.game.scene.znet_scene import ZNetScene

if TYPE_CHECKING:
    from peers.game.game import Game

PASS_SECONDS = 2.0

# Bounds on the active area under any rule, for skipping records. They never decide an owner.
_FURTHEST_REACH = 97
_SURE_REACH_BY_ZONES = 95
_SLIVER = 31.9
Box = tuple[float, float, float, float]


def _box(zone: Zone, radius: float) -> Box:
    x, z = zone[0] * ZONE_SIZE, zone[1] * ZONE_SIZE
    return x - radius, x + radius, z - radius, z + radius


class ZDOOwnership(ZDOSending):
    def __init__(self, game: "Game", session_id: int) -> None:
        super().__init__(game, session_id)
        self.in_ownership_pass = False
        self.pass_frames = game.loop.frames_over(PASS_SECONDS)
        self._first_pass = (
            game.loop.frame + self.pass_frames + game.loop.frames_for(game.settings.ownership_phase)
        )
        # A pass can only change a sector in which a record, an owner or a nearby peer has changed.
        self._unsettled: set[Zone | None] = set()
        self._suspects: dict[Zone | None, list[ZDO]] | None = None
        self._safely_held: dict[int, Box] = {}
        if self.is_server:
            skips = (
                ZDOOwnership.release_zdos,
                ZDOOwnership.release_nearby_zdos,
                ZDOOwnership.is_in_peer_active_area,
                ZDOStore.find_sector_objects,
                ZNetScene.in_active_area,
                ZDO.set_owner,
            )
            self._pass_ticker = game.attach("ownership", self._pass_tick, skips)

    def note_placement(self, zdo: ZDO) -> None:
        if self.is_server and zdo.traits.persistent:
            if not self._unsettled:
                self._pass_ticker.wake_on_beat(self._first_pass, self.pass_frames)
            self._unsettled.add(zdo.sector)

    def note_presence(self, *zones: Zone) -> None:
        """Someone came to, or left, each of these zones."""
        if self.is_server:
            for zone in zones:
                self._unsettled.update(area_around(zone, self.game.znet.simulation_distance).near)
            self._pass_ticker.wake_on_beat(self._first_pass, self.pass_frames)

    def _pass_tick(self, frame: int) -> None:
        if frame < self._first_pass or (frame - self._first_pass) % self.pass_frames:
            return
        unsettled, self._unsettled = self._unsettled, set()
        if not self._pass_ticker.eager:
            self._shortlist(unsettled)
        self.in_ownership_pass = True
        try:
            self.release_zdos()
        finally:
            self.in_ownership_pass, self._suspects = False, None

    def _shortlist(self, sectors: set[Zone | None]) -> None:
        """Leave out the sectors that are as they were, and what is well inside its owner's area."""
        znet = self.game.znet
        level = znet.simulation_distance
        radius = level.sure_reach if self.game.profile.released else _SURE_REACH_BY_ZONES
        zones = {self.session_id: znet.area.centre} | {peer.peer.uid: peer.peer.zone for peer in self.peers}
        self._safely_held = {uid: _box(zone, radius) for uid, zone in zones.items()}
        reached = {(x + dx, z + dz) for x, z in zones.values() for dx in (-1, 0, 1) for dz in (-1, 0, 1)}
        self._suspects = {}
        for zone in sectors & {each for centre in zones.values() for each in area_around(centre, level).near}:
            if zone is not None and zone in self.sectors:
                records: Iterable[ZDO] = self.sectors[zone].values()
                if zone not in reached:  # active areas overlap only the sliver by which its edges lie early
                    x, z = zone[0] * ZONE_SIZE - _SLIVER, zone[1] * ZONE_SIZE - _SLIVER
                    records = [
                        zdo for zdo in records if zdo.owner or zdo.position[0] < x or zdo.position[2] < z
                    ]
                self._suspects[zone] = self._loose(records)

    def _loose(self, records: Iterable[ZDO]) -> list[ZDO]:
        box_of = self._safely_held.get
        return [
            zdo
            for zdo in records
            if not (box := box_of(zdo.owner))
            or not (box[0] <= zdo.position[0] <= box[1] and box[2] <= zdo.position[2] <= box[3])
        ]

    def _suspects_near(self, area: Area, uid: int) -> list[ZDO]:
        """The shortlisted records that this peer's turn could release or take."""
        assert self._suspects is not None
        if self._suspects.keys().isdisjoint(area.near):
            return []
        west, east, south, north = _box(area.centre, _FURTHEST_REACH)
        return self._loose(
            zdo
            for zone in area.near
            for zdo in self._suspects.get(zone, ())
            if zdo.owner == uid or (west <= zdo.position[0] <= east and south <= zdo.position[2] <= north)
        )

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
        if self._suspects is None:
            self.find_sector_objects(area, records)
        else:
            records = self._suspects_near(area, uid)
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
