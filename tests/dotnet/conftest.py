import os
from pathlib import Path

import pytest

import zdolab
from harness.dotnet import DotnetMissing, require_dotnet


@pytest.fixture(scope="session", autouse=True)
def dotnet():
    try:
        require_dotnet()
    except DotnetMissing as missing:
        (pytest.fail if os.environ.get("ZDOLAB_REQUIRE_DOTNET") else pytest.skip)(str(missing))


@pytest.fixture(scope="session")
def mods_folder():
    return Path(__file__).with_name("mods")


@pytest.fixture(scope="session")
def probes(dotnet, mods_folder):
    """The plugins in mods/Probes, by the last part of their GUID."""
    return {mod.guid.removeprefix("probe."): mod for mod in zdolab.load_mods(mods_folder / "Probes")}


@pytest.fixture(scope="session")
def sharing(dotnet, mods_folder):
    """The plugins in mods/Sharing, likewise."""
    return {
        mod.guid.removeprefix("test."): mod for mod in zdolab.load_mods(mods_folder / "Sharing" / "Tally")
    }


@pytest.fixture
def said():
    """What a probe logged on a peer under a name."""
    return lambda peer, name: [line.partition("=")[2] for line in peer.log if line.startswith(f"{name}=")]
