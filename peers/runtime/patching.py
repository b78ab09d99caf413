"""Patch points, and each process's table of patches on them. Classes are never changed."""

import functools
import inspect
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from peers.runtime.events import PatchActed
from peers.runtime.mod_parts import ModPart

if TYPE_CHECKING:
    from peers.runtime.process import Process

F = TypeVar("F", bound=Callable[..., Any])
PatchKind = Literal["prefix", "postfix", "finalizer", "transpiler"]

# What a skipped original leaves as its result, by its return annotation.
_DEFAULT_RESULTS: dict[object, Callable[[], object]] = {bool: bool, int: int, float: float}


class PatchPoint:
    """One patchable method."""

    def __init__(self, name: str, original: Callable[..., Any]) -> None:
        self.name = name
        self.original = original
        self.method = _stand_in(self)
        """What the class holds."""

    def arm(self) -> None:
        """From now on, each call first looks for patches in its process. Until then that costs nothing."""
        if self.method.__code__ is self.original.__code__:
            self.method.__code__ = _dispatcher(self.original.__code__)

    @functools.cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.original)

    @functools.cached_property
    def positions(self) -> dict[str, int]:
        """Each parameter's index in `Call.args`. A `*args` parameter is the index where they begin."""
        return {name: index for index, name in enumerate(list(self.signature.parameters)[1:])}

    @functools.cached_property
    def default_result(self) -> Callable[[], object]:
        returns = self.signature.return_annotation
        return list if str(returns).startswith("list[") else _DEFAULT_RESULTS.get(returns, type(None))


PATCH_POINTS: dict[str, PatchPoint] = {}
"""Every patchable method, by `Class.method`."""


DISPATCHER_FILE = "<patchable>"
_DISPATCHER = """
def dispatch(self, {names}{star} _point):
    if _point in self.game.patches:
        return self.game.patches[_point].run(self, [{names}])
    return _point.original(self, {names})
"""
_SUSPENDS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


@functools.cache
def _compile_dispatcher(names: str) -> CodeType:
    scope: dict[str, Any] = {}
    source = _DISPATCHER.format(names=names, star="" if "*" in names else "*,")
    exec(compile(source, DISPATCHER_FILE, "exec"), scope)
    return cast(CodeType, scope["dispatch"].__code__)


def _dispatcher(code: CodeType) -> CodeType:
    """One with the method's own parameters costs a third of one that takes `*args, **kwargs`."""
    names = list(code.co_varnames[1 : code.co_argcount])
    if code.co_flags & inspect.CO_VARARGS:
        names.append("*" + code.co_varnames[code.co_argcount])
    return _compile_dispatcher("".join(f"{name}, " for name in names))


def _stand_in(point: PatchPoint) -> Any:
    """A copy of the method, whose code `arm` exchanges for a dispatcher."""
    original, code = point.original, point.original.__code__
    if code.co_kwonlyargcount or code.co_flags & inspect.CO_VARKEYWORDS:
        raise TypeError(f"{original.__qualname__} cannot be patchable: it has keyword-only parameters")
    if code.co_freevars or code.co_flags & _SUSPENDS:  # Python exchanges code only for code of its own kind
        code = _dispatcher(code)
    method: Any = FunctionType(code, original.__globals__, argdefs=original.__defaults__)
    functools.update_wrapper(method, original)
    method.__kwdefaults__, method.patch_point = {"_point": point}, point
    return method


def patchable_as(class_name: str) -> Callable[[F], F]:
    """`patchable`, for a game class whose methods are spread over several Python classes."""

    def decorate(method: F) -> F:
        point = PatchPoint(f"{class_name}.{method.__name__}", method)
        PATCH_POINTS[point.name] = point
        return cast(F, point.method)

    return decorate


def patchable(method: F) -> F:
    """Let mods patch this method. Its object needs a `game` attribute, and it no keyword-only parameter."""
    return patchable_as(method.__qualname__.split(".")[-2])(method)


def point_of(method: Callable[..., Any]) -> PatchPoint:
    point = getattr(method, "patch_point", None)
    if not isinstance(point, PatchPoint):
        name = getattr(method, "__qualname__", repr(method))
        siblings = [each for each in PATCH_POINTS if each.split(".")[0] == name.split(".")[0]]
        remedy = f"these can: {', '.join(siblings)}" if siblings else "mark it with @patchable"
        raise TypeError(f"{name} cannot be patched; {remedy}")
    return point


class Call:
    """One call of a patched method. Its arguments are also attributes, by their names."""

    __slots__ = ("_point", "_states", "_who", "args", "exception", "instance", "result", "run_original")

    instance: Any
    args: list[Any]
    result: Any
    exception: Exception | None
    """For finalizers, which may replace it, or swallow it by setting None."""
    run_original: bool
    _point: PatchPoint
    _states: dict[str, Any]
    _who: str

    def __init__(self, point: PatchPoint, instance: Any, args: list[Any]) -> None:
        _set_slot(self, "_point", point)
        _set_slot(self, "_states", {})
        _set_slot(self, "instance", instance)
        _set_slot(self, "args", args)
        _set_slot(self, "result", None)
        _set_slot(self, "exception", None)
        _set_slot(self, "run_original", True)

    def __getattr__(self, name: str) -> Any:
        if name == "state":  # one per mod, from its prefix to its postfix
            return self._states.get(self._who)
        return self.args[self._position(name)]

    def __setattr__(self, name: str, value: Any) -> None:
        if name in Call.__slots__:
            _set_slot(self, name, value)
        elif name == "state":
            self._states[self._who] = value
        else:
            self.args[self._position(name)] = value

    def _position(self, name: str) -> int:
        positions = self._point.positions
        if name not in positions:
            has = ", ".join(positions) or "none"
            raise AttributeError(f"{self._point.name} has no argument {name!r}; it has {has}")
        return positions[name]


_set_slot = object.__setattr__


@dataclass(frozen=True, slots=True)
class Patch:
    kind: PatchKind
    function: Callable[[Call], object]
    owner: str
    """The id of the mod that applied it."""
    priority: int = 400
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    passes_result: bool = False
    """A postfix that returns the new result. Those run after the others."""
    harmony_id: str = ""
    """A second name by which others' `before` and `after` know it."""
    caller: CodeType | None = None
    """A transpiler's function runs in place of the method, where this code calls it, or anywhere if None.

    It returns a list of the one result, or None to let the call go on.
    """
    part: ModPart | None = None
    """Where its calls are counted."""

    def precedes(self, other: "Patch") -> bool:
        return any(
            name in names
            for patch, names in ((self, other.after), (other, self.before))
            for name in (patch.owner, patch.harmony_id)
        )


def in_order(patches: Iterable[Patch]) -> list[Patch]:
    """By priority, then by order of patching, unless `before` or `after` say otherwise."""
    waiting = sorted(patches, key=lambda patch: (patch.passes_result, -patch.priority))
    if not any(patch.before or patch.after for patch in waiting):
        return waiting  # the search below is quadratic, and runs anew for each patch that is added
    ordered = []
    while waiting:
        free = (
            patch
            for patch in waiting
            if not any(other is not patch and other.precedes(patch) for other in waiting)
        )
        ordered.append(next(free, waiting[0]))  # a cycle falls back on priority
        waiting.remove(ordered[-1])
    return ordered


class Chain:
    """The patches on one method in one process, run by HarmonyX's rules."""

    def __init__(self, process: "Process", point: PatchPoint, patches: list[Patch]) -> None:
        self.patches = patches
        self._process = process
        self._point = point
        self._prefixes, self._postfixes, self._finalizers = (
            in_order(patch for patch in patches if patch.kind == kind)
            for kind in ("prefix", "postfix", "finalizer")
        )
        self._edits = [patch for patch in patches if patch.kind == "transpiler"]
        self.skips_next_call = False

    def run(self, instance: Any, args: list[Any]) -> Any:
        point = self._point
        self._process.patched_calls += 1
        if self.skips_next_call:
            self.skips_next_call = False
            return point.original(instance, *args)
        call = Call(point, instance, args)
        for edit in self._edits:
            # Frame 1 is the dispatcher.
            if edit.caller in (None, sys._getframe(2).f_code) and (results := edit.function(call)):
                return cast(list[Any], results)[0]
        try:
            if self._prefixes:
                _set_slot(call, "result", point.default_result())
            for patch in self._prefixes:  # all of them, even once one has skipped the original
                self._apply(patch, call)
            if call.run_original:
                _set_slot(call, "result", point.original(instance, *call.args))
            for patch in self._postfixes:
                self._apply(patch, call)
            for patch in self._finalizers:
                self._apply(patch, call)
        except Exception as error:
            if not self._finalizers:
                raise
            call.exception = error
            for patch in self._finalizers:
                with suppress(Exception):  # Harmony drops what a finalizer throws here
                    self._apply(patch, call)
        if call.exception is not None:
            raise call.exception
        return call.result

    def _apply(self, patch: Patch, call: Call) -> None:
        process = self._process
        outer, outer_gap, process.acting = process.acting, process.open_gap, patch.owner
        if patch.part:
            patch.part.calls += 1
        _set_slot(call, "_who", patch.owner)
        args, result = call.args.copy(), call.result
        try:
            returned = patch.function(call)
            if patch.passes_result:
                call.result = returned
            if returned is False and patch.kind == "prefix":
                call.run_original = False
                self._report("skipped", call)
            elif result is not call.result and result != call.result:
                self._report("result", call)
            elif args != call.args:
                self._report("arguments", call)
        except Exception as error:
            process.blame(error)
            raise
        finally:
            process.acting, process.open_gap = outer, outer_gap

    def _report(self, effect: str, call: Call) -> None:
        record = getattr(call.instance, "zdo", call.instance)
        uid = getattr(record, "uid", None)
        self._process.emit(PatchActed(self._point.name, effect, uid if isinstance(uid, tuple) else None))
