"""Eating: what a meal gives, how long it lasts, and who knows of it."""

import pytest

from zdolab import StepFailed
from zdolab.game import Player
from zdolab.mods import Mod, postfix

HERE = (1000, 1000)
LARDER = dict.fromkeys(("Raspberry", "Honey", "Carrot", "Bread", "Wood"), 2)


class Watcher(Mod):
    @postfix(Player.update_food)
    def watch(self, call):
        pass


@pytest.fixture
def join(world):
    async def join(name="astrid", **fields):
        if not world.peers:
            world.add_server()
        peer = world.add_peer(name, at=HERE, inventory=LARDER, **fields)
        await peer.join()
        return peer

    return join


async def test_others_see_the_health_that_a_meal_gives(world, join):
    astrid, bjorn = await join(), await join("bjorn")
    await world.settle()
    assert await astrid.consume("Bread")
    await world.wait(0.5)
    await world.expect(peer=astrid, player_key="max_health", seen_by=bjorn, equals=48, tolerance=0.1)
    await world.expect(peer=bjorn, player_key="max_health", seen_by=astrid, equals=25)
    assert astrid.inventory["Bread"] == 1


async def test_there_is_room_for_three_different_meals_until_one_is_half_gone(world, join):
    astrid = await join()
    offered = ("Wood", "Raspberry", "Raspberry", "Honey", "Carrot", "Bread")
    assert [await astrid.consume(item) for item in offered] == [False, True, False, True, True, False]
    await world.wait(305)
    assert await astrid.consume("Bread")
    await world.expect(peer=astrid, foods=["Bread", "Honey", "Carrot"])
    with pytest.raises(StepFailed, match="has no Onion"):
        await astrid.consume("Onion")


@pytest.mark.parametrize("mods", [[], [Watcher]])
async def test_a_meal_burns_down_and_heals_whether_or_not_it_is_patched(world, join, mods):
    astrid = await join(mods=mods)
    await astrid.consume("Raspberry")
    await world.wait(35)
    (meal,) = astrid.game.player.foods
    assert meal.time == pytest.approx(565, abs=1)
    await world.expect(peer=astrid, character="health", equals=28)
    meal.time = 1
    await world.wait(2)
    await world.expect(peer=astrid, foods=[])
    await world.expect(peer=astrid, character="health", equals=25)


async def test_meals_outlast_a_logout_but_not_a_death(world, join):
    astrid = await join()
    await astrid.consume("Honey")
    await astrid.leave()
    await astrid.join()
    await world.expect(peer=astrid, foods=["Honey"])
    await astrid.act(lambda game: game.player.kill())
    await world.wait(25)
    await world.expect(peer=astrid, foods=[])
    assert astrid.game.player.get_max_health() == 25
