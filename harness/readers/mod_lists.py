"""Thunderstore manifests, and r2modman's lists of a profile's mods."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from harness.errors import BadInput
from harness.files import load_yaml
from harness.readers.report import Bundle, count

_DEPENDENCY_STRING = re.compile(
    r"""(?:\s*\d+[.)] )?[-*•`\s"']*(\w[\w-]*-\w+)-(\d+\.\d+\.\d+)["'`\s]*""", re.ASCII
)
_VERSION = re.compile(r"\d\.\d")
_PROFILE_KEYS = re.compile(
    r"^[ \t]*(?:- )?(?:profileName|manifestVersion|versionNumber|major):", re.MULTILINE | re.IGNORECASE
)


class Package(NamedTuple):
    name: str  # Team-Name
    version: str
    enabled: bool = True


@dataclass
class ManifestReport(Bundle):
    """A manifest, with the other files of its package if it came in one."""

    kind = "manifest"

    name: str = ""
    version: str = ""
    dependencies: list[str] = field(default_factory=list)

    def facts(self) -> dict[str, Any]:
        own = {"name": self.name, "version": self.version, "dependencies": self.dependencies}
        return own | super().facts()

    def lines(self) -> Iterator[str]:
        yield f"Thunderstore package {self.name} {self.version}"
        yield from (f"needs {each}" for each in self.dependencies)
        yield from self.member_lines()


@dataclass
class ProfileReport(Bundle):
    kind = "profile"

    name: str | None = None
    mods: list[Package] = field(default_factory=list)
    unread_mods: int = 0  # lines of a pasted list that have a version, in a form that we cannot read

    def facts(self) -> dict[str, Any]:
        return {"name": self.name, "mods": [each._asdict() for each in self.mods]} | super().facts()

    def lines(self) -> Iterator[str]:
        enabled = sum(each.enabled for each in self.mods)
        named = f" {self.name}" if self.name else ""
        yield f"mod profile{named} with {count(len(self.mods), 'mod')}, {enabled} enabled"
        yield from (
            f"{each.name} {each.version}{'' if each.enabled else ' (disabled)'}" for each in self.mods
        )
        yield from self.member_lines()

    def outline(self) -> Iterator[str]:
        return super().outline() if self.files else self.lines()


def looks_like_manifest(head: str) -> bool:
    return head.lstrip().startswith(("{", "//", "/*")) and "version_number" in head.lower()


def read_manifest(text: str) -> ManifestReport:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(
            f"this manifest is cut short or no valid JSON: {error.msg}", line=error.lineno
        ) from None
    except (RecursionError, ValueError):
        raise BadInput("this manifest is nested too deeply, or holds an overlong number") from None
    name, version = _field(data, "name"), _field(data, "version_number")
    dependencies = _field(data, "dependencies") or []
    if not (isinstance(name, str) and isinstance(version, str)):
        raise BadInput('a manifest needs "name" and "version_number", both as text')
    if not (isinstance(dependencies, list) and all(isinstance(each, str) for each in dependencies)):
        raise BadInput('a manifest\'s "dependencies" must be a list such as ["Team-Name-1.2.3"]')
    report = ManifestReport(name=name, version=version, dependencies=dependencies)
    if not re.fullmatch(r"\d+\.\d+\.\d+", version):
        report.notes.append(f"Thunderstore wants a version of three numbers, not {version[:80]!r}")
    if not re.fullmatch(r"\w+", name, re.ASCII):
        report.notes.append(f"Thunderstore wants only letters, digits and '_' in a name, not {name[:80]!r}")
    return report


def looks_like_profile(head: str) -> bool:
    return bool(_PROFILE_KEYS.search(head))


def read_profile(text: str) -> ProfileReport:
    """`mods.yml` is a list of mods, and `export.r2x` a mapping that holds one."""
    data = load_yaml(text)
    listed = data if isinstance(data, list) else _field(data, "mods")
    if not isinstance(listed, list):
        raise BadInput("this profile has no list of mods; it may be cut short, so export it again")
    name = _field(data, "profileName")
    mods = [_package(each, place) for place, each in enumerate(listed, 1)]
    report = ProfileReport(name=None if name is None else str(name), mods=mods)
    loaders = [each.name for each in mods if "bepinexpack" in each.name.lower()]
    if loaders and not any("valheim" in each.lower() for each in loaders):
        report.notes.append(f"its loader is {loaders[0]}, so this seems to be another game's profile")
    return report


def _package(item: object, place: int) -> Package:
    name = _field(item, "name")
    version = _field(item, "versionNumber") or _field(item, "version")
    parts = [str(_field(version, part)) for part in ("major", "minor", "patch")]
    if not isinstance(name, str) or not all(part.isdecimal() for part in parts):
        raise BadInput(
            f"mod {place} of this profile lacks its name, or its version's major, minor or patch; "
            "the file may be cut short, so export it again"
        )
    return Package(name, ".".join(parts), str(_field(item, "enabled")).lower() != "false")


def looks_like_dependency_strings(head: str) -> bool:
    """A greeting or a bracket may surround them."""
    lines = [line for line in head.splitlines() if line.strip()]
    listing = sum(bool(_dependency_strings(line)) for line in lines)
    return 3 * listing >= len(lines) and 2 * listing > sum(bool(_VERSION.search(line)) for line in lines)


def read_dependency_strings(text: str) -> ProfileReport:
    """A pasted mod list, with `Team-Name-1.2.3` on lines of their own or between commas."""
    report = ProfileReport()
    for number, line in enumerate(text.splitlines(), 1):
        packages = _dependency_strings(line)
        report.mods += packages
        report.unread_mods += bool(not packages and _VERSION.search(line))
        if not packages and line.strip() and len(report.notes) < 20:
            report.notes.append(f"line {number} is left out, since it is not of the form Team-Name-1.2.3")
    return report


def _dependency_strings(line: str) -> list[Package]:
    """Nothing, unless the line holds nothing else."""
    packages = []
    for part in filter(str.strip, line.split(",")):
        if not (match := len(part) <= 300 and _DEPENDENCY_STRING.fullmatch(part)):
            return []
        packages.append(Package(match[1], match[2]))
    return packages


def _field(data: object, key: str) -> Any:
    """The exact key wins: real manifests hold both `name` and `Name`."""
    if not isinstance(data, Mapping):
        return None
    if key in data:
        return data[key]
    return next((value for name, value in data.items() if str(name).lower() == key.lower()), None)
