"""The errors that users see."""

import difflib
from collections.abc import Iterable


class BadInput(ValueError):
    """Something that the user wrote cannot be used. The message names the value and the remedy."""

    __module__ = "zdolab"

    def __init__(self, message: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(message, file, line)
        self.message = message
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ", ".join(filter(None, (self.file, f"line {self.line}" if self.line else None)))
        return f"{place}: {self.message}" if place else self.message

    def at(self, file: str | None, line: int | None) -> "BadInput":
        """This error, placed in a file unless it already knows a more exact place."""
        return BadInput(self.message, self.file or file, self.line or line)


class ExpectationFailed(AssertionError):
    """The run did not go as the test or scenario said that it would."""

    __module__ = "zdolab"


def unknown_name(kind: str, name: object, known: Iterable[str]) -> BadInput:
    """The error for a name that is not among `known`, with the nearest one or the choices."""
    names = sorted(known)
    by_case = {each.lower(): each for each in names}
    text = str(name)[:80]
    if near := difflib.get_close_matches(text.lower(), by_case, n=1):
        return BadInput(f"unknown {kind} {text!r}; did you mean {by_case[near[0]]!r}?")
    if not names:
        return BadInput(f"unknown {kind} {text!r}; there are none")
    more = ", ..." if len(names) > 30 else ""
    return BadInput(f"unknown {kind} {text!r}; choose from {', '.join(names[:30])}{more}")


class StepFailed(ExpectationFailed):
    """A verb could not be done, or did not end as it should. A step marked `optional` goes on."""

    __module__ = "zdolab"
