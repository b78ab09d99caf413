"""How soon the fuzzer finds known bugs: `python -m benchmarks.bug_finding [NAME...] [--fixed]`.

Each campaign gets a shipped scenario's cast and objects, and none of its steps. It has found the bug once a
run has a fault of a kind that the scenario expects. With `--fixed`, the mended forms are searched instead.
"""

import argparse
import math
import statistics
from collections import namedtuple
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing import get_context
from pathlib import Path

from harness.fuzz.ledger import Ledger
from harness.fuzz.moves import Lessons, Moves
from harness.fuzz.planner import Planner
from harness.fuzz.plans import count_steps
from harness.fuzz.shrinking import Shrinker
from harness.fuzz.survey import Survey
from harness.fuzz.tasks import explore
from harness.loading.shipped import shipped_scenarios
from zdolab import Scenario, load_scenario
from zdolab.fuzz import fuzz

CASTS = Path(__file__).parent / "casts"
# Beside the field bugs: the scenario whose cast has the bug, and the one whose cast has the mended mod.
MODS_BUGS = {
    "vanilla-owner": ("fire-vanilla-owner", "fire-modded-owner"),
    "vaka-first-cut": (CASTS / "vaka-first-cut.yaml", "fire-modded-owner"),
    "anttrails-1.2.0": (CASTS / "anttrails-1.2.0.yaml", CASTS / "anttrails-1.2.2.yaml"),
}
# The mended AntTrails can still make a second compiler in another way, which must not count as this bug.
TELLTALES = {"anttrails-1.2.0": "but no instance yet"}
UNIFORM_STEPS, UNIFORM_RUNS_MIN = 30, 30
Find = namedtuple("Find", "run plan symptom")


def bugs():
    field_bugs = {}
    for name in shipped_scenarios():
        if name[0] == "f" and name[1:3].isdigit() and name.endswith("-buggy"):
            field_bugs.setdefault(name[:3].upper(), (name, name.removesuffix("buggy") + "fixed"))
    return MODS_BUGS | dict(sorted(field_bugs.items()))


def cast_of(name):
    """A scenario's cast and objects, and the kinds of finding that it expects."""
    scenario = load_scenario(name)
    expected = (scenario.data.get("findings") or {}).get("expect") or []
    cast = {key: value for key, value in scenario.data.items() if key not in ("steps", "findings", "fuzz")}
    return Scenario(cast, scenario.file), [
        each if isinstance(each, str) else each["kind"] for each in expected
    ]


class UniformMoves(Moves):
    def place(self, site):
        """As often some object or peer as any point in and around the cast."""
        survey, draw = self.survey, self.draw
        if self.chance(0.5):
            return draw.choice([each.label for each in survey.sites if each.label] + survey.players)
        return [round(part + draw.uniform(-300, 300)) for part in site.point]


class UniformPlanner(Planner):
    """The baseline: everyone joins, then any peer does any verb, one after another, and nothing is learned.

    It has the fuzzer's words and numbers for arguments, its second phase, and plans about as long.
    """

    def learn(self, plan, outcome):
        pass

    def draw(self, draw, first=False):
        survey, moves = self.survey, UniformMoves(self.survey, Lessons(), draw)
        steps = [{"peer": name, "do": "join", "optional": True} for name in survey.players]
        while len(steps) < UNIFORM_STEPS:
            verb = draw.choice(list(survey.verbs))
            step = moves.step(verb, draw.choice(moves.able(verb) or ["server"]), draw.choice(survey.sites))
            steps += [step] if step else []
        return survey.cast | {"seed": draw.randrange(10**6), "steps": steps}


def median_first_find(bug, planner, seeds, cap):
    """The campaigns advance in step, so the median is known as soon as more than half have found it."""
    cast, kinds = cast_of(bugs()[bug][0])
    survey = Survey(cast)
    searching = [Ledger(survey, seed, None, planner) for seed in range(seeds)]
    finds = []
    for run in range(1, cap + 1):
        for ledger in list(searching):
            plan = ledger.scenario(ledger.runs)
            ledger.enter(outcome := explore(plan, survey.bounds.patience, mods=[]))
            for symptom in outcome.symptoms:
                if symptom.kind in kinds and TELLTALES.get(bug, "") in symptom.message:
                    finds.append(Find(run, plan, symptom))
                    searching.remove(ledger)
                    break
        if len(finds) > seeds // 2:
            break
    median = statistics.median([each.run for each in finds] + [math.inf] * len(searching))
    return median, finds, f"{median:g}" if median <= cap else f"over {cap} ({len(finds)} of {seeds})"


def buggy_row(bug, args):
    median, finds, text = median_first_find(bug, Planner, args.seeds, args.runs)
    cells = [bug, ", ".join(sorted({each.symptom.kind for each in finds})), text]
    if not args.no_uniform:  # it runs only until it is well behind
        cap = math.ceil(min(args.runs, max(UNIFORM_RUNS_MIN, 4 * median)))
        cells.append(median_first_find(bug, UniformPlanner, args.seeds, cap)[2])
    shrunk = [Shrinker(each.plan, each.symptom, [], 5).shrink() for each in finds[: args.shrink]]
    return [*cells, ", ".join(str(count_steps(each.plan)) for each in shrunk)], median <= args.runs


def fixed_row(bug, args):
    report = fuzz(
        cast_of(bugs()[bug][1])[0],
        runs=args.runs,
        seed=0,
        out=args.out and f"{args.out}/{bug}",
        shrink=bool(args.out),
    )
    found = "; ".join(f"{each.kind} ({each.subject})" for each in report.failures)
    return [bug, str(report.runs), found or "none"], not found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of {', '.join(bugs())}")
    parser.add_argument("--seeds", type=int, default=10, help="campaigns for each bug")
    parser.add_argument("--runs", type=int, default=100, help="the most runs in one campaign")
    parser.add_argument("--shrink", type=int, default=1, metavar="N", help="shrink each bug's first N finds")
    parser.add_argument("--no-uniform", action="store_true", help="leave out the baseline")
    parser.add_argument("--fixed", action="store_true", help="search the mended forms, in one campaign each")
    parser.add_argument("--out", metavar="DIR", help="with --fixed, shrink and save what is found")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    heads = ["Bug", "Found as", "Fuzzer", *["Uniform"] * (not args.no_uniform), "Steps once shrunk"]
    heads = ["Mended form", "Runs", "Faults"] if args.fixed else heads
    print("| " + " | ".join(heads) + " |\n" + "|---" * len(heads) + "|", flush=True)
    names, good = args.names or list(bugs()), 0
    with ProcessPoolExecutor(args.jobs, get_context("spawn")) as pool:
        row = fixed_row if args.fixed else buggy_row
        for future in as_completed([pool.submit(row, name, args) for name in names]):
            cells, as_hoped = future.result()
            print("| " + " | ".join(cells) + " |", flush=True)
            good += as_hoped
    print(f"\n{good} of {len(names)} {'had no fault' if args.fixed else 'were found'}")


if __name__ == "__main__":
    main()
