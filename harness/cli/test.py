"""`zdolab test`."""

import argparse
import os
import warnings
from contextlib import ExitStack

from harness.autotest.ci_formats import junit, sarif
from harness.autotest.cobertura import cobertura
from harness.autotest.testing import DEFAULT_SECONDS, check_mods
from harness.cli import INTERRUPTED, OWN_ERROR
from harness.cli.options import add_budget, add_game_dir, exit_status, print_json, progress_bar, seconds_of
from harness.dotnet import CoverageWarning
from harness.errors import BadInput
from harness.explain.outputs import SOURCE_SUFFIXES
from harness.files import open_atomic

_WRITERS = {"junit": junit, "sarif": sarif, "coverage": cobertura}
_JOBS_BY_DEFAULT_MAX = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        metavar="PATH",
        nargs="+",
        help="a .csproj, a .dll, a folder of source, a .py model, or a folder of mods; its code is run",
    )
    add_budget(parser, runs=f"with neither this nor --for, it takes {DEFAULT_SECONDS}s", jobs="one a core")
    add("--seed", type=int, default=0, metavar="N", help="the search's seed (default 0)")
    add("--baseline", metavar="FILE", help="accept the findings in this --json output of an earlier test")
    add("--junit", metavar="FILE", help="write the results as JUnit XML")
    add("--sarif", metavar="FILE", help="write the bugs as SARIF, which GitHub shows on the mod's lines")
    add("--coverage", metavar="FILE", help="write the C# lines that ran as Cobertura XML")
    add_game_dir(parser)


def _outputs(args: argparse.Namespace) -> dict[str, str]:
    outputs = {name: path for name in _WRITERS if (path := getattr(args, name))}
    taken = {os.path.realpath(each).casefold() for each in (*args.paths, args.baseline) if each}
    for name, path in outputs.items():
        if (place := os.path.realpath(path).casefold()) in taken or path.lower().endswith(SOURCE_SUFFIXES):
            raise BadInput(f"--{name} would overwrite a mod or another file of this test; rename it", path)
        taken.add(place)
    return outputs


def run(args: argparse.Namespace) -> int:
    seconds = seconds_of(args.duration) or (None if args.runs else DEFAULT_SECONDS)
    usual_jobs = 0 if args.scheduler else min(os.cpu_count() or 1, _JOBS_BY_DEFAULT_MAX)
    with ExitStack() as files:  # opened first, so that a path which cannot be written fails at once
        streams = {name: files.enter_context(open_atomic(path)) for name, path in _outputs(args).items()}
        with progress_bar(args.runs, seconds) as show, warnings.catch_warnings():
            warnings.simplefilter("ignore", CoverageWarning)  # the report says what of it mattered
            report = check_mods(
                args.paths,
                seconds=seconds,
                runs=args.runs,
                seed=args.seed,
                jobs=usual_jobs if args.jobs is None else args.jobs,
                scheduler=args.scheduler,
                out=args.out,
                baseline=args.baseline,
                game_dir=args.game_dir,
                progress=show,
            )
        for name, stream in streams.items():
            stream.write(_WRITERS[name](report))
    if args.json:
        print_json(report.to_json())
    else:
        print(report)
    if report.ended_by == "interrupt":
        return INTERRUPTED
    if report.errors and not report.bugs:
        return OWN_ERROR
    return exit_status(not report.bugs, report.verdict, strict=True)
