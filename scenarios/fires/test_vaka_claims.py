"""What Vaka's README says of it, each claim beside its control."""

import math

import pytest

from zdolab.game import FuelBilled
from zdolab.mods import Vaka, VakaFirstCut

HOME, AWAY = (1024, 1024), (-3000, 0)
NAN = float("nan")


def vaka(**settings):
    sections = {"Verbose": "Diagnostics"}
    return Vaka.using(config={f"{sections.get(key, 'Vaka')}.{key}": value for key, value in settings.items()})


async def at_the_fire(world, mods, prefab="fire_pit", fuel=10, **data):
    world.add_server(mods=mods)
    astrid = world.add_peer("astrid", mods=mods, at=HOME, inventory={"Wood": 5})
    fire = world.add_object("fire", prefab=prefab, at=HOME, data={"fuel": fuel, **data})
    await astrid.join()
    await world.settle()
    return astrid, fire


async def be_absent(world, astrid, fire, seconds):
    await astrid.teleport(to=AWAY)
    await world.skiptime(seconds)
    await astrid.teleport(to=fire)
    await world.settle()


def fuel(fire):
    return fire.seen_by("server")["fuel"]


def expect_first_cuts_fault(world, mod):
    if mod is VakaFirstCut:
        world.expect_finding("vaka.live-burning", "fire")


def near(value):
    return pytest.approx(value, abs=0.02)


@pytest.mark.parametrize(("mods", "left"), [([Vaka], 9), ([], 6)], ids=["vaka", "vanilla"])
async def test_v1_an_absence_worth_four_fuel_is_charged_one(world, mods, left):
    astrid, fire = await at_the_fire(world, mods)
    await be_absent(world, astrid, fire, 20_000)
    assert world.trace.of(FuelBilled)[-1].event.seconds / 5000 == near(4)
    assert fuel(fire) == near(left)


@pytest.mark.parametrize(("mod", "left"), [(Vaka, 6), (VakaFirstCut, 9)], ids=["released", "first-cut"])
async def test_v2_a_skip_while_standing_at_the_fire_is_charged_in_full(world, mod, left):
    expect_first_cuts_fault(world, mod)
    _, fire = await at_the_fire(world, [mod])
    await world.skiptime(20_000)
    await world.settle()
    assert fuel(fire) == near(left)


@pytest.mark.parametrize(
    ("mod", "forgiven"), [(Vaka, False), (VakaFirstCut, True)], ids=["released", "first-cut"]
)
async def test_v2_sleep_is_charged_in_full(world, mod, forgiven):
    expect_first_cuts_fault(world, mod)
    astrid, fire = await at_the_fire(world, [mod.using(config={"Vaka.MaxFuelPerAbsence": 0})])
    bed = world.add_object("bed", prefab="bed", at=HOME)
    await astrid.teleport(to=AWAY)
    await world.skiptime(1200)  # to nightfall
    await astrid.teleport(to=fire)
    await world.settle()
    before = fuel(fire), fire.seen_by("server")["lastTime"]
    await astrid.sleep(bed)
    await world.wait(16)
    await world.settle()
    night = (fire.seen_by("server")["lastTime"] - before[1]) / 1e7
    assert night > 500
    assert before[0] - fuel(fire) == near(0 if forgiven else night / 5000)


@pytest.mark.parametrize(
    ("seconds", "enabled", "left"),
    [(200_000, False, 0), (200_000, True, 5), (20_000, False, 5), (20_000, True, 5)],
)
async def test_v3_a_ground_torch(world, seconds, enabled, left):
    astrid, torch = await at_the_fire(world, [vaka(Enabled=enabled)], prefab="piece_groundtorch", fuel=6)
    await be_absent(world, astrid, torch, seconds)
    assert fuel(torch) == near(left)


@pytest.mark.parametrize(("mod", "left"), [(Vaka, 6), (VakaFirstCut, 9)], ids=["released", "first-cut"])
async def test_v8_a_lap_that_loses_the_owner_but_not_the_instance_is_charged_in_full(world, mod, left):
    expect_first_cuts_fault(world, mod)
    astrid, fire = await at_the_fire(world, [mod])
    await astrid.walk(to=(HOME[0] + 128, HOME[1]), speed=10)
    await world.settle()
    assert (fire.seen_by(astrid).owner, fire.seen_by(astrid).instance) == (None, True)
    await world.skiptime(20_000)
    await astrid.walk(to=fire, speed=10)
    await world.settle()
    assert fuel(fire) == near(left)


async def test_v9_a_cap_of_zero_makes_an_absence_free_and_leaves_live_burning_alone(world):
    astrid, fire = await at_the_fire(world, [vaka(MaxFuelPerAbsence=0)])
    await be_absent(world, astrid, fire, 20_000)
    assert fuel(fire) == near(10)
    await world.skiptime(10_000)
    await world.settle()
    assert fuel(fire) == near(8)


async def test_v9_a_nan_cap_falls_back_to_vanilla(world):
    astrid, fire = await at_the_fire(world, [vaka(MaxFuelPerAbsence=NAN)])
    await be_absent(world, astrid, fire, 20_000)
    assert fuel(fire) == near(6)


class Unguarded(Vaka):
    def limit_absence(self, call):
        if self.is_absence(call.instance, call.result):
            call.result = self.max_fuel.value  # C#'s Math.Min(away, NaN) is NaN


async def test_v9_unguarded_a_nan_cap_stores_fuel_that_no_refuelling_cures(world):
    world.expect_finding("not-a-number", "fire")
    astrid, fire = await at_the_fire(world, [Unguarded.using(config={"Vaka.MaxFuelPerAbsence": NAN})])
    await astrid.add_fuel(fire, count=3)
    await world.settle()
    assert math.isnan(fuel(fire))
    assert astrid.inventory == {"Wood": 2}


@pytest.mark.parametrize(("company", "lost"), [(False, 0), (True, 0.12)], ids=["empty", "someone-stays"])
async def test_v10_logging_off_an_empty_server_costs_nothing(world, company, lost):
    astrid, fire = await at_the_fire(world, [])
    if company:
        await world.add_peer("bjorn", at=AWAY).join()
    await astrid.leave()
    await world.wait(600)
    await astrid.join()
    await world.settle()
    assert fuel(fire) == near(10 - lost)


@pytest.mark.parametrize(
    ("fire", "seconds", "line"),
    [
        ({}, 20_000, "worth 4.00, charged 1.00"),
        ({}, 2_500, "worth 0.50, charged 0.50"),
        ({"state": 2}, 20_000, None),
        ({"fuel": 0}, 20_000, None),
        ({"prefab": "fire_pit_haldor"}, 20_000, None),
        # Cover is first tested 4 s after waking, so the catch-up of an owner who returns sees a lit fire.
        ({"covered": True}, 20_000, "worth 4.00, charged 1.00"),
    ],
    ids=["capped", "uncapped", "switched-off", "empty", "infinite", "covered"],
)
async def test_v11_verbose_logs_one_line_a_catch_up(world, fire, seconds, line):
    astrid, fire = await at_the_fire(world, [vaka(Verbose=True)], **fire)
    await be_absent(world, astrid, fire, seconds)
    lines = [text for text in astrid.log if text.startswith("fire_pit")]
    assert [text.partition(" s, ")[2] for text in lines] == ([line] if line else [])
