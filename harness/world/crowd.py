"""Crowds: many seeded players, who act at once."""

import functools
import random
from collections.abc import Awaitable, Callable, Container
from typing import Any

from harness.run.awaiting import must_be_awaited
from harness.run.stage import Stage
from harness.run.waiting import run_together
from harness.world.peer import Peer


class Crowd(list[Peer]):
    """A list of peers. Its methods run one trio task a member, and wait for all."""

    def __init__(self, world: Stage[Peer]) -> None:
        super().__init__()
        self.stage = world

    @must_be_awaited
    async def each(self, behaviour: Callable[[Peer], Awaitable[object]]) -> None:
        """Run `behaviour(peer)` for every member."""
        await run_together(functools.partial(behaviour, peer) for peer in self)

    @must_be_awaited
    async def do(self, verb: str, /, **arguments: Any) -> None:
        """Have every member do one verb."""
        await self.each(lambda peer: peer.do(verb, **arguments))

    @must_be_awaited
    async def join(self, **arguments: Any) -> None:
        await self.do("join", **arguments)


def invent_names(count: int, draw: random.Random, taken: Container[str]) -> list[str]:
    from faker.generator import Generator
    from faker.providers.person.sv_SE import Provider

    generator = Generator()
    generator.seed_instance(draw.getrandbits(32))
    people, names = Provider(generator), list[str]()
    while len(names) < count:
        name = people.first_name().lower()
        while name in names or name in taken:
            name += str(draw.randrange(10))
        names.append(name)
    return names
