"""`zdolab test`, `zdolab init`, and scenario files in CI."""

import json
from pathlib import Path
from xml.etree import ElementTree as ET

import pytest
import yaml

from harness.cli import main
from harness.detectors.not_a_number import NotANumber
from zdolab.fuzz import check_mods

HEAD = "from zdolab.game import *\nfrom zdolab.mods import *\n\nclass Keeper(Mod):\n"
# Whoever owns the bush gets the credit for another player's picking.
FLAWED = """
    @postfix(Pickable.rpc_pick)
    def credit(self, call):
        if self.game.player:
            self.game.zone_system.set_global_key("picked_by_" + self.game.player.get_player_name())
"""
SOUND = FLAWED.replace("rpc_pick", "interact")
SHOUTING = """
    def awake(self):
        self.game.terminal.add_command(ConsoleCommand("shout", "", lambda args: self.shout()))

    def on_world_start(self):
        self.game.routed_rpc.register("Shout", lambda sender: self.hear())

    def shout(self):
        self.game.routed_rpc.invoke_routed_rpc(0, "Shout")

    def hear(self):
        if self.game.player is None:
            raise ValueError("<b>&\\x01 [a](b) {0}")
"""


@pytest.fixture
def zdolab(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(code, *words):
        Path("keeper.py").write_text(HEAD + code, encoding="utf-8")
        capsys.readouterr()
        status = main(words)
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in words else out + err

    return run


def command(runs, *more):
    return "test", "keeper.py", f"--runs={runs}", "--jobs=0", *more


def test_it_finds_a_wrong_value_on_which_all_agree_and_passes_the_mended_mod(zdolab):
    status, found = zdolab(FLAWED, *command(3, "--json"))
    (bug,) = found["failures"]

    assert (status, found["verdict"], found["runs"], bug["kind"]) == (1, "failed", 3, "depends-on-owner")
    assert bug["steps"] <= 5
    assert "picked_by_astrid" in Path(bug["report"]).read_text(encoding="utf-8")
    assert zdolab(FLAWED, "run", bug["file"], "--mod", "keeper.py")[0] == 1
    assert zdolab(SOUND, "run", bug["file"], "--mod", "keeper.py")[0] == 0
    status, text = zdolab(SOUND, *command(3))
    assert status == 0 and "Ran: 1 of 1 patch" in text and "RaspberryBush" in text


def test_it_types_the_mods_commands_and_writes_for_ci(zdolab):
    status, found = zdolab(SHOUTING, *command(1, "--json", "--junit=junit.xml", "--sarif=out.sarif"))
    Path("baseline.json").write_text(json.dumps(found), encoding="utf-8")

    suite = ET.parse("junit.xml").find("testsuite")
    (result,) = json.loads(Path("out.sarif").read_text(encoding="utf-8"))["runs"][0]["results"]
    assert (status, suite.get("failures"), int(suite.get("tests"))) == (1, "1", len(suite))
    assert "<b>&" in suite.find("testcase/failure").get("message")
    assert r"\[a\](b) {{0}}" in result["message"]["text"]
    place = result["locations"][0]["physicalLocation"]
    line = Path(place["artifactLocation"]["uri"]).read_text(encoding="utf-8").splitlines()
    assert "raise ValueError" in line[place["region"]["startLine"] - 1]

    status, again = zdolab(SHOUTING, *command(1, "--json", "--baseline=baseline.json"))
    assert (status, again["failures"], len(again["accepted"])) == (0, [], 1)


def test_config_sync_and_the_gate_are_reported(zdolab):
    code = """
    def awake(self):
        sync = ConfigSync(self, required=True)
        sync.add_config_entry(self.config.bind("A", "Shared", 4))
        self.config.bind("A", "Own", 4)
"""
    remarks = {each["name"]: each["remark"] for each in zdolab(code, *command(1, "--json"))[1]["checks"]}

    assert remarks["config sync"] == "1 of 2 settings follow the server, not A.Own"
    assert remarks["a player without the mod"] == "ends as ErrorVersion"


def test_a_mod_with_nothing_to_exercise_is_inconclusive(zdolab):
    status, text = zdolab("    pass", *command(1))

    assert status == 4 and "none of its patches" in text


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["nothing.csproj"], "no such file"),
        (["keeper.py", "--baseline=none.json"], "--json > FILE"),
        (["keeper.py", "--baseline=keeper.py"], "not JSON"),
        (["keeper.py", "--junit=keeper.py"], "would overwrite"),
        (["keeper.py", "--out=keeper.py"], "needs a folder"),
        (["keeper.py", "--runs=0"], "runs"),
    ],
)
def test_bad_input_gets_its_remedy(zdolab, words, said):
    status, text = zdolab(SOUND, "test", *words)

    assert status == 2 and said in text
    assert Path("keeper.py").read_text(encoding="utf-8") == HEAD + SOUND


def test_a_failure_that_needs_no_mod_is_not_blamed_on_the_mod(zdolab, monkeypatch):
    def fail_in_every_run(self):
        self.fault("the world", "a detector has gone wrong")

    monkeypatch.setattr(NotANumber, "finish", fail_in_every_run, raising=False)

    status, text = zdolab(SOUND, *command(1))

    assert status == 3 and "ERROR IN ZDOLAB not-a-number" in text and "BUG" not in text


def test_ctrl_c_keeps_what_was_found(tmp_path):
    def press_ctrl_c(runs, failures):
        if failures:
            raise KeyboardInterrupt

    (tmp_path / "keeper.py").write_text(HEAD + SHOUTING, encoding="utf-8")
    report = check_mods([tmp_path / "keeper.py"], runs=50, out=tmp_path / "out", progress=press_ctrl_c)

    assert (report.ended_by, report.verdict) == ("interrupt", "failed")
    assert [bug.file for bug in report.bugs] == list((tmp_path / "out").iterdir())


def test_a_search_that_ctrl_c_ends_has_not_passed(tmp_path):
    def press_ctrl_c(runs, failures):
        if runs:
            raise KeyboardInterrupt

    (tmp_path / "keeper.py").write_text(HEAD + SOUND, encoding="utf-8")
    report = check_mods([tmp_path / "keeper.py"], runs=50, progress=press_ctrl_c)

    assert (report.verdict, report.to_json()["reasons"]) == ("inconclusive", ["the test was interrupted"])


def test_init_writes_tests_that_run_and_overwrites_nothing(zdolab, pytester):
    assert zdolab(SOUND, "init", "keeper.py")[0] == 0
    pytester.runpytest(
        "multiplayer/test_mod.py", "multiplayer/scenario.yaml", "-o", "zdolab_mods=keeper.py"
    ).assert_outcomes(passed=4)
    workflow = yaml.safe_load(Path(".github/workflows/zdolab.yml").read_text(encoding="utf-8"))
    assert {"run": "zdolab test --sarif zdolab.sarif keeper.py"} in workflow["jobs"]["multiplayer"]["steps"]

    Path("multiplayer/scenario.yaml").write_text("mine", encoding="utf-8")
    assert zdolab(SOUND, "init", "keeper.py", "--json")[1]["written"] == []
    assert Path("multiplayer/scenario.yaml").read_text(encoding="utf-8") == "mine"


def test_run_and_pytest_take_a_folder_of_scenarios(pytester, capsys):
    start = "format: 1\npeers: {astrid: {}}\nsteps:\n  - {peer: astrid, do: join"
    files = {
        "stories/good": start + "}",
        "stories/more/bad": start + ", expect: ErrorFull}",
        "stories/ci": "on: push",
    }
    pytester.makefile(".yaml", **files)

    assert main(["run", "stories", "--json"]) == 1
    assert [row["verdict"] for row in json.loads(capsys.readouterr().out)["runs"]] == ["passed", "failed"]
    assert main(["run", "stories/good.yaml", "fire-modded-owner"]) == 0
    assert main(["run", "stories", "--report", "one.html"]) == 2
    pytester.runpytest().assert_outcomes()
    pytester.runpytest("-o", "zdolab_scenarios=stories").assert_outcomes(passed=1, failed=1)
