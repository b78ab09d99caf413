"""The guarantee: arriving at a busy base makes no second terrain compiler."""

import pytest

from zdolab.events import ZdoCreated
from zdolab.game import CompilerRemoved
from zdolab.mods import AntTrails

BASE, ROAD = (1024, 1024), (1000, 1000)


async def arrive_at_a_busy_base(world, version, game, link):
    """Astrid keeps paint flowing, and owns a compiler with 100 paved cells, as Bjorn logs in beside her."""
    world.configure(game=game)
    mod = AntTrails.using(
        version=version, config={"Formation.StepsToPath": 1, "Performance.FlushIntervalSeconds": 1}
    )
    world.add_server(mods=[mod])
    astrid = world.add_peer("astrid", mods=[mod], at=(1000.5, 1024.5), link=link)
    # His ground takes over 5 s to load, so that a bad link cannot delay the paint past the race.
    bjorn = world.add_peer("bjorn", mods=[mod], at=BASE, link=link, settings={"terrain_build_seconds": 0.2})
    world.add_terrain(at=ROAD, size=(10, 10), paint="paved", operations=12)
    world.add_objects("wood_floor", count=20, around=BASE)
    await astrid.join()
    await world.settle()
    await world.together(lambda: astrid.walk(to=(1032.5, 1024.5), speed=4), bjorn.join)
    await world.settle()
    return [entry.peer for entry in world.trace.of(ZdoCreated) if entry.mod == "anttrails"]


@pytest.mark.parametrize("game", ["1.0.12", "1.0.21"])
async def test_1_2_1_makes_no_duplicate(world, link, game):
    assert await arrive_at_a_busy_base(world, "1.2.1", game, link) == []
    assert not world.trace.of(CompilerRemoved)
    await world.expect(terrain=ROAD, compilers=1, operations=12, paint={"paved": 1})


@pytest.mark.parametrize(("game", "paved"), [("1.0.12", 0), ("1.0.21", 1)])
async def test_1_2_0_makes_one_and_up_to_1_0_15_it_erases_the_zone(world, link, game, paved):
    world.expect_finding("anttrails.one-compiler")
    for kind in ("world-data-loss", "anttrails.acked-is-painted"):
        world.allow_finding(kind)
    assert "bjorn" in await arrive_at_a_busy_base(world, "1.2.0", game, link)
    await world.expect(terrain=ROAD, operations=12 * paved, paint={"paved": paved})
    lost = max(entry.event.cells for entry in world.trace.of(CompilerRemoved) if entry.event.destroyed)
    assert (lost >= 100) is (not paved)
