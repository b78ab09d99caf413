from pathlib import Path

import pytest

import zdolab

WEIGHT = "Rules.CarryWeight"


@pytest.fixture(scope="module")
def mod():
    return zdolab.load_mod(Path(__file__).parent)


@pytest.mark.parametrize("version", [None, "1.1.0"])
async def test_a_player_without_the_servers_version_is_refused(world, mod, version):
    server = world.add_server(mods=[mod.using(config={WEIGHT: 600})])
    bjorn = world.add_peer("bjorn", mods=[mod.using(version=version)] if version else [])

    await bjorn.join(expect="ErrorVersion")

    assert bjorn.refused_by == ["example.versioncheck"]
    assert f"Refused a player with version {version or 'none'}; this server has 1.2.0." in server.log


@pytest.mark.parametrize("exit_by", ["leave", "kick"])
async def test_the_servers_settings_apply_only_while_connected(world, mod, exit_by):
    server = world.add_server(mods=[mod.using(config={WEIGHT: 600})])
    astrid = world.add_peer("astrid", mods=[mod], link="delay 150ms 50ms loss 5%")
    own_file = astrid.machine.disk[mod.config_path()]

    await astrid.join()
    assert astrid.config(mod, WEIGHT) == 600

    await server.set_config(mod, WEIGHT, 450)
    await world.eventually(lambda: astrid.config(mod, WEIGHT) == 450)

    await getattr(astrid, exit_by)()
    assert astrid.config(mod, WEIGHT) == 300
    assert astrid.machine.disk[mod.config_path()] == own_file
