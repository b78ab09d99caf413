"""ZoneSystem: loads the ground around a peer, and on the server generates the world's content."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from netem.kernel import NEVER
from peers.game.basics.status import ConnectionStatus
from peers.game.basics.values import Vector3
from peers.game.basics.zones import NO_AREA, Area, Zone, area_around, zone_centre, zone_of
from peers.game.events import ZoneLoaded, ZoneUnloaded
from peers.game.netcode.global_keys import GlobalKeys
from peers.game.netcode.zdo_body import ObjectType
from peers.game.terrain.heightmap import Heightmap
from peers.game.terrain.locations import LocationPlan
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.game import Game

TICK_SECONDS = 0.1
ZONE_TTL_SECONDS = 10.0


class ZoneSystem(GlobalKeys):
    def __init__(self, game: "Game") -> None:
        super().__init__(game)
        self.zones: dict[Zone, int] = {}
        """The loaded zones, each with the frame in which a scan last reached it."""
        self.generated: set[Zone] = set()
        self.heightmaps: dict[Zone, Heightmap] = {}
        """Those of the loaded zones that anyone has asked for. Use `Heightmap.find_heightmap`."""
        self.locations = LocationPlan(game)
        self.on_zone_loaded: list[Callable[[Zone], object]] = []
        self.on_zone_unloaded: list[Callable[[Zone], object]] = []
        self.loading: dict[Zone | None, list[ObjectType]] = {}
        """The types of the objects that wait for an asset in each zone. Lower types there wait too."""
        loop = game.loop
        self._period = loop.frames_over(TICK_SECONDS)
        self._start = loop.frame + self._period
        self._ttl_frames = loop.frames_over(ZONE_TTL_SECONDS)
        self._built_at: dict[Zone, float] = {}
        self._builder_free_at = 0.0
        self._ungenerated: dict[int, list[Zone]] = {}
        self._complete = NO_AREA
        """A fully loaded area that skipped ticks would have scanned."""
        self._first_expiry = NEVER
        skips = (
            ZoneSystem.run_frame,
            ZoneSystem.update,
            ZoneSystem.update_ttl,
            ZoneSystem.create_local_zones,
            ZoneSystem.poke_local_zone,
            ZoneSystem.create_ghost_zones,
        )
        self._ticker = game.attach("zones", self._tick, skips)

    @patchable
    def start(self) -> None:
        """Called once the world's systems all exist."""
        self.wake()

    def wake(self) -> None:
        self._ticker.wake_on_beat(self._start, self._period)

    def note_peer_area(self, session: int, area: Area | None) -> None:
        """On the server: generate content around this area from now on, or stop for a peer that left."""
        if area is None:
            self._ungenerated.pop(session, None)
            return
        self._ungenerated[session] = self._ungenerated_in(area)
        self.wake()

    def _ungenerated_in(self, area: Area) -> list[Zone]:
        """The last is the first to be generated."""
        rest = sorted(
            [*list(area.near)[1:], *area.distant], key=lambda zone: (zone[1], zone[0]), reverse=True
        )
        return [zone for zone in (*rest, area.centre) if zone not in self.generated]

    def is_zone_loaded(self, zone: Zone) -> bool:
        return zone in self.zones and zone not in self.loading

    @patchable
    def is_active_area_loaded(self) -> bool:
        return self.game.znet.area.near.keys() <= self.zones.keys()

    @patchable
    def is_zone_ready_for_type(self, zone: Zone | None, object_type: ObjectType) -> bool:
        return zone not in self.loading or object_type >= max(self.loading[zone])

    def _tick(self, frame: int) -> None:
        self.run_frame()

    @patchable
    def run_frame(self) -> None:
        """The game's `Update`, which does a tick's work ten times a second."""
        frame = self.game.loop.frame
        if frame < self._start or (frame - self._start) % self._period:
            return
        if self.game.connection_status != ConnectionStatus.CONNECTED:
            return
        area, ticker = self.game.znet.area, self._ticker
        if area is self._complete and not ticker.eager:
            if frame >= self._first_expiry:
                loaded = len(self.zones)
                self.update_ttl()
                if len(self.zones) == loaded:
                    self._note_first_expiry()
            self._generate_ghosts()
        else:
            self.zones.update(dict.fromkeys(self._complete.near, frame - self._period))
            self._complete = NO_AREA
            self.update()
            area = self.game.znet.area
            if (
                ticker.eager
                or self.zones.get(next(reversed(area.near))) != frame
                or not area.near.keys() <= self.zones.keys()
            ):
                ticker.wake_at(frame + self._period)
                return
            self._complete = area
            self._note_first_expiry()
        if any(self._ungenerated.values()):
            ticker.wake_at(frame + self._period)
        elif self._first_expiry < NEVER:
            beats = max(1, -((frame - self._first_expiry) // self._period))
            ticker.wake_at(frame + beats * self._period)

    def _note_first_expiry(self) -> None:
        left_behind = (seen for zone, seen in self.zones.items() if zone not in self._complete.near)
        self._first_expiry = min(left_behind, default=NEVER) + self._ttl_frames

    @patchable
    def update(self) -> None:
        """One tick."""
        loaded_one = self.create_local_zones(self.game.znet.reference_position)
        self.update_ttl()
        if not loaded_one:
            self._generate_ghosts()

    def _generate_ghosts(self) -> None:
        for session, waiting in self._ungenerated.items():
            if waiting or self._ticker.eager:
                self.create_ghost_zones(session)

    @patchable
    def create_local_zones(self, ref_point: Vector3) -> bool:
        """Load at most one missing near zone, and say whether one was."""
        near = area_around(zone_of(ref_point), self.game.znet.simulation_distance).near
        if self._ticker.eager:
            return any(map(self.poke_local_zone, near))
        frame, now, zones = self.game.loop.frame, self.game.time, self.zones
        for zone in near:
            if zone in zones:
                zones[zone] = frame
            elif self._built_at.get(zone, now) <= now and self.poke_local_zone(zone):
                return True
        return False

    @patchable
    def poke_local_zone(self, zone: Zone) -> bool:
        game = self.game
        if zone in self.zones:
            self.zones[zone] = game.loop.frame
            return False
        now = game.time
        if zone not in self._built_at:  # one background thread builds the ground, zone after zone
            self._builder_free_at = max(now, self._builder_free_at) + game.settings.terrain_build_seconds
            self._built_at[zone] = self._builder_free_at
        if now < self._built_at[zone]:
            return False
        if game.is_server and zone not in self.generated and not self.locations.can_generate(zone):
            return False
        del self._built_at[zone]
        self.zones[zone] = game.loop.frame
        game.emit(ZoneLoaded(zone))
        for listener in self.on_zone_loaded:
            listener(zone)
        if game.is_server and zone not in self.generated:
            self.generate_zone(zone, False)
        if self.is_active_area_loaded():
            game.znet_scene.wake()
        return True

    @patchable
    def create_ghost_zones(self, session: int) -> bool:
        """Generate at most one new zone around a peer, and say whether one was."""
        return self._generate_one(self._ungenerated.get(session, []))

    def generate_around(self, point: Vector3) -> bool:
        """`create_ghost_zones`, around any point."""
        area = area_around(zone_of(point), self.game.znet.simulation_distance)
        return self._generate_one(self._ungenerated_in(area))

    def _generate_one(self, waiting: list[Zone]) -> bool:
        for index in range(len(waiting) - 1, -1, -1):
            if waiting[index] in self.generated:
                del waiting[index]
            elif self.locations.can_generate(waiting[index]):
                self.generate_zone(waiting.pop(index), True)
                return True
        return False

    @patchable
    def generate_zone(self, zone: Zone, ghost: bool) -> None:
        """Make a zone's content, owned by the server. A ghost zone's instances go at once."""
        self.generated.add(zone)
        self.game.znet_scene.ghost_init = ghost
        try:
            self.place("_ZoneCtrl", zone_centre(zone), ghost)
            if zone in self.locations.places:
                self.locations.generate(zone, ghost)
        finally:
            self.game.znet_scene.ghost_init = False

    def place(self, prefab_name: str, position: Vector3, ghost: bool) -> None:
        scene = self.game.znet_scene
        prefab = scene.get_prefab(prefab_name)
        assert prefab, f"no prefab {prefab_name}"
        if ghost and not prefab.parts:
            self.game.zdo_man.create_new_zdo(position, prefab.traits)
            return
        view = scene.instantiate(prefab, position)
        if ghost:
            scene.remove_instance(view, "unloaded")
            scene.note_record(view.zdo)

    @patchable
    def update_ttl(self) -> None:
        """Unload at most one zone that no scan has reached for a while."""
        game = self.game
        expired = game.loop.frame - self._ttl_frames
        for zone, seen in self.zones.items():
            if seen > expired or zone in self._complete.near:
                continue
            if not any(zdo.instance and not zdo.distant for zdo in game.zdo_man.find_objects(zone)):
                del self.zones[zone]
                self.heightmaps.pop(zone, None)
                game.emit(ZoneUnloaded(zone))
                for listener in self.on_zone_unloaded:
                    listener(zone)
                return
