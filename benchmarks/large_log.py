"""Time and peak memory of `zdolab inspect` on a long server log, and on a tenth of it.

    python -m benchmarks.large_log [--megabytes 500]

The log is generated in a temporary folder. Linux and macOS only, since it asks `resource` for the figures.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

MB = 2**20
START = """\
[Message:   BepInEx] BepInEx 5.4.23.2 - valheim_server
[Info   :   BepInEx] 1 plugin to load
[Info   :   BepInEx] Loading [Jotunn 2.30.2]
"""
GAME = "[Info   : Unity Log] 11/02/2026 19:00:00: "
ACCEPTED = f"{GAME}Server: New peer connected,sending global keys\n"
REFUSED = "[Warning:Jotunn.Utils.ModCompatibility] Mod version mismatch Boats: Server 1.4.1, Client 1.4.0\n"
CHATTER = f"""\
{GAME} Connections 1 ZDOS:412345  sent:120 recv:96
{GAME}Placed locations in zone 12,-7  duration 3.0012 ms
[Error  : Unity Log] NullReferenceException: Object reference not set to an instance of an object
Stack trace:
Boats.Sail.Update () (at <0123456789abcdef0123456789abcdef>:0)
"""
INSPECT = "import sys; from harness.cli import main; sys.exit(main(sys.argv[1:]))"


def write_log(path: Path, size: int) -> int:
    """A join in every hundred lines or so, each by another player. Returns how many."""
    joins = 0
    with path.open("wb") as log:
        log.write(START.encode())
        while log.tell() < size:
            peer = 76561190000000000 + joins
            verdict = REFUSED if joins % 4 == 0 else ACCEPTED
            join = f"{GAME}Got handshake from client {peer}\n{verdict}"
            log.write(f"{join}{CHATTER * 20}{GAME}Closing socket {peer}\n".encode())
            joins += 1
    return joins


def measure(megabytes: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        log, result = Path(folder, "LogOutput.log"), Path(folder, "result.json")
        joins = write_log(log, megabytes * MB)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        with result.open("wb") as output:
            command = [sys.executable, "-c", INSPECT, "inspect", str(log), "--json"]
            subprocess.run(command, stdout=output, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        counted = sum(json.loads(result.read_bytes())["join_counts"].values())
    if counted != joins:
        raise SystemExit(f"wrote {joins} joins, and inspect counted {counted}")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    peak = after.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return f"{megabytes} MB, {joins:,} joins: {seconds:.1f} CPU-seconds, {peak / MB:.0f} MB of memory"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--megabytes", type=int, default=500)
    megabytes = parser.parse_args().megabytes
    for size in (max(1, megabytes // 10), megabytes):  # the smaller first: the peak is over all children
        print(measure(size), flush=True)


if __name__ == "__main__":
    main()
