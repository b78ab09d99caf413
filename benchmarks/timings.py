"""One timing of each kind. They use only public names, so they also run on the last release."""

import heapq
import statistics
from pathlib import Path

import psutil

from benchmarks.workloads import BASE, WORKLOADS
from zdolab import Scenario, World
from zdolab.fuzz import fuzz

CSHARP_MOD = Path(__file__).parent / "mods" / "fire_tender"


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


def workload(clock, name, every_frame=False, **options):
    """Set-up is not timed. `heap_events` is the cost of a simulated second."""
    times, rates = [], [heap_events_a_second(clock)]
    for _ in range(11 if name == "duel" else 1):
        world = World(seed=1, every_frame=every_frame)
        script = WORKLOADS[name](world, **options)
        start = clock()
        world.run(script)
        digest = world.digest
        world.check_findings()
        times.append(clock() - start)
        rates.append(heap_events_a_second(clock))
    seconds = statistics.median(times)
    return {
        "seconds": seconds,
        "times_real_time": world.now / seconds,
        "heap_events": seconds / world.now * statistics.median(rates),
        "peak_mb": peak_mb(),
        "digest": digest,
    }


def _fire_and_chest(csharp, objects):
    """The scenario, and the paths of its mods."""
    mods = ["benchmark.firetender" if csharp else "vaka"]
    player = {"mods": mods, "at": list(BASE), "inventory": {"Wood": 10}}
    floors = {"prefab": "wood_floor", "count": objects, "around": list(BASE), "spread": 100}
    data = {
        "format": 1,
        "server": {"mods": mods},
        "peers": {"astrid": player, "bjorn": player},
        "objects": {
            "fire": {"prefab": "fire_pit", "at": list(BASE), "data": {"fuel": 5}},
            "chest": {"prefab": "piece_chest_wood", "at": [BASE[0] + 4, BASE[1]], "items": {"Wood": 20}},
        },
        "scatter": [floors] if objects else [],
    }
    return Scenario(data), [CSHARP_MOD] if csharp else []


def fuzzing(clock, runs, seed, csharp=False, objects=0):
    """A campaign in this process, once it is warm. Drawing plans, building worlds and judging all count."""
    scenario, mods = _fire_and_chest(csharp, 0)
    fuzz(scenario, mods=mods, runs=3, shrink=False)
    scenario, mods = _fire_and_chest(csharp, objects)
    start = clock()
    report = fuzz(scenario, mods=mods, runs=runs, seed=seed, shrink=False)
    seconds = clock() - start
    assert report.runs == runs, f"the campaign ended after {report.runs} runs"
    return {"runs_a_second": runs / seconds, "simulated_a_run": report.to_json()["sim_seconds"] / runs}


def memory_of_fuzzing(runs, parts):
    """Resident megabytes in a campaign with the C# mod: the most in each part of its runs."""
    peaks, process = [0.0] * parts, psutil.Process()

    def sample(done, failures):
        part = min(parts - 1, parts * done // runs)
        peaks[part] = max(peaks[part], process.memory_info().rss / 1e6)

    scenario, mods = _fire_and_chest(csharp=True, objects=0)
    fuzz(scenario, mods=mods, runs=runs, shrink=False, progress=sample)
    return peaks
