"""Run the handshake between a server's install and players' installs."""

import argparse
from pathlib import Path

from harness.cli.options import add_mods, own_mods, print_json
from harness.files import printable
from harness.importers.check import check_installs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = "a game, BepInEx or profile folder, a zip of one, a mod list or a log"
    parser.add_argument(
        "--server", metavar="DIR", type=Path, required=True, help=f"the server's install: {what}"
    )
    parser.add_argument(
        "--client",
        metavar="DIR",
        type=Path,
        nargs="+",
        action="extend",
        required=True,
        help="each player's install; an empty folder is an unmodded player",
    )
    parser.add_argument(
        "--host", action="store_true", help="the server is a player's game, not a dedicated one"
    )
    parser.add_argument(
        "--strict",
        action="store_true",
        help="also exit 1 for a mod that cannot load or a desync risk, and 4 for anything unknown",
    )
    add_mods(parser)


def run(args: argparse.Namespace) -> int:
    result = check_installs(args.server, args.client, is_host=args.host, own_mods=own_mods(args))
    if args.json:
        print_json(result.to_json())
    else:
        for line in result.lines():
            print(printable(line))
    return result.exit_status(args.strict)
