import struct
from typing import NamedTuple

import pytest

from zdolab.game import Prefab, SocketWrapper, Vector3, ZPackage, stable_hash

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


class ZDOData(NamedTuple):
    frame: int
    invalidated: list
    ids: list


class Puppet(SocketWrapper):
    """A connected player as the server sees it, whom the test moves and speaks for."""

    def __init__(self, peer):
        super().__init__(peer.socket)
        self.peer, self.uid, self.queued, self.got = peer, peer.uid, 0, []
        peer.socket, peer.rpc.timeout = self, 1e6

    def get_send_queue_size(self):
        return self.queued

    def send(self, message):
        package = ZPackage(message)
        if package.read_int() == stable_hash("ZDOData"):
            package = package.read_package()
            invalidated, ids = [package.read_zdoid() for _ in range(package.read_int())], []
            while uid := package.read_zdoid():
                package.read_raw(26)
                package.read_bytes()
                ids.append(uid)
            self.got.append(ZDOData(self.peer.game.loop.frame, invalidated, ids))

    def take_ids(self):
        got, self.got = self.got, []
        return [uid for message in got for uid in message.ids]

    def move(self, x, z):
        self.peer.ref_pos = Vector3(x, 0, z)

    def send_zdo(self, uid, data_revision, owner_revision, owner, position, body, after_end=b""):
        head = struct.pack("<iqIHIq3fi", 0, *uid, owner_revision, data_revision, owner, *position, len(body))
        package = ZPackage(head + body + bytes(12) + after_end)
        self.peer.game.zdo_man.rpc_zdo_data(self.peer.rpc, package)


class PuppetStage:
    """A server whose players are puppets at HOME, so that nothing happens but what the test does."""

    traits = Prefab("stone_marker").traits

    def __init__(self, world):
        self.world = world

    async def open(self, players=1, game="1.0.21", **server):
        world = self.world
        world.configure(game=game)
        self.game = world.add_server(**server).game
        self.zdo_man, self.puppets = self.game.zdo_man, []
        world.add_prefab(Prefab("stone_marker"))
        for number in range(players):
            peer = world.add_peer(f"player{number}", at=HOME, link="delay 1ms")
            await peer.join(until="connected")
            self.puppets.append(Puppet(self.game.znet.get_peer(peer.game.znet.uid)))
            await peer.crash()
        return self.puppets

    async def rest(self):
        """Until the zones around are generated, owned and sent."""
        await self.world.wait(13)
        for puppet in self.puppets:
            puppet.got.clear()

    def add(self, east=0, north=0, **traits):
        position = Vector3(HOME[0] + east, 0, HOME[1] + north)
        return self.zdo_man.create_new_zdo(position, self.traits._replace(**traits))


@pytest.fixture
def stage(world):
    return PuppetStage(world)


@pytest.fixture
def calls_of(monkeypatch):
    """`calls_of(Class, "name")` lists each later call's arguments. Unlike a patch, it wakes nothing."""

    def watch(owner, name, copy=lambda *arguments: arguments):
        calls, original = [], getattr(owner, name)

        def watched(*arguments):
            calls.append(copy(*arguments))
            return original(*calls[-1])

        monkeypatch.setattr(owner, name, watched)
        return calls

    return watch


@pytest.fixture
def events(world):
    """`events(Kind)`: those since the last time that it was asked for that kind."""
    seen = {}

    def since(kind):
        entries = [entry for entry in world.trace.of(kind) if entry.number > seen.get(kind, 0)]
        seen[kind] = entries[-1].number if entries else seen.get(kind, 0)
        return [entry.event for entry in entries]

    return since
