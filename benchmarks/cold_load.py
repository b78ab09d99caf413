"""How long C# mods take to load with nothing of theirs in the cache. None of their code runs.

python -m benchmarks.cold_load [PATH...]

Give projects, folders or DLLs; the default is the examples. It exits with 1 if one takes over 15 s.
"""

import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from harness.dotnet import coverage_report
from harness.dotnet.cache import cache_folder

SECONDS_MAX = 15
EXAMPLES = Path(__file__).parents[1] / "examples"


def cold_seconds(path: Path) -> float:
    for entry in cache_folder().glob("mod-*"):
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    start = time.perf_counter()
    coverage_report(path)
    return time.perf_counter() - start


def main() -> int:
    paths = [Path(each) for each in sys.argv[1:]] or [EXAMPLES / "fuel_cap", EXAMPLES / "version_check"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        os.environ["ZDOLAB_CACHE"] = cache
        first = cold_seconds(EXAMPLES / "chest_feeder" / "fixed")
        print(f"{first:6.1f} s  the first load on a machine, which also compiles zdolab's own C#")
        times = []
        for path in paths:
            times.append(cold_seconds(path))
            print(f"{times[-1]:6.1f} s  {path.name}", flush=True)
    print(f"median {statistics.median(times):.1f} s, slowest {max(times):.1f} s, limit {SECONDS_MAX} s")
    return int(max(times) > SECONDS_MAX)


if __name__ == "__main__":
    sys.exit(main())
