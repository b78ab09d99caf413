"""The HTML report, in a real browser."""

import json
import re
from pathlib import Path

FILES = Path(__file__).parent / "files"
MESSAGE_ROWS = "#diagram tbody tr:not(.now, .omitted)"
HOSTILE = (
    "</script><script>alert(1)</script><img src=x onerror=alert(2)>\"'$style\n[Error  :  Forged] \x1b[31m"
)


def slide_to(page, seconds):
    page.locator("#time").fill(str(round(seconds * 1000)))


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def messages(page):
    """Of every page of the diagram."""
    slide_to(page, 0)
    rows = texts(page, MESSAGE_ROWS)
    while page.locator("#later").is_enabled():
        page.locator("#later").dispatch_event("click")
        rows += texts(page, MESSAGE_ROWS)
    return rows


def test_the_verdict_and_cause_come_first_and_the_slider_moves_lanes_plot_and_map(fire, open_report):
    page = open_report(fire.report)
    assert page.locator("body").inner_text().startswith("Passed, with 1 declared fault")
    assert "Ran: 1 of 1 patch" in page.locator("#grounds").inner_text()
    assert "billed fire 4.00" in page.locator(".cause li:has(.root)").inner_text()
    assert page.locator(".cause").bounding_box()["y"] < page.locator("main").bounding_box()["y"] < 900

    slide_to(page, 20)
    assert texts(page, ".hold") == ["holds the ZDO", "owns and runs it", "no ZDO"]
    assert texts(page, ".reading") == ["server 9.997", "astrid 9.997", "bjorn none"]
    assert "fire: owner astrid" in page.locator("#ground").text_content()
    slide_to(page, 33)
    assert texts(page, ".hold") == ["holds the ZDO", "thinks it is the owner", "owns and runs it"]
    assert texts(page, ".reading") == ["server 5.994", "astrid 9.996", "bjorn 5.994"]
    assert "fire: owner bjorn" in page.locator("#ground").text_content()
    assert "astrid, 4,123 m away" in page.locator("#ground").text_content()
    assert page.locator("#timelines .gap").count() == 2
    assert page.locator("#timelines .overlap").count() == 0

    page.locator(".key").select_option(label="lastTime")
    assert re.fullmatch(r"astrid 20,6\d\d(,\d{3})+", texts(page, ".reading")[1])
    page.locator("#focus").select_option(label="astrid")
    assert "bjorn, 4,123 m away" in page.locator("#ground").text_content()


def test_every_zoom_draws_without_an_error(fire, open_report):
    page = open_report(fire.report)
    page.locator("#focus").select_option(label="everything")
    rulers = set()
    for _ in range(6):
        for button in ("#map-closer", "#closer"):
            page.locator(button).dispatch_event("click")
        rulers.add(texts(page, "#ground text")[-1])
    assert len(rulers) > 3
    assert all(re.fullmatch(r"\d+ m", ruler) for ruler in rulers)
    assert re.fullmatch(r"30\.0\d\d s to 30\.0\d\d s of .*", page.locator("#span").inner_text())


def test_it_works_by_keyboard_in_both_themes(fire, open_report):
    page = open_report(fire.report, "dark")

    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    assert background() == "rgb(20, 24, 30)"
    page.locator(".cause button").first.focus()
    page.keyboard.press("Enter")
    first_line = page.locator(".cause .time").first.inner_text()
    assert page.locator("#now").inner_text() == first_line
    for _ in range(page.locator(".cause button").count() + 1):
        page.keyboard.press("Tab")
    page.keyboard.press("End")
    at_the_end = float(page.locator("#time").input_value())
    page.keyboard.press("ArrowLeft")
    assert float(page.locator("#time").input_value()) == round(at_the_end * 0.99)
    page.locator("#theme").press("Enter")
    assert background() == "rgb(255, 255, 255)"
    unnamed = "[...document.querySelectorAll('select, input')].filter(each => !each.labels.length).length"
    assert page.evaluate(unnamed) == 0


def test_messages_are_filtered_by_object_peer_and_rpc_and_show_resends_and_drops(busy, open_report):
    page = open_report(busy.report)
    page.locator("#by-rpc").select_option(label="resends and dropped calls")
    trouble = messages(page)
    assert any("Resent" in row for row in trouble)
    assert any("Dropped: bjorn dropped astrid's Chatter_Big: no handler" in row for row in trouble)
    assert all("Resent" in row or "Dropped" in row for row in trouble)

    page.locator("#by-rpc").select_option(label="PeerInfo")
    sent = [
        each for each in busy.events if each["kind"] == "MessageSent" and each["event"]["name"] == "PeerInfo"
    ]
    assert len(messages(page)) == len(sent) == 7
    page.locator("#by-peer").select_option(label="cato")
    assert ["cato → server" in row for row in messages(page)] == [True]

    page.locator("#by-rpc").select_option(label="all")
    page.locator("#by-peer").select_option(label="any")
    page.locator("#by-object").select_option(label="chest")
    assert {"chest" in row for row in messages(page)} == {True}


def test_traffic_config_and_logs_are_those_of_the_run(busy, open_report):
    page = open_report(busy.report)
    page.locator("#link").select_option(label="astrid → server")
    sent = [
        each["event"] for each in busy.events if each["kind"] == "MessageSent" and each["peer"] == "astrid"
    ]
    records = sum(each["size"] for each in sent if each["name"] == "ZDOData")
    rows = texts(page, "#link-details tbody tr")
    assert f"ZDOData{records:,}" in rows
    assert any(row.startswith("_TerrainCompiler") for row in rows)
    page.locator("#peer-list summary", has_text="astrid").click()
    page.locator("#peer-list pre").wait_for()
    details = page.locator("#peer-list details[open]").inner_text()
    assert re.search(r"Chatter\s+General.Motto\s+skål", details)
    assert "Loading [Chatter" in details
    page.locator("#object").select_option(label="chest")
    slide_to(page, 5)
    assert texts(page, ".key option:checked, .reading")[:2] == ["Wood in it", "server 20"]


def test_the_compiler_race_shows_both_compilers_and_the_road_vanishing(explained, open_report):
    page = open_report(explained("compiler-race-erases-zone").report)
    assert len(texts(page, "#timelines h3")) == 2
    assert page.locator("#ground .paint2").count() == 1
    page.locator("#time").press("End")
    assert page.locator("#ground .paint2").count() == 0


def test_two_running_owners_are_marked_as_an_overlap(explained, open_report):
    page = open_report(explained("f12-ship-hold-taken-buggy").report)
    assert page.locator("#timelines .overlap").count() == 1
    assert re.fullmatch(r"Passed, with \d declared faults?", page.locator("#verdict").inner_text())


def test_users_text_stays_text_in_the_page_the_logs_and_the_terminal(
    explained, open_report, zdolab, tmp_path
):
    name = HOSTILE[:26] + HOSTILE[-26:]
    scenario = {
        "format": 1,
        "title": HOSTILE,
        "server": {},
        "peers": {
            name: {"mods": [{"mod": "chatter", "config": {"General.Motto": "<b>bold</b>"}}], "at": [900, 900]}
        },
        "objects": {f"{name}!": {"prefab": "fire_pit", "at": [900, 900]}},
        "steps": [
            {"peer": name, "do": "join"},
            {"peer": name, "do": "chatter.say", "text": HOSTILE},
            {"do": "wait", "seconds": 1},
            {"do": "expect", "object": f"{name}!", "key": "fuel", "equals": 7},
        ],
    }
    (tmp_path / "hostile.yaml").write_text(json.dumps(scenario), encoding="utf-8")
    run = explained(tmp_path / "hostile.yaml")
    assert run.status == 1
    logs = [path.read_text(encoding="utf-8") for path in run.logs.glob("*/LogOutput.log")]
    others = [zdolab("inspect", path).out for path in (run.pcap, run.trace, run.logs)]
    assert len(logs) == 2
    for text in (run.out, *logs, *others, zdolab("diff", run.trace, "fire-modded-owner").out):
        assert "Forged" in text
        assert "\x1b" not in text
        assert not re.search(r"^\s*\[Error", text, re.MULTILINE)

    page = open_report(run.report)
    page.locator("#peer-list summary").last.click()
    page.locator("#peer-list pre").wait_for()
    assert page.locator("#title").inner_text().startswith(HOSTILE.partition("\n")[0])
    assert "<b>bold</b>" in page.locator("#peer-list").inner_text()
    assert "<img src=x" in page.locator("#peer-list pre").inner_text()
    assert (page.locator("script").count(), page.locator("img, b").count()) == (2, 0)


def test_a_run_in_which_nothing_happens_has_a_report_too(explained, open_report, tmp_path):
    (tmp_path / "empty.yaml").write_text("format: 1\nserver: {}\n", encoding="utf-8")
    page = open_report(explained(tmp_path / "empty.yaml").report)
    assert "This run has no objects" in page.locator("main").inner_text()


def test_a_million_events_give_a_small_page_that_says_what_it_left_out(zdolab, open_report, tmp_path):
    report = tmp_path / "storm.html"
    done = zdolab(
        "run", FILES / "storm.yaml", "--mod", FILES / "storm.py", "--report", report, "--why", "fire.fuel"
    )
    assert done.status == 0, done.out
    assert "are no longer kept" in done.out
    assert report.stat().st_size < 10_000_000
    page = open_report(report)
    assert int(re.search(r"([\d,]+) events", page.locator("header").inner_text())[1].replace(",", "")) > 10**6
    left_out = page.locator("#left-out").inner_text()
    assert all(
        words in left_out for words in ("The diagram has", "The logs lack", "Timelines cover", "thinned")
    )
    assert "are left out" in page.locator("#message-count").inner_text()
    page.locator("#by-object").select_option(label="any")
    page.locator("#by-rpc").select_option(label="all")
    slide_to(page, 0)
    assert re.match(r"[\d,]+ messages of the run are left out here", texts(page, "#diagram .omitted")[0])
    # What makes a page stall is the number of its elements.
    assert page.evaluate("document.querySelectorAll('*').length") < 5000
