"""Recipes, building costs, and what happens to items on a peer whose game differs."""

import random

import pytest

from zdolab import StepFailed
from zdolab.game import Inventory, ItemData, ItemDrop, Prefab, ZPackage
from zdolab.mods import Mod


async def test_a_recipe_needs_its_station_and_its_resources(world, camp):
    _, astrid, _ = camp.cast(inventory={"Wood": 10})
    bench = camp.add("piece_workbench")
    await astrid.join()

    with pytest.raises(StepFailed, match="at a piece_workbench of level 1"):
        await astrid.make("ArrowWood")
    await astrid.make("ArrowWood", bench)
    with pytest.raises(StepFailed, match="takes room and 8 Wood"):
        await astrid.make("ArrowWood", bench)

    assert astrid.inventory == {"Wood": 2, "ArrowWood": 20}


@pytest.mark.parametrize(
    ("pay", "left", "refund"), [(True, {"Wood": 2}, {"Wood": 10}), (False, {"Wood": 12}, {})]
)
async def test_a_piece_gives_back_what_was_paid_for_it(world, camp, pay, left, refund):
    _, astrid, bjorn = camp.cast(inventory={"Wood": 12})
    await camp.gather()

    bench = await astrid.build("piece_workbench", pay=pay)
    await world.settle()
    await bjorn.remove(bench)
    await world.settle()

    assert (astrid.inventory, await bjorn.pick_up()) == (left, refund)
    await world.settle()
    assert camp.found("item-ledger") == []


async def test_a_piece_needs_its_station_in_range(world, camp):
    _, astrid, _ = camp.cast(inventory={"Wood": 12})
    await astrid.join()

    with pytest.raises(StepFailed, match="takes 2 Wood and a piece_workbench in range"):
        await astrid.build("wood_floor", pay=True)
    await astrid.build("piece_workbench", pay=True)
    await astrid.build("wood_floor", pay=True)

    assert astrid.inventory == {}


class Hoard(Mod):
    """Has an item of its own, and larger stacks of wood."""

    prefabs = (Prefab("Gem", ItemDrop), Prefab("Wood", ItemDrop.using(max_stack=100)))


@pytest.mark.parametrize(("mods", "kept"), [([Hoard], {"Gem": 1, "Wood": 80}), ([], {"Wood": 50})])
async def test_a_peer_saves_only_what_its_own_game_can_hold(world, camp, mods, kept):
    server = world.add_server(mods=[Hoard])
    chest = camp.add("piece_chest_wood", items={"Gem": 1, "Wood": 80})
    await (bjorn := world.add_peer("bjorn", mods=mods, at=camp.HERE)).join()

    await bjorn.open(chest)
    await bjorn.rearrange(chest)
    await world.settle()

    assert chest.seen_by(server).items == kept


async def test_an_oven_burns_its_own_fuel(world, camp):
    _, astrid, _ = camp.cast(inventory={"BreadDough": 1, "Wood": 1})
    oven = camp.add("piece_oven")
    await astrid.join()
    await astrid.cook(oven, "BreadDough")
    await world.wait(seconds=60)
    assert not await astrid.collect(oven)

    await astrid.add_fuel(oven)
    await world.wait(seconds=60)
    await astrid.collect(oven)
    await world.wait(seconds=1)

    assert await astrid.pick_up() == {"Bread": 1}


async def test_custom_data_travels_with_a_drop(world, camp):
    _, astrid, bjorn = camp.cast(inventory={"Club": 1})
    await camp.gather()
    astrid.game.player.inventory.get_all_items()[0].custom_data["rune"] = "ᚠ"

    await astrid.drop("Club")
    await world.settle()
    await bjorn.pick_up()

    assert [item.custom_data for item in bjorn.game.player.inventory.get_all_items()] == [{}, {"rune": "ᚠ"}]


async def test_a_slip_in_an_items_name_gets_the_nearest_and_stays_another_item(world, camp):
    _, astrid, _ = camp.cast(inventory={"wood": 5})
    fire = camp.add("fire_pit")
    await astrid.join()

    assert await astrid.add_fuel(fire) == 0
    assert [each.partition("?")[0] for each in world.warnings] == ["unknown item 'wood'; did you mean 'Wood'"]


async def test_random_stacks_survive_saving(world):
    draw, game = random.Random(2), world.add_server().game
    for _ in range(50):
        bag, copy = Inventory(game), Inventory(game)
        for name in draw.sample(["Wood", "Club", "Coins", "Ünknown", "A"], draw.randrange(6)):
            data = {str(draw.random()): "ᚠ" * draw.randrange(200) for _ in range(draw.randrange(3))}
            item = ItemData(name, 1, draw.randrange(5), data, variant=draw.randrange(9))
            item.crafter_id, item.picked_up = draw.getrandbits(63), draw.random() < 0.5
            bag.add_stack_at(item, 1, draw.randrange(8), draw.randrange(4))

        copy.load(bag.save())

        assert copy.get_all_items() == bag.get_all_items()


@pytest.mark.parametrize("count", [1, 106])
async def test_an_inventory_in_the_first_layout_still_opens(world, count):
    old = ZPackage()
    old.write_int(count)
    for _ in range(count):
        old.write_string("A")
        old.write_int(50)
        old.write_int(2)
        old.write_string_list(["key", "value"])
    bag = Inventory(world.add_server().game)

    bag.load(old.get_array())
    bag.load(bag.save())

    assert [(item.stack, item.quality, item.custom_data) for item in bag.get_all_items()] == [
        (50, 2, {"key": "value"})
    ] * count
