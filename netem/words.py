"""Reads tc-netem's words, and names the presets."""

import difflib
import re
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache
from typing import Any

from netem import units
from netem.chance import DISTRIBUTIONS, Chance, Delay, FourState, GilbertElliott
from netem.shape import LinkShape, Rate
from netem.units import LinkSpecError

LINK_PRESETS: dict[str, str] = {
    "lan": "delay 500us",
    "broadband": "delay 15ms 2ms loss 0.1% rate 20mbit",
    "wifi": "delay 20ms 8ms distribution pareto loss gemodel 0.5% 35% 70% 0.1% rate 20mbit",
    "mobile": "delay 60ms 20ms distribution paretonormal loss gemodel 1% 25% 70% 0.1% rate 5mbit",
    "overseas": "delay 120ms 10ms distribution normal loss 0.5% rate 20mbit",
}

_CLEAN = ("clean", "none")
_ALIASES = {"latency": "delay", "drop": "loss"}
_TEXT_MAX = 1000
# What comes before the words in a tc command, or in a line of `tc qdisc show`.
_PASTED_TC_PREFIX = re.compile(r"^(.*qdisc.*? )?netem\b( \w+:)?( dev \S+)?( root| parent \S+)?( refcnt \d+)?")
_REMEDIES = {
    "jitter": "jitter is the second time after delay, as in 'delay 80ms 20ms'",
    "ping": "use delay, which is one way: a ping of 160 ms is 'delay 80ms'",
    "lag": "use delay, as in 'delay 80ms'",
    "bandwidth": "use rate, as in 'rate 2mbit'",
    "slot": "it is not modelled; jitter with a rate bunches datagrams: 'delay 20ms 10ms rate 20mbit'",
}


def parse_link(text: str) -> LinkShape:
    """The shape for tc-netem's words, a preset's name, or a preset followed by words that amend it.

    Raises LinkSpecError for anything else.
    """
    if not isinstance(text, str):
        raise LinkSpecError(f"a link is text such as 'wifi' or 'delay 80ms loss 2%', not {text!r:.60}")
    if len(text) > _TEXT_MAX:
        raise LinkSpecError(f"a link's description has at most {_TEXT_MAX} characters, not {len(text)}")
    return _parse(" ".join(text.split()) or "clean")


@lru_cache(maxsize=256)
def _parse(text: str) -> LinkShape:
    words = _PASTED_TC_PREFIX.sub("", text.lower()).replace(", ", " ").split()
    base = LinkShape()
    if words and words[0] in LINK_PRESETS:
        base = _parse(LINK_PRESETS[words.pop(0)])
    elif words and words[0] in _CLEAN:
        words.pop(0)
    return _Reader(words, base).read(text)


def _unknown(kind: str, word: str, known: Collection[str]) -> LinkSpecError:
    if near := difflib.get_close_matches(word, known, n=1):
        return LinkSpecError(f"unknown {kind} {word[:60]!r}; did you mean {near[0]!r}?")
    return LinkSpecError(f"unknown {kind} {word[:60]!r}; choose from {', '.join(known)}")


def _percent(share: float) -> str:
    if 0 <= share < 1e-6:
        return "under 0.0001%"
    return "about " + f"{float(f'{share * 100:.2g}'):f}".rstrip("0").rstrip(".") + "%"


class _Reader:
    """One pass over the words, an option at a time."""

    def __init__(self, words: list[str], base: LinkShape) -> None:
        self._words = deque(words)
        self._shape = base
        self._seen: list[str] = []
        self._warnings: list[str] = []
        self._distribution: str | None = None
        self._options: dict[str, Callable[[], None]] = {
            "delay": self._delay,
            "distribution": self._read_distribution,
            "loss": self._loss,
            "duplicate": lambda: self._set(duplicate=self._chance("duplicate")),
            "corrupt": lambda: self._set(corrupt=self._chance("corrupt")),
            "reorder": lambda: self._set(reorder=self._chance("reorder")),
            "gap": lambda: self._set(gap=units.whole("gap", self._values("gap", 1, "5")[0], 1)),
            "rate": self._rate,
            "limit": lambda: self._set(limit=units.whole("limit", self._values("limit", 1, "1000")[0], 1)),
            "ecn": lambda: self._warnings.append("ecn changes nothing: the datagrams are not ECN-capable"),
            "seed": self._seed,
        }

    def read(self, text: str) -> LinkShape:
        while self._words:
            word = self._words.popleft()
            option = _ALIASES.get(word, word)
            if option not in self._options:
                raise self._stray(word)
            if option in self._seen:
                raise LinkSpecError(f"{option} is given twice; keep one")
            self._seen.append(option)
            self._options[option]()
        self._check_together()
        return replace(self._shape, text=text, warnings=tuple(self._warnings))

    def _stray(self, word: str) -> LinkSpecError:
        if word in _REMEDIES:
            return LinkSpecError(f"cannot use {word!r} in a link: {_REMEDIES[word]}")
        if word in LINK_PRESETS or word in _CLEAN:
            return LinkSpecError(f"the preset {word!r} must be the first word, and the only preset")
        if units.is_value(word):
            return LinkSpecError(f"{word[:60]!r} needs a word before it, as in 'delay 80ms loss 2%'")
        return _unknown("link word", word, [*self._options, *LINK_PRESETS, "clean"])

    def _check_together(self) -> None:
        shape = self._shape
        if self._distribution:
            if not shape.delay.jitter_us:
                raise LinkSpecError("distribution needs a delay with jitter, as in 'delay 80ms 20ms'")
            self._set(delay=replace(shape.delay, distribution=self._distribution))
        if shape.reorder and not shape.delay.base_us:
            raise LinkSpecError("reorder needs a delay to skip, as in 'delay 80ms reorder 25%'")
        if "gap" in self._seen and "reorder" not in self._seen:
            raise LinkSpecError("gap needs reorder, as in 'delay 80ms reorder 25% gap 5'")
        if "ecn" in self._seen and not shape.loss:
            raise LinkSpecError("ecn needs loss, as in 'loss 2% ecn'")

    def _set(self, **fields: Any) -> None:
        self._shape = replace(self._shape, **fields)

    def _values(self, option: str, most: int, example: str) -> list[str]:
        values = []
        while self._words and units.is_value(self._words[0]):
            value = self._words.popleft()
            if self._words and self._words[0] in units.UNITS:  # "80 ms"
                value += self._words.popleft()
            values.append(value)
        if not values:
            found = f", not {self._words[0][:60]!r}" if self._words else ""
            raise LinkSpecError(f"{option} needs a value{found}; write it as in '{option} {example}'")
        if len(values) > most:
            raise LinkSpecError(f"{option} takes at most {most}, so {values[most]!r} is one value too many")
        return values

    def _time_us(self, option: str, word: str) -> int:
        value = units.time_us(option, word)
        if not word[-1].isalpha() and float(word):
            self._warnings.append(
                f"{option} {word} has no unit, so it is nanoseconds; did you mean {word}ms?"
            )
        return value

    def _probabilities(self, option: str, most: int, example: str) -> list[float]:
        words = self._values(option, most, example)
        shares = [units.probability(option, word) for word in words]
        for word, share in zip(words, shares, strict=True):
            if not word.endswith("%") and 0 < share < 0.01:
                self._warnings.append(
                    f"{option} {word} means {word}%; if you meant a fraction, write {share * 10_000:g}%"
                )
        return shares

    def _chance(self, option: str) -> Chance | None:
        chance = Chance(*self._probabilities(option, 2, "2%"))
        words = f"{option} {chance.probability * 100:g}% {chance.correlation * 100:g}%"
        if chance.correlation == 1:
            self._warnings.append(f"{words} repeats its first draw, so it hits every datagram or none")
        elif abs(chance.mean - chance.probability) > 0.02 * chance.probability:
            remedy = "for bursts use 'loss gemodel'" if option == "loss" else "leave out the second value"
            self._warnings.append(
                f"{words} really hits {_percent(chance.mean)} of datagrams, "
                f"because netem's correlation moves the mean; {remedy}"
            )
        return chance if chance.probability else None

    def _delay(self) -> None:
        base, *rest = self._values("delay", 3, "80ms")
        delay = Delay(
            self._time_us("delay", base),
            self._time_us("jitter", rest[0]) if rest else 0,
            units.probability("delay correlation", rest[1]) if rest[1:] else 0.0,
        )
        if delay.correlation:
            self._warnings.append(
                f"delay correlation {rest[1]} does almost nothing in netem; to keep order, add a rate"
            )
        self._set(delay=delay)

    def _read_distribution(self) -> None:
        if not self._words:
            raise LinkSpecError(f"distribution needs a name; choose from {', '.join(DISTRIBUTIONS)}")
        self._distribution = self._words.popleft()
        if self._distribution not in DISTRIBUTIONS:
            raise _unknown("distribution", self._distribution, DISTRIBUTIONS)

    def _loss(self) -> None:
        model = self._words.popleft() if self._words and not units.is_value(self._words[0]) else "random"
        if model == "random":
            self._set(loss=self._chance("loss"))
        elif model == "gemodel":
            first, *rest = self._probabilities("loss gemodel", 4, "1% 25%")
            self._set(loss=GilbertElliott(first, *(rest or [1 - first])))
        elif model == "state":
            first, *rest = self._probabilities("loss state", 5, "2% 30%")
            chain = FourState(first, *(rest or [1 - first]))
            if max(chain.p13 + chain.p14, chain.p31 + chain.p32) > 1 + 1e-9:
                raise LinkSpecError("in loss state, P13 + P14 and P31 + P32 must each be at most 100%")
            self._set(loss=chain)
        elif model in self._options:
            raise LinkSpecError(f"loss needs a value, not {model!r}; write it as in 'loss 2%'")
        else:
            raise _unknown("loss model", model, ("a percentage", "random", "gemodel", "state"))

    def _rate(self) -> None:
        speed, *sizes = self._values("rate", 4, "2mbit")
        rate = Rate(
            units.bytes_per_second("rate", speed),
            *(
                units.whole(f"rate's {name}", word, least)
                for word, (name, least) in zip(
                    sizes, [("overhead", -1500), ("cell size", 0), ("cell overhead", -1500)], strict=False
                )
            ),
        )
        if speed.endswith("bps"):
            bits = speed.removesuffix("bps") + "bit"
            self._warnings.append(f"rate {speed} counts bytes a second, as in tc; for bits write {bits}")
        elif not speed[-1].isalpha():
            self._warnings.append(
                f"rate {speed} has no unit, so it is bits a second; did you mean {speed}kbit?"
            )
        self._set(rate=rate)

    def _seed(self) -> None:
        self._values("seed", 1, "7")
        self._warnings.append("a link's seed is ignored: the run's seed decides every draw")
