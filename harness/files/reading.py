"""Turns users' files into text, however Windows, an editor or a shell saved them."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO

from harness.errors import BadInput
from harness.files.encodings import decode_chunks, first_encoding

StrPath = str | os.PathLike[str]

TEXT_BYTES_MAX = 16 * 1024 * 1024
LINE_CHARACTERS_MAX = 64 * 1024
_CHUNK_BYTES = 256 * 1024
_SNIFF_BYTES = 4096

_SIGNATURES = {
    b"PK\x03\x04": "a zip archive; unpack it first",
    b"\x1f\x8b": "a gzip archive; unpack it first",
    b"7z\xbc\xaf": "a 7-Zip archive; unpack it first",
    b"Rar!\x1a": "a RAR archive; unpack it first",
    b"MZ\x90\x00": "a Windows program or DLL",
    b"\x89PNG": "a picture; give the text that it shows",
    b"\xff\xd8\xff": "a picture; give the text that it shows",
    b"{\\rtf": "rich text; save it as plain text",
}
_CONTROLS = re.compile("[\x01-\x06\x0e-\x19\x1c-\x1f]")


def in_order(paths: Iterable[Path]) -> list[Path]:
    """Sorted alike on every system. Paths themselves compare without regard to case on Windows."""
    return sorted(paths, key=lambda path: path.parts)


def decode_text(data: bytes) -> str:
    """The text in `data`, with `\\n` line ends and no byte order mark. Raises BadInput for binary data."""
    return "".join(_text_chunks(io.BytesIO(data)))


def read_text(path: StrPath, limit: int = TEXT_BYTES_MAX) -> str:
    """A whole file, through `decode_text`. Raises BadInput if it is unreadable or over `limit` bytes."""
    with _opened(path) as stream:
        data = stream.read(limit + 1)
        if len(data) > limit:
            raise BadInput(f"the file is over the limit of {describe_size(limit)}; is it the right one?")
        return decode_text(data)


def iter_lines(source: StrPath | IO[bytes], line_limit: int = LINE_CHARACTERS_MAX) -> Iterator[str]:
    """The lines of a file or binary stream of any size, without their ends, decoded as by `decode_text`.

    A line is cut to `line_limit` characters and still counts as one, so line numbers stay true.
    """
    if isinstance(source, str | os.PathLike):
        with _opened(source) as stream:
            yield from iter_lines(stream, line_limit)
        return
    unfinished = ""
    for chunk in _text_chunks(source):
        lines = (unfinished + chunk).split("\n")
        if max(map(len, lines)) > line_limit:
            lines = [line[:line_limit] for line in lines]
        unfinished = lines.pop()
        yield from lines
    if unfinished:
        yield unfinished


def describe_size(size: int) -> str:
    return f"{size >> 20} MB" if size and not size % (1 << 20) else f"{size:,} bytes"


@contextmanager
def _opened(path: StrPath) -> Iterator[IO[bytes]]:
    """An open file, whose every failure becomes a BadInput that names it."""
    name = os.fspath(path)
    if "\0" in name:
        raise BadInput(f"{name!r} cannot be a file's name")
    try:
        if Path(path).is_dir():  # Windows would call this "permission denied"
            raise BadInput("this is a folder; give a file in it")
        with Path(path).open("rb") as stream:
            yield stream
    except BadInput as error:
        raise error.at(name, None) from None
    except FileNotFoundError:
        raise BadInput("there is no such file; check the path", name) from None
    except OSError as error:
        raise BadInput(f"cannot read the file: {error.strerror or error}", name) from None


def _text_chunks(stream: IO[bytes]) -> Iterator[str]:
    data = b""
    while len(data) < _SNIFF_BYTES and (more := stream.read(_CHUNK_BYTES)):
        data += more
    chunks = chain([data] if data else [], iter(lambda: stream.read(_CHUNK_BYTES), b""))
    held = ""
    for decoded in decode_chunks(chunks, _sniff(data[:_SNIFF_BYTES])):
        # A crash leaves runs of NULs in a log, and joining files leaves marks in the middle.
        text = held + decoded.replace("\0", "").replace("\ufeff", "")
        # A line end may straddle two chunks, and an end-of-file mark counts only at the end.
        count = 2 if text.endswith("\r\r") else int(text.endswith(("\r", "\x1a")))
        text, held = text[: len(text) - count], text[len(text) - count :]
        yield text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    yield "\n" * held.count("\r")


def _sniff(head: bytes) -> str:
    for signature, what in _SIGNATURES.items():
        if head.startswith(signature):
            raise BadInput(f"this is not a text file: it is {what}")
    encoding = first_encoding(head)
    text = "".join(decode_chunks([head], encoding)).rstrip("\0")
    stray_nuls = re.sub("\0{16,}", "", text).count("\0") > (len(text) + 900) // 1000
    if head and (not text or stray_nuls or len(_CONTROLS.findall(text)) > 1 + len(text) // 20):
        raise BadInput("this is not a text file; save it as plain text in UTF-8")
    return encoding
