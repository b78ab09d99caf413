"""The values in a link's description, in tc's units."""

import re

_QUANTITY = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)([a-z%/]*)", re.ASCII)
_NOT_FINITE = re.compile(r"[+-]?\.?(nan|inf|infinity)(%|[mun]?s)?")
_TIME_MAX_US = 3600e6
_COUNT_MAX = 10**9

_MICROSECONDS = {
    prefix + second: scale
    for prefix, scale in {"": 1e6, "m": 1e3, "u": 1.0, "n": 1e-3}.items()
    for second in ("s", "sec", "secs")
}
_RATE_PREFIXES = {"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12, "ki": 2**10, "mi": 2**20, "gi": 2**30}
_BYTES_PER_SECOND = {
    prefix + unit: scale / divisor
    for unit, divisor in {"bit": 8, "bps": 1}.items()
    for prefix, scale in _RATE_PREFIXES.items()
}
UNITS = frozenset({"%", *_MICROSECONDS, *_BYTES_PER_SECOND})


class LinkSpecError(ValueError):
    """A link's description cannot be used. The message names the value and the remedy."""


def is_value(word: str) -> bool:
    """Whether this was meant as a number, however badly."""
    return word[0] in "0123456789+-." or bool(_NOT_FINITE.fullmatch(word))


def _split(option: str, word: str, example: str) -> tuple[float, str]:
    if not (match := _QUANTITY.fullmatch(word)):
        remedy = "use a point for decimals" if "," in word else f"write one such as {example}"
        raise LinkSpecError(f"{option} {word!r} is not a number; {remedy}")
    return float(match[1]), match[2]


def probability(option: str, word: str) -> float:
    number, unit = _split(option, word, "2%")
    if unit not in ("", "%"):
        raise LinkSpecError(f"{option} {word} must be a percentage, such as 2%")
    if not 0 <= number <= 100:
        raise LinkSpecError(f"{option} {word} must be from 0% to 100%")
    return number / 100


def time_us(option: str, word: str) -> int:
    number, unit = _split(option, word, "80ms")
    if unit and unit not in _MICROSECONDS:
        raise LinkSpecError(f"{option} {word} must be a time in s, ms, us or ns, such as 80ms")
    value = number * _MICROSECONDS[unit or "ns"]
    if not 0 <= value <= _TIME_MAX_US:
        raise LinkSpecError(f"{option} {word} must be from 0ms to 3600s")
    return round(value)


def bytes_per_second(option: str, word: str) -> float:
    number, unit = _split(option, word, "2mbit")
    if unit and unit not in _BYTES_PER_SECOND:
        raise LinkSpecError(f"{option} {word} must be in bit, kbit, mbit or gbit, such as 2mbit")
    value = number * _BYTES_PER_SECOND[unit or "bit"]
    if not 1 <= value <= 1e15:
        raise LinkSpecError(f"{option} {word} must be from 8bit to 8000tbit; leave it out for no limit")
    return value


def whole(option: str, word: str, least: int) -> int:
    number, unit = _split(option, word, "5")
    if unit or not least <= number <= _COUNT_MAX or not number.is_integer():
        raise LinkSpecError(f"{option} {word} must be a whole number from {least} to {_COUNT_MAX}")
    return int(number)
