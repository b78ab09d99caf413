"""`zdolab shrink`."""

import argparse
import contextlib
import sys
from pathlib import Path

from harness.cli.options import add_scenario, mod_sources, print_json
from harness.files import printable, write_atomic
from harness.fuzz.failures import shrink
from harness.fuzz.plans import count_steps
from harness.scenario import load_scenario


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scenario(parser)
    parser.add_argument("-o", "--out", metavar="FILE", help="write the result here, and not to the output")
    parser.add_argument("--kind", help="the kind of failure to keep, if there are several")
    parser.add_argument("--pytest", action="store_true", help="give a pytest test in place of a scenario")


def run(args: argparse.Namespace) -> int:
    scenario = load_scenario(args.scenario)
    with contextlib.redirect_stdout(sys.stderr):  # what a mod prints must not spoil the result
        failure = shrink(scenario, mods=mod_sources(args), kind=args.kind)
    text = failure.to_pytest(args.mod) if args.pytest else failure.to_yaml(Path(args.out or ".").parent)
    before = count_steps(scenario.data)
    if args.out:
        write_atomic(args.out, text)
    if args.json:
        facts = {name: getattr(failure, name) for name in ("kind", "subject", "message", "steps", "digest")}
        print_json(facts | {"steps_before": before, "file": args.out, "text": text})
        return 1
    if not args.out:
        print(text, end="")
    where = f"; wrote {printable(args.out)}" if args.out else ""
    summary = f"{failure}\nShrunk from {before} steps to {failure.steps}{where}"
    print(summary, file=sys.stdout if args.out else sys.stderr)
    return 1
