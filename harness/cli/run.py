"""`zdolab run`."""

import argparse
from collections.abc import Iterator, Mapping
from pathlib import Path

from harness.cli.options import add_scenario, add_strict, exit_status, own_mods, print_json
from harness.errors import BadInput
from harness.explain.account import account, verdict
from harness.explain.judgement import Judgement
from harness.explain.outputs import Outputs
from harness.explain.why import Cause, Explainer, check_question, parse_question
from harness.files import printable
from harness.scenario import RunResult, load_scenario, run_scenario
from harness.scenario.watchdog import PATIENCE_SECONDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scenario(parser)
    add_strict(parser)
    parser.add_argument("--seed", type=int, help="use this seed in place of the scenario's")
    parser.add_argument("--every-frame", action="store_true", help="use the slow reference mode")
    group = parser.add_argument_group("explaining the run")
    group.add_argument(
        "--why",
        metavar="WHAT",
        action="append",
        default=[],
        help="show the events behind a value: fire.fuel, fire.owner@astrid, a peer, or a kind of finding",
    )
    for option, metavar, text in (
        ("--report", "FILE", "write one HTML page with the cause, timelines, messages and a map"),
        (
            "--pcap",
            "FILE",
            "write a capture for Wireshark; `zdolab dissector` prints the plugin that reads it",
        ),
        ("--logs", "DIR", "write each peer's log, as DIR/PEER/LogOutput.log"),
        ("--trace", "FILE", "write every event as JSON Lines"),
    ):
        group.add_argument(option, metavar=metavar, type=Path, help=text)


def run(args: argparse.Namespace) -> int:
    scenario, mods = load_scenario(args.scenario), own_mods(args)
    outputs = Outputs(scenario.title, args.report, args.pcap, args.trace, args.logs)
    folder = Path(scenario.file or "").parent
    outputs.check_paths(
        scenario.file, *args.mod, *(str(folder / name) for name in _files_named(scenario.data))
    )
    if args.why:  # a misspelt name is refused now, and not after a long run
        from harness.fuzz.survey import checked_plan

        _, rehearsal, started = checked_plan(scenario, mods, PATIENCE_SECONDS, args.seed)
        for text in args.why if started else ():
            try:
                check_question(rehearsal, text)
            except BadInput as error:
                raise BadInput(f"--why: {error.message}") from None
    with outputs:
        result = run_scenario(
            scenario, seed=args.seed, mods=mods, every_frame=args.every_frame, observers=[outputs.watch]
        )
        causes = _causes(result, args.why)
        outputs.finish(Judgement(scenario.title, result.failures, causes, result.assessment))
    if args.json:
        print_json(result.to_json() | {"why": [cause.to_json() for cause in causes]})
    else:
        written = [printable(f"Wrote the {name} to {path}") for name, path in outputs.paths.items()]
        print(account(result), *causes, "\n".join([*written, verdict(result)]), sep="\n\n")
    return exit_status(result.passed, result.verdict, args.strict)


def _files_named(data: object) -> Iterator[str]:
    """The saves and config files that a scenario reads."""
    if isinstance(data, list):
        for each in data:
            yield from _files_named(each)
    elif isinstance(data, Mapping):
        for key, value in data.items():
            if key in ("save", "config_file") and isinstance(value, str) and "\0" not in value:
                yield value
            yield from _files_named(value)


def _causes(result: RunResult, asked: list[str]) -> list[Cause]:
    """What was asked replaces the story of declared findings, but never that of a failure."""
    if result.stopped:
        return []
    explainer = Explainer(result.world)
    causes = [] if asked and result.passed else explainer.causes_of(result)
    for text in asked:
        try:
            causes.append(explainer.answer(parse_question(result.world, text)))
        except BadInput as error:
            raise BadInput(f"--why: {error.message}") from None
    return causes
