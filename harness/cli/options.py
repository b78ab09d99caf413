"""Options that several commands share."""

import argparse
import json
from typing import Any

from harness.cli import FAILED, INCONCLUSIVE
from harness.judging.assessment import Verdict
from harness.loading.mod_files import load_mods
from peers.frameworks import Mod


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


def add_strict(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--strict",
        action="store_true",
        help="exit with 4 if the verdict is inconclusive: a mod never ran, or needed what zdolab lacks",
    )


def exit_status(passed: bool, verdict: Verdict, strict: bool) -> int:
    return INCONCLUSIVE if strict and verdict == "inconclusive" else 0 if passed else FAILED


def own_mods(args: argparse.Namespace) -> list[type[Mod]]:
    return [mod for path in args.mod for mod in load_mods(path)]


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))
