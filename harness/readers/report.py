"""What every kind of inspected file has in common."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from typing import Any, ClassVar

_SCREEN_LINES, _MOST_PER_FILE = 50, 5


@dataclass
class Report(ABC):
    """What one file says."""

    kind: ClassVar[str]

    path: str = field(default="", kw_only=True)
    notes: list[str] = field(default_factory=list, kw_only=True)

    @abstractmethod
    def facts(self) -> dict[str, Any]:
        """This kind's own JSON keys."""

    @abstractmethod
    def lines(self) -> Iterator[str]:
        """The same for a person. The first line names the kind."""

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "path": self.path, **self.facts(), "notes": self.notes}

    def outline(self) -> Iterator[str]:
        """In place of `lines`, when those are too many to read."""
        return self.lines()

    def problems(self) -> Iterator[str]:
        """What a folder's outline says of this file, besides its notes."""
        return iter(())

    def describe(self, everything: bool = True) -> Iterator[str]:
        is_long = not everything and any(islice(self.lines(), _SCREEN_LINES, None))
        lines = self.outline() if is_long else self.lines()
        yield f"{self.path}: {next(lines)}"
        yield from (f"  {line}" for line in lines)
        yield from (f"  note: {note}" for note in self.notes)
        if is_long and any(a != b for a, b in zip_longest(self.outline(), self.lines())):
            yield "  --all shows the rest"

    def walk(self) -> Iterator["Report"]:
        """This report, and those of the files inside it."""
        yield self


@dataclass
class Bundle(Report):
    """A folder or zip, and what the files in it say."""

    kind = "folder"

    files: list[Report] = field(default_factory=list, kw_only=True)
    unreadable: list[tuple[str, str]] = field(default_factory=list, kw_only=True)  # path, reason
    ignored: int = field(default=0, kw_only=True)

    def facts(self) -> dict[str, Any]:
        return {
            "files": [each.to_json() for each in self.files],
            "unreadable": [{"path": path, "reason": reason} for path, reason in self.unreadable],
            "ignored": self.ignored,
        }

    def lines(self) -> Iterator[str]:
        yield f"{self.kind} with {count(len(self.files), 'file')} of a known kind"
        yield from self.member_lines()

    def member_lines(self) -> Iterator[str]:
        yield from (f"{path}: unreadable: {reason}" for path, reason in self.unreadable)
        for each in self._troubled_first():
            yield from each.describe()
        if self.ignored:
            yield f"{count(self.ignored, 'other file')} ignored"

    def outline(self) -> Iterator[str]:
        yield next(self.lines())
        yield from list(self.problems()) or ["no problem shows in these files"]
        kinds = Counter(each.kind for each in islice(self.walk(), 1, None))
        if kinds:
            yield "read: " + ", ".join(count(number, f"{kind} file") for kind, number in kinds.most_common())

    def problems(self) -> Iterator[str]:
        yield from (f"{path}: unreadable: {reason}" for path, reason in self.unreadable)
        for each in self._troubled_first():
            if lines := [*each.problems(), *(f"note: {note}" for note in each.notes)]:
                most = _MOST_PER_FILE if each.kind == "config" else len(lines)
                yield f"{each.path}:"
                yield from (f"  {line}" for line in lines[:most])
                yield from [f"  and {len(lines) - most} more"] * (len(lines) > most)

    def _troubled_first(self) -> list[Report]:
        return sorted(self.files, key=lambda each: (each.kind != "log", not any(each.problems())))

    def walk(self) -> Iterator[Report]:
        yield self
        for each in self.files:
            yield from each.walk()


class ZipReport(Bundle):
    kind = "zip"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def some(names: Sequence[str], most: int = 6, separator: str = ", ") -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return separator.join(names[:most]) + more
