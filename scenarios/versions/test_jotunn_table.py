"""Jotunn's whole table: compatibility level, version strictness, and who has the mod."""

from functools import partial

import pytest

from zdolab.mods import CompatibilityLevel as Level
from zdolab.mods import Jotunn, Mod, NetworkCompatibility
from zdolab.mods import VersionStrictness as Strictness

LINKS = ["delay 20ms", "delay 120ms 30ms loss 10%"]
NEEDED_ON_CLIENT = [Level.EVERYONE_MUST_HAVE_MOD, Level.CLIENT_MUST_HAVE_MOD]
NEEDED_ON_SERVER = [Level.EVERYONE_MUST_HAVE_MOD, Level.SERVER_MUST_HAVE_MOD]
SERVERS_VERSION = "2.3.4"
ADMITTED_VERSIONS = {
    Strictness.NONE: ["2.3.4", "2.3.5", "2.2.4", "3.3.4"],
    Strictness.MAJOR: ["2.3.4", "2.3.5", "2.2.4"],
    Strictness.MINOR: ["2.3.4", "2.3.5"],
    Strictness.PATCH: ["2.3.4"],
}


def declared(level, strictness):
    class Declared(Mod):
        version = SERVERS_VERSION
        dependencies = (Jotunn,)
        network_compatibility = NetworkCompatibility(level, strictness)

    return Declared


async def admitted(world, link, installs):
    """The names of those who get in. Jotunn must be what refused the rest."""
    peers = [world.add_peer(name, mods=mods, link=link) for name, mods in installs.items()]
    await world.together(*(partial(peer.join, expect="any", until="connected") for peer in peers))
    for peer in peers:
        assert (peer.status, peer.refused_by) in [("Connected", []), ("ErrorVersion", ["jotunn"])]
    return [peer.name for peer in peers if peer.status == "Connected"]


@pytest.fixture(params=Level, ids=lambda level: level.name)
def level(request, world):
    """Each level has a seed of its own."""
    world.configure(seed=world.seed + request.param_index)
    return request.param


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("strictness", Strictness, ids=lambda strictness: strictness.name)
async def test_a_server_with_the_mod(world, level, strictness, link):
    mod = declared(level, strictness)
    world.add_server(mods=[mod])
    installs = {version: [mod.using(version=version)] for version in ADMITTED_VERSIONS[Strictness.NONE]}
    without = {"only-jotunn": [Jotunn], "vanilla": []}

    assert await admitted(world, link, installs | without) == [
        *ADMITTED_VERSIONS[strictness],
        *([] if level in NEEDED_ON_CLIENT else without),
    ]


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("on_server", [[Jotunn], []], ids=["only-jotunn", "vanilla"])
async def test_a_server_without_the_mod(world, level, on_server, link):
    world.add_server(mods=on_server)
    installs = {strictness.name: [declared(level, strictness)] for strictness in Strictness}

    assert await admitted(world, link, installs) == ([] if level in NEEDED_ON_SERVER else list(installs))
