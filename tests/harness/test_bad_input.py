"""Bad input gets exit 2, with the file, the line and a remedy."""

import json

import pytest

from harness.cli import main

GOOD = """\
format: 1
server: {mods: [vaka]}
peers:
  astrid:
    mods: [vaka]
    at: [1000, 1000]
    link: delay 20ms
objects:
  fire: {prefab: fire_pit, at: [1000, 1000], data: {fuel: 10}}
steps:
  - {peer: astrid, do: join}
  - {do: wait, seconds: 1}
  - {do: expect, object: fire, key: fuel, min: 9}
"""
BOMB = "format: 1\na0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 30))
LONG = "  - {do: wait, seconds: 80000}\n" * 2


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *options):
        file = tmp_path / "story.yaml"
        file.write_bytes(text if isinstance(text, bytes) else text.encode("utf-8"))
        return main(["run", str(file), *options]), *capsys.readouterr()

    return run


def test_the_good_file_passes(run):
    assert run(GOOD)[0] == 0


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("do: join", "do: jion", 11, "unknown verb 'jion'; did you mean 'join'?"),
        ("peer: astrid", "peer: astird", 11, "did you mean 'astrid'?"),
        ("{peer: astrid, ", "{", 11, "join needs `peer`"),
        ("    mods: [vaka]", "    mods: [vakka]", 5, "did you mean 'vaka'?"),
        ("    mods: [vaka]", "    mods: vaka", 5, "square brackets"),
        ("    mods: [vaka]", "    mods: [vaka@first]", 5, "did you mean 'first-cut'?"),
        ("    mods: [vaka]", "    mods: [{mod: vaka, version: x}]", 5, "such as 1.2.0"),
        ("    mods: [vaka]", "    mods: [{mod: vaka, config: {Vaka.Enable: true}}]", 4, "'Vaka.Enabled'"),
        ("fire_pit", "firepit", 9, "did you mean 'fire_pit'?"),
        ("delay 20ms", "loss 140%", 7, "140%"),
        ("fuel: 10", "fuel: .nan", 9, "'.nan' is not a number"),
        ("fuel: 10", "fule: 10", 9, "did you mean 'fuel'?"),
        ("    at: [1000, 1000]", "    at: [1000, NaN]", 6, "'NaN' is not a number"),
        ("    at: [1000, 1000]", "    at: [1000]", 6, "write [x, z]"),
        ("    link:", "    lnk:", 7, "did you mean 'link'?"),
        ("seconds: 1}", "seconds: -1}", 12, "from 0 to 86,400"),
        ("seconds: 1}", "seconds: '1,5'}", 12, "with a dot"),
        (", seconds: 1}", "}", 12, "wait needs `seconds`"),
        ("object: fire", "object: fier", 13, "did you mean 'fire'?"),
        ("min: 9", "equals: nan", 13, "not a finite number"),
        (", min: 9", "", 13, "needs `equals`"),
        ("key: fuel", "status: Connected", 13, "reads one of key"),
        ("format: 1", "format: 2", 1, "upgrade zdolab"),
        ("format: 1", "format: 1\ngame: 1.0.22", 2, "unknown game profile '1.0.22'"),
        ("format: 1", "format: 1\nsettings: {fsp: 30}", 2, "did you mean 'fps'?"),
        ("format: 1", "format: 1\nfindings: {allow: [vaka.absense-cap]}", 2, "'vaka.absence-cap'"),
        ("steps:", "step:", 10, "did you mean 'steps'?"),
        ("steps:\n", "steps:\n" + LONG, 10, "over 86,400 s"),
        ("peers:\n", "peers:\n" + "".join(f"  p{n}:\n" for n in range(200)), 3, "at most 200 players"),
        ("steps:", "scatter: [{prefab: wood_floor, count: 500001, around: [0, 0]}]\nsteps:", 10, "500,000"),
        ("do: join", "do: set_config, mod: vaka, key: Enabled, value: 1", 11, "'Vaka.Enabled'"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_named_with_its_line(run, old, new, line, words):
    status, _, error = run(GOOD.replace(old, new))
    assert status == 2
    assert f"story.yaml, line {line}: " in error
    assert words in error


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        (BOMB, "500,000"),
        ("a: " + "[" * 5000, "32"),
        ("- 1", "is a mapping"),
        (b"\0\1\2\xff" * 9, "text"),
    ],
    ids=["empty", "alias-bomb", "deep", "list", "binary"],
)
def test_a_file_that_is_no_scenario_is_refused(run, text, words):
    status, _, error = run(text)
    assert (status, "story.yaml" in error, words in error) == (2, True, True)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: ("# på svenska\n" + text).encode("cp1252"),
        lambda text: f"```yaml\n{text}```\n",
        lambda text: text.replace("format: 1", 'format: "1"').replace("seconds: 1", 'seconds: "1"'),
        lambda text: text.replace("vaka", "Vaka"),
    ],
    ids=["bom-crlf", "utf-16", "windows-1252", "code-fence", "quoted", "case"],
)
def test_a_file_as_people_save_it_runs_the_same(run, save):
    clean, saved = (json.loads(run(text, "--json")[1]) for text in (GOOD, save(GOOD)))
    assert saved == clean


def test_a_broken_mod_file_is_named_with_its_line(run, tmp_path):
    (tmp_path / "mod.py").write_text("import zdolab\nzdolab.nothing\n", encoding="utf-8")
    status, _, error = run(GOOD, "--mod", str(tmp_path / "mod.py"))
    assert (status, "mod.py, line 2: loading it raised AttributeError" in error) == (2, True)


def test_a_misspelt_command_or_scenario_gets_the_nearest(capsys):
    assert (main(["rnu"]), main(["run", "fire-vanila-owner"])) == (2, 2)
    error = capsys.readouterr().err
    assert "'run'" in error
    assert "'fire-vanilla-owner'" in error
