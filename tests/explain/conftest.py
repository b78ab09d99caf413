import contextlib
import io
import json
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from harness.cli import main

FILES = Path(__file__).parent / "files"
OUTPUTS = {"report": "run.html", "pcap": "run.pcap", "trace": "run.jsonl", "logs": "logs"}


@pytest.fixture(scope="session")
def zdolab():
    """Runs the command line in this process."""

    def run(*words):
        out, err = io.StringIO(), io.StringIO()
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            status = main([str(word) for word in words])
        return SimpleNamespace(status=status, out=out.getvalue(), err=err.getvalue())

    return run


@pytest.fixture(scope="session")
def explained(zdolab, tmp_path_factory):
    """Runs a scenario with every output, once. Its result has their paths, and the trace's events."""
    runs = {}

    def run(scenario):
        if scenario not in runs:
            folder = tmp_path_factory.mktemp("explained")
            paths = {name: folder / file for name, file in OUTPUTS.items()}
            options = [f"--{name}={path}" for name, path in paths.items()]
            done = zdolab("run", scenario, "--mod", FILES / "chatter.py", *options)
            assert done.status in (0, 1), done.err
            _, *events, end = map(json.loads, paths["trace"].read_text(encoding="utf-8").splitlines())
            runs[scenario] = SimpleNamespace(**paths, **vars(done), events=events, digest=end["digest"])
        return runs[scenario]

    return run


@pytest.fixture(scope="session")
def busy(explained):
    run = explained(FILES / "busy.yaml")
    assert run.status == 0, run.out
    return run


@pytest.fixture(scope="session")
def fire(explained):
    return explained("fire-vanilla-owner")


def program(name):
    found = shutil.which(name)
    if not found:
        (pytest.fail if os.environ.get(f"ZDOLAB_REQUIRE_{name.upper()}") else pytest.skip)(
            f"{name} is not on PATH"
        )
    return found


@pytest.fixture(scope="session")
def tshark():
    return program("tshark")


@pytest.fixture(scope="module")
def browser():
    path = program("chromium")
    from playwright.sync_api import sync_playwright

    quiet = "gpu quic background-networking component-update sync".split()  # noqa: SIM905
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--no-first-run", *(f"--disable-{each}" for each in quiet)]
        )


@pytest.fixture
def open_report(browser):
    """Opens a report offline. The test fails if the page logs, throws, asks or requests anything."""
    noise = []
    context = browser.new_context(offline=True, viewport={"width": 1200, "height": 900})

    def open_page(path, color_scheme="light"):
        page = context.new_page()
        page.emulate_media(color_scheme=color_scheme)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: noise.append(str(what)))
        page.on("request", lambda request: request.url == path.as_uri() or noise.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert noise == []
