"""Hits, death, loot and taming."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zdolab.game import Character, Died, HitData, Tameable, ZPackage
from zdolab.mods import Mod, prefix


@settings(derandomize=True, max_examples=30)
@given(st.dictionaries(st.text(max_size=8), st.floats(width=32, allow_nan=False), max_size=11), st.booleans())
def test_a_hit_survives_the_wire(amounts, ignore_pvp):
    hit, package = HitData(0, tool_tier=2), ZPackage()
    hit.amounts, hit.ignore_pvp = amounts, ignore_pvp
    hit.serialize(package)
    assert HitData.deserialize(ZPackage(package.get_array())) == hit


@pytest.mark.parametrize(("level", "meat"), [(1, 1), (3, 4)])
async def test_a_level_multiplies_health_and_doubles_loot(world, meet, level, meat):
    _, astrid, bjorn = await meet(objects={"boar": {"prefab": "Boar"}})
    await astrid.act(lambda game: astrid.component_of(world.object("boar"), Character).set_level(level))

    await bjorn.hit("boar", damage=10 * level - 1)
    await world.settle()
    await world.expect(object="boar", key="health", equals=1)
    await bjorn.hit("boar", damage=1)
    await world.settle()

    assert [entry.peer for entry in world.trace.of(Died)] == ["astrid"]
    assert await bjorn.pick_up() == {"RawMeat": meat}
    await world.expect(prefab="Boar", count=0)


async def test_only_a_bosss_owner_gets_its_key_and_only_at_the_next_spawn(world, meet):
    _, astrid, bjorn = await meet(objects={"boss": {"prefab": "Eikthyr"}})

    await bjorn.hit("boss", damage=500)
    await world.settle()
    await world.expect(peer=astrid, unique_keys=[])
    for peer in (astrid, bjorn):
        await peer.leave()
        await peer.join()

    assert bjorn.global_keys == ["defeated_eikthyr"]
    await world.expect(peer=astrid, unique_keys=["defeated_eikthyr"])
    await world.expect(peer=bjorn, unique_keys=[])


class QuickTaming(Mod):
    @prefix(Tameable.decrease_remaining_time)
    def hurry(self, call):
        call.time *= 100


@pytest.mark.parametrize(("food", "tamed"), [("Raspberry", 1), ("Wood", None)])
async def test_a_fed_boar_grows_tame(world, meet, food, tamed):
    _, astrid, _ = await meet([QuickTaming], inventory={food: 2}, objects={"boar": {"prefab": "Boar"}})

    await astrid.drop(food, count=2, at="boar")
    await world.wait(seconds=40)

    await world.expect(object="boar", key="tamed", equals=tamed)
    assert await astrid.pick_up() == {food: 1 if tamed else 2}
