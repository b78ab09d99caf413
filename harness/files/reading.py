"""Turns users' files into text, however Windows, an editor or a shell saved them."""

import codecs
import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from harness.errors import BadInput

StrPath = str | os.PathLike[str]

TEXT_BYTES_MAX = 16 * 1024 * 1024
LINE_CHARACTERS_MAX = 64 * 1024
_CHUNK_BYTES = 256 * 1024
_SNIFF_BYTES = 4096

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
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


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Falling back byte by byte needs no second pass, and also reads logs whose writers disagree on encoding.
_FALLBACK = "zdolab-windows-1252"
codecs.register_error(_FALLBACK, _as_windows_1252)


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
    encoding = _sniff(data[:_SNIFF_BYTES])
    decoder = codecs.getincrementaldecoder(encoding)(_FALLBACK if encoding == "utf-8" else "replace")
    held = ""
    while data:
        following = stream.read(_CHUNK_BYTES)
        text = held + decoder.decode(data, final=not following)
        # A line end may straddle two chunks.
        count = 0 if not following else 2 if text.endswith("\r\r") else int(text.endswith("\r"))
        text, held = text[: len(text) - count], "\r" * count
        # A crash leaves runs of NULs in a log, and joining files leaves marks in the middle.
        text = text.replace("\0", "").replace("\ufeff", "")
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        yield text if following else text.removesuffix("\x1a")
        data = following


def _sniff(head: bytes) -> str:
    for signature, what in _SIGNATURES.items():
        if head.startswith(signature):
            raise BadInput(f"this is not a text file: it is {what}")
    encoding = next((name for mark, name in _MARKS if head.startswith(mark)), None) or _guess(head)
    text = head.decode(encoding, "replace").rstrip("\0")
    stray_nuls = re.sub("\0{16,}", "", text).count("\0") > len(text) // 1000
    if head and (not text or stray_nuls or len(_CONTROLS.findall(text)) > 1 + len(text) // 20):
        raise BadInput("this is not a text file; save it as plain text in UTF-8")
    return encoding


def _guess(head: bytes) -> str:
    """Without a mark, UTF-16 shows as a zero in every other byte of its ASCII."""
    head = head.rstrip(b"\0") + b"\0" * head.endswith(b"\0")
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) // 8, 4 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"
