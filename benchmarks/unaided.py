"""How soon `zdolab test` finds known bugs from a path alone, and whether it passes the fixed forms.

    python -m benchmarks.unaided [NAME...] [--cases FILE] [--seeds 5] [--fixed] [--jobs 2]

A file of cases gives for each name the `buggy` path, the `fixed` path, and `bug`: a pattern that the
right failure's kind, subject, source and message match. Paths are relative to the file.
"""

import argparse
import contextlib
import math
import re
import sys
import time
import warnings
from collections import namedtuple
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from harness.autotest.sources import find_mods
from harness.autotest.testing import ModTest
from harness.files import plain, read_yaml
from harness.fuzz.plans import count_steps
from harness.fuzz.tasks import shrink_plan

CASES = Path(__file__).parent / "casts" / "unaided.yaml"
STEPS_MAX = 10
SEARCH_SECONDS, SHRINK_SECONDS = 120, 12
"""The default minute on two cores, and one turn at shrinking."""
Find = namedtuple("Find", "run seconds steps")


class Enough(Exception):
    pass


def searched(path, seed, cpu_seconds, is_right=lambda found: False):
    """A test in this process, ended by the right failure or once its processor time is spent."""
    warnings.simplefilter("ignore")
    mods, started = find_mods([path], None), time.process_time()
    test = ModTest(mods, seed)

    def look():
        if time.process_time() > started + cpu_seconds or any(map(is_right, test.ledger.found.values())):
            raise Enough

    with contextlib.suppress(Enough):
        test.search(math.inf, math.inf, 0, None, look)
    return test, time.process_time() - started


def words(found):
    symptom = found.symptom
    return f"{symptom.kind} ({symptom.subject}) at {symptom.source}: {symptom.message}"


def find(case, seed, cpu_seconds):
    """The steps are those of the bug as it is shown, after one turn at shrinking."""

    def is_right(found):
        return not found.symptom.gap and re.search(case["bug"], words(found))

    test, seconds = searched(case["buggy"], seed, cpu_seconds, is_right)
    group = next((group for group in test.causes() if any(map(is_right, group))), None)
    others = [words(each[0]) for each in test.causes() if each != group]
    if group is None:
        return None, others
    found, patience = group[0], test.ledger.survey.bounds.patience
    shrunk = shrink_plan(found.plan, found.symptom, found.digest, patience, SHRINK_SECONDS, mods=test.mods)
    return Find(test.ledger.runs, seconds, count_steps((shrunk or found).plan)), others


def buggy_row(args, name, case):
    results = [find(case, seed, args.cpu) for seed in range(args.first_seed, args.first_seed + args.seeds)]
    finds = [each for each, _ in results]
    good = sum(bool(each and each.steps <= STEPS_MAX) for each in finds)
    columns = (
        " ".join(format(getattr(each, field), form) if each else "-" for each in finds)
        for field, form in (("run", "d"), ("seconds", ".1f"), ("steps", "d"))
    )
    others = sorted({text for _, texts in results for text in texts})
    return [name, f"{good} of {args.seeds}", *columns], others, good >= 0.8 * args.seeds


def fixed_row(args, name, case):
    tests = [searched(case["fixed"], args.first_seed + n, args.cpu)[0] for n in range(args.seeds)]
    reports = [test.report(args.out and args.out / name) for test in tests]
    verdicts = [report.verdict for report in reports]
    failures = sorted({words(group[0]) for test in tests for group in test.causes()})
    failures += sorted({reason for report in reports for reason in report.assessment.reasons})
    cells = [name, " ".join(str(report.runs) for report in reports), " ".join(verdicts)]
    return cells, failures, set(verdicts) == {"passed"}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these cases")
    parser.add_argument("--cases", type=Path, default=CASES, metavar="FILE")
    parser.add_argument("--fixed", action="store_true", help="search the fixed forms")
    parser.add_argument("--seeds", type=int, help="searches of each mod: 5, or 1 with --fixed")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--cpu", type=float, default=SEARCH_SECONDS, help="processor seconds for a search")
    parser.add_argument("--out", type=Path, metavar="DIR", help="with --fixed, save what is found")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    args.seeds = args.seeds or (1 if args.fixed else 5)
    cases = {
        name: case | {form: args.cases.parent / case[form] for form in ("buggy", "fixed")}
        for name, case in plain(read_yaml(args.cases)).items()
        if name in args.names or not args.names
    }
    heads = ["Runs", "Verdict"] if args.fixed else ["Found", "In run", "After CPU seconds", "Steps"]
    print("| Mod | " + " | ".join(heads) + " |\n|---" + "|---" * len(heads) + "|", flush=True)
    good = 0
    with ProcessPoolExecutor(args.jobs, get_context("spawn")) as pool:
        row = partial(fixed_row if args.fixed else buggy_row, args)
        for cells, failures, as_hoped in pool.map(row, cases, cases.values()):
            print("| " + " | ".join(cells) + " |", flush=True)
            for text in failures:
                print(f"  {cells[0]} also has: {text[:300]}", file=sys.stderr, flush=True)
            good += as_hoped
    print(f"\n{good} of {len(cases)} {'passed' if args.fixed else 'were found for 4 in 5 seeds'}")


if __name__ == "__main__":
    main()
