"""Working out from a mod itself which players, objects and items will exercise it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from harness.autotest.leads import Leads
from harness.files import plain
from harness.fuzz.plans import Plan
from harness.judging.gap_tracing import NETCODE
from harness.scenario import FORMAT
from peers.frameworks import Mod
from peers.game import Character, Container, ItemDrop, Player, Prefab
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
_BOSS_MEMBERS = ("defeatsetglobalkey", "boss", "isboss")
_ITEMS_BY_MEMBER = {
    "consumestatuseffect": "MeadHealthMinor",
    "consumeeffect": "MeadHealthMinor",
    "food": "Raspberry",
}
# Classes that are on no object, and the component through which a player reaches them.
_WORKS_THROUGH = {"Minimap": "MapTable", "InventoryGui": "Container", "Inventory": "Container"}
_ANY_OBJECT = "piece_chest_wood"
_NEXT_DOOR = (20, 0)
_PLACES = ((1, 2), (3, 2), (-1, 2), (1, -2), (3, -2), (-1, -2))


def bare_cast(mods: Sequence[type[Mod]], seed: int) -> Plan:
    """A scenario with no steps: a dedicated server, an admin and a guest, all with the mods."""
    names = [f"{mod.id}@{mod.variant}" if mod.variant else mod.id for mod in mods]
    return {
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


def furnish(bare: Plan, leads: Leads) -> Plan:
    """A copy with the objects and items that the leads point to."""
    cast: Plan = plain(bare)
    items = {
        each.name: each for each in leads.prefabs if each.has(ItemDrop) and not each.name.startswith("_")
    }
    things = [each for each in leads.prefabs if each.name not in items and _can_be_placed(each)]
    chosen = _choose(things, leads)
    needed = [
        *(each.item for recipe in leads.recipes for each in recipe.resources if each.item in items),
        *(item for member, item in _ITEMS_BY_MEMBER.items() if member in leads.mentioned.members),
        *(name for each in chosen for name in inputs(each) if name in items),
    ]
    named = _items_named(items, leads.mentioned.texts)
    own = [name for name, prefab in items.items() if prefab.hash not in PREFABS]
    wanted = [*named[: _ITEMS_MAX // 2], *needed, *named, *own]
    held = {name: _stack(items[name]) for name in list(dict.fromkeys(wanted or ["Wood"]))[:_ITEMS_MAX]}
    for fields in cast["peers"].values():
        fields["inventory"] = dict(held)
    stock = {name: held[name] for name in (*needed, *held) if name in held}
    cast["objects"] = {
        _label(prefab): _object(prefab, place, stock) for prefab, place in zip(chosen, _PLACES, strict=False)
    }
    for prefab in (each for each in chosen if "TeleportWorld" in classes_of(each)):  # it takes two
        cast["objects"][f"{_label(prefab)}_2"] = _object(prefab, _NEXT_DOOR, stock)
    return {key: value for key, value in cast.items() if value != {}}


def _can_be_placed(prefab: Prefab) -> bool:
    return prefab.traits.persistent and not prefab.has(Player) and not prefab.name.startswith("_")


def classes_of(prefab: Prefab) -> set[str]:
    return {base.__name__ for part in prefab.parts for base in part.component.__mro__}


def _choose(things: list[Prefab], leads: Leads) -> list[Prefab]:
    """The mod's own prefabs, then one for each class that it patches, then what else it names."""
    texts, names, _ = leads.mentioned
    chosen = [each for each in things if each.hash not in PREFABS][:_OWN_PREFABS_MAX]
    named = [each for each in things if each.name in texts] + _bosses(things, leads)

    def cover(classes: Counter[str]) -> None:
        # The rarest first, since a fire will do for a patch on any piece.
        holders = {name: [each for each in (*named, *things) if name in classes_of(each)] for name in classes}
        added: dict[str, Prefab] = {}
        for name in sorted(holders, key=lambda name: len(holders[name])):
            if holders[name] and not any(name in classes_of(each) for each in (*chosen, *added.values())):
                added[name] = holders[name][0]
        chosen.extend(added[name] for name in sorted(added, key=lambda name: -classes[name]))

    stations = [recipe.station for recipe in leads.recipes]
    chosen += [each for each in things if each.name in stations and each not in chosen]
    cover(Counter(name for name, _ in leads.patched))
    fights = "HitData" in names
    cover(Counter(name for name in names if name not in _NAMED_BY_MOST or (name == "Character" and fights)))
    cover(Counter(_WORKS_THROUGH[name] for name, _ in leads.patched if name in _WORKS_THROUGH))
    chosen += [each for each in named if all(classes_of(each) != classes_of(other) for other in chosen)][:1]
    if not chosen and any(name in NETCODE for name, _ in leads.patched):  # it needs traffic to work on
        chosen = [each for each in things if each.name == _ANY_OBJECT]
    return chosen[:_OBJECTS_MAX]


def _bosses(things: list[Prefab], leads: Leads) -> list[Prefab]:
    """The first boss whose key the mod names, or any if it only asks what is a boss."""
    keys = [(each.field(Character, "defeat_set_global_key"), each) for each in things if each.has(Character)]
    asks = not set(_BOSS_MEMBERS).isdisjoint(leads.mentioned.members)
    named = [each for key, each in keys if key and key in leads.mentioned.texts]
    return (named or [each for key, each in keys if key and asks])[:1]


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


def inputs(prefab: Prefab) -> Iterator[str]:
    """The fuel that a station takes, and the first thing that it converts."""
    for part in prefab.parts:
        for name in ("fuel_item", "conversion"):
            value = part.fields.get(name, getattr(part.component, name, None))
            first = next(iter(value), None) if isinstance(value, Mapping) else value
            yield from [first] if isinstance(first, str) and first else []


def _label(prefab: Prefab) -> str:
    return re.sub(r"\W+", "_", prefab.name.removeprefix("piece_").lower())


def _object(prefab: Prefab, offset: tuple[int, int], stock: Mapping[str, int]) -> dict[str, Any]:
    fields: dict[str, Any] = {"prefab": prefab.name, "at": [HOME[0] + offset[0], HOME[1] + offset[1]]}
    if "Piece" in classes_of(prefab):  # many mods leave alone what no player has built
        fields["creator"] = ADMIN
    if prefab.has(Container):
        room = prefab.field(Container, "width") * prefab.field(Container, "height")
        fields["items"] = dict(list(stock.items())[: min(_STOCKED_KINDS_MAX, room)])
    if "Beehive" in classes_of(prefab):
        fields["data"] = {"level": 2}
    if "Fireplace" in classes_of(prefab):
        fields |= {"data": {"fuel": 4}, "last_updated": -_LEFT_ALONE_SECONDS}
    return fields
