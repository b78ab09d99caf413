"""One kind of exception or error in a log, and how often it came."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from harness.readers.report import count

# This many, each within so many lines of the last, is more than a player's actions would cause.
_REPEATING_TIMES, _REPEATING_LINES = 30, 100
KINDS = {  # the most telling first
    "patch": "a Harmony patch failed",
    "missing": "built for another version of the game or of a mod",
    "exception": "exception",
    "error": "error",
}


class Cause(NamedTuple):
    """Only `message` can hold a person's text. The rest are names in code."""

    kind: str  # a key of KINDS
    mod: str | None
    exception: str | None
    member: str | None  # the patch's target, or what is missing
    where: str | None  # the first frame that is a mod's, or else the first
    patched: str | None  # the nearest method on the stack that Harmony has replaced
    message: str


@dataclass(slots=True)
class Problem:
    cause: Cause
    line: int
    count: int = 0
    repeating: bool = False
    _last_line: int = 0
    _streak: int = 0

    def add(self, line: int) -> None:
        self._streak = self._streak + 1 if line - self._last_line <= _REPEATING_LINES else 1
        self._last_line = line
        self.count += 1
        self.repeating |= self._streak >= _REPEATING_TIMES

    @property
    def is_minor(self) -> bool:
        return self.cause.kind == "error" and not self.repeating

    @property
    def rank(self) -> tuple[int, int]:
        return 0 if self.repeating else 1 + list(KINDS).index(self.cause.kind), -self.count

    def to_json(self) -> dict[str, Any]:
        return self.cause._asdict() | {"line": self.line, "count": self.count, "repeating": self.repeating}

    def headline(self) -> str:
        """Without the message, so it holds nobody's text."""
        kind, mod, exception, member, where, patched, _ = self.cause
        what = {
            "patch": KINDS[kind] + (f" on {member}" if member else ""),
            "missing": f"{member or 'something that it uses'} is missing, so it was {KINDS[kind]}",
        }.get(kind, exception or "an error")
        place = f", in {where}" if where else ""
        if patched and not mod:
            place += f", under a patch on {patched}" if patched != where else ", which a mod patches"
        pace = ", without pause, as on every frame" * self.repeating
        return f"{what}{place} ({count(self.count, 'time')} from line {self.line}{pace})"

    def quotation(self) -> str:
        return ": ".join(filter(None, (self.cause.exception, self.cause.message)))
