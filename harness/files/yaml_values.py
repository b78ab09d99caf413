"""What YAML is read into: ordinary values that also remember their line or their spelling."""

import re
from collections.abc import Mapping
from typing import Any

_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_INTEGER = re.compile(rf"[-+]?{_DIGITS}")
_PREFIXED_INTEGER = re.compile(r"[-+]?(?:0x[0-9a-fA-F]+|0o[0-7]+)")
_FLOAT = re.compile(rf"[-+]?(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.?(?:nan|inf|infinity)", re.IGNORECASE | re.ASCII)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER_CHARACTERS_MAX = 100


class YamlMap(dict[str, Any]):
    """A mapping that starts on `line`. Its keys are always text, and `lines[key]` is where each stands."""

    def __init__(self, *items: Any, line: int = 1) -> None:
        super().__init__(*items)
        self.line = line
        self.lines: dict[str, int] = dict.fromkeys(self, line)


class YamlList(list[Any]):
    """A list that starts on `line`. `lines[index]` is where each item starts."""

    def __init__(self, *items: Any, line: int = 1) -> None:
        super().__init__(*items)
        self.line = line
        self.lines: list[int] = [line] * len(self)


class YamlInt(int):
    """A whole number that remembers its spelling, such as `007`."""

    text: str


class YamlFloat(float):
    """A number that remembers its spelling, so that version `1.10` need not become `1.1`."""

    text: str


def read_scalar(text: str) -> object:
    """What an unquoted word means. Unlike in YAML 1.1, `no`, `on`, `1:30` and dates are text."""
    if len(text) > _NUMBER_CHARACTERS_MAX:
        return text
    if (word := text.lower()) in _WORDS:
        return _WORDS[word]
    number: YamlInt | YamlFloat
    if _INTEGER.fullmatch(text):
        number = YamlInt(text)
    elif _PREFIXED_INTEGER.fullmatch(text):
        number = YamlInt(text, 0)
    elif _FLOAT.fullmatch(text):
        number = YamlFloat(text)
    elif _NOT_FINITE.fullmatch(text):
        number = YamlFloat(text.replace(".", ""))
    else:
        return text
    number.text = text
    return number


def as_text(value: object) -> str:
    """A value as the user spelt it: `1.10`, `true`, and nothing for null."""
    if isinstance(value, YamlInt | YamlFloat):
        return value.text
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)


def plain(value: Any) -> Any:
    """A deep copy made of built-in types only, without lines and spellings."""
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, YamlInt):
        return int(value)
    return float(value) if isinstance(value, YamlFloat) else value
