import pytest

from zdolab import BadInput, Scenario, run_scenario
from zdolab.game import Location, LocationProxy, Placement, Vector3
from zdolab.mods import Mod

CAMP = (1024, 1024)


def count(world, prefab):
    return len(world.server.game.zdo_man.get_all_zdos_with_prefab(prefab))


async def test_a_ghost_zone_makes_the_records_and_keeps_nothing_else(world):
    server, astrid = world.add_server(), world.add_peer("astrid", at=(824, 1024))
    world.add_location("hut", "Hut", at=CAMP, contents={"fire": {"prefab": "fire_pit", "at": (2, 0)}})
    fire = world.object("fire")
    assert not fire.seen_by(server)
    await astrid.join()
    await world.wait(seconds=30)
    view = fire.seen_by(server)
    assert (view.owner, view.instance, view.position, view["fuel"]) == (server, False, (1026, 0, 1024), 1)
    assert server.game.assets.references() == {}


async def test_a_location_is_generated_once_across_restarts(world):
    host = world.add_server(kind="host", at=(5000, 0))
    camp = world.add_location("camp", "GoblinCamp2", at=CAMP)
    for _ in range(2):
        await host.restart()
        await world.settle()
        await host.teleport(to=camp)
        await world.settle()
        assert (count(world, "bonfire"), count(world, "Goblin")) == (1, 1)
    assert host.component_of(camp, LocationProxy).spawned


async def test_leaving_while_the_asset_loads_lets_go_of_it(world):
    world.configure(settings={"asset_load_seconds": 20})
    server, astrid = world.add_server(), world.add_peer("astrid", at=(1024 - 128, 1024))
    camp = world.add_location("camp", "GoblinCamp2", at=CAMP)
    await astrid.join()
    await world.eventually(lambda: camp.seen_by(astrid).instance, seconds=30)
    assert astrid.game.zone_system.loading
    await astrid.teleport(to=(5000, 0))
    assert (astrid.game.zone_system.loading, astrid.game.assets.references()) == ({}, {})
    await server.leave()
    assert server.game.assets.references() == {}


async def test_a_spawner_waits_for_a_player_within_60_m(world):
    host = world.add_server(kind="host", at=(1024 - 61, 1024))
    spawner = world.add_object("spawner", "Spawner_Goblin", at=CAMP)
    await world.wait(seconds=20)
    assert (spawner.seen_by(host).owner, count(world, "Goblin")) == (host, 0)
    await host.walk(to=(1024 - 59, 1024))
    await world.wait(seconds=20)
    assert count(world, "Goblin") == 1


class Towers(Mod):
    prefabs = (Location("Tower", [Placement("piece_walltorch", Vector3(1, 0, 0), {"fuel": 3})]),)


async def test_a_mods_location_is_missing_where_the_mod_is(world):
    world.add_server(mods=[Towers])
    astrid, bjorn = world.add_peer("astrid", mods=[Towers], at=CAMP), world.add_peer("bjorn", at=CAMP)
    world.add_location("tower", "Tower", at=CAMP)
    await astrid.join()
    await bjorn.join()
    await world.expect(object="tower.piece_walltorch", seen_by=bjorn, key="fuel", equals=3, tolerance=0.01)
    missing = [any("Missing location" in line for line in peer.log) for peer in (astrid, bjorn)]
    assert missing == [False, True]


@pytest.mark.parametrize("plan", [b"{", b'{"format": 2}', b'{"format": 1, "locations": [[1]]}'])
async def test_an_unreadable_plan_is_logged(world, plan):
    server = world.add_server()
    server.machine.disk["worlds/locations.json"] = plan
    await server.restart()
    assert any("Cannot read worlds/locations.json" in line for line in server.log)


@pytest.mark.parametrize(
    ("second", "why"),
    [
        ({"location": "GoblinCamp", "at": [0, 2000]}, "did you mean 'GoblinCamp2'"),
        ({"location": "GoblinCamp2", "at": [1030, 1030]}, "already has a location"),
        ({"location": "bonfire", "at": [0, 2000], "contents": {}}, "bonfire is taken"),
        ({"location": "Hut", "at": [0, 2000], "contents": {"camp": {"prefab": "Wood"}}}, "labelled 'camp'"),
        ({"location": "Hut", "at": [0, 2000], "contents": {"x": {"prefab": "Wod"}}}, "did you mean 'Wood'"),
    ],
)
def test_a_bad_location_is_refused(second, why):
    locations = {"camp": {"location": "GoblinCamp2", "at": list(CAMP)}, "second": second}
    with pytest.raises(BadInput, match=why):
        run_scenario(Scenario({"format": 1, "locations": locations, "steps": []}))
