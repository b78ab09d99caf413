import enum
import math
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from peers.frameworks.bepinex.cfg_text import decode_cfg, parse_cfg, set_cfg_value
from peers.frameworks.bepinex.cfg_values import read_value, spell
from peers.frameworks.bepinex.config import ConfigFile

SAMPLES = Path(__file__).parents[3] / "shared" / "samples" / "cfg"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample files are absent")
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)

Toggle = enum.Enum("Toggle", {"Off": 0, "On": 1})
Level = enum.Flag("Level", ["Error", "Warning", "Info"])


def open_config(text=None, warnings=None):
    disk = {} if text is None else {"a.cfg": text.encode()}
    warn = pytest.fail if warnings is None else warnings.append
    return disk, ConfigFile(
        disk, "a.cfg", plugin_name="A", plugin_version="1.0.0", plugin_guid="a", warn=warn
    )


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("TRUE", True),
        ("+007", 7),
        ("0,25", 25.0),
        ("1,000.5", 1000.5),
        (".5e1", 5.0),
        ("-Infinity", -math.inf),
        ("0.1", 0.10000000149011612),
        ("on", Toggle.On),
        ("0", Toggle.Off),
        ("error, INFO", Level.Error | Level.Info),
        (r"a\n\q\\", "a\n\\q\\"),
        (r"C:\new\table", r"C:\new\table"),
    ],
)
def test_values_read_as_in_bepinex(text, value):
    assert read_value(text, type(value)) == value


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        (bool, ["1", "yes", "On", ""]),
        (int, ["1.0", "1,000", "2147483648", "1_0", "\u0663", "9" * 5000]),
        (float, ["nan", "inf", "1f", "1e39", ",5", "1.5,0", ""]),
        (Toggle, ["true", ""]),
    ],
)
def test_invalid_values(kind, texts):
    for text in texts:
        with pytest.raises(ValueError):
            read_value(text, kind)


def test_spelling():
    values = [True, 1.0, 0.1, 1 / 3, 1e7, 1e-5, math.nan, 'a\t"b"\\', Level.Error | Level.Info]
    spelt = ["true", "1", "0.1", "0.3333333", "1E+07", "1E-05", "NaN", 'a\\t\\"b\\"\\', "Error, Info"]
    assert [spell(each) for each in values] == spelt


@quick
@given(
    st.floats(width=32) | st.integers(-(2**31), 2**31 - 1) | st.text(st.characters(exclude_characters="\\"))
)
def test_spelling_is_stable(value):
    assert spell(read_value(spell(value), type(value))) == spell(value)


@quick
@given(st.lists(st.sampled_from(["[A]", "[B]", "k = 1", "j=2", "# k = 3", "", "junk", "[", "="])))
def test_an_edit_changes_one_value_and_no_other(lines):
    def values(text):
        return {name: each.value for name, each in parse_cfg(text).effective().items()}

    text = "\r\n".join(lines)
    assert values(set_cfg_value(text, "A", "k", "9")) == values(text) | {("A", "k"): "9"}


def test_saved_values_win_and_orphans_survive():
    disk, config = open_config("[Z]\nOld = 1\n# mine\nCap = 0,25\n")
    assert config.bind("Z", "Cap", 1.0, "Two\nlines", range=(0, 10)).value == 10
    config.bind("A", "Mode", Toggle.On)
    assert disk["a.cfg"].decode() == (
        "## Settings file was created by plugin A v1.0.0\n## Plugin GUID: a\n\n"
        "[A]\n\n# Setting type: Toggle\n# Default value: On\n# Acceptable values: Off, On\nMode = On\n\n"
        "[Z]\n\n## Two\n## lines\n# Setting type: Single\n# Default value: 1\n"
        "# Acceptable value range: From 0 to 10\nCap = 10\n\nOld = 1\n\n"
    )


def test_invalid_text_warns_and_keeps_the_value():
    warnings = []
    _, config = open_config("[A]\nOn = yes", warnings)
    assert config.bind("A", "On", True).value is True
    assert warnings[0].startswith('Config value of setting "A.On" could not be parsed')


def test_clamping_and_events():
    _, config = open_config()
    ranged, free = config.bind("A", "R", 2.0, range=(1, 3)), config.bind("A", "F", 2.0)
    listed = config.bind("A", "L", "b", choices=["a", "b"])
    seen = []
    config.setting_changed.append(lambda entry: seen.append((entry.key, entry.text)))
    for _ in range(2):
        ranged.value = free.value = math.nan
        listed.value = "z"
    assert seen == [("R", "1"), ("F", "NaN"), ("L", "a")]
    with pytest.raises(TypeError, match=r"A\.R"):
        ranged.value = "2"


def test_own_text_shields_the_file_from_a_synced_value():
    disk, config = open_config()
    entry = config.bind("A", "N", 1)
    entry.own_text, entry.value = "1", 5
    assert b"N = 1" in disk["a.cfg"]
    disk["a.cfg"] = b"[A]\nN = 2"
    config.reload()
    assert (entry.value, entry.own_text) == (5, "2")


def test_a_batch_saves_at_its_end():
    disk, config = open_config()
    with config.batch():
        config.bind("A", "N", 1)
        assert not disk
    assert b"N = 1" in disk["a.cfg"]


def test_an_illegal_name_fails_the_whole_load():
    with pytest.raises(ValueError, match="Bob's"):
        open_config("[A]\nBob's = 1")


@needs_samples
@pytest.mark.parametrize(
    ("name", "sections", "entries"),
    [
        ("grisch.GatheringSkill", 7, 10),
        ("Azumatt.ShipStats", 2, 5),
        ("Azumatt.AzuCraftyBoxes", 3, 10),
        ("BepInEx", 8, 24),
        ("flueno.SmartContainers", 6, 43),
        ("valheim_plus", 45, 337),
    ],
)
def test_sample_counts(name, sections, entries):
    found = parse_cfg(decode_cfg((SAMPLES / f"{name}.cfg").read_bytes())).settings
    assert (len({each.section for each in found}), len(found)) == (sections, entries)


def test_a_save_writes_a_setting_as_it_now_is():
    disk, file = open_config()
    entry = file.bind("General", "Count", 1, "Old words.")
    entry.description, entry.own_text = "New words.", "7"
    file.save()
    assert b"New words." in disk["a.cfg"] and b"Count = 7" in disk["a.cfg"]
