"""dropped-message, handler-exception and queue-pressure. A control passes by having no fault."""

import pytest

from zdolab.game import EVERYBODY, ZPackage
from zdolab.mods import Mod


class Listener(Mod):
    def on_world_start(self):
        self.game.routed_rpc.register("Hello", lambda sender, divisor: 1 / divisor, int)


def call(target, *message):
    return lambda game: game.routed_rpc.invoke_routed_rpc(
        target.game.znet.uid if target else EVERYBODY, *message
    )


@pytest.mark.parametrize("method", ["Helo", "Hello"])
async def test_a_call_to_a_peer_with_the_mod_needs_a_handler(camp, world, method):
    await camp.open(Listener)
    await camp.tinker(camp.astrid, call(camp.bjorn, method, 1))
    await world.wait(1)
    if method == "Helo":
        fault = camp.fault("dropped-message")
        assert (fault.subject, fault.evidence[0].kind) == ("Helo", "RpcInvoked")


async def test_an_unmodded_peer_need_not_have_a_handler(camp, world):
    await camp.open(Listener, bjorns_mods=[])
    await camp.tinker(camp.astrid, call(None, "Hello", 1))
    await camp.tinker(
        camp.server, lambda game: game.znet.get_peer(camp.bjorn.game.znet.uid).rpc.invoke("Version", 1)
    )
    await world.wait(6)
    assert world.findings == []
    await camp.tinker(camp.astrid, call(camp.bjorn, "Hello", 1))
    await world.wait(1)
    assert [each.subject for each in camp.found("dropped-message", "note")] == ["Hello"]


async def test_a_broadcast_that_nobody_hears_is_a_note(camp, world):
    await camp.open(Listener)
    await camp.tinker(camp.astrid, call(None, "Helo", 1))
    await world.wait(6)
    assert [each.subject for each in camp.found("dropped-message", "note")] == ["Helo"]


@pytest.mark.parametrize("registered", [False, True])
async def test_a_direct_call_needs_a_handler_on_the_connection(camp, world, registered):
    await camp.open()
    if registered:
        await camp.tinker(
            camp.server, lambda game: [each.rpc.register("Ping", id) for each in game.znet.peers]
        )
    await camp.tinker(camp.astrid, lambda game: game.znet.peers[0].rpc.invoke("Ping"))
    await world.wait(1)
    if not registered:
        assert camp.fault("dropped-message").subject == "Ping"


async def test_a_call_to_an_owner_that_lacks_the_mod(camp, world):
    await camp.open(bjorns_mods=[])
    await camp.bjorn.claim(camp.wall)
    await world.wait(1)
    await camp.tinker(camp.astrid, lambda zdo: zdo.instance.invoke_rpc("Paint", 1), camp.wall)
    await world.wait(1)
    assert "require the same tinker" in camp.fault("dropped-message").message


@pytest.mark.parametrize("kind", ["dedicated", "host"])
async def test_an_object_call_to_a_server_needs_an_instance_there(camp, world, kind):
    await camp.open(server={"kind": kind} | ({"at": (1000, 1000)} if kind == "host" else {}))
    server = camp.server.game.znet.uid
    await camp.tinker(camp.astrid, lambda zdo: zdo.instance.invoke_rpc_on(server, "RPC_ToggleOn"), camp.fire)
    await world.wait(1)
    if kind == "dedicated":
        assert camp.fault("dropped-message").subject == "fire"


async def test_a_mods_call_lost_to_an_owner_that_left_is_the_games_own(camp, world):
    await camp.open()
    await camp.astrid.leave()
    await camp.tinker(camp.bjorn, lambda zdo: zdo.instance.invoke_rpc("RPC_AddFuel"), camp.fire)
    await world.settle()
    assert camp.games_own("dropped-message") == ["fire"]


async def test_an_argument_that_the_game_cannot_send(camp, world):
    await camp.open(Listener)
    await camp.tinker(camp.astrid, call(camp.bjorn, "Hello", 1, b"extra"))
    assert "passed a bytes" in camp.fault("dropped-message").message


@pytest.mark.parametrize("divisor", [0, 1])
async def test_an_exception_in_a_mods_handler(camp, world, divisor):
    await camp.open(Listener)
    await camp.tinker(camp.astrid, call(camp.bjorn, "Hello", divisor))
    await world.wait(1)
    if not divisor:
        fault = camp.fault("handler-exception")
        assert fault.subject == "Hello"
        assert "On bjorn" in fault.message and "ZeroDivisionError" in fault.message


async def test_an_exception_in_the_games_handler_is_traced_to_the_mod_that_called_it(camp, world):
    await camp.open()
    await camp.tinker(camp.bjorn, lambda zdo: zdo.instance.invoke_rpc("RPC_AddFuelAmount"), camp.fire)
    await world.wait(1)
    fault = camp.fault("handler-exception")
    assert (fault.subject, fault.evidence[0].peer) == ("RPC_AddFuelAmount", "bjorn")


def chatter(size):
    class Chatter(Mod):
        def on_world_start(self):
            self.game.routed_rpc.register("Chat", lambda sender: None)
            if self.game.is_server:
                self.game.session.invoke_repeating(self.chat, 9, 0.1)

        def chat(self):
            self.game.routed_rpc.invoke_routed_rpc(EVERYBODY, "Chat", ZPackage(bytes(size)))

    return Chatter


@pytest.mark.parametrize("size", [16_000, 100])
async def test_a_mods_messages_crowd_out_the_records(camp, world, size):
    await camp.open(chatter(size))
    await camp.astrid.wander(13, radius=10)
    world.judge.finish()
    if size > 100:
        fault = camp.fault("queue-pressure")
        assert (fault.subject, fault.evidence[0].mod) == ("bjorn", "chatter")


async def test_a_crowded_area_on_a_slow_link_is_the_games_own(camp, world):
    await camp.open(chatter(100))
    await camp.bjorn.set_link("delay 100ms rate 50kbit")
    world.add_objects("wood_floor", count=1500, around=(1000, 1000))
    await world.wait(13)
    assert camp.games_own("queue-pressure") == ["bjorn"]


@pytest.mark.parametrize("size", [600_000, 60_000])
async def test_a_message_too_large_to_send(camp, size):
    await camp.open(Listener)
    await camp.tinker(camp.astrid, call(camp.server, "Hello", 1, ZPackage(bytes(size))))
    if size > 60_000:
        assert camp.fault("queue-pressure").subject == "astrid"


@pytest.mark.parametrize("is_on", [False, True])
async def test_a_mod_that_is_switched_off_need_not_listen(camp, world, is_on):
    class Deaf(Mod):
        def awake(self):
            self.config.bind("General", "Enabled", True)

    await camp.open(Deaf.using(config={"General.Enabled": is_on}), bjorns_mods=[Deaf])
    await camp.bjorn.act(lambda game: game.call_as("deaf", game.znet.get_server_rpc().invoke, "Hello", 1))
    await world.wait(1)
    if is_on:
        assert camp.fault("dropped-message").subject == "Hello"
