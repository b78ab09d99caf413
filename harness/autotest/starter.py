"""The files that `zdolab init` writes."""

import json
import shlex
from pathlib import Path

from harness.autotest.casting import ADMIN, GUEST
from harness.autotest.ci_formats import relative_path
from harness.autotest.sources import find_mods
from harness.autotest.working_out import work_out
from harness.files import dump_yaml

SCENARIO, TESTS, WORKFLOW = (
    "multiplayer/scenario.yaml",
    "multiplayer/test_mod.py",
    ".github/workflows/zdolab.yml",
)
_STEPS_MAX = 3

_SCENARIO_HEAD = """\
# The set-up that `zdolab test` works out for this mod. Edit it as you like.
# `zdolab run` plays these steps. `zdolab fuzz` makes up others for the same players and objects.
"""
_TESTS = '''\
"""Multiplayer tests of the mod. Run them with `pytest multiplayer`."""

from pathlib import Path

import zdolab
from zdolab.fuzz import compare

HERE = Path(__file__).parent
MODS = [mod for path in {paths} for mod in zdolab.load_mods(HERE / path)]


async def test_two_players_join(world):
    world.add_server(mods=MODS)
    players = [world.add_peer(name, mods=MODS, at=(1000, 1000)) for name in ("astrid", "bjorn")]

    for player in players:
        await player.join()
    await world.settle()

    assert [player.status for player in players] == ["Connected", "Connected"]


def test_the_scenario_has_no_fault():
    assert zdolab.run_scenario(HERE / "scenario.yaml", mods=MODS).failures == []


def test_the_scenario_ends_alike_whoever_owns_what():
    assert [str(failure) for failure in compare(HERE / "scenario.yaml", mods=MODS)] == []
'''
_WORKFLOW = """\
name: zdolab
on: [push, pull_request]
permissions:
  contents: read
  security-events: write
jobs:
  multiplayer:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with: {{dotnet-version: 10.0.x}}
      - uses: actions/setup-python@v5
        with: {{python-version: "3.12"}}
      # Name here the wheel or the repository that you install zdolab from. It is not on PyPI.
      - run: pip install "./path/to/zdolab[dotnet]"
      - run: {command}
      - run: pytest multiplayer
        if: "!cancelled()"
      - uses: github/codeql-action/upload-sarif@v3
        if: "!cancelled() && hashFiles('zdolab.sarif') != ''"
        with: {{sarif_file: zdolab.sarif}}
      - uses: actions/upload-artifact@v4
        if: failure()
        with: {{name: zdolab-failures, path: zdolab-failures}}
"""


def starter_files(path: str, game_dir: str | None, folder: Path) -> dict[Path, str]:
    """Their texts, for a repository whose root is `folder`."""
    by_source = find_mods([path], game_dir)
    mods = [mod for each in by_source.values() for mod in each]
    survey, toured, _ = work_out(mods)
    joins = [{"peer": name, "do": "join"} for name in (ADMIN, GUEST)]
    steps = [*joins, {"do": "settle"}, *toured[0][:_STEPS_MAX], {"do": "settle"}]
    paths = [relative_path(Path(source), (folder / TESTS).parent) for source in by_source]
    argument = shlex.quote(relative_path(Path(path), folder)).replace("${{", "${{ '${{' }}")
    return {
        folder / SCENARIO: _SCENARIO_HEAD + dump_yaml(survey.cast | {"steps": steps}),
        folder / TESTS: _TESTS.format(paths=json.dumps(paths, ensure_ascii=False)),
        folder / WORKFLOW: _WORKFLOW.format(
            command=json.dumps(f"zdolab test --sarif zdolab.sarif {argument}")
        ),
    }
