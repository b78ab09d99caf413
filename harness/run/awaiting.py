"""Catching a forgotten `await`, which would otherwise leave a test green with nothing done."""

import functools
import inspect
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Coroutine[Any, Any, Any]])


class Unawaited:
    """The calls of one run that have not begun."""

    def __init__(self) -> None:
        self._calls: list[tuple[str, Coroutine[Any, Any, Any]]] = []

    def add(self, name: str, call: Coroutine[Any, Any, Any]) -> None:
        self._calls = [*self._waiting(), (name, call)]

    def _waiting(self) -> list[tuple[str, Coroutine[Any, Any, Any]]]:
        return [each for each in self._calls if inspect.getcoroutinestate(each[1]) == inspect.CORO_CREATED]

    def take(self) -> list[str]:
        forgotten, self._calls = self._waiting(), []
        for _, call in forgotten:
            call.close()
        return [name for name, _ in forgotten]


def must_be_awaited(method: F) -> F:
    """For async methods of a world, or of what has a `stage`."""

    @functools.wraps(method)
    def note(self: Any, /, *args: Any, **named: Any) -> Any:
        call = method(self, *args, **named)
        getattr(self, "stage", self).unawaited.add(method.__name__, call)
        return call

    return cast(F, note)
