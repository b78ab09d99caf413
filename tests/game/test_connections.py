"""When a connection gets a frame's attention."""

import pytest

from zdolab import World
from zdolab.events import MessageReceived, MessageStuck, PeerDropped
from zdolab.game import SocketWrapper, ZPackage, ZRpc


def flooded(every_frame):
    world = World(detectors=False, every_frame=every_frame)
    server = world.add_server()
    astrid = world.add_peer("astrid")

    def flood(game):
        for _ in range(3):
            game.znet.get_server_peer().rpc.invoke("Bulk", ZPackage(bytes(520_000)))

    async def story():
        await astrid.join()
        server.game.znet.get_peer(astrid.game.znet.uid).rpc.register("Bulk", lambda rpc, pkg: None, ZPackage)
        await astrid.act(flood)
        await world.wait(12)

    world.run(story)
    return world


def test_messages_that_a_full_buffer_refused_are_offered_again_on_every_frame():
    world = flooded(False)
    assert world.trace.of(MessageStuck)
    assert sum(entry.event.name == "Bulk" for entry in world.trace.of(MessageReceived)) == 3
    assert world.digest == flooded(True).digest


@pytest.mark.parametrize("every_frame", [False, True])
def test_an_idle_connection_is_left_alone_between_messages(every_frame, monkeypatch):
    world = World(detectors=False, every_frame=every_frame)
    server = world.add_server()
    astrid = world.add_peer("astrid")
    frames, update = [], ZRpc.update

    def counted(rpc, frame):
        if rpc.peer.game is server.game:
            frames.append(frame)
        return update(rpc, frame)

    async def story():
        await astrid.join()
        await world.settle()
        monkeypatch.setattr(ZRpc, "update", counted)
        await world.wait(10)

    world.run(story)
    assert (len(frames) > 150) is every_frame


async def test_closing_offers_the_refused_messages_once_more(world, cast):
    await cast.gather()
    rpc = cast.astrid.game.znet.get_server_peer().rpc
    for _ in range(900):
        rpc.invoke("Bulk", ZPackage(bytes(1000)))
    await world.wait(0.5)

    def close(game):
        waiting = len(rpc.wire.stuck)
        rpc.wire.close()
        return waiting - len(rpc.wire.stuck)

    assert await cast.astrid.act(close) > 0


async def test_a_socket_that_a_mod_closes_is_dropped_within_two_frames(world, cast):
    await cast.gather()
    for peer in (cast.astrid, cast.bjorn):
        await peer.partition()  # so that no message draws attention to it
    await world.wait(0.3)
    znet = cast.server.game.znet
    for peer in (cast.astrid, cast.bjorn):
        znet.get_peer(peer.game.znet.uid).rpc.socket.close()
        await world.wait(2 / 30)
        assert znet.get_peer(peer.game.znet.uid) is None


async def test_an_unregistered_handler_hears_no_more(world, cast):
    await cast.gather()
    heard, rpc = [], cast.astrid.game.znet.get_server_peer().rpc
    rpc.register("Count", lambda rpc, number: heard.append(number), int)
    for number in (1, 2):
        cast.server.game.znet.get_peer(cast.astrid.game.znet.uid).rpc.invoke("Count", number)
        await world.wait(0.5)
        rpc.unregister("Count")
    assert heard == [1]


async def test_a_plain_wrapper_costs_no_frames(world, cast, calls_of):
    await cast.gather()
    rpc = cast.server.game.znet.peers[0].rpc
    rpc.socket = SocketWrapper(rpc.socket)
    updates = calls_of(ZRpc, "update")
    await world.wait(4)
    assert sum(called is rpc for called, _ in updates) <= 4 * 4  # a ping each way, its reply and a report


async def test_a_dead_connections_last_messages_are_handled_a_frame_before_it_is_dropped(world, cast):
    await cast.gather()
    rpc = cast.astrid.game.znet.get_server_rpc()
    cast.server.game.znet.peers[0].rpc.register("Last", lambda rpc: None)

    async def last_words():
        rpc.invoke("Last")
        rpc.socket.close()

    await world.together(cast.server.freeze(seconds=0.5), last_words)
    await world.wait(0.1)
    *_, heard, dropped = (
        entry
        for entry in world.trace.of(MessageReceived, PeerDropped)
        if entry.peer == "server" and entry.event[0] == "astrid"
    )
    assert (heard.event.name, dropped.time - heard.time) == ("Last", pytest.approx(1 / 30, abs=0.001))
