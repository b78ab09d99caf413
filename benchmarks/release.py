"""Measuring in a fresh process, with this checkout's zdolab or with that of the last release."""

import importlib
import io
import multiprocessing
import subprocess
import sys
import zipfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parents[1]
RELEASE = "7245ae5"


def released_source():
    """The release's files, taken from this checkout's history on first use."""
    folder = ROOT / ".tools" / "releases" / RELEASE
    if not folder.exists():
        archive = subprocess.run(["git", "archive", "--format=zip", RELEASE], cwd=ROOT, capture_output=True)
        if archive.returncode:
            sys.exit(f"This checkout lacks commit {RELEASE}, to compare with. Run `git fetch --unshallow`.")
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(unfinished := folder.with_suffix(".part"))
        unfinished.rename(folder)
    return folder


def _call(source, function, arguments):
    sys.path.insert(0, str(source))  # `benchmarks` is already imported, and stays this checkout's
    assert Path(importlib.import_module("zdolab").__file__).parents[1] == source
    return getattr(importlib.import_module("benchmarks.timings"), function)(**arguments)


def in_fresh_process(function, source=ROOT, **arguments):
    """Call a function of `benchmarks.timings`. Peak memory is then its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_call, source, function, arguments).result()
