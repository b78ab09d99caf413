"""disconnected and unsent-at-close. A control passes by having no fault."""

import pytest

from zdolab.game import ConnectionStatus, Game, SocketWrapper, ZNet, ZPackage
from zdolab.mods import Mod, postfix, prefix, verb

MEANS = {
    "disconnect": lambda game, peer: game.znet.disconnect(peer),
    "kick": lambda game, peer: game.znet.internal_kick(peer),
    "error": lambda game, peer: peer.rpc.invoke("Error", int(ConnectionStatus.ERROR_VERSION)),
    "goodbye": lambda game, peer: peer.rpc.invoke("Disconnect"),
    "close": lambda game, peer: peer.rpc.socket.close(),
}


def ejector(means, delay=3):
    class Ejector(Mod):
        @postfix(ZNet.rpc_peer_info)
        def eject_later(self, call):
            if self.game.is_server and delay:
                self.invoke(lambda: MEANS[means](self.game, call.rpc.peer), delay)

        @verb
        def eject(self):
            MEANS[means](self.game, self.game.znet.peers[0])

    return Ejector


async def join(world, mod, own=None, **options):
    server = world.add_server(mods=[mod])
    astrid = world.add_peer("astrid", mods=[own or mod], **options)
    await astrid.join(until="connected")
    return server, astrid


@pytest.mark.parametrize("means", MEANS)
@pytest.mark.parametrize("version", ["1.0.0", "1.0.1"])
async def test_ejecting_an_equal_player_is_a_fault_and_another_version_is_not(camp, world, means, version):
    mod = ejector(means)
    _, astrid = await join(world, mod, mod.using(version=version))
    await world.wait(6)
    assert astrid.status.startswith("Error")
    if version == "1.0.0":
        assert camp.fault("disconnected").subject == "astrid"


@pytest.mark.parametrize("means", ["disconnect", "kick", "goodbye"])
async def test_ejecting_on_command_is_no_fault(world, means):
    server, astrid = await join(world, ejector(means, delay=0))
    await server.do("ejector.eject")
    await world.wait(3)
    assert astrid.status.startswith("Error") and world.findings == []


@pytest.mark.parametrize("cheat", [False, True])
async def test_ejecting_a_character_with_a_past_is_a_note(camp, world, cheat):
    mod = ejector("kick")
    world.add_server(mods=[mod])
    astrid = world.add_peer("astrid", mods=[mod])
    await astrid.play_elsewhere(cheat=cheat)
    await astrid.join(until="connected")
    await world.wait(6)
    (note,) = camp.found("disconnected", "note")
    assert ("used cheats" if cheat else "another world") in note.message


@pytest.mark.parametrize("patience", [10, 29])
async def test_a_mod_must_wait_for_a_frozen_player_as_long_as_the_game(camp, world, patience):
    _, astrid = await join(world, ejector("disconnect", patience))
    await astrid.freeze(patience + 0.5)
    await world.wait(2)
    assert astrid.status == "ErrorDisconnected"
    if patience == 10:
        assert "silent for 10 s, and the game allows 30" in camp.fault("disconnected").message


async def test_a_mod_that_closes_its_own_players_socket(camp, world):
    class Quitter(Mod):
        @postfix(ZNet.rpc_peer_info)
        def close_later(self, call):
            if not self.game.is_server:
                self.invoke(call.rpc.socket.close, 2)

    await join(world, Quitter)
    await world.wait(3)
    assert "on astrid closed the socket" in camp.fault("disconnected").message


def wrapper(swallows):
    class Filter(SocketWrapper):
        def send(self, message):
            if not swallows or any(message[:4]):
                self.original.send(message)

    class Wraps(Mod):
        @postfix(ZNet.on_new_connection)
        def wrap(self, call):
            call.peer.rpc.socket = Filter(call.peer.rpc.socket)

    return Wraps


@pytest.mark.parametrize("trouble", ["wrapper", "link", "freeze", "restart", "kick"])
async def test_a_timeout_is_a_mods_doing_only_on_a_working_connection(camp, world, trouble):
    server, astrid = await join(world, wrapper(swallows=trouble == "wrapper"))
    if trouble == "link":
        await astrid.set_link("loss 100%")
    elif trouble == "freeze":
        await astrid.freeze(33)
    elif trouble != "wrapper":
        await (server.restart() if trouble == "restart" else astrid.kick())
    await world.wait(35)
    assert astrid.status.startswith("Error")
    if trouble == "wrapper":
        assert "must let the pings through" in camp.fault("disconnected").message


class Uploader(Mod):
    size = 0

    @postfix(ZNet.on_new_connection)
    def listen(self, call):
        call.peer.rpc.register("Profile", lambda rpc: self.mark("stored"))

    @verb
    def upload(self):
        if not self.game.is_server:
            self.game.znet.get_server_rpc().invoke("Profile", ZPackage(bytes(self.size)))


@pytest.mark.parametrize("hook", [Game.logout, Game.shutdown, ZNet.shutdown])
@pytest.mark.parametrize("length", [100_000, 1000])
async def test_last_words_must_fit_into_the_close(camp, world, hook, length):
    class LastWords(Uploader):
        size = length

        @prefix(hook)
        def leave(self, call):
            self.upload()

    _, astrid = await join(world, LastWords, link="delay 60ms")
    await astrid.leave()
    await world.wait(3)
    assert any(each.kind == "Marked" for each in world.trace) is (length == 1000)
    if length > 1000:
        assert camp.fault("unsent-at-close").subject == "Profile"


async def test_a_transfer_that_a_leave_happens_to_cut_is_no_fault(world):
    _, astrid = await join(world, type("Early", (Uploader,), {"size": 300_000}))
    await astrid.do("early.upload")
    await astrid.leave()
    await world.wait(3)
    assert not any(each.kind == "Marked" for each in world.trace) and world.findings == []
