"""Single moves. Arguments are drawn by their kinds, so a new verb needs nothing here."""

import random
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any, TypeVar

from harness.arguments import kinds
from harness.arguments.parameters import REQUIRED, Kind, Parameter
from harness.files import plain
from harness.fuzz.bounds import pick
from harness.fuzz.holdings import Holdings
from harness.fuzz.plans import Move, leaves
from harness.fuzz.survey import Site, Survey
from harness.fuzz.trial import Outcome
from harness.limits import SECONDS_MAX
from harness.loading.catalogue import MOD_ID
from harness.run.stage import SERVER
from harness.scenario.sweep_section import coordinates
from peers.frameworks import ConfigEntry

T = TypeVar("T")
LINKS = (
    "lan",
    "delay 50ms",
    "delay 100ms",
    "delay 200ms",
    "delay 300ms",
    "wifi",
    "mobile",
    "overseas",
    "delay 80ms 20ms loss 2%",
)
BAD_LINKS = ("delay 50ms loss 30%", "delay 50ms loss gemodel 20% 20%", "delay 800ms 200ms", "rate 256kbit")
# These say how a step is judged or named, and do not make another move of it.
_LEFT_ALONE = ("expect", "until", "password", "timeout", "attempts", "label", "speed", "by", "piece")
_CANNOT_FAIL = ("wait", "set_link", "partition", "repair", "hold", "release")
_SECONDS = (0.1, 0.5, 1, 2, 3, 5, 8, 12)
_CLOCK_SECONDS = (60, 600, 1200, 6000, 10_000, 20_000, 60_000, 200_000)
_AMOUNTS = (1, 1, 2, 3, 5, 10, 30)
_STEP_SECONDS_MAX = 30


class Lessons:
    """How often each verb, and each word given to it, could be done. It steers later draws."""

    def __init__(
        self, tallies: dict[str, list[int]] | None = None, needs: dict[str, str] | None = None
    ) -> None:
        self.tallies = tallies or {}
        self.needs = needs or {}
        """For a verb that was refused with advice, the verb that it was told to do first."""

    def learn(self, steps: list[Move], outcome: Outcome) -> None:
        self.needs |= outcome.advice
        for step, was_done in zip(leaves(steps), outcome.done, strict=False):
            verb = step["do"]
            words = [f"{verb} {name}={word}" for name, word in step.items() if _is_word(name, word)]
            for key in (verb, *words):
                tally = self.tallies.setdefault(key, [0, 0])
                tally[0] += was_done
                tally[1] += 1

    def odds(self, key: str) -> float:
        done, tried = self.tallies.get(key, (0, 0))
        return max(0.02, (done + 2) / (tried + 2))


def _is_word(name: str, value: object) -> bool:
    return isinstance(value, str) and name not in ("do", "label", "link", "value")


class Undrawable(Exception):
    """The cast has nothing to give a parameter."""


class Moves:
    def __init__(self, survey: Survey, lessons: Lessons, draw: random.Random) -> None:
        self.survey = survey
        self.lessons = lessons
        self.draw = draw
        self.holdings = Holdings(survey.cast)

    def chance(self, odds: float) -> bool:
        return self.draw.random() > 1 - odds

    def weighted(self, options: Iterable[tuple[T, float]]) -> T:
        values, weights = zip(*options, strict=True)
        chosen: T = self.draw.choices(values, weights)[0]
        return chosen

    def able(self, verb: str) -> list[str]:
        """The peers that could do a verb."""
        mod = verb.rpartition(".")[0]
        return (
            [name for name, mods in self.survey.mods_of.items() if mod in mods]
            if mod
            else self.survey.players
        )

    def step(self, verb: str, peer: str | None, site: Site, /, **given: Any) -> Move | None:
        """A step at or about `site`, with the arguments not `given` drawn. None if there can be none."""
        survey = self.survey
        if verb not in survey.verbs or not survey.allows(verb):
            return None
        step: Move = {"peer": peer, "do": verb} if survey.verbs[verb].needs_peer else {"do": verb}
        if verb == "call" and (examples := survey.examples(verb)):  # its arguments go together
            given = {"args": []} | plain(self.draw.choice(examples)) | given
        for name, parameter in survey.verbs[verb].parameters.items():
            try:
                if options := survey.bounds.values.get(f"{verb}.{name}"):
                    step[name] = pick(options, self.draw)
                elif name in given:
                    step[name] = given[name]
                elif parameter.kind is MOD_ID and "key" in survey.verbs[verb].parameters:
                    given = self._setting(peer) | given
                    step[name] = given[name]
                elif parameter.default is REQUIRED or self._worth_drawing(verb, name, parameter):
                    step[name] = self._value(step, name, parameter, site)
            except Undrawable:
                if parameter.default is REQUIRED:
                    return None
        self.holdings.follow(step)
        if verb in survey.open_ended or verb in ("walk", "settle"):
            step["give_up_after"] = _STEP_SECONDS_MAX
        return step if verb in _CANNOT_FAIL else step | {"optional": True}

    def _worth_drawing(self, verb: str, name: str, parameter: Parameter) -> bool:
        if name == "holding":
            return "interact.holding" in self.survey.texts and self.chance(0.5)
        if (verb, name) == ("press", "seconds"):  # most presses are taps, and a held key slows a run
            return self.chance(0.2)
        usually = parameter.kind in (kinds.OBJECT, kinds.PLACE) or "seconds" in name or name == "script"
        return name not in _LEFT_ALONE and self.chance(0.8 if usually else 0.35)

    def _value(self, step: Move, name: str, parameter: Parameter, site: Site) -> Any:
        """The next argument of a step, given those drawn so far."""
        verb, peer = step["do"], step.get("peer")
        survey, kind, key = self.survey, parameter.kind, f"{verb} {name}"
        examples = [each[name] for each in survey.examples(verb) if name in each]
        if name in survey.free_texts(verb) or name == "holding":
            return self.word(key, [*survey.texts.get(f"{verb}.{name}", ()), *examples])
        if name == "script":
            return self.word(key, survey.scripts.get(step.get("object", ""), ()))
        if verb == "call":
            return self.word(key, survey.mods_of[peer or SERVER] if kind is MOD_ID else [])
        if examples and kind not in (kinds.OBJECT, kinds.PLACE, kinds.NEW_LABEL) and self.chance(0.5):
            return plain(self.draw.choice(examples))
        if kind is kinds.OBJECT:
            labels = survey.fitting.get(f"{verb}.{name}", [each.label for each in survey.sites if each.label])
            return self.word(key, labels, [site.label])
        if kind in (kinds.PLACE, kinds.POINT):
            return self.place(site)
        if kind is kinds.PEER:
            return self.word(key, [other for other in survey.players if other != peer] or [SERVER])
        if kind is kinds.PREFAB:
            return self.word(key, survey.prefabs)
        if kind is kinds.LINK:
            return self.link()
        if kind is kinds.NEW_LABEL:
            return f"made-{self.draw.randrange(10**6)}"
        held = self.holdings.source(step)
        at_hand = list(held)
        if name == "count" and step.get("item") in held:
            return min(held[step["item"]], self.draw.choice(_AMOUNTS))
        if kind is kinds.ITEMS:
            return {self.word(key, survey.items, at_hand): self.draw.choice(_AMOUNTS)}
        return self._by_schema(key, name, kind, parameter.default, at_hand)

    def _by_schema(self, key: str, name: str, kind: Kind, default: Any, at_hand: list[str]) -> Any:
        schema, draw = kind.schema, self.draw
        if "enum" in schema:
            return self.word(key, [each for each in schema["enum"] if isinstance(each, str)])
        form = schema.get("type")
        if form == "boolean":
            return self.chance(0.5)
        if form in ("integer", "number"):
            least, most = schema.get("minimum", 0), schema.get("maximum", 100)
            amount: float
            if kind.name == "seconds" and most > SECONDS_MAX:  # the world's clock, which costs nothing
                amount = draw.choice(_CLOCK_SECONDS)
            elif "seconds" in (kind.name, name):
                amount = draw.choice(_SECONDS)
            elif isinstance(default, int | float) and default > 1:
                amount = default * draw.choice((0.5, 2))
            else:
                amount = draw.choice(_AMOUNTS)
            amount = min(most, max(least, amount))
            return int(amount) if form == "integer" or amount == int(amount) else amount
        if form == "string" or (isinstance(form, list) and "string" in form):
            words = [default] if isinstance(default, str) else []
            is_item = "item" in name or "item" in kind.name
            words += self.survey.items or self.survey.prefabs * is_item or ["Wood"]
            # Now and then another, since a mod may have moved it there.
            return self.word(key, at_hand if is_item and at_hand and self.chance(0.9) else words)
        raise Undrawable

    def word(self, key: str, words: Sequence[str], favourites: Sequence[str | None] = ()) -> str:
        if not words:
            raise Undrawable
        return self.weighted(
            (word, self.lessons.odds(f"{key}={word}") ** 2 * (10 if word in favourites else 1))
            for word in words
        )

    def place(self, site: Site) -> list[float]:
        """One of a few points at the site, so that peers often meet on the same ground."""
        x, z = self.draw.choice(((0, 0), (0, 0), (6, 0), (-6, 0), (0, 12)))
        return coordinates((site.point[0] + x, site.point[1] + z))

    def link(self, bad: bool = False) -> str:
        return self.draw.choice(self.survey.bounds.links or (BAD_LINKS if bad else LINKS))

    def _setting(self, peer: str | None) -> dict[str, Any]:
        survey, wanted = self.survey, self.survey.bounds.config
        settings = [
            (mod, entry)
            for mod in survey.mods_of[peer or SERVER]
            for entry in survey.settings.get(mod, {}).values()
            if (entry.name in wanted.get(mod, ()) if wanted else other_values(entry))
        ]
        if not settings:
            raise Undrawable
        mod, entry = self.draw.choice(settings)
        options = wanted[mod][entry.name] if wanted else [*other_values(entry), _written(entry.default)]
        return {"mod": mod, "key": entry.name, "value": pick(options, self.draw)}


def _written(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.name
    return float(f"{value:.6g}") if isinstance(value, float) else value


def other_values(entry: ConfigEntry[Any]) -> list[Any]:
    """Values that a player could well choose. Nothing is known about free text, so it gets none."""
    default = entry.default
    if entry.choices:
        values = list(entry.choices)
    elif isinstance(default, bool | Enum):
        values = list(type(default)) if isinstance(default, Enum) else [not default] * 2
    elif isinstance(default, int | float):
        scaled = [type(default)(each) for each in (default / 2, default * 2 or 1)]
        values = list(entry.range or ()) + [each for each in scaled if each and abs(each) < 2**31]
    else:
        values = []
    return [_written(value) for value in values]
