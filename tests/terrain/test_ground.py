import gzip

import pytest

from zdolab import BadInput, ExpectationFailed, StepFailed
from zdolab.events import HandlerFailed, RpcInvoked
from zdolab.game import CompilerRemoved, Heightmap, TerrainComp, TerrainOp, Vector3

HOME = (1024, 1024)


async def two_players(world):
    world.add_server()
    astrid, bjorn = world.add_peer("astrid", at=HOME), world.add_peer("bjorn", at=HOME)
    await astrid.join()
    await bjorn.join()
    await world.settle()
    return astrid, bjorn


@pytest.mark.parametrize(
    ("game", "rpc", "version"),
    [
        ("0.221", "ApplyOperation", 1),
        ("1.0.21", "RPC_ApplyOperation", 1),
        ("1.0.30", "RPC_ApplyOperation", 2),
    ],
)
async def test_a_stroke_goes_through_the_owner_to_everyone(world, game, rpc, version):
    world.configure(game=game)
    astrid, bjorn = await two_players(world)
    await astrid.hoe()
    await world.settle()
    await bjorn.hoe(at=(1034, 1024), tool="pave")
    await bjorn.hoe(at=(1014, 1024), tool="raise")
    await world.settle()

    for peer in world.peers.values():
        assert world.terrain(HOME, seen_by=peer).paint["dirt"] == 1
        assert world.terrain((1034, 1024), seen_by=peer).paint["paved"] == 1
        assert world.terrain((1014, 1024), seen_by=peer).height == 1
    await world.expect(terrain=(1024, 1030), compilers=1, operations=3, cleared=False, paint=0)
    assert Heightmap.find_heightmap(bjorn.game, Vector3(1024, 0, 1024)).is_cleared(Vector3(1024, 0, 1024))
    assert rpc in {entry.event.method for entry in world.trace.of(RpcInvoked)}
    (record,) = TerrainComp.records_in(world.server.game, (16, 16))
    assert gzip.decompress(record.get_bytes("TCData"))[0] == version
    assert not world.trace.of(HandlerFailed)


async def test_a_stroke_on_a_corner_edits_four_zones_and_height_is_limited(world):
    host = world.add_server(kind="host", at=(1056, 1056))
    await world.settle()
    for _ in range(10):
        await host.hoe(tool="raise")
    for point in [(1055, 1055), (1056, 1055), (1055, 1056), (1056, 1056)]:
        await world.expect(terrain=point, compilers=1, operations=10, height=8)
    await host.hoe(tool="level")
    await world.expect(terrain=(1056, 1056), height=0)
    with pytest.raises(StepFailed, match="no ground loaded"):
        await host.hoe(at=(5000, 0))


async def test_only_the_owner_saves(world):
    _, bjorn = await two_players(world)
    world.add_terrain(at=HOME, size=(2, 2))
    await world.settle()
    compiler = TerrainComp.find_terrain_compiler(bjorn.game, Vector3(1024, 0, 1024))
    compiler.data.paint.clear()
    compiler.save()
    assert world.terrain(HOME, seen_by=bjorn).cells == 4


def make_duplicate(game):
    game.znet_scene.instantiate("_TerrainCompiler", Vector3(1024, 0, 1024))


@pytest.mark.parametrize(
    ("game", "operations", "ties", "cells"),
    [
        ("0.221", 5, "earlier", 0),
        ("1.0.12", 5, "earlier", 0),
        ("1.0.14", 5, "earlier", 0),
        ("1.0.15", 5, "earlier", 0),
        ("1.0.16", 5, "newcomer", 100),
        ("1.0.21", 0, "earlier", 100),
        ("1.0.21", 0, "newcomer", 0),
    ],
)
async def test_an_empty_duplicate_on_the_owner(world, game, operations, ties, cells):
    world.configure(game=game, settings={"compiler_ties": ties})
    host = world.add_server(kind="host", at=HOME)
    world.add_terrain(at=HOME, size=(10, 10), operations=operations)
    await world.settle()
    await host.act(make_duplicate)
    await world.settle()
    await world.expect(terrain=HOME, compilers=1, cells=cells)
    (removed,) = world.trace.of(CompilerRemoved)
    assert (removed.event.destroyed, removed.event.cells) == (True, 100 - cells)


@pytest.mark.parametrize(
    ("game", "destroyed"), [("1.0.12", False), ("1.0.14", False), ("1.0.15", True), ("1.0.16", True)]
)
async def test_an_unowned_loser_is_claimed_from_1_0_15(world, game, destroyed):
    world.configure(game=game, settings={"compiler_ties": "newcomer"})
    host = world.add_server(kind="host", at=(1024 - 128, 1024))  # near enough to build it, too far to own it
    world.add_terrain(at=HOME, operations=0)
    await world.settle()
    await host.act(make_duplicate)
    await world.wait(0.5)
    assert world.trace.of(CompilerRemoved)[0].event.destroyed is destroyed


@pytest.mark.parametrize(("game", "spared"), [("1.0.12", False), ("1.0.14", True)])
async def test_1_0_14_spares_the_earlier_one_from_a_strangers_duplicate(world, game, spared):
    world.configure(game=game)
    astrid, bjorn = await two_players(world)
    world.add_terrain(at=HOME, size=(10, 10), owner=astrid)
    await bjorn.teleport(to=(3000, 0))  # so that the clash is astrid's alone
    await world.settle()
    await bjorn.act(make_duplicate)
    await world.wait(1)
    assert (world.terrain(HOME).cells == 100) is spared


async def test_1_0_14_claims_an_unowned_newcomer_and_so_removes_the_earlier_one(world):
    world.configure(game="1.0.14")
    host = world.add_server(kind="host", at=(1024 - 128, 1024))
    await world.settle()
    await host.act(make_duplicate)
    saved = world.add_object("saved", "_TerrainCompiler", at=HOME)  # unowned, and built a tick later
    await world.wait(0.2)
    assert [entry.event.kept for entry in world.trace.of(CompilerRemoved)] == [saved.uid]


async def test_a_mod_without_ownership_edits_through_the_owner(world):
    _, bjorn = await two_players(world)
    world.add_terrain(at=HOME, owner="astrid")
    await world.settle()
    point = Vector3(1030, 0, 1024)
    compiler = TerrainComp.find_terrain_compiler(bjorn.game, point)
    await bjorn.act(lambda game: compiler.apply_operation(point, TerrainOp.of("pave")))
    await world.expect(terrain=(1030, 1024), paint={"paved": 1}, eventually=1)
    with pytest.raises(LookupError, match="the tools are path, level"):
        TerrainOp.of("shovel")


async def test_a_compiler_without_ground_ignores_edits(world):
    host = world.add_server(kind="host", at=HOME)
    await world.settle()
    view = await host.act(lambda game: game.znet_scene.instantiate("_TerrainCompiler", Vector3(6400, 0, 0)))
    view.get_component(TerrainComp).save()
    assert view.zdo.get_bytes("TCData") is None
    assert "Terrain compiler could not find hmap" in host.log


async def test_edits_span_zones_and_add_up(world):
    world.add_server()
    world.add_terrain(at=(1050, 1024), size=(10, 2), paint="paved", height=2)
    world.add_terrain(at=(1030, 1030), paint={"dirt": 0.25})
    # The column at x = 1056 is in both zones.
    await world.expect(terrain=(1050, 1024), cells=15, operations=2, height=2, paint={"paved": 1})
    await world.expect(terrain=(1059, 1025), cells=8, cleared=True)
    await world.expect(terrain=(1030.9, 1030.9), paint="dirt", equals=0.25)
    with pytest.raises(
        ExpectationFailed, match=r"edited cells in the zone at .* is 15; expected at least 16"
    ):
        await world.expect(terrain=HOME, measure="cells", min=16)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"paint": "dirtt"}, "did you mean 'dirt'"),
        ({"paint": {"dirt": 2}}, "from 0 to 1"),
        ({"size": [4]}, "not a size"),
        ({"size": [9999, 1]}, "1 to 512"),
        ({"height": 9}, "-8 to 8"),
    ],
)
async def test_bad_terrain_is_refused(world, fields, why):
    world.add_server()
    with pytest.raises(BadInput, match=why):
        world.add_terrain(at=HOME, **fields)


async def test_a_ward_keeps_strangers_from_hoeing(world):
    astrid, bjorn = await two_players(world)
    await astrid.build("guard_stone", data={"enabled": True})
    await world.settle()
    await astrid.hoe()
    with pytest.raises(StepFailed, match="a ward keeps bjorn"):
        await bjorn.hoe()
