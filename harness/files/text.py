"""Cleans users' text on its way in from a chat, and on its way out to a terminal or a file name."""

import re
import unicodedata

_TERMINAL_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b\([AB0]")
_ODD_SPACES = re.compile("[\u00a0\u2007\u202f]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
# Only in the first column: an indented fence may be part of a YAML text block.
_FENCE = re.compile(r"^`{3,}(?:[\w+#-]*[ \t]*$)?", re.MULTILINE)
_FENCE_ENDING_A_LINE = re.compile(r"(?<=[^`\s])```[ \t]*$", re.MULTILINE)

_NOT_IN_FILE_NAMES = re.compile(r"[^\w.@+=-]+")
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_FILE_NAME_BYTES_MAX = 100


def unpaste(text: str) -> str:
    """`text` without chat code fences, terminal colours and non-breaking spaces. No line moves."""
    if "\x1b" in text:
        text = _TERMINAL_CODES.sub("", text)
    if not text.isascii():
        text = _INVISIBLE.sub("", _ODD_SPACES.sub(" ", text))
    if "```" in text:
        text, fences = _FENCE.subn("", text)
        if fences % 2:
            text = _FENCE_ENDING_A_LINE.sub("", text)
    return text


def printable(text: str) -> str:
    """`text` on one line, with whatever could steer a terminal or hide text written as an escape."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else each.encode("unicode_escape").decode() for each in text)


def safe_filename(text: str) -> str:
    """A name like `text` that every system accepts, and that stays in its folder. Two texts may share one."""
    name = _NOT_IN_FILE_NAMES.sub("-", unicodedata.normalize("NFKC", text)).lstrip(".-")
    name = name.encode()[:_FILE_NAME_BYTES_MAX].decode(errors="ignore").rstrip(".-")
    return f"_{name}" if _WINDOWS_DEVICES.match(name) else name or "unnamed"
