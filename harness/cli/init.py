"""`zdolab init`."""

import argparse
import contextlib
import os
import sys
from pathlib import Path

from harness.autotest.starter import starter_files
from harness.cli.options import add_game_dir, print_json
from harness.files import printable, write_atomic


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="the mod, as for `zdolab test`; its code is run")
    add_game_dir(parser)


def run(args: argparse.Namespace) -> int:
    with contextlib.redirect_stdout(sys.stderr):  # what a mod prints must not spoil the JSON
        files = starter_files(args.path, args.game_dir, Path())
    kept = [str(file) for file in files if os.path.lexists(file)]
    written = [str(file) for file in files if str(file) not in kept]
    for name in written:
        write_atomic(name, files[Path(name)], overwrite=False)
    if args.json:
        print_json({"written": written, "kept": kept})
    else:
        lines = [*(f"Wrote {name}" for name in written), *(f"Kept your {name}" for name in kept)]
        print(*map(printable, lines), "Next: pytest multiplayer", sep="\n")
    return 0
