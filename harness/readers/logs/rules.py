"""Tables of log patterns. A line is tried only against the patterns that share its first word."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

Handler = TypeVar("Handler", bound=Callable[..., None])
_WORD = re.compile(r"[^\W\d]*")


class Rules:
    def __init__(self) -> None:
        self._by_word: dict[str, list[tuple[re.Pattern[str], Callable[..., None]]]] = {}

    def on(self, *patterns: str) -> Callable[[Handler], Handler]:
        """Call the method with the line and the pattern's named groups. Case and spacing do not matter."""

        def register(handler: Handler) -> Handler:
            for pattern in patterns:
                compiled = re.compile(pattern, re.IGNORECASE)
                self._by_word.setdefault(first_word(pattern), []).append((compiled, handler))
            return handler

        return register

    def find(self, word: str, text: str) -> tuple[Callable[..., None], dict[str, Any]] | None:
        for pattern, handler in self._by_word.get(word, ()):
            if match := pattern.match(" ".join(text.split())):
                return handler, match.groupdict()
        return None


def first_word(text: str) -> str:
    """The leading letters in lower case, which is empty for a line that starts with a number."""
    match = _WORD.match(text)
    return match[0].lower() if match else ""
