"""Takes a C# declaration apart: `bool TryGet(string key, out int value)`, `float m_maxFuel`."""

import re
from typing import NamedTuple

_MODIFIERS = ("static", "internal", "virtual", "override", "new", "abstract", "sealed")
_PASSING = ("out", "ref", "params")


class Parameter(NamedTuple):
    passing: str
    """`out`, `ref`, `params` or empty."""
    type: str
    name: str
    default: str

    def __str__(self) -> str:
        return f"{self.passing} {self.type} {self.name}".strip() + (self.default and f" = {self.default}")


class Signature(NamedTuple):
    modifiers: tuple[str, ...]
    type: str
    """Empty for a constructor."""
    name: str
    parameters: tuple[Parameter, ...] | None
    """None for a field or a property."""

    @property
    def overload(self) -> str:
        """What tells it from the other members of its class."""
        if self.parameters is None:
            return self.name
        return f"{self.name}({', '.join(f'{each.passing} {each.type}'.strip() for each in self.parameters)})"

    def __str__(self) -> str:
        listed = "" if self.parameters is None else f"({', '.join(map(str, self.parameters))})"
        return f"{self.type} {self.name}{listed}".strip()


def read_signature(text: str) -> Signature:
    head, bracket, rest = text.partition("(")
    words = head.split()
    modifiers = tuple(each for each in words if each in _MODIFIERS)
    *kind, name = words[len(modifiers) :]
    if not name.isidentifier() or (bracket and not rest.endswith(")")):
        raise ValueError(f"cannot read the C# declaration {text!r}")
    parameters = tuple(map(_read_parameter, _split(rest[:-1]))) if bracket else None
    return Signature(modifiers, " ".join(kind), name, parameters)


def _read_parameter(text: str) -> Parameter:
    declaration, _, default = text.partition(" = ")
    *kind, name = declaration.split()
    passing = kind.pop(0) if kind[0] in _PASSING else ""
    return Parameter(passing, " ".join(kind), name, default.strip())


def _split(parameters: str) -> list[str]:
    pieces, depth = [""], 0
    for token in re.findall(r'"[^"]*"|[^"<>()\[\],]+|.', parameters):
        depth += (token in ("<", "(", "[")) - (token in (">", ")", "]"))
        if token == "," and not depth:
            pieces.append("")
        else:
            pieces[-1] += token
    return [each for each in pieces if each.strip()]
