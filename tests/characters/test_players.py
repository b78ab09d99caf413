"""A player's health, death, effects and save."""

import pytest

from zdolab import StepFailed
from zdolab.game import Container, SkillType, TombStone


async def test_a_player_is_hurt_by_another_only_with_pvp_on(world, meet):
    _, astrid, bjorn = await meet()

    for pvp, health in ((False, 25), (True, 15)):
        await bjorn.set_pvp(pvp)
        await astrid.attack(bjorn, damage=10)
        await world.wait(seconds=1)
        await world.expect(peer=bjorn, character="health", equals=health)

    await world.expect(peer=bjorn, player_key="health", seen_by=astrid, equals=15)
    with pytest.raises(StepFailed, match="hurt just now"):
        await bjorn.set_pvp(False)


async def test_death_costs_skills_once_in_ten_minutes_and_keeps_custom_data(world, meet):
    _, astrid, _ = await meet()

    def prepare(player):
        player.skills.cheat_raise_skill("swords", 40)
        player.custom_data["oath"] = "kept"
        player.seman.add_status_effect("Rested")

    await astrid.act_as_player(prepare)
    for spawns in (2, 3):
        await astrid.chat("/die")
        await world.wait(seconds=1)
        with pytest.raises(StepFailed, match="is dead"):
            await astrid.walk((0, 0))
        await world.wait_until({"kind": "PlayerSpawned", "peer": "astrid"}, count=spawns)
        await world.expect(peer=astrid, skill="swords", equals=38)

    await world.expect(peer=astrid, character="x", equals=0, effects=[])
    await world.expect(peer=astrid, character="health", equals=25)
    await world.expect(peer=astrid, custom_data="oath", equals="kept")
    await world.expect(prefab="Player", count=2, eventually=2)


@pytest.mark.parametrize("way_out", ["leave", "crash"])
async def test_the_character_outlasts_the_process_but_its_effects_do_not(world, meet, way_out):
    _, astrid, _ = await meet()

    def play(player):
        player.custom_data["oath"] = "kept"
        player.add_unique_key("tutorial")
        player.raise_skill(SkillType.RUN)
        player.seman.add_status_effect("Rested")

    await astrid.act_as_player(play)
    await astrid.do(way_out)
    assert astrid.custom_data == {"oath": "kept"}
    await world.settle()
    await astrid.restart()
    await astrid.join()

    await world.expect(peer=astrid, skill="run", equals=1, unique_keys=["tutorial"], effects=[])
    assert astrid.custom_data == {"oath": "kept"}


async def test_an_effect_ends_on_time_unless_it_is_renewed(world, meet):
    _, astrid, bjorn = await meet()

    def give(reset):
        return lambda game: [each.seman.add_status_effect("CorpseRun", reset) for each in game.players()]

    for reset, left in ((False, []), (True, ["CorpseRun"])):
        for _ in range(2):
            await astrid.act(give(reset))
            await world.wait(seconds=30)
        await world.expect(peer=bjorn, effects=left)


@pytest.mark.parametrize("carried", [{"Wood": 70, "Stone": 3}, {}])
async def test_the_dead_leave_what_they_carried_in_a_tombstone_that_goes_once_emptied(world, meet, carried):
    _, astrid, bjorn = await meet(inventory=carried)

    await astrid.chat("/die")
    await world.wait(seconds=3)
    assert astrid.inventory == {}
    await world.expect(prefab="Player_tombstone", seen_by=bjorn, count=int(bool(carried)))

    for stone in list(bjorn.game.znet_scene.components(TombStone)):
        assert stone.zdo.get_string("ownerName") == "astrid"
        assert stone.zdo.get_long("owner") == astrid.machine.character.player_id
        await bjorn.act_as_player(stone.nview.get_component(Container).take_all)
    await world.wait(seconds=3)
    assert bjorn.inventory == carried
    await world.expect(prefab="Player_tombstone", count=0)
