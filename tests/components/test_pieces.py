import pytest

from zdolab import ExpectationFailed, StepFailed
from zdolab.events import RpcHandled
from zdolab.game import WearNTear
from zdolab.mods import Mod, postfix


async def test_the_owner_applies_hits_and_a_dead_creature_drops_its_loot(world, camp):
    server, _, bjorn = camp.cast()
    dwarf = camp.add("Greydwarf")
    await camp.gather()

    await bjorn.hit(dwarf, damage=10, kind="fire")
    assert dwarf.seen_by(bjorn).get("health") is None
    await world.wait(seconds=1)
    assert dwarf.seen_by(bjorn)["health"] == 20
    await bjorn.hit(dwarf, damage=20)
    await world.wait(seconds=1)

    assert not dwarf.seen_by(server)
    assert await bjorn.pick_up() == {"Resin": 1}


async def test_nobody_applies_a_hit_to_an_unowned_creature(world, camp):
    server, astrid, _ = camp.cast()
    boar = camp.add("Boar", at=(1140, 1000))
    await camp.gather()

    await astrid.hit(boar, damage=100)
    await world.wait(seconds=1)

    assert boar.seen_by(server).data == {} and boar.seen_by(server)


async def test_a_piece_is_damaged_repaired_and_removed_through_its_owner(world, camp):
    server, _, bjorn = camp.cast()
    wall = camp.add("wood_wall")
    await camp.gather()
    assert not await bjorn.repair_piece(wall)

    await bjorn.hit(wall, damage=150)
    await world.wait(seconds=1)
    assert wall.seen_by(server)["health"] == 250
    assert {each.peer for each in world.trace.of(RpcHandled) if each.event.method == "RPC_HealthChanged"} == {
        "astrid",
        "bjorn",
    }
    assert await bjorn.repair_piece(wall)
    await world.wait(seconds=1)
    assert wall.seen_by(server)["health"] == 400
    await bjorn.remove(wall)
    await world.wait(seconds=1)

    assert not wall.seen_by(server)


async def test_a_removed_chest_spills_its_items(world, camp):
    _, _, bjorn = camp.cast()
    chest = camp.add("piece_chest_wood", items={"Wood": 70, "Rune": 1})
    await camp.gather()

    await bjorn.remove(chest)
    await world.settle()

    assert await bjorn.pick_up() == {"Wood": 70, "Rune": 1}
    await world.settle()
    assert camp.found("item-ledger") == []


class Surveyor(Mod):
    woken = 0

    @postfix(WearNTear.awake)
    def count(self, call):
        self.woken += 1


@pytest.mark.parametrize("mods", [[], [Surveyor]])
async def test_a_plain_piece_has_no_component_until_used_or_patched(world, camp, mods):
    _, astrid, _ = camp.cast(mods=mods)
    floor = camp.add("wood_floor")
    await astrid.join()

    assert bool(astrid.instance_of(floor).components) == bool(mods)
    assert [mod.woken for mod in astrid.game.mods.values()] == [1] * len(mods)
    assert astrid.component_of(floor, WearNTear).get_health() == 400


async def test_a_ward_keeps_out_all_but_its_creator_and_those_on_its_list(world, camp):
    _, astrid, bjorn = camp.cast()
    ward = camp.add("guard_stone", creator=astrid, data={"enabled": True})
    chest, outside = camp.add("piece_chest_wood"), camp.add("piece_chest_wood", "outside", at=(1033, 1000))
    await camp.gather()

    assert not await bjorn.open(chest, expect="refused")
    assert await bjorn.open(outside)
    assert not await bjorn.toggle_ward(ward)
    for barred in (lambda: bjorn.build("wood_wall"), lambda: bjorn.remove(chest)):
        with pytest.raises(StepFailed, match="a ward keeps bjorn"):
            await barred()
    await astrid.build("wood_wall")

    for player in (astrid, bjorn, astrid):  # off, onto the list, on
        assert await player.toggle_ward(ward)
        await world.wait(seconds=1)
    assert ward.seen_by(bjorn)["enabled"]
    assert await bjorn.open(chest)


async def test_the_helm_takes_one_player_and_does_not_move_ownership(world, camp):
    server, astrid, bjorn = camp.cast()
    ship = camp.add("Karve")
    await camp.gather()

    await bjorn.take_helm(ship)
    await astrid.take_helm(ship, expect="refused")
    await world.wait(seconds=3)
    assert ship.seen_by(server).owner is astrid
    await bjorn.release_helm(ship)
    await world.wait(seconds=1)

    assert await astrid.take_helm(ship)


@pytest.mark.parametrize(("stands_at", "keeps_it"), [(1002, True), (1008, False)])
async def test_an_owner_ashore_hands_the_ship_over_even_with_the_hold_open(world, camp, stands_at, keeps_it):
    server, astrid, bjorn = camp.cast()
    ship = camp.add("Karve")
    await camp.gather()
    await bjorn.walk(to=(stands_at, 1000))

    await bjorn.open(ship)
    await world.wait(seconds=3)

    assert ship.seen_by(server).owner is (bjorn if keeps_it else astrid)
    assert (bjorn.has_open is ship) == keeps_it
    assert camp.found("owner-taken-in-use") == [("note", "Karve")] * (not keeps_it)


@pytest.mark.parametrize(("game", "settles"), [("0.221", True), ("1.0.16", False), ("1.0.30", True)])
async def test_a_stale_passenger_keeps_a_ship_changing_hands(world, camp, game, settles):
    world.configure(game=game)
    _, astrid, bjorn = camp.cast()
    camp.add("Karve")
    await camp.gather()
    await astrid.walk(to=(1020, 1000))
    await bjorn.teleport(to=(1500, 1000))

    if settles:
        await world.settle(timeout=20)
    else:
        with pytest.raises(ExpectationFailed, match=r"owners and instances.*Karve"):
            await world.settle(timeout=20)
    assert len(list(astrid.game.players())) == (1 if settles else 2)
