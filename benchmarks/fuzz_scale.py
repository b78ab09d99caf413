"""How campaigns scale: `python -m benchmarks.fuzz_scale [jobs] [same] [memory]`. Exits with 1 on a miss."""

import argparse
import statistics
import sys

import psutil

from benchmarks.bug_finding import cast_of
from benchmarks.loopback_cluster import loopback_cluster
from zdolab import Scenario
from zdolab.fuzz import fuzz

SPEEDUP_MIN = 1.7
GROWTH_MAX = 1.1
CLEAN, BROKEN = "fire-modded-owner", "fire-vanilla-owner"


def jobs(args):
    """Runs a second, start-up included, with one job and with two, in turns."""
    cast, ratios, runs = cast_of(CLEAN)[0], [], args.runs or 200
    for _ in range(args.rounds):
        psutil.cpu_percent()
        one, two = (runs / fuzz(cast, runs=runs, jobs=count).to_json()["seconds"] for count in (1, 2))
        ratios.append(two / one)
        load = f"load {psutil.getloadavg()[0]:.1f} on {psutil.cpu_count()} cores"
        print(f"jobs: {one:.1f} runs a second with one, {two:.1f} with two: {two / one:.2f} times ({load})")
    return statistics.median(ratios) >= SPEEDUP_MIN


def same(args):
    """The shrunk failures and all the counts, from each way of running one campaign."""
    cast, runs = cast_of(BROKEN)[0], args.runs or 100

    def result(kill=None, **options):
        pending = [kill] if kill else []
        report = fuzz(
            cast,
            runs=runs,
            progress=lambda done, _: done >= runs // 3 and pending and pending.pop()(),
            **options,
        )
        return [each.to_yaml() for each in report.failures], report.reached, report.moves

    results = {"one job": result(jobs=1), "two jobs": result(jobs=2)}
    results["two jobs, one killed"] = result(lambda: psutil.Process().children()[0].kill(), jobs=2)
    with loopback_cluster(2) as (address, workers):
        results["Dask"] = result(scheduler=address)
        results["Dask, one worker killed"] = result(workers[0].kill, scheduler=address)
    for way, found in results.items():
        verdict = "the same" if found == results["one job"] else "DIFFERENT"
        print(f"same: {way}: {len(found[0])} failures, {verdict}")
    return bool(results["one job"][0]) and all(found == results["one job"] for found in results.values())


def memory(args):
    """Resident megabytes of the campaign and its worker together: the peak in each fifth of the runs."""
    runs, peaks, process = args.runs or 5000, [0.0] * 5, psutil.Process()

    def sample(done, failures):
        fifth = min(4, 5 * done // runs)
        if done % 10 == 0:
            held = sum(each.memory_info().rss for each in (process, *process.children()))
            peaks[fifth] = max(peaks[fifth], held / 1e6)

    short_plans = Scenario(cast_of(CLEAN)[0].data | {"fuzz": {"episodes": 2}})
    fuzz(short_plans, runs=runs, jobs=1, shrink=False, progress=sample)
    print(f"memory: {', '.join(f'{peak:.0f}' for peak in peaks)} MB in each {runs // 5} runs")
    return peaks[-1] <= GROWTH_MAX * peaks[1]


def main():
    parts = {part.__name__: part for part in (jobs, same, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--runs", type=int, help="runs in each campaign")
    parser.add_argument("--rounds", type=int, default=3, help="timings of each number of jobs")
    args = parser.parse_args()
    met = [parts[name](args) for name in args.parts or parts]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
