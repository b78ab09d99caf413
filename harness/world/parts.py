"""Offering a part's method as the world's own, with one signature and one docstring for both."""

import functools
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

P = ParamSpec("P")
S = TypeVar("S")
T = TypeVar("T")


def from_part(attribute: str, method: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[Any, P], T]:
    """`method`, called on the part that the world keeps in `attribute`."""

    @functools.wraps(method)
    def call(world: Any, /, *args: P.args, **named: P.kwargs) -> T:
        return method(getattr(world, attribute), *args, **named)

    call.__qualname__ = f"World.{method.__name__}"
    return call
