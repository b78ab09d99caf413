"""Starting a world with edited ground, biomes and locations."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from harness.arguments import kinds
from harness.arguments.kinds import Count, Name, PeerRef, Place, Point, number
from harness.arguments.object_data import DATA, typed_values
from harness.arguments.parameters import Kind, Parameter, Parameters, checked
from harness.errors import BadInput, unknown_name
from harness.run.objects import WorldObject
from harness.run.placing import ObjectPlacer
from harness.terrain.view import CHANNELS, TerrainView, paint_kind
from peers.game import (
    NO_ID,
    ZDO,
    Color,
    Location,
    ObjectGenerated,
    Placement,
    TerrainComp,
    TerrainData,
    Vector3,
)
from peers.game.basics.zones import Zone, zone_centre, zone_of
from peers.game.terrain.biomes import BIOMES_BY_NAME, BiomeArea
from peers.game.terrain.compiler import TERRAIN_COMPILER
from peers.game.terrain.data import GRID, HEIGHT_LIMIT, PAINTS, UNPAINTED, cell_at, index_in, zones_within
from peers.runtime.trace import Entry

SIDE_MAX = 512
_SIDES = kinds.list_of(number(1, SIDE_MAX, whole=True))


def _size(value: Any, stage: Any) -> list[int]:
    sides: list[int] = _SIDES.convert(value, stage)
    if len(sides) != 2:
        raise BadInput(f"{kinds.shown(value)} is not a size; write [metres along x, metres along z]")
    return sides


def _placement(prefab: Any, at: Vector3 | None = None, data: Any = None) -> dict[str, Any]:
    return {"prefab": prefab, "at": at or Vector3(), "data": data or {}}


_SIZE = Kind("a size", {**_SIDES.schema, "minItems": 2, "maxItems": 2}, _size)
_CONTENTS = kinds.mapping_of(
    kinds.record(
        "an object of a location",
        Parameters(
            prefab=Parameter(kinds.PREFAB), at=Parameter(kinds.POINT, None), data=Parameter(DATA, None)
        ),
        _placement,
    ),
    "objects by label",
)


class TerrainPlacer:
    def __init__(self, placer: ObjectPlacer) -> None:
        self.stage = placer.stage
        self._placer = placer
        self._location_objects: dict[Zone, list[WorldObject]] = {}
        self.stage.trace.subscribe(self._label_generated, ObjectGenerated)

    @checked
    def terrain(self, at: Place, seen_by: PeerRef | None = None) -> TerrainView:
        """The ground at a point, as a peer's records have it now; by default the server's."""
        return TerrainView((seen_by or self.stage.server).machine.game, kinds.position_of(at))

    @checked
    def add_terrain(
        self,
        at: Point,
        size: Annotated[Sequence[int], _SIZE] = (1, 1),
        paint: Annotated[Any, paint_kind(kinds.choice("paint", PAINTS))] = "dirt",
        height: Annotated[float, number(-HEIGHT_LIMIT, HEIGHT_LIMIT, name="metres")] = 0,
        operations: Count = 1,
        owner: PeerRef | None = None,
        label: Name | None = None,
    ) -> WorldObject:
        """Edit a rectangle of cells, from `at` toward +x and +z, as if players had done so long ago.

        Each zone that it touches gets a compiler, unless it has one. Gives the compiler at `at`.
        """
        if label in self.stage.objects:
            raise BadInput(f"there is already an object labelled {label!r}")
        self._placer.make_room(1)
        if isinstance(paint, str):
            color = PAINTS[paint]
        else:
            color = Color(*(paint.get(name, usual) for name, usual in zip(CHANNELS, UNPAINTED, strict=True)))
        left, low = cell_at(Vector3(*at))
        compilers = {}
        for zone in zones_within(left, low, max(size)):
            middle = cell_at(zone_centre(zone))
            xs, zs = (
                range(max(start, centre - GRID // 2), min(start + side, centre + GRID // 2 + 1))
                for start, side, centre in zip((left, low), size, middle, strict=True)
            )
            if cells := [index_in(zone, x, z) for z in zs for x in xs]:
                compilers[zone] = zdo = self._compiler_in(zone, owner)
                data = TerrainData.of(zdo)
                data.operations += operations
                data.paint |= dict.fromkeys(cells, color)
                data.heights |= dict.fromkeys(cells if height else (), (height, 0.0))
                zdo.set_bytes("TCData", data.encode(zdo.game.profile.terrain_data_version))
        first = compilers[zone_of(Vector3(left, 0, low))]
        placed = self.stage.objects[self.stage.declare(label or self.stage.trace.names.object(first.uid))]
        placed.bind(first.uid, first.position)
        return placed

    def _compiler_in(self, zone: Zone, owner: Any) -> ZDO:
        records = TerrainComp.records_in(self.stage.server.game, zone)
        return records[0] if records else self._placer.place(TERRAIN_COMPILER, zone_centre(zone), {}, owner)

    @checked
    def add_biome(
        self,
        biome: Annotated[str, kinds.choice("biome", BIOMES_BY_NAME)],
        at: Point,
        radius: Annotated[float, number(1, 20_000, name="metres")] = 100,
    ) -> None:
        """Give a round area a biome, on every peer. The rest is `Meadows`. A later area covers others."""
        self.stage.biome_areas.append(BiomeArea(BIOMES_BY_NAME[biome], Vector3(*at), radius))

    @checked
    def add_location(
        self,
        label: Name,
        location: Name,
        at: Point,
        contents: Annotated[Mapping[str, Any] | None, _CONTENTS] = None,
    ) -> WorldObject:
        """Plan a location, which the server generates with its zone. Gives its proxy.

        `contents` declares a kind of your own: objects by label, each `at` an offset. The objects of a
        known kind are labelled `label.prefab`.
        """
        self._placer.make_room(1)
        point, zones = Vector3(*at), self.stage.server.game.zone_system
        if (zone := zone_of(point)) in zones.locations.places:
            raise BadInput(f"zone {zone} already has a location, and takes only one; move {label} by 64 m")
        if zone in zones.generated:
            raise BadInput(f"the server has already generated zone {zone}; add {label} before anyone is near")
        kind = self._known_location(location) if contents is None else self._new_location(location, contents)
        labels = [label, *(contents or _labels_within(label, kind))]
        if taken := [each for each in labels if each in self.stage.objects or labels.count(each) > 1]:
            raise BadInput(f"there is already an object labelled {taken[0]!r}")
        if contents is not None:
            self._placer.add_prefab(kind)
        self._location_objects[zone] = placed = [
            self.stage.objects[self.stage.declare(each)] for each in labels
        ]
        for each, offset in zip(placed, (Vector3(), *(part.offset for part in kind.contents)), strict=True):
            each.bind(NO_ID, point.moved(*offset))  # so that players can be sent there
        del self.stage.trace.names.labels[NO_ID]
        zones.locations.add(kind.name, point)
        return placed[0]

    def _known_location(self, name: str) -> Location:
        prefabs = self.stage.server.game.znet_scene.prefabs.values()
        known = {each.name: each for each in prefabs if isinstance(each, Location)}
        if name not in known:
            error = unknown_name("location", name, known)
            raise BadInput(f"{error.message} (a location of your own lists its `contents`)")
        return known[name]

    def _new_location(self, name: str, contents: Mapping[str, Any]) -> Location:
        if self.stage.server.game.znet_scene.get_prefab(name):
            raise BadInput(f"{name} is taken; leave out `contents`, or give your location another name")
        parts = contents.values()
        return Location(
            name,
            [
                Placement(
                    part["prefab"].name, part["at"], typed_values(part["prefab"], part["data"], self.stage)
                )
                for part in parts
            ],
        )

    def _label_generated(self, entry: Entry) -> None:
        event, server = entry.event, self.stage.server.game
        for placed in self._location_objects.get(event.zone, [])[event.number : event.number + 1]:
            placed.bind(event.uid, server.zdo_man.objects[event.uid].position)


def _labels_within(label: str, location: Location) -> list[str]:
    """`camp.fire_pit`, then `camp.fire_pit2` and so on."""
    names = [part.prefab for part in location.contents]
    counts = [names[: index + 1].count(name) for index, name in enumerate(names)]
    return [f"{label}.{name}{count if count > 1 else ''}" for name, count in zip(names, counts, strict=True)]
