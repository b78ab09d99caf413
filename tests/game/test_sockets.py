"""A socket's send rate, the wrappers that mods put around it, and how its messages are named."""

import struct

import pytest

from netem import Endpoint
from zdolab.events import (
    MessageHeld,
    MessageIgnored,
    MessageReceived,
    MessageSent,
    MessageStuck,
    SocketWrapped,
)
from zdolab.game import SocketWrapper, ZPackage, ZSocket, stable_hash
from zdolab.mods import Mod, postfix

pytestmark = pytest.mark.zdolab(detectors=False)


def events(world, kind):
    return [entry.event for entry in world.trace.of(kind)]


async def test_a_message_goes_by_its_hash_only_until_its_name_is_known(world, cast):
    await cast.gather()
    rpc = cast.astrid.game.znet.get_server_rpc()
    method = 965297155  # of the name below, which nothing else may use
    rpc.socket.send(method.to_bytes(4, "little", signed=True))
    rpc.invoke("NamedLate")
    assert [event.name for event in events(world, MessageSent)[-2:]] == [f"#{method}", "NamedLate"]
    await world.wait(0.3)
    assert events(world, MessageIgnored)[-2:] == [("astrid", "NamedLate", "")] * 2


async def test_a_plain_wrapper_changes_nothing_and_one_that_keeps_a_message_is_traced(world, cast):
    class Keeper(SocketWrapper):
        def send(self, message):
            pass

    await cast.gather()
    peer = cast.astrid.game.znet.get_server_peer()
    wire = peer.socket
    peer.socket = plain = SocketWrapper(wire)
    peer.rpc.invoke("Passed")
    assert plain.get_send_queue_size() == wire.get_send_queue_size() >= 4
    assert (plain.get_host_name(), plain.needs_polling()) == (cast.server.machine.platform_id, False)
    peer.socket = Keeper(plain)
    peer.rpc.invoke("Kept")
    assert events(world, SocketWrapped) == [("server", 1), ("server", 2)]
    assert events(world, MessageHeld) == [("server", "Kept", "")]
    await world.wait(0.3)
    assert [event.name for event in events(world, MessageIgnored)] == ["Passed"]
    peer.socket.close()
    sent = len(events(world, MessageSent))
    peer.rpc.invoke("Late")
    wire.send(bytes(4))
    assert (len(events(world, MessageSent)), len(events(world, MessageHeld))) == (sent, 1)


async def test_a_wrapper_that_receives_is_asked_on_every_frame_even_under_another(world, cast):
    frames = set()

    class Listener(SocketWrapper):
        def recv(self):
            frames.add(cast.astrid.game.loop.frame)
            return super().recv()

    await cast.gather()
    rpc = cast.astrid.game.znet.get_server_rpc()
    rpc.socket = SocketWrapper(Listener(rpc.socket))
    await world.wait(1)
    assert len(frames) == pytest.approx(60, abs=1)


@pytest.mark.parametrize(
    ("rate", "crossplay", "seconds"), [(10_240, False, 1), (1, False, 10), (10_240, True, 0.07)]
)
async def test_a_mods_send_rate_has_a_floor_and_no_effect_on_crossplay(world, cast, rate, crossplay, seconds):
    class Throttle(Mod):
        @postfix(ZSocket.send_rate)
        def throttle(self, call):
            call.result = rate if call.instance.game.name == "astrid" else call.result

    await cast.gather(mods=[Throttle], link="delay 1ms", crossplay=crossplay)
    cast.astrid.game.znet.get_server_rpc().invoke("Bulk", ZPackage(bytes(11_000)))
    await world.wait(seconds * 1.5)
    sent, received = (
        each for each in world.trace.of(MessageSent, MessageReceived) if each.event.name == "Bulk"
    )
    assert received.time - sent.time == pytest.approx(seconds, rel=0.15, abs=0.04)


async def test_refused_messages_count_as_queued(cast):
    await cast.gather()
    rpc = cast.astrid.game.znet.get_server_rpc()
    before = rpc.socket.get_send_queue_size()
    for _ in range(3):
        rpc.invoke("Bulk", ZPackage(bytes(300_000)))
    assert rpc.socket.get_send_queue_size() - before == 3 * 300_008


@pytest.mark.parametrize(("size", "routed"), [(47, ""), (48, "Hail")])
async def test_only_a_routed_message_that_is_long_enough_names_its_method(world, cast, size, routed):
    await cast.gather()
    socket = cast.astrid.game.znet.get_server_rpc().socket
    for name in ("RoutedRPC", "Other"):
        socket.send(struct.pack("<i40xi", stable_hash(name), stable_hash("Hail"))[:size])
    assert [(each.name, each.routed) for each in events(world, MessageSent)[-2:]] == [
        ("RoutedRPC", routed),
        ("Other", ""),
    ]


async def test_messages_are_numbered_from_1_and_say_what_was_queued_before_them(world):
    world.add_server()
    astrid = world.add_peer("astrid")
    await astrid.join(until="connected")
    sent = [entry.event for entry in world.trace.of(MessageSent) if entry.peer == "server"]
    received = [entry.event for entry in world.trace.of(MessageReceived) if entry.peer == "astrid"]
    assert [event.serial for event in sent] == list(range(1, len(sent) + 1))
    assert [(each.serial, each.name) for each in received[:3]] == [
        (each.serial, each.name) for each in sent[:3]
    ]
    assert (sent[0].queued, sent[2].queued - sent[1].queued) == (0, sent[1].size)
    assert world.trace.of(MessageStuck) == []


async def idle_socket(world, cast):
    """Astrid's, just after a ping's reply has been acknowledged."""
    await cast.gather(link="delay 10ms")
    socket = cast.astrid.game.znet.get_server_rpc().socket
    await world.until(socket.get_send_queue_size, seconds=2, every=0.01)
    await world.until(lambda: not socket.get_send_queue_size(), seconds=2, every=0.01)
    return socket


async def test_a_flush_sends_at_once_through_any_wrapper(world, cast):
    socket = await idle_socket(world, cast)
    before = cast.astrid.uplink.statistics().sent
    socket.send(b"four")
    assert (socket.get_send_queue_size(), cast.astrid.uplink.statistics().sent) == (4, before)
    SocketWrapper(socket).flush()
    assert cast.astrid.uplink.statistics().sent == before + 1


async def test_a_close_gives_what_is_queued_100_ms_and_reads_no_more(world, cast):
    socket, closes = await idle_socket(world, cast), []
    cast.astrid.uplink.tap = lambda datagram, fate: datagram.kind.name == "CLOSE" and closes.append(datagram)
    socket.send(bytes(100_000))
    socket.endpoint.inbox.append(b"unread")
    socket.close()
    closed_us = cast.astrid.game.loop.kernel.now_us
    assert socket.recv() is None
    await world.wait(0.2)
    assert (closes[0].sent_us - closed_us, cast.astrid.status) == (100_000, "ErrorDisconnected")


async def test_a_socket_whose_other_end_has_closed_takes_no_message(world, cast):
    socket = await idle_socket(world, cast)

    async def hang_up():
        cast.server.game.znet.disconnect(cast.server.game.znet.peers[0])
        await world.wait(0.3)
        socket.send(b"late")
        assert not socket.is_connected()

    await world.together(cast.astrid.freeze(seconds=0.5), hang_up)
    assert [event for event in events(world, MessageSent) if event.size == 4] == []


async def test_the_send_rates_floor_is_1024_bytes_a_second(cast, calls_of):
    class Throttle(Mod):
        @postfix(ZSocket.send_rate)
        def throttle(self, call):
            call.result = 1 if call.instance.game.name == "astrid" else call.result

    rates = calls_of(Endpoint, "set_send_rate")
    await cast.gather(mods=[Throttle])
    assert [rate for _, rate in rates] == [1024]


async def test_a_refused_message_is_traced_once_and_offered_again_in_the_next_frame(world, cast, calls_of):
    socket = await idle_socket(world, cast)
    offers = calls_of(ZSocket, "send_queued_packages")
    socket.send(bytes(600_000))
    socket.send(b"behind")
    await world.wait(3 / 60)
    assert events(world, MessageStuck) == [("server", 600_000)]
    assert offers.count((socket,)) == 1 + 3
