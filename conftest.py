"""What tests/, scenarios/ and examples/ share in this checkout. A user's own tests need no conftest."""

import os
import shutil
from pathlib import Path

import pytest

from harness.dotnet import DotnetMissing, require_dotnet

ROOT = Path(__file__).parent
EXAMPLES = ROOT / "examples"
UNTRACED = {"test_modes.py", "test_pinned_digests.py", "test_false_alarms.py"}
"""Long runs over lines that other tests reach. Tracing would more than double their time."""


def _lacking(program, why):
    """Skip, unless CI has installed the program and so demands it."""
    (pytest.fail if os.environ.get(f"ZDOLAB_REQUIRE_{program.upper()}") else pytest.skip)(why)


def _need_dotnet():
    try:
        require_dotnet()
    except DotnetMissing as missing:
        _lacking("dotnet", str(missing))


@pytest.fixture(scope="session")
def dotnet():
    _need_dotnet()


@pytest.fixture(scope="session")
def program():
    """`program("git")` is its path."""
    return lambda name: shutil.which(name) or _lacking(name, f"{name} is not on PATH")


@pytest.fixture
def pytester(pytester, monkeypatch):
    """It reads a subprocess's output as UTF-8, which on Windows would be in the code page."""
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    return pytester


def pytest_collection_modifyitems(config, items):
    if config.getoption("cov_source", None):
        for item in items:
            if item.path.name in UNTRACED:
                item.add_marker("no_cover")


def pytest_runtest_setup(item):
    # The examples are there to be copied, so they ask for no fixture of this file.
    if EXAMPLES in item.path.parents:
        _need_dotnet()
