"""What a cast offers the fuzzer: its peers, places, verbs, settings and words."""

import inspect
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from harness.arguments import kinds
from harness.arguments.parameters import REQUIRED, convert_item, line_of
from harness.errors import BadInput, unknown_name
from harness.files import as_text
from harness.fuzz.bounds import extremes
from harness.fuzz.controls import find_controls, find_scripts
from harness.fuzz.mentions import mentions
from harness.fuzz.plans import Move, Plan, leaves, mappings, plan_of, rewrite, spell_out, unmodded
from harness.loading.catalogue import MOD_ID
from harness.run.stage import SERVER
from harness.scenario import Scenario
from harness.scenario.fuzz_section import Bounds, read_bounds
from harness.scenario.running import prepare
from harness.scenario.watchdog import Runaway, Watchdog
from harness.verbs.mod_verbs import ModMethod, mod_verb
from harness.verbs.registry import VERBS, Verb
from harness.world.peer import Peer
from harness.world.world import World
from peers.frameworks import ConfigEntry, Mod
from peers.frameworks.harmony import marked_methods
from peers.game import Component, Player

Point = tuple[float, float]
_MODS_VERB_SECONDS = 300
_BOSS_KEY = re.compile(r"defeated_\w+")
_KNOWN_WORDS = (kinds.OBJECT, kinds.PLACE, kinds.PEER, kinds.PREFAB, kinds.LINK, kinds.NEW_LABEL, MOD_ID)


class Site(NamedTuple):
    """Somewhere that matters: a labelled object, or else just a point."""

    label: str | None
    point: Point


class Prepared(NamedTuple):
    plan: Plan
    """With nothing left to chance."""
    world: World
    """Before its first step."""
    started: bool
    """False if a mod hangs as it loads. Then `world` has no mods, and `plan` no steps."""


def checked_plan(
    scenario: Scenario, mods: Iterable[type[Mod]], patience: float, seed: int | None = None
) -> Prepared:
    world = World(mods=mods)
    try:
        with Watchdog(patience) as watchdog:
            watchdog.watch(world)
            prepare(scenario, world, seed)
    except Runaway:  # it will do so again in the first run, which reports it
        plan, world = plan_of(Scenario({**scenario.data, "steps": []}, scenario.file)), World()
        prepare(Scenario(unmodded(plan), scenario.file), world)
        return Prepared(spell_out(plan, world, loaded_mods=False), world, False)
    return Prepared(spell_out(plan_of(scenario), world), world, True)


def guard_of(bounds: Bounds) -> Plan:
    """The part of the `fuzz:` section that a saved failure needs."""
    kept = {
        name: value
        for name in ("patience", "recipes")
        if (value := getattr(bounds, name)) != getattr(Bounds, name)
    }
    return {"fuzz": kept} if kept else {}


class Survey:
    def __init__(self, scenario: Scenario, mods: Iterable[type[Mod]] = ()) -> None:
        self.bounds = read_bounds(scenario)
        plan, world, started = checked_plan(scenario, mods, self.bounds.patience)
        self.cast = {
            key: value for key, value in plan.items() if key not in ("steps", "fuzz", "sweep", "about")
        }
        self.cast |= guard_of(self.bounds)
        if allowed := (self.cast.pop("findings", None) or {}).get("allow"):
            self.cast["findings"] = {"allow": allowed}
        self.story = rewrite(plan["steps"], as_move)
        self.invariants = [
            {key: value for key, value in step.items() if key != "after"} | {"optional": True}
            for step in leaves(plan["steps"])
            if step["do"] == "expect" and as_text(step.get("invariant")).lower() == "true"
        ]
        self.warnings = world.warnings
        self.clients = [peer.name for peer in world.clients]
        self.players = self.clients + [SERVER] * (world.server.machine.role == "host")
        if not self.players:
            raise BadInput("there is nobody to make moves; add a player under `peers`", scenario.file)
        self.mods_of = {name: [mod.id for mod in peer.mods] for name, peer in world.peers.items()}
        self.sites = self._find_sites(world)
        self.prefabs = list(
            dict.fromkeys(
                [as_text(each["prefab"]) for each in mappings(self.cast) if "prefab" in each]
                + [prefab.name for mod in world.mods_in_play.values() for prefab in mod.prefabs]
            )
        )
        self.items = self._find_items()
        self.settings: dict[str, dict[str, ConfigEntry[Any]]] = {}
        for game in world.games.values():
            for mod_id, mod in game.mods.items():
                self.settings.setdefault(mod_id, {}).update(mod.config.entries)
        self.marks = list(self.bounds.sometimes) + [
            f"{mod.id}.{name}"
            for mod in world.mods_in_play.values()
            for name in getattr(mod, "sometimes", ())
        ]
        self.verbs: dict[str, Verb] = dict(sorted(VERBS.items()))
        self.texts: dict[str, list[str]] = {}
        """By `verb.parameter`, what there is to type or press."""
        self.scripts: dict[str, list[str]] = {}
        """By object, the mods' components on it that take the use key."""
        if started:
            self.scripts = find_scripts(self.cast, list(world.mods_in_play.values()), self.bounds.patience)
            words = ["1", *self.items[:1], *self.clients[-1:]]
            self.texts = find_controls(
                self.cast, list(world.mods_in_play.values()), words, self.bounds.patience
            )
        keys = [
            text for text in mentions(list(world.mods_in_play.values())).texts if _BOSS_KEY.fullmatch(text)
        ]
        for name in ("set_global_key", "remove_global_key"):
            self.texts[f"{name}.key"] = keys or ["defeated_eikthyr"]
        self.texts["write_text.text"] = ["home", "away"]
        self.open_ended: list[str] = []
        """Mods' verbs that last as long as a coroutine does."""
        self.fitting: dict[str, list[str]] = {}
        """By `verb.parameter`, the objects that have a component which the verb works on, if it names any."""
        try:
            self._study_verbs(world)
            self._check_bounds(world, scenario.data.get("fuzz") if started else None)
        except BadInput as error:
            raise error.at(scenario.file, None) from None

    def allows(self, verb: str) -> bool:
        """Joining and waiting are how a plan gets anywhere, so they cannot be switched off."""
        bounds = self.bounds
        listed = bounds.moves is None or verb in bounds.moves
        return verb in ("join", "wait", "settle") or (listed and verb not in bounds.skip)

    def suits(self, verb: str) -> bool:
        """Whether the cast has what a verb works on."""
        for name in self.free_texts(verb):
            key = f"{verb}.{name}"
            if not (key in self.texts or key in self.bounds.values or self.examples(verb)):
                return False
        stock = {
            kinds.OBJECT: self.cast.get("objects"),
            kinds.PREFAB: self.prefabs,
            MOD_ID: any(self.settings.values()),
        }
        return all(
            self.fitting.get(f"{verb}.{name}", each.default is not REQUIRED or stock.get(each.kind, True))
            for name, each in self.verbs[verb].parameters.items()
        )

    def free_texts(self, verb: str) -> list[str]:
        """The parameters of our own verb for which nothing can be made up, such as a command or a path."""
        if "." in verb or verb == "set_config":
            return []
        return [
            name
            for name, each in self.verbs[verb].parameters.items()
            if each.default is REQUIRED
            and "string" in each.kind.schema.get("type", ())
            and "enum" not in each.kind.schema
            and each.kind not in _KNOWN_WORDS
            and "item" not in name
        ]

    def examples(self, verb: str) -> list[Move]:
        """The scenario's own steps with this verb."""
        return [step for step in leaves(self.story) if step["do"] == verb]

    def _find_sites(self, world: World) -> list[Site]:
        sites = [Site(label, flat(world.objects[label].position)) for label in self.cast.get("objects") or {}]
        scenery = [value for name, value in self.cast.items() if name not in ("server", "peers", "objects")]
        points = [flat(each[key]) for each in mappings(scenery) for key in ("at", "around") if key in each]
        if not sites and not points:
            points += [flat(world.peers[name].position) for name in self.players]
        return sites + [Site(None, point) for point in dict.fromkeys(points)]

    def _find_items(self) -> list[str]:
        held = [each.get(key) for each in mappings(self.cast) for key in ("inventory", "items")]
        return list(dict.fromkeys(item for each in held if isinstance(each, Mapping) for item in each))

    def _study_verbs(self, world: World) -> None:
        prefabs = {
            label: world.prefab(each["prefab"]) for label, each in (self.cast.get("objects") or {}).items()
        }

        def fit(key: str, hints: Iterable[Any]) -> None:
            wanted = [each for each in hints if isinstance(each, type) and issubclass(each, Component)]
            if wanted := [each for each in wanted if each is not Player]:
                self.fitting[key] = [
                    label for label, prefab in prefabs.items() if any(map(prefab.has, wanted))
                ]

        for verb in self.verbs.values():
            for name in (name for name, each in verb.parameters.items() if each.kind is kinds.OBJECT):
                fit(f"{verb.name}.{name}", _globals_used(verb.function))
        for mod in world.mods_in_play.values():
            cls: type = mod
            for name in marked_methods(cls, "is_verb"):
                verb, method = mod_verb(world, f"{mod.id}.{name}"), ModMethod(mod, name)
                self.verbs[verb.name] = verb
                self.open_ended += [verb.name] if inspect.isgeneratorfunction(method.function) else []
                for parameter, hint in method.hints.items():
                    fit(f"{verb.name}.{parameter}", [hint])

    def _check_bounds(self, world: World, section: Any) -> None:
        """Check the names and values in `fuzz:` that depend on the cast."""

        def check(field: str, given: Any) -> None:
            if field in ("moves", "skip"):
                for name in given:
                    _known("verb", name, self.verbs)
            elif field == "values":
                known = {f"{verb.name}.{name}": each.kind for verb in self.verbs.values()
                         for name, each in verb.parameters.items()}  # fmt: skip
                for name, options in given.items():
                    for value in extremes(options):
                        convert_item({name: value}, name, _known("parameter", name, known).convert, world)
            elif field == "settings":
                for name, options in given.items():
                    for value in extremes(options):
                        kinds.SETTINGS.convert({name: value}, world)
            elif field == "config":
                for mod, keys in given.items():
                    for key in keys:
                        _known(f"setting of {mod}", key, _known("mod", mod, self.settings))

        for field in section or ():
            try:
                check(field, getattr(self.bounds, field) or {})
            except BadInput as error:
                raise error.at(None, line_of(section, field)) from None


def _globals_used(function: Any, follow: bool = True) -> Iterator[Any]:
    """What a verb's code, and that of the helpers which it calls, refers to. It only steers the draw."""
    codes = [function.__code__]
    for code in codes:
        codes += [each for each in code.co_consts if inspect.iscode(each)]
        for name in code.co_names:
            yield function.__globals__.get(name)
            if follow and name.startswith("_") and inspect.isfunction(helper := getattr(Peer, name, None)):
                yield from _globals_used(helper, follow=False)


def _known(what: str, name: str, known: Mapping[str, Any]) -> Any:
    if name not in known:
        raise unknown_name(what, name, known)
    return known[name]


def flat(point: Any) -> Point:
    return float(point[0]), float(point[-1])


def as_move(step: Move) -> Move | None:
    """Other moves will come between a story's steps, so each may fail and no expectation holds."""
    if step["do"] == "expect":
        return None
    step = (
        step | {"give_up_after": step.get("give_up_after") or _MODS_VERB_SECONDS}
        if "." in step["do"]
        else step
    )
    return step if step["do"] == "wait" else step | {"optional": True}
