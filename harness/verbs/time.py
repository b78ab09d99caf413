"""The world's own verbs: waiting, and checking."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Annotated, Any, TypeVar

import trio

from harness.arguments.kinds import Seconds, number
from harness.errors import ExpectationFailed, StepFailed
from harness.judging.expectations import Expectation
from harness.loading.catalogue import Catalogue
from harness.run.awaiting import must_be_awaited
from harness.run.events import Settled
from harness.run.settling import Settling, Unrest
from harness.run.stage import Stage
from harness.verbs.registry import world_verb
from peers.game import Game

T = TypeVar("T")
_RETRY_SECONDS = 0.1


class TimeVerbs(Stage):
    def __init__(self, seed: int, catalogue: Catalogue) -> None:
        super().__init__(seed, catalogue)
        self._unrest = Unrest(self)

    @world_verb
    async def wait(self, seconds: Seconds) -> None:
        """Let simulated time pass."""
        await trio.sleep(seconds)

    @world_verb
    async def skiptime(self, seconds: Annotated[float, number(0, 1e9, name="seconds")] = 240) -> None:
        """Move the server's world clock on at once, as the console command does."""

        def skip(game: Game) -> None:
            if not game.in_world:
                raise StepFailed("the server has closed its world")
            game.znet.set_net_time(game.znet.get_time_seconds() + seconds)

        await self.server.act(skip)

    @world_verb
    async def settle(self, timeout: Seconds = 120) -> None:
        """Wait until all have arrived and loaded, ownership has stood, and writes are delivered."""
        settling = Settling(self, self._unrest)
        if not await self.until(settling.done, seconds=timeout, every=0.25):
            raise StepFailed(f"not settled after {timeout:g} s: still waiting for {settling.waiting_for}")
        self.emit(Settled())
        self.judge.settled()

    @must_be_awaited
    async def eventually(self, check: Callable[[], T], *, seconds: float = 10) -> T:
        """Retry `check` in simulated time until it fails no assertion and its result is true.

        A function that returns nothing passes by its assertions alone; a lambda's None is false.
        """
        import tenacity

        deadline = self.now + seconds

        async def attempt() -> T:
            result = check()
            if inspect.isawaitable(result):
                result = await result
            if not result and (result is not None or getattr(check, "__name__", "") == "<lambda>"):
                raise AssertionError(f"still false after {seconds:g} s")
            return result

        return await tenacity.AsyncRetrying(
            sleep=trio.sleep,
            stop=lambda state: self.now >= deadline,  # tenacity's own deadline reads the wall clock
            wait=tenacity.wait_fixed(_RETRY_SECONDS),
            retry=tenacity.retry_if_exception_type(AssertionError),
            reraise=True,
        )(attempt)

    @must_be_awaited
    async def expect(self, **fields: Any) -> None:
        """Check what a scenario file's `expect` step would, with the same fields."""
        await self.verify(Expectation(self, fields))

    async def verify(self, expectation: Expectation) -> list[str]:
        try:
            if "eventually" in expectation.fields:
                return await self.eventually(expectation.check, seconds=expectation.fields["eventually"])
            return expectation.check()
        except ExpectationFailed as error:
            self.unmet = expectation
            if seconds := expectation.fields.get("eventually"):
                error.args = (f"{error}, within {seconds:g} s",)
            raise

    @must_be_awaited
    async def together(self, *steps: Awaitable[object] | Callable[[], Awaitable[object]]) -> None:
        """Run several steps at once and wait for all: `await world.together(a.join(), b.join())`."""

        async def run(step: Awaitable[object] | Callable[[], Awaitable[object]]) -> None:
            await (step() if callable(step) else step)

        try:
            async with trio.open_nursery() as nursery:
                for step in steps:
                    nursery.start_soon(run, step)
        except ExceptionGroup as group:
            raise group.exceptions[0] from None
