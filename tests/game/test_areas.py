"""Ownership, zones, instances, send rounds and the clock."""

from collections import Counter

import pytest

from zdolab.events import InstanceCreated, MessageSent, RecordReceived, ZoneLoaded, ZoneUnloaded
from zdolab.game import Prefab
from zdolab.mods import Mod

pytestmark = pytest.mark.zdolab(detectors=False)
HOME = (1024, 1024)


def at(dx, dz=0):
    return HOME[0] + dx, HOME[1] + dz


async def arrive(world, **options):
    if "server" not in world.peers:
        world.add_server()
    peer = world.add_peer(f"player{len(world.peers)}", **{"at": HOME} | options)
    await peer.join(until="connected")
    await world.settle()
    return peer


@pytest.mark.parametrize(
    ("game", "level", "inside", "outside"),
    [
        ("1.0.21", 0, at(64), at(65)),
        ("1.0.21", 1, at(96), at(80, 80)),
        ("1.0.21", 2, at(96, 96), at(96.5)),
        ("1.0.21", 6, at(96, 96), at(96.5)),
        ("0.221", 2, at(-96.1), at(95.9)),
    ],
)
async def test_the_active_area(world, game, level, inside, outside):
    world.configure(game=game, settings={"simulation_distance": level})
    world.add_server()
    walls = [world.add_object(str(point), prefab="wood_floor", at=point) for point in (inside, outside)]
    peer = await arrive(world, at=at(30, -30))
    assert [(wall.seen_by(peer).owner, wall.seen_by(peer).instance) for wall in walls] == [
        (peer, True),
        (None, True),
    ]


async def test_walking_away_releases_and_teleporting_leaves_a_stale_owner(world):
    world.add_server()
    wall = world.add_object("wall", prefab="wood_floor", at=HOME)
    peer = await arrive(world)
    await peer.walk(to=at(130), speed=10)
    await world.settle()
    assert wall.seen_by("server").owner is None
    await peer.teleport(to=wall)
    await world.settle()
    await peer.teleport(to=at(3000))
    await world.settle()
    assert wall.seen_by("server").owner is peer


@pytest.mark.parametrize(("pinned", "simulated"), [((0, 0), True), ((1_000_000, 1_000_000), False)])
async def test_a_dedicated_server_runs_only_what_is_near_its_reference_position(world, pinned, simulated):
    server = world.add_server(reference_position=pinned)
    fire = world.add_object("fire", prefab="fire_pit", at=(10, 10))
    peer = await arrive(world, at=(10, 10))
    assert fire.seen_by(server).instance is simulated
    assert fire.seen_by(server).owner is (server if simulated else peer)


async def test_a_client_is_held_to_the_servers_simulation_distance(world):
    peer = await arrive(world, settings={"simulation_distance": 5})
    other = await arrive(world, settings={"simulation_distance": 0})
    assert [len(each.game.zone_system.zones) for each in (peer, other)] == [25, 9]


async def test_zones_load_one_a_tick_and_unload_after_ten_seconds(world):
    peer = await arrive(world)
    loads = [entry for entry in world.trace.of(ZoneLoaded) if entry.peer == peer.name]
    assert [entry.event.zone for entry in loads[:3]] == [(16, 16), (14, 14), (15, 14)]
    assert loads[-1].time - loads[0].time == pytest.approx(2.4, abs=0.01)
    await peer.teleport(to=at(3000))
    moved = world.now
    await world.wait(15)
    unloads = [entry.time - moved for entry in world.trace.of(ZoneUnloaded)]
    assert len(unloads) == 25
    assert 9.5 < unloads[0] < 10.1


async def test_instances_wait_for_the_ground_and_come_eleven_a_tick(world):
    world.add_server()
    world.add_objects("wood_floor", count=60, around=at(3000))
    tree = world.add_object("tree", prefab="Beech1", at=at(3000 + 200))
    far_wall = world.add_object("far wall", prefab="wood_floor", at=at(3000 + 200))
    peer = await arrive(world, settings={"terrain_build_seconds": 0.2})
    start = world.now
    await peer.teleport(to=at(3000))
    await world.settle()
    built = [
        entry for entry in world.trace.of(InstanceCreated) if entry.peer == peer.name and entry.time > start
    ]
    ground_done = max(entry.time for entry in world.trace.of(ZoneLoaded))
    assert [entry.event.uid for entry in built if entry.time < ground_done] == [tree.uid]
    assert max(Counter(entry.time for entry in built).values()) == 11
    assert not far_wall.seen_by(peer)


async def test_a_teleport_can_end_before_the_records_arrive(world):
    world.add_server()
    wall = world.add_object("wall", prefab="wood_floor", at=at(3000))
    peer = await arrive(world, link="delay 300ms")
    await peer.teleport(to=wall)
    assert not wall.seen_by(peer)
    await world.settle()
    assert wall.seen_by(peer).instance


@pytest.mark.parametrize(("kind", "survives"), [("dedicated", True), ("host", False)])
async def test_a_host_destroys_an_object_whose_prefab_it_lacks(world, kind, survives):
    class Decor(Mod):
        prefabs = (Prefab("banner"),)

    world.add_server(kind=kind, **{"at": HOME} if kind == "host" else {})
    builder, vanilla = await arrive(world, mods=[Decor]), await arrive(world)
    banner = await builder.build("banner")
    await world.settle()
    assert [bool(banner.seen_by(peer)) for peer in world.peers.values()] == [survives] * 3
    assert not banner.seen_by(vanilla).instance


@pytest.mark.parametrize(("players", "a_second"), [(1, 15), (5, 5)])
async def test_each_peer_is_served_once_a_round(world, players, a_second):
    server = world.add_server()
    wall = world.add_object("wall", prefab="wood_floor", at=HOME)
    peers = [await arrive(world) for _ in range(players)]
    start, zdo = world.now, wall.seen_by(server).zdo
    server.game.session.invoke_repeating(lambda: zdo.set("n", zdo.get_int("n") + 1), 0, 0)
    await world.wait(4)
    sent = [entry.event for entry in world.trace.of(MessageSent) if entry.time > start]
    served = sum(event.name == "ZDOData" and event.to == peers[0].name for event in sent)
    assert served / 4 == pytest.approx(a_second, abs=0.3)


async def test_records_go_nearest_first_within_the_budget(world):
    world.add_server()
    world.add_objects("wood_floor", count=900, around=HOME, spread=90)
    peer = await arrive(world)
    sizes = [entry.event.size for entry in world.trace.of(MessageSent) if entry.event.name == "ZDOData"]
    assert 10240 < max(sizes) < 10240 + 100
    records = [peer.game.zdo_man.get_zdo(entry.event.uid) for entry in world.trace.of(RecordReceived)]
    distances = [zdo.position.distance(peer.position) for zdo in records if zdo.prefab_name == "wood_floor"][
        :900
    ]
    assert distances == sorted(distances)


async def test_the_clock_runs_only_with_a_player_and_stops_in_a_freeze(world):
    clock = world.add_server().game.znet.get_time_seconds
    await world.wait(100)
    assert clock() == 2040
    peer = await arrive(world)
    before = clock()
    await world.wait(10)
    await world.server.freeze(5)
    await world.skiptime(1000)
    assert clock() - before == pytest.approx(1010, abs=0.15)
    assert clock() - peer.game.znet.get_time_seconds() > 990
    await world.settle()
    assert clock() - peer.game.znet.get_time_seconds() == pytest.approx(0, abs=0.1)
