"""What a .cfg file says, and what the game makes of it."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from harness.readers.report import Report, count, some
from peers.frameworks.bepinex.cfg_text import CfgSetting, CfgText, name_fault, parse_cfg
from peers.frameworks.bepinex.cfg_values import (
    INTEGER_RANGES,
    read_bool,
    read_float,
    read_int,
    read_string,
    spell,
)

Value = bool | int | float | str

_REALS = ("Single", "Double", "Decimal")
_WRITTEN_BY_BEPINEX = re.compile(r"^[ \t]*(?:# Setting type:|## Plugin GUID:)", re.MULTILINE | re.IGNORECASE)
_SECTION = re.compile(r"\[[^\[\]]{1,200}\]")
_TRAILING_COMMENT = re.compile(r"\s(?:#|;|//)")
_DECIMAL_COMMA = re.compile(r"[+-]?[0-9]{1,9},[0-9]{1,9}")
_MOST_LISTED = 20


@dataclass(slots=True)
class Entry:
    """`value` is what the game ends up with; `text` is what the file says."""

    section: str
    key: str
    text: str
    value: Value
    line: int
    type: str | None = None
    default: Value | None = None
    range: tuple[float, float] | None = None
    synced: bool | None = None  # only ServerSync mods say, and only by custom
    problem: str | None = None

    @property
    def name(self) -> str:
        return f"{self.section}.{self.key}"

    @property
    def changed(self) -> bool:
        return self.default is not None and str(self.value) != str(self.default)

    @property
    def bindable_default(self) -> Value:
        """The default in a type that an emulated setting can have. For .NET's other types, that is text."""
        if self.type in ("Boolean", "Int32", "Single") and not isinstance(self.default, str | None):
            return self.default if math.isfinite(self.default) else 0.0
        return "" if self.default is None else str(self.default)

    @property
    def is_bindable(self) -> bool:
        return len(self.name) <= 200 and not (
            name_fault(self.section) or name_fault(self.name.rpartition(".")[2]) or name_fault(self.key)
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "section": self.section,
            "key": self.key,
            "value": _jsonable(self.value),
            "text": self.text,
            "type": self.type,
            "default": _jsonable(self.default),
            "range": self.range and [_jsonable(each) for each in self.range],
            "changed": self.changed,
            "synced": self.synced,
            "problem": self.problem,
            "line": self.line,
        }


@dataclass
class ConfigReport(Report):
    kind = "config"

    plugin: str | None
    version: str | None
    guid: str | None
    written_by_bepinex: bool
    entries: list[Entry] = field(default_factory=list)
    entries_by_bepinex_rules: int = 0

    @property
    def orphans(self) -> list[Entry]:
        """Settings that no plugin bound when the file was last saved."""
        return [each for each in self.entries if each.type is None] if self.written_by_bepinex else []

    @property
    def sections(self) -> list[str]:
        return list(dict.fromkeys(each.section for each in self.entries))

    def synced_defaults(self) -> dict[tuple[str, str], Value]:
        return {
            (each.section, each.key): each.bindable_default
            for each in self.entries
            if each.synced and each.is_bindable
        }

    def facts(self) -> dict[str, Any]:
        return {
            "plugin": self.plugin,
            "version": self.version,
            "guid": self.guid,
            "written_by_bepinex": self.written_by_bepinex,
            "sections": self.sections,
            "entries": [each.to_json() for each in self.entries],
            "entries_by_bepinex_rules": self.entries_by_bepinex_rules,
            "orphans": [each.name for each in self.orphans],
        }

    def lines(self) -> Iterator[str]:
        yield f"config of {self.plugin} {self.version} ({self.guid})" if self.plugin else "config"
        yield from self.problems()
        synced = sum(bool(each.synced) for each in self.entries)
        marked = f", {synced} marked as synced" if synced else ""
        yield f"{count(len(self.entries), 'setting')} in {count(len(self.sections), 'section')}{marked}"
        changed = [each for each in self.entries if each.changed]
        if self.written_by_bepinex:
            yield f"{len(changed)} changed from the default"
        for each in changed:
            yield f"  {each.name} = {show(each.value)} (default {show(each.default)})"
        if self.orphans:
            yield f"not bound by any plugin at the last save: {some([each.name for each in self.orphans])}"

    def problems(self) -> Iterator[str]:
        for each in self.entries:
            if each.problem:
                yield f"line {each.line}: {each.name.removeprefix('.')}: {each.problem}"


def show(value: object) -> str:
    text = spell(value)
    return (text if len(text) <= 120 else text[:120] + "...") or "(empty)"


def is_bepinex_config(head: str) -> bool:
    return bool(_WRITTEN_BY_BEPINEX.search(head))


def looks_like_ini(head: str) -> bool:
    lines = [line for line in map(str.strip, head.splitlines()) if line and line[0] not in "#;"]
    settings = sum("=" in line for line in lines)
    sections = sum(bool(_SECTION.fullmatch(line)) for line in lines)
    if lines and all(re.match(r"\w[\w ]* = ", line) for line in lines):  # pasted without their section
        return True
    return bool(settings and sections) and settings + sections >= 0.7 * len(lines)


def read_config(text: str) -> ConfigReport:
    parsed = parse_cfg(text)
    settings = parsed.effective()
    by_bepinex = parsed.plugin_guid is not None or any(each.type for each in parsed.settings)
    report = ConfigReport(parsed.plugin_name, parsed.plugin_version, parsed.plugin_guid, by_bepinex)
    report.entries_by_bepinex_rules = len(settings)
    described = {(each.section, each.key): each for each in parsed.settings if each.type}
    for name, setting in settings.items():
        if by_bepinex or not setting.key.startswith(";"):
            report.entries.append(_entry(setting, described.get(name, setting)))
    if by_bepinex:
        _flag_misplaced(report)
        report.notes += list(_structural_notes(parsed))[:_MOST_LISTED]
    else:
        report.notes.append("BepInEx did not write this file, so it gives no types or defaults")
        if extra := len(settings) - len(report.entries):
            report.notes.append(
                f"';' starts no comment for BepInEx, which would find {len(settings)} settings: "
                f"there is an '=' in {count(extra, 'comment')}"
            )
    return report


def _entry(setting: CfgSetting, described: CfgSetting) -> Entry:
    entry = Entry(setting.section, setting.key, setting.value, setting.value, setting.line, described.type)
    description = " ".join(described.description).lower()
    if "synced with server]" in description:
        entry.synced = "[not synced with server]" not in description
    entry.range = _limits(described)
    try:
        entry.default = None if described.default is None else _read(described.default, described)
    except ValueError:
        entry.default = described.default
    try:
        entry.value = _read(setting.value, described)
    except ValueError:
        entry.value = setting.value if entry.default is None else entry.default
        entry.problem = (
            f"{setting.value[:80]!r} is no valid {entry.type}, so the game uses the default, "
            f"{show(entry.value)}; {_remedy(setting.value, described)}"
        )
    else:
        _apply_limits(entry, described)
    return entry


def _read(text: str, described: CfgSetting) -> Value:
    kind = described.type or ""
    if kind == "Boolean":
        return read_bool(text)
    if kind in INTEGER_RANGES:
        return read_int(text, kind)
    if kind in _REALS:
        value = read_float(text, kind)
        return float(f"{value:.7g}") if kind == "Single" else value
    if kind == "String":
        return read_string(text)
    if described.choices and kind != "KeyboardShortcut" and not re.fullmatch(r"[+-]?[0-9]+", text):
        names = {each.lower(): each for each in described.choices}
        chosen = [names.get(each.strip().lower(), "") for each in text.split(",")]
        if not all(chosen):
            raise ValueError(text)
        return ", ".join(sorted(set(chosen), key=described.choices.index))
    return text


def _limits(described: CfgSetting) -> tuple[float, float] | None:
    """BepInEx writes a range in the player's locale, so here a comma is a decimal point."""
    read = int if described.type in INTEGER_RANGES else float
    try:
        lowest, highest = (
            read(each.replace(",", ".").replace("\u2212", "-")) for each in described.range or ()
        )
    except ValueError:
        return None
    return lowest, highest


def _apply_limits(entry: Entry, described: CfgSetting) -> None:
    problems = []
    value = entry.value
    may_be_real = entry.type is None and _DECIMAL_COMMA.fullmatch(entry.text)
    if may_be_real or (entry.type in _REALS and "," in entry.text):
        read = int(entry.text.replace(",", "")) if may_be_real else value
        problems.append(
            ("if this is a number, " if may_be_real else "")
            + f"the game reads {entry.text[:80]} as {show(read)}, since a comma separates thousands; "
            "write decimals with a dot"
        )
    if entry.range and isinstance(value, int | float) and not entry.range[0] <= value <= entry.range[1]:
        entry.value = entry.range[1] if value > entry.range[1] else entry.range[0]
        limits = " to ".join(map(show, entry.range))
        problems.append(f"{show(value)} is outside {limits}, so the game uses {show(entry.value)}")
    elif isinstance(value, float) and math.isnan(value):
        problems.append("NaN reaches the mod, since the setting has no range")
    elif (choices := described.choices) and entry.type in ("String", *INTEGER_RANGES):
        # The list is written with commas, so a choice that holds one cannot be told apart.
        is_listed = str(value) in choices or "," in str(value)
        if not is_listed:
            entry.value = int(choices[0]) if isinstance(value, int) and choices[0].isdecimal() else choices[0]
            problems.append(f"{show(value)} is not among the choices, so the game uses {choices[0]}")
    entry.problem = "; ".join(problems) or None


def _remedy(text: str, described: CfgSetting) -> str:
    if _TRAILING_COMMENT.search(text):
        return "put the comment on a line of its own"
    if text[:1] in ("'", '"'):
        return "leave out the quotes"
    if described.type == "Boolean":
        return "write true or false"
    if described.type in INTEGER_RANGES:
        return "write a whole number from {} to {}".format(*INTEGER_RANGES[described.type or ""])
    if described.type in _REALS:
        return "write a plain number, such as 0.25"
    return f"write one of {some(described.choices or ())}"


def _flag_misplaced(report: ConfigReport) -> None:
    bound = {each.name.lower(): each for each in report.entries if each.type}
    for orphan in report.orphans:
        if twin := bound.get(orphan.name.lower()):
            orphan.problem = f"names are case-sensitive, so the game ignores this and reads {twin.name}"
        elif orphan.key.startswith((";", "//")):
            orphan.problem = "only '#' starts a comment, so the game keeps this line as a setting"


def _structural_notes(parsed: CfgText) -> Iterator[str]:
    last = parsed.effective()
    for each in parsed.settings:
        for name in (each.section, each.key):
            if fault := name_fault(name):
                yield f"line {each.line}: the name {name[:80]!r} {fault}, so BepInEx throws and the mod fails"
        if (winner := last[each.section, each.key]) is not each:
            yield f"line {each.line}: {each.name} is set again on line {winner.line}, which wins"
    for number, line in parsed.ignored_lines:
        yield f"line {number}: the game ignores {line[:80]!r}, which is no section, comment or setting"
    if parsed.ends_in_comments:
        yield "the file ends in a setting's comments, so it seems to be cut short"


def _jsonable(value: object) -> object:
    return spell(value) if isinstance(value, float) and not math.isfinite(value) else value
