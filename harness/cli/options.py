"""Options that several commands share."""

import argparse
import contextlib
import functools
import json
import math
import re
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

from harness.cli import FAILED, INCONCLUSIVE
from harness.errors import BadInput
from harness.fuzz import FAILURES_FOLDER
from harness.judging.assessment import Verdict
from harness.loading.mod_files import load_mods
from peers.frameworks import Mod

_UNITS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86_400}
_DAYS_MAX = 1000


def add_scenario(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", metavar="FILE|NAME", help="a scenario file, or a shipped scenario's name")
    add_mods(parser)


def add_mods(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mod",
        metavar="PATH",
        action="append",
        default=[],
        help="load a mod of your own: a .py file, a folder of source, a .csproj or a .dll; its code is run",
    )
    add_game_dir(parser)


def add_game_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--game-dir",
        metavar="DIR",
        help="the game's folder, whose assemblies are read as metadata "
        "(default: the project's HintPaths, then VALHEIM_INSTALL)",
    )


def add_compare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--compare",
        action="store_true",
        help="also check that the outcome depends on neither owner, server, bystander nor interruption",
    )


def add_budget(parser: argparse.ArgumentParser, runs: str, jobs: str) -> None:
    """The options of a search. `runs` and `jobs` say what their defaults are."""
    add = parser.add_argument
    add("--runs", type=int, metavar="N", help=f"stop after N runs in all ({runs})")
    add("--for", dest="duration", metavar="TIME", help="stop after this long, such as 90s, 10m or 1h30m")
    add("--jobs", type=int, metavar="N", help=f"use N local processes (default {jobs}; 0 stays in this one)")
    add("--scheduler", metavar="ADDRESS", help="run on the workers of this Dask scheduler")
    add("--out", metavar="DIR", default=FAILURES_FOLDER, help="where failures go (default %(default)s)")


def seconds_of(text: str | None) -> float | None:
    if text is None:
        return None
    if not re.fullmatch(r"(\d{1,8}(\.\d+)?[smhd])+|\d{1,8}(\.\d+)?", text):
        raise BadInput(f"--for {text[:40]!r} is not a length of time; write it as 90s, 10m or 1h30m")
    seconds = sum(float(amount) * _UNITS[unit] for amount, unit in re.findall(r"([\d.]+)([smhd]?)", text))
    if not 0.001 <= seconds <= _DAYS_MAX * _UNITS["d"]:
        raise BadInput(f"--for {text[:40]!r} must be from 0.001s to {_DAYS_MAX}d")
    return seconds


@contextlib.contextmanager
def progress_bar(runs: int | None, seconds: float | None) -> Iterator[Callable[[int, int], None]]:
    """Gives a function that takes the runs and the failures so far. The bar shows on a terminal only.

    It fills as the nearer of the two limits is approached, and its clock starts with the first call.
    """
    from tqdm import tqdm

    form = "{percentage:3.0f}%|{bar}| {elapsed}, {desc}"
    # What a mod prints must not spoil the JSON.
    with (
        tqdm(desc="starting", total=1, bar_format=form, disable=None, leave=False, miniters=0) as bar,
        contextlib.redirect_stdout(sys.stderr),
    ):
        started = functools.cache(time.monotonic)

        def show(done: int, failures: int) -> None:
            spent = max(0.0, time.monotonic() - started())
            share = min(1, max(done / (runs or math.inf), spent / (seconds or math.inf)))
            bar.set_description_str(f"runs: {done}, failures: {failures}", refresh=False)
            bar.update(share - bar.n)

        yield show


def add_strict(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--strict",
        action="store_true",
        help="exit with 4 if the verdict is inconclusive: a mod never ran, or needed what zdolab lacks",
    )


def exit_status(passed: bool, verdict: Verdict, strict: bool) -> int:
    return INCONCLUSIVE if strict and verdict == "inconclusive" else 0 if passed else FAILED


def own_mods(args: argparse.Namespace) -> list[type[Mod]]:
    return [mod for path in args.mod for mod in load_mods(path, args.game_dir)]


def mod_sources(args: argparse.Namespace) -> list[str]:
    """For what loads the mods in other processes."""
    from harness.fuzz.workers import ModPath

    return [ModPath.of(path, args.game_dir) for path in args.mod]


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))
