"""How a module in `bindings/` gives the game's C# signatures to the emulator's Python members.

    fire = declare("class Fireplace : MonoBehaviour", Fireplace)
    fire.method("bool IsBurning()", Fireplace.is_burning)
    fire.field("float m_maxFuel", lambda fire: fire.max_fuel, ASSIGN)
    fire.static.method("List<Fireplace> All()", lambda game: game.znet_scene.components(Fireplace))

A function gets the object first, or the game if the member is static or a constructor.
"""

import inspect
import re
from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from typing import Any, Generic, TypedDict, TypeVar, Unpack, overload

from harness.dotnet.current import current_runtime
from harness.dotnet.members import HARMLESS, Class, Function, Member, View
from harness.dotnet.signatures import Parameter, Signature, read_signature
from peers.game import Game
from peers.runtime.patching import point_of

__all__ = ["ASSIGN", "CLASSES", "Face", "Members", "View", "declare", "extend"]

T = TypeVar("T")

_HEADER = re.compile(r"(?P<modifiers>(?:\w+ )*)class (?P<name>[\w.]+)(?: : (?P<base>.+))?")
_ASSEMBLIES = {"": "assembly_valheim", "HarmonyLib": "0Harmony"}


class _Assign(Enum):
    ASSIGN = "assign"


ASSIGN = _Assign.ASSIGN
"""As a setter: assign the attribute that the getter reads."""


class Options(TypedDict, total=False):
    takes: str
    """The C# parameters that the function gets, in its order. By default, the first that it has room for."""
    harmless: str
    """Parameters that are not taken and change nothing here. Giving any other a value is a gap."""
    fills: str
    """Lists that the method adds to. The function returns their new items, as it does `out` values."""
    point: Function
    """The `@patchable` method that patches attach to, if that is not the function itself."""
    point_takes: str
    """The C# name of each of that method's parameters, or `_`. By default, as `takes`."""
    instance: Callable[[Any], object]
    """If the point is another class's: from its object to a patch's `__instance`."""
    views: dict[str, View]
    """How a patch sees those of the point's arguments, or its `result`, that have another type in Python."""
    on_any_object: bool
    """It works on what a mod has made with `new` too. The function then gets the game instead."""
    invented: bool
    """The game has no such member. It was released, so it stays, with a warning."""


CLASSES: dict[tuple[str, str], Class] = {}


class Members(Generic[T]):
    """Adds members to a C# class. Their functions get a `T` first."""

    def __init__(self, owner: Class, python: type | None, modifiers: tuple[str, ...] = ()) -> None:
        self._owner = owner
        self._python = python
        self._modifiers = modifiers

    # One overload for each short length lets mypy check the body of a lambda.
    @overload
    def method(self, text: str, function: Callable[[T], object], **options: Unpack[Options]) -> None: ...
    @overload
    def method(self, text: str, function: Callable[[T, Any], object], **options: Unpack[Options]) -> None: ...
    @overload
    def method(
        self, text: str, function: Callable[[T, Any, Any], object], **options: Unpack[Options]
    ) -> None: ...
    @overload
    def method(
        self, text: str, function: Callable[[T, Any, Any, Any], object], **options: Unpack[Options]
    ) -> None: ...
    @overload
    def method(self, text: str, function: "_Long[T]", **options: Unpack[Options]) -> None: ...
    def method(self, text: str, function: Function, **options: Unpack[Options]) -> None:
        """With `out` or `ref` parameters, the function returns the result, if any, and then their values."""
        signature = self._read(text)
        parameters = {each.name: each for each in signature.parameters or ()}
        filled = _pick(parameters, options.get("fills", ""))
        inputs = [each for each in parameters.values() if each.passing != "out" and each not in filled]
        least, most = _room(function)
        passed = _pick(parameters, options["takes"]) if "takes" in options else inputs[:most]
        if len(passed) < least or (most is not None and len(passed) > most):
            raise TypeError(f"{self._owner.name}: {function.__qualname__} does not fit {text!r}")
        used = [*passed, *_pick(parameters, options.get("harmless", ""))]
        member = Member(signature, self._callable(function, passed), passed=tuple(passed))
        member.returned = tuple(
            each for each in parameters.values() if each.passing in ("out", "ref") or each in filled
        )
        member.ignored = tuple(each for each in inputs if each not in used)
        if hasattr(point := options.get("point", function), "patch_point") or "point" in options:
            _attach(member, point, options.get("point_takes", " ".join(each.name for each in passed)))
            member.positions = tuple(
                HARMLESS if at < 0 and name in _names(options.get("harmless", "")) else at
                for name, at in zip(parameters, member.positions, strict=True)
            )
            if len(filled) == 1:
                _fill_from_result(member, [*parameters].index(filled[0].name), point)
        member.on_any_object = options.get("on_any_object", False)
        member.instance = options.get("instance")
        member.views = options.get("views", {})
        self._add(member, options.get("invented", False))

    def hook(
        self,
        text: str,
        point: Function,
        *,
        takes: str | None = None,
        instance: Callable[[Any], object] | None = None,
        invented: bool = False,
    ) -> None:
        """A method that mods can patch but not call. Its point may be borrowed from another class's stage."""
        member = Member(self._read(text), None, instance=instance)
        names = [each.name for each in member.signature.parameters or ()]
        _attach(member, point, " ".join(names[: _room(point)[1]]) if takes is None else takes)
        self._add(member, invented)

    def field(
        self,
        text: str,
        get: Callable[[T], object],
        assign: Callable[[T, Any], object] | _Assign | None = None,
        *,
        invented: bool = False,
    ) -> None:
        """A mod gets a copy of a collection, and `assign` gets the whole of it once that has changed."""
        self._add(Member(self._read(text), get, _setter(get) if assign is ASSIGN else assign), invented)

    def property(
        self,
        text: str,
        get: Callable[[T], object],
        assign: Callable[[T, Any], object] | _Assign | None = None,
        *,
        invented: bool = False,
    ) -> None:
        self.field(text, get, assign, invented=invented)
        self._owner.members[-1].is_property = True

    def _read(self, text: str) -> Signature:
        signature = read_signature(text)
        if "static" in signature.modifiers and not self._modifiers:
            raise TypeError(f"{self._owner.name}: declare {text!r} through `.static`")
        return signature._replace(modifiers=tuple(dict.fromkeys((*self._modifiers, *signature.modifiers))))

    def _callable(self, function: Function, passed: list[Parameter]) -> Function:
        name, call = getattr(function, "__name__", ""), function
        if getattr(self._python, name, None) is function and self._python and self._python.__subclasses__():

            def call(this: object, *arguments: object) -> object:  # a subclass may override it
                return getattr(this, name)(*arguments)

        if passed and passed[-1].passing == "params" and _room(function)[1] is None:
            return lambda *arguments: call(*arguments[:-1], *arguments[-1])
        return call

    def _add(self, member: Member, invented: bool) -> None:
        title = f"{self._owner.name}.{member.signature.overload}"
        if any(each.signature.overload == member.signature.overload for each in self._owner.members):
            raise TypeError(f"{title} is bound twice")
        if invented:
            function, setter = (each and _warning(title, each) for each in (member.function, member.setter))
            member = replace(member, function=function, setter=setter, is_invented=True)
        self._owner.members.append(member)


class Face(Members[T]):
    def __init__(self, owner: Class, python: type | None) -> None:
        super().__init__(owner, python)
        self.static = Members[Game](owner, None, ("static",))
        self.constructor = Members[Game](owner, None).method
        """`constructor("ZPackage(byte[] data)", lambda game, data: ZPackage(data))`."""


_Long = (
    Callable[[T, Any, Any, Any, Any], object]
    | Callable[[T, Any, Any, Any, Any, Any], object]
    | Callable[[T, Any, Any, Any, Any, Any, Any], object]
    | Callable[[T, Any, Any, Any, Any, Any, Any, Any], object]
    | Callable[[T, Any, Any, Any, Any, Any, Any, Any, Any], object]
    | Callable[[T, Any, Any, Any, Any, Any, Any, Any, Any, Any], object]
    | Callable[[T, Any, Any, Any, Any, Any, Any, Any, Any, Any, Any], object]
    | Callable[[T, Any, Any, Any, Any, Any, Any, Any, Any, Any, Any, Any], object]
)


def declare(
    header: str, python: type[T] | None = None, *others: type, namespace: str = "", assembly: str = ""
) -> Face[T]:
    """A C# class, and the Python classes whose objects it is the face of. `Outer.Inner` is a nested one."""
    found = _HEADER.fullmatch(header)
    if not found:
        raise ValueError(f"cannot read the C# class {header!r}")
    face = extend(found["name"], python, namespace=namespace)
    owner = CLASSES[namespace, found["name"]]
    owner.modifiers, owner.base = found["modifiers"], found["base"] or ""
    owner.assembly = assembly or owner.assembly
    owner.python += (python, *others) if python else ()
    return face


def extend(name: str, python: type[T] | None = None, *, namespace: str = "") -> Face[T]:
    """More members for a class that is declared elsewhere. `python` is what their functions get."""
    root = namespace.partition(".")[0]
    owner = CLASSES.setdefault((namespace, name), Class(_ASSEMBLIES.get(root, root), namespace, name))
    return Face(owner, python)


def _names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _pick(parameters: dict[str, Parameter], names: str) -> list[Parameter]:
    return [parameters[name] for name in _names(names)]


def _room(function: Function) -> tuple[int, int | None]:
    """The fewest and the most arguments that a function takes after its first."""
    _, *takes = inspect.signature(function).parameters.values()
    plain = [each for each in takes if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)]
    has_rest = any(each.kind is each.VAR_POSITIONAL for each in takes)
    return sum(each.default is each.empty for each in plain), None if has_rest else len(plain)


def _attach(member: Member, point: Function, takes: str) -> None:
    names = _names(takes)
    member.point = point_of(point).name
    member.positions = tuple(
        names.index(each.name) if each.name in names and each.passing != "params" else -1
        for each in member.signature.parameters or ()
    )


def _fill_from_result(member: Member, index: int, point: Function) -> None:
    if member.positions[index] < 0:
        member.result_as = len(point_of(point).positions)
        member.positions = (*member.positions[:index], member.result_as, *member.positions[index + 1 :])


class _Path:
    """Records the attributes that a getter follows."""

    def __init__(self, names: list[str]) -> None:
        self._followed = names

    def __getattr__(self, name: str) -> "_Path":
        self._followed.append(name)
        return self


def _setter(get: Function) -> Function:
    names: list[str] = []
    if not isinstance(get(_Path(names)), _Path):
        raise TypeError("ASSIGN needs a getter that only reads an attribute")

    def assign(this: object, value: object) -> None:
        for name in names[:-1]:
            this = getattr(this, name)
        setattr(this, names[-1], value)

    return assign


def _warning(title: str, function: Function) -> Function:
    def warn_and_call(*arguments: object) -> object:
        current_runtime().warn_once(f"The game has no {title}, so this mod works only in zdolab")
        return function(*arguments)

    return warn_and_call
