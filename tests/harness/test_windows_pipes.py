"""The pipes of Windows, brought about on any system."""

import errno
import os
import subprocess
import sys

from harness.cli import main, schema

CLOSED_AS_ON_WINDOWS = """
import errno, io, sys
from harness.cli import main

class Closed(io.FileIO):
    def write(self, data):
        try:
            return super().write(data)
        except BrokenPipeError:
            raise OSError(errno.EINVAL, "Invalid argument") from None

sys.stdout = io.TextIOWrapper(Closed(1, "w", closefd=False))
sys.exit(main(["schema"]))
"""
FAILING = """
async def test_fuel(world):
    world.add_server()
    fire = world.add_object("Łucja", prefab="fire_pit", at=(1000, 1000), data={"fuel": 10})
    await world.expect(object=fire, key="fuel", equals=5)
"""
CHATTY = """
from zdolab.mods import Mod

class Chatty(Mod):
    def awake(self):
        print("Łucja")
"""


def test_a_reader_that_has_gone_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        command = [sys.executable, "-c", CLOSED_AS_ON_WINDOWS]
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_another_invalid_argument_is_still_an_error(monkeypatch, capsys):
    def fail(args):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(schema, "run", fail)
    assert main(["schema"]) == 3
    assert "Invalid argument" in capsys.readouterr().err


def test_a_mod_in_a_worker_may_print_what_the_code_page_lacks(monkeypatch, tmp_path, capfd):
    (tmp_path / "chatty.py").write_text(CHATTY, encoding="utf-8")
    (tmp_path / "cast.yaml").write_text("format: 1\npeers: {astrid: {mods: [chatty]}}\n", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    assert main(["fuzz", "cast.yaml", "--mod=chatty.py", "--runs=1", "--jobs=1"]) == 0
    assert "Łucja" in capfd.readouterr().err


def test_pytest_keeps_an_explanations_lines_in_a_code_page(monkeypatch, pytester):
    pytester.makepyfile(test_fire=FAILING)
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    output = pytester.runpytest_subprocess().stdout
    output.fnmatch_lines(["seed 0; to rerun: * --zdolab-seed 0", "Why: *u0141ucja*"])
