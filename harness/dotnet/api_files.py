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
from pathlib import Path
from typing import Any

from harness.dotnet import faces, members, vocabulary
from harness.dotnet.current import current_runtime
from harness.dotnet.signatures import read_signature
from peers.runtime.patching import PATCH_POINTS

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
    number: Any = None
    setter: Any = None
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
    def __init__(self, facade: Path, assemblies: tuple[str, ...]) -> None:
        self.classes: list[Class] = []
        self.lost: list[str] = []
        """Declared members whose Python side does not exist."""
        self._faces: dict[type, str] = {}
        for assembly in assemblies:
            for path in sorted((facade / assembly).glob("*.api")):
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
                python = tuple(
                    vocabulary.NAMES[each]
                    for each in (found["python"] or "").split()
                    if each in vocabulary.NAMES
                )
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
            method = getattr(owner.python[0], target, None) if owner.python else None
            expression = f"self.{target}({_bind(member, method, names, found['order'])})"
        used = re.findall(r"\bself\.(\w+)", f"{expression} {setter}")
        if ("." in target and not member.point) or not all(_has(owner.python, each) for each in used):
            self.lost.append(f"{owner.name}.{member.name}")
            return
        member.number = _compiled(names, expression)
        if setter:
            member.setter = _compiled(["value"], setter)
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


def _compiled(names: list[str], expression: str) -> Callable[..., Any]:
    source = f"lambda {', '.join(['runtime', 'game', 'self', *names])}: {expression}"
    function = eval(source, vocabulary.NAMES)
    return lambda *arguments: function(current_runtime(), current_runtime().game, *arguments)


def read_api_files(facade: Path, assemblies: tuple[str, ...]) -> list[str]:
    """Add whatever `bindings/` does not declare yet."""
    from harness.dotnet.inference import declare_the_rest

    table = Declarations(facade, assemblies)
    declare_the_rest(table)
    for old in table.classes:
        faces.extend(old.name, namespace=old.namespace)
        new = faces.CLASSES[old.namespace, old.name]
        if not new.base and not new.modifiers:
            new.modifiers, new.base, new.python = old.modifiers, old.base, old.python
        taken = {each.signature.name for each in new.members}
        for each in old.members:
            listed = "" if each.parameters is None else f"({', '.join(each.parameters)})"
            modifiers = [word for word in (*each.modifiers, each.type) if word not in ("var", "new")]
            signature = read_signature(" ".join([*modifiers, each.name + listed]))
            if each.name not in taken:
                member = members.Member(
                    signature, each.number, each.setter, each.is_property, signature.parameters or ()
                )
                member.point, member.positions = each.point, tuple(each.positions)
                new.members.append(member)
    return table.lost
