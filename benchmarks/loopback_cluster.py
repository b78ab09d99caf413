"""A real Dask cluster that stays on 127.0.0.1, for the benchmarks and tests."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager

# Left to itself, Dask picks an interface by opening a socket towards a public address.
_PRELUDE = """
import asyncio, logging, sys

def stay_on_loopback(event, args):
    if event in ("socket.connect", "socket.bind") and type(args[1]) is tuple and args[1][0] != "127.0.0.1":
        raise RuntimeError(f"{event} to {args[1]} would leave loopback")

sys.addaudithook(stay_on_loopback)
import distributed
logging.getLogger("distributed").setLevel(logging.ERROR)
LOCAL = dict(host="127.0.0.1", dashboard=False, dashboard_address="127.0.0.1:0")
"""
_SCHEDULER = """
async def main():
    async with distributed.Scheduler(port=0, **LOCAL) as scheduler:
        print(scheduler.address, flush=True)
        await scheduler.finished()
asyncio.run(main())
"""
_WORKER = """
async def main():
    async with distributed.Worker(sys.argv[1], nthreads=1, local_directory=".", **LOCAL) as worker:
        print("ready", flush=True)
        await worker.finished()
asyncio.run(main())
"""


@contextmanager
def loopback_cluster(count):
    """Gives the scheduler's address and the workers' processes, which start in an empty folder."""
    processes = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:

        def start(code, *args):
            command = [sys.executable, "-c", _PRELUDE + code, *args]
            processes.append(
                subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", env=env)
            )
            return processes[-1]

        env = os.environ | dict.fromkeys(("TMPDIR", "TEMP"), folder)  # a killed worker cannot tidy up
        try:
            address = start(_SCHEDULER).stdout.readline().strip()
            assert address.startswith("tcp://127.0.0.1:"), "the scheduler did not start"
            workers = [start(_WORKER, address) for _ in range(count)]
            assert all(worker.stdout.readline() for worker in workers), "a worker did not start"
            yield address, workers
        finally:
            for process in processes:
                process.kill()
                process.wait()
                process.stdout.close()
