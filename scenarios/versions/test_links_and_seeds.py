"""Each arm of version rejection and of config sync, on a clean and a lossy link, over several seeds."""

from pathlib import Path

import pytest

from zdolab import Scenario, load_scenario, run_scenario

SCENARIOS = Path(__file__).parent.parent
FILES = sorted(file for topic in ("versions", "config") for file in (SCENARIOS / topic).glob("*.yaml"))


@pytest.mark.parametrize("link", ["delay 20ms", "delay 120ms 30ms loss 10%"])
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_arm(file, link):
    data = load_scenario(file).data
    peers = {name: {**peer, "link": link} for name, peer in data["peers"].items()}

    for seed in (1, 2, 3):
        assert run_scenario(Scenario({**data, "peers": peers}), seed=seed).failures == [], f"seed {seed}"
