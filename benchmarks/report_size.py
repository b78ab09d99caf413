"""The report of a run with over a million events: its size, and how long Chromium takes to open it.

python -m benchmarks.report_size
"""

import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from harness.cli import main

SCENARIO = """
format: 1
title: Thirty players wander around a fire
seed: 3
settings: {player_cap: 30}
server: {mods: [vaka]}
crowds:
  players: {count: 30, mods: [vaka], without_mods: 0.34, spread: 150, link: delay 60ms 15ms loss 2%}
objects:
  fire: {prefab: fire_pit, at: [1000, 1000], data: {fuel: 10}, last_updated: -20000}
scatter: [{prefab: wood_floor, count: 150, around: [1000, 1000], spread: 180}]
steps:
  - {peer: players, do: join}
  - {peer: players, do: wander, seconds: 330, radius: 80}
"""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def seconds_in_browser(report):
    """CPU seconds of the page's main thread: to open it, and then to move the slider once."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET).new_page()
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable")

        def used():
            page.evaluate("new Promise(requestAnimationFrame)")
            metrics = session.send("Performance.getMetrics")["metrics"]
            return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

        page.goto(report.as_uri())
        opened = used()
        page.locator("#time").press("ArrowRight")
        return opened, used() - opened


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        scenario, report = Path(folder, "crowd.yaml"), Path(folder, "crowd.html")
        scenario.write_text(SCENARIO, encoding="utf-8")
        main(["run", str(scenario), "--report", str(report)])
        print(f"{report.stat().st_size / 1e6:.1f} MB after {time.process_time():.0f} CPU seconds")
        print("opens in {:.2f} s; a move of the slider takes {:.2f} s".format(*seconds_in_browser(report)))
