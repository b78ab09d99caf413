import random
import re
from pathlib import Path

import pytest

from netem import LINK_PRESETS, LinkSpecError, parse_link


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("", "clean"),
        (" None ", "clean"),
        ("loss 0%", "clean"),
        ("latency 0.08s 20000us drop random 2", "loss 2% delay 80ms 20ms"),
        ("Delay 80 MS, loss\u00a02 %", "delay 80ms loss 2%"),
        ("delay 80000000", "delay 80ms"),
        ("sudo tc qdisc add dev eth0 root netem delay 80ms", "delay 80ms"),
        ("qdisc netem 8001: root refcnt 2 limit 1000 delay 80ms  20ms seed 1234", "delay 80ms 20ms"),
        ("rate 1mbit", "rate 125kbps"),
        ("rate 1Kibit", "rate 1024"),
        ("loss gemodel 25%", "loss gemodel 25% 75% 100% 0%"),
        ("loss state 25%", "loss state 25% 75% 0% 100% 0%"),
        ("distribution normal delay 9ms 1ms", "delay 9ms 1ms distribution normal"),
        ("lan loss 5%", LINK_PRESETS["lan"] + " loss 5%"),
        ("wifi delay 9ms loss 1% rate 1mbit", "delay 9ms loss 1% rate 1mbit"),
    ],
)
def test_spellings_of_one_shape(text, same):
    assert parse_link(text) == parse_link(same) != parse_link("delay 7ms")
    assert parse_link(parse_link(text).text) == parse_link(text)


@pytest.mark.parametrize("name", LINK_PRESETS)
def test_presets_stand_for_their_words_and_need_no_warning(name):
    assert parse_link(name) == parse_link(LINK_PRESETS[name])
    assert (parse_link(name).text, parse_link(name).warnings) == (name, ())


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("loss 140%", "loss 140% must be from 0% to 100%"),
        ("loss -1%", "from 0% to 100%"),
        ("loss NaN%", "'nan%' is not a number"),
        ("delay inf", "'inf' is not a number"),
        ("delay 1e999ms", "to 3600s"),
        ("loss 2,5%", "use a point"),
        ("loss 2ms", "must be a percentage"),
        ("delay 80m", "s, ms, us or ns"),
        ("dealy 80ms", "did you mean 'delay'"),
        ("wfi", "did you mean 'wifi'"),
        ("zzz", "choose from delay"),
        ("80ms", "needs a word before it"),
        ("delay loss 2%", "delay needs a value, not 'loss'"),
        ("loss delay 2ms", "loss needs a value"),
        ("loss gemodle 2%", "did you mean 'gemodel'"),
        ("loss 1% 2% 3%", "'3%' is one value too many"),
        ("loss 1% loss state 2%", "loss is given twice"),
        ("loss state 1% 60% 60%", "at most 100%"),
        ("delay 8ms jitter 2ms", "delay 80ms 20ms"),
        ("delay 8ms 2ms distribution norml", "did you mean 'normal'"),
        ("delay 8ms distribution normal", "needs a delay with jitter"),
        ("reorder 25%", "needs a delay"),
        ("delay 8ms gap 5", "gap needs reorder"),
        ("ecn", "ecn needs loss"),
        ("slot 1ms 2ms", "not modelled"),
        ("rate 0kbit", "leave it out"),
        ("rate 2mb/s", "such as 2mbit"),
        ("limit 1.5", "whole number"),
        ("loss 1% wifi", "must be the first word"),
        ("x" * 2000, "at most 1000 characters"),
        (80, "a link is text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_name_the_value_or_the_remedy(text, said):
    with pytest.raises(LinkSpecError) as caught:
        parse_link(text)
    assert said in str(caught.value)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("loss 5% 25%", "about 0.19%"),
        ("loss 1% 95%", "under 0.0001%"),
        ("duplicate 5% 25%", "about 0.19%"),
        ("loss 5% 100%", "every datagram or none"),
        ("delay 80", "nanoseconds; did you mean 80ms"),
        ("loss 0.02", "write 2%"),
        ("rate 2mbps", "for bits write 2mbit"),
        ("delay 80ms 20ms 25%", "does almost nothing"),
        ("loss 1% ecn", "changes nothing"),
        ("seed 4", "ignored"),
    ],
)
def test_misleading_words_earn_a_warning(text, said):
    (warning,) = parse_link(text).warnings
    assert said in warning


def test_any_words_give_a_sound_shape_or_a_link_error():
    rng = random.Random(1)
    options = [
        "delay",
        "loss",
        "loss state",
        "loss gemodel",
        "rate",
        "reorder",
        "gap",
        "limit",
        "wifi",
        "seed",
    ]
    values = ["0", "0%", "100%", "3", "5ms", "1e400", "-1", "nan", ".", ",", "%", "1mbit", "\u0663", "5."]
    accepted = 0
    for _ in range(4000):
        clauses = [[rng.choice(options), *rng.choices(values, k=rng.randrange(4))] for _ in range(2)]
        try:
            shape = parse_link(" ".join(word for clause in clauses for word in clause))
        except LinkSpecError:
            continue
        accepted += 1
        assert 0 <= shape.mean_loss <= 1
        assert shape.mean_delay_us >= 0
    assert accepted > 20


def manual_rows(heading):
    manual = (Path(__file__).parents[2] / "docs" / "links.md").read_text(encoding="utf-8")
    section = manual.split(f"# {heading}\n")[1].split("\n#")[0]
    rows = [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("| `")]
    assert rows
    return [[cell.strip(" `") for cell in row] for row in rows]


def test_the_manual_is_true():
    assert manual_rows("Presets") == [
        [name, words, f"{parse_link(name).mean_loss:.2%}"] for name, words in LINK_PRESETS.items()
    ]
    for text, _ in manual_rows("Describing a link"):
        assert not parse_link(text).warnings
    for text, effect in manual_rows("Words that mislead"):
        assert parse_link(text).warnings
        if stated := re.match(r"About ([\d.]+)%", effect):
            assert parse_link(text).mean_loss * 100 == pytest.approx(float(stated[1]), rel=0.025)
