"""unsimulated, world-data-loss, server-area and asset-leak. A control passes by having no fault."""

from typing import ClassVar

import pytest

from zdolab.game import (
    Asset,
    Component,
    Container,
    Fireplace,
    Prefab,
    PrivateArea,
    Vector3,
    ZDOMan,
    zone_centre,
    zone_of,
)
from zdolab.mods import Mod, postfix, prefix


class NoPass(Mod):
    @prefix(ZDOMan.release_zdos)
    def skip(self, call):
        return False


class SamePass(Mod):
    @prefix(ZDOMan.release_zdos)
    def replace(self, call):
        for peer in self.game.znet.get_connected_peers():
            call.instance.release_nearby_zdos(peer.ref_pos, peer.uid)
        return False


class BlindPass(Mod):
    """Its patch edits a list in place, which leaves no event."""

    @postfix(ZDOMan.find_sector_objects)
    def hide(self, call):
        if call.instance.in_ownership_pass:
            call.near.clear()


@pytest.mark.parametrize("mod", [NoPass, BlindPass, SamePass])
async def test_a_replaced_pass_must_still_hand_objects_over(camp, world, mod):
    await camp.open(mod)
    await camp.astrid.leave()
    await camp.bjorn.add_fuel(camp.fire)
    await world.wait(10)
    if mod is not SamePass:
        assert {each.subject for each in camp.found("unsimulated", "fault")} == {"fire", "wall"}
        assert f"{mod.id} keeps the ownership pass" in camp.fault("dropped-message").message
        world.allow_finding("unsimulated")


async def test_a_crashed_owner_is_the_games_own_even_with_a_replaced_pass(camp, world):
    await camp.open(SamePass)
    await camp.astrid.crash()
    await world.wait(45)
    assert sorted(camp.games_own("unsimulated")) == ["fire", "wall"]


class ServerOwnsAll(Mod):
    @postfix(ZDOMan.release_zdos)
    def take(self, call):
        for name in ("fire_pit", "wood_wall"):
            for zdo in call.instance.get_all_zdos_with_prefab(name):
                zdo.set_owner(call.instance.session_id)


async def test_a_dedicated_server_may_own_a_wall_but_cannot_run_a_fire(camp, world):
    await camp.open(ServerOwnsAll)
    await world.wait(10)
    assert camp.fault("unsimulated").subject == "fire"
    assert [each.subject for each in camp.found("unsimulated", "note")] == ["wall"]


class Spinner(Component):
    keys: ClassVar = {"turns": int}


class Windmills(Mod):
    prefabs = (Prefab("mill", Spinner),)


@pytest.mark.parametrize("mods", [[], [Windmills]])
async def test_an_owner_that_lacks_the_prefab(camp, world, mods):
    await camp.open(Windmills, bjorns_mods=mods)
    world.add_object("mill", prefab="mill", at=(1000, 1000), owner="bjorn")
    await world.wait(10)
    if not mods:
        assert "bjorn, lacks windmills's prefab" in camp.fault("unsimulated").message


@pytest.mark.parametrize("mods", [[], [Windmills]])
async def test_a_host_that_lacks_the_prefab_destroys_the_object(camp, world, mods):
    world.add_server(kind="host", at=(1000, 1000), mods=mods)
    astrid = world.add_peer("astrid", mods=[Windmills], at=(1000, 1000))
    await astrid.join()
    mill = await astrid.build("mill", label="mill")
    await world.wait(2)
    assert bool(mill.seen_by("server")) == bool(mods)
    if not mods:
        assert camp.fault("world-data-loss").subject == "mill"


async def test_uninstalling_a_mod_loses_its_pieces_by_the_games_own_rule(camp, world):
    host = world.add_server(kind="host", at=(1000, 1000), mods=[Windmills])
    await host.join()
    await host.build("mill", label="mill")
    await host.restart(mods=[])
    await host.join()
    assert camp.games_own("world-data-loss") == ["mill"]


@pytest.mark.parametrize("edited", [True, False])
async def test_a_second_terrain_compiler_erases_the_first(camp, world, edited):
    world.configure(game="1.0.12")
    await camp.open()
    if edited:
        await camp.astrid.hoe(at=(1000, 1000))
    await world.wait(6)
    centre = zone_centre(zone_of(Vector3(1000, 0, 1000)))
    await camp.tinker(camp.astrid, lambda game: game.znet_scene.instantiate("_TerrainCompiler", centre))
    await world.wait(2)
    if edited:
        assert camp.fault("world-data-loss").evidence[0].kind == "ZdoCreated"


@pytest.mark.parametrize("pinned_at", [(0, 0), (1_000_000, 1_000_000)])
async def test_an_object_in_the_dedicated_servers_own_area_earns_a_note(camp, world, pinned_at):
    world.add_server(reference_position=pinned_at)
    world.add_object("near", prefab="fire_pit", at=(100, 100))
    world.add_object("far", prefab="fire_pit", at=(200, 200))
    await world.settle()
    assert [each.subject for each in camp.found("server-area", "note")] == ([] if pinned_at[0] else ["near"])


@pytest.mark.parametrize("releases", [False, True])
async def test_an_asset_held_on_leaving_earns_a_note(camp, world, releases):
    await camp.open()
    await camp.tinker(
        camp.astrid, lambda game: game.assets.load(game.assets.register(Asset.named("Hut")).name)
    )
    if releases:
        await camp.tinker(camp.astrid, lambda game: game.assets.release("Hut"))
    await camp.astrid.leave()
    assert [each.subject for each in camp.found("asset-leak", "note")] == ([] if releases else ["Hut"])


@pytest.mark.parametrize("prefab", ["guard_stone", "fire_pit"])
async def test_a_mod_may_keep_an_offering_but_a_station_has_to_get_it(camp, world, prefab):
    class Altar(Mod):
        @prefix(PrivateArea.use_item)
        def accept(self, call):
            call.user.inventory.remove_item("Wood", 2)
            call.result = True
            return False

        @prefix(Fireplace.use_item)
        def swallow(self, call):
            return self.accept(call)

    await camp.open(Altar)
    altar = world.add_object("altar", prefab=prefab, at=(1000, 1000))
    await world.settle()
    await camp.bjorn.use_item(altar, "Wood")
    await world.wait(4)
    await world.settle()
    assert camp.bjorn.inventory == {"Wood": 3}
    if prefab == "fire_pit":
        assert "2 Wood vanished" in camp.fault("item-ledger").message


@pytest.mark.parametrize("pays", [True, False])
async def test_what_the_game_copies_from_a_stale_chest_is_not_charged_to_a_mod_that_feeds(camp, world, pays):
    await camp.open(link="delay 20ms")
    chest = world.add_object("chest", "piece_chest_wood", at=(1000, 1000), owner="astrid", items={"Wood": 20})
    await world.settle()

    def feed(game):
        if pays:
            chest.record_on(camp.astrid).instance.get_component(Container).inventory.remove_item("Wood", 1)
        camp.fire.record_on(camp.astrid).instance.invoke_rpc("RPC_AddFuel")

    # The game reads a chest's ZDO once a second. The second feeding comes just after bjorn's copy has.
    view = chest.record_on(camp.bjorn).instance.get_component(Container)
    await camp.tinker(camp.astrid, feed)
    await world.until(lambda: view.inventory.count_items("Wood") == 20 - pays, seconds=2)
    await camp.tinker(camp.astrid, feed)
    await world.wait(0.4)
    await camp.bjorn.take_all(chest)
    await world.wait(4)
    await world.settle()
    if pays:
        assert camp.bjorn.inventory == {"Wood": 5 + 19}
        assert camp.games_own("item-ledger") == ["Wood"]
    else:
        assert "2 Wood came from nothing" in camp.fault("item-ledger").message
