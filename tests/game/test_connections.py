"""When a connection gets a frame's attention."""

import pytest

from zdolab import World
from zdolab.events import Logged, MessageReceived, MessageStuck, PeerDropped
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


@pytest.mark.parametrize(("timeout", "frames"), [(1.999999, 50), (2, 51)])
async def test_a_timeout_that_a_wrapper_will_not_let_close_leaves_the_connection_running(
    world, stage, calls_of, timeout, frames
):
    (astrid,) = await stage.open(settings={"fps": 25})
    rpc, loop, closes = astrid.peer.rpc, stage.game.loop, []
    rpc.timeout, astrid.close = timeout, lambda: closes.append(loop.frame - rpc.last_reply)
    await world.wait(3)
    updates = calls_of(ZRpc, "update")
    await world.wait(0.2)
    assert (closes, [frame - loop.frame for _, frame in updates]) == ([frames], [-4, -3, -2, -1, 0])


async def test_a_connection_is_accepted_in_the_frame_after_its_request(world):
    server, astrid = world.add_server(), world.add_peer("astrid", link="delay 200ms")
    await astrid.join(until="connected")
    accepted = next(each for each in world.trace.of(Logged) if each.event.text.startswith("Got connection"))
    assert (accepted.peer, accepted.time) == (server.name, pytest.approx(0.23, abs=0.03))


async def test_whoever_waits_on_the_server_hears_of_each_player_who_comes_or_is_dropped(world):
    server, astrid, counts = world.add_server(), world.add_peer("astrid"), []
    znet = server.game.znet
    server.machine.listeners.append(lambda: counts.append(znet.get_nr_of_players()))
    await astrid.join(until="connected")
    peer = znet.peers[0]
    znet.disconnect(peer)
    assert (counts, peer.socket.is_connected()) == ([1, 0], False)


async def test_answered_pings_keep_a_quiet_connection_open(world):
    server, astrid = world.add_server(), world.add_peer("astrid", link="delay 10ms")
    await astrid.join(until="connected")
    await world.wait(5)
    assert max(peer.game.znet.peers[0].rpc.get_time_since_last_ping() for peer in (server, astrid)) < 1.1
