import subprocess
import sys

from hypothesis import HealthCheck, find, given, settings

from netem import parse_link
from zdolab import Scenario, load_mods, run_scenario
from zdolab.fuzz import links, plans

QUICK = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))


def test_the_marker_shapes_the_world_and_prints_the_table(pytester):
    pytester.makepyfile(
        """
        import pytest
        from zdolab.mods import Vaka

        @pytest.mark.zdolab_sweep(join_order=[["a", "b"], ["b", "a"]], without=["nobody", "b"])
        async def test_owner_has_the_mod(world, sweep_case):
            server = world.add_server()
            peers = [world.add_peer(name, [Vaka], at=(1000, 1000)) for name in "ab"]
            fire = world.add_object("fire", prefab="fire_pit", at=(1000, 1000))
            await sweep_case.join(*peers)
            assert fire.seen_by(server).owner.mods

        @pytest.mark.zdolab_sweep(link=["wifi"], game=["1.0.7"], server=["host"])
        async def test_needs_no_fixture(world):
            world.configure(game="1.0.30")
            assert world.add_server(reference_position=(5, 5)).machine.role == "host"
            assert world.add_peer("a", link="lan").uplink.shape == world.add_peer("b").uplink.shape
            assert world.game == "1.0.7"

        @pytest.mark.zdolab_sweep(without=["nobdy"])
        def test_a_misspelt_name(world):
            world.add_server()

        @pytest.mark.zdolab_sweep("fire-modded-owner", without=["astrid", "bjorn"])
        def test_a_file(sweep_case):
            assert sweep_case.run().passed == (sweep_case["without"] == ["astrid"])
        """
    )
    result = pytester.runpytest_inprocess()
    result.assert_outcomes(passed=6, failed=2)
    result.stdout.fnmatch_lines(
        ["*unknown peer 'nobdy'*", "b,a *b *1 *failed", "Decided by: join_order, without"]
    )


def test_a_bad_marker_is_explained(pytester):
    pytester.makepyfile("import pytest\n@pytest.mark.zdolab_sweep(lnk=['lan'])\ndef test_it(world): pass")
    output = pytester.runpytest_inprocess().stdout.str()
    assert "did you mean 'link'?" in output
    assert "Traceback" not in output


def test_saved_failures_are_collected_as_regression_tests(pytester, mods):
    story = """\
format: 1
peers: {a: {mods: [tally@%s], at: [1000, 1000]}, b: {mods: [tally@%s], at: [1000, 1000]}}
objects: {stone: {prefab: tally_stone, at: [1000, 1000]}}
steps:
  - {do: together, steps: [{peer: a, do: join}, {peer: b, do: join}]}
  - {do: settle}
  - {do: together, steps: [{peer: a, do: tally.bump, stone: stone}, {peer: b, do: tally.bump, stone: stone}]}
  - {do: settle}
"""
    folder = pytester.mkdir("zdolab-failures")
    for variant in ("racy", "safe"):
        (folder / f"{variant}.yaml").write_text(story % (variant, variant), encoding="utf-8")
    pytester.makefile(".yaml", elsewhere="not a scenario")
    pytester.runpytest_inprocess().stdout.fnmatch_lines(["*list your mods in the setting zdolab_mods*"])
    pytester.makeini(f"[pytest]\nzdolab_mods = '{(mods / 'tally.py').as_posix()}'")
    result = pytester.runpytest_inprocess()
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["lost-update (stone): *"])


def test_the_plugin_imports_no_emulator():
    code = "import sys, harness.plugins.sweeps\n"
    code += "sys.exit(any(m in sys.modules for m in ('peers', 'yaml', 'trio')))"
    assert subprocess.call([sys.executable, "-c", code]) == 0


@settings(QUICK, max_examples=100)
@given(links(loss_percent_max=5))
def test_links_parse_and_keep_their_bounds(text):
    shape = parse_link(text)
    assert not shape.warnings
    assert shape.mean_loss < 0.0505
    assert shape.mean_delay_us <= 300_000


def test_links_shrink_to_the_plainest():
    assert find(links(), lambda text: "loss" in text, settings=QUICK) == "delay 0ms loss 1%"


def test_hypothesis_finds_the_planted_race_among_plans(here, mods):
    tally = load_mods(mods / "tally.py")
    failures = []
    # With the moves named, a new verb does not change what is drawn.
    text = (here / "tally.yaml").read_text(encoding="utf-8").replace("episodes: 2", "moves: [tally.bump]")

    @settings(QUICK, max_examples=50)
    @given(plans(Scenario.parse(text), mods=tally))
    def run(plan):
        assert isinstance(plan, Scenario)
        failures.extend([] if failures else run_scenario(plan, mods=tally).failures)

    run()
    assert "lost-update" in failures[0]
