"""Verdicts on compiled mods."""

import json
from pathlib import Path
from xml.etree import ElementTree as ET

import pytest

from harness.cli import main
from zdolab.fuzz import check_mods
from zdolab.game import ZDO

pytestmark = [pytest.mark.usefixtures("dotnet"), pytest.mark.filterwarnings("ignore::zdolab.CoverageWarning")]
UNRULY = Path(__file__).with_name("Unruly")
CASES = Path(__file__).parents[3] / "shared" / "cases" / "verdict"
STORY = """
format: 1
peers:
  astrid: {mods: [{mod: test.unruly, config: {Test.Mode: MODE}}], at: [1000, 1000]}
objects:
  fire: {prefab: fire_pit, at: [1002, 1002], data: {fuel: 5}}
fuzz: {patience: 2}
steps:
  - {peer: astrid, do: join}
  - {do: settle}
"""


def line_with(text):
    lines = (UNRULY / "Unruly.cs").read_text(encoding="utf-8").splitlines()
    return next(number for number, line in enumerate(lines, 1) if text in line)


@pytest.fixture
def run(tmp_path, capsys):
    def run(mode):
        (tmp_path / "story.yaml").write_text(STORY.replace("MODE", mode), encoding="utf-8")
        status = main(["run", str(tmp_path / "story.yaml"), "--mod", str(UNRULY), "--json", "--strict"])
        return status, json.loads(capsys.readouterr().out or "null")

    return run


def test_a_gap_that_is_not_reached_leaves_a_pass(run):
    status, result = run("calls")

    assert (status, result["verdict"]) == (0, "passed")
    assert [(gap["name"], gap["reached"]) for gap in result["gaps"]] == [("Fireplace.NoSuchMethod", False)]
    assert [part["calls"] > 0 for part in result["ran"] if "Fireplace" in part["name"]] == [True]


def test_a_fault_has_the_line_of_the_act(run):
    status, result = run("spoils")

    assert (status, result["findings"][0]["source"]) == (1, f"Unruly.cs:{line_with('float.NaN')}")


def test_an_exception_after_a_placeholder_is_not_the_mods(run):
    status, result = run("guesses")

    assert (status, result["passed"]) == (4, False)
    assert result["failures"][0].startswith("inconclusive") and "came from" not in result["failures"][0]


@pytest.mark.parametrize(("mode", "status"), [("looks", 0), ("expects", 4), ("throws", 1)])
def test_a_search_of_the_games_assets_is_a_gap_only_if_the_mod_then_throws(run, mode, status):
    assert run(mode)[0] == status


@pytest.mark.parametrize(("prefab", "status"), [("wood_door", 4), ("sign", 1)])
def test_what_a_patch_on_the_hover_text_would_have_set_up_is_not_missed_by_the_mod(tmp_path, prefab, status):
    story = STORY.replace("fire_pit, at: [1002, 1002], data: {fuel: 5}", f"{prefab}, at: [1001, 1001]")
    story += "  - {peer: astrid, do: interact, object: fire, optional: true}\n"
    (tmp_path / "story.yaml").write_text(story.replace("MODE", "recalls"), encoding="utf-8")

    assert main(["run", str(tmp_path / "story.yaml"), "--mod", str(UNRULY), "--strict"]) == status


def test_a_loop_that_calls_the_game_is_stopped(run):
    status, result = run("loops")

    assert status == 1 and "test.unruly" in result["failures"][0]
    assert run("calls")[0] == 0


def test_an_error_in_a_binding_is_ours_even_if_the_mod_catches_it(run, monkeypatch):
    working = ZDO.find
    monkeypatch.setattr(
        ZDO, "find", lambda zdo, *key: zdo.misspelt if zdo.game.source else working(zdo, *key)
    )

    assert run("calls") == (3, None)


def test_coverage_has_the_lines_that_ran_and_those_that_did_not(tmp_path):
    options = ["--runs=1", "--jobs=0", f"--out={tmp_path}", f"--coverage={tmp_path / 'lines.xml'}"]
    assert main(["test", str(UNRULY), *options]) == 0

    (file,) = ET.parse(tmp_path / "lines.xml").iter("class")
    hits = {int(line.get("number")): int(line.get("hits")) for line in file.iter("line")}
    assert Path(file.get("filename")).resolve() == (UNRULY / "Unruly.cs").resolve()
    assert hits[line_with("var record")] > 0 == hits[line_with("float.NaN")]


@pytest.mark.skipif(not CASES.is_dir(), reason="the cases are not part of the project")
@pytest.mark.parametrize(
    ("case", "story", "verdict"),
    [
        ("Unhooked", "hunt", "failed"),
        ("NeverApplied", "fire", "inconclusive"),
        ("NeverLoaded", "fire", "inconclusive"),
        ("Misspelt", "fire", "failed"),
    ],
)
def test_mods_that_throw_if_reached_never_pass(capsys, case, story, verdict):
    main(["run", str(CASES / f"{story}.yaml"), "--mod", str(CASES / case), "--json"])

    assert json.loads(capsys.readouterr().out)["verdict"] == verdict


def test_the_fuel_cap_is_told_that_everyone_needs_it():
    report = check_mods([Path(__file__).parents[2] / "examples" / "fuel_cap"], runs=3)

    assert (report.verdict, list(report.notes)) == ("passed", ["everyone needs this mod"])
