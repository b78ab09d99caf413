"""The process whose C# is calling, for bindings that need more than their own object."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TYPE_CHECKING, NoReturn, TypeVar

from peers.game import Game

if TYPE_CHECKING:
    from harness.dotnet.runtime import Runtime

S = TypeVar("S")

RUNNING: "ContextVar[Runtime]" = ContextVar("runtime")


def current_runtime() -> "Runtime":
    return RUNNING.get()


def current_game() -> Game:
    return RUNNING.get().game


def state(kind: "Callable[[Runtime], S]") -> S:
    """This process's one `kind(runtime)`, made on first use."""
    return RUNNING.get().state(kind)


def lacks(name: str) -> NoReturn:
    """Note a gap, and throw in C#. Where the mod can go on, use `game.note_gap` instead."""
    RUNNING.get().lacks(name)
