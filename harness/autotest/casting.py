"""Working out from a mod itself which players, objects and items will exercise it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from harness.fuzz.mentions import mentions
from harness.fuzz.plans import Plan
from harness.fuzz.trial import try_plan
from harness.scenario import FORMAT
from harness.scenario.fuzz_section import Bounds
from harness.world.world import World
from peers.frameworks import Mod
from peers.game import Container, ItemDrop, Player, Prefab
from peers.game.basics.profiles import DEFAULT_PROFILE
from peers.game.game import PREFABS

ADMIN, GUEST = "astrid", "bjorn"
HOME = (1000, 1000)
_OBJECTS_MAX, _OWN_PREFABS_MAX, _ITEMS_MAX, _STOCKED_KINDS_MAX = 6, 3, 8, 3
_STACK = 20
# A mod that minds absences has one to mind, and a wood fire has burnt down.
_LEFT_ALONE_SECONDS = 15_000
# The last two are named by any mod that uses a player.
_NAMED_BY_MOST = ("object", "Component", "Behaviour", "Character", "Humanoid")
_NEXT_DOOR = (20, 0)
_PLACES = ((1, 2), (3, 2), (-1, 2), (1, -2), (3, -2), (-1, -2))


def derive_cast(mods: Sequence[type[Mod]], seed: int = 0) -> Plan:
    """A scenario with no steps: a dedicated server, an admin and a guest, all with the mods."""
    names = [f"{mod.id}@{mod.variant}" if mod.variant else mod.id for mod in mods]
    cast: Plan = {
        "format": FORMAT,
        "title": ", ".join(mod.name for mod in mods),
        "seed": seed,
        "game": DEFAULT_PROFILE,
        "settings": {"offline": True},
        "server": {"mods": names},
        "peers": {
            ADMIN: {"mods": names, "at": list(HOME), "admin": True},
            GUEST: {"mods": names, "at": [HOME[0] + 2, HOME[1]], "link": "delay 60ms"},
        },
    }
    worlds: list[World] = []
    try_plan(cast | {"steps": [{"do": "wait", "seconds": 1}]}, mods, Bounds.patience, observer=worlds.append)
    server = worlds[0].games.get("server")
    known = list((server.znet_scene.prefabs if server and server.in_world else PREFABS).values())
    items = {
        prefab.name: prefab for prefab in known if prefab.has(ItemDrop) and not prefab.name.startswith("_")
    }
    mentioned = mentions(list(mods))
    things = [each for each in known if each.name not in items and _can_be_placed(each)]
    chosen = _choose(things, _patched_classes(worlds[0]), mentioned.texts, mentioned.names)
    wanted = [
        *_items_named(items, mentioned.texts),
        *(name for each in chosen for name in _inputs(each, items)),
    ]
    wanted += [name for name, prefab in items.items() if prefab.hash not in PREFABS]
    held = {name: _stack(items[name]) for name in list(dict.fromkeys(wanted or ["Wood"]))[:_ITEMS_MAX]}
    for fields in cast["peers"].values():
        fields["inventory"] = dict(held)
    cast["objects"] = {
        _label(prefab): _object(prefab, place, held) for prefab, place in zip(chosen, _PLACES, strict=False)
    }
    for prefab in (each for each in chosen if "TeleportWorld" in _classes(each)):  # it takes two
        cast["objects"][f"{_label(prefab)}_2"] = _object(prefab, _NEXT_DOOR, held)
    return {key: value for key, value in cast.items() if value != {}}


def _can_be_placed(prefab: Prefab) -> bool:
    return prefab.traits.persistent and not prefab.has(Player) and not prefab.name.startswith("_")


def _patched_classes(world: World) -> list[str]:
    names = [
        part.name for part in world.trace.mod_parts.values() if part.kind == "patch" and not part.unattached
    ]
    return [found[1] for name in names if (found := re.search(r"(\w+)\.", name))]


def _classes(prefab: Prefab) -> set[str]:
    return {base.__name__ for part in prefab.parts for base in part.component.__mro__}


def _choose(
    things: list[Prefab], patched: Iterable[str], texts: Sequence[str], names: Sequence[str]
) -> list[Prefab]:
    """The mod's own prefabs, then one for each class that it patches, then what else it names."""
    chosen = [each for each in things if each.hash not in PREFABS][:_OWN_PREFABS_MAX]
    named = [each for each in things if each.name in texts]

    def cover(classes: Iterable[str]) -> None:
        # The rarest first, since a fire will do for a patch on any piece.
        holders = {name: [each for each in (*named, *things) if name in _classes(each)] for name in classes}
        for name in sorted(holders, key=lambda name: len(holders[name])):
            if holders[name] and not any(name in _classes(each) for each in chosen):
                chosen.append(holders[name][0])

    cover(patched)
    cover(
        name for name in names if name not in _NAMED_BY_MOST or (name == "Character" and "HitData" in names)
    )
    chosen += [each for each in named if not any(_classes(each) == _classes(other) for other in chosen)][:1]
    return chosen[:_OBJECTS_MAX]


def _items_named(items: Mapping[str, Prefab], texts: Sequence[str]) -> list[str]:
    """By prefab name or by token, alone or in a list such as a setting's default."""
    words = {
        word for text in texts if " " not in text.replace(", ", ",") for word in re.split("[,:; ]", text)
    }
    return [name for name, prefab in items.items() if words & {name, _field(prefab, "token", name)}]


def _field(item: Prefab, name: str, default: Any) -> Any:
    return item.field(ItemDrop, name) if hasattr(ItemDrop, name) else default


def _stack(item: Prefab) -> int:
    return min(_STACK, int(_field(item, "max_stack", _STACK)))


def _inputs(prefab: Prefab, items: Mapping[str, Prefab]) -> Iterator[str]:
    """The fuel that a station takes, and the first thing that it converts."""
    for part in prefab.parts:
        for name in ("fuel_item", "conversion"):
            value = part.fields.get(name, getattr(part.component, name, None))
            first = next(iter(value), None) if isinstance(value, Mapping) else value
            yield from [first] if isinstance(first, str) and first in items else []


def _label(prefab: Prefab) -> str:
    return re.sub(r"\W+", "_", prefab.name.removeprefix("piece_").lower())


def _object(prefab: Prefab, offset: tuple[int, int], held: Mapping[str, int]) -> dict[str, Any]:
    fields: dict[str, Any] = {"prefab": prefab.name, "at": [HOME[0] + offset[0], HOME[1] + offset[1]]}
    if "PrivateArea" in _classes(prefab):
        fields["creator"] = ADMIN
    if prefab.has(Container):
        room = prefab.field(Container, "width") * prefab.field(Container, "height")
        fields["items"] = dict(list(held.items())[: min(_STOCKED_KINDS_MAX, room)])
    if "Beehive" in _classes(prefab):
        fields["data"] = {"level": 2}
    if "Fireplace" in _classes(prefab):
        fields |= {"data": {"fuel": 4}, "last_updated": -_LEFT_ALONE_SECONDS}
    return fields
