"""One story in several arrangements."""

from pathlib import Path

import pytest

from harness.cli import main
from zdolab import Scenario, load_mods, run_scenario
from zdolab.fuzz import compare, fuzz, replay, shrink
from zdolab.game import ConsoleCommand, Container, Fireplace, MapTable, Player, Prefab, stable_hash
from zdolab.mods import Mod, postfix, prefix, verb

SHRINES = Path(__file__).with_name("shrines.py")
STORY = """
format: 1
server: {mods: [MOD]}
peers:
  astrid: {mods: [MOD], at: [1000, 1000]}
objects:
  shrine: {prefab: PREFAB, at: [1002, 1002]}
steps:
  - {peer: astrid, do: join}
  - {do: settle}
  - {peer: astrid, do: interact, object: shrine}
  - {peer: astrid, do: interact, object: shrine}
  - {do: settle}
"""


def story(mod, prefab="shrine"):
    return STORY.replace("MOD", mod).replace("PREFAB", prefab)


def compared(variant):
    return compare(Scenario.parse(story(f"shrines@{variant}")), mods=[SHRINES])


@pytest.mark.parametrize(
    ("variant", "said"),
    [
        ("owner", "shrine.last is astrid when astrid came first and owns the objects, but bystander when"),
        ("server", "shrine.prayers is 1 when astrid hosts the game, but not set when"),
        ("bystander", "shrine.prayers is 1 when astrid is alone, but 2 when bystander stands by"),
        ("interruption", "shrine.prayers is 2 when nothing comes between the steps, but 1 when"),
    ],
)
def test_each_kind_of_dependence_is_found(variant, said):
    (failure,) = compared(variant)

    assert failure.kind == f"depends-on-{variant}"
    assert failure.message.startswith(said)
    assert "They first part after `astrid: interact shrine`" in failure.message
    assert failure.detail.count("=> shrine.") == 2


@pytest.mark.parametrize("variant", ["sound", "by-chance"])
def test_chance_and_the_clock_are_no_difference(variant):
    assert compared(variant) == []


def test_a_fire_that_quick_presses_overfill_is_no_difference():
    class Thrifty(Mod):
        @postfix(Fireplace.get_time_since_last_update)
        def forgive(self, call):
            call.result = min(call.result, 10)

    fire = {"prefab": "fire_pit", "at": [1001, 1002], "data": {"fuel": 8}, "last_updated": -50_000}
    steps = [{"peer": "astrid", "do": "add_fuel", "object": "fire", "count": 5}]
    player = {"mods": ["thrifty"], "at": [1000, 1000], "inventory": {"Wood": 20}}
    plan = {"server": {"mods": ["thrifty"]}, "peers": {"astrid": player}, "objects": {"fire": fire}}

    found = compare(Scenario(plan | {"format": 1, "steps": steps}), mods=[Thrifty])

    assert [each.message for each in found] == []


def test_a_count_of_logins_is_no_difference():
    class Logins(Mod):
        @postfix(Player.on_spawned)
        def count(self, call):
            data = call.instance.custom_data
            data["logins"] = str(int(data.get("logins", 0)) + 1)

    assert compare(Scenario.parse(story("logins", "fire_pit")), mods=[Logins]) == []


@pytest.mark.parametrize("remembers", [True, False])
def test_of_a_players_data_only_a_loss_is_a_difference(remembers):
    class Diary(Mod):
        @postfix(Fireplace.interact)
        def note(self, call):
            self.game.player.custom_data["fires"] = "seen"

        @prefix(Player.save_to)
        def pack(self, call):
            call.instance.custom_data["packed"] = "at a save"
            if not remembers:
                call.instance.custom_data.pop("fires", None)

    failures = compare(Scenario.parse(story("diary", "fire_pit")), mods=[Diary])

    assert [each.subject for each in failures] == ["astrid's custom data fires"] * (not remembers)


def test_a_difference_that_follows_from_an_exception_is_no_second_failure():
    class Greeter(Mod):
        @prefix(Fireplace.interact)
        def greet(self, call):
            self.game.znet.get_server_peer().rpc.is_connected()  # a host has no such peer
            self.game.player.custom_data["greeted"] = "yes"

    failures = compare(Scenario.parse(story("greeter", "fire_pit")), mods=[Greeter])

    assert [each.kind for each in failures] == ["handler-exception"]


def test_a_player_whom_a_command_names_is_no_bystander():
    class Finder(Mod):
        def awake(self):
            self.game.terminal.add_command(ConsoleCommand("seek", "", self.find))

        def find(self, args):
            if len(self.game.znet.get_player_list()) > 1:
                self.game.zone_system.set_global_key("found")

    def kinds(line):
        text = story("finder", "fire_pit").replace(
            "do: interact, object: shrine", f"do: console, line: {line}"
        )
        text = text.replace("objects:", "  bjorn: {mods: [finder], at: [1000, 1000]}\nobjects:")
        return [each.kind for each in compare(Scenario.parse(text), mods=[Finder])]

    assert (kinds("seek bjorn"), kinds("seek anyone")) == ([], ["depends-on-bystander"])


def test_the_ground_that_an_interruption_explores_is_no_difference():
    class Scribe(Mod):
        @verb
        def share(self, table: MapTable):
            table.on_write(None, self.game.player, None)

    text = story("scribe", "piece_cartographytable").replace("interact, object", "scribe.share, table")

    assert run_scenario(Scenario.parse(text), mods=[Scribe]).to_json()["objects"]["shrine"]["server"]["data"]
    assert compare(Scenario.parse(text), mods=[Scribe]) == []


def test_a_server_without_the_mod_is_not_made_the_owner():
    text = story("shrines@sound").replace("server: {mods: [shrines@sound]}", "")

    assert compare(Scenario.parse(text), mods=[SHRINES]) == []


def test_a_panel_that_a_mods_chest_opens_is_not_interrupted():
    class Crates(Mod):
        prefabs = (Prefab("crate", Container),)

    text = story("crates", "crate").replace("1002]}", "1002], items: {Wood: 5}}")
    text += "  - {peer: astrid, do: take, object: shrine, item: Wood}"

    assert compare(Scenario.parse(text), mods=[Crates]) == []


def test_a_status_effect_may_end_with_the_session():
    class Cosy(Mod):
        @postfix(Fireplace.interact)
        def warm(self, call):
            self.game.player.seman.add_status_effect(stable_hash("Rested"))

    scenario = Scenario.parse(story("cosy", "fire_pit"))

    assert run_scenario(scenario, mods=[Cosy]).world["astrid"].game.player.seman.status_effects
    assert compare(scenario, mods=[Cosy]) == []


def test_run_compares_when_asked_and_a_saved_difference_always(tmp_path, capsys):
    file = tmp_path / "story.yaml"
    file.write_text(story("shrines@owner"), encoding="utf-8")
    command = ["run", str(file), "--mod", str(SHRINES)]
    assert [main(command), main([*command, "--compare"])] == [0, 1]
    assert "When astrid came first and owns the objects        | When bystander" in capsys.readouterr().out

    shrunk = shrink(compared("owner")[0].scenario, mods=[SHRINES])
    shrunk.save(file)

    assert shrunk.steps == 4
    assert main(command) == 1
    with pytest.raises(AssertionError, match="depends-on-owner"):
        replay(file, mods=[SHRINES])


@pytest.mark.parametrize(("mods", "told"), [("vaka", True), ("vaka, longhouse", False)])
def test_everyone_needs_the_mod_unless_a_gate_sees_to_that(tmp_path, capsys, mods, told):
    text = story(mods, "fire_pit").replace("1002]}", "1002], data: {fuel: 9}, last_updated: -20000}")
    (tmp_path / "story.yaml").write_text(text, encoding="utf-8")

    assert main(["run", str(tmp_path / "story.yaml"), "--compare"]) == 0
    assert capsys.readouterr().out.count("everyone needs this mod") == told


def test_a_campaign_compares_only_when_asked():
    scenario, mods = Scenario.parse(story("shrines@owner") + "fuzz: {episodes: 1}"), load_mods(SHRINES)
    found = [
        fuzz(scenario, mods=mods, runs=2, compare=asked, shrink=False).failures for asked in (False, True)
    ]

    assert [[each.kind for each in failures] for failures in found] == [[], ["depends-on-owner"]]
