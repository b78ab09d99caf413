from pathlib import Path

import pytest
import yaml

import zdolab
from zdolab.fuzz import fuzz, shrink

HERE = Path(__file__).parent
HOME = (1000, 1000)


@pytest.fixture(params=["buggy", "fixed"])
def form(request):
    return request.param


@pytest.fixture
def feeder(form):
    return zdolab.load_mod(HERE / form)


async def test_alone_both_forms_work(world, feeder):
    server = world.add_server()
    astrid = world.add_peer("astrid", mods=[feeder], at=HOME)
    fire = world.add_object("fire", prefab="fire_pit", at=HOME, data={"fuel": 5})
    chest = world.add_object("chest", prefab="piece_chest_wood", at=HOME, items={"Wood": 20})

    await astrid.join()
    await world.wait(15)
    await world.settle()

    assert fire.seen_by(server)["fuel"] == pytest.approx(10, abs=0.05)
    assert chest.seen_by(server).items == {"Wood": 15}


async def test_while_another_player_has_the_chest_open(world, form, feeder):
    server = world.add_server()
    astrid = world.add_peer("astrid", mods=[feeder], at=HOME, link="delay 100ms")
    bjorn = world.add_peer("bjorn", mods=[feeder], at=HOME, link="delay 100ms", inventory={"Wood": 20})
    fire = world.add_object("fire", prefab="fire_pit", at=HOME, data={"fuel": 5})
    chest = world.add_object("chest", prefab="piece_chest_wood", at=HOME)
    await astrid.join()
    await bjorn.join()
    await world.settle()
    assert fire.seen_by(server).owner is astrid

    await bjorn.open(chest)
    await bjorn.put(chest, "Wood", 20)
    await world.wait(10)

    if form == "buggy":
        world.expect_finding("owner-taken-in-use", "chest")
        assert chest.seen_by(server).owner is astrid
        return
    assert chest.seen_by(server).owner is bjorn
    await bjorn.close()
    await world.wait(15)
    assert chest.seen_by(server).items == {"Wood": 15}


def test_the_fuzzer_finds_and_shrinks_the_bug_only_in_the_buggy_form(form, feeder):
    base = yaml.safe_load((HERE / "base.yaml").read_text(encoding="utf-8"))
    # Few moves keep this test quick. `zdolab fuzz base.yaml --mod buggy` uses them all.
    scenario = zdolab.Scenario(base | {"fuzz": {"moves": ["open", "close", "put", "take"], "episodes": 3}})

    failures = fuzz(scenario, mods=[feeder], runs=8, shrink=False).failures

    assert bool(failures) == (form == "buggy")
    for failure in failures[:1]:
        assert shrink(failure.scenario, mods=[feeder]).steps <= 6
