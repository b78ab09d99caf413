"""What every peer is kept told of: the player list, the clock and the global keys."""

import itertools

import pytest

from peers.game.netcode.player_list import PlayerInfo
from zdolab import World
from zdolab.events import AreaMoved, ClockSet, MessageSent, ZdoCreated
from zdolab.game import NO_ID, TICKS_PER_SECOND, ZDOID, Vector3, ZNet

pytestmark = pytest.mark.zdolab(detectors=False)


async def test_the_player_list_has_the_host_first_and_only_shared_positions(world, cast):
    await cast.gather(kind="host", at=(1000, 1000))
    peers = (cast.server, cast.astrid, cast.bjorn)
    znets = [peer.game.znet for peer in peers]
    for sharing in ([], znets[:2]):
        for znet in sharing:
            znet.set_public_reference_position(True)
        await world.wait(4.3)
        expected = [
            (peer.name, znet.character_id, peer.machine.platform_id, position, "", "")
            for peer, znet in zip(peers, znets, strict=True)
            for position in [znet.reference_position if znet in sharing else None]
        ]
        assert [znet.get_player_list() for znet in znets] == [expected] * 3
    on_maps = [[player.name for player in znet.get_other_public_players()] for znet in znets]
    assert on_maps == [["astrid"], ["server"], ["server", "astrid"]]
    assert [znet.get_nr_of_players() for znet in znets] == [3, 3, 3]
    assert [zdo.uid for zdo in znets[0].get_all_character_zdos()] == [znet.character_id for znet in znets]
    assert znets[2].get_player_list()[1].account_id == f"Steam_{cast.astrid.machine.platform_id}"


async def test_reports_go_out_every_two_seconds_and_replace_a_players_synced_data(world, cast):
    await cast.gather()
    znet = cast.astrid.game.znet
    for data in ({"title": "jarl", "ship": "karve"}, {"title": "thrall"}):
        znet.server_synced_player_data = data
        await world.wait(2.3)
        assert cast.server.game.znet.get_peer(znet.uid).server_synced_player_data == data
    sent = [entry for entry in world.trace.of(MessageSent) if "astrid" in (entry.peer, entry.event.to)]
    for name in ("NetTime", "PlayerList", "ServerSyncedPlayerData"):
        times = [entry.time for entry in sent if entry.event.name == name][-3:]
        assert [late - early for early, late in itertools.pairwise(times)] == pytest.approx([2, 2], abs=0.04)


async def test_the_servers_clock_overrules_a_clients_and_stops_when_the_last_player_leaves(world, cast):
    await cast.gather()
    server, astrid = cast.server.game.znet, cast.astrid.game.znet
    astrid.set_net_time(5)
    await world.wait(2.2)
    assert server.get_time_seconds() - astrid.get_time_seconds() == pytest.approx(0.12, abs=0.06)
    for leaver, runs in ((cast.bjorn, 1), (cast.astrid, 0)):
        await leaver.leave()
        await world.wait(0.5)
        before = server.get_time_seconds()
        await world.wait(1)
        assert server.get_time_seconds() - before == pytest.approx(runs, abs=0.05)


def test_only_a_jump_of_over_a_second_is_traced_and_ticks_are_whole_milliseconds(world):
    znet = world.add_server().game.znet
    for time in (2041, 2040, 2038.75, 2040, 2040.0016):
        znet.set_net_time(time)
    assert [entry.event for entry in world.trace.of(ClockSet)] == [(2040, 2038.75), (2038.75, 2040)]
    assert znet.get_time_ticks() == 20_400_020_000


async def test_global_keys_are_lower_case_and_broadcast_only_when_they_change(world, cast):
    await cast.gather()
    server, astrid, bjorn = (peer.game.zone_system for peer in (cast.server, cast.astrid, cast.bjorn))

    async def after(action, *arguments):
        """Bjorn's keys, and how many lists he was sent."""
        before = len(world.trace.of(MessageSent))
        action(*arguments)
        await world.wait(0.4)
        sent = [entry.event for entry in world.trace.of(MessageSent)[before:]]
        return bjorn.get_global_keys(), sum(
            (each.to, each.routed) == ("bjorn", "GlobalKeys") for each in sent
        )

    assert await after(astrid.set_global_key, "Rate 2") == (["rate 2"], 1)
    assert await after(astrid.set_global_key, "RATE 2") == (["rate 2"], 0)
    assert await after(astrid.set_global_key, "rate 3") == (["rate 3"], 1)
    assert await after(astrid.set_global_key, "Frost") == (["rate 3", "frost"], 1)
    assert [bjorn.get_global_key(name) for name in ("Rate", "Rate 3", "rate 2")] == [True, True, False]
    assert await after(astrid.remove_global_key, "thaw") == (["rate 3", "frost"], 0)
    assert await after(astrid.remove_global_key, "Rate 9") == (["frost"], 1)
    assert await after(server.reset_global_keys) == ([], 1)
    assert bjorn.location_icons == {"StartTemple": Vector3(0, 0, 0)}


async def test_the_clock_advances_in_physics_steps_of_20_ms(world):
    znet = world.add_server("host", settings={"fps": 100}).game.znet
    times = []
    for _ in range(4):
        times.append(znet.get_time_seconds())
        await world.wait(0.01)
    assert times == [2040, 2040, 2040.02, 2040.02]
    await world.wait(100)
    assert znet.get_time_seconds() == 2140.04
    znet.set_net_time(9000)
    await world.wait(0.02)
    assert (znet.get_time_seconds(), znet.get_time_ticks() / TICKS_PER_SECOND) == (9000.02, 9000.02)


@pytest.mark.parametrize("every_frame", [False, True])
@pytest.mark.parametrize(("phase", "frames"), [(0, [50, 100]), (1, [75, 125])])
def test_reports_are_due_once_2_s_have_built_up_and_a_client_waits_until_it_is_in(
    phase, frames, every_frame, calls_of
):
    world = World(detectors=False, every_frame=every_frame, settings={"fps": 25, "report_phase": phase})
    world.add_server()
    world.add_peer("astrid").game.enter_world()
    reports = []
    calls_of(
        ZNet,
        "send_periodic_data",
        lambda znet: reports.append((znet.game.name, znet.game.loop.frame)) or (znet,),
    )
    world.run(lambda: world.wait(5.5))
    assert reports == [("server", frame) for frame in frames]


async def test_a_newcomer_is_sent_the_keys_and_the_location_icons(world):
    server, astrid = world.add_server(), world.add_peer("astrid")
    server.game.zone_system.global_key_add("frost")
    server.game.zone_system.location_icons["Trader"] = Vector3(1, 2, 3)
    await astrid.join(until="connected")
    await world.wait(0.1)
    assert astrid.game.zone_system.location_icons == {"StartTemple": (0, 0, 0), "Trader": (1, 2, 3)}
    assert astrid.game.zone_system.get_global_keys() == ["frost"]
    assert "Server: New peer connected,sending global keys" in server.log


def test_a_peer_traces_each_zone_that_its_reference_position_enters(world, events):
    znet = world.add_server().game.znet
    events(AreaMoved)
    for x in (1, 64, 65):
        znet.set_reference_position(Vector3(x, 0, 0))
    assert (events(AreaMoved), znet.reference_position.x) == ([(znet.uid, (1, 0), 2)], 65)


async def test_a_clock_keeps_its_reading_as_players_come_and_go(world, stage):
    (astrid,) = await stage.open(time=9000)
    await world.wait(10)
    stage.game.znet.disconnect(astrid.peer)
    await world.wait(10)
    assert stage.game.znet.get_time_seconds() == pytest.approx(9010, abs=0.1)


async def test_a_server_that_moves_loads_builds_and_generates_around_its_new_place(world, stage, events):
    await stage.open(0)
    zdo = stage.add()
    await stage.rest()
    events(ZdoCreated)
    stage.game.znet.set_reference_position(zdo.position)
    await stage.rest()
    assert (zdo.instance.is_owner(), len(events(ZdoCreated))) == (True, 81)


def test_the_map_shows_neither_oneself_nor_a_player_with_no_character(world):
    znet = world.add_server().game.znet
    znet.character_id = ZDOID(1, 1)
    znet.players = [PlayerInfo("", uid, "7", Vector3()) for uid in (ZDOID(1, 1), NO_ID, ZDOID(2, 1))]
    assert znet.get_other_public_players() == znet.players[2:]
