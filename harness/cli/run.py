"""`zdolab run`."""

import argparse

from harness.account import account, verdict
from harness.cli.options import add_scenario, own_mods, print_json
from harness.scenario import load_scenario, run_scenario


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scenario(parser)
    parser.add_argument("--seed", type=int, help="use this seed in place of the scenario's")
    parser.add_argument("--every-frame", action="store_true", help="use the slow reference mode")


def run(args: argparse.Namespace) -> int:
    scenario = load_scenario(args.scenario)
    result = run_scenario(scenario, seed=args.seed, mods=own_mods(args), every_frame=args.every_frame)
    if args.json:
        print_json(result.to_json())
    else:
        print(account(result), verdict(result), sep="\n\n")
    return 0 if result.passed else 1
