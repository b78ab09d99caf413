"""`zdolab run`."""

import argparse
import contextlib
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from harness.cli.options import add_compare, add_mods, add_strict, exit_status, own_mods, print_json
from harness.errors import BadInput
from harness.explain.account import account, verdict
from harness.explain.judgement import Judgement
from harness.explain.outputs import Outputs
from harness.explain.why import Cause, Explainer, check_question, parse_question
from harness.files import printable
from harness.judging.assessment import Verdict
from harness.loading.shipped import shipped_scenarios
from harness.scenario import RunResult, Scenario, load_scenario, run_scenario
from harness.scenario.folders import scenario_files
from harness.scenario.watchdog import PATIENCE_SECONDS
from harness.world.world import World
from peers.frameworks import Mod


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "scenarios",
        metavar="FILE|NAME",
        nargs="+",
        help="a scenario file, a folder of them, or a shipped scenario's name",
    )
    add_mods(parser)
    add_strict(parser)
    add_compare(parser)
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
    if len(args.scenarios) > 1 or _is_folder(args.scenarios[0]):
        return _run_several(args)
    scenario, mods = load_scenario(args.scenarios[0]), own_mods(args)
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
        result, difference = _run_one(scenario, mods, args, [outputs.watch])
        causes = _causes(result, args.why)
        outputs.finish(Judgement(scenario.title, result.failures, causes, result.assessment))
    if args.json:
        print_json(result.to_json() | {"why": [cause.to_json() for cause in causes]})
    else:
        written = [printable(f"Wrote the {name} to {path}") for name, path in outputs.paths.items()]
        print(account(result), *causes, *difference, "\n".join([*written, verdict(result)]), sep="\n\n")
    return exit_status(result.passed, result.verdict, args.strict)


def _run_one(
    scenario: Scenario,
    mods: list[type[Mod]],
    args: argparse.Namespace,
    observers: Iterable[Callable[[World], object]] = (),
) -> tuple[RunResult, list[str]]:
    """With a comparison's findings among the result's, and its stories side by side."""
    result = run_scenario(
        scenario, seed=args.seed, mods=mods, every_frame=args.every_frame, observers=observers
    )
    if result.stopped or not (args.compare or "fuzz" in scenario.data):
        return result, []
    from harness.fuzz.failures import is_saved_comparison, with_comparison

    return with_comparison(result, mods) if args.compare or is_saved_comparison(scenario) else (result, [])


def _is_folder(name: str) -> bool:
    """A shipped scenario's name stays one, even beside a folder of that name."""
    return os.path.isdir(name) and name not in shipped_scenarios()  # noqa: PTH112 (never raises)


def _run_several(args: argparse.Namespace) -> int:
    if given := [name for name in ("why", "report", "pcap", "logs", "trace") if getattr(args, name)]:
        raise BadInput(f"--{given[0]} is about one run; name one scenario")
    names = [
        str(file)
        for name in args.scenarios
        for file in (scenario_files(Path(name)) if _is_folder(name) else [name])
    ]
    scenarios, mods = [load_scenario(name) for name in names], own_mods(args)
    rows = []
    for name, scenario in zip(names, scenarios, strict=True):
        with contextlib.redirect_stdout(sys.stderr):  # what a mod prints must not spoil the JSON
            result, _ = _run_one(scenario, mods, args)
        rows.append({"file": name} | result.to_json())
        if not args.json:
            details = [f"  {line}" for line in (result.failures or result.assessment.reasons)[:3]]
            print(*map(printable, [f"{result.verdict.upper():<12} {name}", *details]), sep="\n")
    counts = Counter(row["verdict"] for row in rows)
    worst: Verdict = "failed" if counts["failed"] else "inconclusive" if counts["inconclusive"] else "passed"
    passed = all(row["passed"] for row in rows)
    if args.json:
        print_json({"verdict": worst, "passed": passed, "runs": rows})
    else:
        print(f"\n{worst.upper()}: {', '.join(f'{count} {name}' for name, count in counts.items())}")
    return exit_status(passed, worst, args.strict)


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
