"""The first plans of a test: each thing that a player can do, tried in turn before chance takes over."""

import itertools
import random
from collections.abc import Iterator

from harness.autotest.casting import ADMIN, GUEST, HOME
from harness.files import plain
from harness.fuzz.comparing import SHARES
from harness.fuzz.controls import TYPED
from harness.fuzz.episodes import present
from harness.fuzz.moves import Lessons, Moves
from harness.fuzz.plans import Move, Plan, delayed, to_compare, together
from harness.fuzz.survey import Site, Survey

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


def at_low_frame_rate(cast: Plan) -> Plan:
    """Most of a real mod's run is its `Update`. The fuzzer's own plans try the other rates."""
    return cast | {"settings": cast["settings"] | {"fps": _FRAMES_A_SECOND}}


def opening_plans(cast: Plan, found: list[list[Move]]) -> list[Plan]:
    """Each tour is made by a guest, compared across arrangements, and raced by two players."""
    cast = at_low_frame_rate(cast)
    bare: Plan = plain(cast)
    for fields in (bare.get("objects") or {}).values():
        fields.pop("items", None)
    by_guest = [bare | {"steps": [*_JOINS, *_on_the_move(tour)]} for tour in found]
    raced = [cast | {"steps": [*_JOINS, _SETTLE, *_raced(tour)]} for tour in found]
    first, *later = ([to_compare(cast | {"steps": tour}, *kinds) for tour in found] for kinds in SHARES)
    plans = itertools.chain(*itertools.zip_longest(by_guest, first, raced), *later)
    return [plain(plan) for plan in plans if plan]


def tours(survey: Survey, draw: random.Random) -> list[list[Move]]:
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
        *(present(_tour(moves, site)) for site in survey.sites if site.label),
        _anywhere(survey),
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


def _tour(moves: Moves, site: Site) -> Iterator[Move | None]:
    survey, label = moves.survey, site.label

    fitting = [key.partition(".")[0] for key, labels in survey.fitting.items() if label in labels]
    item = survey.items[0]
    for script in survey.scripts.get(str(label), ()):
        yield _do("interact", object=label, script=script, alt=True)
        yield _do("interact", object=label, script=script)
        yield _do("use_item", object=label, script=script, item=item)
    yield _do("interact", object=label, alt=True)
    yield _do("interact", object=label)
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
    prefab = survey.cast["objects"][label]["prefab"]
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
