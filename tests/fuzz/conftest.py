import json
from pathlib import Path

import pytest

from harness.cli import main

MODS = Path(__file__).parent / "mods"
TALLY = """\
format: 1
peers:
  astrid: {mods: [tally@racy], at: [1000, 1000]}
  bjorn: {mods: [tally@racy], at: [1000, 1000]}
objects:
  stone: {prefab: tally_stone, at: [1000, 1000]}
fuzz: {episodes: 2}
"""


@pytest.fixture
def mods():
    return MODS


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder, but for tally.yaml."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tally.yaml").write_text(TALLY, encoding="utf-8")
    return tmp_path


@pytest.fixture
def zdolab(capsys):
    """Run a command. Gives its status, its output (parsed, if JSON) and its errors."""

    def run(*args):
        status = main([str(each) for each in args])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in args else out, err

    return run
