"""Reads the `.api` files, which give the game's C# signatures to the emulator's Python members.

    namespace UnityEngine
    class ZDO : Remote = ZDO            a C# class, its base, and the Python classes that it is the face of
      bool IsOwner()                    calls `is_owner`; a patch point if that is `@patchable`
      void Awake() -> wake              calls `wake`
      void Move(float dt, int n) -> move(n)    Python takes only these, in this order
      void Start() -> Game.start        another class's patch point; it can be called only if static
      int Size() => len(self)           an expression in `self`, `game`, `runtime` and the parameters
      new ZPackage() => ZPackage()      a constructor
      float m_maxFuel                   a field that reads `max_fuel`; `var` in front lets mods assign it
      bool Distant { } => self.distant <= self.set_traits(distant=value)    a property, with a setter

A member whose Python side has gone is left out, so that mods are told that it is missing.
"""

import inspect
import keyword
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from harness.dotnet import vocabulary
from peers.runtime.patching import PATCH_POINTS

FACADE = Path(__file__).with_name("facade")
FACADE_ASSEMBLIES = (
    "Zdolab",
    "UnityEngine",
    "0Harmony",
    "BepInEx",
    "assembly_utils",
    "assembly_valheim",
    "Jotunn",
)
"""Each may use those before it."""

_CLASS = re.compile(
    r"(?P<modifiers>(?:\w+ )*)class (?P<name>[\w.]+)(?: : (?P<base>[^=]+?))?(?: = (?P<python>.+))?"
)
_MEMBER = re.compile(
    r"(?P<modifiers>(?:(?:static|var|internal) )*)(?P<type>[\w.]+(?:<[^(=-]*>)?[\[\]]*) (?P<name>\w+)"
    r"(?:\((?P<parameters>.*?)\)|(?P<property> \{ \}))?"
    r"(?: -> (?P<target>[\w.]+)(?:\((?P<order>.*)\))?| => (?P<expression>.+?))?(?: <= (?P<setter>.+))?"
)
_WORD = re.compile(r"[A-Z]+s(?![a-z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*")


@dataclass
class Member:
    modifiers: list[str]
    type: str
    """`new` for a constructor."""
    name: str
    parameters: list[str] | None
    """As C# declares them. None for a field or a property."""
    is_property: bool = False
    number: int = -1
    setter: int = -1
    point: str = ""
    positions: list[int] = field(default_factory=list)


@dataclass
class Class:
    assembly: str
    namespace: str
    name: str
    modifiers: str
    base: str
    python: tuple[type, ...]
    members: list[Member] = field(default_factory=list)


def snake_case(name: str) -> str:
    return "_".join(_WORD.findall(re.sub("^[ms]_", "", name))).lower()


def parameter_name(declaration: str) -> str:
    return declaration.split(" = ")[0].split()[-1]


class Declarations:
    def __init__(self) -> None:
        self.classes: list[Class] = []
        self.lost: list[str] = []
        """Declared members whose Python side does not exist."""
        self.functions = _Functions()
        self._faces: dict[type, str] = {}
        for assembly in FACADE_ASSEMBLIES:
            for path in sorted((FACADE / assembly).glob("*.api")):
                self._read(assembly, path)

    def face_of(self, kind: type) -> str:
        """The name of the C# class for a Python object of this type, or an empty string."""
        return next((self._faces[each] for each in kind.__mro__ if each in self._faces), "")

    def _read(self, assembly: str, path: Path) -> None:
        namespace = ""
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("namespace "):
                namespace = line.split()[1]
            elif found := _CLASS.fullmatch(line):
                python = tuple(vocabulary.NAMES[each] for each in (found["python"] or "").split())
                self.classes.append(
                    Class(assembly, namespace, found["name"], found["modifiers"], found["base"] or "", python)
                )
                face = f"{namespace}.{found['name'].replace('.', '+')}".lstrip(".")
                self._faces |= dict.fromkeys(python, face)
            elif line.strip() and not line.lstrip().startswith("#"):
                self.declare(self.classes[-1], line.strip())

    def declare(self, owner: Class, line: str) -> None:
        found = _MEMBER.fullmatch(line)
        assert found, f"{owner.name}: cannot read {line!r}"
        parameters = (
            None if found["parameters"] is None else re.findall(r"(?:[^,<]|<[^>]*>)+", found["parameters"])
        )
        parameters = parameters and [each.strip() for each in parameters]
        member = Member(
            found["modifiers"].split(), found["type"], found["name"], parameters, bool(found["property"])
        )
        names = [each + "_" * keyword.iskeyword(each) for each in map(parameter_name, parameters or ())]
        target = found["target"] or snake_case(member.name)
        expression, setter = found["expression"], found["setter"]
        if target in PATCH_POINTS:
            member.point, member.positions = target, [-1] * len(names)
            lacks = f"runtime.lacks('calling {owner.name}.{member.name}')"
            expression = f"game.{target.partition('.')[2]}()" if "static" in member.modifiers else lacks
        elif not expression and parameters is None:
            expression = f"self.{target}"
            setter = setter or (f"setattr(self, {target!r}, value)" if "var" in member.modifiers else None)
        elif not expression:
            method = getattr(owner.python[0], target, None)
            expression = f"self.{target}({_bind(member, method, names, found['order'])})"
        used = re.findall(r"\bself\.(\w+)", f"{expression} {setter}")
        if ("." in target and not member.point) or not all(_has(owner.python, each) for each in used):
            self.lost.append(f"{owner.name}.{member.name}")
            return
        member.number = self.functions.add(names, expression)
        if setter:
            member.setter = self.functions.add(["value"], setter)
        owner.members.append(member)


def _bind(member: Member, method: Any, names: list[str], order: str | None) -> str:
    """Match the C# parameters to a Python method's, by position. Gives the arguments of the call."""
    if not callable(method):
        return ""
    takes = list(inspect.signature(method).parameters.values())[1:]
    rest = any(each.kind is each.VAR_POSITIONAL for each in takes)
    passed = names[: len(takes)] if order is None else re.findall(r"[\w.]+", order)
    plain = passed[:-1] if rest else passed
    if hasattr(method, "patch_point"):
        member.point = method.patch_point.name
        member.positions = [plain.index(name) if name in plain else -1 for name in names]
    return ", ".join([*plain, f"*arguments({passed[-1]})"] if rest else plain)


def _has(classes: tuple[type, ...], name: str) -> bool:
    return not classes or any(
        hasattr(each, name)
        or name in vars(each).get("__annotations__", ())
        or name in getattr(getattr(each.__init__, "__code__", None), "co_names", ())  # type: ignore[misc]
        for each in classes[0].__mro__
    )


class _Functions(dict[int, Callable[..., Any]]):
    """Each member's Python function, by its number, compiled on first use."""

    def __init__(self) -> None:
        self.sources: list[str] = []

    def add(self, names: list[str], expression: str) -> int:
        self.sources.append(f"lambda {', '.join(['runtime', 'game', 'self', *names])}: {expression}")
        return len(self.sources) - 1

    def __missing__(self, number: int) -> Callable[..., Any]:
        function: Callable[..., Any] = eval(self.sources[number], vocabulary.NAMES)  # our own package data
        self[number] = function
        return function


@cache
def declarations() -> Declarations:
    from harness.dotnet.inference import declare_the_rest

    table = Declarations()
    declare_the_rest(table)
    return table
