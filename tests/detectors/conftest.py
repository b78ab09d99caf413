import pytest

from zdolab.mods import Mod

CAMP = (1000, 1000)


class Tinker(Mod):
    """Does nothing by itself. `Camp.tinker` runs a test's code as this mod's."""


class Camp:
    """Two players beside a wall and a fire, all astrid's."""

    def __init__(self, world):
        self.world = world

    async def open(self, *mods, link="delay 100ms", bjorns_mods=None, server=None):
        world, mods = self.world, [Tinker, *mods]
        self.server = world.add_server(mods=mods, **server or {})
        self.astrid = world.add_peer("astrid", mods=mods, at=CAMP, link=link, inventory={"Wood": 5})
        own = mods if bjorns_mods is None else bjorns_mods
        self.bjorn = world.add_peer("bjorn", mods=own, at=CAMP, link=link, inventory={"Wood": 5})
        self.wall = world.add_object("wall", prefab="wood_wall", at=CAMP, owner="astrid")
        self.fire = world.add_object("fire", prefab="fire_pit", at=CAMP, owner="astrid", data={"fuel": 5})
        await world.together(self.astrid.join, self.bjorn.join)

    async def tinker(self, peer, action, subject=None):
        """Call `action` with the peer's record of `subject`, or else with its game."""
        await peer.act(
            lambda game: game.call_as("tinker", action, subject.seen_by(peer).zdo if subject else game)
        )

    def found(self, kind, severity):
        return [each for each in self.world.findings if (each.kind, each.severity) == (kind, severity)]

    def fault(self, kind):
        """The one fault of this kind."""
        (only,) = self.found(kind, "fault")
        self.world.allow_finding(kind)
        return only

    def games_own(self, kind):
        return [each.subject for each in self.found(kind, "note") if each.games_own]


@pytest.fixture
def camp(world):
    """A test that ends with a fault that it has not read through `Camp.fault` fails."""
    return Camp(world)
