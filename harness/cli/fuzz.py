"""`zdolab fuzz`."""

import argparse
import sys

from harness.cli import INTERRUPTED, OWN_ERROR
from harness.cli.options import (
    add_budget,
    add_compare,
    add_scenario,
    add_strict,
    exit_status,
    mod_sources,
    print_json,
    progress_bar,
    seconds_of,
)
from harness.fuzz.campaign import DEFAULT_RUNS, fuzz
from harness.fuzz.trial import ERROR_IN_ZDOLAB


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scenario(parser)
    add_strict(parser)
    add_compare(parser)
    add_budget(parser, runs=f"default {DEFAULT_RUNS}, or none with --for", jobs="1")
    add = parser.add_argument
    add("--seed", type=int, metavar="N", help="the campaign's seed (default: the scenario's)")
    add("--resume", action="store_true", help="go on with the campaign in the --out folder")
    add("--no-shrink", action="store_true", help="save failures as they were found")


def run(args: argparse.Namespace) -> int:
    seconds = seconds_of(args.duration)
    with progress_bar(args.runs or (None if seconds else DEFAULT_RUNS), seconds) as show:
        report = fuzz(
            args.scenario,
            mods=mod_sources(args),
            runs=args.runs,
            seconds=seconds,
            seed=args.seed,
            jobs=(0 if args.scheduler else 1) if args.jobs is None else args.jobs,
            scheduler=args.scheduler,
            out=args.out,
            resume=args.resume,
            shrink=not args.no_shrink,
            compare=args.compare,
            progress=show,
        )
    if args.json:
        print_json(report.to_json())
    else:
        print(report)
    if report.ended_by == "interrupt":
        print("zdolab: to go on, give the same command with --resume", file=sys.stderr)
        return INTERRUPTED
    if report.failures and all(failure.kind == ERROR_IN_ZDOLAB for failure in report.failures):
        return OWN_ERROR
    return exit_status(not report.failures, report.verdict, args.strict)
