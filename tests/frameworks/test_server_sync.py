"""ServerSync's version check and config sync, and the hand-rolled check."""

from enum import Enum

import pytest

from zdolab import StepFailed
from zdolab.events import JoinRefused, Logged, MessageReceived
from zdolab.mods import ConfigSync, CustomSyncedValue, Jotunn, Mod, VersionCheck, VersionHandshake


class Toggle(Enum):
    Off = 0
    On = 1


class Synced(Mod):
    name = "Synced"
    required = False
    minimum = None

    def awake(self):
        self.sync = sync = ConfigSync(self, required=self.required, minimum=self.minimum)
        sync.add_locking_config_entry(self.config.bind("General", "Lock", Toggle.On))
        sync.add_config_entry(self.config.bind("Rules", "Cost", 5))
        self.names = CustomSyncedValue(sync, "names", [self.game.name])


def synced(version="1.0.0", config=None, **options):
    return [type("Synced", (Synced,), options).using(version=version, config=config)]


def log_of(peer):
    return "\n".join(entry.event.text for entry in peer.stage.trace.of(Logged) if entry.peer == peer.name)


def file_of(peer):
    return peer.machine.disk[Synced.config_path()].decode().splitlines()


NEEDS = "Synced needs to be at least version 1.2.0. You have version 1.2."
TOO_NEW = "Synced may not be higher than version 1.0.0. You have version 2.0.0."


@pytest.mark.parametrize(
    ("on_server", "on_client", "refuser", "client_text"),
    [
        (synced(required=True), [], "server", ""),
        (synced(), [], None, ""),
        ([], synced(required=True), "client", "Synced is not installed on the server."),
        ([], synced(), None, ""),
        (synced("1.2.0", required=True), synced("1.2", required=True), "server", ""),
        (synced(required=True), synced("2.0.0", required=True), "server", ""),
        (synced(required=True, minimum="0.5"), synced("0.9", required=True, minimum="0.5"), None, ""),
        (synced("1.2.0", minimum="1.2.0"), synced("1.2"), "client", NEEDS),
        (synced(), synced("2.0.0", minimum="2.0.0"), "client", TOO_NEW),
        (synced(), synced("2.0.0"), None, ""),
    ],
)
async def test_who_refuses(world, on_server, on_client, refuser, client_text):
    server, astrid = world.add_server(mods=on_server), world.add_peer("astrid", mods=on_client)

    await astrid.join(expect="ErrorVersion" if refuser else "Connected", until="connected")

    assert astrid.refused_by == (["synced"] if refuser else [])
    assert bool(world.trace.of(JoinRefused)) == (refuser == "server")
    assert ("doesn't have the correct Synced version" in log_of(server)) == (refuser == "server")
    assert client_text in log_of(astrid)


async def test_many_copies_share_one_connection(world):
    def embedding(name):
        def awake(self):
            ConfigSync(self, required=True).add_config_entry(self.config.bind("Rules", "Cost", 5))
            VersionCheck(self, f"{name} ItemManager")
            VersionHandshake(self)

        return type(name, (Mod,), {"name": name, "awake": awake})

    mods = [embedding(f"Mod{number}") for number in range(40)]
    server = world.add_server(mods=[Jotunn, *(mod.using(config={"Rules.Cost": 9}) for mod in mods)])
    astrid, bjorn = world.add_peer("astrid", mods=mods), world.add_peer("bjorn", mods=mods[2:])

    await astrid.join()
    await bjorn.join(expect="ErrorVersion")

    assert {astrid.config(mod, "Rules.Cost") for mod in mods} == {9}
    assert bjorn.refused_by == ["mod0", "mod1"]
    [peer] = server.game.znet.get_connected_peers()
    assert peer.socket is peer.rpc.wire


async def test_the_sync_arrives_before_peer_info(world):
    world.add_server(mods=[Synced])
    astrid = world.add_peer("astrid", mods=[Synced])

    await astrid.join(until="connected")

    received = [entry.event.name for entry in world.trace.of(MessageReceived) if entry.peer == "astrid"]
    assert received.index("synced ConfigSync") < received.index("PeerInfo")
    assert "Received 2 configs and 1 custom values from the server for mod Synced" in log_of(astrid)


async def test_a_custom_value_keeps_its_type(world):
    class Rated(Synced):
        def awake(self):
            self.rate = CustomSyncedValue(ConfigSync(self), "rate", 0.5)

    server, astrid = world.add_server(mods=[Rated]), world.add_peer("astrid", mods=[Rated])
    await astrid.join()

    await server.act(lambda game: setattr(server.mod(Rated).rate, "value", 2))

    await world.eventually(lambda: astrid.mod(Rated).rate.value == 2)
    with pytest.raises(TypeError, match="rate holds a float, and cannot be '2'"):
        server.mod(Rated).rate.value = "2"


async def test_a_custom_value_follows_the_server_and_returns(world):
    server, astrid = world.add_server(mods=[Synced]), world.add_peer("astrid", mods=[Synced])
    names, seen = astrid.mod(Synced).names, []
    names.changed.append(lambda: seen.append(names.value))

    await astrid.join()
    await server.act(lambda game: setattr(server.mod(Synced).names, "value", ["a", "b"]))
    await world.wait(seconds=1)
    await astrid.leave()

    assert seen == [["server"], ["a", "b"], ["astrid"]]


@pytest.mark.parametrize(("lock", "admin", "in_file"), [("On", False, 2), ("On", True, 9), ("Off", False, 9)])
async def test_the_servers_value_reaches_the_file_of_whoever_may_edit(world, lock, admin, in_file):
    world.add_server(mods=synced(config={"General.Lock": lock, "Rules.Cost": 9}))
    astrid = world.add_peer("astrid", mods=synced(config={"Rules.Cost": 2}), admin=admin)

    await astrid.join()
    await astrid.leave()

    assert astrid.config(Synced, "Rules.Cost") == 2
    assert f"Cost = {in_file}" in file_of(astrid)


async def test_a_reload_changes_only_the_remembered_value(world):
    server = world.add_server(mods=synced(config={"Rules.Cost": 9}))
    astrid = world.add_peer("astrid", mods=[Synced], admin=True)
    await astrid.join()

    await astrid.set_config(mod=Synced, key="Rules.Cost", value=3, via="file")
    await world.wait(seconds=1)
    assert (astrid.config(Synced, "Rules.Cost"), server.config(Synced, "Rules.Cost")) == (9, 9)
    await astrid.leave()

    assert astrid.config(Synced, "Rules.Cost") == 3


async def test_only_an_admin_may_turn_the_lock_on(world):
    world.add_server(mods=synced(config={"General.Lock": "Off"}))
    astrid, bjorn = (
        world.add_peer("astrid", mods=[Synced], admin=True),
        world.add_peer("bjorn", mods=[Synced]),
    )
    await astrid.join()
    await bjorn.join()

    with pytest.raises(StepFailed, match="locked"):
        await bjorn.set_config(mod=Synced, key="General.Lock", value="On")
    await bjorn.set_config(mod=Synced, key="Rules.Cost", value=1)
    await astrid.set_config(mod=Synced, key="General.Lock", value="On")
    await world.wait(seconds=1)

    with pytest.raises(StepFailed, match="locked"):
        await bjorn.set_config(mod=Synced, key="Rules.Cost", value=2)


@pytest.mark.parametrize(("lock", "bjorns"), [("On", 5), ("Off", 1)])
async def test_a_locked_out_players_code_changes_only_their_own_game(world, lock, bjorns):
    """A client's edit is routed to everybody, so the server's refusal alone would not protect Bjorn."""
    world.add_server(mods=synced(config={"General.Lock": lock}))
    astrid, bjorn = world.add_peer("astrid", mods=[Synced]), world.add_peer("bjorn", mods=[Synced])
    await astrid.join(until="connected")
    await bjorn.join(until="connected")

    await astrid.set_config(mod=Synced, key="Rules.Cost", value=1, via="code")
    await world.wait(seconds=1)

    assert (astrid.config(Synced, "Rules.Cost"), bjorn.config(Synced, "Rules.Cost")) == (1, bjorns)


async def test_the_server_ignores_a_former_admin_who_is_told_within_30_s(world):
    server, astrid = world.add_server(mods=[Synced]), world.add_peer("astrid", mods=[Synced], admin=True)
    await astrid.join()

    await astrid.set_listed(on="admin", listed=False)
    await astrid.set_config(mod=Synced, key="Rules.Cost", value=1)
    await world.wait(seconds=1)
    assert (server.config(Synced, "Rules.Cost"), astrid.mod(Synced).sync.is_admin) == (5, True)
    await world.wait(seconds=30)

    assert astrid.mod(Synced).sync.is_locked


async def test_unknown_and_mistyped_entries_are_skipped(world):
    class Newer(Synced):
        def awake(self):
            sync = ConfigSync(self)
            sync.add_config_entry(self.config.bind("Rules", "Cost", 7.5))
            sync.add_config_entry(self.config.bind("Rules", "Added", "text"))
            sync.add_config_entry(self.config.bind("General", "Lock", Toggle.Off))

    world.add_server(mods=[Newer])
    astrid = world.add_peer("astrid", mods=[Synced])

    await astrid.join(until="connected")

    assert (astrid.config(Synced, "Rules.Cost"), astrid.config(Synced, "General.Lock")) == (5, Toggle.Off)
    assert "unexpected type System.Single for Rules.Cost" in log_of(astrid)
    assert "unknown config entry Rules.Added" in log_of(astrid)


class Template(Mod):
    name = "Template"

    def awake(self):
        VersionHandshake(self, dll_hash=self.build_id or None)


@pytest.mark.parametrize(
    ("on_server", "on_client", "logged"),
    [
        ([Template], [Template], None),
        ([], [Template], None),
        ([Template], [], "never sent version"),
        ([Template], [Template.using(version="1.0")], "has incompatible version"),
        ([Template.using(build_id="a")], [Template.using(build_id="b")], "has incompatible version"),
    ],
)
async def test_the_hand_rolled_check(world, on_server, on_client, logged):
    server, astrid = world.add_server(mods=on_server), world.add_peer("astrid", mods=on_client)

    await astrid.join(expect="ErrorVersion" if logged else "Connected", until="connected")

    assert astrid.refused_by == (["template"] if logged else [])
    assert not logged or f"Peer ({astrid.machine.platform_id}) {logged}" in log_of(server)


async def test_the_hand_rolled_check_forgets_a_player_who_left(world):
    world.add_server(mods=[Template])
    astrid = world.add_peer("astrid", mods=[Template])
    await astrid.join(until="connected")

    await astrid.restart(mods=[])

    await astrid.join(expect="ErrorVersion")


async def test_an_admins_reload_makes_the_servers_values_their_own(world):
    world.add_server(mods=synced(config={"Rules.Cost": 9}))
    astrid = world.add_peer("astrid", mods=synced(config={"Rules.Cost": 2}), admin=True)
    world.expect_finding("config-leak")
    await astrid.join()

    await astrid.act(lambda game: astrid.mod(Synced).config.reload())
    await astrid.leave()

    assert astrid.config(Synced, "Rules.Cost") == 9
