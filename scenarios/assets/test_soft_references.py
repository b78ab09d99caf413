"""What Iron Gate's modding FAQ says of soft-referenced assets, each beside its control."""

import pytest

from zdolab.events import InstanceCreated, ZdoCreated
from zdolab.game import Asset, AssetLoaded
from zdolab.mods import Jotunn, Mod

CAMP = (1024, 1024)
TOWER = Asset("0123456789abcdef0123456789abcdef", "towers", "Assets/Towers/Tower.prefab")


def when(world, kind, subject, peer):
    return next(e.time for e in world.trace.of(kind) if e.event.uid == subject.uid and e.peer == peer.name)


@pytest.mark.parametrize("seconds", [0, 3])
async def test_r1_a_locations_objects_wait_for_its_asset_and_others_do_not(world, seconds):
    world.configure(settings={"asset_load_seconds": seconds})
    server = world.add_server()
    astrid = world.add_peer("astrid", at=CAMP)
    camp = world.add_location("camp", "GoblinCamp2", at=CAMP)
    torch = world.add_object("torch", "piece_walltorch", at=(1100, 1024))
    await world.settle()
    began = world.now
    await astrid.join()
    await world.settle()

    assert when(world, ZdoCreated, camp, server) - began == pytest.approx(seconds, abs=0.6)
    spawner = when(world, InstanceCreated, world.object("camp.Spawner_Goblin"), astrid)
    assert spawner - when(world, InstanceCreated, camp, astrid) == pytest.approx(seconds, abs=0.1)
    assert when(world, InstanceCreated, torch, astrid) - began < 3.5


async def test_r2_each_machine_has_one_counter_whoever_adds_to_it(world):
    server, astrid = world.add_server(), world.add_peer("astrid")
    assets = astrid.game.assets
    assets.hold_reference("GoblinCamp2")
    assert not assets.is_loaded("GoblinCamp2")
    assets.load_async(assets.find("GoblinCamp2").id)
    assets.load("GoblinCamp2")
    await world.expect(peer=astrid, assets={"GoblinCamp2": 3})
    await world.expect(peer=server, assets={})
    for still_loaded in (True, True, False):
        assets.release("GoblinCamp2")
        assert assets.is_loaded("GoblinCamp2") is still_loaded
    await world.wait(seconds=1)
    assert len(world.trace.of(AssetLoaded)) == 1
    assets.release("GoblinCamp2")
    assert astrid.log[-1] == "Released GoblinCamp2, which nobody holds"


class Early(Mod):
    def awake(self):
        self.game.assets.add_manifest([TOWER, Asset.named("GoblinCamp2", bundle="towers")])


class Late(Mod):
    def on_world_start(self):
        self.game.assets.add_manifest([TOWER])


@pytest.mark.parametrize(("mod", "found"), [(Early, TOWER), (Late, None)])
async def test_r3_a_manifest_counts_only_before_the_system_starts(world, mod, found):
    server = world.add_server(mods=[mod])
    assert server.game.assets.find(TOWER.id) == found
    assert any("already started" in line for line in server.log) is (found is None)


async def test_r3_the_games_own_asset_wins_a_conflict(world):
    assets = world.add_server(mods=[Early]).game.assets
    assert (assets.load("GoblinCamp2").bundle, assets.load("Tower").bundle) == ("goblincamp2", "towers")


class Extended(Mod):
    def awake(self):
        self.game.assets.make_all_assets_loadable()


@pytest.mark.parametrize("mod", [Extended, Jotunn])
async def test_r3_a_dependency_only_asset_needs_the_extended_manifest(world, mod):
    plain, extended = world.add_server(), world.add_peer("astrid", mods=[mod])
    assert extended.game.assets.load("goblin_totempole")
    with pytest.raises(LookupError, match="in no manifest"):
        plain.game.assets.load("goblin_totempole")
