"""Buttons, creatures, status effects and the profile, from C#."""

import pytest

import zdolab

HERE = (1000, 1000)


@pytest.fixture(scope="module")
def mods(dotnet, mods_folder):
    return {mod.guid: mod for mod in zdolab.load_mods(mods_folder / "Characters")}


@pytest.fixture
def meet(world, mods):
    async def meet(name, admin=False):
        installed = [mods[f"probe.{name}"]]
        server = world.add_server(mods=installed)
        astrid = world.add_peer("astrid", mods=installed, at=HERE, inventory={"Wood": 3}, admin=admin)
        bjorn = world.add_peer("bjorn", mods=installed, at=HERE)
        await astrid.join(until="connected")
        await bjorn.join()
        await world.settle()
        return server, astrid, bjorn

    return meet


async def test_commands_keys_and_calls_reach_a_mod(world, meet, said):
    server, astrid, bjorn = await meet("buttons", admin=True)

    assert await astrid.console("GREET odin 2") == ["hello Odin x2"]
    assert "Error executing command: no reason" in (await astrid.console("refuse"))[0]
    for peer in (bjorn, astrid):
        await peer.console("devcommands")
        await peer.console("smite")
    await astrid.chat("!!land ho")
    await astrid.press("F6", seconds=0.1)
    await astrid.press("LeftShift+E")
    await world.wait(seconds=1)

    assert [said(peer, "smite") for peer in (server, astrid, bjorn)] == [["True"], [], []]
    assert said(bjorn, "heard") == ["astrid|Steam|land ho"]
    assert (said(astrid, "released"), said(astrid, "use")) == (["1"], ["True"])
    assert list(astrid.game.input.polled)[:2] == ["F6", "Use"]
    assert await astrid.call("probe.buttons", "Buttons.Add", [2, 3]) == 5
    await world.expect(peer=astrid, member="Buttons.presses", equals=1)
    with pytest.raises(zdolab.BadInput, match=r"no Buttons\.Subtract"):
        await astrid.call("probe.buttons", "Buttons.Subtract")


async def test_the_use_key_reaches_an_interactable(world, meet, said):
    _, astrid, _ = await meet("buttons")
    wall = await astrid.build("wood_wall")

    assert await astrid.interact(wall, alt=True)
    assert not await astrid.interact(wall, hold=True)
    assert await astrid.use_item(wall, "Wood")
    assert said(astrid, "rung") == ["astrid|True"]
    chest = await astrid.build("piece_chest_wood")
    await astrid.interact(chest)
    await astrid.interact(chest, script="Bell")
    assert said(astrid, "rung")[1:] == ["astrid|False"]
    with pytest.raises(zdolab.StepFailed, match="no Gong"):
        await astrid.interact(chest, script="Gong")
    await astrid.remove(wall)
    assert said(astrid, "fell") == ["True"]


async def test_a_popup_stays_until_its_callback_closes_it(meet, said):
    _, astrid, _ = await meet("buttons")
    await astrid.call("probe.buttons", "Buttons.Ask")

    await astrid.answer()
    await astrid.answer(accept=False)

    assert said(astrid, "answer") == ["yes"]
    with pytest.raises(zdolab.StepFailed, match="no popup"):
        await astrid.answer()


async def test_a_mod_reads_a_file_that_a_step_wrote(world, mods):
    server = world.add_server(mods=[mods["probe.buttons"]])

    await server.write_file("BepInEx/config/jobs/daily.yaml", "feast: på torsdag")
    await server.restart()

    await world.expect(peer=server, member="Buttons.Jobs", equals="feast: på torsdag")
    for outside in ("BepInEx/config/../a.txt", "a.txt", "BepInEx/config/a.dll", "BepInEx/config/a\\b.txt"):
        with pytest.raises(zdolab.BadInput, match="under BepInEx/config/"):
            await server.write_file(outside, "")


async def test_a_hit_is_changed_where_it_is_struck_and_applied_by_the_owner(world, meet, said):
    _, astrid, bjorn = await meet("damage")
    targets = [await astrid.build(prefab) for prefab in ("Greydwarf", "wood_wall", "Beech1")]
    await world.settle()

    for target in targets:
        await bjorn.hit(target, damage=5)
    await world.settle()

    assert said(astrid, "hit") == ["creature|5|1|True", "piece|400", "tree"]
    assert targets[0].seen_by(bjorn)["health"] == 40 - 5 - 2 * 1


async def test_a_player_calls_its_base_to_wake_but_not_to_die(world, meet, said):
    _, astrid, _ = await meet("damage")
    assert said(astrid, "woke") == ["Player", "Player"]

    await astrid.hit(await astrid.build("Boar"), damage=100)
    await astrid.chat("/die")
    await world.wait(seconds=1)

    assert said(astrid, "died") == ["Character", "listener", "Player", "listener"]


async def test_a_mods_effect_runs_on_each_players_own_machine(world, meet, said):
    _, astrid, bjorn = await meet("effects")
    for peer in (astrid, bjorn):
        await peer.call("probe.effects", "Effects.Register")

    await astrid.call("probe.effects", "Effects.DazeEveryone")
    await world.expect(peer=bjorn, effects=["Dizzy"], eventually=1)
    await world.wait(seconds=3)

    assert (said(astrid, "stopped"), said(bjorn, "stopped")) == (["astrid|2"], ["bjorn|2"])


async def test_what_a_mod_adds_to_a_save_comes_back(world, meet, said):
    _, astrid, _ = await meet("profile")
    await astrid.restart()
    await astrid.join()

    assert said(astrid, "loaded") == ["0|no tail", "1|a tail"]


@pytest.mark.parametrize(
    ("story", "symptom"),
    [("moreloot", "kills in the ZDO of bjorn's character"), ("waypoints", "NullReferenceException")],
)
def test_a_story_shows_the_bug_and_passes_with_the_fix(mods, mods_folder, tmp_path, story, symptom):
    fixed = mods_folder / "Characters" / "stories" / f"{story}.yaml"
    buggy = tmp_path / fixed.name
    buggy.write_text(fixed.read_text(encoding="utf-8").replace(".fixed", ".buggy"), encoding="utf-8")

    assert zdolab.run_scenario(fixed, mods=mods.values()).failures == []
    assert symptom in "\n".join(zdolab.run_scenario(buggy, mods=mods.values()).failures)
