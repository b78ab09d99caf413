"""Harmony: marks on a mod's methods that make them patches. Each takes the `Call`."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import IntEnum
from pathlib import PurePath
from types import CodeType
from typing import Any, TypeVar

from peers.game import Game
from peers.runtime.mod_parts import ModPart
from peers.runtime.patching import Patch, PatchKind, point_of

F = TypeVar("F", bound=Callable[..., Any])
Method = Callable[..., Any]


class Priority(IntEnum):
    FIRST = 800
    HIGH = 600
    NORMAL = 400
    LOW = 200
    LAST = 0


def _mark(
    kind: PatchKind, target: Method, priority: int, before: Iterable[str], after: Iterable[str]
) -> Callable[[F], F]:
    point_of(target)  # an unpatchable target fails where it is written

    def mark(method: F) -> F:
        patch = Patch(kind, method, "", priority, tuple(before), tuple(after))
        method.__dict__.setdefault("patches", []).append((target, patch))
        return method

    return mark


def prefix(
    target: Method, *, priority: int = Priority.NORMAL, before: Iterable[str] = (), after: Iterable[str] = ()
) -> Callable[[F], F]:
    """Run before `target`. Returning False skips the original; the other prefixes still run."""
    return _mark("prefix", target, priority, before, after)


def postfix(
    target: Method, *, priority: int = Priority.NORMAL, before: Iterable[str] = (), after: Iterable[str] = ()
) -> Callable[[F], F]:
    """Run after `target`, even if it was skipped. `before` and `after` name other mods by id."""
    return _mark("postfix", target, priority, before, after)


def finalizer(
    target: Method, *, priority: int = Priority.NORMAL, before: Iterable[str] = (), after: Iterable[str] = ()
) -> Callable[[F], F]:
    """Run last, even after an exception, which is in `call.exception`."""
    return _mark("finalizer", target, priority, before, after)


@functools.lru_cache(maxsize=256)
def marked_methods(cls: type, mark: str) -> dict[str, Any]:
    """The value of a decorator's mark on each method that has it. An override keeps its parent's mark."""
    return {
        name: getattr(method, mark)
        for base in reversed(cls.__mro__)
        for name, method in vars(base).items()
        if callable(method) and hasattr(method, mark)
    }


def patch_all(game: Game, owner: str, patches: object) -> None:
    """Apply every marked method of the object `patches` to one process, as the mod `owner`."""
    cls: type = type(patches)
    for name, marks in marked_methods(cls, "patches").items():
        function = getattr(patches, name)
        for target, patch in marks:
            part = _part_of(game, owner, f"{patch.kind} {point_of(target).name} ({name})", function)
            game.add_patch(target, replace(patch, function=function, owner=owner, part=part))


def _part_of(game: Game, owner: str, name: str, function: Method) -> ModPart | None:
    if function.__module__.startswith(f"{__package__}."):
        return None  # that a framework's patch ran does not show that the mod's own code did
    return game.trace.mod_parts.declare(owner, "patch", name, _source_of(getattr(function, "__code__", None)))


@functools.lru_cache(maxsize=1024)
def _source_of(code: CodeType | None) -> str | None:
    return f"{PurePath(code.co_filename).name}:{code.co_firstlineno}" if code else None


def patch_hook(game: Game, owner: str, target: Method, hook: Callable[[], None]) -> None:
    """Call one of a mod's own hooks after `target`."""
    part = _part_of(game, owner, hook.__name__, hook)
    game.add_patch(target, Patch("postfix", lambda call: hook(), owner, part=part))
