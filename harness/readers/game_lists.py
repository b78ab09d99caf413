"""Lists that the game itself reads: admins, bans and permits, and the soft-reference manifest."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from harness.errors import BadInput
from harness.readers.report import Report, count, some

_PLAYER_ID = re.compile(r"\d{17}|[A-Za-z]{2,20}_\w{5,64}", re.ASCII)
_SURE_PLAYER_ID = re.compile(
    r"\b(?:7656\d{13}|(?:Steam|Xbox|PlayStation|PlayFab|Nintendo)_\w{5,64})", re.IGNORECASE
)
_HEADER = re.compile(r"^[ \t]*// *List (admin|banned|permitted) players", re.IGNORECASE | re.MULTILINE)
_SOFT_REFERENCE_LINE = re.compile(r"(- )?([A-Za-z ]{1,30}): ?(.*)")


@dataclass
class PlayerListReport(Report):
    kind = "list"

    purpose: str | None  # admin, banned or permitted
    ids: list[str] = field(default_factory=list)

    def facts(self) -> dict[str, Any]:
        return {"list": self.purpose, "ids": self.ids}

    def lines(self) -> Iterator[str]:
        yield f"list of {count(len(self.ids), f'{self.purpose} player' if self.purpose else 'player')}"
        yield from self.ids


def looks_like_player_list(head: str) -> bool:
    lines = [line for line in map(str.strip, head.splitlines()) if line and not line.startswith("//")]
    return bool(_HEADER.search(head)) or 2 * sum(bool(_SURE_PLAYER_ID.match(line)) for line in lines) > len(
        lines
    )


def read_player_list(text: str, file_name: str) -> PlayerListReport:
    """The game's header comment tells the three lists apart. Without it, only the file's name can."""
    named = _HEADER.search(text) or re.search("(admin|banned|permitted)", file_name.lower())
    report = PlayerListReport(named[1].lower() if named else None)
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line or line.startswith("//"):
            continue
        report.ids.append(line)
        may_be_name = report.purpose == "banned" and not _SURE_PLAYER_ID.search(line)
        if not (_PLAYER_ID.fullmatch(line) or may_be_name) and len(report.notes) < 20:
            report.notes.append(f"line {number} matches no player; write one id a line, and nothing else")
    if report.purpose == "permitted" and report.ids:
        report.notes.append("a permit list that is not empty shuts out everyone else")
    return report


@dataclass
class SoftReferenceReport(Report):
    kind = "softref"

    version: str | None = None
    directory: str | None = None
    bundles: dict[str, list[str]] = field(default_factory=dict)  # with their dependencies
    assets: list[dict[str, str]] = field(default_factory=list)

    def facts(self) -> dict[str, Any]:
        return {
            "version": self.version,
            "directory": self.directory,
            "bundles": self.bundles,
            "assets": self.assets,
        }

    def lines(self) -> Iterator[str]:
        yield f"soft-reference manifest, version {self.version}"
        bundles = {*self.bundles, *(each["bundle"] for each in self.assets)}
        yield f"{count(len(self.assets), 'asset')} in {count(len(bundles), 'bundle')} under {self.directory}"


def looks_like_soft_references(head: str) -> bool:
    return head.lstrip().lower().startswith("softref manifest")


def read_soft_references(text: str) -> SoftReferenceReport:
    """It looks like YAML, but its paths are not quoted, so a YAML parser would trip on them."""
    report = SoftReferenceReport()
    dependencies: list[str] = []
    in_assets = False
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        match = _SOFT_REFERENCE_LINE.fullmatch(line)
        key, value = (match[2].lower(), match[3].strip()) if match else ("", "")
        if key == "version":
            report.version = value
        elif key == "bundles directory":
            report.directory = value
        elif key == "asset locations":
            in_assets = True
        elif key == "asset id":
            if not re.fullmatch(r"[0-9a-fA-F]{32}", value):
                raise BadInput(f"the asset id {value[:80]!r} is not 32 hex digits", line=number)
            report.assets.append({"id": value.lower()})
        elif key in ("bundle", "path in bundle") and report.assets:
            report.assets[-1]["bundle" if key == "bundle" else "path"] = value
        elif key == "bundle":
            dependencies = report.bundles.setdefault(value, [])
        elif not match and line.startswith("- "):
            dependencies.append(line[2:])
    if not in_assets or any(len(each) < 3 for each in report.assets):
        raise BadInput(
            "this soft-reference manifest is cut short: each asset needs an id, a bundle and a path"
        )
    if report.version != "2":
        report.notes.append(f"only version 2 is known, so version {report.version} may be misread")
    if twice := [each for each, times in Counter(each["id"] for each in report.assets).items() if times > 1]:
        report.notes.append(f"asset ids listed twice: {some(twice)}")
    return report
