"""Every shipped scenario file passes."""

from pathlib import Path

import pytest

from zdolab import run_scenario

FILES = sorted(Path(__file__).parent.rglob("*.yaml"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_scenario(file):
    assert run_scenario(file).failures == []
