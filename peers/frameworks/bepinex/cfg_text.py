"""The text of a BepInEx .cfg file: reading it by BepInEx's rules, writing it, and editing one value."""

import codecs
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from peers.frameworks.bepinex.collation import culture_key

_LINE_BREAK = re.compile(r"\r\n|\r|\n")
_ILLEGAL_IN_NAME = re.compile(r"[=\r\n\t\\\"'\[\]]")
_CREATED_BY = "## Settings file was created by plugin "
_GUID = "## Plugin GUID: "
_TYPE = "# Setting type:"
_DEFAULT = "# Default value:"
_RANGE = "# Acceptable value range: From "
_CHOICES = "# Acceptable values:"
_FLAGS = "# Multiple values can be set at the same time"


@dataclass(slots=True)
class CfgSetting:
    """One `key = value` line, and what the comments above it say. Values are as spelt in the file."""

    section: str = ""
    key: str = ""
    value: str = ""
    line: int = 0
    description: list[str] = field(default_factory=list)
    type: str | None = None
    default: str | None = None
    range: tuple[str, str] | None = None
    choices: tuple[str, ...] | None = None
    is_flags: bool = False

    @property
    def name(self) -> str:
        return f"{self.section}.{self.key}"


@dataclass(slots=True)
class CfgText:
    plugin_name: str | None = None
    plugin_version: str | None = None
    plugin_guid: str | None = None
    settings: list[CfgSetting] = field(default_factory=list)  # in file order, duplicates too
    ignored_lines: list[tuple[int, str]] = field(default_factory=list)
    ends_in_comments: bool = False  # of a setting that never came

    def effective(self) -> dict[tuple[str, str], CfgSetting]:
        """The settings by (section, key). The last duplicate wins."""
        return {(each.section, each.key): each for each in self.settings}


def decode_cfg(data: bytes) -> str:
    """Decode as .NET does: a byte order mark decides, and without one bad UTF-8 becomes U+FFFD."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    return data.decode("utf-8-sig", "replace")


def name_fault(name: str) -> str | None:
    """Why BepInEx throws on this section or key name, if it does."""
    if name != name.strip():
        return "starts or ends with a space"
    if illegal := _ILLEGAL_IN_NAME.search(name):
        return f"contains {illegal[0]!r}"
    return None


def parse_cfg(text: str) -> CfgText:
    """Never fails. Names that BepInEx would throw on are kept: see `name_fault`."""
    parsed = CfgText()
    section = ""
    pending = CfgSetting()
    for number, raw in enumerate(_LINE_BREAK.split(text.removeprefix("\ufeff")), 1):
        line = raw.strip()
        if line.startswith(_CREATED_BY):
            name, found, version = line.removeprefix(_CREATED_BY).rpartition(" v")
            parsed.plugin_name, parsed.plugin_version = (name, version) if found else (version, None)
        elif line.startswith(_GUID):
            parsed.plugin_guid = line.removeprefix(_GUID)
        elif line.startswith("#"):
            _read_comment(line, pending)
        elif line.startswith("[") and line.endswith("]"):
            section = line[1:-1]
            pending = CfgSetting()
        elif "=" in line:
            key, _, value = line.partition("=")
            pending.section, pending.key, pending.value = section, key.strip(), value.strip()
            pending.line = number
            parsed.settings.append(pending)
            pending = CfgSetting()
        elif line:
            parsed.ignored_lines.append((number, line))
    parsed.ends_in_comments = bool(pending.type or pending.description)
    return parsed


def _read_comment(line: str, setting: CfgSetting) -> None:
    if line.startswith("##"):
        setting.description.append(line[2:].strip())
    elif line.startswith(_TYPE):
        setting.type = line.removeprefix(_TYPE).strip()
    elif line.startswith(_DEFAULT):
        setting.default = line.removeprefix(_DEFAULT).strip()
    elif line.startswith(_RANGE):
        lowest, found, highest = line.removeprefix(_RANGE).partition(" to ")
        setting.range = (lowest, highest) if found else None
    elif line.startswith(_CHOICES):
        setting.choices = tuple(each.strip() for each in line.removeprefix(_CHOICES).split(", "))
    elif line.startswith(_FLAGS):
        setting.is_flags = True


def format_header(plugin_name: str, plugin_version: str, plugin_guid: str) -> str:
    return f"{_CREATED_BY}{plugin_name} v{plugin_version}\n{_GUID}{plugin_guid}\n\n"


def format_comments(
    description: str,
    type_name: str,
    default: str,
    limits: tuple[str, str] | None = None,
    choices: Sequence[str] | None = None,
    is_flags: bool = False,
) -> str:
    """The lines that stand above a bound setting."""
    lines = [f"## {line}" for line in _LINE_BREAK.split(description)] if description else []
    lines += [f"{_TYPE} {type_name}", f"{_DEFAULT} {default}"]
    if limits:
        lines.append(f"{_RANGE}{limits[0]} to {limits[1]}")
    elif choices:
        lines.append(f"{_CHOICES} {', '.join(choices)}")
    if is_flags:
        lines.append(f"{_FLAGS} by separating them with , (e.g. Debug, Warning)")
    return "\n".join(lines) + "\n"


def format_cfg(header: str, settings: Iterable[tuple[str, str, str, str]]) -> str:
    """A whole file from (section, key, value, comments): sections sorted, keys in the order given."""
    sections: dict[str, list[str]] = {}
    for section, key, value, comments in settings:
        sections.setdefault(section, []).append(f"\n{comments}{key} = {value}\n")
    ordered = sorted(sections, key=culture_key)
    return header + "".join(f"[{section}]\n{''.join(sections[section])}\n" for section in ordered)


def set_cfg_value(text: str, section: str, key: str, value_text: str) -> str:
    """`text` with one value changed or added, as a person would edit it. Other lines stay."""
    for name in (section, key):
        if fault := name_fault(name):
            raise ValueError(f"the setting name {name!r} {fault}, which BepInEx does not allow")
    if _LINE_BREAK.search(value_text):
        raise ValueError(f"the value of {section}.{key} has a line break; write it as \\n")
    newline = "\r\n" if "\r\n" in text else "\n"
    lines = _LINE_BREAK.split(text)
    edited = f"{key} = {value_text}"
    in_section = [each for each in parse_cfg(text).settings if each.section == section]
    if same_key := [each for each in in_section if each.key == key]:
        lines[same_key[-1].line - 1] = edited
    elif in_section:
        lines.insert(in_section[-1].line, edited)
    else:
        lines += [f"[{section}]", edited, ""]
    return newline.join(lines)
