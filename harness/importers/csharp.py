"""How much of a C# mod the emulator can run. This needs the .NET SDK, so only `inspect` asks."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.errors import BadInput
from harness.importers.file_kinds import read_path
from harness.readers.dll import DllReport
from harness.readers.report import Report

_SOURCE_SUFFIXES = (".cs", ".csproj")


@dataclass
class SourceReport(Report):
    kind = "csharp"

    coverage: dict[str, Any]
    text: str

    def facts(self) -> dict[str, Any]:
        return {"coverage": self.coverage}

    def lines(self) -> Iterator[str]:
        yield "C# source"
        yield from self.text.splitlines()


def read_with_coverage(path: Path, game_dir: str | None = None) -> Report:
    """As `read_path`, with a coverage report for a mod's DLL, project or folder of source."""
    files = path.iterdir() if path.is_dir() else [path] if path.is_file() else []
    if any(each.suffix.lower() in _SOURCE_SUFFIXES for each in files):
        return SourceReport(*_coverage(path, game_dir), path=str(path))
    report = read_path(path)
    if isinstance(report, DllReport) and report.plugins:
        try:
            report.coverage, report.coverage_text = _coverage(path, game_dir)
        except BadInput as error:
            report.notes.append(f"no report on what the emulator can run of it: {error.message}")
    return report


def _coverage(path: Path, game_dir: str | None) -> tuple[dict[str, Any], str]:
    from harness.dotnet import coverage_report

    coverage = coverage_report(path, game_dir)
    return coverage.to_json(), str(coverage)
