"""Files on disk and inside archives, read under limits. Nothing is ever unpacked to disk."""

import gzip
import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import IO, cast

from harness.errors import BadInput
from harness.files import decode_text, unpaste

MB = 2**20
MOST_FILES = 20_000
LARGEST_TEXT = 4 * MB  # any text but a log
LARGEST_DLL = 256 * MB
LARGEST_INNER_ZIP = 64 * MB
LARGEST_UNPACKED = 1024 * MB
# Logs pack about 20 to 1. Small archives are let off, since they can do no harm.
HIGHEST_RATIO = 200
_RATIO_FREE = 16 * MB
DEEPEST_NESTING = 3
_HEAD_BYTES = 64 * 1024

_CLIMBS_OUT = re.compile(r"^[/\\]|^[A-Za-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)")
_DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError)


class Unsafe(BadInput):
    """An archive that is refused whole, wherever it sits."""


@dataclass
class Allowance:
    """What one outermost archive, and those inside it, may still unpack."""

    files: int = MOST_FILES
    unpacked_bytes: int = LARGEST_UNPACKED
    depth: int = 0


@dataclass
class Source:
    name: str
    size: int
    opener: Callable[[], IO[bytes]]
    path: Path | None = None  # for a file on disk
    allowance: Allowance | None = field(default=None, repr=False)

    @staticmethod
    def of_file(path: Path, name: str) -> "Source":
        return Source(name, path.stat().st_size, lambda: path.open("rb"), path)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield stream
        except _DAMAGE as error:
            raise BadInput(f"the archive is damaged or cut short ({error}); ask for it again") from None
        except OSError as error:
            raise BadInput(f"cannot read it: {error.strerror or error}") from None

    @cached_property
    def head(self) -> bytes:
        with self.open() as stream:
            return stream.read(_HEAD_BYTES)

    @cached_property
    def head_text(self) -> str:
        """The start as text, good enough to tell the kind. Empty for a binary file."""
        try:
            return _pasted_file(decode_text(self.head))
        except BadInput:
            return ""

    def read_bytes(self, limit: int, what: str) -> bytes:
        if self.size > limit:
            raise BadInput(f"it has {self.size / MB:.0f} MB, and the limit for {what} is {limit // MB} MB")
        with self.open() as stream:
            # In pieces: one read sets aside all of `limit`, which on Windows costs real memory and time.
            return b"".join(stream.read(min(MB, limit - start)) for start in range(0, limit, MB))

    def read_text(self, limit: int = LARGEST_TEXT) -> str:
        return _pasted_file(decode_text(self.read_bytes(limit, "such a file")))


def _pasted_file(text: str) -> str:
    """Without what a chat message says around its one code block. No line moves."""
    fences = [each.start() for each in re.finditer("^```", text, re.MULTILINE)]
    if len(fences) == 2:
        text = "\n" * text.count("\n", 0, fences[0]) + text[fences[0] : fences[1]]
    return unpaste(text)


def folder_members(folder: Path) -> list[Source]:
    """Links to folders are not followed, and pipes and devices never opened."""
    members = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(each for each in folders if not each.startswith("."))
        for path in (Path(parent, each) for each in sorted(names)):
            if path.is_file():
                members.append(Source.of_file(path, path.relative_to(folder).as_posix()))
        if len(members) > MOST_FILES:
            raise BadInput(f"the folder has over {MOST_FILES} files; name the BepInEx folder, or the files")
    return members


@contextmanager
def zip_members(source: Source) -> Iterator[list[Source]]:
    """Every limit is checked before anything is read. `zipfile` never yields more than an entry declares."""
    allowance = source.allowance or Allowance(unpacked_bytes=_allowed_bytes(source.size))
    if allowance.depth >= DEEPEST_NESTING:
        raise Unsafe(f"archives are nested over {DEEPEST_NESTING} deep, as in a zip bomb")
    with source.open() as stream:
        seekable = (
            stream if source.path else io.BytesIO(source.read_bytes(LARGEST_INNER_ZIP, "a zip in a zip"))
        )
        _check_directory_size(seekable)
        try:
            archive = zipfile.ZipFile(seekable)
        except ValueError as error:
            raise zipfile.BadZipFile(error) from None
        entries = archive.infolist()
        _check_entries(entries, allowance)
        allowance.depth += 1
        try:
            yield [
                Source(
                    each.filename.replace("\\", "/"),
                    each.file_size,
                    partial(_open_entry, archive, each),
                    None,
                    allowance,
                )
                for each in sorted(entries, key=lambda entry: entry.filename)
                if each.file_size
            ]
        finally:
            allowance.depth -= 1


def _check_directory_size(stream: IO[bytes]) -> None:
    """`zipfile` reads the whole directory as it opens, before the entries can be counted."""
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - _HEAD_BYTES - 22))
    _, found, end_record = stream.read().rpartition(b"PK\x05\x06")
    directory_bytes = int.from_bytes(end_record[8:12], "little")
    entries = int.from_bytes(end_record[6:8], "little")
    is_deferred = directory_bytes == 2**32 - 1  # to a Zip64 record, which some tools always write
    if found and not is_deferred and (entries > MOST_FILES or directory_bytes > MOST_FILES * 400):
        raise _too_many()


def _too_many() -> Unsafe:
    return Unsafe(f"the zip holds over {MOST_FILES} files, which is the limit")


def _open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return archive.open(entry)
    except ValueError as error:
        raise zipfile.BadZipFile(error) from None


def _allowed_bytes(packed_bytes: int) -> int:
    return min(LARGEST_UNPACKED, max(_RATIO_FREE, HIGHEST_RATIO * packed_bytes))


def _too_much() -> Unsafe:
    return Unsafe(
        f"it unpacks to over {HIGHEST_RATIO} times its size, or over {LARGEST_UNPACKED // MB} MB, "
        "as a zip bomb does; if you trust it, unpack it yourself"
    )


def _check_entries(entries: list[zipfile.ZipInfo], allowance: Allowance) -> None:
    allowance.files -= len(entries)
    allowance.unpacked_bytes -= sum(each.file_size for each in entries)
    if allowance.files < 0:
        raise _too_many()
    if allowance.unpacked_bytes < 0:
        raise _too_much()
    for entry in entries:
        if _CLIMBS_OUT.search(entry.filename):
            raise Unsafe(
                f"the zip's path {entry.filename[:120]!r} climbs out of its folder; do not unpack it"
            )
        if entry.flag_bits & 1:
            raise BadInput("the zip has a password; unpack it yourself")
        # zipfile unpacks the other methods in steps of unbounded size.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadInput("the zip uses a compression method other than deflate; unpack it yourself")


def gunzipped(source: Source) -> Source:
    """The file inside a .gz, as servers rotate their logs. It is measured first: its own claim can lie."""
    allowance = source.allowance or Allowance(unpacked_bytes=_allowed_bytes(source.size))

    @contextmanager
    def unpack() -> Iterator[IO[bytes]]:
        with source.open() as packed, gzip.open(packed) as stream:
            yield cast(IO[bytes], stream)

    inner = Source(source.name, 0, cast(Callable[[], IO[bytes]], unpack), None, allowance)
    with inner.open() as stream:
        while chunk := stream.read(MB):
            inner.size += len(chunk)
            allowance.unpacked_bytes -= len(chunk)
            if allowance.unpacked_bytes < 0:
                raise _too_much()
    if inner.head.startswith(b"\x1f\x8b"):
        raise Unsafe("it is packed twice over, as a zip bomb is")
    return inner
