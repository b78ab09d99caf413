import pytest

from zdolab.events import HandlerFailed


class Camp:
    """A server and two players at one spot. Astrid joins first, so she owns whatever is unowned."""

    HERE = (1000, 1000)

    def __init__(self, world):
        self.world = world

    def cast(self, mods=(), inventory=None, link=None, **server):
        self.server = self.world.add_server(mods=mods, **server)
        self.astrid, self.bjorn = (
            self.world.add_peer(name, mods=mods, at=self.HERE, inventory=inventory, link=link)
            for name in ("astrid", "bjorn")
        )
        return self.server, self.astrid, self.bjorn

    def add(self, prefab, label=None, at=HERE, **fields):
        return self.world.add_object(label or prefab, prefab=prefab, at=at, **fields)

    async def gather(self):
        await self.astrid.join(until="connected")
        await self.bjorn.join()
        await self.world.wait(seconds=1)

    def found(self, kind):
        return [(each.severity, each.subject) for each in self.world.findings if each.kind == kind]


@pytest.fixture
def camp(world):
    yield Camp(world)
    assert [entry for entry in world.trace.of(HandlerFailed) if not entry.mod] == []
