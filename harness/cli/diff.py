"""`zdolab diff`."""

import argparse
import io
import tempfile
from contextlib import ExitStack
from pathlib import Path

from harness.cli.options import add_mods, own_mods, print_json
from harness.errors import BadInput
from harness.explain.diff import compare
from harness.explain.trace_file import TraceFile, TraceReader
from harness.scenario import load_scenario, run_scenario


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for side in "AB":
        parser.add_argument(
            side, help="a scenario file, a shipped scenario's name, or a file from `run --trace`"
        )
    parser.add_argument("--seed", type=int, help="run both scenarios with this seed")
    add_mods(parser)


def run(args: argparse.Namespace) -> int:
    with ExitStack() as files:
        a, b = (_trace_of(side, args, files) for side in (args.A, args.B))
        difference = compare((a, b), (args.A, args.B))
    if args.json:
        print_json(difference.to_json())
    else:
        print(difference)
    return 0 if difference.same else 1


def _trace_of(given: str, args: argparse.Namespace, files: ExitStack) -> TraceReader:
    if Path(given).is_file():
        try:
            stream = files.enter_context(Path(given).open("rb"))  # noqa: SIM115
        except OSError as error:
            raise BadInput(f"cannot read it: {error.strerror}", given) from None
        if given.endswith(".jsonl") or b'"zdolab":"trace"' in stream.peek(64)[:64].replace(b" ", b""):
            return TraceReader(stream, given)
    scenario = load_scenario(given)
    draft = files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    text = io.TextIOWrapper(draft, encoding="ascii")
    recorders: list[TraceFile] = []
    observers = [lambda world: recorders.append(TraceFile(world, text, scenario.title))]
    run_scenario(scenario, seed=args.seed, mods=own_mods(args), observers=observers)
    recorders[0].finish()
    text.detach()
    draft.seek(0)
    return TraceReader(draft, given)
