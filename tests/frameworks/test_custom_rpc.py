"""Large packages: compression, slices and back-pressure."""

import random

import pytest

from zdolab.events import JoinRefused, Logged, MessageSent
from zdolab.game import EVERYBODY, ZPackage
from zdolab.mods import CustomRPC, Jotunn, Mod

RPC = "courier!Parcel"


class Courier(Mod):
    name = "Courier"
    dependencies = (Jotunn,)
    greeting = b""

    def awake(self):
        self.received = []
        self.rpc = CustomRPC(self, "Parcel", on_server=self.on_server, on_client=self.on_client)
        Jotunn.of(self).add_initial_synchronization(self.rpc, lambda peer: ZPackage(self.greeting))

    def on_server(self, sender, package):
        yield 0.1
        self.received.append(("as server", package.get_array()))

    def on_client(self, sender, package):
        self.received.append(("as client", package.get_array()))


def noise(size):
    return random.Random(size).randbytes(size)


def sent(world):
    return [entry for entry in world.trace.of(MessageSent) if entry.event.routed == RPC]


async def send(peer, target, data):
    await peer.act(lambda game: peer.mod(Courier).rpc.send_package(target, ZPackage(data)))


async def joined(world, *names, **options):
    peers = [world.add_server(mods=[Courier])]
    for name in names:
        peers.append(world.add_peer(name, mods=[Courier], **options))
        await peers[-1].join(until="connected")
    return peers


@pytest.mark.parametrize(
    ("data", "messages", "compressed"),
    [(b"", 1, False), (bytes(9_995), 1, False), (bytes(9_996), 1, True), (bytes(900_000), 1, True)],
    ids=["empty", "at the limit", "over it", "large"],
)
async def test_a_package_over_10_000_bytes_is_compressed(world, data, messages, compressed):
    server, astrid = await joined(world, "astrid")

    await send(astrid, server.game.znet.uid, data)
    await world.wait(seconds=1)

    assert server.mod(Courier).received == [("as server", data)]
    assert [entry.event.size < len(data) for entry in sent(world)] == [compressed] * messages


async def test_a_compressed_package_has_one_size_on_every_platform(world):
    server, astrid = await joined(world, "astrid")

    await send(astrid, server.game.znet.uid, " ".join(f"Key{n} = {n * n}" for n in range(2000)).encode())

    assert [entry.event.size for entry in sent(world)] == [18174]


@pytest.mark.parametrize("link", ["delay 20ms", "delay 120ms 30ms loss 10%"])
async def test_slices_wait_for_the_queue_and_arrive_whole(world, link):
    server, astrid = await joined(world, "astrid", link=link)
    data = noise(600_000)

    await send(server, astrid.game.znet.uid, data)
    await world.eventually(lambda: astrid.mod(Courier).received != [], seconds=30)

    assert astrid.mod(Courier).received == [("as client", data)]
    assert [entry.event.size // 1000 for entry in sent(world)] == [250, 250, 100]
    assert all(entry.event.queued <= 20_000 for entry in sent(world))


async def test_two_transfers_at_once_stay_apart(world):
    server, astrid = await joined(world, "astrid")
    parcels = [noise(260_000), noise(270_000)]

    for data in parcels:
        await send(server, astrid.game.znet.uid, data)
    await world.wait(seconds=6)

    assert sorted(astrid.mod(Courier).received) == sorted(("as client", data) for data in parcels)


async def test_everybody_leaves_out_the_sender(world):
    server, astrid, bjorn = await joined(world, "astrid", "bjorn")

    await send(server, EVERYBODY, b"all")
    await send(astrid, astrid.game.znet.uid, b"self")
    await world.wait(seconds=1)

    assert server.mod(Courier).received == []
    assert sorted(astrid.mod(Courier).received) == [("as client", b"all"), ("as client", b"self")]
    assert bjorn.mod(Courier).received == [("as client", b"all")]


async def test_a_queue_that_stays_full_for_30_s_ends_the_connection(world):
    server = world.add_server(mods=[Courier], crossplay=True)  # whose own timeout is 90 s
    astrid = world.add_peer("astrid", mods=[Courier])
    await astrid.join(until="connected")
    world.allow_finding("queue-pressure")
    await astrid.partition()

    await send(server, EVERYBODY, noise(300_000))
    began = world.now
    await world.wait(seconds=32)

    [refusal] = world.trace.of(JoinRefused)
    assert refusal.event.status == "ErrorConnectFailed"
    assert refusal.time - began == pytest.approx(30, abs=0.2)
    assert server.game.znet.peers == []


async def test_an_initial_package_arrives_before_the_player_spawns(world):
    class Talkative(Courier):
        greeting = noise(700_000)

    world.expect_finding("queue-pressure")  # held slices fill no queue, so all are released at once
    world.add_server(mods=[Talkative])
    astrid = world.add_peer("astrid", mods=[Courier], at=(1000, 1000))

    await astrid.join()

    assert astrid.mod(Courier).received == [("as client", Talkative.greeting)]


@pytest.mark.parametrize(("pause", "delivered"), [(1, 1), (61, 0)])
async def test_slices_join_in_any_order_until_they_expire(world, pause, delivered):
    server, astrid = await joined(world, "astrid")
    wrapped = ZPackage(b"\1")
    wrapped.write_bytes(b"abcdef")

    async def send_slice(index):
        message = ZPackage(b"\2")
        message.write_long(1)
        message.write_int(index)
        message.write_int(2)
        message.write_bytes(wrapped.get_array()[index * 6 : index * 6 + 6])
        await server.act(lambda game: game.routed_rpc.invoke_routed_rpc(astrid.game.znet.uid, RPC, message))

    await send_slice(1)
    await send_slice(1)
    await world.wait(seconds=pause)
    await send_slice(0)
    await world.wait(seconds=1)

    assert astrid.mod(Courier).received == [("as client", b"abcdef")] * delivered
    assert sum("twice" in entry.event.text for entry in world.trace.of(Logged)) == 1
