"""The guarantee: every tile that the server counts as painted is painted."""

import pytest

from zdolab.events import Marked
from zdolab.mods import AntTrails

START, END = (1000.5, 1024.5), (1030.5, 1024.5)
TRAIL = [(x, 1024) for x in range(1000, 1031)]
BESIDE_THE_TRAIL = (1024 - 128, 1024)  # near enough to load its ground, too far to own it


def anttrails(version):
    return AntTrails.using(
        version=version, config={"Formation.StepsToPath": 1, "Performance.FlushIntervalSeconds": 1}
    )


def counted_tiles(world):
    counters = world.server.mod("anttrails").counters
    return [tile for tile in TRAIL if (wear := counters.get(tile)) and wear.painted > 0.9]


def counted_and_painted(world):
    counted = counted_tiles(world)
    return len(counted), sum(world.terrain(tile).paint["dirt"] > 0.9 for tile in counted)


async def walk_while_the_painter(world, mishap, version, link, **server):
    """Astrid owns the zone's compiler, and so paints what Bjorn walks."""
    mod = anttrails(version)
    world.add_server(mods=[mod], **server)
    astrid = world.add_peer("astrid", mods=[mod], at=(1024, 1010), link=link)
    bjorn = world.add_peer("bjorn", mods=[mod], at=START, link=link)
    compiler = world.add_terrain(at=(1024, 1000))
    await astrid.join(until="connected")
    await world.until(lambda: compiler.seen_by(world.server).owner is astrid, seconds=10)
    await bjorn.join()
    await world.wait(seconds=1)  # for the first sample of where he stands
    assert compiler.seen_by(world.server).owner is astrid

    async def befall():
        if mishap == "leaves":
            await astrid.teleport(to=(-3000, 0))
        elif mishap == "crashes":
            await astrid.freeze(seconds=4)  # so that she dies with offers in hand
            await astrid.crash()

    await world.together(befall, lambda: bjorn.walk(to=END))
    # A crash takes 30 s to notice, and an unacked tile is offered again after 15 s.
    await world.until(lambda: counted_tiles(world) == TRAIL, seconds=60, every=2)
    await world.settle()
    assert compiler.seen_by(world.server).owner is (astrid if mishap == "stays" else bjorn)
    return counted_and_painted(world)


@pytest.mark.parametrize("mishap", ["stays", "leaves", "crashes"])
async def test_with_acks_every_tile_is_painted(world, link, mishap):
    assert await walk_while_the_painter(world, mishap, "1.2.2", link) == (len(TRAIL), len(TRAIL))


@pytest.mark.parametrize("mishap", ["leaves", "crashes"])
async def test_without_acks_tiles_count_as_painted_and_are_not(world, link, mishap):
    world.expect_finding("anttrails.acked-is-painted")
    world.allow_finding("dropped-message")
    counted, painted = await walk_while_the_painter(
        world, mishap, "1.0.0", link, kind="host", at=BESIDE_THE_TRAIL
    )
    assert painted < counted == len(TRAIL)
    (finding,) = [each for each in world.findings if each.kind == "anttrails.acked-is-painted"]
    marks = [entry for entry in world.trace.of(Marked) if entry.event.details["zone"] == "(16, 16)"]
    assert finding.evidence[0] in marks[:-1]  # the batch of the first lost tile, and not the latest


@pytest.mark.parametrize(("kind", "painted"), [("dedicated", 0), ("host", len(TRAIL))])
async def test_1_0_0_paints_only_where_the_server_has_ground(world, link, kind, painted):
    mod = anttrails("1.0.0")
    server = world.add_server(kind=kind, mods=[mod], at=(1024, 1010) if kind == "host" else None)
    bjorn = world.add_peer("bjorn", mods=[mod], at=START, link=link)
    await bjorn.join()
    await world.wait(seconds=1)
    await bjorn.walk(to=END, speed=20)
    await world.wait(seconds=5)
    assert counted_and_painted(world) == (painted, painted)
    assert server.mod("anttrails").backlog() == len(TRAIL) - painted


async def test_a_crash_between_the_ack_and_the_next_send_round_loses_the_paint(world):
    """The ack leaves at once, and the compiler's record with the next send round, up to 67 ms later."""
    mod = anttrails("1.2.2")
    world.add_server(mods=[mod])
    astrid = world.add_peer("astrid", mods=[mod], at=START)
    world.expect_finding("anttrails.acked-is-painted")
    await astrid.join()
    await world.until(lambda: world.terrain(START, seen_by=astrid).cleared, seconds=5, every=0.001)
    await astrid.crash()
    await world.wait(seconds=1)
    assert counted_and_painted(world) == (1, 0)
