"""Speed and memory: `python dev.py bench [PART...] [--cpu]`. Exits with 1 if a target is missed."""

import argparse
import heapq
import multiprocessing
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.workloads import WORKLOADS
from zdolab import World

# The most heap events that a simulated second may cost, and the most megabytes.
TARGETS = {"duel": (1750, 100), "vigil": (2600, 100), "base": (175_000, 200), "crowd": (870_000, 500)}
TARGETS["dense"] = TARGETS["crowd"]
# The reference mode is too slow to run each workload whole.
EVERY_FRAME_SECONDS = {"duel": 60, "vigil": 300, "base": 30, "crowd": 20, "dense": 12}


class Run(NamedTuple):
    seconds: float
    simulated: float
    heap_events: float
    """The cost of a simulated second."""
    peak_mb: float
    digest: str


def heap_events_a_second(clock):
    heap, count = [(index, index) for index in range(100)], 300_000
    start = clock()
    for _ in range(count):
        due, rank = heapq.heappop(heap)
        heapq.heappush(heap, (due + 100, rank))
    return count / (clock() - start)


def peak_mb():
    if peak := getattr(psutil.Process().memory_info(), "peak_wset", None):
        return peak / 1e6
    if (status := Path("/proc/self/status")).exists():  # getrusage would count the parent's peak too
        lines = status.read_text(encoding="utf-8").splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def _measure(clock, name, every_frame, repeats, options):
    times, rates = [], [heap_events_a_second(clock)]
    for _ in range(repeats):
        world = World(seed=1, every_frame=every_frame)
        script = WORKLOADS[name](world, **options)
        start = clock()
        world.run(script)
        digest = world.digest
        world.check_findings()
        times.append(clock() - start)
        rates.append(heap_events_a_second(clock))
    seconds = statistics.median(times)
    return Run(seconds, world.now, seconds / world.now * statistics.median(rates), peak_mb(), digest)


class Bench:
    def __init__(self, clock):
        self.clock = clock
        self.missed = False

    def measure(self, name, every_frame=False, **options):
        """In a fresh process, so that peak memory is this workload's own. Set-up is not timed."""
        repeats = 11 if name == "duel" else 1
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            return pool.submit(_measure, self.clock, name, every_frame, repeats, options).result()

    def report(self, text, holds):
        self.missed |= not holds
        print(f"  {text}{'' if holds else '  MISSED'}", flush=True)

    def workloads(self):
        for name, (most_events, most_mb) in TARGETS.items():
            run = self.measure(name)
            self.report(
                f"{name:<6}{run.simulated / run.seconds:8.1f}x real time {run.heap_events:9,.0f} heap events "
                f"a simulated second (at most {most_events:,}) {run.peak_mb:4.0f} MB (at most {most_mb})",
                run.heap_events <= most_events and run.peak_mb <= most_mb,
            )

    def modes(self):
        for name, seconds in EVERY_FRAME_SECONDS.items():
            lazy, eager = (self.measure(name, mode, seconds=seconds) for mode in (False, True))
            ratio, same = eager.seconds / lazy.seconds, lazy.digest == eager.digest
            text = f"{name:<6}{ratio:5.1f}x the every-frame mode over its first {seconds} s (at least 3)"
            self.report(f"{text}; digests {'equal' if same else 'DIFFER'}", ratio >= 3 and same)

    def kernels(self):
        from benchmarks.kernels import on_kernel, on_mock_clock, on_simpy

        costs = {}
        for run, seconds in ((on_kernel, 100), (on_simpy, 100), (on_mock_clock, 5)):
            start = self.clock()
            messages = run(seconds)
            costs[run] = (self.clock() - start) / messages
            assert messages == 2000 * seconds
        self.report(f"kernel     {costs[on_kernel] * 1e6:6.2f} us a timer and its message", True)
        for name, run, least in (("SimPy", on_simpy, 1), ("MockClock", on_mock_clock, 20)):
            ratio = costs[run] / costs[on_kernel]
            self.report(
                f"{name:<11}{costs[run] * 1e6:6.2f} us, {ratio:.1f}x ours (over {least})", ratio > least
            )

    def scaling(self):
        few, many = ({"group": 1, "clients": count, "objects": 1000 * count} for count in (10, 100))
        for what, name, small, large, most in (
            ("simulated time, 1 h to 10 h", "vigil", {}, {"seconds": 36_000}, 11),
            (
                "far objects, 10,000 to 100,000",
                "vigil",
                {"out_of_range": 10_000},
                {"out_of_range": 100_000},
                1.2,
            ),
            ("peers, 10 to 100", "crowd", few, many, 15),
        ):
            before, after = self.measure(name, **small), self.measure(name, **large)
            ratio = after.seconds / before.seconds
            memory = f"{before.peak_mb:.0f} MB to {after.peak_mb:.0f} MB"
            self.report(f"{what}: {ratio:.2f}x the time (at most {most}); {memory}", ratio <= most)

    def startup(self):
        def best(*arguments, folder=None):
            times = []
            for _ in range(7):
                start = time.perf_counter()
                subprocess.run([sys.executable, *arguments], cwd=folder, check=True, capture_output=True)
                times.append(time.perf_counter() - start)
            return min(times)

        seconds = best("-c", "from harness.cli import main; main(['--help'])")
        self.report(f"zdolab --help: {seconds:.3f} s (under 0.3)", seconds < 0.3)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "test_other.py").write_text("def test_other():\n    assert 1\n", encoding="utf-8")
            without = best("-m", "pytest", "-p", "no:zdolab", "-p", "no:zdolab_fuzz", folder=folder)
            added = best("-m", "pytest", folder=folder) - without
        self.report(
            f"the plugins add {added:.3f} s to a pytest run of {without:.2f} s (under 0.1)", added < 0.1
        )


def main():
    parts = ["workloads", "modes", "kernels", "scaling", "startup"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; by default all")
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"unknown part {min(unknown)}; choose from {', '.join(parts)}")
    bench = Bench(time.process_time if args.cpu else time.perf_counter)
    print(f"This machine does {heap_events_a_second(bench.clock) / 1e6:.2f} million heap events a second.")
    for part in args.parts or parts:
        print(part.capitalize(), flush=True)
        getattr(bench, part)()
    return int(bench.missed)


if __name__ == "__main__":
    sys.exit(main())
