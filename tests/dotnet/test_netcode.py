"""The netcode and the bridge, as a C# mod meets them."""

import struct
import tracemalloc
import warnings
from contextlib import nullcontext

import pytest

import zdolab
from harness.dotnet.declarations import declarations
from peers.runtime.events import GapReached, HandlerFailed
from peers.runtime.trace import OwnError

pytestmark = pytest.mark.zdolab(detectors=False)


@pytest.fixture(scope="module")
def mods(dotnet, mods_folder):
    with warnings.catch_warnings(action="ignore"):
        return {mod.guid: mod for mod in zdolab.load_mods(mods_folder / "Netcode")}


@pytest.fixture
def server(world, mods):
    return world.add_server(mods=[mods["net.probes"]])


@pytest.fixture
def astrid(world, mods, server):
    return world.add_peer("astrid", mods=[mods["net.probes"]])


@pytest.fixture
def probe(mods):
    return lambda peer, name, *arguments: peer.mod(mods["net.probes"]).call(f"Probes.{name}", *arguments)


def test_a_removal_touches_one_table_and_no_revision(server, probe):
    assert probe(server, "Removal") == [True, False, False, "text", 0]


async def test_a_destroyed_record_is_reset_after_its_listeners_have_seen_it(world, server, probe):
    probe(server, "DestroyOne")
    assert probe(server, "Destroyed") == [False, 3, 5, True]
    await world.wait(0.1)
    assert probe(server, "Heard") == ["destroyed with 3"]
    assert probe(server, "Destroyed") == [True, -1, 0, False]


async def test_a_connection_is_saved_and_sent(server, astrid, probe):
    probe(server, "Link")
    assert probe(server, "Heard") == ["before: None"]
    await server.restart()
    await astrid.join()
    assert probe(astrid, "Links") == probe(server, "Links") == [2]


async def test_a_patch_can_change_the_list_that_a_method_fills(server, astrid, probe):
    probe(server, "Link")
    probe(server, "HoldBack")
    await astrid.join()
    assert (probe(server, "Links"), probe(astrid, "Links")) == ([2], [])
    assert astrid.game.zdo_man.get_all_zdos_with_prefab("_ZoneCtrl"), "the rest of the list was sent"
    assert server.game.trace.of(HandlerFailed) == []


def test_records_are_found_by_sector(server, probe):
    assert probe(server, "Sectors") == [0, 1, 3]


async def test_connected_peers_include_those_in_mid_handshake(server, astrid, probe):
    probe(server, "WatchConnections")
    await astrid.join(until="connected")
    assert probe(server, "Heard") == ["0"]


@pytest.mark.parametrize(("name", "stays"), [("ReadsTooFar", True), ("WantsMore", False)])
async def test_only_missing_arguments_end_a_connection(world, server, astrid, probe, name, stays):
    await astrid.join(until="connected")
    probe(astrid, "Listen")
    probe(server, "Send", name)
    await world.wait(1)
    assert [entry.event.during for entry in world.trace.of(HandlerFailed)] == [name]
    assert astrid.game.in_world == stays


async def test_the_player_list_has_account_ids_and_can_be_changed(world, server, astrid, probe):
    await astrid.join()
    account = f"Steam_{astrid.machine.platform_id}"
    assert probe(astrid, "Players") == [f"astrid {account}"]
    probe(server, "Rename")
    await world.wait(3)
    assert probe(astrid, "Players") == [f"renamed {account}"]


@pytest.mark.parametrize("both", [True, False])
async def test_patches_on_the_socket_change_its_packages(world, server, astrid, probe, both):
    for peer in (server, astrid)[: 1 + both]:
        probe(peer, "Scramble")
    with nullcontext() if both else pytest.raises(zdolab.StepFailed):
        await astrid.join(until="connected")
    assert bool(server.game.znet.get_connected_peers()) == both


def test_dropped_packages_are_freed_and_held_ones_keep_their_identity(server, probe):
    tracemalloc.start()
    try:
        before, after, size = probe(server, "Litter")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (after, size) == (before, 7)
    assert peak < 30e6  # of 200 MB


def test_long_runs_of_numbers_keep_their_order_and_position(server, probe):
    total, text, thrown, positions = probe(server, "Numbers", 20_000)
    assert total == sum(each if each % 3 == 0 else -each for each in range(20_000))
    assert (text, thrown) == ("end", "EndOfStreamException")
    assert positions.get_array() == struct.pack("<20i", *range(9000, 180_001, 9000))


def test_an_object_that_the_game_did_not_make_is_storage_and_a_gap(world, server, probe):
    assert probe(server, "Unmade") == ["made up", False]
    [gap] = world.trace.of(GapReached)
    assert "ZNetPeer.IsReady" in gap.event.name


def test_the_game_knows_which_line_is_calling_for_as_long_as_it_calls(world, server, probe, mods_folder):
    probe(server, "Unmade")
    lines = (mods_folder / "Netcode" / "Netcode.cs").read_text(encoding="utf-8").splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "peer.IsReady()" in text)
    assert world.trace.of(GapReached)[0].event.source == f"Netcode.cs:{line}"
    assert server.game.source is None


def test_a_new_znet_knows_whether_the_server_is_dedicated(world, server, astrid, probe):
    assert (probe(server, "AsksANewZNet"), probe(astrid, "AsksANewZNet")) == (True, False)
    assert not world.trace.of(GapReached)


def test_the_worlds_folder_is_there_for_a_mods_own_files(server, probe):
    assert probe(server, "HasWorldFolder")


def test_plain_fields_of_a_game_object_keep_their_values(server, probe):
    assert [probe(server, "PlainFields") for _ in range(2)] == [[2, 512], [4, 512]]


def test_what_the_game_would_throw_reaches_the_mod(server, probe):
    expected = ["ArgumentNullException", "FormatException", "NullReferenceException", "ArgumentException"]
    assert probe(server, "Thrown") == expected


def test_a_mistake_in_a_binding_is_ours_even_if_the_mod_catches_everything(mods, probe, monkeypatch):
    table = declarations()
    functions = table.functions.copy()
    functions[table.titles.index("ZDOMan.NrOfObjects()")] = lambda manager: manager.renamed
    monkeypatch.setattr(table, "functions", functions)
    server = zdolab.World().add_server(mods=[mods["net.probes"]])
    with pytest.raises(OwnError, match=r"ZDOMan\.NrOfObjects.*renamed"):
        probe(server, "CountRecords")


def test_an_invented_member_works_and_warns_once(server, probe):
    assert probe(server, "Invented") == probe(server, "Invented") == server.game.profile.version
    assert sum("The game has no Game.GetVersionString" in line for line in server.log) == 1


@pytest.mark.parametrize(("admin", "cost"), [(False, 9), (True, 99)])
async def test_a_sync_library_shares_a_setting_and_takes_only_an_admins_edit(world, mods, admin, cost):
    sync = mods["net.sync"]
    server = world.add_server(mods=[sync.using(config={"Rules.Cost": 9})])
    astrid = world.add_peer("astrid", mods=[sync], admin=admin)
    await astrid.join(until="connected")
    assert astrid.config(sync, "Rules.Cost") == 9
    await astrid.set_config(sync, "Rules.Cost", 99, via="code")
    await world.wait(1)
    assert server.config(sync, "Rules.Cost") == cost


async def test_a_sync_library_turns_an_unmodded_player_away(world, mods):
    world.add_server(mods=[mods["net.sync"]])
    astrid = world.add_peer("astrid")
    await astrid.join(expect="ErrorVersion")
    assert astrid.refused_by == ["net.sync"]
