"""Retrying a check, and running steps side by side, in simulated time."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

import trio

from harness.run.stage import Stage

T = TypeVar("T")
Concurrent = Awaitable[object] | Callable[[], Awaitable[object]]
_RETRY_SECONDS = 0.1


async def retry(stage: Stage, check: Callable[[], T], seconds: float) -> T:
    import tenacity

    deadline = stage.now + seconds

    async def attempt() -> T:
        result = check()
        if inspect.isawaitable(result):
            result = await result
        if not result and (result is not None or getattr(check, "__name__", "") == "<lambda>"):
            raise AssertionError(f"still false after {seconds:g} s")
        return result

    return await tenacity.AsyncRetrying(
        sleep=trio.sleep,
        stop=lambda state: stage.now >= deadline,  # tenacity's own deadline reads the wall clock
        wait=tenacity.wait_fixed(_RETRY_SECONDS),
        retry=tenacity.retry_if_exception_type(AssertionError),
        reraise=True,
    )(attempt)


async def run_together(steps: Iterable[Concurrent]) -> None:
    async def run(step: Concurrent) -> None:
        await (step() if callable(step) else step)

    try:
        async with trio.open_nursery() as nursery:
            for step in steps:
                nursery.start_soon(run, step)
    except ExceptionGroup as group:
        raise group.exceptions[0] from None
