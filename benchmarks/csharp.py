"""The fire scenario with the C# fuel cap against the Python model, and memory over many runs.

Those take turns between that mod and one with an `Update`.

python -m benchmarks.csharp [RUNS]
"""

import statistics
import sys
import time
from pathlib import Path

import psutil

import zdolab
from zdolab.mods import Mod, Vaka

EXAMPLE = Path(__file__).parents[1] / "examples" / "fuel_cap"
TENDER = Path(__file__).with_name("mods") / "fire_tender"
WARM_UP_RUNS = 30
TIMED_RUNS = 200
RATIO_MAX = 2
GROWTH_MAX = 1.1


def fire_scenario(mod: type[Mod], seed: int, fuel_left: float = 9) -> None:
    """All three peers have the mod."""
    world = zdolab.World(seed=seed)
    server = world.add_server(mods=[mod])
    astrid = world.add_peer("astrid", mods=[mod], at=(1000, 1000))
    bjorn = world.add_peer("bjorn", mods=[mod], at=(3000, 0), link="delay 80ms 20ms loss 2%")
    fire = world.add_object("fire", prefab="fire_pit", at=(1000, 1000), data={"fuel": 10})

    async def play() -> None:
        await astrid.join()
        await bjorn.join()
        await world.settle()
        await astrid.teleport(to=(-3000, 0))
        await world.skiptime(seconds=20_000)
        await bjorn.teleport(to=fire)
        await world.settle()

    world.run(play)
    assert abs(fire.seen_by(server)["fuel"] - fuel_left) < 0.05


def milliseconds_a_run(mod: type[Mod]) -> float:
    """The mean CPU time of all threads, so that compiling and unloading in the background count too."""
    start = time.process_time()
    for seed in range(TIMED_RUNS // 5):
        fire_scenario(mod, seed)
    return (time.process_time() - start) / (TIMED_RUNS // 5) * 1000


def main() -> int:
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    fuel_cap = zdolab.load_mod(EXAMPLE)
    for seed in range(WARM_UP_RUNS):
        fire_scenario(fuel_cap, seed)
        fire_scenario(Vaka, seed)
    rounds = [(milliseconds_a_run(Vaka), milliseconds_a_run(fuel_cap)) for _ in range(5)]
    python, csharp = (statistics.median(each) for each in zip(*rounds, strict=True))
    print(f"Python model: {python:.1f} ms a run")
    print(f"C#:           {csharp:.1f} ms a run, {csharp / python:.2f} times that (at most {RATIO_MAX})")

    tender, held = zdolab.load_mod(TENDER), []
    for run in range(1, runs + 1):
        mod, fuel_left = (fuel_cap, 9) if run % 2 else (tender, 6)
        fire_scenario(mod, run, fuel_left)
        if run % max(1, runs // 10) == 0:
            held.append(psutil.Process().memory_info().rss / 2**20)
            print(f"after {run:5} runs: {held[-1]:.0f} MiB")
    return int(csharp > RATIO_MAX * python or held[-1] > GROWTH_MAX * max(held[:3]))


if __name__ == "__main__":
    sys.exit(main())
