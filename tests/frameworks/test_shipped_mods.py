"""The shipped models are there to be copied. import-linter keeps them to the public names."""

import shutil
from pathlib import Path

import pytest

import peers.mods
import zdolab.mods
from zdolab import load_mods, run_scenario

FOLDER = Path(peers.mods.__file__).parent


def test_every_model_is_public():
    assert set(peers.mods.__all__) <= set(zdolab.mods.__all__)


@pytest.mark.parametrize(
    ("model", "scenario"),
    [
        ("vaka.py", "fire-modded-owner"),
        ("straumr.py", "straumr-held-tide"),
        ("anttrails", "paint-by-clients"),
        ("vanilla_fix", "camp-fires-kept"),
    ],
)
def test_a_copy_of_a_model_runs_unedited(model, scenario, tmp_path):
    source, copy = FOLDER / model, tmp_path / model
    (shutil.copytree if source.is_dir() else shutil.copy)(source, copy)
    mods = load_mods(copy)
    result = run_scenario(scenario, mods=mods)
    running = {type(mod).__module__ for game in result.world.games.values() for mod in game.mods.values()}
    assert running & {mod.__module__ for mod in mods}
    assert not any(name.startswith("peers.mods") for name in running)
    assert result.digest == run_scenario(scenario).digest
