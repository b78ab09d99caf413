"""Locations: groups of objects that the server generates with a zone, from an asset loaded on demand."""

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from peers.game.basics.values import ORIGIN, ZDOID, Vector3
from peers.game.basics.zones import Zone, zone_of
from peers.game.netcode.prefab import Component, Part, Prefab
from peers.game.netcode.zdo_body import ObjectType
from peers.game.terrain.assets import Asset
from peers.game.terrain.biomes import Biome
from peers.runtime.patching import patchable
from peers.runtime.scripts import Coroutine, Timer
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.game import Game

_PLAN_FILE, _PLAN_FORMAT = "worlds/locations.json", 1
_KEPT_TICKS = 81
"""Zone ticks, for each player and for the server, that an asset stays after generation last wanted it."""


class Placement(NamedTuple):
    """One object of a location."""

    prefab: str
    offset: Vector3 = ORIGIN
    data: Mapping[str, Any] = {}


class Location(Prefab):
    """A kind of location. Register it like any prefab; no object is ever made of it directly."""

    def __init__(
        self,
        name: str,
        contents: Iterable[Placement] = (),
        asset: Asset | None = None,
        *,
        biome: int = Biome.MEADOWS,
        prioritized: bool = False,
        scenery: Iterable[Part] = (),
    ) -> None:
        """Mods can read the last three. A scenario says where a location lies, and scenery is never built."""
        super().__init__(name, *scenery)
        self.biome, self.prioritized = biome, prioritized
        self.contents = tuple(contents)
        self.asset = asset or Asset.named(name)


class OfferingBowl(Component):
    """What a boss's altar takes and summons. Nothing can be offered at it here."""

    boss = item = ""
    count = 1


class ObjectGenerated(NamedTuple):
    """The server made one of a location's objects. Number 0 is its proxy, and its contents follow."""

    uid: ZDOID
    location: str
    zone: Zone
    number: int

    def describe(self, names: Names) -> str:
        return f"generated {names.object(self.uid)} as part of {self.location}"


def _find_location(game: "Game", name: str | int) -> Location | None:
    found = game.znet_scene.get_prefab(name)
    if not isinstance(found, Location):
        game.log.warning(f"Missing location:{name}")
        return None
    game.assets.register(found.asset)
    return found


class LocationProxy(Component):
    """Stands for a location on each peer, and holds its asset. Lower types in the zone wait for that."""

    keys: ClassVar[Mapping[str, type]] = {"location": int}

    location: Location | None = None
    spawned = False

    @patchable
    def awake(self) -> None:
        game, wanted = self.game, self.zdo.get_int("location")
        self.location = _find_location(game, wanted) if wanted else None
        if self.location:
            game.assets.load_async(self.location.asset.id)
            game.zone_system.loading.setdefault(zone_of(self.position), []).append(self.zdo.type)
            self.start_coroutine(self._spawn_when_loaded(self.location.asset))

    def _spawn_when_loaded(self, asset: Asset) -> Coroutine:
        if not self.game.assets.is_loaded(asset.id):
            yield lambda: self.game.assets.is_loaded(asset.id)
        self._stop_waiting()
        self.spawned = True
        self.spawn_location()

    @patchable
    def spawn_location(self) -> None:
        """The location's scenery has appeared on this peer."""

    def _stop_waiting(self) -> None:
        loading, zone = self.game.zone_system.loading, zone_of(self.position)
        loading[zone].remove(self.zdo.type)
        if not loading[zone]:
            del loading[zone]

    @patchable
    def on_destroy(self) -> None:
        if self.location:
            if not self.spawned:
                self._stop_waiting()
            self.game.assets.release(self.location.asset.id)


class LocationPlan:
    """On the server: where the world has its locations, at most one a zone. It outlasts a restart."""

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.places: dict[Zone, tuple[str, Vector3]] = {}
        self._held: dict[str, Timer] = {}
        if _PLAN_FILE in game.machine.disk:
            try:
                self._read(json.loads(game.machine.disk[_PLAN_FILE]))
            except (ValueError, TypeError, KeyError) as error:  # it may come from a user's save
                game.log.error(f"Cannot read {_PLAN_FILE}, so its locations are not generated: {error}")

    def _read(self, saved: Any) -> None:
        if saved["format"] != _PLAN_FORMAT:
            raise ValueError(f"it has format {saved['format']}, and this version reads {_PLAN_FORMAT}")
        for name, at in saved["locations"]:
            position = Vector3(*map(float, at))
            self.places[zone_of(position)] = str(name), position

    def add(self, name: str, position: Vector3) -> None:
        self.places[zone_of(position)] = name, position
        plan = {"format": _PLAN_FORMAT, "locations": list(self.places.values())}
        self.game.machine.disk[_PLAN_FILE] = json.dumps(plan).encode()

    def can_generate(self, zone: Zone) -> bool:
        """Whether the asset of the zone's location is loaded. Asking starts the load."""
        game = self.game
        location = _find_location(game, self.places[zone][0]) if zone in self.places else None
        if location is None:
            return True
        asset = location.asset.id
        if asset in self._held:
            self._held[asset].cancel()
        else:
            game.assets.load_async(asset)
        ticks = _KEPT_TICKS * (len(game.znet.get_connected_peers()) + 1)
        self._held[asset] = game.session.invoke(lambda: self._release(asset), ticks * 0.1)
        return game.assets.is_loaded(asset)

    def _release(self, asset: str) -> None:
        self._held.pop(asset).cancel()
        self.game.assets.release(asset)

    def release_all(self) -> None:
        for asset in list(self._held):
            self._release(asset)

    def generate(self, zone: Zone, ghost: bool) -> None:
        """Make a zone's location. Each object's clock starts now. In a ghost zone, each wakes and goes."""
        game = self.game
        name, position = self.places[zone]
        location = game.znet_scene.get_prefab(name)
        if not isinstance(location, Location):
            return
        proxy = Placement(PROXY.name, data={"location": location.hash})
        for number, (prefab_name, offset, data) in enumerate((proxy, *location.contents)):
            prefab = game.znet_scene.get_prefab(prefab_name)
            if prefab is None:
                game.log.warning(f"{name} holds a {prefab_name}, and there is no such prefab")
                continue
            zdo = game.zdo_man.create_new_zdo(position.moved(*offset), prefab.traits)
            game.emit(ObjectGenerated(zdo.uid, name, zone, number))
            for key, value in data.items():
                zdo.set(key, float(value) if prefab.keys.get(key) is float else value)
            for part in prefab.parts:
                if part.component.clock_key and part.component.clock_key not in data:
                    zdo.set_long(part.component.clock_key, game.znet.get_time_ticks())
            if (view := game.znet_scene.create_object(zdo)) and ghost:
                game.znet_scene.remove_instance(view, "unloaded")
                game.znet_scene.note_record(zdo)


PROXY = Prefab("LocationProxy", LocationProxy, type=ObjectType.SOLID)


def _altar(name: str, biome: Biome, boss: str, item: str, count: int) -> Location:
    bowl = OfferingBowl.using(boss=boss, item=item, count=count)
    return Location(name, biome=biome, prioritized=True, scenery=[bowl])


# The fires' fuel is the game's. The layout and the asset ids are made up.
LOCATIONS = [
    Location(
        "GoblinCamp2",
        [
            Placement("bonfire", data={"fuel": 10.0}),
            Placement("fire_pit", Vector3(8.0, 0.0, 0.0), {"fuel": 5.0}),
            Placement("Spawner_Goblin", Vector3(4.0, 0.0, 6.0)),
        ],
        biome=Biome.PLAINS,
    )
]
# These are only listed. Two have their boss's name, so they cannot be among the prefabs.
ALTARS = [
    _altar("Eikthyrnir", Biome.MEADOWS, "Eikthyr", "TrophyDeer", 2),
    _altar("GDKing", Biome.BLACK_FOREST, "gd_king", "AncientSeed", 3),
    _altar("Bonemass", Biome.SWAMP, "Bonemass", "WitheredBone", 10),
    _altar("Dragonqueen", Biome.MOUNTAIN, "Dragon", "DragonEgg", 3),
    _altar("GoblinKing", Biome.PLAINS, "GoblinKing", "GoblinTotem", 5),
]
DEPENDENCY_ASSETS = [Asset.named("goblin_totempole", bundle="goblincamp2")]
