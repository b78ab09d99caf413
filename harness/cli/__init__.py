"""The `zdolab` command. Each subcommand is a module with `add_arguments(parser)` and `run(args)`."""

import argparse
import importlib
import json
import os
import sys
import warnings
from collections.abc import Sequence

from harness.errors import BadInput, unknown_name

__all__ = ["main"]

COMMANDS = {
    "test": ("test", "find a mod's multiplayer bugs, with nothing written"),
    "init": ("init", "write a first scenario, pytest file and CI workflow for a mod"),
    "list": ("list_", "show the shipped scenarios, mods, game profiles and link presets"),
    "run": ("run", "run a scenario, several, or a folder of them"),
    "sweep": ("sweep", "run one scenario over every combination of a few axes"),
    "fuzz": ("fuzz", "search for steps that break a scenario's mods"),
    "shrink": ("shrink", "find the smallest scenario that fails the same way"),
    "diff": ("diff", "show where two runs first part"),
    "inspect": ("inspect", "say what a config, log, manifest, profile, capture or mod holds"),
    "import": ("import_", "turn a bug report's files into a scenario"),
    "check": ("check", "say whether two installs connect, and who refuses whom"),
    "schema": ("schema", "print the JSON Schema of scenario files"),
    "dissector": ("dissector", "print the Wireshark dissector for captures"),
}
FAILED, BAD_INPUT, OWN_ERROR, INCONCLUSIVE, INTERRUPTED = 1, 2, 3, 4, 130
_EPILOG = (
    "exit status: 0 all held; 1 a failure, fault or refusal; 2 bad input; 3 an error in zdolab; "
    "4 inconclusive, for `test` and with --strict"
)


def build_parser(commands: Sequence[str]) -> argparse.ArgumentParser:
    """Only `commands` get their arguments, so that `--help` imports nothing."""
    parser = argparse.ArgumentParser(
        prog="zdolab", description="Test Valheim mods in an emulated multiplayer game.", epilog=_EPILOG
    )
    parser.add_argument("--version", action="store_true", help="print zdolab's version")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, (module_name, summary) in COMMANDS.items():
        subparser = subparsers.add_parser(
            name, help=summary, description=summary.capitalize() + ".", epilog=_EPILOG
        )
        if name in commands:
            module = importlib.import_module(f"{__name__}.{module_name}")
            module.add_arguments(subparser)
            subparser.add_argument("--json", action="store_true", help="print the result as JSON")
            subparser.set_defaults(run=module.run)
    return parser


def _dispatch(argv: Sequence[str]) -> int:
    if argv and not argv[0].startswith("-") and argv[0] not in COMMANDS:
        raise unknown_name("command", argv[0], COMMANDS)
    parser = build_parser(argv[:1])
    args = parser.parse_args(argv)
    if args.version:
        from importlib.metadata import version

        print(f"zdolab {version('zdolab')}")
        return 0
    if args.command is None:
        parser.print_help()
        return BAD_INPUT
    status: int = args.run(args)
    return status


def _complain(problem: object) -> None:
    from harness.files import printable

    print("zdolab: " + "\n".join(map(printable, str(problem).split("\n"))), file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    from harness.files import expand_wildcards, is_closed_pipe, prepare_streams

    prepare_streams()
    argv = expand_wildcards(sys.argv[1:] if argv is None else argv)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *place: _complain(message)
            return _dispatch(argv)
    except BadInput as error:
        if "--json" in argv:
            print(json.dumps({"error": error.message, "file": error.file, "line": error.line}))
        _complain(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except SystemExit:  # argparse's
        raise
    except BaseException as error:  # also what a binding raised, which no mod may catch as an Exception
        if is_closed_pipe(error):  # the reader, such as `head`, has all that it wants
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        import traceback

        traceback.print_exc()
        print(
            "zdolab: this is an error in zdolab itself; please report it with the lines above",
            file=sys.stderr,
        )
        return OWN_ERROR
