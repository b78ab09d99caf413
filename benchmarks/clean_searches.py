"""Searches in which there is nothing to find: fuzzing with no mod, and comparisons with correct mods.

    python -m benchmarks.clean_searches [--runs 10000] [--comparisons 1000] [--mod PATH]... [--jobs 2]

Each hundred unmodded runs have a set-up of their own, drawn from all the game's prefabs. A comparison is
what a campaign counts as one: a few drawn steps in four to six arrangements. Exits with 1 on a fault.
"""

import argparse
import random
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from benchmarks.bug_finding import bugs, cast_of
from harness.autotest.alone import Intent
from harness.autotest.casting import inputs
from harness.autotest.sources import find_mods
from harness.autotest.working_out import work_out
from harness.fuzz.ledger import Ledger
from harness.fuzz.survey import Survey
from harness.fuzz.tasks import explore
from netem import random_stream
from peers.game.game import PREFABS
from zdolab import Scenario
from zdolab.fuzz import fuzz
from zdolab.game import Container, ItemDrop, Player

ROOT = Path(__file__).parents[1]
OWN_MODS = [
    *(
        ROOT / "examples" / name
        for name in ("chest_feeder/fixed", "tip_jar/fixed", "fuel_cap", "version_check")
    ),
    ROOT / "tests" / "verdicts" / "shrines.py",
]
# These mended models work only for an object's owner, on purpose, and the comparison says so.
FOR_OWNERS_ONLY = ("F02", "F04", "F09", "F17")
RUNS_PER_SET_UP, OBJECTS = 100, 4


def kinds_of_object():
    """The game's lasting prefabs, in groups that have the same components."""
    groups = {}
    for prefab in PREFABS.values():
        is_scenery = prefab.traits.persistent and not (prefab.has(Player) or prefab.has(ItemDrop))
        if is_scenery and prefab.parts and not prefab.name.startswith(("_", "Location", "Player_")):
            groups.setdefault(tuple(part.component for part in prefab.parts), []).append(prefab)
    return list(groups.values())


def unmodded_set_up(seed):
    """Two or three players. A fifth of the games are hosted, and a fifth are in the server's own area."""
    draw, groups = random.Random(seed), kinds_of_object()
    x, z = (20, 20) if seed % 5 == 1 else (1000, 1000)
    # Taken in turn, so that a few set-ups have every kind.
    chosen = [draw.choice(groups[(seed * OBJECTS + n) % len(groups)]) for n in range(OBJECTS - 1)]
    chosen.append(draw.choice(draw.choice(groups)))
    items = dict.fromkeys(["Wood", *(item for prefab in chosen for item in inputs(prefab))], 10)
    player = {"at": [x, z], "inventory": items}
    objects = {
        f"{prefab.name.lower()}_{n}": {"prefab": prefab.name, "at": [x + 3 * n, z + 2]}
        | ({"items": {"Wood": 20}} if prefab.has(Container) else {})
        for n, prefab in enumerate(chosen)
    }
    return {
        "format": 1,
        "server": player | {"kind": "host"} if seed % 5 == 4 else {},
        "peers": dict.fromkeys(("astrid", "bjorn", "cecilie")[: 3 if seed % 3 == 2 else 2], player),
        "objects": objects,
        "fuzz": {"vary": ["links", "settings", "positions", "game"]},
    }


def fuzz_unmodded(seed, runs, out=None):
    """Gives the runs that were made, and the failures."""
    folder = out and out / f"unmodded-{seed}"
    report = fuzz(Scenario(unmodded_set_up(seed)), runs=runs, seed=seed, out=folder, shrink=bool(out))
    return report.runs, [f"{each}" for each in report.failures] + report.warnings


def compare_with(mod, comparisons, seed=0, out=None):
    """`mod` is a path, or a shipped scenario whose set-up has it. Gives those that ran, and the failures."""
    warnings.simplefilter("ignore")
    if isinstance(mod, Path):
        mods = [each for found in find_mods([mod], None).values() for each in found]
        survey = work_out(mods, seed).survey
    else:
        mods, survey = [], Survey(cast_of(mod)[0])
    ledger, made = Ledger(survey, seed, out, is_meant=Intent(survey, mods)), 0
    for index in range(comparisons):
        plan = ledger.planner.draw_comparison(random_stream(seed, "comparison", str(index)))
        ledger.note(plan, outcome := explore(plan, survey.bounds.patience, mods=mods))
        made += not outcome.refusal
    return made, [str(found.failure()) for found in ledger.found.values()]


def shares(total, count):
    return [len(range(index, total, count)) for index in range(count)]


def timed(work):
    started = time.process_time()
    return *work(), time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=10_000)
    parser.add_argument("--comparisons", type=int, default=1000)
    parser.add_argument("--set-ups", type=int, help=f"by default, one for each {RUNS_PER_SET_UP} runs")
    parser.add_argument("--mod", type=Path, action="append", default=[], help="a further correct mod")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, metavar="DIR", help="save what is found")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    fixed = [
        form for bug, (_, form) in bugs().items() if isinstance(form, str) and bug not in FOR_OWNERS_ONLY
    ]
    mods = [*args.mod, *OWN_MODS, *dict.fromkeys(fixed)]
    set_ups = args.set_ups or -(-args.runs // RUNS_PER_SET_UP)
    parts = {
        "unmodded runs": {
            f"set-up {seed}": partial(fuzz_unmodded, seed, runs, args.out)
            for seed, runs in enumerate(shares(args.runs, set_ups), args.seed)
            if runs
        },
        "comparisons": {
            str(mod): partial(compare_with, mod, count, args.seed, args.out)
            for mod, count in zip(mods, shares(args.comparisons, len(mods)), strict=True)
            if count
        },
    }
    all_faults = 0
    with ProcessPoolExecutor(args.jobs, get_context("spawn")) as pool:
        for what, works in parts.items():
            total = faults = spent = 0
            for name, (made, found, seconds) in zip(works, pool.map(timed, works.values()), strict=True):
                for text in found:
                    print(f"  {name}: {text}", flush=True)
                total, faults, spent = total + made, faults + len(found), spent + seconds
            print(f"{total} {what} in {len(works)} set-ups: {faults} faults ({spent:.0f} CPU s)", flush=True)
            all_faults += faults
    return 1 if all_faults else 0


if __name__ == "__main__":
    sys.exit(main())
