"""The item ledger follows items into and out of fires and smelters."""

from functools import partial

import pytest

from zdolab.game import Container, Fireplace, Inventory, Smelter
from zdolab.mods import Mod, postfix, prefix, verb


class Stoker(Mod):
    @verb
    def press(self, fire: Fireplace):
        fire.interact(self.game.player)

    @verb
    def call(self, fire: Fireplace):
        fire.nview.invoke_rpc("RPC_AddFuel")

    @verb
    def lay_floor(self, paid: int):
        self.game.player.inventory.remove_item("Wood", paid)
        self.game.znet_scene.instantiate("wood_floor", self.game.player.position)

    @verb
    def fill(self, fire: Fireplace):
        fire.set_fuel(99)

    @verb
    def write(self, fire: Fireplace, paid: int, change: float):
        self.game.player.inventory.remove_item("Wood", paid)
        fire.zdo.set_float("fuel", fire.zdo.get_float("fuel") + change)


class QueuesTwice(Mod):
    @postfix(Smelter.rpc_add_ore)
    def again(self, call):
        call.instance.queue_ore(call.name)


class SpawnsTwice(Mod):
    @postfix(Smelter.queue_processed)
    def again(self, call):
        call.instance.spawn(call.ore, 1)


class LosesBars(Mod):
    @prefix(Smelter.queue_processed)
    def skip(self, call):
        return False


class KeepsOre(Mod):
    @prefix(Inventory.remove_item)
    def skip(self, call):
        return False


@pytest.mark.parametrize(
    ("mods", "message"),
    [
        ([Stoker], None),
        ([QueuesTwice], "1 TinOre came from nothing: queuestwice"),
        ([KeepsOre], "1 TinOre came from nothing: keepsore"),
        ([SpawnsTwice], "1 Tin came from nothing: spawnstwice"),
        ([LosesBars], "1 Tin vanished: losesbars"),
    ],
)
async def test_one_ore_gives_one_bar(world, camp, mods, message):
    _, _, bjorn = camp.cast(mods=mods, inventory={"TinOre": 1})
    smelter = camp.add("smelter", data={"fuel": 10})
    world.allow_finding("item-ledger")
    await camp.gather()

    await bjorn.add_ore(smelter, "TinOre")
    await world.wait(seconds=70)
    await world.settle()

    found = [each.message for each in world.findings if each.kind == "item-ledger"]
    assert [each.startswith(message) for each in found] == [True] * bool(message)
    assert not any("declare_items" in each for each in found)


async def test_pressing_the_games_key_too_fast_is_the_games_loss(world, camp):
    _, _, bjorn = camp.cast(mods=[Stoker], inventory={"Wood": 5}, link="delay 80ms")
    fire = camp.add("fire_pit", data={"fuel": 8.5})
    await camp.gather()

    for _ in range(2):
        await bjorn.do("stoker.press", fire=fire)
    await world.settle()

    assert camp.found("item-ledger") == [("note", "Wood")]


@pytest.mark.parametrize(("paid", "change", "faults"), [(3, 3, 0), (0, 3, 0), (3, 1, 1), (0, -500, 1)])
async def test_a_level_that_a_mod_writes(world, camp, paid, change, faults):
    _, astrid, _ = camp.cast(mods=[Stoker], inventory={"Wood": 5})
    fire = camp.add("fire_pit", data={"fuel": 2})
    world.allow_finding("item-ledger")
    await astrid.join()

    await astrid.do("stoker.write", fire=fire, paid=paid, change=change)
    await world.settle()

    assert camp.found("item-ledger") == [("fault", "Wood")] * faults


@pytest.mark.parametrize("who", ["astrid", "bjorn"])
async def test_setting_a_level_is_no_fault_on_or_off_the_owner(world, camp, who):
    server, _, _ = camp.cast(mods=[Stoker])
    fire = camp.add("fire_pit")
    await camp.gather()

    await world[who].do("stoker.fill", fire=fire)
    await world.settle()

    assert fire.seen_by(server)["fuel"] == pytest.approx(10, abs=0.01)
    assert camp.found("item-ledger") == []


@pytest.mark.parametrize(("paid", "faults"), [(0, 0), (2, 0), (3, 1)])
async def test_a_mod_may_take_the_cost_of_a_piece_that_it_places(world, camp, paid, faults):
    _, astrid, _ = camp.cast(mods=[Stoker], inventory={"Wood": 5})
    world.allow_finding("item-ledger")
    await astrid.join()

    await astrid.do("stoker.lay_floor", paid=paid)
    await world.wait(seconds=5)
    await world.settle()

    assert camp.found("item-ledger") == [("fault", "Wood")] * faults


@pytest.mark.parametrize("learnt", [[], [("stoker", "Wood", False)], [("stoker", "Wood", True)]])
async def test_what_a_mod_is_known_to_make_is_no_fault(world, camp, learnt):
    _, _, bjorn = camp.cast(mods=[Stoker])
    fire, ledger = camp.add("fire_pit"), world.judge.detectors["item-ledger"]
    world.allow_finding("item-ledger")
    ledger.learn(learnt)
    await camp.gather()

    await bjorn.do("stoker.call", fire=fire)
    await world.settle()

    assert ledger.recipes() == [("stoker", "Wood", True)]
    assert camp.found("item-ledger") == [("fault", "Wood")] * (learnt != ledger.recipes())


class Pilferer(Mod):
    @verb
    def take(self, chest: Container, count: int):
        chest.inventory.remove_item("Wood", count)
        if not chest.is_owner():
            chest.save()


async def test_inventories_that_differ_are_shown_as_items(world, camp):
    _, astrid, bjorn = camp.cast(mods=[Pilferer], link="delay 200ms")
    chest = camp.add("piece_chest_wood", items={"Wood": 10})
    for kind in ("item-ledger", "divergence", "lost-update"):
        world.allow_finding(kind)
    await camp.gather()

    await world.together(
        partial(astrid.do, "pilferer.take", chest=chest, count=1),
        partial(bjorn.do, "pilferer.take", chest=chest, count=2),
    )
    await world.wait(seconds=6)
    await world.settle()

    [message] = [each.message for each in world.findings if each.kind == "divergence"]
    assert "8 Wood on " in message and "9 Wood on " in message
