"""Harmony: marks on a mod's methods that make them patches. Each takes the `Call`."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import IntEnum
from typing import Any, TypeVar

from peers.game import Game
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
        for target, patch in marks:
            game.add_patch(target, replace(patch, function=getattr(patches, name), owner=owner))
