"""A C# mod gives one run on every machine. `python dev.py windows` runs these where the most would differ."""

import subprocess
import sys
from pathlib import Path

import pytest

import zdolab
from harness.dotnet.cache import cached
from zdolab.events import HandlerFailed

NULL_REFERENCE = """
import sys, zdolab
mod = zdolab.load_mod(sys.argv[1])
try:
    zdolab.World().add_server(mods=[mod]).mod(mod).call("Portable.Length", None)
except Exception as error:
    print(error)
"""


@pytest.fixture
def portable(mods_folder):
    return zdolab.load_mod(mods_folder / "Portable")


def started(mod):
    world = zdolab.World()
    server = world.add_server(mods=[mod])
    world.run(lambda: world.wait(1))
    return world, server


def test_a_line_ends_alike_on_every_system(portable):
    _, server = started(portable)
    assert server.mod(portable).call("Portable.Lines") == "a\nb\nc3\ne\n\nd\n"


def test_the_temporary_folder_reaches_no_log_or_digest(portable):
    world, server = started(portable)
    assert "Reading <game>/BepInEx/config/rules.yaml\nmatching \\d+" in server.log
    (failure,) = world.trace.of(HandlerFailed)
    assert "'<game>/BepInEx/config/rules.yaml'" in world.trace.describe(failure)
    assert started(portable)[0].trace.digest == world.trace.digest


def test_a_null_reference_is_not_reported_as_a_crash_of_python(portable, mods_folder):
    command = [sys.executable, "-X", "faulthandler", "-c", NULL_REFERENCE, mods_folder / "Portable"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    assert "Object reference not set" in done.stdout
    assert "fatal" not in done.stderr.lower()


def test_a_build_waits_for_a_virus_scanner_to_let_go_of_it(monkeypatch, tmp_path):
    refusals, rename = iter(range(2)), Path.rename

    def refusing(folder, target):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        return rename(folder, target)

    monkeypatch.setenv("ZDOLAB_CACHE", str(tmp_path))
    monkeypatch.setattr(Path, "rename", refusing)
    folder = cached("mod", ["input"], lambda output: (output / "mod.dll").write_bytes(b"MZ"))
    assert (folder / "mod.dll").read_bytes() == b"MZ"
