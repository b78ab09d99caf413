import pytest

from zdolab import StepFailed
from zdolab.game import BaseArea, CraftingStation, Vector3


async def test_a_smelter_makes_a_bar_in_30_seconds_from_two_coal(world, camp):
    server, _, bjorn = camp.cast(inventory={"Coal": 3, "CopperOre": 2, "Stone": 1})
    smelter = camp.add("smelter")
    await camp.gather()

    assert await bjorn.add_ore(smelter, "Stone") == 0
    assert await bjorn.add_ore(smelter, "CopperOre", count=3) == 2
    assert await bjorn.add_fuel(smelter, count=3) == 3
    await world.wait(seconds=28)
    assert await bjorn.pick_up() == {}
    await world.wait(seconds=40)
    assert await bjorn.pick_up() == {"Copper": 1}

    view = smelter.seen_by(server)
    assert (view["queued"], view["bakeTimer"], view["fuel"]) == (1, 15, pytest.approx(0, abs=1e-3))
    await world.settle()
    assert camp.found("item-ledger") == []


@pytest.mark.parametrize(("away", "bars"), [(95, 3), (100_000, 120)])
async def test_a_smelter_catches_up_an_hour_at_most(world, camp, away, bars):
    server, astrid, _ = camp.cast(time=200_000)
    queue = {f"item{index}": {"string": "TinOre"} for index in range(130)}
    smelter = camp.add("smelter", data={"fuel": 300, "queued": 130, **queue}, last_updated=-away)
    await astrid.join()
    await world.wait(seconds=1)

    assert smelter.seen_by(server)["queued"] == 130 - bars


@pytest.mark.parametrize(("user", "queued"), [("astrid", 10), ("bjorn", 14)])
async def test_only_the_users_copy_limits_the_ore(world, camp, user, queued):
    server, *_ = camp.cast(inventory={"TinOre": 14}, link="delay 200ms")
    smelter = camp.add("smelter")
    await camp.gather()

    await world[user].add_ore(smelter, "TinOre", count=14)
    await world.wait(seconds=2)

    assert smelter.seen_by(server)["queued"] == queued


async def test_a_windmill_keeps_its_flour_until_emptied(world, camp):
    _, astrid, _ = camp.cast(inventory={"Barley": 5})
    mill = camp.add("windmill")
    await astrid.join()
    await astrid.add_ore(mill, "Barley", count=5)
    await world.wait(seconds=25)

    assert await astrid.pick_up() == {}
    assert await astrid.collect(mill)
    assert await astrid.pick_up() == {"BarleyFlour": 2}


@pytest.mark.parametrize(("seconds", "result"), [(20, {}), (30, {"CookedMeat": 1}), (9000, {"Coal": 1})])
async def test_cooking_applies_the_whole_gap(world, camp, seconds, result):
    _, astrid, _ = camp.cast(inventory={"RawMeat": 3})
    camp.add("fire_pit", data={"fuel": 10})
    spit, cold = camp.add("piece_cookingstation"), camp.add("piece_cookingstation", "cold", at=(1004, 1000))
    await astrid.join()

    assert await astrid.cook(cold, "RawMeat") == 0
    assert await astrid.cook(spit, "RawMeat", count=3) == 2
    await world.skiptime(seconds=seconds)
    await world.wait(seconds=3.2)
    await astrid.collect(spit)

    assert await astrid.pick_up() == result


@pytest.mark.parametrize(("x", "pieces"), [(1000, 1), (1140, 2)])
async def test_an_unowned_cooking_station_serves_on_every_instance(world, camp, x, pieces):
    server, astrid, _ = camp.cast()
    spit = camp.add("piece_cookingstation", at=(x, 1000), data={"slot0": "CookedMeat", "slotstatus0": 1})
    await camp.gather()

    await astrid.collect(spit)
    await world.wait(seconds=1)

    assert len(server.game.zdo_man.get_all_zdos_with_prefab("CookedMeat")) == pieces


async def test_a_stations_base_area_widens_only_once_it_is_asked(world, camp):
    _, astrid, bjorn = camp.cast()
    bench = camp.add("piece_workbench")
    for label, prefab, x in (("a", 1, 1002), ("twin", 1, 1003), ("b", 2, 1002), ("far", 3, 1010)):
        camp.add(f"piece_workbench_ext{prefab}", label, at=(x, 1000))
    await camp.gather()
    edge = Vector3(1027, 50, 1000)
    assert not BaseArea.covers(astrid.game, edge)

    await astrid.interact(bench)

    assert astrid.component_of(bench, CraftingStation).base_radius == 28
    assert BaseArea.covers(astrid.game, edge) and not BaseArea.covers(bjorn.game, edge)


async def test_crafting_is_a_recipe(world, camp):
    _, astrid, _ = camp.cast(inventory={"Wood": 10})
    await astrid.join()

    await astrid.craft(uses={"Wood": 8}, makes={"ArrowWood": 20})
    with pytest.raises(StepFailed, match="lacks 8 Wood"):
        await astrid.craft(uses={"Wood": 8}, makes={"ArrowWood": 20})
    await world.settle()

    assert astrid.inventory == {"Wood": 2, "ArrowWood": 20}
    assert camp.found("item-ledger") == []


@pytest.mark.parametrize(("user", "wood"), [("astrid", 8), ("bjorn", 5)])
async def test_a_non_owner_can_overfeed_a_fire_and_lose_the_wood(world, camp, user, wood):
    server, *_ = camp.cast(inventory={"Wood": 10}, link="delay 100ms")
    fire = camp.add("fire_pit", data={"fuel": 8})
    await camp.gather()

    await world[user].add_fuel(fire, count=5)
    await world.settle()

    assert fire.seen_by(server)["fuel"] == pytest.approx(10, abs=0.01)
    assert world[user].inventory == {"Wood": wood}
    assert camp.found("item-ledger") == [("note", "Wood")] * (user == "bjorn")


async def test_fires_that_do_not_burn(world, camp):
    server, astrid, _ = camp.cast()
    states = {"lit": {}, "off": {"state": 2}, "covered": {"covered": True}, "sunk": {"underwater": True}}
    fires = [camp.add("fire_pit", label, data={"fuel": 10, **data}) for label, data in states.items()]
    fires.append(camp.add("fire_pit_haldor", data={"fuel": 10}))
    await astrid.join()
    await world.wait(seconds=5)

    await world.skiptime(seconds=10_000)
    await world.settle()

    assert [round(fire.seen_by(server)["fuel"]) for fire in fires] == [8, 10, 10, 10, 10]
