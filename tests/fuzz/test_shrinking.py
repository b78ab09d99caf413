import pytest

from zdolab import BadInput, Scenario, load_scenario, run_scenario
from zdolab.fuzz import replay, shrink

NOISY = """\
format: 1
peers:
  astrid: {at: [1001.37, 1002.5], link: mobile, inventory: {Wood: 10, Stone: 3}, settings: {fps: 47}}
  bjorn: {at: [3000, 0]}
objects:
  fire: {prefab: fire_pit, at: [1000, 1000], data: {fuel: 2}}
  chest: {prefab: piece_chest_wood, at: [1010, 1000]}
steps:
  - {do: together, steps: [{peer: astrid, do: join}, {peer: bjorn, do: join, after: 0.37}]}
  - {do: settle}
  - {peer: bjorn, do: leave}
  - {peer: astrid, do: add_fuel, object: fire, count: 3}
  - {do: wait, seconds: 1.234}
  - {do: expect, peer: astrid, inventory: Wood, equals: 4}
  - {peer: astrid, do: leave}
"""


def test_the_fire_drain_shrinks_to_a_few_steps(here, zdolab):
    status, result, _ = zdolab("shrink", "fire-vanilla-owner", "-o", "small.yaml", "--json")
    assert (status, result["kind"], result["subject"]) == (1, "vaka.absence-cap", "fire")
    assert result["steps"] <= 6 < result["steps_before"]
    small = run_scenario("small.yaml")
    assert not small.passed
    assert small.digest == result["digest"]
    assert "link" not in small.scenario.data["peers"]["bjorn"]


def test_a_failed_expectation_keeps_its_reading_and_loses_the_rest():
    failure = shrink(Scenario.parse(NOISY))
    # With no steps at all it would fail too, as 10 Wood.
    assert failure.message == "Wood in astrid's inventory is 7; expected 4"
    data = failure.scenario.data
    assert data["peers"] == {"astrid": {"at": [1000, 1000], "inventory": {"Wood": 10}}}
    assert list(data["objects"]) == ["fire"]
    assert [step["do"] for step in data["steps"]] == ["join", "add_fuel", "expect"]


def test_crowds_become_named_peers_and_files_stay_reachable(here, zdolab):
    (here / "vaka.cfg").write_text("[Vaka]\nMaxFuelPerAbsence = 3\n", encoding="utf-8")
    (here / "crowd.yaml").write_text(
        """\
format: 1
server: {mods: [{mod: vaka, version: 1.10, config_file: vaka.cfg}]}
crowds: {guests: {count: 2}}
steps:
  - {peer: guests, do: join, until: connected}
  - {do: expect, peer: server, config: Vaka.MaxFuelPerAbsence, equals: 1}
  - {do: expect, events: PeerAdmitted, count: 0}
""",
        encoding="utf-8",
    )
    assert zdolab("shrink", "crowd.yaml", "-o", "deep/er/small.yaml")[0] == 1
    assert run_scenario("deep/er/small.yaml").failures[0].endswith("is 3; expected 1")
    text = (here / "crowd.yaml").read_text(encoding="utf-8").replace("equals: 1", "equals: 3")
    data = shrink(Scenario.parse(text, str(here / "crowd.yaml"))).scenario.data
    assert "crowds" not in data
    assert len(data["peers"]) == 2


def test_the_printed_test_fails_until_the_fault_is_mended(pytester, zdolab):
    file = pytester.makefile(
        ".yaml", wrong='format: 1\ntitle: a """ \\\npeers: {a: {}}\nsteps: [{peer: a, do: leave}]'
    )
    status, text, _ = zdolab("shrink", file, "--pytest")
    assert status == 1
    pytester.makepyfile(test_broken=text, test_mended=text.replace("do: leave", "do: restart"))
    pytester.runpytest_inprocess().assert_outcomes(passed=1, failed=1)


def test_what_does_not_fail_cannot_be_shrunk():
    with pytest.raises(BadInput, match="nothing to shrink"):
        shrink("fire-modded-owner")
    with pytest.raises(BadInput, match=r"did you mean 'vaka\.absence-cap'"):
        shrink("fire-vanilla-owner", kind="vaka.absence")
    assert replay("fire-modded-owner") == run_scenario(load_scenario("fire-modded-owner")).digest
