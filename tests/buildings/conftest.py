import pytest
import yaml

import zdolab
from zdolab.events import HandlerFailed

GATHER = "[{peer: astrid, do: join}, {peer: bjorn, do: join}, {do: settle}]"


@pytest.fixture
def play(tmp_path):
    """Runs steps with two players at (1000, 1000). Astrid joins first, so she owns what is there."""

    def run(objects, steps, inventory=None, mods=()):
        installed = {"mods": [each.id for each in mods]}
        player = {"at": [1000, 1000], "inventory": inventory or {}, **installed}
        scenario = {
            "format": 1,
            "server": installed,
            "peers": {"astrid": player, "bjorn": player},
            "objects": yaml.safe_load(objects),
            "steps": yaml.safe_load(GATHER) + yaml.safe_load(steps),
        }
        path = tmp_path / "scenario.yaml"
        path.write_text(yaml.safe_dump(scenario, sort_keys=False), encoding="utf-8")
        result = zdolab.run_scenario(path, mods=mods)
        assert list(result.world.trace.of(HandlerFailed)) == []
        return result

    return run
