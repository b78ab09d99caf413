import math
import pickle
import random

import pytest
import yaml

from harness.errors import BadInput
from harness.files import as_text, dump_yaml, load_yaml, plain, read_yaml

SCENARIO = """\
title: A fire's absence
game: 1.0.21
server: {mods: [{mod: vaka, version: "1.10"}]}
peers:
  björn: {at: [3000, 0.5], link: delay 80ms loss 2%}
steps:
  - {peer: björn, do: join}
  - {do: settle}
"""


@pytest.fixture(autouse=True, params=["libyaml", "pure Python"])
def either_parser(request, monkeypatch):
    if request.param == "pure Python":
        monkeypatch.delattr(yaml, "CSafeLoader", raising=False)


@pytest.mark.parametrize(
    ("word", "value"),
    [
        *((word, word) for word in ("no", "on", "Off", "1:30", "2026-12-25", "1.0.21", "1_", "=", "9" * 200)),
        *[("TRUE", True), ("fAlse", False), ("~", None), ("", None), ("'true'", "true"), ("!!str 1", "1")],
        *[("1e3", 1000.0), ("20_000", 20000), ("010", 10), ("-0x1F", -31), (".5", 0.5), ("-.inf", -math.inf)],
    ],
    ids=lambda value: str(value)[:12],
)
def test_words_mean_what_they_seem_to(word, value):
    read = plain(load_yaml(f"key: {word}", "a.yaml"))["key"]
    assert (read, type(read)) == (value, type(value))


def test_numbers_keep_their_spelling_through_pickling_and_dumping():
    document = pickle.loads(pickle.dumps(load_yaml("1.10: [1.10, 007, NaN, true]", "a.yaml")))
    assert [as_text(item) for item in document["1.10"]] == ["1.10", "007", "NaN", "true"]
    assert math.isnan(document["1.10"][2])
    assert (dump_yaml(document), document.lines) == ('"1.10": [1.10, 007, NaN, true]\n', {"1.10": 1})


def test_lines_are_those_of_the_file_even_when_pasted(tmp_path):
    pasted = "```yaml\n\t\n\t# note\n" + SCENARIO.replace("  ", "\u00a0 ") + "```\n"
    (tmp_path / "a.yaml").write_bytes(pasted.replace("\n", "\r\n").encode("utf-16"))
    document = read_yaml(tmp_path / "a.yaml")
    assert document == load_yaml(SCENARIO, "a.yaml")
    assert (document.line, document.lines["steps"], document["steps"].lines) == (4, 9, [10, 11])


def test_aliases_and_merges():
    document = load_yaml("a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}\nc: {<<: [*a], x: 4}\n---\n", "a.yaml")
    assert document == {"a": {"x": 1, "y": 2}, "b": {"x": 1, "y": 3}, "c": {"x": 4, "y": 2}}


BOMB = "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(12))
TOWER = "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(40))
REFUSALS = {
    "empty": ("", 1, "empty"),
    "comments": ("# nothing\n---\n", 1, "empty"),
    "duplicate": ("a: 1\nb: 2\n'a': 3", 3, "given twice, first on line 1"),
    "tab": ("a:\n\tb: 1", 2, "indented with a tab"),
    "tab after spaces": ("a:\n  b: 1\n\tc: 2", 3, "indented with a tab"),
    "colon": ("a: 1\ntitle: Fire: a story", 2, "put quotes"),
    "open brace": ("s:\n  - {do: join\n  - {do: settle}\n", 2, "closing }"),
    "open quote": ("a: 1\nb: 'x\nc: 2\n", 2, "close the quotes"),
    "windows path": ('a: "C:\\Users"', 1, "single quotes"),
    "no such character": ('a:\n  - [x]\n  - b: "\\UFFFFFFFF"', 3, "single quotes"),
    "ragged": ("a:\n    b: [1]\n  c: 2", 3, "same column"),
    "python tag": ("a: !!python/object/apply:print [1]", 1, "tag !!python"),
    "two documents": ("a: 1\n---\na: 2", 2, "second document"),
    "control": ("a: 1\nb: \x07", 2, "control character"),
    "list as key": ("[a]: 1", 1, "key must be"),
    "cycle": ("a: &a [*a]", 1, "no complete &anchor"),
    "bad merge": ("<<: 1", 1, "takes a mapping"),
    "alias bomb": (BOMB, 7, "500,000 values"),
    "flat values": ("- 1\n" * 1_000_000, None, "500,000 values or lines"),
    "text bomb": (f"a: &a {'x' * 64_000}\nb: [{'*a, ' * 600}]", 2, "500,000 values"),
    "deep": ("a: 1\nb: " + "[" * 100_000, 2, "32 levels"),
    "deep by alias": (TOWER, 33, "32 levels"),
    "large": ("#" * (4 * 1024 * 1024 + 1), None, "4 MB"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_refusals_name_the_file_the_line_and_the_cause(case):
    text, line, said = REFUSALS[case]
    with pytest.raises(BadInput, match=said) as caught:
        load_yaml(text, "a.yaml")
    assert (caught.value.file, caught.value.line) == ("a.yaml", line)


def test_nesting_up_to_the_limit_is_read():
    assert str(load_yaml("[" * 32 + "]" * 32, "a.yaml")) == "[" * 32 + "]" * 32


def test_damaged_text_is_read_or_refused_but_never_crashes():
    rng, refused = random.Random(1), 0
    scraps = [
        *"{}[]:,-?&*!|>'\"%@`#\t\n\\\x85\u2028",
        "!%C0%80 ",
        "!<%ED%A0%80> ",
        "\n%YAML 9.9\n---\n",
        "<<: ",
    ]
    for _ in range(400):
        text = list(SCENARIO)
        for _ in range(rng.randint(1, 3)):
            text[rng.randrange(len(text))] = rng.choice(scraps)
        try:
            load_yaml("".join(text), "a.yaml")
        except BadInput as error:
            assert error.line and str(error).isprintable()
            refused += 1
    assert 50 < refused < 400


def test_dumping_gives_what_a_person_would_write():
    assert dump_yaml(plain(load_yaml(SCENARIO, "a.yaml"))) == SCENARIO


def random_value(rng, depth):
    scraps = [
        *" -:#,'\"\\\n\t{[*&!|%@?~é火😀\0\x1b\x85\u00a0\u200b\u2028",
        "no",
        "1.10",
        "null",
        "```",
        "<<",
        "nan",
    ]
    texts = [
        "".join(rng.choices([*scraps, "a", "a"], k=rng.randrange(4))) for _ in range(rng.randrange(1, 6))
    ]
    kind = rng.randrange(4) if depth else 3
    if kind < 2:
        return {text: random_value(rng, depth - 1) for text in texts[1:]}
    if kind == 2:
        return [random_value(rng, depth - 1) for _ in texts[1:]]
    return rng.choice([texts[0], texts[0], "long " * 30, True, None, -7, 2**63, 1e-7, 1e22, 0.1, math.inf])


def test_whatever_is_dumped_reads_back():
    for seed in range(200):
        value = {"top": random_value(random.Random(seed), 4)}
        assert repr(plain(load_yaml(dump_yaml(value), "a.yaml"))) == repr(value), seed
