import random
from collections import Counter

from zdolab.game import Inventory, ItemDrop, Prefab


def inventory(world, slots=2):
    server = world.server if world.peers else world.add_server()
    return Inventory(server.game, width=slots, height=1)


async def test_items_fill_stacks_and_then_slots(world):
    bag = inventory(world)

    assert bag.add_item("Iron", 20) and bag.add_item("Iron", 20)
    assert [item.stack for item in bag.get_all_items()] == [30, 10]
    assert not bag.can_add_item("Wood")
    assert not bag.add_item("Iron", 25)
    assert bag.counts() == {"Iron": 60}


async def test_qualities_do_not_share_a_stack(world):
    bag = inventory(world)
    bag.add_item("Wood", 1, quality=1)
    bag.add_item("Wood", 1, quality=2)

    assert (bag.nr_of_items(), bag.count_items("Wood")) == (2, 2)


async def test_an_own_item_takes_its_prefabs_stack_size(world):
    world.add_prefab(Prefab("Gem", ItemDrop.using(max_stack=3)))
    bag = inventory(world)

    assert (bag.room_for("Gem"), bag.room_for("NoSuchItem")) == (6, 100)


async def test_a_move_is_one_change_on_each_side_and_keeps_custom_data(world):
    source, target, changes = inventory(world), inventory(world), []
    source.add_item("Wood", 80)
    source.get_all_items()[0].custom_data["rune"] = "ᚠ"
    source.on_changed.append(lambda: changes.append("source"))
    target.on_changed.append(lambda: changes.append("target"))

    assert target.move_item_to_this(source, "Wood", 70) == 70
    assert changes == ["target", "source"]
    assert target.get_all_items()[0].custom_data == {"rune": "ᚠ"}


async def test_random_moves_conserve_items_and_survive_saving(world):
    draw, bags = random.Random(1), [inventory(world, slots) for slots in (3, 4, 8)]
    total = {"Wood": 170, "Iron": 75, "Fish1": 9}
    for name, count in total.items():
        bags[2].add_item(name, count)
    for _ in range(500):
        source, target = draw.choice(bags), draw.choice(bags)
        if draw.random() < 0.8:
            target.move_item_to_this(source, draw.choice(list(total)), draw.randrange(-2, 70))
        else:
            draw.choice([target.move_all, target.stack_all])(source)
        stacks = target.get_all_items()
        target.load(target.save())

        assert target.get_all_items() == stacks and len(stacks) <= target.width
        assert sum((Counter(bag.counts()) for bag in bags), Counter()) == total
