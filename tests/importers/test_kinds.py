import base64
import gzip
import json
import random
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.errors import BadInput
from harness.importers import read_path

quick = settings(max_examples=25, derandomize=True, deadline=None, database=None)

MANIFEST = '{"name": "Embers", "Name": "x", "version_number": "1.2.0", "dependencies": ["A-b-Loader-5.4.1"]}'
EXPORT = "profileName: Friday\nmods:\n  - name: Team-Embers\n    version: {major: 1, minor: 10, patch: 0}\n"
MODS_YML = "- manifestVersion: 1\n  name: Team-Embers\n  versionNumber: {major: 1, minor: 10, patch: 0}\n"
ADMINS = "// List admin players ID  ONE per line\n76561198000000011\n\nSteam_76561198000000022\n"
CONFIG = (
    "[Feu]\n# Setting type: Single\n# Default value: 1\n# Acceptable value range: From 0,5 to 30\nDurée = 2\n"
)
SOFT_REFERENCES = (
    "SoftRef manifest - Text\nversion: 2\nbundles directory: ./Bundles\nbundle dependencies:\n"
    "- bundle: aa\n  dependencies:\n  - bb\nasset locations:\n"
    f"- asset ID: {'0f' * 16}\n  bundle: aa\n  path in bundle: Assets/a: [b].prefab\n"
)
EMBERS = [{"name": "Team-Embers", "version": "1.10.0", "enabled": True}]
TEXTS = {
    "manifest": (MANIFEST, {"name": "Embers", "version": "1.2.0", "dependencies": ["A-b-Loader-5.4.1"]}),
    "profile export": (EXPORT, {"name": "Friday", "mods": EMBERS}),
    "profile mods.yml": (MODS_YML, {"mods": EMBERS}),
    "profile strings": ('"Team-Embers-1.10.0",\n', {"mods": EMBERS}),
    "list": (ADMINS, {"list": "admin", "ids": ["76561198000000011", "Steam_76561198000000022"]}),
    "config": (CONFIG, {"sections": ["Feu"], "orphans": []}),
    "softref": (SOFT_REFERENCES, {"bundles": {"aa": ["bb"]}, "directory": "./Bundles"}),
}


@pytest.mark.parametrize("name", TEXTS)
def test_each_text_kind_however_it_was_saved(inspect, name):
    text, expected = TEXTS[name]
    clean = inspect(text)
    assert clean.items() >= (expected | {"kind": name.split()[0], "notes": []}).items()
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        assert inspect(text.replace("\n", "\r\n").encode(encoding)).items() >= expected.items()
    assert inspect(f"Here it is:\n```yaml\n{text}\n```\nThanks!").items() >= expected.items()


@pytest.mark.parametrize("name", TEXTS)
@quick
@given(data=st.data())
def test_damaged_text_is_read_or_refused(inspect, name, data):
    text = TEXTS[name][0]
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    try:
        found = inspect(text[:start] + data.draw(st.text("[]{}:=-,#\"' \n\t0a²", max_size=4)) + text[end:])
    except BadInput as error:
        assert error.file
    else:
        assert json.loads(json.dumps(found, allow_nan=False))["kind"]


@pytest.mark.parametrize(
    ("written", "value", "problem"),
    [
        ("Durée\t=\t2.5", 2.5, None),
        ("Durée = 0,25", 25, "reads 0,25 as 25"),
        ("Durée = 99", 30, "outside 0.5 to 30"),
        ("Durée = NaN", 0.5, "outside"),
        ("Durée = 2 # two", 1, "comment on a line of its own"),
        ("Durée = 1\ndurée = 3", "3", "case-sensitive"),
    ],
)
def test_what_the_game_would_misread(inspect, written, value, problem):
    entry = inspect(CONFIG.replace("Durée = 2", written))["entries"][-1]
    assert entry["value"] == value
    assert problem in entry["problem"] if problem else entry["problem"] is None


def test_a_configs_structure_is_checked(inspect):
    notes = inspect(CONFIG + "Durée = 3\nBob's = 1\nstray\n# Setting type: Int32\n")["notes"]
    assert [each.split(": ")[0] for each in notes[:3]] == ["line 5", "line 7", "line 8"]
    assert "cut short" in notes[3]


def test_a_dll(inspect, make_dll):
    more = [("BepInDependency", "x.soft", ("DependencyFlags", 2)), ("BepInDependency", "x.new", "1.1")]
    name = "Long name " * 20
    dll = make_dll(
        "me.embers", name, "1.2", jotunn=(2, 2), patches=["Fireplace.Awake"], more=more, build=0xABC123
    )
    found = inspect(dll)
    assert (found["kind"], found["guid"], found["name"], found["version"]) == (
        "dll",
        "me.embers",
        name,
        "1.2",
    )
    assert [tuple(each.values()) for each in found["dependencies"]] == [
        ("x.soft", False, None),
        ("x.new", True, "1.1"),
        ("com.jotunn.jotunn", True, None),
    ]
    assert found["network_compatibility"] == {"level": "EveryoneMustHaveMod", "strictness": "Minor"}
    assert (found["build_id"], found["patches"]) == ("000000abc123", ["Fireplace.Awake"])
    assert not found["serversync"]


def test_packages_profiles_and_folders(inspect, make_zip, make_dll, tmp_path):
    package = make_zip(
        {"manifest.json": MANIFEST, "icon.png": b"\x89PNG", "a/b.dll": make_dll("e", "E", "1.0")}
    )
    found = inspect(package)
    assert (found["kind"], found["name"], found["files"][0]["guid"]) == ("manifest", "Embers", "e")

    profile = make_zip({"export.r2x": EXPORT, "config/a.cfg": CONFIG})
    for form in (profile, b"#r2modman\r\n" + base64.encodebytes(profile)):
        found = inspect(form)
        assert (found["kind"], found["mods"], found["files"][0]["kind"]) == ("profile", EMBERS, "config")

    (tmp_path / "report.zip").write_bytes(make_zip({"mine.r2z": profile, "broken.json": MANIFEST[:-9]}))
    (found,) = inspect(tmp_path)["files"]
    assert (found["kind"], found["files"][0]["kind"]) == ("zip", "profile")
    assert "cut short" in found["unreadable"][0]["reason"]


def test_refusals_name_the_cause(inspect, make_zip, make_dll):
    dll, nested = make_dll("e", "E", "1.0"), make_zip({"a.cfg": CONFIG})
    row_counts = dll.index(b"#Blob") + 8 + 24
    for _ in range(3):
        nested = make_zip({"inner.zip": nested})
    for content, cause in [
        (b"", "empty"),
        (random.Random(1).randbytes(5000), "not a text file"),
        ("Hello, it does not work.", "no config, game log"),
        ("01234567-0123-0123-0123-0123456789ab", "only a key"),
        (MANIFEST[:-5], "cut short"),
        ('{"version_number": ' + "[" * 100_000, "nested too deeply"),
        (EXPORT[: EXPORT.index("    version")], "cut short"),
        (SOFT_REFERENCES[: SOFT_REFERENCES.index("  path in")], "cut short"),
        (CONFIG + "#" * 2**22, "limit"),
        ("#r2modman\nUEsDB", "cut short"),
        (make_zip({"a.cfg": CONFIG})[:-30], "cut short"),
        (make_zip({"a.log": bytes(20 * 2**20)}), "zip bomb"),
        (gzip.compress(bytes(20 * 2**20)), "zip bomb"),
        (nested, "nested"),
        (make_zip(dict.fromkeys(map(str, range(20_001)), ""), zipfile.ZIP_STORED), "20000 files"),
        (make_zip({"a.cfg": CONFIG}, zipfile.ZIP_BZIP2), "compression method"),
        *((make_zip({name: CONFIG}), "climbs out") for name in ("../a", "a\\..\\..\\b", "/etc/a", "C:a")),
        (dll[:600], "cut short"),
        (b"MZ" + bytes(200), "damaged"),
        (dll[:row_counts] + b"\xff\xff\xff\x7f" + dll[row_counts + 4 :], "more rows than fit"),
        (dll.replace(b"\x00\x20\0\0\x48\0\0\0", bytes(8)), "native"),
    ]:
        with pytest.raises(BadInput, match=f"attachment.*{cause}"):
            inspect(content)


@pytest.mark.parametrize("kind", ["dll", "zip"])
def test_damaged_binaries_are_read_or_refused(inspect, make_dll, make_zip, kind):
    good = make_dll("e", "E", "1.0", jotunn=(2, 2), patches=["A.B"])
    good = good if kind == "dll" else make_zip({"a.cfg": CONFIG, "é": MANIFEST})
    draws, refused = random.Random(7), 0
    for _ in range(150):
        damaged = bytearray(good)
        for _ in range(3):
            damaged[draws.randrange(len(good))] = draws.choice([0, 255, draws.randrange(256)])
        try:
            inspect(bytes(damaged))
        except BadInput:
            refused += 1
    assert 10 < refused < 150


def test_a_missing_path(tmp_path):
    with pytest.raises(BadInput, match="no such file"):
        read_path(tmp_path / "absent")
