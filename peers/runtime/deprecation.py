"""The one way to retire a public name. It goes on working, and tells its user what to write instead."""

import functools
import warnings
from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def deprecated(*, use: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Mark a function, a method or a property's getter. The warning points at the caller's line."""

    def mark(function: Callable[P, T]) -> Callable[P, T]:
        message = f"{function.__qualname__} is deprecated; use {use}"

        @functools.wraps(function)
        def warn_and_call(*args: P.args, **named: P.kwargs) -> T:
            warnings.warn(message, DeprecationWarning, stacklevel=2)
            return function(*args, **named)

        return warn_and_call

    return mark
