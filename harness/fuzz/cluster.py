"""Running plans on a Dask cluster. The user's mod files travel with the work."""

import hashlib
import math
import os
import pickle
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from harness.dotnet.build import Build
from harness.errors import BadInput
from harness.fuzz.plans import Plan, with_paths
from harness.fuzz.workers import Children, ModPath, Task, WorkerDied, mod_classes

PARCEL_BYTES_MAX = 50_000_000
_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60
_RECOUNT_SECONDS = 5
_NOT_SOURCE = ("bin", "obj", "__pycache__", "venv", "node_modules")
_OURS = ("zdolab",) if __name__.startswith("zdolab.") else ("zdolab", "harness", "peers", "netem")


@dataclass(frozen=True)
class Parcel:
    """What a worker needs from the user's disk."""

    name: str
    zdolab: str
    files: dict[str, bytes]
    mods: list[str]
    builds: list[Build | None]
    """For each mod in C#. A project can name files anywhere, so a worker is not left to compile it."""
    named: dict[str, str]
    """For each file that the scenario names, its place in `files`."""


def _files_of(path: Path) -> Iterator[Path]:
    """A mod's files: a whole project, a DLL with its neighbours, or a module with those that it imported."""
    if path.is_dir() or path.suffix.lower() == ".csproj":
        for folder, inner, names in os.walk(path if path.is_dir() else path.parent):
            inner[:] = sorted(name for name in inner if name not in _NOT_SOURCE and not name.startswith("."))
            yield from (Path(folder, name) for name in sorted(names) if not name.startswith("."))
    elif path.suffix == ".py":
        yield path
        for name, module in list(sys.modules.items()):
            file, base = getattr(module, "__file__", None), path.parent.joinpath(*name.split("."))
            is_ours = name.partition(".")[0] in _OURS
            if not is_ours and file and Path(file) in (base.with_suffix(".py"), base / "__init__.py"):
                yield Path(file)
    else:
        yield from sorted(path.parent.glob(f"*{path.suffix}")) if path.suffix.lower() == ".dll" else [path]


def _moved(build: Build, places: Callable[[Build], tuple[Path, Path]]) -> Build:
    """`places` gives an assembly's new path and origin."""
    path, origin = places(build)
    libraries = tuple(_moved(each, places) for each in build.libraries)
    return replace(build, path=path, origin=origin, libraries=libraries)


def _place_in_parcel(root: Path, index: int, build: Build) -> tuple[Path, Path]:
    """A mod may read the files beside its DLL, so its origin follows them."""
    is_shipped = build.origin.is_relative_to(root)
    origin = Path(str(index), build.origin.relative_to(root)) if is_shipped else build.origin
    return Path("built", *build.path.parts[-2:]), origin


def pack(paths: Sequence[str], plan: Plan) -> Parcel:
    files: dict[str, bytes] = {}
    named: dict[str, str] = {}
    mods, builds = [], []

    def add(name: str, file: Path) -> None:
        if sum(map(len, files.values())) + file.stat().st_size > PARCEL_BYTES_MAX:
            limit = f"{PARCEL_BYTES_MAX // 10**6} MB"
            raise BadInput(f"the files to ship are over {limit}; give the mod a folder of its own", str(file))
        files[name] = file.read_bytes()

    for index, path in enumerate(map(Path, paths)):
        root = path.parent.parent if path.suffix.lower() == ".csproj" else path.parent
        mods.append(f"{index}/{path.relative_to(root).as_posix()}")
        for file in _files_of(path):
            add(f"{index}/{file.relative_to(root).as_posix()}", file)
        build = getattr(mod_classes([paths[index]])[0], "_build", None)
        builds.append(build and _moved(build, partial(_place_in_parcel, root, index)))
        for each in (build, *build.libraries) if build else ():
            for file in sorted(filter(Path.is_file, each.path.parent.rglob("*"))):
                add(f"built/{file.relative_to(each.path.parent.parent).as_posix()}", file)

    def add_named(path: str) -> str:
        add(named.setdefault(path, f"named/{len(named)}.cfg"), Path(path))
        return path

    with_paths(plan, add_named)
    name = hashlib.sha256(pickle.dumps(files) + os.urandom(8)).hexdigest()[:16]
    return Parcel(name, version("zdolab"), files, mods, builds, named)


@contextmanager
def _losing_the_cluster() -> Iterator[None]:
    try:
        yield
    except (BadInput, WorkerDied):
        raise
    except Exception as error:
        remedy = "see that the scheduler and every worker run and have zdolab, then resume"
        raise BadInput(f"the cluster failed with {type(error).__name__}: {error}; {remedy}") from error


class Cluster:
    def __init__(self, address: str, paths: Sequence[str], plan: Plan) -> None:
        try:
            import distributed
        except ImportError:
            raise BadInput('a scheduler needs Dask: pip install "path/to/zdolab[dask]"') from None
        parcel = pack(paths, plan)
        self._name = parcel.name
        client: Any = distributed.Client
        try:
            self._client = client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise BadInput(f"cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            self._client.close()
            raise BadInput(
                f"the scheduler at {address} has no worker; start one with `dask worker`"
            ) from None
        self._threads, self._counted_at = 0, -math.inf
        # A task rather than scattered data, so that it outlives the worker that holds it.
        self._parcel = self._client.submit(pickle.loads, pickle.dumps(parcel), pure=False)
        self._executor = self._client.get_executor(pure=False)

    @property
    def slots(self) -> int:
        """Twice the threads, to hide the scheduler's delay. Workers come and go, so they are recounted."""
        if time.monotonic() > self._counted_at + _RECOUNT_SECONDS:
            with _losing_the_cluster():
                self._threads, self._counted_at = sum(self._client.nthreads().values()), time.monotonic()
        return 2 * max(1, self._threads)

    def submit(self, task: Task) -> "Future[Any]":
        ours: Future[Any] = Future()

        def pass_on(theirs: "Future[Any]") -> None:
            try:
                with _losing_the_cluster():
                    ours.set_result(theirs.result())
            except Exception as error:
                ours.set_exception(error)

        with _losing_the_cluster():
            # As bytes, since Dask would search a plan's lists and dicts for tasks of its own.
            self._executor.submit(run_on_worker, self._parcel, pickle.dumps(task)).add_done_callback(pass_on)
        return ours

    def close(self) -> None:
        with suppress(Exception):  # the scheduler may be what went wrong
            self._executor.shutdown(wait=False)
            self._client.run(tidy_worker, self._name, on_error="ignore")
        self._client.close()


_unpacked: dict[str, tuple[Path, Children]] = {}
_unpacking = threading.Lock()


def _sources_in(folder: Path, parcel: Parcel) -> list[str]:
    sources = [ModPath(folder / mod) for mod in parcel.mods]
    for source, build in zip(sources, parcel.builds, strict=True):
        source.build = build and _moved(build, lambda each: (folder / each.path, folder / each.origin))
    return list(sources)


def run_on_worker(parcel: Parcel, pickled: bytes) -> Any:
    if parcel.zdolab != version("zdolab"):
        raise BadInput(f"a worker has zdolab {version('zdolab')}; install {parcel.zdolab} on every worker")
    with _unpacking:
        if parcel.name not in _unpacked:
            folder = Path(tempfile.mkdtemp(prefix="zdolab-"))
            for name, content in parcel.files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
            _unpacked[parcel.name] = folder, Children(_sources_in(folder, parcel))
        folder, children = _unpacked[parcel.name]
    here = {path: str(folder / name) for path, name in parcel.named.items()}
    task = pickle.loads(pickled)
    result = children.run(
        partial(task.func, with_paths(task.args[0], here.__getitem__), *task.args[1:], **task.keywords)
    )
    if hasattr(result, "plan"):
        theirs = {place: path for path, place in here.items()}
        result.plan.update(with_paths(result.plan, theirs.__getitem__))
    return result


def tidy_worker(name: str) -> None:
    with _unpacking:
        if name in _unpacked:
            folder, children = _unpacked.pop(name)
            children.close()
            shutil.rmtree(folder, ignore_errors=True)
