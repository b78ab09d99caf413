import pytest

import zdolab


def test_defaults_of_every_type_reach_the_file(world, probes, said):
    server = world.add_server(mods=[probes["config"]])
    text = server.machine.disk["BepInEx/config/probe.config.cfg"].decode()
    assert said(server, "values") == [
        "0.5|On|5|O + LeftShift|RGBA(1.000, 0.000, 0.000, 1.000)|(1.00, 2.50, 3.00)"
    ]
    for line in ("Rate = 0.5", "# Acceptable values: Off, On", "# Setting type: Int64", "Tint = FF0000FF"):
        assert line in text.splitlines()
    assert 'Spot = {"x":1.0,"y":2.5,"z":3.0}' in text


def test_saved_values_are_parsed_clamped_or_ignored(world, probes, said):
    saved = {
        "A.Rate": "0,25",
        "A.Switch": "off",
        "A.Big": str(2**50),
        "B.Key": "NoSuchKey",
        "B.Tint": "00FF00",
    }
    server = world.add_server(mods=[probes["config"].using(config=saved)])
    assert said(server, "values")[0].startswith(
        f"2|Off|{2**40}|O + LeftShift|RGBA(0.000, 1.000, 0.000, 1.000)"
    )
    assert any('"B.Key" could not be parsed' in line for line in server.log)


@pytest.mark.parametrize("via", ["menu", "file", "code"])
async def test_an_edit_raises_setting_changed(world, probes, said, via):
    server = world.add_server(mods=[probes["config"]])
    await server.set_config("probe.config", "A.Switch", "Off", via=via)
    await server.set_config("probe.config", "A.Rate", 1.5, via=via)
    assert said(server, "changed") == ["A.Switch|Off", "A.Rate|1.5"]


async def test_a_value_that_the_type_cannot_hold_is_refused(world, probes):
    server = world.add_server(mods=[probes["config"]])
    with pytest.raises(zdolab.BadInput, match="cannot be 'Maybe'"):
        await server.set_config("probe.config", "A.Switch", "Maybe")
