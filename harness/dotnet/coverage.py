"""What of a C# mod the emulator honours, and what it does not."""

import os
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from harness.dotnet.build import Build, build_mod
from harness.dotnet.outlines import has_outline
from harness.files import printable

_HEADINGS = {
    "transpiler": "Transpilers that need the game's IL, and are never applied",
    "unemulated": "Patches on what is not emulated",
    "missing": "Members that zdolab lacks, which give a placeholder (a typo looks the same)",
    "fenced": "Lines that compile only against the game, and are skipped (a true error looks the same)",
    "invented": "Members that zdolab has and the game lacks",
    "risk": "Risks to replay",
    "dynamic": "Patches that are checked only when they are applied",
    "inert": "Display, sound and input, which do nothing",
    "patch": "Patches that run",
}
_GAPS = ("transpiler", "unemulated", "missing", "fenced", "invented", "risk")


class CoverageWarning(UserWarning):
    """Part of a C# mod will not run as it does in the game."""


@dataclass(frozen=True)
class CoverageItem:
    kind: str
    """transpiler, unemulated, missing, fenced, invented, risk, dynamic, inert or patch."""
    name: str
    place: str
    """File and line, or the method where there are no symbols."""
    detail: str

    def __str__(self) -> str:
        notes = "; ".join(filter(None, (self.place, self.detail)))
        return printable(f"{self.name} ({notes})" if notes else self.name)


@dataclass(frozen=True)
class CoverageReport:
    assembly: str
    plugins: tuple[str, ...]
    """Each as `GUID@version`."""
    items: tuple[CoverageItem, ...]

    @classmethod
    def of(cls, build: Build) -> "CoverageReport":
        builds = (build, *build.libraries)
        plugins = [f"{each['guid']}@{each['version']}" for one in builds for each in one.report["plugins"]]
        items: dict[tuple[str, ...], CoverageItem] = {}
        for item in (CoverageItem(**each) for one in builds for each in one.report["items"]):
            if item.kind == "transpiler" and has_outline(item.name):
                item = replace(item, kind="dynamic", detail="its transpiler is tried when it is applied")
            items.setdefault((item.kind, item.name, item.place), item)
        return cls(build.name, tuple(plugins), tuple(items.values()))

    def names(self, kind: str) -> list[str]:
        return [item.name for item in self.items if item.kind == kind]

    @property
    def complete(self) -> bool:
        """Whether all but display, sound and input will run, and repeatably."""
        return not any(item.kind in _GAPS for item in self.items)

    def to_json(self) -> dict[str, Any]:
        groups = {kind: [asdict(item) for item in self.items if item.kind == kind] for kind in _HEADINGS}
        return {"assembly": self.assembly, "plugins": list(self.plugins), "complete": self.complete, **groups}

    def gaps(self) -> str:
        return self._text("will not run quite as in the game", _GAPS)

    def __str__(self) -> str:
        verdict = "uses nothing that zdolab lacks" if self.complete else "is covered in part"
        return self._text(verdict, tuple(_HEADINGS))

    def _text(self, verdict: str, kinds: tuple[str, ...]) -> str:
        lines = [printable(f"{self.assembly} ({', '.join(self.plugins) or 'no plugin'}) {verdict}.")]
        for kind in kinds:
            if items := [f"  {item}" for item in self.items if item.kind == kind]:
                lines += [f"{_HEADINGS[kind]}:", *items]
        return "\n".join(lines)


def coverage_report(
    path: str | os.PathLike[str], game_dir: str | os.PathLike[str] | None = None
) -> CoverageReport:
    """What would run of the C# mod at `path`. It needs the SDK, and runs none of the mod's code."""
    return CoverageReport.of(build_mod(Path(path).resolve(), None if game_dir is None else Path(game_dir)))
