"""How BepInEx reads and spells the values in a .cfg file."""

import math
import re
from enum import Enum, Flag
from functools import reduce
from operator import or_
from typing import Any, TypeVar, cast

from peers.game import float32

T = TypeVar("T")

INTEGER_RANGES = {
    "Byte": (0, 2**8 - 1),
    "SByte": (-(2**7), 2**7 - 1),
    "Int16": (-(2**15), 2**15 - 1),
    "UInt16": (0, 2**16 - 1),
    "Int32": (-(2**31), 2**31 - 1),
    "UInt32": (0, 2**32 - 1),
    "Int64": (-(2**63), 2**63 - 1),
    "UInt64": (0, 2**64 - 1),
}
_TYPE_NAMES: dict[type, str] = {bool: "Boolean", int: "Int32", float: "Single", str: "String"}

_INTEGER = re.compile(r"([+-]?)0*([0-9]{1,20})")
# A comma is a group separator anywhere in the whole part, which is why 0,25 is 25.
_REAL = re.compile(r"[+-]?(?:[0-9][0-9,]*+(?:\.[0-9]*+)?|\.[0-9]++)(?:[eE][+-]?[0-9]++)?")
_NAMED_REALS = {"NaN": math.nan, "Infinity": math.inf, "-Infinity": -math.inf}

_ESCAPED = dict(zip("0abtnvfr'\"\\", "\0\a\b\t\n\v\f\r'\"\\", strict=True))
_ESCAPES = {ord(plain): "\\" + letter for letter, plain in _ESCAPED.items() if plain != "\\"}
_ESCAPE_PAIR = re.compile(r"\\(.)", re.DOTALL)
_WINDOWS_PATH = re.compile(r'"?\w:\\')

_BAD_FORMAT = "Input string was not in a correct format."


def read_bool(text: str) -> bool:
    word = text.strip().lower()
    if word not in ("true", "false"):
        raise ValueError("String was not recognized as a valid Boolean.")
    return word == "true"


def read_int(text: str, type_name: str = "Int32") -> int:
    match = _INTEGER.fullmatch(text.strip())
    if not match:
        raise ValueError(_BAD_FORMAT)
    value = int(match[1] + match[2])
    lowest, highest = INTEGER_RANGES[type_name]
    if not lowest <= value <= highest:
        raise ValueError(f"Value was either too large or too small for an {type_name}.")
    return value


def read_float(text: str, type_name: str = "Single") -> float:
    text = text.strip()
    if text in _NAMED_REALS:
        return _NAMED_REALS[text]
    if not _REAL.fullmatch(text):
        raise ValueError(_BAD_FORMAT)
    value = float(text.replace(",", ""))
    if type_name == "Single":
        value = float32(value)
    if math.isinf(value):
        raise ValueError(f"Value was either too large or too small for a {type_name}.")
    return value


def read_string(text: str) -> str:
    if _WINDOWS_PATH.match(text) and "\\\\" not in text:
        return text
    return _ESCAPE_PAIR.sub(lambda pair: _ESCAPED.get(pair[1], pair[0]), text)


def read_enum(text: str, kind: type[Enum]) -> Enum:
    """Names in any case, comma lists and numbers.

    .NET also keeps a number that names no member. A Python enum cannot, so that is invalid here.
    """
    if _INTEGER.fullmatch(text.strip()):
        return kind(int(text))
    members = {name.lower(): member for name, member in kind.__members__.items()}
    try:
        named = [members[name.strip().lower()] for name in text.split(",")]
        return named[0] if len(named) == 1 else kind(reduce(or_, (member.value for member in named)))
    except (KeyError, TypeError):
        raise ValueError(f"Requested value '{text}' was not found.") from None


def read_value(text: str, kind: type[T]) -> T:
    """The value of type `kind` that BepInEx reads from `text`. Raises ValueError with the reason."""
    if issubclass(kind, Enum):
        return cast(T, read_enum(text, kind))
    readers: dict[type, Any] = {bool: read_bool, int: read_int, float: read_float, str: read_string}
    return cast(T, readers[kind](text))


def spell(value: object) -> str:
    """`value` as BepInEx writes it. A float keeps seven significant digits, as on Mono."""
    if isinstance(value, Flag):
        return (value.name or str(value.value)).replace("|", ", ")
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        value = float32(value)
        if math.isfinite(value):
            return f"{value or 0.0:.7G}"
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    if isinstance(value, str):
        return value.translate(_ESCAPES)
    raise _unsupported(type(value))


def type_name(kind: type) -> str:
    """The .NET name that follows `# Setting type:`."""
    if issubclass(kind, Enum):
        return kind.__name__
    if kind not in _TYPE_NAMES:
        raise _unsupported(kind)
    return _TYPE_NAMES[kind]


def _unsupported(kind: type) -> TypeError:
    return TypeError(f"a setting cannot be a {kind.__name__}; use bool, int, float, str or an Enum")
