"""Where plans run: in this process, or in child processes that can be lost without harm.

A child is a plain subprocess that is fed by a thread. So it starts the same way on every system, needs no
`__main__` guard in a user's script, and can also be started by a Dask worker.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Protocol

from harness.errors import BadInput
from harness.files import prepare_streams
from harness.loading.mod_files import load_mods
from harness.scenario.watchdog import Watchdog
from peers.frameworks import Mod

if TYPE_CHECKING:
    from harness.dotnet.build import Build

ModSource = type[Mod] | str | os.PathLike[str]
"""A mod's class, or a path that `load_mods` takes."""
Task = Callable[..., Any]
"""Called with the keyword `mods`. It is pickled, so it is a partial of a module's function."""

JOBS_MAX = 256
_ATTEMPTS = 3
# Ctrl-C is the parent's to handle.
_START = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    "from harness.fuzz.workers import serve; serve()"
)


class ModPath(str):
    """A mod's path, with the game's folder to build it against."""

    game_dir: str | None = None
    build: "Build | None" = None
    """On a cluster's worker, what the user's machine made of a C# mod."""

    @classmethod
    def of(cls, path: str | os.PathLike[str], game_dir: str | os.PathLike[str] | None) -> "ModPath":
        made = cls(os.fspath(path))
        made.game_dir = None if game_dir is None else os.path.realpath(game_dir)
        return made


class WorkerDied(Exception):
    """One task ended several processes in a row, so the task is to blame."""


class Workers(Protocol):
    def submit(self, task: Task) -> "Future[Any]": ...
    def close(self) -> None: ...

    @property
    def slots(self) -> int:
        """How many tasks can run at once."""


def mod_classes(sources: Iterable[ModSource]) -> list[type[Mod]]:
    return [mod for each in sources for mod in _classes_of(each)]


def _classes_of(source: ModSource) -> list[type[Mod]]:
    if isinstance(source, type):
        return [source]
    if isinstance(source, ModPath) and source.build:
        from harness.dotnet.mod import load_build

        return load_build(source.build)
    return load_mods(source, getattr(source, "game_dir", None))


def mod_paths(sources: Iterable[ModSource]) -> list[str]:
    paths: list[str] = []
    for source in sources:
        if isinstance(source, type):
            raise BadInput(f"another process cannot load the class {source.__name__}; give its file's path")
        paths.append(ModPath.of(os.path.realpath(source), getattr(source, "game_dir", None)))
    return paths


def start_workers(sources: Sequence[ModSource], jobs: int) -> Workers:
    if not 0 <= jobs <= JOBS_MAX:
        raise BadInput(f"jobs is {jobs}; it must be from 1 to {JOBS_MAX}, or 0 to use no other process")
    return Processes(mod_paths(sources), jobs) if jobs else ThisProcess(mod_classes(sources))


class ThisProcess:
    slots = 1

    def __init__(self, mods: list[type[Mod]]) -> None:
        self._mods = mods

    def submit(self, task: Task) -> "Future[Any]":
        future: Future[Any] = Future()
        future.set_result(task(mods=self._mods))
        return future

    def close(self) -> None:
        pass


class Children:
    """One child process for each thread that calls `run`."""

    def __init__(self, paths: list[str]) -> None:
        self._paths = paths
        self._children: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._closed = False

    def run(self, task: Task) -> Any:
        for _ in range(_ATTEMPTS):
            child = self._child()
            assert child.stdin and child.stdout
            try:
                pickle.dump((self._paths, task), child.stdin)
                child.stdin.flush()
                worked, result = pickle.load(child.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                self._children.pop(threading.get_ident(), None)
                _end(child)
                continue
            if not worked:
                raise result
            return result
        raise WorkerDied(
            f"the process ended with status {child.returncode}, {_ATTEMPTS} times out of {_ATTEMPTS}"
        )

    def _child(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._closed:
                raise WorkerDied("the campaign is over")
            if (thread := threading.get_ident()) not in self._children:
                command = [sys.executable, "-c", _START, *sys.path]
                self._children[thread] = subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
                )
            return self._children[thread]

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for child in list(self._children.values()):
                _end(child)


def _end(child: "subprocess.Popen[bytes]") -> None:
    child.kill()
    child.wait()
    for pipe in (child.stdin, child.stdout):
        with suppress(OSError):
            assert pipe
            pipe.close()


class Processes:
    def __init__(self, paths: list[str], jobs: int) -> None:
        self.slots = jobs
        self._children = Children(paths)
        self._threads = ThreadPoolExecutor(jobs, "zdolab worker")

    def submit(self, task: Task) -> "Future[Any]":
        return self._threads.submit(self._children.run, task)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._children.close()


def serve() -> None:
    """A child's whole life: do tasks until the pipe closes."""
    tasks, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a mod prints must not get among the results
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    prepare_streams()
    Watchdog.may_end_process = True
    mods = None
    with suppress(EOFError, BrokenPipeError):
        while True:
            paths, task = pickle.load(tasks)
            try:
                if mods is None:
                    with warnings.catch_warnings(action="ignore"):  # the parent has given them
                        mods = mod_classes(paths)
                    gc.freeze()  # so that collecting each run's garbage skips all that was imported
                reply = True, task(mods=mods)
            except Exception as error:
                reply = False, error
            pickle.dump(reply, results)
            results.flush()
