"""Versions as .NET reads and orders them."""

import re
from functools import lru_cache
from typing import NamedTuple

_DOTTED = re.compile(r"[0-9]{1,10}(?:\.[0-9]{1,10}){1,3}")
_LARGEST_PART = 2**31 - 1


class Version(NamedTuple):
    """Two to four numbers. A missing one is -1, so 1.2 is older than 1.2.0."""

    major: int
    minor: int
    patch: int = -1
    revision: int = -1

    @staticmethod
    @lru_cache(maxsize=1024)
    def parse(text: str) -> "Version":
        """Raises ValueError for what .NET would refuse, such as `1` or `1.2.0-beta`."""
        if _DOTTED.fullmatch(text.strip()):
            parts = [int(part) for part in text.split(".")]
            if max(parts) <= _LARGEST_PART:
                return Version(*parts)
        raise ValueError(f"{text[:80]!r} is not a version; write two to four numbers, such as 1.2.0")

    @staticmethod
    def try_parse(text: str) -> "Version | None":
        try:
            return Version.parse(text)
        except ValueError:
            return None

    def __str__(self) -> str:
        return ".".join(str(part) for part in self if part >= 0)
