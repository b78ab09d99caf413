"""The report shows each desync, leads from a finding to its moment, and fits a phone. In a real browser."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

FILES = Path(__file__).parent / "files"
CROWD, CHEST, RACE = FILES / "crowd.yaml", "f01-craft-from-chest-buggy", "compiler-race-erases-zone"
PLAYERS = ["astrid", "bjorn", "cato", "dagny", "erik", "frida", "gunnar", "hilda"]
LAYOUT_FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const scale = ({ a, b }) => Math.hypot(a, b);
  const pixels = (text) => parseFloat(getComputedStyle(text).fontSize) * scale(text.getScreenCTM());
  const spills = (each) => each.scrollWidth > each.clientWidth + 1;
  return {
    sideways: document.documentElement.scrollWidth > innerWidth,
    tiny: all("svg text").filter((text) => pixels(text) < 10.5).map((text) => text.textContent),
    spilt: all("td, th, .beside > *, .scroll, .wide").filter(spills).map((each) => each.textContent),
  };
}"""


def slide_to(page, seconds):
    page.locator("#time").fill(str(round(seconds * 1000)))


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def chosen(page, *ids):
    return [page.locator(f"#{each} option:checked").inner_text() for each in ids]


@pytest.fixture
def tally_page(zdolab, open_report, tmp_path):
    def tally_page(*steps, status=0):
        peers = {name: {"mods": ["tally"], "at": [1000, 1000]} for name in PLAYERS[:2]}
        joins = [{"peer": name, "do": "join"} for name in peers]
        fire = {"fire": {"prefab": "fire_pit", "at": [1000, 1000]}}
        scenario, report = tmp_path / "story.yaml", tmp_path / "story.html"
        story = {"format": 1, "peers": peers, "objects": fire, "steps": [*joins, {"do": "settle"}, *steps]}
        scenario.write_text(json.dumps(story), encoding="utf-8")
        done = zdolab("run", scenario, "--mod", FILES / "tally.py", "--report", report)
        assert done.status == status, done.out + done.err
        return open_report(report)

    return tally_page


def test_all_of_eight_players_are_plotted_and_the_stale_one_stands_out(explained, open_report):
    page = open_report(explained(CROWD).report)
    lines = page.locator("#timelines [data-peer]")
    heights = dict(lines.evaluate_all("all => all.map(each => [each.dataset.peer, each.getBBox().height])"))
    assert sorted(heights) == sorted(["server", *PLAYERS])
    assert [name for name, height in heights.items() if height < 50] == ["gunnar"]
    assert len(texts(page, ".reading")) == 9
    assert texts(page, ".reading.differs") == ["gunnar 1.996"]
    assert chosen(page, "areas") == ["gunnar"]
    assert "gunnar, 4,123 m away" in texts(page, "#ground .followed text")


def test_a_chests_memory_is_plotted_while_it_differs_from_its_record(explained, open_report):
    page = open_report(explained(CHEST).report)
    page.locator("#object").select_option(label="chest")
    assert page.locator(".chart .memory").evaluate("line => line.getBBox().width") > 100
    for seconds, astrid in ((12, "astrid 20"), (14, "astrid 20, 12 in memory"), (18, "astrid 20")):
        slide_to(page, seconds)
        assert texts(page, ".reading") == ["server 20", astrid, "bjorn 20"]


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ((20 * 10**9, 220 * 10**9), ["20,000,000,000", "220,000,000,000"]),
        ((2**60, 2**60 + 1), [str(2**60), str(2**60 + 1)]),
    ],
)
def test_readings_are_whole(tally_page, values, shown):
    first, second = (
        {"peer": "astrid", "do": "tally.count", "fire": "fire", "to": str(each)} for each in values
    )
    page = tally_page(first, {"do": "wait", "seconds": 2}, {"peer": "astrid", "do": "partition"}, second)
    page.locator(".key").select_option(label="tally")
    assert texts(page, ".reading .value") == [shown[0], shown[1], shown[0]]


def test_an_objects_messages_include_its_destruction(tally_page):
    page = tally_page({"peer": "astrid", "do": "tally.smash", "fire": "fire"}, {"do": "wait", "seconds": 1})
    page.locator("#by-object").select_option(label="fire")
    routes = re.findall(r"DestroyZDO \(fire\) (\w+ → \w+)", page.locator("#diagram").inner_text())
    assert routes == ["astrid → server", "server → bjorn"]


def test_a_run_that_reached_a_gap_is_inconclusive(tally_page):
    page = tally_page({"peer": "astrid", "do": "tally.overreach"})
    assert page.locator("#verdict").inner_text() == "Inconclusive"
    assert "what zdolab lacks: Ship.GetSpeed" in page.locator("#grounds").inner_text()


def test_a_finding_shows_its_source_line(tally_page):
    spoil = {"peer": "astrid", "do": "tally.spoil", "fire": "fire"}
    page = tally_page(spoil, {"do": "wait", "seconds": 1}, status=1)
    assert page.locator("#verdict").inner_text() == "Failed"
    assert texts(page, "#findings .source") == ["Tally.cs:12"]


def test_a_finding_leads_to_its_moment_which_the_diagram_marks(explained, open_report):
    page = open_report(explained(CHEST).report)
    page.locator("#object").select_option(label="Player(astrid:1)")
    page.locator("#findings button", has_text="unsaved-change").click()
    now = page.locator("#now").inner_text()
    assert float(now.split()[0]) == pytest.approx(14.48, abs=0.01)
    assert chosen(page, "object", "by-object", "focus") == ["chest"] * 3
    assert page.locator("#objects").bounding_box()["y"] < 200
    rows = texts(page, "#diagram tbody tr")
    place = rows.index(f"The slider is here, at {now}")
    assert float(rows[place - 1].split()[0]) < 14.48 < float(rows[place + 1].split()[0])


def test_refusals_and_their_reasons_are_at_the_top(busy, open_report):
    page = open_report(busy.report)
    (reasons,) = [each["event"]["reasons"] for each in busy.events if each["kind"] == "RefusalExplained"]
    (refusal,) = texts(page, "header #refusals button")
    assert refusal.startswith("Refused cato with Error")
    assert reasons[0] in refusal


def test_the_map_flags_a_zone_with_two_compilers(explained, open_report):
    page = open_report(explained(RACE).report)
    assert texts(page, "#ground .flag text") == ["two terrain compilers"]
    assert texts(page, "#ground .followed text") == ["bjorn"]
    slide_to(page, 20)
    assert texts(page, "#ground .flag text") == ["two compilers until 15.858 s"]
    slide_to(page, 15)
    assert texts(page, "#ground .flag") == []


@pytest.mark.parametrize("control", ["follow", "by-peer", "focus", "areas"])
def test_a_player_chosen_once_is_followed_everywhere(explained, open_report, control):
    page = open_report(explained(CROWD).report)
    page.locator(f"#{control}").select_option(label="erik")
    assert chosen(page, "follow", "by-peer", "focus", "areas", "link") == ["erik"] * 4 + ["server → erik"]
    assert {"erik" in row for row in texts(page, "#diagram .message")} == {True}
    assert texts(page, ".reading.followed")[0].startswith("erik")
    assert texts(page, "#peer-list [open] summary strong") == ["erik"]
    page.locator("#follow").select_option(label="everyone")
    assert chosen(page, "by-peer", "focus") == ["any", "fire"]


def test_totals_by_rpc_cover_every_link(busy, open_report):
    sizes, calls = Counter(), Counter()
    for event in (each["event"] for each in busy.events if each["kind"] == "MessageSent"):
        sizes[event["routed"] or event["name"]] += event["size"]
        calls[event["routed"] or event["name"]] += 1
    cells = texts(open_report(busy.report), "#rpc-totals td")
    rows = {
        name: (size, number) for name, size, number in zip(cells[::4], cells[1::4], cells[2::4], strict=True)
    }
    assert rows == {name: (f"{sizes[name]:,}", f"{calls[name]:,}") for name in sizes}


def test_after_back_the_controls_agree_with_the_page(fire, open_report):
    page = open_report(fire.report)
    slide_to(page, 20)
    page.locator("#by-rpc").select_option(label="ZDOData")
    page.locator("#follow").select_option(label="astrid")
    page.goto("about:blank")
    page.go_back()
    assert f"{int(page.locator('#time').input_value()) / 1000:.3f} s" == page.locator("#now").inner_text()
    before = page.locator("main").inner_text()
    page.locator("#follow").dispatch_event("change")
    page.locator("#by-rpc").dispatch_event("change")
    assert page.locator("main").inner_text() == before


@pytest.mark.parametrize("scenario", ["fire-vanilla-owner", CHEST, RACE, CROWD, FILES / "busy.yaml"])
def test_at_390_pixels_text_is_legible_and_nothing_overlaps_or_scrolls_sideways(
    explained, open_report, scenario
):
    page = open_report(explained(scenario).report)
    page.set_viewport_size({"width": 390, "height": 800})
    page.locator("#peer-list summary").last.click()
    page.locator("#peer-list pre").wait_for()
    page.locator('#timelines .chart[viewBox^="0 0 366 "]').first.wait_for()
    assert page.evaluate(LAYOUT_FAULTS) == {"sideways": False, "tiny": [], "spilt": []}
