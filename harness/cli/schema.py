"""`zdolab schema`."""

import argparse

from harness.cli.options import print_json
from harness.scenario.schema import scenario_schema


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(args: argparse.Namespace) -> int:
    print_json(scenario_schema())
    return 0
