"""`zdolab dissector`."""

import argparse
import json
from importlib.resources import files
from pathlib import Path

from harness.files import write_atomic


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--out",
        metavar="FILE",
        type=Path,
        help="write it here, such as zdolab.lua in Wireshark's plugin folder",
    )


def run(args: argparse.Namespace) -> int:
    source = files("harness").joinpath("explain", "capture", "zdolab.lua").read_text(encoding="utf-8")
    if args.out:
        write_atomic(args.out, source)
    if args.json:
        print(json.dumps({"file": str(args.out)} if args.out else {"source": source}))
    elif not args.out:
        print(source, end="")
    return 0
