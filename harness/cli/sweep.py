"""`zdolab sweep`."""

import argparse
import contextlib
import sys
from typing import Any

from harness.cli.options import add_scenario, add_strict, exit_status, mod_sources, print_json
from harness.errors import BadInput
from harness.files import load_yaml, printable
from harness.fuzz.outcomes import PASSED, table
from harness.fuzz.sweeping import check_axes, sweep


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scenario(parser)
    add_strict(parser)
    parser.add_argument(
        "--axis",
        metavar="NAME=VALUES",
        action="append",
        default=[],
        help="an axis as in a sweep: section, such as without=nobody,bjorn or link=lan,mobile",
    )
    parser.add_argument("--jobs", type=int, default=0, metavar="N", help="use N local processes")
    parser.add_argument("--all", action="store_true", help="print a row for every combination")


def _axes(options: list[str]) -> dict[str, Any]:
    axes: dict[str, Any] = {}
    for text in options:
        name, equals, values = text.partition("=")
        option = f"--axis {text[:60]!r}"
        if name in axes:
            raise BadInput(f"{option} names an axis again; give all its values at once, as link=lan,mobile")
        with contextlib.suppress(BadInput):
            axes |= {name: load_yaml(f"[{values}]")} if equals else {}
        if name not in axes:
            raise BadInput(f"{option} is not a name and values; write it as link=lan,mobile")
        try:
            check_axes({name: axes[name]})
        except BadInput as error:  # its line number would be that of no file
            raise BadInput(f"{option}: {error.message}") from None
    return axes


def run(args: argparse.Namespace) -> int:
    with contextlib.redirect_stdout(sys.stderr):  # what a mod prints must not spoil the JSON
        report = sweep(args.scenario, mods=mod_sources(args), axes=_axes(args.axis), jobs=args.jobs)
    if args.json:
        print_json(report.to_json())
    else:
        passed = sum(row.outcome == PASSED for row in report.rows)
        tally = f"{passed} of {len(report.rows)} combinations passed"
        doubt = "INCONCLUSIVE: " if report.verdict == "inconclusive" else ""
        ending = [*map(printable, report.assessment.lines()), doubt + tally]
        print(table(report.rows, args.all), "\n".join(ending), sep="\n\n")
    return exit_status(report.passed, report.verdict, args.strict)
