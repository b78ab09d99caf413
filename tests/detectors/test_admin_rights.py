"""admin-rights. A control passes by having no fault."""

import pytest

from zdolab.game import EVERYBODY, ZNet
from zdolab.mods import Mod, postfix, prefix, verb

SERVER_CHECKS = {
    "own": lambda net, peer: net.local_player_is_admin_or_host(),
    "sender": lambda net, peer: net.is_admin(peer.socket.get_host_name()),
    "both": lambda net, peer: net.local_player_is_admin_or_host() and net.admin_list.get_list(),
    "none": lambda net, peer: True,
}


def remote_key(server_check, route="direct", client_checks=False):
    class RemoteKey(Mod):
        def on_world_start(self):
            self.game.routed_rpc.register("SetKey", lambda uid: self.set_key(self.game.znet.get_peer(uid)))

        @postfix(ZNet.on_new_connection)
        def listen(self, call):
            call.peer.rpc.register("SetKey", lambda rpc: self.set_key(rpc.peer))

        def set_key(self, peer):
            if self.game.is_server and SERVER_CHECKS[server_check](self.game.znet, peer):
                self.game.zone_system.set_global_key(f"by_{peer.player_name}")

        @verb
        def ask(self):
            game = self.game
            if client_checks and not game.znet.local_player_is_admin_or_host():
                return
            if route == "direct":
                game.znet.get_server_rpc().invoke("SetKey")
            else:
                target = EVERYBODY if route == "broadcast" else game.routed_rpc.get_server_peer_id()
                game.routed_rpc.invoke_routed_rpc(target, "SetKey")

    return RemoteKey


async def play(world, mod, askers=("astrid", "bjorn")):
    world.add_server(mods=[mod])
    peers = [world.add_peer(name, mods=[mod], admin=name == "astrid") for name in ("astrid", "bjorn")]
    await world.together(*(peer.join for peer in peers))
    for peer in peers:
        if peer.name in askers:
            await peer.do("remotekey.ask")
    await world.settle()
    world.judge.finish()
    return [(each.severity, each.subject) for each in world.findings if each.kind == "admin-rights"]


@pytest.mark.parametrize("route", ["direct", "routed"])
@pytest.mark.parametrize("check", SERVER_CHECKS)
async def test_the_server_must_ask_about_the_sender(camp, world, route, check):
    found = await play(world, remote_key(check, route))
    if check == "own":
        assert "For bjorn, who is no admin" in camp.fault("admin-rights").message
    else:
        assert found == []


async def test_a_check_of_its_own_rights_on_a_broadcast_is_the_hosts_business(world):
    assert await play(world, remote_key("own", "broadcast")) == []


@pytest.mark.parametrize("route", ["direct", "routed"])
@pytest.mark.parametrize("check", ["none", "sender"])
async def test_a_check_on_the_client_alone(camp, world, route, check):
    found = await play(world, remote_key(check, route, client_checks=True))
    if check == "none":
        assert "for any client that sends it" in camp.fault("admin-rights").message
    else:
        assert found == []


async def test_it_is_only_a_note_until_a_player_has_been_refused(world):
    assert await play(world, remote_key("none", client_checks=True), ["astrid"]) == [("note", "SetKey")]


async def test_a_check_for_display_guards_no_request(world):
    class RemoteKey(remote_key("none")):
        def on_world_start(self):
            self.game.session.invoke_repeating(self.game.znet.local_player_is_admin_or_host, 0, 0)

    assert await play(world, RemoteKey, ["astrid"]) == []


@pytest.mark.parametrize(
    ("typist", "granted", "found"),
    [("bjorn", False, ["fault"]), ("bjorn", True, ["note"]), ("astrid", False, [])],
)
async def test_a_cheat_that_a_mod_lets_a_guest_run_on_the_server(world, typist, granted, found):
    class OpenConsole(Mod):
        def awake(self):
            self.config.bind("Guests", "Trusted", False)

        @prefix(ZNet.rpc_remote_command)
        def run_for_anyone(self, call):
            self.game.znet.internal_command(call.rpc, call.command)
            return False

    world.add_server(mods=[OpenConsole.using(config={"Guests.Trusted": granted})])
    peer = world.add_peer(typist, admin=typist == "astrid")
    world.allow_finding("admin-rights")
    await peer.join()
    await peer.console("devcommands")
    await world.settle()
    assert [each.severity for each in world.findings] == found
