"""Turn a bug report's files into a scenario."""

import argparse
from pathlib import Path

from harness.cli.options import add_mods, own_mods, print_json
from harness.errors import BadInput
from harness.files import printable, write_atomic
from harness.importers.grouping import File, PeerFiles, group_by_peer, read_files
from harness.importers.importing import account_lines, import_report
from harness.readers.report import count


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        metavar="PATH",
        type=Path,
        nargs="*",
        help="files, folders or zips; each log is a peer's, and other files go with the nearest log",
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=Path, required=True, help="the scenario to write"
    )
    for side, whose in (("server", "the server's"), ("client", "one player's; repeat it for each player")):
        parser.add_argument(
            f"--{side}",
            metavar="PATH",
            type=Path,
            nargs="+",
            action="append",
            default=[],
            help=f"files that are {whose}",
        )
    parser.add_argument("--force", action="store_true", help="overwrite FILE if it exists")
    parser.add_argument("--keep-identifiers", action="store_true", help="keep players' real ids and text")
    add_mods(parser)


def run(args: argparse.Namespace) -> int:
    sided = [(True, each) for each in args.server] + [(False, each) for each in args.client]
    if not (args.paths or sided):
        raise BadInput("name the report's files, as in `zdolab import LogOutput.log -o report.yaml`")
    if args.output.is_file() and not args.force:
        raise BadInput("the file already exists; pass --force to overwrite it", str(args.output))
    peers = group_by_peer(read_files(args.paths))
    peers += [PeerFiles(is_server, read_files(paths)) for is_server, paths in sided]
    if any(_is_at(file, args.output) for peer in peers for file in peer.files):
        raise BadInput("this is one of the report's own files; choose another output", str(args.output))
    imported = import_report(peers, anonymise=not args.keep_identifiers, own_mods=own_mods(args))
    write_atomic(args.output, imported.text, overwrite=args.force)
    if args.json:
        print_json({"file": str(args.output), **imported.to_json()})
        return 0
    print(*account_lines(imported.account), sep="\n")
    logged = [each.reproduced for each in imported.joins if each.logged]
    tally = (
        f": {sum(map(bool, logged))} of {count(len(logged), 'logged outcome')} reproduced" if logged else ""
    )
    print(printable(f"Wrote {args.output}{tally}."))
    return 0


def _is_at(file: File, output: Path) -> bool:
    path = Path(*file.place)
    return output.is_file() and path.is_file() and path.samefile(output)
