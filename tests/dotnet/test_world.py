import pytest

from zdolab.game import TerrainData, Vector3

HOME = (1000, 1000)


@pytest.fixture
def call(world, probes):
    """Calls a method of the probe on astrid, in one of her frames."""
    mod = probes["world"]
    return lambda *request: world["astrid"].act(lambda game: world["astrid"].mod(mod).call(*request))


async def arrive(world, probes):
    server = world.add_server()
    await world.add_peer("astrid", mods=[probes["world"]], at=HOME).join()
    return server


@pytest.mark.zdolab(detectors=False)
async def test_a_chests_inventory(world, probes, call):
    server = await arrive(world, probes)
    chest = world.add_object("chest", prefab="piece_chest_wood", at=HOME, items={"Wood": 10})
    await world.settle()
    assert (await call("Workings.Count", "$item_wood"), await call("Workings.Count", "Wood")) == (10, 0)

    await call("Workings.Craft")
    await world.settle()
    assert chest.seen_by(server).items == {"Wood": 6, "Coal": 2}
    assert await call("Workings.changes") == 3


@pytest.mark.zdolab(detectors=False)
async def test_a_smelter(world, probes, call):
    server = await arrive(world, probes)
    smelter = world.add_object("smelter", prefab="smelter", at=HOME)
    await world.settle()
    assert await call("Workings.Smelt") == "$item_coal 1/10"
    await world.settle()
    assert smelter.seen_by(server)["item0"] == "CopperOre"


@pytest.mark.parametrize("flagged", [True, False])
async def test_terrain_keeps_only_cells_flagged_as_modified(world, probes, call, flagged):
    server = await arrive(world, probes)
    assert await call("Workings.Pave", Vector3(1000, 0, 1001), flagged) == flagged
    await world.settle()

    (record,) = server.game.zdo_man.get_all_zdos_with_prefab("_TerrainCompiler")
    data, index = TerrainData.of(record), 9 * 65 + 8
    assert (data.paint, data.heights) == (({index: (0, 0, 1, 1)}, {index: (2, 0)}) if flagged else ({}, {}))


def test_calling_what_is_not_there(world, probes):
    server = world.add_server(mods=[probes["world"]])
    with pytest.raises(Exception, match=r"Probes has no Workings\.Nothing"):
        server.mod(probes["world"]).call("Workings.Nothing")


@pytest.mark.parametrize(
    ("version", "status"), [("1.2.9", "Connected"), ("1.3.0", "ErrorVersion"), (None, "ErrorVersion")]
)
async def test_jotunns_compatibility_attribute(world, probes, version, status):
    world.add_server(mods=[probes["jotunn"]])
    astrid = world.add_peer("astrid", mods=[probes["jotunn"].using(version=version)] if version else [])
    await astrid.join(expect=status)
    assert astrid.refused_by == ([] if status == "Connected" else ["jotunn"])


async def test_jotunns_synced_config_and_custom_rpc(world, probes, said):
    mod = probes["jotunn"]
    world.add_server(mods=[mod.using(config={"A.Rate": 7, "A.Local": 7})])
    astrid = world.add_peer("astrid", mods=[mod])
    await astrid.join()
    await world.wait(3)
    assert said(astrid, "synced") == ["True|7"]
    assert astrid.config(mod, "A.Local") == 1
    assert said(astrid, "echo") == ["300000|False"]
