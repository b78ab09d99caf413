"""ZNetScene: builds instances for nearby records, a few each tick, and removes the rest."""

from collections.abc import Callable, Collection, Iterable, Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, TypeVar

from netem.kernel import NEVER
from peers.game.basics.hashing import HASHES
from peers.game.basics.values import ZDOID, Vector3
from peers.game.basics.zones import Area, Zone, zone_of
from peers.game.events import InstanceCreated, InstanceRemoved, UnknownPrefab
from peers.game.netcode.backlog import lowest_first
from peers.game.netcode.prefab import BundledPrefab, Component, Prefab
from peers.game.netcode.zdo import ZDO
from peers.game.netcode.zdo_store import ZDOStore
from peers.game.netcode.znet_view import ZNetView
from peers.game.scene.unbuilt import Unbuilt, build_scores
from peers.game.scene.zone_system import ZoneSystem
from peers.runtime.patching import patchable
from peers.runtime.questions import LookupMissed

if TYPE_CHECKING:
    from peers.game.game import Game

C = TypeVar("C", bound=Component)
Order = Callable[[Vector3, int], Iterable[ZDO]]
"""Gives the near records as they are built, from a viewpoint, and told how many are likely to be."""
BUDGET, LOADING_SCREEN_BUDGET = 10, 100


class DeadInstanceError(Exception):
    """What the game throws on meeting an instance that a mod destroyed behind the scene's back."""

    type_name = "NullReferenceException"

    def __init__(self, prefab: str, mod_id: str, source: str | None) -> None:
        super().__init__(
            f"ZNetScene.RemoveObjects met a {prefab} that was destroyed with Object.Destroy, and can "
            "unload nothing from now on; use ZNetScene.Destroy"
        )
        self.blamed_mod, self.place = mod_id, source


class ZNetScene:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self.prefabs = {
            key: each for key, each in game.prefabs.items() if not isinstance(each, BundledPrefab)
        }
        self.listed = list(self.prefabs.values())
        """The game's `m_prefabs`. What is added to it after `awake` is not registered."""
        self.on_instance_removed: list[Callable[[ZNetView], object]] = []
        self.prefab_mods = dict(game.prefab_mods)
        self.ghost_init = False
        """Whether objects are being made only for their records, in a zone that is not loaded."""
        self.instances: dict[ZDOID, ZNetView] = {}
        self._by_component: dict[type, dict[ZDOID, ZNetView]] = {}
        self._unknown: set[ZDOID] = set()
        self._dead: dict[ZDOID, tuple[str, str, str | None]] = {}
        self._jammed_by: tuple[str, str, str | None] | None = None
        self._tie_sign = 1 if game.settings.ties == "oldest" else -1
        # Between rescans, only these records can need an instance built or removed.
        self._unbuilt = Unbuilt(self._tie_sign)
        self._strays: dict[ZDOID, ZDO] = {}
        self._rescan = True
        self._period = game.loop.frames_for(1 / 30)
        self._start = game.loop.frame + 1
        skips = (
            ZNetScene.create_destroy_objects,
            ZNetScene.create_objects,
            ZNetScene.create_object,
            ZNetScene.remove_objects,
            ZDOStore.find_sector_objects,
            ZoneSystem.is_active_area_loaded,
            ZoneSystem.is_zone_ready_for_type,
        )
        self._ticker = game.attach("scene", self._tick, skips)

    @patchable
    def awake(self) -> None:
        """The usual place for a mod to register prefabs."""
        for prefab in self.listed:
            self.prefabs.setdefault(prefab.hash, prefab)

    def register_prefab(self, prefab: Prefab, key: int | None = None) -> None:
        """Add or replace a prefab until this peer leaves the world."""
        key = prefab.hash if key is None else key
        self.prefabs[key] = prefab
        self.prefab_mods[key] = self.game.acting
        self._unknown.clear()
        self.wake(rescan=True)

    def get_prefab(self, name: str | int) -> Prefab | None:
        return self.prefabs.get(HASHES[name])

    def find_instance(self, uid: ZDOID) -> ZNetView | None:
        view = self.instances.get(uid)
        if view is None and self.game.acting:
            self.game.trace.notice(self.game, LookupMissed(uid))
        return view

    def components(self, kind: type[C]) -> Iterator[C]:
        """The live components of a class that prefabs declare, oldest first."""
        if kind not in self._by_component:
            self._by_component[kind] = {
                uid: view for uid, view in self.instances.items() if view.prefab.has(kind)
            }
        found = [view.get_component(kind) for view in self._by_component[kind].values()]
        return (component for component in found if component and not component.destroyed)

    @patchable
    def in_active_area(self, position: Vector3, zone: Zone) -> bool:
        """Whether a peer in `zone` may own what is at `position`."""
        if self.game.profile.released:
            return self.game.znet.simulation_distance.reaches(position, zone)
        x, z = zone_of(position)
        return abs(x - zone[0]) <= 1 and abs(z - zone[1]) <= 1

    @patchable
    def is_area_ready(self, point: Vector3) -> bool:
        """The zone is loaded, and every record known here in the 3 x 3 around it has its instance.

        Records still on their way do not count, so this can be true too early.
        """
        x, z = zone = zone_of(point)
        sectors, prefabs = self.game.zdo_man.sectors, self.prefabs
        return self.game.zone_system.is_zone_loaded(zone) and not any(
            zdo.instance is None and zdo.traits.prefab in prefabs
            for dz in (-1, 0, 1)
            for dx in (-1, 0, 1)
            for zdo in reversed(sectors.get((x + dx, z + dz), {}).values())
        )

    def instantiate(
        self, prefab: str | Prefab, position: Vector3, rotation: Vector3 | None = None
    ) -> ZNetView:
        """Make a new object, owned by this peer, as Unity's `Instantiate` does with a networked prefab."""
        found = prefab if isinstance(prefab, Prefab) else self.get_prefab(prefab)
        if found is None:
            raise ValueError(f"{self.game.name} has no prefab {prefab!r}")
        traits = found.traits if rotation is None else found.traits._replace(rotation=rotation)
        view = self._build(self.game.zdo_man.create_new_zdo(position, traits), found)
        self.note_record(view.zdo)
        return view

    @patchable
    def destroy(self, view: ZNetView, reason: str = "") -> None:
        """Remove an instance. Its record goes only if this peer owns it; otherwise it is built again."""
        if view.is_valid():
            self.remove_instance(view, "destroyed")
            self.game.zdo_man.destroy_zdo(view.zdo, reason)

    def destroy_behind_its_back(self, view: ZNetView, source: str | None) -> None:
        """Unity's `Destroy` on an instance. The scene keeps a dead entry, so it builds no other."""
        self._dead[view.zdo.uid] = view.prefab.name, self.game.acting, source
        self._end_components(view)
        view.strip()

    def _build(self, zdo: ZDO, prefab: Prefab) -> ZNetView:
        self.instances[zdo.uid] = zdo.instance = view = ZNetView(self.game, zdo, prefab)
        if self._by_component and prefab.parts:
            for kind, views in self._by_component.items():
                if prefab.has(kind):
                    views[zdo.uid] = view
        self._unbuilt.forget(zdo)
        self.game.emit(tuple.__new__(InstanceCreated, (zdo.uid,)))
        wake_the_rest = prefab.dress and prefab.dress(view)
        view.awake()
        if wake_the_rest:
            wake_the_rest()
        return view

    def remove_instance(self, view: ZNetView, reason: str) -> None:
        zdo = view.zdo
        del self.instances[zdo.uid]
        zdo.instance = None
        self.game.emit(tuple.__new__(InstanceRemoved, (zdo.uid, reason)))
        if self._dead:
            self._dead.pop(zdo.uid, None)
        for listener in self.on_instance_removed:
            listener(view)
        if view.components:
            self._end_components(view)
        if reason == "destroyed":
            self.note_record(zdo)

    def _end_components(self, view: ZNetView) -> None:
        for views in self._by_component.values():
            views.pop(view.zdo.uid, None)
        for component in view.components:
            component.destroyed = True
            self.game.guarded(component.mod_id, "on_destroy", component.on_destroy)

    def shutdown(self) -> None:
        self.game.guarded("", "ZNetScene.on_shutdown", self.on_shutdown)
        self._remove_all()  # the scene goes, whatever a patch has done

    @patchable
    def on_shutdown(self) -> None:
        self._remove_all()

    def _remove_all(self) -> None:
        for view in list(self.instances.values()):
            if view.is_valid():
                self.remove_instance(view, "left")

    def wake(self, rescan: bool = False) -> None:
        self._rescan |= rescan
        self._ticker.wake_on_beat(self._start, self._period)

    def note_area(self, old: Area, new: Area) -> None:
        """The reference position has entered another zone."""
        sectors = self.game.zdo_man.sectors
        for zone in (old.near.keys() ^ new.near.keys()) | (old.distant.keys() ^ new.distant.keys()):
            for zdo in sectors.get(zone, {}).values():
                self.note_record(zdo)
        self.wake()

    def _belongs(self, zdo: ZDO) -> bool:
        area = self.game.znet.area
        return zdo.sector in area.near or (zdo.traits.distant and zdo.sector in area.distant)

    def note_record(self, zdo: ZDO) -> None:
        """A record came, went or changed sector."""
        area, unbuilt = self.game.znet.area, self._unbuilt
        if zdo.instance is not None:
            if self._belongs(zdo):
                return
            self._strays[zdo.uid] = zdo
        elif self._unknown and zdo.uid in self._unknown:
            return
        elif zdo.sector in area.near:
            unbuilt.offer(zdo)
        else:
            unbuilt.forget(zdo)
            if not (zdo.traits.distant and zdo.sector in area.distant):
                return
            unbuilt.distant[zdo] = None
        if self._ticker.due == NEVER:
            self.wake()

    def note_move(self, zdo: ZDO) -> None:
        """A record with no instance has moved within its sector."""
        if zdo in self._unbuilt.near:
            self._unbuilt.offer(zdo)

    def backlog(self) -> list[ZDO]:
        """The records in range that have a known prefab and no instance yet."""
        records: list[ZDO] = []
        ZDOStore.find_sector_objects.__wrapped__(  # type: ignore[attr-defined]
            self.game.zdo_man, self.game.znet.area, records, records
        )
        return [zdo for zdo in records if zdo.instance is None and zdo.traits.prefab in self.prefabs]

    def _tick(self, frame: int) -> None:
        if frame < self._start or (frame - self._start) % self._period:
            if self._jammed_by:  # the exception's retry has taken the place of the next beat
                self.wake()
            return
        if self._rescan or self._ticker.eager:
            self._rescan = False
            self._unbuilt = Unbuilt(self._tie_sign)
            self._strays.clear()
            self.create_destroy_objects()
        else:
            self._create(self._unbuilt.near, list(self._unbuilt.distant), self._unbuilt.in_order)
            if self._strays:
                strays, self._strays = self._strays, {}
                self._unload([zdo for zdo in strays.values() if zdo.instance and not self._belongs(zdo)])

    @patchable
    def create_destroy_objects(self) -> None:
        near: list[ZDO] = []
        distant: list[ZDO] = []
        self.game.zdo_man.find_sector_objects(self.game.znet.area, near, distant)
        self.create_objects(near, distant)
        self.remove_objects(near, distant)

    @patchable
    def create_objects(self, near: list[ZDO], distant: list[ZDO]) -> None:
        near = [zdo for zdo in near if zdo.instance is None and zdo.uid not in self._unknown]
        distant = [zdo for zdo in distant if zdo.instance is None and zdo.uid not in self._unknown]
        self._unbuilt.add(near, distant)

        def in_order(viewpoint: Vector3, likely: int) -> list[ZDO]:
            return lowest_first(near, build_scores(viewpoint, near), self._tie_sign)

        self._create(near, distant, in_order)

    def _create(self, near: Collection[ZDO], distant: list[ZDO], in_order: Order) -> None:
        game, sign, zones = self.game, self._tie_sign, self.game.zone_system
        base = LOADING_SCREEN_BUDGET if game.player is None or game.player.teleporting else BUDGET
        made = 0
        ground_ready = zones.is_active_area_loaded()
        if near and ground_ready:
            budget = max(base, len(near) // 100)
            for zdo in in_order(game.znet.reference_position, budget + 1):
                if zdo.instance is None and zones.is_zone_ready_for_type(zdo.sector, zdo.traits[3]):
                    made += self.create_object(zdo) is not None
                    if made > budget:
                        break
        for zdo in sorted(distant, key=lambda zdo: (zdo.uid[1] * sign, zdo.uid[0])):
            if made > base:
                break
            made += zdo.instance is None and self.create_object(zdo) is not None
        # Near records that wait for the ground need no ticks: ZoneSystem wakes the scene.
        if self._unbuilt.distant or (self._unbuilt.near and ground_ready):
            self.wake()

    @patchable
    def create_object(self, zdo: ZDO) -> ZNetView | None:
        if prefab := self.prefabs.get(zdo.traits.prefab):
            return self._build(zdo, prefab)
        game = self.game
        self._unknown.add(zdo.uid)
        self._unbuilt.forget(zdo)
        game.emit(UnknownPrefab(zdo.uid, zdo.prefab_name))
        if game.is_server:
            game.log.info(f"Destroyed invalid predab ZDO:{zdo.uid}")
            zdo.set_owner(game.zdo_man.session_id)
            game.zdo_man.destroy_zdo(zdo, "unknown prefab")
        elif game.profile.released:
            game.log.warning(f"Missing prefab hash: {zdo.prefab}")
        return None

    @patchable
    def remove_objects(self, near: list[ZDO], distant: list[ZDO]) -> None:
        wanted = {zdo.uid for zdo in near + distant}
        unlisted = [view.zdo for uid, view in self.instances.items() if uid not in wanted]
        # An object that another made as it woke is in range, though too new for the lists.
        self._unload([zdo for zdo in unlisted if not self._belongs(zdo)])

    def _unload(self, records: list[ZDO]) -> None:
        for zdo in () if self._jammed_by else sorted(records, key=attrgetter("uid")):
            if self._dead and zdo.uid in self._dead:
                self._jammed_by = self._dead[zdo.uid]
                break
            if zdo.instance:
                self.remove_instance(zdo.instance, "unloaded")
                if not zdo.traits.persistent:
                    self.game.zdo_man.destroy_zdo(zdo, "unloaded")
        if self._jammed_by:
            self.wake(rescan=True)
            raise DeadInstanceError(*self._jammed_by)
