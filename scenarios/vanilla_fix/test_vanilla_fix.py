"""What Vanilla Fix claims, each beside its control."""

import pytest

from zdolab import World
from zdolab.events import InstanceCreated, MessageSent, ZdoWritten
from zdolab.game import CraftingStation
from zdolab.mods import VanillaFix

CAMP = (1024, 1024)

# X6: who has the mod. Astrid joins first, and so owns everything; Bjorn stands beside her.
holders = pytest.mark.parametrize(
    ("modded", "fixed"),
    [("", False), ("astrid", True), ("server bjorn", False)],
    ids=["nobody", "the owner", "all but the owner"],
)


def cast(world, modded, at=CAMP):
    def mods(name):
        return [VanillaFix] if name in modded else []

    world.add_server(mods=mods("server"))
    return [world.add_peer(name, mods=mods(name), at=at) for name in ("astrid", "bjorn")]


async def arrive(world, *peers):
    for peer in peers:
        await peer.join()
    await world.settle()


def fuel(world, label="camp.bonfire"):
    return world.object(label).seen_by("server")["fuel"]


def fuel_writes(world):
    fire = world.object("camp.bonfire").uid
    return [e for e in world.trace.of(ZdoWritten) if e.event.uid == fire and e.event.key == "fuel"]


async def long_unvisited_camp(world, modded="astrid"):
    """Generated as a ghost zone, 60,000 s ago."""
    peers = cast(world, modded, at=(824, 1024))
    world.add_location("camp", "GoblinCamp2", at=CAMP)
    await arrive(world, *peers)
    await world.skiptime(seconds=60_000)
    return peers


@holders
async def test_x2_x6_the_owner_tends_the_fires(world, modded, fixed):
    for peer in await long_unvisited_camp(world, modded):
        await peer.walk(to=(950, 1024), speed=20)
    await world.settle()
    assert fuel(world) == pytest.approx(10 if fixed else 0, abs=0.01)


async def test_x2_after_a_teleport_the_fire_goes_out_and_is_relit(world):
    world.configure(settings={"terrain_build_seconds": 0.2})  # so that ownership comes before the instance
    astrid, _ = await long_unvisited_camp(world)
    await astrid.teleport(to=(-3000, 0))
    await world.settle()
    await astrid.teleport(to=(950, 1024))
    await world.settle()
    assert [round(entry.event.value) for entry in fuel_writes(world)][:3] == [10, 0, 10]


@pytest.mark.parametrize(("change", "tended"), [("none", True), ("killed", False), ("base", False)])
async def test_x2_only_a_lived_in_camp_outside_any_base(world, change, tended):
    astrid, _ = cast(world, "astrid")
    world.add_location("camp", "GoblinCamp2", at=CAMP)
    await arrive(world, astrid)
    own = await astrid.build("bonfire", at=(1020, 1020), data={"fuel": 10})
    await world.wait(seconds=5)
    (goblin,) = astrid.game.zdo_man.get_all_zdos_with_prefab("Goblin")  # so the spawner is spent
    if change == "killed":
        await astrid.act(lambda game: goblin.instance.destroy())
    elif change == "base":
        await astrid.build("piece_workbench", at=(1010, 1024))
    await world.skiptime(seconds=20_000)
    await world.settle()
    assert fuel(world) == pytest.approx(10 if tended else 6, abs=0.01)
    assert own.seen_by("server")["fuel"] == pytest.approx(6, abs=0.01)


async def test_x2_only_within_20_m_of_the_camps_folk(world):
    astrid, _ = cast(world, "astrid")
    world.add_object("spawner", "Spawner_Goblin", at=CAMP)
    for metres in (19, 21):
        world.add_object(f"fire{metres}", "bonfire", at=(1024 + metres, 1024), data={"fuel": 3})
    await arrive(world, astrid)
    assert (fuel(world, "fire19"), fuel(world, "fire21")) == pytest.approx((10, 3), abs=0.01)


@pytest.mark.parametrize(("metres", "holds_off"), [(44, True), (46, False)])
async def test_x3_it_holds_off_while_a_base_piece_is_new(world, metres, holds_off):
    astrid, _ = cast(world, "astrid")
    world.add_location("camp", "GoblinCamp2", at=CAMP)
    await arrive(world, astrid)
    bench = await astrid.build("piece_workbench", at=(1024 - metres, 1024))
    await astrid.act(lambda game: world.object("camp.bonfire").record_on(astrid).set_float("fuel", 0))
    await world.wait(seconds=4)
    built = next(entry.time for entry in world.trace.of(InstanceCreated) if entry.event.uid == bench.uid)
    relit = next(entry.time for entry in fuel_writes(world) if entry.time > built and entry.event.value)
    assert (relit - built >= 2) is holds_off


@pytest.mark.parametrize(("built", "left"), [(True, 10), (False, 6)])
async def test_x3_it_holds_off_while_a_base_piece_has_no_instance(world, built, left):
    astrid, _ = cast(world, "astrid")
    world.add_location("camp", "GoblinCamp2", at=CAMP)
    await arrive(world, astrid)
    if not built:  # as while a dungeon's rooms load
        astrid.game.zone_system.loading[15, 16] = [3]
    world.add_object("bench", "piece_workbench", at=(1024 - 40, 1024))
    await world.skiptime(seconds=20_000)
    await world.wait(seconds=5)
    assert fuel(world) == pytest.approx(left, abs=0.01)


async def stacks_left(world, modded, others):
    """Two stacks of wood lie together, and 200 other drops lie about."""
    peers = cast(world, modded)
    for label in ("one", "two"):
        world.add_object(label, "Wood", at=CAMP)
    world.add_objects(others, count=200, around=(1024, 1064), data={"stack": 50 if others == "Stone" else 1})
    await arrive(world, *peers)
    return sum(world.object(label).seen_by("server").record for label in ("one", "two"))


@holders
async def test_x4_x6_fish_do_not_start_merging(world, modded, fixed):
    assert await stacks_left(world, modded, "Fish1") == (2 if fixed else 1)


async def test_x4_other_items_still_do(world):
    assert await stacks_left(world, "astrid", "Stone") == 1


async def test_x4_merging_resumes_once_enough_other_items_lie_about(world):
    assert await stacks_left(world, "astrid", "Fish1") == 2
    world.add_objects("Stone", count=200, around=(1024, 1064), data={"stack": 50})
    await world.wait(seconds=12)
    assert sum(world.object(label).seen_by("server").record for label in ("one", "two")) == 1


def base_with_a_spawner_beside_it(world):
    """The bench's range is 28 m with its two extensions, and the spawner is 24 m away."""
    for label, prefab in (("block", "piece_workbench_ext1"), ("rack", "piece_workbench_ext2")):
        world.add_object(label, prefab, at=(1026, 1024))
    world.add_object("spawner", "Spawner_Goblin", at=(1048, 1024))
    return world.add_object("bench", "piece_workbench", at=CAMP)


@holders
async def test_x5_x6_a_fresh_station_keeps_spawns_from_its_full_range(world, modded, fixed):
    peers = cast(world, modded)
    base_with_a_spawner_beside_it(world)
    await arrive(world, *peers)
    assert len(world.server.game.zdo_man.get_all_zdos_with_prefab("Goblin")) == (0 if fixed else 1)


@pytest.mark.parametrize(("modded", "radius"), [("", 20), ("astrid", 28)])
async def test_x5_within_two_seconds_or_else_once_someone_walks_up(world, modded, radius):
    astrid, _ = cast(world, modded)
    await arrive(world, astrid)
    bench = base_with_a_spawner_beside_it(world)
    await world.wait(seconds=2)
    station = astrid.component_of(bench, CraftingStation)
    assert station.base_radius == radius
    await astrid.interact(bench)
    assert station.base_radius == 28


@pytest.mark.parametrize(("modded", "stuck"), [("astrid", False), ("server bjorn", True)])
async def test_x7_others_see_a_stuck_grapple_cleared(world, modded, stuck):
    astrid, bjorn = cast(world, modded)
    await arrive(world, astrid, bjorn)
    await astrid.act(lambda game: game.player.zdo.set_bool("grappling", True))
    await world.wait(seconds=1)
    assert bjorn.game.zdo_man.get_zdo(astrid.game.player.zdo.uid).get("grappling") == stuck


def traffic(modded, with_camp):
    world = World()
    peers = cast(world, modded)
    if with_camp:
        world.add_location("camp", "GoblinCamp2", at=CAMP)
    world.run(lambda: arrive(world, *peers))
    return [(entry.time, entry.peer, entry.event) for entry in world.trace.of(MessageSent)]


@pytest.mark.parametrize("with_camp", [False, True])
def test_x8_with_nothing_to_fix_it_sends_nothing(with_camp):
    assert (traffic("server astrid bjorn", with_camp) != traffic("", with_camp)) is with_camp


class Broken(VanillaFix.modules[-1]):
    key = "Broken"

    def run(self):
        raise KeyError("gone")


class WithBrokenModule(VanillaFix):
    modules = (Broken, *VanillaFix.modules)


@pytest.mark.parametrize(("switched_off", "left"), [(False, 10), (True, 6)])
async def test_the_other_modules_outlive_a_broken_one_and_follow_the_config_file(world, switched_off, left):
    host = world.add_server(kind="host", mods=[WithBrokenModule], at=CAMP)
    world.add_location("camp", "GoblinCamp2", at=CAMP)
    await world.settle()
    if switched_off:
        disk, path = host.machine.disk, VanillaFix.config_path()
        disk[path] = disk[path].replace(b"CampFires = true", b"CampFires = false")
    await world.wait(seconds=2.5)
    await world.skiptime(seconds=20_000)
    await world.settle()
    assert fuel(world) == pytest.approx(left, abs=0.01)
    assert host.log.count("Broken failed: KeyError('gone')") == 1
