"""What a POSIX shell and locale do for a command, and Windows does not."""

import errno
import glob
import io
import os
import re
import sys
from collections.abc import Iterable


def prepare_streams() -> None:
    """Print UTF-8 into a file or pipe. Windows would use its code page, and corrupt printed code and YAML."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def is_closed_pipe(error: BaseException) -> bool:
    """Whether the reader of our output has gone. Windows calls writing to it an invalid argument."""
    if isinstance(error, OSError) and error.errno == errno.EINVAL:
        try:
            print(flush=True)
        except OSError:
            return True
    return isinstance(error, BrokenPipeError)


def expand_wildcards(words: Iterable[str]) -> list[str]:
    """Replace each word that has `*` or `?` by the files that it matches, if there are any."""
    return [each for word in words for each in _matches(word) or [word]]


def _matches(word: str) -> list[str]:
    if word.startswith("-") or not re.search(r"[*?]", word) or "\0" in word or os.path.lexists(word):
        return []
    # Brackets are no wildcards on Windows, and mod managers put them in folders' names.
    return sorted(glob.glob(word.replace("[", "[[]")))  # noqa: PTH207 (the pattern may be absolute)
