"""A socket's send rate, the wrappers that mods put around it, and how its messages are named."""

import pytest

from zdolab.events import MessageHeld, MessageIgnored, MessageReceived, MessageSent, SocketWrapped
from zdolab.game import SocketWrapper, ZPackage, ZSocket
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
