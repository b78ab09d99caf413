"""What every kind of inspected file has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar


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

    def describe(self) -> Iterator[str]:
        lines = self.lines()
        yield f"{self.path}: {next(lines)}"
        yield from (f"  {line}" for line in lines)
        yield from (f"  note: {note}" for note in self.notes)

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
        for each in self.files:
            yield from each.describe()
        yield from (f"{path}: unreadable: {reason}" for path, reason in self.unreadable)
        if self.ignored:
            yield f"{count(self.ignored, 'other file')} ignored"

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
