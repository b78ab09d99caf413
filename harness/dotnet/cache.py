"""Build output, kept by the hash of all that went into it."""

import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from harness.errors import BadInput

_UNUSED_SECONDS_MAX = 30 * 24 * 3600


def cache_folder() -> Path:
    if named := os.environ.get("ZDOLAB_CACHE"):
        return Path(named).absolute() / "dotnet"
    usual = Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")
    return Path(
        os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME") or usual, "zdolab", "dotnet"
    )


def cached(label: str, inputs: Iterable[str | Path], build: Callable[[Path], None]) -> Path:
    """The folder that `build` filled for these texts and files' contents. It appears whole or not at all."""
    digest = hashlib.sha256()
    for each in inputs:
        digest.update(
            hashlib.sha256(each.read_bytes() if isinstance(each, Path) else ascii(each).encode()).digest()
        )
    folder = cache_folder() / f"{label}-{digest.hexdigest()[:24]}"
    if folder.is_dir():
        with suppress(OSError):
            os.utime(folder)
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix="unfinished-", dir=folder.parent))
    except OSError as error:
        remedy = "set ZDOLAB_CACHE to a folder that you can write to"
        raise BadInput(f"cannot keep compiled mods in {folder.parent}: {error.strerror}; {remedy}") from None
    try:
        build(scratch)
        try:
            scratch.rename(folder)
        except OSError:
            if not folder.is_dir():  # otherwise another process has just built the same
                raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    _remove_unused(folder.parent)
    return folder


def _remove_unused(parent: Path) -> None:
    for label in ("builder", "facade", "mod", "unfinished"):
        for each in parent.glob(f"{label}-*"):
            with suppress(OSError):
                if time.time() - each.stat().st_mtime > _UNUSED_SECONDS_MAX:
                    shutil.rmtree(each)
