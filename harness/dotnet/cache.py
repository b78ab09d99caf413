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
from harness.files import once_unlocked

_CHECKSUM = "checksum.txt"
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
    if _is_whole(folder):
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
        (scratch / _CHECKSUM).write_text(_checksum(scratch), encoding="ascii")
        if folder.exists() and not _is_whole(folder):
            shutil.rmtree(folder, ignore_errors=True)
        try:
            once_unlocked(lambda: scratch.rename(folder))
        except OSError:
            if not folder.is_dir():  # otherwise another process has just built the same
                raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    _remove_unused(folder.parent)
    return folder


def _checksum(folder: Path) -> str:
    digest = hashlib.sha256()
    for each in sorted(folder.iterdir()):
        if each.is_file() and each.name != _CHECKSUM:
            digest.update(os.fsencode(each.name) + hashlib.sha256(each.read_bytes()).digest())
    return digest.hexdigest()


def _is_whole(folder: Path) -> bool:
    """A disk cleaner, a virus scanner or a power cut can damage an entry. It is then simply built again."""
    try:
        return (folder / _CHECKSUM).read_bytes() == _checksum(folder).encode()
    except OSError:
        return False


def _remove_unused(parent: Path) -> None:
    for label in ("builder", "facade", "mod", "unfinished"):
        for each in parent.glob(f"{label}-*"):
            with suppress(OSError):
                if time.time() - each.stat().st_mtime > _UNUSED_SECONDS_MAX:
                    shutil.rmtree(each)
