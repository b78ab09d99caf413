"""`zdolab fuzz`."""

import argparse
import contextlib
import re
import sys

from harness.cli import INTERRUPTED, OWN_ERROR
from harness.cli.options import add_scenario, add_strict, exit_status, print_json
from harness.errors import BadInput
from harness.fuzz import FAILURES_FOLDER
from harness.fuzz.campaign import DEFAULT_RUNS, fuzz
from harness.fuzz.trial import ERROR_IN_ZDOLAB

_UNITS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86_400}
_DAYS_MAX = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scenario(parser)
    add_strict(parser)
    add = parser.add_argument
    add(
        "--runs",
        type=int,
        metavar="N",
        help=f"stop after N runs in all (default {DEFAULT_RUNS}, or none with --for)",
    )
    add("--for", dest="duration", metavar="TIME", help="stop after this long, such as 90s, 10m or 1h30m")
    add("--seed", type=int, metavar="N", help="the campaign's seed (default: the scenario's)")
    add("--jobs", type=int, metavar="N", help="use N local processes (default 1; 0 stays in this one)")
    add("--scheduler", metavar="ADDRESS", help="run on the workers of this Dask scheduler")
    add("--out", metavar="DIR", default=FAILURES_FOLDER, help="where failures go (default %(default)s)")
    add("--resume", action="store_true", help="go on with the campaign in the --out folder")
    add("--no-shrink", action="store_true", help="save failures as they were found")


def _seconds(text: str) -> float:
    if not re.fullmatch(r"(\d{1,8}(\.\d+)?[smhd])+|\d{1,8}(\.\d+)?", text):
        raise BadInput(f"--for {text[:40]!r} is not a length of time; write it as 90s, 10m or 1h30m")
    seconds = sum(float(amount) * _UNITS[unit] for amount, unit in re.findall(r"([\d.]+)([smhd]?)", text))
    if not 0.001 <= seconds <= _DAYS_MAX * _UNITS["d"]:
        raise BadInput(f"--for {text[:40]!r} must be from 0.001s to {_DAYS_MAX}d")
    return seconds


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    seconds = None if args.duration is None else _seconds(args.duration)
    total = args.runs or (None if seconds else DEFAULT_RUNS)
    # `disable=None` shows the bar on a terminal only. What a mod prints must not spoil the JSON.
    with (
        tqdm(total=total, unit=" runs", disable=None, leave=False) as bar,
        contextlib.redirect_stdout(sys.stderr),
    ):

        def show(runs: int, failures: int) -> None:
            bar.set_postfix_str(f"failures: {failures}", refresh=False)
            bar.update(runs - bar.n)

        report = fuzz(
            args.scenario,
            mods=args.mod,
            runs=args.runs,
            seconds=seconds,
            seed=args.seed,
            jobs=(0 if args.scheduler else 1) if args.jobs is None else args.jobs,
            scheduler=args.scheduler,
            out=args.out,
            resume=args.resume,
            shrink=not args.no_shrink,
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
