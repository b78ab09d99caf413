"""What AntTrails' README and changelog claim, each beside its control."""

import pytest

from zdolab.events import MessageSent, RpcInvoked, ZdoCreated, ZdoWritten
from zdolab.game import ZPackage
from zdolab.mods import AntTrails

WEST, MIDDLE, EAST = (1000.5, 1024.5), (1005, 1024), (1010.5, 1024.5)
DAY = 1800


def settings(steps=1, flush=1, **others):
    named = {key.replace("_", "."): value for key, value in others.items()}
    return {"Formation.StepsToPath": steps, "Performance.FlushIntervalSeconds": flush, **named}


async def start(world, version="1.2.2", at=WEST, server=None, **config):
    """A server, and Astrid standing at the west end of a ten-metre walk."""
    mod = AntTrails.using(version=version, config=settings(**config))
    world.add_server(mods=[mod], **(server or {}))
    astrid = world.add_peer("astrid", mods=[mod], at=at)
    await astrid.join()
    await world.wait(seconds=4)
    return astrid


async def walk(world, peer, to=EAST, speed=5):
    await peer.walk(to=to, speed=speed)
    await world.wait(seconds=4)  # for the report, the flush and the ack


def dirt(world, at=MIDDLE):
    return world.terrain(at).paint["dirt"]


async def probe(world, name, equals, at=MIDDLE):
    place = {"with": {"at": at}} if name in ("crossings", "painted") else {}
    await world.expect(probe=f"anttrails.{name}", equals=equals, tolerance=0.01, **place)


def count(world, kind, **fields):
    events = [entry.event for entry in world.trace.of(kind)]
    return sum(all(getattr(event, name) == value for name, value in fields.items()) for event in events)


@pytest.mark.parametrize(
    ("on_server", "misread"), [({"variant": "as-patch"}, True), ({"version": "1.1.0"}, False)]
)
async def test_a2_a_longer_message_in_a_patch_release_is_admitted_and_misread(world, on_server, misread):
    world.add_server(mods=[{"mod": "anttrails", "config": settings(), **on_server}])
    astrid = world.add_peer("astrid", mods=["anttrails@1.1.0"], at=WEST)
    await astrid.join()
    await world.wait(seconds=4)
    await walk(world, astrid)
    batches = count(world, RpcInvoked, method="AntTrails_Paint")
    # Only each batch's first tile lies where the old reader expects it.
    assert world.terrain(WEST).cells == (batches if misread else 11)
    assert batches < 5


async def test_a2_as_a_minor_release_it_is_refused(world):
    world.add_server(mods=["anttrails@1.2.0"])
    await world.add_peer("astrid", mods=["anttrails@1.1.0"], at=WEST).join(expect="ErrorVersion")


@pytest.mark.parametrize(("version", "backlog"), [("1.0.0", 9000), ("1.1.0", 8192)])
async def test_a5_the_backlog_is_capped_and_the_log_says_that_nobody_can_paint(world, version, backlog):
    astrid = await start(world, version, General_VerboseLogging=True, Performance_FlushIntervalSeconds=3)
    before = world.server.mod("anttrails").backlog()
    for row in range(3):  # reports of crossings far from any player
        report = ZPackage()
        report.write_int(3000)
        for x in range(3000):
            report.write_int(5000 + x)
            report.write_int(row)
        await astrid.act(
            lambda game, report=report: game.routed_rpc.invoke_on_server("AntTrails_Steps", report)
        )
    await world.wait(seconds=4)
    await probe(world, "backlog", backlog + before)
    assert any("no peer can paint" in line for line in world.server.log) is (version == "1.1.0")


@pytest.mark.parametrize(("lag", "on_the_ground"), [(0.0, 1.0), (4.0, 0.5)])
async def test_a5_an_ack_takes_a_value_that_changed_in_flight_as_painted(world, lag, on_the_ground):
    astrid = await start(world, steps=2)
    if lag:
        world.expect_finding("anttrails.changed-in-flight")
        await astrid.set_link(f"delay {lag}s", direction="down")
    await astrid.walk(to=EAST)
    await world.wait(seconds=1.5)
    await walk(world, astrid, to=WEST)
    await world.wait(seconds=15)
    await probe(world, "painted", 1.0)
    assert dirt(world) == pytest.approx(on_the_ground, abs=0.01)


@pytest.mark.parametrize(("version", "asked_for"), [("1.0.0", 1.0), ("1.1.0", 0.3)])
async def test_a6_decay_follows_the_players_from_1_1_0(world, version, asked_for):
    astrid = await start(world, version, Performance_DecaySweepSeconds=5)
    await walk(world, astrid)
    await world.skiptime(seconds=30 * DAY)
    await world.wait(seconds=7)
    counters = world.server.mod("anttrails").counters
    assert counters.dirt(counters.get(MIDDLE)) == pytest.approx(asked_for)
    assert dirt(world) == pytest.approx(0 if version == "1.0.0" else 0.3)


async def test_a6_before_1_1_0_decay_works_in_the_zones_that_the_server_has_loaded(world):
    astrid = await start(
        world, "1.0.0", server={"kind": "host", "at": (1024, 1000)}, Performance_DecaySweepSeconds=5
    )
    await walk(world, astrid)
    await world.skiptime(seconds=15 * DAY)
    await world.wait(seconds=7)
    assert dirt(world) == pytest.approx(0.65, abs=0.01)


@pytest.mark.parametrize(("days", "left"), [(3, 0.25), (6, 0)])
async def test_a6_wear_that_is_not_yet_a_path_fades_away_entirely(world, days, left):
    astrid = await start(world, steps=2, Performance_DecaySweepSeconds=5)
    await walk(world, astrid)
    await world.skiptime(seconds=days * DAY)  # a whole path's worth leaks in 12 days
    await world.wait(seconds=7)
    assert dirt(world) == pytest.approx(left, abs=0.01)


@pytest.mark.parametrize(("version", "left", "saves"), [("1.1.0", 0.08, True), ("1.2.0", 1.0, False)])
async def test_a7_walking_on_a_hoed_path(world, version, left, saves):
    astrid = await start(world, version, steps=25)
    await astrid.hoe(at=MIDDLE)
    world.add_terrain(at=(998, 1024), size=(15, 1))
    await world.settle()
    before = count(world, ZdoWritten, key="TCData")
    await walk(world, astrid)
    await walk(world, astrid, to=WEST)
    await probe(world, "painted", 0.08)
    assert dirt(world) == pytest.approx(left, abs=0.01)
    assert world.terrain(MIDDLE).cleared is (left > 0.5)
    assert (count(world, ZdoWritten, key="TCData") > before) is saves


@pytest.mark.parametrize(("version", "duplicates"), [("1.2.0", 1), ("1.2.1", 0)])
async def test_a8_a_backlog_waits_for_the_zones_own_compiler(world, version, duplicates):
    astrid = await start(world, version, flush=2)
    await astrid.hold(direction="down")  # so that she leaves a backlog
    await walk(world, astrid)
    await astrid.leave()
    await astrid.release()
    await world.wait(seconds=15)
    if duplicates:
        world.expect_finding("anttrails.one-compiler")
        world.allow_finding("world-data-loss")
        world.allow_finding("anttrails.acked-is-painted")
    await astrid.join()
    await world.wait(seconds=15)
    # The first is the one that the untouched zone gets under either version.
    assert count(world, ZdoCreated, prefab="_TerrainCompiler") == 1 + duplicates
    await probe(world, "backlog", 0)
    assert dirt(world) == (0 if duplicates else 1)


async def test_a9_a_longer_flush_interval_saves_less_often_and_sends_fewer_bytes(world):
    astrid = await start(world, at=(996.5, 1000.5))
    for row in range(20):  # a blob of some size
        world.add_terrain(at=(1000, 1030 + row), size=(40 - row, 1), paint={"dirt": row / 20})

    async def cost(flush, z):
        await world.server.set_config("anttrails", "Performance.FlushIntervalSeconds", flush)
        await astrid.teleport(to=(996.5, z))
        await world.wait(seconds=11)
        began = world.now
        await astrid.walk(to=(1046.5, z), speed=2.5)
        await world.wait(seconds=13)
        since = [entry for entry in world.trace if entry.time >= began]
        offers = [e for e in since if e.kind == "RpcInvoked" and e.event.method == "AntTrails_Paint"]
        saves = [e for e in since if e.kind == "ZdoWritten" and e.event.key == "TCData"]
        assert len(saves) == len(offers)
        return len(saves), sum(e.event.size for e in since if isinstance(e.event, MessageSent))

    (often, more), (seldom, fewer) = await cost(1, 1000.5), await cost(10, 1010.5)
    assert (often >= 10, seldom <= 3) == (True, True)
    assert fewer < more - 2000


async def test_a9_a_zones_batch_is_split_at_256_tiles(world):
    await start(world)
    world.add_terrain(at=(1000, 1000))
    await world.wait(seconds=3)
    before = count(world, RpcInvoked, method="AntTrails_Paint")
    counters = world.server.mod("anttrails").counters
    await world.server.act(
        lambda game: [counters.credit((1010 + n % 20, 1030 + n // 20)) for n in range(257)]
    )
    await world.wait(seconds=2)
    assert count(world, RpcInvoked, method="AntTrails_Paint") == before + 2
    await probe(world, "backlog", 0)


async def test_a10_crossings_pool_and_none_is_skipped_or_added(world):
    astrid = await start(world, steps=2)
    bjorn = world.add_peer("bjorn", mods=[AntTrails], at=EAST)
    await bjorn.join()
    await world.wait(seconds=10)
    await probe(world, "crossings", 1, at=WEST)  # standing still
    await walk(world, astrid, speed=20)  # five tiles a sample
    assert dirt(world) == pytest.approx(0.5, abs=0.01)
    await walk(world, bjorn, to=WEST, speed=20)
    assert [dirt(world, (x, 1024)) for x in range(1001, 1010)] == [pytest.approx(1, abs=0.01)] * 9
    await astrid.teleport(to=(1030, 1024))
    await world.wait(seconds=3)
    await probe(world, "crossings", 0, at=(1020, 1024))
    await probe(world, "crossings", 1, at=(1030, 1024))


async def test_a10_cultivated_and_paved_ground_is_left_alone(world):
    astrid = await start(world)
    await astrid.hoe(at=(1003, 1022), tool="cultivate")
    await astrid.hoe(at=(1009, 1022), tool="pave")
    await walk(world, astrid)
    await probe(world, "backlog", 0)
    await world.expect(terrain=(1003, 1024), paint={"dirt": 0, "cultivated": 0.9}, tolerance=0.01)
    await world.expect(terrain=(1009, 1024), paint={"dirt": 0, "paved": 0.9}, tolerance=0.01)
    await world.expect(terrain=(1006, 1024), paint=1)


@pytest.mark.parametrize(("chance", "paint"), [(0, {"dirt": 1, "paved": 0}), (1, {"dirt": 0, "paved": 1})])
async def test_a_much_used_path_turns_to_stone(world, chance, paint):
    astrid = await start(world, Stone_StoneSteps=2, Stone_StoneChance=chance)
    await walk(world, astrid)
    await walk(world, astrid, to=WEST)
    await world.expect(terrain=MIDDLE, paint=paint)


@pytest.mark.parametrize("respect", [True, False])
@pytest.mark.parametrize(
    ("prefab", "radius", "data"), [("piece_workbench", 20, {}), ("guard_stone", 32, {"enabled": True})]
)
async def test_a10_workbench_and_ward_range_is_left_alone(world, prefab, radius, data, respect):
    astrid = await start(world, Eligibility_RespectBuildPrivilege=respect)
    world.add_object("piece", prefab=prefab, at=(1005 + radius, 1024.5), data=data)
    await world.wait(seconds=1)
    await walk(world, astrid)
    assert (dirt(world, (1004, 1024)), dirt(world, (1005, 1024))) == (1, 0 if respect else 1)


@pytest.mark.parametrize(("delete", "crossings"), [(False, 1), (True, 0)])
async def test_a11_counters_are_saved_with_the_world_and_the_paint_outlasts_them(world, delete, crossings):
    astrid = await start(world, steps=2)
    await walk(world, astrid)
    await astrid.leave()
    await world.server.leave()
    if delete:
        del world.server.machine.disk["BepInEx/config/AntTrails/world.trails"]
    await world.server.restart()
    await probe(world, "crossings", crossings)
    assert dirt(world) == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("late", [True, False])
async def test_a8_falls_short_when_paint_overtakes_the_zones_records(world, late):
    """Offers reach one zone further than records do, and the server learns of a move up to 2 s late."""
    astrid = await start(world, "1.2.1", at=(1024 - 170, 1024.5))
    bjorn = world.add_peer("bjorn", mods=[AntTrails], at=(1000.5, 1000.5))
    world.add_terrain(at=(1024, 1030), operations=12)
    world.add_terrain(at=(870, 1030))
    await bjorn.join()
    await world.settle()
    if late:
        world.expect_finding("anttrails.one-compiler", "zone (16, 16)")
        world.allow_finding("world-data-loss")
        await astrid.hold(direction="up")  # stretches those 2 s, so that paint falls in them on every seed
    await astrid.walk(to=(1024 - 150, 1024.5))
    await world.wait(seconds=2)  # time enough for a report, and for the records
    await bjorn.walk(to=(1010.5, 1000.5))
    await world.wait(seconds=2)
    await astrid.release()
    await world.settle()
    assert count(world, ZdoCreated, prefab="_TerrainCompiler", position=(1024, 0, 1024)) == 1 + late


@pytest.mark.parametrize(("other_at", "made"), [((1024, 1000), 2), ((3000, 0), 1)])
async def test_a8_falls_short_when_two_players_share_an_untouched_zone(world, other_at, made):
    """Both are offered the first tile, and both find the area ready and without a compiler."""
    astrid = await start(world, "1.2.1", General_Enabled=False)
    await world.add_peer("bjorn", mods=[AntTrails], at=other_at).join()
    if made == 2:
        world.expect_finding("anttrails.one-compiler")
        world.allow_finding("anttrails.acked-is-painted")
    await world.server.set_config("anttrails", "General.Enabled", True)
    await walk(world, astrid, to=WEST)
    makers = [entry.peer for entry in world.trace.of(ZdoCreated) if entry.event.position == (1024, 0, 1024)]
    assert len(set(makers) - {"server"}) == made
