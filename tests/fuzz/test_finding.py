import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from harness.fuzz.moves import Lessons, Moves
from harness.fuzz.planner import Planner
from harness.fuzz.plans import leaves
from harness.fuzz.survey import Survey
from harness.fuzz.tasks import explore
from zdolab import BadInput, Scenario, load_mods, run_scenario
from zdolab.fuzz import fuzz

FIRE = """\
format: 1
peers:
  astrid: {mods: [vaka], at: [1000, 1000], inventory: {Wood: 10}}
  bjorn: {at: [3000, 0]}
objects:
  fire: {prefab: fire_pit, at: [1000, 1000], data: {fuel: 10}}
"""


def drawn(text, count=60, mods=()):
    planner = Planner(Survey(Scenario.parse(text), mods))
    return [planner.draw(random.Random(seed)) for seed in range(count)]


def steps_of(plans):
    return [step for plan in plans for step in leaves(plan["steps"])]


def test_a_plan_that_is_kept_to_be_varied_has_no_step_that_must_succeed():
    planner = Planner(Survey(Scenario.parse(FIRE)))
    plan = planner.survey.cast | {"steps": [{"peer": "astrid", "do": "join"}, {"do": "settle"}]}

    planner.learn(plan, explore(plan, 5, mods=[]))

    assert [step["optional"] for step in planner.corpus[0]["plan"]["steps"]] == [True, True]


def test_one_cause_is_one_failure_however_many_objects_it_hits(here, mods, zdolab):
    stones = ["stone", "pebble"]
    cast = yaml.safe_load(Path("tally.yaml").read_text(encoding="utf-8"))
    cast["objects"]["pebble"] = cast["objects"]["stone"].copy()
    bumps = [{"peer": peer, "do": "tally.bump", "stone": each} for each in stones for peer in cast["peers"]]
    joins = [{"peer": peer, "do": "join"} for peer in cast["peers"]]
    cast["steps"] = [*joins, {"do": "settle"}, {"do": "together", "steps": bumps}]
    Path("two.yaml").write_text(yaml.safe_dump(cast), encoding="utf-8")
    command = "fuzz", "two.yaml", "--mod", mods / "tally.py", "--runs=1", "--jobs=0", "--no-shrink"

    [failure] = zdolab(*command, "--json")[1]["failures"]

    assert {failure["subject"], *(each["subject"] for each in failure["also"])} == set(stones)
    assert (failure["runs"], list(Path("zdolab-failures").glob("*.yaml"))) == (1, [Path(failure["file"])])
    assert f"The same cause hit {failure['also'][0]['subject']}." in zdolab(*command, "--resume")[1]


def test_finds_a_planted_race_and_it_replays_in_a_fresh_process(here, mods, zdolab):
    tally = mods / "tally.py"
    status, report, _ = zdolab("fuzz", "tally.yaml", "--mod", tally, "--runs", 20, "--jobs", 0, "--json")
    [race] = [
        each for each in report["failures"] if (each["kind"], each["subject"]) == ("lost-update", "stone")
    ]
    assert (status, report["runs"], race["shrunk"]) == (1, 20, True)
    assert race["steps"] <= 6
    assert report["marks"]["tally.bumped"] >= report["moves"]["tally.bump"] > 0
    assert report["never"]["marks"] == ["tally.overflowed"]
    assert "write by a non-owner" in report["reached"]

    command = [sys.executable, "-m", "zdolab", "run", race["file"], "--mod", tally, "--json"]
    replayed = subprocess.run(command, capture_output=True, check=False)
    assert replayed.returncode == 1
    assert json.loads(replayed.stdout)["digest"] == race["digest"]


def test_the_same_budget_finds_nothing_once_the_race_is_mended(here, mods):
    mended = Scenario.parse((here / "tally.yaml").read_text(encoding="utf-8").replace("racy", "safe"))
    report = fuzz(mended, mods=[mods / "tally.py"], runs=20)
    assert (report.failures, report.warnings) == ([], [])
    assert report.moves["tally.bump"] > 0
    assert str(report).splitlines()[-1].startswith("No failure in 20 runs")


def test_finds_the_fire_drain_from_its_cast_alone():
    bounded = Scenario.parse(FIRE + "fuzz: {moves: [teleport, skiptime], episodes: 3}")

    def stop_once_found(runs, failures):
        if failures:
            raise KeyboardInterrupt

    report = fuzz(bounded, runs=100, shrink=False, progress=stop_once_found)
    [failure] = report.failures
    assert (failure.kind, failure.subject, failure.shrunk) == ("vaka.absence-cap", "fire", False)
    assert "handoff" in report.reached


def test_only_invariant_expectations_judge():
    steps = """\
steps:
  - {peer: astrid, do: join}
  - {do: expect, object: fire, key: fuel, equals: 77}
  - {do: expect, object: fire, key: fuel, max: %s, invariant: true}
fuzz: {moves: []}
"""
    assert fuzz(Scenario.parse(FIRE + steps % 10), runs=1).failures == []
    [failure] = fuzz(Scenario.parse(FIRE + steps % 9), runs=1).failures
    assert failure.kind == "expectation"
    assert [step["do"] for step in failure.scenario.data["steps"]] == ["settle", "expect"]


def test_an_invariant_about_an_object_that_is_gone_is_no_failure():
    steps = """\
steps:
  - {peer: astrid, do: join}
  - {peer: astrid, do: remove, object: fire}
  - {do: expect, object: fire, key: fuel, max: 1, invariant: true}
"""
    report = fuzz(Scenario.parse(FIRE + steps), runs=1)
    assert (report.failures, report.moves["remove"]) == ([], 1)


def test_a_world_that_a_mod_keeps_from_settling_fails_and_one_that_never_would_does_not(mods):
    cast = """\
format: 1
peers:
  astrid: {mods: [%s], at: [1000, 1000]}
  bjorn: {mods: [%s], at: [1000, 1000], settings: {terrain_build_seconds: %s}}
objects:
  floor: {prefab: wood_floor, at: [1000, 1000]}
findings: {allow: [two-owners, lost-update]}
steps: [{do: wait, seconds: 1}]
"""
    unruly = [mods / "unruly.py"]
    [failure] = fuzz(
        Scenario.parse(cast % ("fidget", "fidget", 0)), mods=unruly, runs=1, shrink=False
    ).failures
    assert failure.kind == "unsettled"
    slow_machine = fuzz(Scenario.parse(cast % ("vaka", "vaka", 10)), runs=1)
    assert slow_machine.failures == []
    assert "unsettled with no mod too" in slow_machine.reached


def test_plans_are_valid_scenarios_that_use_every_fitting_verb(mods):
    cast = FIRE + "  chest: {prefab: piece_chest_wood, at: [1010, 1000], items: {Stone: 5}}\n"
    plans = drawn(cast, 300)
    verbs = {step["do"] for step in steps_of(plans)}
    wanted = (
        "add_fuel put take hoe crash kick freeze partition hold set_link set_config skiptime walk restart"
    )
    assert verbs >= set(wanted.split())
    assert not verbs & {"sleep", "cook", "take_helm"}
    assert {step["object"] for step in steps_of(plans) if step["do"] == "put"} == {"chest"}
    assert any("ownership_phase" in plan["server"].get("settings", {}) for plan in plans)
    for plan in plans[:15]:
        Survey(Scenario(plan))  # checks every step


def test_the_fuzz_section_bounds_moves_and_values():
    plans = drawn(
        FIRE
        + """\
fuzz:
  moves: [skiptime, set_config, teleport, crash]
  skip: [crash]
  vary: []
  values: {skiptime.seconds: {min: 5, max: 9}}
  settings: {fps: [25]}
  config: {vaka: {Vaka.MaxFuelPerAbsence: [3]}}
"""
    )
    steps = steps_of(plans)
    assert {step["do"] for step in steps} == {"join", "settle", "wait", "skiptime", "set_config", "teleport"}
    assert {step["seconds"] for step in steps if step["do"] == "skiptime"} == {5, 6, 7, 8, 9}
    assert {step["value"] for step in steps if step["do"] == "set_config"} == {3}
    assert all(plan["peers"]["bjorn"] == {"at": [3000, 0], "settings": {"fps": 25}} for plan in plans)


@pytest.mark.parametrize(
    ("section", "complaint"),
    [
        ("{mooves: []}", "did you mean 'moves'"),
        ("{moves: [teleprot]}", "did you mean 'teleport'"),
        ("{values: {skiptime.secs: [1]}}", "did you mean 'skiptime.seconds'"),
        ("{values: {skiptime.seconds: [-1]}}", "is not a number from 0"),
        ("{values: {skiptime.seconds: {min: 9, max: 1}}}", "min 9 is above max 1"),
        ("{settings: {fps: [1]}}", "is not a number from 5"),
        ("{config: {vaka: {Vaka.Max: [1]}}}", "unknown setting of vaka"),
        ("{links: [delay]}", "delay"),
        ("[]", "is not a mapping"),
    ],
)
def test_a_bad_fuzz_section_is_refused_with_its_line(section, complaint):
    with pytest.raises(BadInput, match=complaint) as caught:
        fuzz(Scenario.parse(f"{FIRE}fuzz: {section}\n", "cast.yaml"))
    assert (caught.value.file, caught.value.line) == ("cast.yaml", 7)


@pytest.mark.parametrize(
    "options",
    ["--runs 0", "--jobs -1", "--for soon", "--for 0", "--seed -1", "--resume", "--jobs 2 --scheduler x"],
)
def test_bad_options_are_refused_before_anything_is_written(here, zdolab, options):
    status, _, errors = zdolab("fuzz", "fire-vanilla-owner", *options.split())
    assert (status, len(errors.splitlines())) == (2, 1)
    assert not (here / "zdolab-failures").exists()


def test_a_step_can_give_up(mods):
    text = """\
format: 1
server: {mods: [patient]}
steps: [{peer: server, do: patient.wait_for_ever, give_up_after: 3}]
"""
    result = run_scenario(Scenario.parse(text), mods=load_mods(mods / "unruly.py"))
    assert result.failures == ["line 3: patient.wait_for_ever had not ended after 3 s"]


def test_items_are_mostly_those_that_the_peer_holds_by_then():
    survey = Survey(
        Scenario.parse(
            "format: 1\n"
            "peers: {astrid: {inventory: {Wood: 1}}, bjorn: {inventory: {Coal: 1, Stone: 1, Resin: 1}}}\n"
            "objects: {chest: {prefab: piece_chest_wood, at: [0, 0], items: {Iron: 1}}}"
        )
    )
    draw, chest = random.Random(0), survey.sites[0]

    def item_put(after_taking):
        moves = Moves(survey, Lessons(), draw)
        if after_taking:
            moves.step("take_all", "astrid", chest)
        return moves.step("put", "astrid", chest)["item"]

    items = [item_put(False) for _ in range(200)]
    assert items.count("Wood") > 160  # 40 if drawn evenly
    assert [item_put(True) for _ in range(200)].count("Iron") > 60
    assert len(set(items)) == 5
