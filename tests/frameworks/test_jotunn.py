"""Jotunn's handshake and config sync. Its table of levels is a shipped scenario."""

import pytest

from zdolab import StepFailed
from zdolab.events import HandlerFailed, JoinRefused, Logged, MessageReceived, PeerAdmitted, RpcHandled
from zdolab.mods import (
    CompatibilityLevel,
    Dependency,
    Jotunn,
    Mod,
    NetworkCompatibility,
    SynchronizationMode,
    VersionStrictness,
)

EVERYONE = CompatibilityLevel.EVERYONE_MUST_HAVE_MOD


class Optional(Mod):
    name = "Optional"
    dependencies = (Jotunn,)

    def awake(self):
        self.config.bind("Rules", "Cost", 5, range=(0, 50), admin_only=True)
        self.config.bind("Look", "Scale", 1.0)
        self.syncs, self.admin_changes = [], []
        jotunn = Jotunn.of(self)
        jotunn.on_configuration_synchronized(self.syncs.append)
        jotunn.on_admin_status_changed(lambda: self.admin_changes.append(jotunn.player_is_admin()))


class Strict(Mod):
    name = "Strict"
    dependencies = (Jotunn,)
    network_compatibility = NetworkCompatibility(EVERYONE, VersionStrictness.PATCH)


def cost(value, mod=Optional):
    return [mod.using(config={"Rules.Cost": value})]


def log_of(peer):
    return "\n".join(entry.event.text for entry in peer.stage.trace.of(Logged) if entry.peer == peer.name)


def file_of(peer):
    return peer.machine.disk[Optional.config_path()].decode().splitlines()


@pytest.mark.parametrize(
    ("server", "client", "status"),
    [("1.2.0", "1.2.0.9", "Connected"), ("1.2.0", "1.2", "ErrorVersion"), ("1.2.1", "1.2.0", "ErrorVersion")],
)
async def test_a_fourth_number_is_ignored_and_a_missing_third_is_not(world, server, client, status):
    world.add_server(mods=[Strict.using(version=server)])

    await world.add_peer("astrid", mods=[Strict.using(version=client)]).join(expect=status, until="connected")


async def test_the_servers_strictness_counts(world):
    class Lenient(Strict):
        network_compatibility = NetworkCompatibility(EVERYONE, VersionStrictness.NONE)

    server = world.add_server(mods=[Lenient])
    await world.add_peer("astrid", mods=[Strict.using(version="2.0.0")]).join(until="connected")
    await server.restart(mods=[Strict])
    await world.add_peer("bjorn", mods=[Lenient.using(version="2.0.0")]).join(expect="ErrorVersion")


async def test_two_jotunn_versions_never_connect(world):
    server = world.add_server(mods=["jotunn@2.29.2"])

    await world.add_peer("astrid", mods=["jotunn@2.29.1"]).join(expect="ErrorVersion")

    assert "Mod version mismatch Jotunn: Server 2.29.2, Client 2.29.1" in log_of(server)


@pytest.mark.parametrize(("jotunn", "status"), [("2.21.1", "ErrorVersion"), ("2.29.2", "Connected")])
async def test_a_renamed_mod_pairs_only_by_guid(world, jotunn, status):
    class Renamed(Strict):
        name, guid = "Stricter", Strict.guid

    world.add_server(mods=[Strict, f"jotunn@{jotunn}"])

    await world.add_peer("astrid", mods=[Renamed, f"jotunn@{jotunn}"]).join(expect=status, until="connected")


@pytest.mark.parametrize(
    ("needs", "status"), [((), "Connected"), ((Dependency(Jotunn.guid, hard=False),), "ErrorVersion")]
)
async def test_only_mods_that_depend_on_jotunn_are_listed(world, needs, status):
    class Loose(Strict):
        dependencies = needs

    world.add_server(mods=[Jotunn, Loose])

    await world.add_peer("astrid").join(expect=status, until="connected")


async def test_the_list_is_judged_before_the_password(world):
    world.add_server(mods=[Strict], password="skoll")

    await world.add_peer("astrid", mods=[Jotunn], password="hati").join(expect="ErrorVersion")

    verdicts = [
        line.partition(":")[0] for line in log_of(world.server).split("\n") if "Disconnecting" in line
    ]
    assert verdicts == ["RPC_Jotunn_ReceiveVersionData", "RPC_PeerInfo"]


async def test_a_client_leaves_a_vanilla_server_whose_log_names_no_mod(world):
    server, astrid = world.add_server(), world.add_peer("astrid", mods=[Strict])

    await astrid.join(expect="ErrorVersion")
    await world.wait(seconds=1)

    assert world.trace.of(JoinRefused) == []
    assert "PeerInfo" not in [entry.event.name for entry in world.trace.of(MessageReceived)]
    assert "RPC_Disconnect" in log_of(server)
    assert "Strict" not in log_of(server)
    assert "Jötunn is not installed on the server." in log_of(astrid)


async def test_the_window_lists_findings_in_order(world):
    def mod(name, version="1.0.0"):
        return type(name, (Strict,), {"name": name, "version": version})

    server = world.add_server(mods=[mod("Absent"), mod("Newer"), mod("Older")])
    own = [mod("Extra"), mod("Newer", "1.1.0"), mod("Older", "0.9.0")]
    astrid = world.add_peer("astrid", mods=own, game="1.0.16")

    await astrid.join(expect="ErrorVersion")

    assert astrid.mod(Jotunn).compatibility_window() == [
        *("Valheim Version Error:", "Server 1.0.21, Client 1.0.16"),
        *("Missing Mods:", "Absent", "Mod Updates Needed:", "Older"),
        *("Mod Downgrades Needed:", "Newer", "Additional Mods Loaded:", "Extra"),
    ]
    assert "Missing mod on client: Absent\nClient loaded additional mod: Extra" in log_of(server)


async def test_the_config_lands_after_peer_info_and_before_the_world(world):
    world.add_server(mods=cost(9))
    astrid = world.add_peer("astrid", mods=[Optional])

    await astrid.join()

    own = [entry for entry in world.trace.of(PeerAdmitted, RpcHandled) if entry.peer == "astrid"]
    order = [getattr(entry.event, "method", "PeerInfo") for entry in own]
    assert order[0] == "PeerInfo"
    assert order.index("com.jotunn.jotunn!AdminStatus") < order.index("com.jotunn.jotunn!ConfigSync")
    received = [entry for entry in world.trace.of(MessageReceived) if entry.event.name == "ZDOData"]
    assert own[order.index("com.jotunn.jotunn!ConfigSync")].number < received[0].number
    assert (astrid.config(Optional, "Rules.Cost"), astrid.mod(Optional).syncs) == (9, [True])


@pytest.mark.parametrize(("mode", "cost_there"), [("ALWAYS", 5), ("IF_ON_SERVER", 2)])
async def test_a_server_without_the_mod_resets_to_defaults(world, mode, cost_there):
    class Chosen(Optional):
        synchronization_mode = SynchronizationMode[mode]

    server, astrid = world.add_server(), world.add_peer("astrid", mods=cost(2, Chosen))

    await astrid.join()
    assert astrid.config(Optional, "Rules.Cost") == cost_there
    await astrid.leave()
    await server.restart(mods=cost(9))
    await astrid.join()
    assert astrid.config(Optional, "Rules.Cost") == 9
    await astrid.leave()
    assert astrid.config(Optional, "Rules.Cost") == 2


async def test_the_players_file_keeps_their_value_and_a_reload_skips_it(world):
    world.add_server(mods=cost(9))
    astrid = world.add_peer("astrid", mods=cost(2))
    await astrid.join()

    await astrid.set_config(mod=Optional, key="Rules.Cost", value=3, via="file")
    await astrid.set_config(mod=Optional, key="Look.Scale", value=4)

    assert astrid.config(Optional, "Rules.Cost") == 9
    assert {"Cost = 2", "Scale = 4"} <= set(file_of(astrid))
    await astrid.crash()
    await astrid.restart()
    assert astrid.config(Optional, "Rules.Cost") == 2


async def test_the_menu_follows_the_admin_list_within_five_seconds(world):
    world.add_server(mods=[Optional])
    astrid = world.add_peer("astrid", mods=cost(2))
    await astrid.join()
    with pytest.raises(StepFailed, match="locked"):
        await astrid.set_config(mod=Optional, key="Rules.Cost", value=7)

    await astrid.set_listed(on="admin")
    await world.wait(seconds=5.2)
    await astrid.set_config(mod=Optional, key="Rules.Cost", value=7)
    await astrid.set_listed(on="admin", listed=False)
    await world.wait(seconds=5.2)

    assert astrid.mod(Optional).admin_changes == [False, True, False]
    with pytest.raises(StepFailed, match="locked"):
        await astrid.set_config(mod=Optional, key="Rules.Cost", value=8)
    await astrid.leave()
    await astrid.set_config(mod=Optional, key="Rules.Cost", value=8)


async def test_an_admins_edit_is_saved_on_the_server_only(world):
    server, astrid = world.add_server(mods=[Optional]), world.add_peer("astrid", mods=cost(2), admin=True)
    await astrid.join()

    await astrid.set_config(mod=Optional, key="Rules.Cost", value=7)
    await world.wait(seconds=1)
    await astrid.leave()

    assert "Cost = 7" in file_of(server)
    assert "Cost = 2" in file_of(astrid)


async def test_a_received_value_is_clamped_and_an_unknown_key_is_logged(world):
    class Newer(Optional):
        def awake(self):
            self.config.bind("Rules", "Cost", 500, admin_only=True)
            self.config.bind("Rules", "Added", 1, admin_only=True)

    world.add_server(mods=[Newer])
    astrid = world.add_peer("astrid", mods=[Optional])

    await astrid.join()

    assert astrid.config(Optional, "Rules.Cost") == 50
    assert "Rules.Added" in log_of(astrid)


async def test_forgetting_the_dependency_says_what_to_do(world):
    class Forgetful(Optional):
        dependencies = ()

    world.expect_finding("handler-exception")
    world.add_server(mods=[Forgetful])

    assert "dependencies = (Jotunn,)" in world.trace.of(HandlerFailed)[0].event.error


async def test_a_host_keeps_its_own_values_and_shares_its_edits(world):
    host = world.add_server(kind="host", at=(1000, 1000), mods=cost(9))
    astrid = world.add_peer("astrid", mods=cost(2))
    await astrid.join()
    assert (host.config(Optional, "Rules.Cost"), astrid.config(Optional, "Rules.Cost")) == (9, 9)

    await host.set_config(mod=Optional, key="Rules.Cost", value=4)
    await world.wait(seconds=1)
    assert astrid.config(Optional, "Rules.Cost") == 4
    await host.leave()
    await world.wait(seconds=1)

    assert (host.config(Optional, "Rules.Cost"), astrid.config(Optional, "Rules.Cost")) == (4, 2)
