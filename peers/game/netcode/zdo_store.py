"""ZDOMan, first part: a peer's records, their sectors, and their destruction."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from peers.game.basics.hashing import HASHES, name_of
from peers.game.basics.values import ZDOID, Long, Vector3
from peers.game.basics.zones import Area, SimulationDistance, Zone, area_around, zone_of
from peers.game.basics.zpackage import ZPackage
from peers.game.events import RecordDropped, ZdoCreated, ZdoDestroyed
from peers.game.netcode.zdo import ZDO
from peers.game.netcode.zdo_body import Traits
from peers.runtime.patching import patchable_as
from peers.runtime.questions import LookupMissed

if TYPE_CHECKING:
    from peers.game.game import Game

zdo_man_method = patchable_as("ZDOMan")


class ZDOStore:
    def __init__(self, game: "Game", session_id: int) -> None:
        self.game = game
        self.session_id = session_id
        self.is_server = game.is_server
        self.short_counts = game.profile.released
        self.objects: dict[ZDOID, ZDO] = {}
        self.sectors: dict[Zone, dict[ZDOID, ZDO]] = {}
        self.dead: dict[ZDOID, int] = {}
        """Destroyed ids, which only the server remembers, with the world time in ticks."""
        self.sector_changes = 0
        self.portal_prefabs: set[int] = set()
        self.portals: dict[ZDOID, ZDO] = {}
        """The records that had one of those prefabs as they came."""
        self.on_zdo_destroyed: list[Callable[[ZDO], object]] = []
        self.last_id = 0
        self._zones: dict[Zone, Zone] = {}
        """The one tuple that a sector's records all hold."""
        self._to_destroy: list[ZDOID] = []
        self._destroy_ticker = game.attach("destroy", self._send_destroyed)
        game.routed_rpc.register("DestroyZDO", self.rpc_destroy_zdo, ZPackage)

    def get_session_id(self) -> Long:
        return Long(self.session_id)

    def get_zdo(self, uid: ZDOID) -> ZDO | None:
        zdo = self.objects.get(uid)
        if zdo is None and self.game.acting:
            self.game.trace.notice(self.game, LookupMissed(uid))
        return zdo

    def get_all_zdos_with_prefab(self, prefab: str | int) -> list[ZDO]:
        prefab_hash = HASHES[prefab]
        return [zdo for zdo in self.objects.values() if zdo.traits.prefab == prefab_hash]

    def find_objects(self, zone: Zone) -> list[ZDO]:
        """The records in one zone."""
        return list(self.sectors.get(zone, {}).values())

    def find_in_square(self, centre: Zone, near: int, far: int) -> tuple[list[ZDO], list[ZDO]]:
        """The records within `near` zones on each axis, and the distant-flagged ones `far` zones beyond."""
        found: tuple[list[ZDO], list[ZDO]] = [], []
        self.find_sector_objects(area_around(centre, SimulationDistance(near, far, True)), *found)
        return found

    @zdo_man_method
    def find_sector_objects(self, area: Area, near: list[ZDO], distant: list[ZDO] | None = None) -> None:
        """Add the records of an area's near zones to `near`, and its distant-flagged ones to `distant`."""
        for zone in area.near:
            if sector := self.sectors.get(zone):
                near += sector.values()
        if distant is not None:
            for zone in area.distant:
                if sector := self.sectors.get(zone):
                    distant += (zdo for zdo in sector.values() if zdo.traits.distant)

    @zdo_man_method
    def create_new_zdo(self, position: Vector3, traits: Traits) -> ZDO:
        """A new record that this peer owns."""
        self.last_id += 1
        uid = tuple.__new__(ZDOID, (self.session_id, self.last_id))
        zdo = ZDO(self, uid, position.rounded(), traits)  # type: ignore[arg-type]
        zdo.owner = self.session_id
        self.game.trace.names.prefabs[uid] = prefab = name_of(traits.prefab)
        self._add(zdo)
        self.note_change(zdo)
        self.game.emit(tuple.__new__(ZdoCreated, (uid, prefab, zdo.position)))
        return zdo

    def _add(self, zdo: ZDO) -> None:
        self.objects[zdo.uid] = zdo
        if zdo.traits.prefab in self.portal_prefabs:
            self.portals[zdo.uid] = zdo
        self._file(zdo, zone_of(zdo.position))

    def _file(self, zdo: ZDO, zone: Zone | None) -> None:
        """Put a record in a sector, or in none."""
        if zdo.sector is not None:
            del self.sectors[zdo.sector][zdo.uid]
        zdo.sector = zone and self._zones.setdefault(zone, zone)
        self.sector_changes += 1
        if zone is not None:
            sector = self.sectors.get(zone)
            if sector is None:
                sector = self.sectors[zone] = {}
            sector[zdo.uid] = zdo
            if self.is_server:
                self.note_placement(zdo)
        self.game.znet_scene.note_record(zdo)

    def add_to_sector(self, zdo: ZDO, zone: Zone) -> None:
        self._file(zdo, zone)
        self.note_change(zdo)

    def remove_from_sector(self, zdo: ZDO, zone: Zone) -> None:
        if zdo.sector == zone:
            self._file(zdo, None)

    def change_sector(self, zdo: ZDO, zone: Zone, old_position: Vector3) -> None:
        self._file(zdo, zone)

    def note_change(self, zdo: ZDO) -> None:
        """A record may now be due to other peers."""
        raise NotImplementedError

    def note_placement(self, zdo: ZDO) -> None:
        """A record's place or owner changed, so the ownership pass must look at it again."""
        raise NotImplementedError

    def note_traits(self, zdo: ZDO) -> None:
        self.note_placement(zdo)
        self.game.znet_scene.note_record(zdo)

    @zdo_man_method
    def destroy_zdo(self, zdo: ZDO, reason: str = "") -> None:
        """Destroy a record everywhere at the end of the network frame. Off its owner this does nothing."""
        if zdo.is_owner():
            self._to_destroy.append(zdo.uid)
            self._destroy_ticker.wake()
            self.game.emit(ZdoDestroyed(zdo.uid, zdo.traits.persistent, reason))

    def _seize_and_destroy(self, zdo: ZDO, reason: str) -> None:
        zdo.set_owner(self.session_id)
        self.destroy_zdo(zdo, reason)

    def _send_destroyed(self, frame: int) -> None:
        if self._to_destroy:
            package = ZPackage()
            package.write_int(len(self._to_destroy))
            for uid in self._to_destroy:
                package.write_zdoid(uid)
            self._to_destroy.clear()
            self.game.routed_rpc.invoke_routed_rpc(0, "DestroyZDO", package)

    @zdo_man_method
    def rpc_destroy_zdo(self, sender: int, pkg: ZPackage) -> None:
        for _ in range(pkg.read_int()):
            self.handle_destroyed_zdo(pkg.read_zdoid())

    @zdo_man_method
    def handle_destroyed_zdo(self, uid: ZDOID) -> None:
        zdo = self.objects.get(uid)
        if zdo is None:
            return
        for listener in self.on_zdo_destroyed:
            listener(zdo)
        self.drop_record(zdo)
        self._forget(uid)
        if self.is_server:
            self.dead[uid] = self.game.znet.get_time_ticks()
        zdo.reset()

    def drop_instance(self, zdo: ZDO) -> None:
        if zdo.instance:
            self.game.znet_scene.remove_instance(zdo.instance, "destroyed")

    def drop_record(self, zdo: ZDO) -> None:
        """Take a record out of this peer's tables, and tell nobody."""
        self.drop_instance(zdo)
        self._file(zdo, None)
        del self.objects[zdo.uid]
        self.portals.pop(zdo.uid, None)
        self._unqueue(zdo.uid)
        self.game.emit(RecordDropped(zdo.uid))

    def _unqueue(self, uid: ZDOID) -> None:
        raise NotImplementedError

    def _forget(self, uid: ZDOID) -> None:
        raise NotImplementedError
