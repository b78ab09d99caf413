"""What Windows does differently, brought about on any system."""

import io
import sys
import time
import tracemalloc
from pathlib import Path, PurePath, PureWindowsPath

import pytest

import zdolab
from harness.cli import main
from harness.errors import BadInput
from harness.files import dump_yaml, expand_wildcards, in_order, load_yaml, prepare_streams, write_atomic
from harness.readers.sources import MB, Source


@pytest.mark.parametrize("name", ["Bjørn", "Łucja", "철수"])
def test_code_and_yaml_survive_a_cp1252_stream(monkeypatch, name):
    def printed(text):
        monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(pipe := io.BytesIO(), encoding="cp1252"))
        prepare_streams()
        print(text, flush=True)
        return pipe.getvalue()

    assert load_yaml(printed(dump_yaml({"peer": name})).decode("utf-8")) == {"peer": name}
    assert eval(printed(repr(name))) == name


@pytest.fixture
def locked(monkeypatch):
    """Refuses that many replacements, as Windows does while another program has the file open."""

    def lock(times):
        refusals, replace = iter(range(times)), Path.replace

        def refusing(draft, target):
            if next(refusals, None) is not None:
                raise PermissionError(13, "Access is denied")
            return replace(draft, target)

        monkeypatch.setattr(Path, "replace", refusing)
        monkeypatch.setattr(time, "sleep", lambda seconds: None)

    return lock


def test_a_brief_lock_is_waited_out(locked, tmp_path):
    write_atomic(tmp_path / "campaign.json", "old")
    locked(3)
    write_atomic(tmp_path / "campaign.json", "new")
    assert [each.read_text(encoding="utf-8") for each in tmp_path.iterdir()] == ["new"]


def test_a_lasting_lock_is_named_and_loses_nothing(locked, tmp_path):
    write_atomic(tmp_path / "campaign.json", "old")
    locked(1000)
    with pytest.raises(BadInput, match="close the program that has it open"):
        write_atomic(tmp_path / "campaign.json", "new")
    assert [each.read_text(encoding="utf-8") for each in tmp_path.iterdir()] == ["old"]


def test_wildcards_are_expanded_as_a_shell_would(tmp_path):
    folder = tmp_path / "Logs [old]"
    logs = [folder / "a.log", folder / "b.log"]
    for path in (*logs, folder / "c.cfg"):
        write_atomic(path, "")
    assert expand_wildcards(["import", str(folder / "*.log"), "-o"]) == ["import", *map(str, logs), "-o"]
    assert expand_wildcards([str(folder / "?.cfg")]) == [str(folder / "c.cfg")]
    unmatched = [str(folder / "*.dll"), "--why=*", "a\0*"]
    assert expand_wildcards(unmatched) == unmatched


def test_the_command_expands_wildcards_and_prints_utf_8(monkeypatch, tmp_path):
    write_atomic(
        tmp_path / "boats.cfg", "[General]\n# Setting type: String\n# Default value: a\nName = Bjørn\n"
    )
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(pipe := io.BytesIO(), encoding="cp1252"))
    assert main(["inspect", str(tmp_path / "*.cfg")]) == 0
    sys.stdout.flush()
    assert "General.Name = Bjørn" in pipe.getvalue().decode("utf-8")


def test_files_are_taken_in_one_order_whether_or_not_case_counts(monkeypatch, tmp_path):
    paths = [PureWindowsPath("anvil.py"), PureWindowsPath("Boats.py")]
    assert sorted(paths) == paths
    assert in_order(paths) == paths[::-1]
    for path in paths:
        write_atomic(tmp_path / path.name, f"import zdolab.mods\nclass {path.stem}(zdolab.mods.Mod): pass\n")
    monkeypatch.setattr(PurePath, "__lt__", lambda one, other: str(one).lower() < str(other).lower())
    assert [mod.__name__ for mod in zdolab.load_mods(tmp_path)] == ["Boats", "anvil"]


def test_reading_a_small_file_sets_aside_little_memory(tmp_path):
    write_atomic(tmp_path / "boats.dll", b"MZ")
    tracemalloc.start()
    try:
        assert Source.of_file(tmp_path / "boats.dll", "boats.dll").read_bytes(200 * MB, "a DLL") == b"MZ"
        assert tracemalloc.get_traced_memory()[1] < 10 * MB
    finally:
        tracemalloc.stop()
