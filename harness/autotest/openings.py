"""The first plans of a test: each thing that a player can do, tried in turn before chance takes over."""

import itertools
import random
from collections.abc import Iterator

from harness.autotest.casting import ADMIN, GUEST, HOME, classes_of, inputs
from harness.autotest.leads import Leads
from harness.files import plain
from harness.fuzz.comparing import SHARES
from harness.fuzz.controls import TYPED
from harness.fuzz.episodes import present
from harness.fuzz.moves import Lessons, Moves
from harness.fuzz.plans import Move, Plan, delayed, machines, to_compare, together
from harness.fuzz.survey import Site, Survey
from harness.judging.gap_tracing import NETCODE
from peers.game.game import PREFABS

_SETTLE: Move = {"do": "settle"}
_JOINS: list[Move] = [{"peer": ADMIN, "do": "join"}, {"peer": GUEST, "do": "join"}]
_AT_A_CHEST = ("open", "put", "take", "close", "take_all")
# A tour has these in a fixed place, or they would end it.
_NOT_DRAWN = (
    *_AT_A_CHEST,
    "stack_all",
    "rearrange",
    "hit",
    "remove",
    "interact",
    "use_item",
    "craft",
    "sleep",
)
_TEXTS_PER_TOUR, _TOURS_OF_TEXTS_MAX = 5, 4
_FRAMES_A_SECOND = 20
_LETHAL = 100_000
_FAR_METRES = 1000
_A_WHILE: Move = {"do": "wait", "seconds": 6}


def at_low_frame_rate(cast: Plan) -> Plan:
    """Most of a real mod's run is its `Update`. The fuzzer's own plans try the other rates."""
    return cast | {"settings": cast["settings"] | {"fps": _FRAMES_A_SECOND}}


def opening_plans(survey: Survey, leads: Leads, found: list[list[Move]]) -> list[Plan]:
    """Each tour is made by a guest, compared across arrangements, and raced by two players."""
    cast = at_low_frame_rate(survey.cast)
    bare: Plan = plain(cast)
    for fields in (bare.get("objects") or {}).values():
        fields.pop("items", None)
    by_guest = [bare | {"steps": [*_JOINS, *_on_the_move(tour)]} for tour in found]
    raced = [cast | {"steps": [*_JOINS, _SETTLE, *_raced(tour)]} for tour in found]
    first, *later = ([to_compare(cast | {"steps": tour}, *kinds) for tour in found] for kinds in SHARES)
    special = [*_short_of_items(cast, survey, leads), *_while_away(cast, leads)]
    switched = _switched_on(cast, survey)
    optional = [switched | {"steps": plan["steps"]} for plan in by_guest if switched]
    optional += [to_compare(switched | {"steps": tour}, *SHARES[0]) for tour in found if switched]
    plans = itertools.chain(
        special,
        *itertools.zip_longest(by_guest, first, raced),
        *itertools.zip_longest(itertools.chain(*later), optional),
    )
    return [plain(plan) for plan in plans if plan]


def _short_of_items(cast: Plan, survey: Survey, leads: Leads) -> Iterator[Plan]:
    """A guest who runs out of items feeds stations, crafts and builds, beside another's full chest."""
    short: Plan = plain(cast)
    objects, held = short.get("objects") or {}, short["peers"][GUEST]["inventory"]
    chests = [fields for fields in objects.values() if "items" in fields]
    if not chests:
        return
    short["peers"][GUEST]["inventory"] = dict.fromkeys(held, len(_presses(survey, None)))
    prefabs = {each.name: each for each in leads.prefabs}
    jobs = [
        (list(inputs(prefabs[fields["prefab"]])), _presses(survey, label) * 2)
        for label, fields in objects.items()
    ]
    costs = [each.item for recipe in leads.recipes for each in recipe.resources]
    for needs, steps in [(costs, list(_crafting(survey, leads))), *jobs]:
        chests[0]["items"] = {item: held[item] for item in needs if item in held}
        if chests[0]["items"]:
            doing = [each for step in steps for each in (_by(GUEST, step), _SETTLE)]
            yield plain(short | {"steps": [*_JOINS, _SETTLE, *doing]})


def _while_away(cast: Plan, leads: Leads) -> Iterator[Plan]:
    """A guest comes back to objects that have been destroyed, past a mod that may choose who is told."""
    if not cast.get("objects") or not any(name in NETCODE for name, _ in leads.patched):
        return
    far, back = ({"peer": GUEST, "do": "teleport", "to": [HOME[0] + x, HOME[1]]} for x in (_FAR_METRES, 0))
    hits = [_do("hit", object=label, damage=_LETHAL) for label in cast["objects"]]
    steps = [*_JOINS, _SETTLE, far, _A_WHILE, *hits, _SETTLE, back, _A_WHILE, _SETTLE]
    steps = [step | {"optional": True} if "peer" in step else step for step in steps]
    yield cast | {"steps": steps}
    # Such a mod is often meant for the server alone. If not, a player without it is turned away.
    alone: Plan = plain(cast)
    for fields in alone["peers"].values():
        del fields["mods"]
    if all(prefab.hash in PREFABS for prefab in leads.prefabs):
        yield alone | {"steps": steps}


def _switched_on(cast: Plan, survey: Survey) -> Plan | None:
    """The cast with every switch that is off by default turned on, on all machines."""
    switches = {
        mod: {key: True for key, entry in entries.items() if entry.default is False}
        for mod, entries in survey.settings.items()
    }
    if not any(switches.values()):
        return None
    switched: Plan = plain(cast)
    for fields in machines(switched).values():
        fields["mods"] = [
            {"mod": name, "config": config} if (config := switches.get(name.partition("@")[0])) else name
            for name in fields["mods"]
        ]
    return switched


def tours(survey: Survey, leads: Leads, draw: random.Random) -> list[list[Move]]:
    """What the admin can do with each object, and can type or press."""
    typed = [
        {"peer": ADMIN, "do": verb, name: text, "optional": True}
        for verb, name in TYPED.items()
        for text in survey.texts.get(f"{verb}.{name}", ())
    ]
    count = min(_TOURS_OF_TEXTS_MAX, -(-len(typed) // _TEXTS_PER_TOUR))
    of_texts = [typed[start::count][: 2 * _TEXTS_PER_TOUR] for start in range(count)]
    moves = Moves(survey, Lessons(), draw)
    return [
        *of_texts,
        *(present(_tour(moves, leads, site)) for site in survey.sites if site.label),
        [*_crafting(survey, leads), *_anywhere(survey)],
    ]


def _do(verb: str, **arguments: object) -> Move:
    return {"peer": ADMIN, "do": verb, **arguments, "optional": True}


def _anywhere(survey: Survey) -> list[Move]:
    """What needs no object."""
    return [
        _do("drop", item=survey.items[0]),
        _do("pick_up"),
        _do("add_pin", at=list(HOME), name="home"),
    ]


def _crafting(survey: Survey, leads: Leads) -> Iterator[Move]:
    labels = {fields["prefab"]: label for label, fields in (survey.cast.get("objects") or {}).items()}
    for recipe in leads.recipes:
        at = {"object": labels[recipe.station]} if recipe.station in labels else {}
        yield _do("make", item=recipe.item, **at)
    if leads.recipes:
        yield _do("build", prefab="wood_floor", pay=True)


def _presses(survey: Survey, label: str | None) -> list[Move]:
    """The use key with each key held that a mod asks about, and by itself."""
    held = [_do("interact", object=label, holding=key) for key in survey.texts.get("interact.holding", ())]
    return [*held, _do("interact", object=label)]


def _tour(moves: Moves, leads: Leads, site: Site) -> Iterator[Move | None]:
    survey, label = moves.survey, site.label

    fitting = [key.partition(".")[0] for key, labels in survey.fitting.items() if label in labels]
    item, prefab = survey.items[0], survey.cast["objects"][label]["prefab"]
    classes = next(classes_of(each) for each in leads.prefabs if each.name == prefab)
    for script in survey.scripts.get(str(label), ()):
        yield _do("interact", object=label, script=script, alt=True)
        yield _do("interact", object=label, script=script)
        yield from (_do("use_item", object=label, script=script, item=each) for each in survey.items)
    if any(name in classes and method == "useitem" for name, method in leads.patched):
        yield _do("interact", object=label)  # which may switch it on
        yield from (_do("use_item", object=label, item=each) for each in survey.items)
    yield _do("interact", object=label, alt=True)
    yield from _presses(survey, label)
    if "open" in fitting:
        yield _do("open", object=label)
        yield _do(
            "put", object=label, item=item, count=min(10, survey.cast["peers"][ADMIN]["inventory"][item])
        )
        yield _do("take", object=label, item=item, count=1)
        yield _do("close")
        yield _do("drop", item=item)
    else:
        yield _do("use_item", object=label, item=item)
    for verb in dict.fromkeys(fitting):
        if verb not in _NOT_DRAWN and survey.verbs[verb].needs_peer:
            step = moves.step(verb, ADMIN, site, object=label)
            yield step and step | {"optional": True}
    yield _do("build", prefab=prefab, at=[site.point[0], site.point[1] + 1])
    if "hit" in fitting:
        yield _do("hit", object=label, damage=1)
        yield _do("hit", object=label, damage=_LETHAL)
    yield _do("pick_up")


def _by(peer: str, step: Move) -> Move:
    return step | {"peer": peer}


def _on_the_move(tour: list[Move]) -> Iterator[Move]:
    """A player who walks keeps writing its own record, so another's write to that is lost."""
    for index, step in enumerate(tour):
        walk = {
            "peer": GUEST,
            "do": "walk",
            "to": [HOME[0], HOME[1] + (-1) ** index],
            "speed": 2,
            "optional": True,
        }
        action = _by(GUEST, step)
        yield delayed(action if step["do"] in _AT_A_CHEST else together(walk, delayed(action, 0.1)), 2)


def _raced(tour: list[Move]) -> list[Move]:
    return [each for step in tour for each in (together(step, _by(GUEST, step)), _SETTLE)]
