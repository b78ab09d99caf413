"""Longhouse Core's gate and config push. Vaka's claims about it are shipped scenarios."""

import pytest

from zdolab.events import ConfigChanged
from zdolab.mods import Dependency, Longhouse, Mod, Requirement, Vaka

CAP = "Vaka.MaxFuelPerAbsence"


def suite_mod(requirement=Requirement.EVERYONE, data=None, **using):
    class SuiteMod(Mod):
        dependencies = (Dependency(Longhouse.guid, hard=False),)

        def awake(self):
            Longhouse.register(self, requirement, data=data)

    return SuiteMod.using(**using)


def vaka(cap, **core):
    config = {f"Multiplayer.{key}": value for key, value in core.items()}
    return [Longhouse.using(config=config), Vaka.using(config={CAP: cap})]


@pytest.mark.parametrize(
    ("on_server", "on_client", "switched_off", "admitted"),
    [
        (suite_mod(Requirement.HOST_ONLY), None, None, True),
        (suite_mod(Requirement.HOST_ONLY), suite_mod(Requirement.HOST_ONLY, version="2.0.0"), None, False),
        (None, suite_mod(Requirement.HOST_ONLY), None, False),
        (suite_mod(version="1.0.0"), suite_mod(version="1.0.0.0"), None, False),
        (suite_mod(), None, "EnforceVersions", True),
        (suite_mod(build_id="a"), suite_mod(), None, True),
        (suite_mod(build_id="a"), suite_mod(build_id="b"), None, False),
        (suite_mod(build_id="a"), suite_mod(build_id="b"), "EnforceBuilds", True),
        (suite_mod(data="a\nb"), suite_mod(data="a\r\nb"), None, True),
        (suite_mod(data="a\nb"), suite_mod(data="a\nc"), None, False),
        (suite_mod(data="a\nb"), suite_mod(data="a\nc"), "EnforceBuilds", True),
        (suite_mod(data="a\nb"), suite_mod(), None, True),
    ],
)
async def test_who_is_admitted(world, on_server, on_client, switched_off, admitted):
    core = Longhouse.using(config={f"Multiplayer.{switched_off}": False} if switched_off else {})
    world.add_server(mods=[core, *filter(None, [on_server])])
    astrid = world.add_peer("astrid", mods=[Longhouse, *filter(None, [on_client])])

    world.allow_finding("join-failure")  # which cannot see that two data files differ

    await astrid.join(expect="Connected" if admitted else "ErrorVersion", until="connected")

    assert astrid.refused_by == ([] if admitted else ["longhouse"])


@pytest.mark.parametrize(
    ("on_server", "on_client", "cap"), [(True, True, 3), (False, True, 2), (True, False, 2)]
)
async def test_either_end_can_turn_the_push_off(world, on_server, on_client, cap):
    world.add_server(mods=vaka(3, EnforceConfig=on_server))
    astrid = world.add_peer("astrid", mods=vaka(2, EnforceConfig=on_client))

    await astrid.join()

    assert astrid.config(Vaka, CAP) == cap


async def test_the_hosts_later_edit_reaches_only_later_joins(world):
    server = world.add_server(mods=vaka(3))
    astrid, bjorn = world.add_peer("astrid", mods=vaka(2)), world.add_peer("bjorn", mods=vaka(2))
    await astrid.join()

    await server.set_config(mod=Vaka, key=CAP, value=4)
    await bjorn.join()

    assert (astrid.config(Vaka, CAP), bjorn.config(Vaka, CAP)) == (3, 4)


@pytest.mark.parametrize("via", ["menu", "file", "code"])
async def test_even_an_admins_edit_snaps_back(world, via):
    server, astrid = world.add_server(mods=vaka(3)), world.add_peer("astrid", mods=vaka(2), admin=True)
    await astrid.join()

    await astrid.set_config(mod=Vaka, key=CAP, value=7, via=via)
    await world.wait(seconds=1)

    assert (server.config(Vaka, CAP), astrid.config(Vaka, CAP)) == (3, 3)


async def test_the_hosts_value_is_in_the_players_file_until_they_leave(world):
    world.add_server(mods=vaka(3))
    astrid = world.add_peer("astrid", mods=vaka(2))

    await astrid.join()
    assert b"\nMaxFuelPerAbsence = 3" in astrid.machine.disk[Vaka.config_path()]
    await astrid.leave()

    assert b"\nMaxFuelPerAbsence = 2" in astrid.machine.disk[Vaka.config_path()]


async def test_a_refused_player_gets_the_push_too(world):
    world.add_server(mods=vaka(3), password="skoll")
    astrid = world.add_peer("astrid", mods=vaka(2), password="hati")

    await astrid.join(expect="ErrorPassword")

    assert [each.event.text for each in world.trace.of(ConfigChanged) if each.peer == "astrid"] == [
        "2",
        "3",
        "2",
    ]
