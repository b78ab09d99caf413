"""The C# fuel cap beside the Python model of Vaka: in each case both must leave the same fuel."""

from pathlib import Path

import pytest

import zdolab
from zdolab.mods import Vaka

HOME, AWAY = (1000, 1000), (-3000, 0)


@pytest.fixture(scope="module")
def fuel_cap():
    return zdolab.load_mod(Path(__file__).parent)


def fuel_left(
    mod, *, on=("server", "astrid"), prefab="fire_pit", fuel=10, skip=20_000, leaves=True, returns="astrid"
):
    world = zdolab.World(detectors=False)
    server = world.add_server(mods=[mod] if "server" in on else [])
    astrid = world.add_peer("astrid", mods=[mod] if "astrid" in on else [], at=HOME)
    bjorn = world.add_peer("bjorn", at=(3000, 0), link="delay 80ms 20ms loss 2%")
    fire = world.add_object("fire", prefab=prefab, at=HOME, data={"fuel": fuel})

    async def play():
        await world.together(astrid.join, bjorn.join)
        await world.settle()
        if leaves:
            await astrid.teleport(to=AWAY)
        await world.skiptime(seconds=skip)
        if leaves:
            await world[returns].teleport(to=fire)
        await world.settle()

    world.run(play)
    return fire.seen_by(server)["fuel"]


TORCH = {"prefab": "piece_groundtorch", "fuel": 6}


@pytest.mark.parametrize(
    ("case", "enabled", "expected"),
    [
        pytest.param({}, True, 9, id="an absence costs one"),
        pytest.param({"leaves": False}, True, 6, id="standing there costs it all"),
        pytest.param(TORCH | {"skip": 200_000}, True, 5, id="a torch outlasts a long absence"),
        pytest.param(TORCH | {"skip": 200_000}, False, 0, id="but not when disabled"),
        pytest.param(TORCH, True, 5, id="a short absence is under the cap"),
        pytest.param(TORCH, False, 5, id="so disabling changes nothing"),
        pytest.param({"returns": "bjorn"}, True, 6, id="a player without the mod pays for everyone"),
        pytest.param({"on": ["server"]}, True, 6, id="on the server alone it does nothing"),
    ],
)
def test_it_leaves_the_same_fuel_as_the_model(fuel_cap, case, enabled, expected):
    fuel = fuel_left(fuel_cap.using(config={"General.Enabled": enabled}), **case)
    assert fuel == pytest.approx(expected, abs=0.05)
    assert fuel == fuel_left(Vaka.using(config={"Vaka.Enabled": enabled}), **case)


async def test_the_cap_can_be_changed_while_playing(world, fuel_cap):
    server = world.add_server()
    astrid = world.add_peer("astrid", mods=[fuel_cap], at=AWAY)
    fire = world.add_object("fire", prefab="fire_pit", at=HOME, data={"fuel": 10}, last_updated=2040)

    await astrid.join()
    await astrid.set_config(fuel_cap, "General.MaxFuel", 2.5)
    await world.skiptime(seconds=20_000)
    await astrid.teleport(to=fire)
    await world.settle()

    assert fire.seen_by(server)["fuel"] == pytest.approx(7.5, abs=0.05)
