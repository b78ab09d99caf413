"""Writes files whole or not at all."""

import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, Literal

from harness.errors import BadInput
from harness.files.reading import StrPath

_PAUSES_SECONDS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 1, 2)


def write_atomic(path: StrPath, content: str | bytes, overwrite: bool = True) -> None:
    """Write `content` as `open_atomic` does."""
    with open_atomic(path, "w" if isinstance(content, str) else "wb", overwrite) as stream:
        stream.write(content)


@contextmanager
def open_atomic(path: StrPath, mode: Literal["w", "wb"] = "w", overwrite: bool = True) -> Iterator[IO[Any]]:
    """A stream whose content appears at `path` only if the block ends without an error.

    Text is UTF-8 with `\\n` line ends on every system. Missing folders are made. Raises BadInput if
    the file cannot be written, or if it exists and `overwrite` is false.
    """
    name, target = os.fspath(path), Path(path)
    if "\0" in name:
        raise BadInput(f"{name!r} cannot be a file's name")
    try:
        if target.is_dir():
            raise BadInput("this is a folder; give the name of a file", name)
        if target.exists() and not target.is_file():  # a device or pipe: renaming would replace it
            with _open(target, mode) as stream:
                yield stream
            return
        if target.exists() and not overwrite:
            raise _already_exists(name)
        target = Path(os.path.realpath(target))  # write through a symbolic link
        with suppress(FileExistsError):  # a file in a folder's place gets a clearer error below
            target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
        try:
            with _open(draft, mode.replace("w", "x")) as stream:
                yield stream
            _publish(draft, target, overwrite, name)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise BadInput(f"cannot write the file: {error.strerror or error}", name) from error


def _open(path: Path, mode: str) -> IO[Any]:
    if "b" in mode:
        return path.open(mode)
    return path.open(mode, encoding="utf-8", errors="backslashreplace", newline="\n")


def _publish(draft: Path, target: Path, overwrite: bool, name: str) -> None:
    if overwrite:
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode) | stat.S_IWUSR)
        _replace(draft, target, name)
        return
    try:
        os.link(draft, target)  # unlike a rename, this fails if the file has appeared meanwhile
    except OSError:
        if target.exists():
            raise _already_exists(name) from None
        _replace(draft, target, name)  # a file system without hard links


def _replace(draft: Path, target: Path, name: str) -> None:
    try:
        once_unlocked(lambda: draft.replace(target))
    except PermissionError:
        remedy = "close the program that has it open, or check its rights"
        raise BadInput(f"cannot replace the file; {remedy}", name) from None


def once_unlocked(move: Callable[[], object]) -> None:
    """Windows refuses a move for the moment that a virus scanner, an indexer or a reader has a file open."""
    for pause in _PAUSES_SECONDS:
        with suppress(PermissionError):
            move()
            return
        time.sleep(pause)
    move()


def _already_exists(name: str) -> BadInput:
    return BadInput("the file already exists; choose another name, or remove it first", name)
