"""join-failure and config-leak. A control passes by having no fault."""

import pytest

from zdolab import StepFailed
from zdolab.game import ConsoleCommand, ZNet
from zdolab.mods import Mod, postfix, prefix, verb


def doorman(delay):
    class Doorman(Mod):
        """Answers the handshake late, or with no delay given, never."""

        @prefix(ZNet.rpc_server_handshake)
        def hold(self, call):
            if delay is not None:
                self.invoke(lambda: call.rpc.invoke("ClientHandshake", False, ""), delay)
            return False

    return Doorman


@pytest.mark.parametrize("delay", [None, 8])
async def test_a_join_that_hangs_and_one_that_is_only_slow(camp, world, delay):
    world.add_server(mods=[doorman(delay)])
    await world.add_peer("astrid").join(expect="any", timeout=25)
    if delay is None:
        fault = camp.fault("join-failure")
        assert (fault.subject, fault.evidence[0].mod) == ("astrid", "doorman")


async def test_a_hang_is_reported_when_the_run_ends_early(camp, world):
    world.add_server(mods=[doorman(None)])
    await world.add_peer("astrid").join(expect="Connecting", timeout=10)
    world.expect_finding("join-failure", "astrid")


async def test_a_join_held_up_by_the_network_or_a_hitch_is_no_fault(world):
    server = world.add_server(mods=[doorman(0.5)])
    astrid = world.add_peer("astrid")
    await astrid.join(expect="Connecting", timeout=0.3)
    await server.freeze(12)
    await astrid.set_link("loss 100%")
    await world.wait(12)
    assert astrid.status == "Connecting"


@pytest.mark.parametrize("mods", [[], [type("Bystander", (Mod,), {})]])
async def test_a_hang_between_game_versions_is_the_games_own(camp, world, mods):
    world.add_server(mods=mods)
    await world.add_peer("astrid", game="0.221").join(expect="Connecting", timeout=25)
    assert camp.games_own("join-failure") == ["astrid"]


class Bouncer(Mod):
    @prefix(ZNet.rpc_peer_info)
    def refuse(self, call):
        if self.game.is_server:
            call.rpc.invoke("Error", 3)
        return False


@pytest.mark.parametrize("version", ["1.0.0", "1.0.1"])
async def test_refusing_the_same_mods_is_a_fault_and_another_version_is_not(camp, world, version):
    world.add_server(mods=[Bouncer])
    await world.add_peer("astrid", mods=[Bouncer.using(version=version)]).join(expect="ErrorVersion")
    if version == "1.0.0":
        assert camp.fault("join-failure").evidence[0].kind == "JoinRefused"


class Syncs(Mod):
    def awake(self):
        self.weight = self.config.bind("Player", "Weight", 300)
        self.visits = self.config.bind("Player", "Visits", 0)
        self.volume = self.config.bind("Sound", "Volume", 1)

    @postfix(ZNet.on_new_connection)
    def send_weight(self, call):
        if self.game.is_server:
            call.peer.rpc.invoke("Weight", self.weight.value)
            return
        self.own_weight = self.weight.value
        self.visits.value += 1
        call.peer.rpc.register("Weight", lambda rpc, weight: setattr(self.weight, "value", weight), int)


class Restores(Syncs):
    def on_world_stop(self):
        self.invoke(lambda: setattr(self.weight, "value", self.own_weight), 0.2)


async def visit(world, mod):
    world.add_server(mods=[mod.using(config={"Player.Weight": 600, "Sound.Volume": 5})])
    astrid = world.add_peer("astrid", mods=[mod])
    await astrid.join()
    await astrid.set_config(mod, "Sound.Volume", 5)
    return astrid


@pytest.mark.parametrize("mod", [Syncs, Restores])
async def test_only_the_servers_values_count_as_a_leak(camp, world, mod):
    astrid = await visit(world, mod)
    await astrid.leave()
    await world.wait(2)
    if mod is Syncs:
        assert "server's Player.Weight = 600 (was 300)." in camp.fault("config-leak").message


async def test_a_players_own_switch_is_no_leak_though_it_matches_the_server(camp, world):
    class Switched(Restores):
        @verb
        def turn_up(self):
            self.volume.value = 5

    world.add_server(mods=[Switched.using(config={"Sound.Volume": 5})])
    astrid = world.add_peer("astrid", mods=[Switched])
    await astrid.join()
    await astrid.do("switched.turn_up")
    await astrid.leave()
    await world.wait(2)
    assert astrid.config(Switched, "Sound.Volume") == 5
    assert camp.found("config-leak", "fault") == []


async def test_a_crash_that_leaves_the_servers_value_on_disk_is_a_note(camp, world):
    astrid = await visit(world, Restores)
    await astrid.crash()
    await astrid.restart()
    assert astrid.config(Restores, "Player.Weight") == 600
    assert len(camp.found("config-leak", "note")) == 1


async def test_a_command_that_throws_is_a_fault_only_once_its_player_has_spawned(camp, world):
    class Broken(Mod):
        def awake(self):
            self.game.terminal.add_command(ConsoleCommand("where", "", lambda args: self.game.player.place))

    world.add_server()
    astrid = world.add_peer("astrid", mods=[Broken])
    with pytest.raises(StepFailed):
        await astrid.console("where")
    assert "typed at the menu" in camp.found("handler-exception", "note")[0].message
    assert camp.found("handler-exception", "fault") == []
    await astrid.join()
    with pytest.raises(StepFailed):
        await astrid.console("where")
    assert "AttributeError" in camp.fault("handler-exception").message
