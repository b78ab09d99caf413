"""Speed and memory: `python dev.py bench [PART...] [--cpu] [--rounds N]`. Exits with 1 on a missed target."""

import argparse
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.release import RELEASE, in_fresh_process, released_source

# The most heap events that a simulated second may cost, and the most megabytes.
TARGETS = {
    "duel": (1100, 100),
    "vigil": (1000, 100),
    "base": (120_000, 200),
    "crowd": (870_000, 500),
    "dense": (870_000, 500),
}
# Two players, a fire and a chest: what else there is, and how many times the release's speed is wanted.
CAMPAIGNS = {
    "a Python model": ({"runs": 100}, 2),
    "a C# mod with an Update": ({"runs": 40, "csharp": True}, 3),
    "8,000 objects": ({"runs": 6, "objects": 8000}, 5),
}
# The reference mode is too slow to run each workload whole.
EVERY_FRAME_SECONDS = {"duel": 60, "vigil": 300, "base": 30, "crowd": 20, "dense": 12}
MEMORY_GROWTH_MAX = 1.1


class Timings:
    """The rounds of one measurement."""

    def __init__(self, rounds):
        self.rounds = rounds

    def __getitem__(self, figure):
        return median(each[figure] for each in self.rounds)

    def spread(self, figure, form):
        values = [each[figure] for each in self.rounds]
        return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


class Bench:
    def __init__(self, clock, rounds):
        self.clock, self.rounds = clock, rounds
        self.missed = False

    def workload(self, name, **options):
        return lambda turn: in_fresh_process("workload", clock=self.clock, name=name, **options)

    def campaign(self, options, turn, **source):
        return in_fresh_process("fuzzing", clock=self.clock, seed=turn, **options, **source)

    def in_turns(self, *measurements):
        """Each once a round, so that a slow spell of the machine is shared among them."""
        rounds = [[measure(turn) for measure in measurements] for turn in range(self.rounds)]
        return [Timings(each) for each in zip(*rounds, strict=True)]

    def report(self, text, holds):
        self.missed |= not holds
        print(f"  {text}{'' if holds else '  MISSED'}", flush=True)

    def fuzzing(self):
        for name, (options, least) in CAMPAIGNS.items():
            measure = partial(self.campaign, options)
            today, then = self.in_turns(measure, partial(measure, source=released_source()))
            ratio = today["runs_a_second"] / then["runs_a_second"]
            self.report(
                f"{name}: {today.spread('runs_a_second', '.2f')} runs a second, against "
                f"{then.spread('runs_a_second', '.2f')} at {RELEASE}: {ratio:.2f}x (at least {least}); "
                f"a run simulates {today['simulated_a_run']:.0f} s, against {then['simulated_a_run']:.0f}",
                ratio >= least,
            )

    def memory(self):
        peaks = in_fresh_process("memory_of_fuzzing", runs=1000, parts=5)
        text = f"{', '.join(f'{peak:.0f}' for peak in peaks)} MB in each 200 fuzz runs of the C# mod"
        self.report(text, peaks[-1] <= MEMORY_GROWTH_MAX * peaks[1])

    def workloads(self):
        timings = self.in_turns(*map(self.workload, TARGETS))
        for (name, (most_events, most_mb)), run in zip(TARGETS.items(), timings, strict=True):
            self.report(
                f"{name:<6}{run['times_real_time']:8.1f}x real time; {run.spread('heap_events', ',.0f')} "
                f"heap events a simulated second (at most {most_events:,}); "
                f"{run['peak_mb']:.0f} MB (at most {most_mb})",
                run["heap_events"] <= most_events and run["peak_mb"] <= most_mb,
            )

    def modes(self):
        for name, seconds in EVERY_FRAME_SECONDS.items():
            lazy, eager = (
                self.workload(name, every_frame=mode, seconds=seconds)(0) for mode in (False, True)
            )
            ratio, same = eager["seconds"] / lazy["seconds"], lazy["digest"] == eager["digest"]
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
            ("simulated time, 30 min to 5 h", "vigil", {"seconds": 1800}, {"seconds": 18_000}, 11),
            (
                "far objects, 10,000 to 100,000",
                "vigil",
                {"out_of_range": 10_000},
                {"out_of_range": 100_000},
                1.2,
            ),
            ("peers, 10 to 100", "crowd", few, many, 12),
        ):
            before, after = self.in_turns(self.workload(name, **small), self.workload(name, **large))
            ratio = after["seconds"] / before["seconds"]
            memory = f"{before['peak_mb']:.0f} MB to {after['peak_mb']:.0f} MB"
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
    parts = ["fuzzing", "memory", "workloads", "modes", "kernels", "scaling", "startup"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; by default all")
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    parser.add_argument("--rounds", type=int, default=3, help="how often to take each timing")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"unknown part {min(unknown)}; choose from {', '.join(parts)}")
    bench = Bench(time.process_time if args.cpu else time.perf_counter, args.rounds)
    rate = in_fresh_process("heap_events_a_second", clock=bench.clock)
    print(f"This machine does {rate / 1e6:.2f} million heap events a second.")
    for part in args.parts or parts:
        print(part.capitalize(), flush=True)
        getattr(bench, part)()
    return int(bench.missed)


if __name__ == "__main__":
    sys.exit(main())
