"""Say what a config, log, manifest, profile, player list or mod DLL holds."""

import argparse
import json
import sys
from pathlib import Path

from harness.cli.options import add_game_dir
from harness.files import printable
from harness.importers.csharp import read_with_coverage


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, help="a file of any name, or a folder or zip of such files")
    parser.add_argument(
        "--all", action="store_true", help="list everything, where only the problems would be"
    )
    add_game_dir(parser)


def run(args: argparse.Namespace) -> int:
    report = read_with_coverage(args.path, args.game_dir)
    if args.json:
        json.dump(report.to_json(), sys.stdout, indent=2)
        print()
    else:
        for line in report.describe(everything=args.all):
            print(printable(line))
    return 0
