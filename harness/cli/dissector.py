"""`zdolab dissector`."""

import argparse
import json
from pathlib import Path

from harness.files import write_atomic

_SOURCE = Path(__file__).parents[1] / "explain" / "capture" / "zdolab.lua"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--out",
        metavar="FILE",
        type=Path,
        help="write it here, such as zdolab.lua in Wireshark's plugin folder",
    )


def run(args: argparse.Namespace) -> int:
    source = _SOURCE.read_text(encoding="utf-8")
    if args.out:
        write_atomic(args.out, source)
    if args.json:
        print(json.dumps({"file": str(args.out)} if args.out else {"source": source}))
    elif not args.out:
        print(source, end="")
    return 0
