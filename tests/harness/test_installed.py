"""The wheel, used outside the checkout by a project that has a harness.py, peers.py and netem.py."""

import importlib
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import zdolab

ROOT = Path(__file__).parents[2]
MOD = """
import peers
from zdolab.mods import Mod

class Mine(Mod):
    def awake(self):
        assert peers.MINE
"""
IMPORT_ALL = """
import importlib, pkgutil, zdolab
for each in pkgutil.walk_packages(zdolab.__path__, "zdolab."):
    print(importlib.import_module(each.name))
"""
TESTS = """
import sys
import harness, netem, peers
import zdolab

async def test_story(world):
    world.add_server(mods=["vaka"])
    await world.add_peer("astrid").join()
    assert harness.MINE and netem.MINE and peers.MINE
    assert [name for name in sys.modules if name.startswith(("harness.", "peers.", "netem."))] == []

def test_names():
    assert [repr(zdolab.World), repr(zdolab.Peer)] == ["<class 'zdolab.World'>", "<class 'zdolab.Peer'>"]

async def test_mistake(world):
    world.add_server(mods=["vakka"])
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The unpacked wheel."""
    wheel = pytest.importorskip("hatchling.builders.wheel")
    folder = tmp_path_factory.mktemp("wheel")
    (built,) = wheel.WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(built) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def python(site, tmp_path):
    """Runs Python in the project, whose own modules hide the checkout's."""
    for name in ("harness", "peers", "netem"):
        (tmp_path / f"{name}.py").write_text("MINE = True\n", encoding="utf-8")

    def run(*words, status=0):
        env = os.environ | {
            "PYTHONPATH": str(site),
            "PYTHONUTF8": "1",
            "PYTEST_ADDOPTS": "",
            "COLUMNS": "200",
        }
        done = subprocess.run(
            [sys.executable, *words], cwd=tmp_path, env=env, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run


def test_zdolab_is_the_only_top_level_name(site):
    assert [each.name for each in site.iterdir() if each.suffix != ".dist-info"] == ["zdolab"]


def test_every_module_imports(python):
    assert "zdolab.harness.fuzz.workers" in python("-c", IMPORT_ALL)


def test_a_users_tests_run_and_show_only_public_names(python, tmp_path):
    (tmp_path / "test_mine.py").write_text(TESTS, encoding="utf-8")
    output = python("-m", "pytest", "-q", status=1)
    assert "1 failed, 2 passed" in output
    assert "zdolab.BadInput: " in output
    assert "world = <zdolab.World seed 0" in output
    assert "parameters.py" not in output


def test_a_scenario_has_the_checkouts_digest(python):
    assert zdolab.run_scenario("paint-by-host").digest in python("-m", "zdolab", "run", "paint-by-host")


def test_fuzz_workers_load_a_mod_that_imports_the_users_peers(python, tmp_path):
    (tmp_path / "mine.py").write_text(MOD, encoding="utf-8")
    (tmp_path / "cast.yaml").write_text("format: 1\npeers: {astrid: {mods: [mine]}}\n", encoding="utf-8")
    assert "2 runs" in python("-m", "zdolab", "fuzz", "cast.yaml", "--mod=mine.py", "--runs=2", "--jobs=2")


def test_mypy_knows_every_public_name_and_finds_a_mistake(python, tmp_path):
    modules = ["zdolab", "zdolab.events", "zdolab.fuzz", "zdolab.game", "zdolab.mods"]
    lines = [f"import {module}" for module in modules]
    lines += [f"{module}.{name}" for module in modules for name in importlib.import_module(module).__all__]
    lines.append("zdolab.World().add_peer(name=1)")
    (tmp_path / "typed.py").write_text("\n".join(lines), encoding="utf-8")
    output = python("-m", "mypy", "--strict", "typed.py", status=1).splitlines()
    assert [line.split(":")[1] for line in output if ": error:" in line] == [str(len(lines))], output


def test_a_copied_example_runs_unedited(python, tmp_path, dotnet):
    shutil.copytree(ROOT / "examples" / "fuel_cap", tmp_path / "fuel_cap")
    assert " passed" in python("-m", "pytest", "-q", "fuel_cap")
