"""C# mods that take over a part of the game, or use it as the game itself never does."""

import warnings

import pytest

import zdolab

pytestmark = pytest.mark.zdolab(detectors=False)

HERE = (1000, 1000)


@pytest.fixture(scope="module")
def mods(dotnet, mods_folder):
    with warnings.catch_warnings(action="ignore"):
        return {mod.guid.partition(".")[2]: mod for mod in zdolab.load_mods(mods_folder / "Overhauls")}


@pytest.fixture
def gaps(world):
    return lambda: [entry.event.name for entry in world.trace if entry.kind == "GapReached"]


@pytest.fixture
def camp(world, mods):
    """Gives a way to call Astrid's probes, beside a boar, a fire and a chest."""

    async def camp():
        world.add_server()
        astrid = world.add_peer("astrid", mods=[mods["probes"]], at=HERE)
        for prefab in ("Boar", "piece_chest_wood"):
            world.add_object(prefab, prefab=prefab, at=HERE)
        world.add_object("fire", prefab="fire_pit", at=HERE, data={"fuel": 2})
        await astrid.join()
        await world.settle()
        return lambda name, *arguments: astrid.mod(mods["probes"]).call(f"Probes.{name}", *arguments)

    return camp


async def test_a_mod_can_run_the_zone_ticks_itself(world, mods, gaps):
    server = world.add_server(mods=[mods["zones"]])
    astrid = world.add_peer("astrid", at=HERE)
    await astrid.join()

    await world.expect(peer=server, member="Zones.ticks", equals=world.now * 10, tolerance=3)
    await world.expect(peer=server, member="Zones.loaded", equals=len(astrid.game.zone_system.zones))
    assert server.game.zone_system.is_zone_loaded((16, 16))

    await astrid.leave()
    await world.expect(peer=server, member="Zones.loaded", equals=0, eventually=20)
    assert gaps() == []


@pytest.mark.parametrize(("is_reading", "status"), [(True, "Connected"), (False, "Connecting")])
async def test_what_a_patch_leaves_in_the_send_queue_is_what_travels(world, mods, gaps, is_reading, status):
    server = world.add_server(mods=[mods["mirror"]])
    astrid = world.add_peer("astrid", mods=[mods["mirror"]])
    if not is_reading:
        server.mod(mods["mirror"]).call("Mirror.StopReading")

    await astrid.join(expect=status, until="connected", timeout=3)
    assert gaps() == []


async def test_a_creature_fuels_a_fire_from_its_own_inventory(world, camp, gaps):
    probe = await camp()

    for wood, fuel in ((0, 2), (1, 3)):
        assert probe("FuelAsBoar", wood) is bool(wood)
        await world.wait(1)
        await world.expect(object="fire", key="fuel", equals=fuel, tolerance=0.1)
    assert gaps() == []


async def test_a_creature_where_a_rule_knows_only_players_is_a_gap(camp, gaps):
    probe = await camp()

    with pytest.raises(Exception, match="zdolab lacks"):
        probe("OpenAsBoar")
    assert gaps() == ["Container.Interact(Humanoid, bool, bool) for a creature"]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ("ClearSector", "ZDOMan.m_objectsBySector"),
        ("FillSector", "ZDOMan.m_objectsBySector"),
        ("ClearZones", "ZoneSystem.m_zones"),
    ],
)
async def test_changing_a_table_that_is_only_a_copy_is_a_gap(camp, gaps, change, field):
    probe = await camp()
    count = probe("CountSector")
    assert count >= 4 and gaps() == []

    probe(change)
    assert gaps() == [f"changing {field}"]


async def test_a_server_is_open_and_unlisted(world, mods, gaps):
    server = world.add_server(kind="host", mods=[mods["probes"]])
    astrid = world.add_peer("astrid", mods=[mods["probes"]])
    await astrid.join(until="connected")

    assert server.mod(mods["probes"]).call("Probes.Hosting") == [True, False, False]
    assert astrid.mod(mods["probes"]).call("Probes.Hosting") == [False, False, False]
    assert gaps() == []


def test_a_config_file_has_the_lock_that_mods_take(world, mods, gaps):
    assert world.add_server(mods=[mods["probes"]]).mod(mods["probes"]).call("Probes.HasLock")
    assert gaps() == []


@pytest.mark.parametrize("like", ["piece_chest_wood", "Wood"])
@pytest.mark.parametrize("bundled", [True, False])
def test_the_game_lists_no_prefab_that_is_still_in_a_mods_bundle(mods, tmp_path, like, bundled):
    (path := tmp_path / "listed.yaml").write_text(
        f"""
format: 1
server: {{mods: [overhaul.probes]}}
prefabs: {{crate: {{like: {like}, bundled: {bundled}}}}}
steps:
  - {{do: expect, peer: server, member: Probes.IsListed, args: [crate], equals: {not bundled}}}
""",
        encoding="utf-8",
    )
    assert zdolab.run_scenario(path, mods=[mods["probes"]]).failures == []
