import pytest

from zdolab.game import Prefab

HOME = (1024, 1024)  # the centre of a zone


class Cast:
    """A server and two players at a plain object. Nobody has joined until `gather`."""

    def __init__(self, world):
        self.world = world

    async def gather(self, mods=(), link="delay 100ms", **server):
        world = self.world
        self.server = world.add_server(mods=mods, **server)
        world.add_prefab(Prefab("stone_marker"))
        self.astrid, self.bjorn = (
            world.add_peer(name, mods=mods, at=HOME, link=link) for name in ("astrid", "bjorn")
        )
        self.marker = world.add_object("marker", prefab="stone_marker", at=HOME)
        await self.astrid.join(until="connected")
        await self.bjorn.join(until="connected")
        await world.settle()
        return self

    def record(self, peer):
        return self.marker.seen_by(peer).zdo

    def everyone(self, read):
        return [read(self.marker.seen_by(peer)) for peer in (self.server, self.astrid, self.bjorn)]


@pytest.fixture
def cast(world):
    return Cast(world)
