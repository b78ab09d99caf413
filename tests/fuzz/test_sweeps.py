import pytest

from zdolab import BadInput, Scenario
from zdolab.fuzz import sweep

RACE = """\
format: 1
peers:
  astrid: {at: [10, 10]}
  bjorn: {at: [10, 10]}
objects:
  fire: {prefab: fire_pit, at: [10, 10]}
steps:
  - %s
  - {do: settle}
  - {do: expect, object: fire, owner: astrid}
"""
IN_TURN = RACE % "{peer: astrid, do: join}\n  - {peer: bjorn, do: join}"
AT_ONCE = RACE % "{do: together, steps: [{peer: astrid, do: join}, {peer: bjorn, do: join}]}"


def test_names_the_axis_that_decides(zdolab):
    axes = ["--axis", "without=nobody,server,bjorn", "--axis", "server=dedicated,host"]
    status, out, _ = zdolab("sweep", "fire-modded-owner", *axes)
    assert status == 1
    assert "Decided by: without\nMade no difference: server" in out
    assert "bjorn    2     expectation (fire.fuel seen by server), vaka.absence-cap (fire)" in out
    assert out.endswith("4 of 6 combinations passed\n")


@pytest.mark.parametrize("text", [IN_TURN, AT_ONCE])
def test_two_axes_can_decide_together(text):
    section = "sweep: {join_order: [[astrid], [bjorn]], reference_position: [[0, 0], [1000000, 1000000]]}"
    report = sweep(Scenario.parse(text + section))
    assert report.deciding_axes == ["join_order", "reference_position"]
    passing = [row.values for row in report.rows if row.outcome == "passed"]
    assert passing == [{"join_order": "astrid", "reference_position": "1000000,1000000"}]


def test_the_usual_axes_are_those_that_the_scenario_has(zdolab, here):
    (here / "idle.yaml").write_text("format: 1\npeers: {astrid: {mods: [vaka]}}", encoding="utf-8")
    status, report, _ = zdolab("sweep", "idle.yaml", "--json")
    assert (status, report["runs"], report["deciding_axes"]) == (0, 32, [])
    assert list(report["rows"][0]["values"]) == ["without", "server", "link", "game", "reference_position"]


@pytest.mark.parametrize(
    ("section", "complaint"),
    [
        ("{without: [bjron]}", "did you mean 'bjorn'"),
        ("{links: [lan]}", "did you mean 'link'"),
        ("{game: []}", "at least one value"),
        (f"{{seed: {list(range(5001))}, link: [lan, wifi]}}", "over the limit"),
    ],
    ids=range(4),
)
def test_bad_axes_are_refused(section, complaint):
    with pytest.raises(BadInput, match=complaint) as caught:
        sweep(Scenario.parse(f"{IN_TURN}sweep: {section}"))
    assert caught.value.line == 12


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--axis", "seed=a"], "zdolab: --axis 'seed=a': 'a' is not a whole number"),
        (["--axis", "seed=1", "--axis", "seed=2"], "--axis 'seed=2' names an axis again"),
        ([], "nothing to sweep"),
    ],
)
def test_the_command_refuses_bad_axes_and_an_empty_scenario(zdolab, here, options, complaint):
    (here / "empty.yaml").write_text("format: 1", encoding="utf-8")
    status, _, errors = zdolab("sweep", "empty.yaml", *options)
    assert status == 2 and complaint in errors
