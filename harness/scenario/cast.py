"""A scenario's sections other than its steps, and the world that they describe."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from harness.arguments import kinds
from harness.arguments.parameters import Kind, Parameter, Parameters, convert_item, line_of, parameters_of
from harness.errors import BadInput
from harness.judging.findings import Declared
from harness.limits import PEERS_MAX
from harness.scenario.prefabs import PREFAB_FIELDS, described_prefab
from harness.world.world import World

SERVER_FIELDS = parameters_of(World.add_server)
PEER_FIELDS = parameters_of(World.add_peer, without="name")
CROWD_FIELDS = parameters_of(World.add_crowd)
OBJECT_FIELDS = parameters_of(World.add_object, without="label")
SCATTER_FIELDS = parameters_of(World.add_objects)
TERRAIN_FIELDS = parameters_of(World.add_terrain)
BIOME_FIELDS = parameters_of(World.add_biome)
LOCATION_FIELDS = parameters_of(World.add_location, without="label")
_FINDING_FIELDS = Parameters(kind=Parameter(kinds.NAME), subject=Parameter(kinds.TEXT, None))


def _unchecked(schema: Mapping[str, Any]) -> Parameter:
    """A section that is checked as the world is built, or by the command that reads it."""
    return Parameter(Kind("a section", schema, lambda value, stage: value), None)


def _named(fields: Parameters) -> Parameter:
    return _unchecked(
        {"type": "object", "additionalProperties": {"anyOf": [fields.schema(), {"type": "null"}]}}
    )


def _declared(value: Any, stage: Any) -> Declared:
    given = value if isinstance(value, Mapping) else {"kind": value}
    declared = Declared(**_FINDING_FIELDS.bind(given, stage, "a finding"))
    stage.judge.check_kind(declared.kind)
    return declared


_DECLARED = kinds.list_of(
    Kind("a finding", {"anyOf": [{"type": "string"}, _FINDING_FIELDS.schema()]}, _declared)
)
FINDINGS = kinds.record(
    "findings", Parameters(expect=Parameter(_DECLARED, None), allow=Parameter(_DECLARED, None))
)

SECTIONS = Parameters(
    format=Parameter(kinds.number(1, 1, whole=True)),
    title=Parameter(kinds.TEXT, None),
    about=Parameter(kinds.TEXT, None),
    zdolab=Parameter(kinds.TEXT, None),
    seed=Parameter(kinds.SEED, None),
    game=Parameter(kinds.PROFILE, None),
    settings=Parameter(kinds.SETTINGS, None),
    prefabs=_named(PREFAB_FIELDS),
    server=_unchecked(SERVER_FIELDS.schema()),
    peers=_named(PEER_FIELDS),
    crowds=_named(CROWD_FIELDS),
    objects=_named(OBJECT_FIELDS),
    scatter=_unchecked({"type": "array", "items": SCATTER_FIELDS.schema()}),
    terrain=_unchecked({"type": "array", "items": TERRAIN_FIELDS.schema()}),
    biomes=_unchecked({"type": "array", "items": BIOME_FIELDS.schema()}),
    locations=_named(LOCATION_FIELDS),
    findings=_unchecked(FINDINGS.schema),
    steps=_unchecked({"type": "array", "items": {"$ref": "#/$defs/step"}}),
    fuzz=_unchecked({"type": "object"}),
    sweep=_unchecked({"type": "object"}),
)


def populate(world: World, data: Mapping[str, Any], seed: int | None) -> None:
    """Configure a new world, and add the scenario's server, peers and objects to it."""
    top = SECTIONS.bind(data, world, "a scenario")
    world.configure(
        seed=top.get("seed") if seed is None else seed, game=top.get("game"), settings=top.get("settings")
    )

    def add(container: Any, key: Any, fields: Parameters, what: str, build: Callable[..., object]) -> None:
        def convert(value: Any, stage: Any) -> None:
            build(**fields.bind(kinds.as_mapping({} if value is None else value), world, what))

        convert_item(container, key, convert, world)

    def section(name: str) -> Mapping[str, Any]:
        found: Mapping[str, Any] = convert_item(data, name, kinds.as_mapping, world) if name in top else {}
        return found

    def add_prefab(name: str, **fields: Any) -> None:
        world.add_prefab(described_prefab(name, **fields))

    def add_crowd(name: str, **fields: Any) -> None:
        if name in world.peers:
            raise BadInput(f"there is already a peer named {name!r}")
        world.crowds[name] = world.add_crowd(**fields)

    if len(section("peers")) > PEERS_MAX:
        raise BadInput(f"a world takes at most {PEERS_MAX} players", None, line_of(data, "peers"))
    for name in section("prefabs"):
        add(data["prefabs"], name, PREFAB_FIELDS, "a prefab", partial(add_prefab, name))
    add(
        data if "server" in data else {"server": None},
        "server",
        SERVER_FIELDS,
        "the server",
        world.add_server,
    )
    for name in section("peers"):
        add(data["peers"], name, PEER_FIELDS, "a peer", partial(world.add_peer, name))
    for name in section("crowds"):
        add(data["crowds"], name, CROWD_FIELDS, "a crowd", partial(add_crowd, name))
    for label in section("objects"):
        add(data["objects"], label, OBJECT_FIELDS, "an object", partial(world.add_object, label))
    if "scatter" in top:
        for fields in convert_item(data, "scatter", _SCATTER.convert, world):
            world.add_objects(**fields)
    if "terrain" in top:
        edits = kinds.list_of(kinds.record("terrain", TERRAIN_FIELDS, world.add_terrain))
        convert_item(data, "terrain", edits.convert, world)
    if "biomes" in top:
        areas = kinds.list_of(kinds.record("a biome", BIOME_FIELDS, world.add_biome))
        convert_item(data, "biomes", areas.convert, world)
    for label in section("locations"):
        add(data["locations"], label, LOCATION_FIELDS, "a location", partial(world.add_location, label))


def declare_findings(world: World, data: Mapping[str, Any]) -> None:
    """Call it once every mod is known, since mods bring kinds of finding."""
    if data.get("findings") is not None:
        declared = convert_item(data, "findings", FINDINGS.convert, world)
        world.judge.expected += declared.get("expect", [])
        world.judge.allowed += declared.get("allow", [])


_SCATTER = kinds.list_of(kinds.record("scatter", SCATTER_FIELDS))
