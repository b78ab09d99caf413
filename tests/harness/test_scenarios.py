"""Scenario files: steps, expectations, crowds, results and the schema."""

import json
from pathlib import Path

import jsonschema
import pytest

from harness.cli import main
from harness.files import plain
from harness.loading.shipped import shipped_scenarios
from zdolab import Scenario, load_scenario, run_scenario
from zdolab.game import ZDO, Fireplace
from zdolab.mods import Mod, probe, verb

SCHEMA_FILE = Path(__file__).parents[2] / "docs" / "scenario.schema.json"
CAST = """\
format: 1
peers:
  astrid: {mods: [vaka, stoker], at: [1000, 1000], inventory: {Wood: 3}}
  bjorn: {at: [1000, 1000]}
objects:
  fire: {prefab: fire_pit, at: [1000, 1000], data: {fuel: 5, note: {string: 1.10}}}
steps:
  - {peer: astrid, do: join}
"""


class Stoker(Mod):
    @verb
    def stoke(self, fire: Fireplace, times: int = 1):
        for _ in range(times):
            yield 1.0
            fire.nview.invoke_rpc("RPC_AddFuelAmount", 1.0)
            self.mark("stoked", fire.zdo, by=self.game.name)

    @probe
    def whole_fuel(self, fire: ZDO):
        return round(fire.get_float("fuel"))


def run(*steps, cast=CAST):
    return run_scenario(Scenario.parse(cast + "".join(f"  - {step}\n" for step in steps)), mods=[Stoker])


@pytest.mark.parametrize(
    ("fields", "right", "wrong"),
    [
        ("object: fire, key: fuel, tolerance: 0.01, equals", "5", "4.9"),
        ("object: fire, key: fuel, max", "5", "4"),
        ("object: fire, key: note, equals", "1.10", "1.1"),
        ("object: fire, key: missing, equals", "null", "1"),
        ("object: fire, owner", "astrid", "nobody"),
        ("object: fire, seen_by: astrid, instance", "true", "false"),
        ("object: fire, seen_by: bjorn, record", "false", "true"),
        ("peer: astrid, status", "Connected", "ErrorKicked"),
        ("peer: astrid, inventory", "{Wood: 3}", "{Wood: 2}"),
        ("peer: astrid, inventory: Wood, min", "3", "4"),
        ("peer: astrid, config: Vaka.Enabled, equals", "true", "false"),
        (
            "peer: astrid, config",
            "{vaka: {Vaka.MaxFuelPerAbsence: 1}}",
            "{vaka: {Vaka.MaxFuelPerAbsence: 2}}",
        ),
        ("peer: astrid, probe: stoker.whole_fuel, with: {fire: fire}, equals", "5", "6"),
        ("events: {kind: OwnerChanged, peer: server, object: fire, new: astrid}, count", "1", "0"),
        ("events: {contains: Valheim version}, min", "3", "4"),
        ("order", "[PeerAdmitted, PlayerSpawned]", "[PlayerSpawned, PeerAdmitted]"),
    ],
)
def test_an_expectation_holds_or_fails_with_its_line(fields, right, wrong):
    (failure,) = run(f"{{do: expect, {fields}: {right}}}", f"{{do: expect, {fields}: {wrong}}}").failures
    assert failure.startswith("line 10: ")


def test_a_mods_verb_lasts_as_long_as_its_coroutine_and_eventually_retries():
    stoke = "{peer: astrid, do: stoker.stoke, fire: fire, times: 2}"
    marks = "{do: expect, events: {kind: Marked, name: stoked, by: astrid}, count: 2}"
    arrived = "{do: expect, object: fire, key: fuel, min: 6.9%s}"
    assert run(stoke, marks, arrived % ", eventually: 2").passed
    assert not run(stoke, marks, arrived % "").passed


def test_together_starts_steps_at_their_offsets_and_waits_for_all():
    alone = run().world.now
    strand = "{do: in_order, after: 2, steps: [{do: wait, seconds: 1}, {do: wait, seconds: 1}]}"
    steps = f"[{{do: wait, seconds: 3}}, {strand}]"
    assert run(f"{{do: together, steps: {steps}}}").world.now - alone == pytest.approx(4)


def test_a_step_that_cannot_be_done_fails_unless_optional():
    assert run("{peer: bjorn, do: walk, to: fire}").failures == ["line 9: bjorn has not spawned; join first"]
    assert run("{peer: bjorn, do: walk, to: fire, optional: true}").passed


def test_a_built_object_can_be_named_by_later_steps():
    build = "{peer: astrid, do: build, prefab: fire_pit, label: mine}"
    feed = "{peer: astrid, do: add_fuel, object: mine, count: 5}"
    result = run(
        build, feed, "{do: settle}", "{do: expect, object: mine, key: fuel, equals: 4, tolerance: 0.01}"
    )
    assert (result.failures, result.world["astrid"].inventory) == ([], {})


def test_settle_names_what_it_waits_for():
    (failure,) = run("{peer: astrid, do: hold}", "{do: settle, timeout: 20}").failures
    assert "not settled after 20 s: still waiting for the clock to reach astrid" in failure


@pytest.mark.parametrize(
    ("direction", "status"), [("up", "ErrorDisconnected"), ("down", "ErrorDisconnected")]
)
def test_a_one_way_partition_ends_in_a_timeout_unless_repaired(direction, status):
    cut = f"{{peer: astrid, do: partition, direction: {direction}}}"
    wait = "{do: wait, seconds: 20}"
    assert run(cut, wait, wait).world["astrid"].status == status
    assert run(cut, wait, "{peer: astrid, do: repair}", wait).world["astrid"].status == "Connected"


@pytest.mark.parametrize(("attempts", "passes"), [(1, False), (3, True)])
def test_a_join_backs_off_and_tries_again(attempts, passes):
    steps = f"[{{peer: bjorn, do: join, attempts: {attempts}}}, {{peer: bjorn, do: repair, after: 15}}]"
    assert run("{peer: bjorn, do: partition}", f"{{do: together, steps: {steps}}}").passed is passes


def test_a_declared_finding_must_happen_and_an_undeclared_fault_fails():
    story = load_scenario("fire-vanilla-owner").data
    assert "vaka.absence-cap" in run_scenario(Scenario({**story, "findings": None})).failures[0]
    control = {**load_scenario("fire-modded-owner").data, "findings": story["findings"]}
    assert run_scenario(Scenario(control)).failures == [
        "expected a finding vaka.absence-cap (fire), and there was none"
    ]


async def test_a_crowd_is_seeded_and_acts_at_once(world):
    world.configure(settings={"player_cap": 30})
    world.add_server()
    crowd = world.add_crowd(30, mods=["vaka"], without_mods=1 / 3, spread=2000)
    await crowd.join()
    assert sum(not peer.mods for peer in crowd) == 10
    assert {peer.status for peer in crowd} == {"Connected"}
    assert world.now < 12


def test_a_crowd_in_a_file_takes_verbs_as_one():
    cast = "format: 1\ncrowds:\n  folk: {count: 3}\nsteps:\n"
    world = run("{peer: folk, do: join}", "{peer: folk, do: wander, seconds: 2}", cast=cast).world
    assert [peer.spawned for peer in world.clients] == [True] * 3


def test_json_output(capsys):
    assert main(["run", "fire-vanilla-owner", "--json", "--seed", "3"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["passed"], result["seed"]) == (True, 3)
    assert result["peers"]["astrid"]["inventory"] == {"Wood": 10}
    assert result["peers"]["astrid"]["config"]["vaka"]["Vaka.MaxFuelPerAbsence"] == 1
    seen = result["objects"]["fire"]["server"]
    assert (seen["owner"], seen["instance"], round(seen["data"]["fuel"])) == ("bjorn", False, 6)
    assert {"kind": "vaka.absence-cap", "severity": "fault", "subject": "fire"}.items() <= result["findings"][
        0
    ].items()


def test_list_names_what_ships(capsys):
    assert main(["list", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert {"vaka", "anttrails", "straumr", "vanillafix", "jotunn", "longhouse"} <= listed["mods"].keys()
    assert listed["scenarios"].keys() == shipped_scenarios().keys()


def test_the_published_schema_is_current_and_fits_the_shipped_scenarios(capsys):
    assert main(["schema"]) == 0
    schema = json.loads(capsys.readouterr().out)
    assert json.loads(SCHEMA_FILE.read_text(encoding="utf-8")) == schema, f"zdolab schema > {SCHEMA_FILE}"
    validator = jsonschema.Draft202012Validator(schema)
    for name in shipped_scenarios():
        validator.validate(plain(load_scenario(name).data))
    assert not validator.is_valid({"format": 1, "steps": [{"do": "wait", "second": 1}]})
