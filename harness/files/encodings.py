"""Decodes a file whose writers disagree. PowerShell's `>>` appends UTF-16 to UTF-8, and cmd's the reverse."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

_NARROW, _WIDE = "utf-8", "utf-16-le"
_LOOKAHEAD_BYTES = 2048
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, _WIDE),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_NARROW_START = re.compile(rb"\xef\xbb\xbf|[\t\r\n -~]{4}")
_WIDE_TEXT = re.compile(rb"\xff\xfe(?=.{0,200}\0)|(?:[\t\r\n -~]\0){3}", re.DOTALL)
# Chinese in UTF-16 can look like a few letters of ASCII, but a zero byte soon follows.
_NARROW_TEXT = re.compile(rb"\n\0(?=(?:\xef\xbb\xbf)?[\t\r\n -~]{4})(?=[^\0]{200}|[^\0]{1,200}\n(?!\0))")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Falling back byte by byte needs no second pass, and also reads logs whose writers disagree on encoding.
_FALLBACK = "zdolab-windows-1252"
codecs.register_error(_FALLBACK, _as_windows_1252)


def first_encoding(head: bytes) -> str:
    """Without a mark, UTF-16 shows as a zero in every other byte of its ASCII."""
    if marked := next((name for mark, name in _MARKS if head.startswith(mark)), None):
        return marked
    head = head.rstrip(b"\0") + b"\0" * head.endswith(b"\0")
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) // 8, 4 * min(even, odd)) and not _NARROW_START.match(head):
        return _WIDE if odd > even else "utf-16-be"
    return _NARROW


def decode_chunks(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    """The text, changing between UTF-8 and UTF-16 wherever the bytes do."""
    decoder, data = _decoder(encoding), b""
    for more in chain(chunks, [b""]):
        data += more
        start, end = 0, max(0, len(data) - _LOOKAHEAD_BYTES) if more else len(data)
        parts = []
        while (change := _next_change(data, start, encoding)) is not None and change <= end + 2:
            parts.append(decoder.decode(data[start:change], final=True))
            encoding = _WIDE if encoding == _NARROW else _NARROW
            decoder, start = _decoder(encoding), change
        end = max(start, end - (end - start) % 2 * bool(more))
        yield "".join(parts) + decoder.decode(data[start:end], final=not more)
        data = data[end:]


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    return codecs.getincrementaldecoder(encoding)(_FALLBACK if encoding == _NARROW else "replace")


def _next_change(data: bytes, start: int, encoding: str) -> int | None:
    if encoding == _WIDE:
        ends = (match.end() for match in _NARROW_TEXT.finditer(data, start))
        return next((end for end in ends if (end - start) % 2 == 0), None)
    match = encoding == _NARROW and data.find(b"\0", start) >= 0 and _WIDE_TEXT.search(data, start)
    if not match:
        return None
    # The line may open with letters that are not ASCII, which as UTF-8 would be control codes or invalid.
    line_start = max(start, data.rfind(b"\n", start, match.start()) + 1)
    before = data[line_start : match.start()]
    is_wide = len(before) % 2 == 0 and not before.decode(errors="surrogateescape").expandtabs().isprintable()
    return line_start if is_wide and not match[0].startswith(codecs.BOM_UTF16_LE) else match.start()
