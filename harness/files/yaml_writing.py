"""Writes YAML as a person would: one step a line.

PyYAML's emitter is not used, because it cannot escape a non-breaking space, which reading would
clean away, without also escaping every letter outside ASCII.
"""

import math
import re
from collections.abc import Iterator, Mapping

from harness.files.text import printable
from harness.files.yaml_values import YamlFloat, YamlInt, as_text, read_scalar

_WIDTH = 110
_KEY_CHARACTERS_MAX = 1000
_NEEDS_NO_QUOTES = re.compile(r"(?:[^\W\d]|\d+\.\d+\.)[\w .@%/+'()=-]*(?<! )")
_BOOLEANS_TO_OTHER_READERS = {"yes", "no", "on", "off"}


def dump_yaml(value: object) -> str:
    """Text that `load_yaml` reads back as `value`. Text that looks like a number, such as 1.10, is quoted.

    Takes mappings, lists, tuples, text, numbers, booleans and None. Raises TypeError for the rest.
    """
    return "".join(f"{line}\n" for line in (_block(value, 0) if _children(value) else [_flow(value)]))


def _children(value: object) -> list[object]:
    if isinstance(value, Mapping):
        return list(value.values())
    return list(value) if isinstance(value, list | tuple) else []


def _block(value: object, depth: int) -> Iterator[str]:
    is_mapping = isinstance(value, Mapping)
    heads = [f"{_key(key)}:" for key in value] if isinstance(value, Mapping) else None
    for index, item in enumerate(_children(value)):
        head = heads[index] if heads else "-"
        children = _children(item)
        # A top-level section of mappings, such as peers or steps, reads best with a line for each.
        is_section = is_mapping and depth == 0 and any(isinstance(child, Mapping) for child in children)
        if not is_section:
            line = f"{head} {_flow(item)}"
            if not children or 2 * depth + len(line) <= _WIDTH:
                yield line
                continue
        lines = _block(item, depth + 1)
        yield head if is_mapping else f"- {next(lines)}"
        yield from (f"  {line}" for line in lines)


def _flow(value: object) -> str:
    if isinstance(value, str):
        return _text(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_key(key)}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if isinstance(value, bool | YamlInt | YamlFloat):
        return as_text(value)
    if isinstance(value, int):
        return int.__repr__(value)
    if isinstance(value, float):
        spelling = float.__repr__(value)
        return spelling if math.isfinite(value) else spelling.replace("inf", ".inf").replace("nan", ".nan")
    if value is None:
        return "null"
    raise TypeError(f"cannot write a {type(value).__name__} as YAML")


def _key(key: object) -> str:
    if len(spelling := _text(as_text(key))) > _KEY_CHARACTERS_MAX:
        raise ValueError(f"a YAML key has at most {_KEY_CHARACTERS_MAX} characters: {spelling[:40]}...")
    return spelling


def _text(text: str) -> str:
    if (
        _NEEDS_NO_QUOTES.fullmatch(text)
        and isinstance(read_scalar(text), str)
        and text.lower() not in _BOOLEANS_TO_OTHER_READERS
    ):
        return text
    text = re.sub("[\ud800-\udfff]", "\ufffd", text)  # YAML has no way to write half a character
    return '"' + printable(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'
