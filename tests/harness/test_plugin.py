"""The pytest plugin, in a project with no configuration."""

import pytest

STORY = """
import pytest
import trio
from zdolab.mods import Mod

async def story(world, mods=()):
    world.add_server()
    astrid = world.add_peer("astrid", mods=mods, at=(1000, 1000))
    fire = world.add_object("fire", prefab="fire_pit", at=(1000, 1000), data={"fuel": 10})
    await astrid.join()
    return fire
"""


def test_a_failure_shows_the_plain_assertion_the_seed_and_the_objects_events(pytester):
    pytester.makepyfile(
        test_fire=STORY
        + """
async def test_fuel(world):
    fire = await story(world)
    async with trio.open_nursery():
        assert round(fire.seen_by("server")["fuel"]) == 3
"""
    )
    result = pytester.runpytest_subprocess("--zdolab-seed", "41")
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(
        ["E *assert 10 == 3", '*pytest "test_fire.py::test_fuel" --zdolab-seed 41*', "*astrid*fire*"]
    )
    result.stdout.no_fnmatch_line("*ExceptionGroup*")
    result.stdout.no_fnmatch_line("*run_on_kernel*")


@pytest.mark.parametrize("options", [("-n", "2"), ("-o", "trio_mode=true")], ids=["xdist", "trio-mode"])
def test_faults_fail_unless_declared_and_other_trio_tests_are_left_alone(pytester, options):
    pytester.makepyfile(
        STORY
        + """
class Clumsy(Mod):
    def on_world_start(self):
        raise KeyError

async def test_fault(world):
    await story(world, [Clumsy])

@pytest.mark.trio
@pytest.mark.zdolab(seed=5, game="1.0.12")
async def test_declared(world):
    world.expect_finding("handler-exception")
    await story(world, [Clumsy])
    assert (world.seed, world.game, round(trio.current_time())) == (5, "1.0.12", 8)

@pytest.mark.trio
async def test_plain_trio(autojump_clock):
    await trio.sleep(1000)
    assert trio.current_time() == 1000
"""
    )
    result = pytester.runpytest_subprocess(*options)
    result.assert_outcomes(passed=2, failed=1)
    result.stdout.fnmatch_lines(["*fault handler-exception*"])


def test_a_run_that_does_not_use_it_imports_no_emulator(pytester):
    pytester.makepyfile(
        "import sys\ndef test_other():\n    assert not {'peers', 'netem'} & sys.modules.keys()"
    )
    pytester.runpytest_subprocess().assert_outcomes(passed=1)
