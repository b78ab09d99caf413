"""Stand-ins: mods known only from a report's files, with an identity, a gate and synced settings."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar

from harness.arguments.kinds import FLAG, NAME, SCALAR, TEXT, choice, mapping_of, record, shown
from harness.arguments.parameters import Kind, Parameter, Parameters
from harness.errors import BadInput
from harness.readers.jotunn_names import JOTUNN_LEVELS, JOTUNN_STRICTNESSES
from peers.frameworks import (
    ConfigSync,
    Dependency,
    Jotunn,
    Longhouse,
    Mod,
    NetworkCompatibility,
    Version,
    VersionHandshake,
)
from peers.frameworks.bepinex.cfg_text import name_fault
from peers.frameworks.bepinex.cfg_values import INTEGER_RANGES

Defaults = Mapping[tuple[str, str], bool | int | float | str]


def _version(value: Any, stage: Any) -> str:
    text: str = TEXT.convert(value, stage)
    if not Version.try_parse(text):
        raise BadInput(f"{shown(value)} is not two to four numbers with dots, such as 1.2.0")
    return text


def _required(value: Any, stage: Any) -> bool:
    return str(value).lower() != "unknown" and bool(FLAG.convert(value, stage))


VERSION = Kind("a version", TEXT.schema, _version)
_REQUIRED = Kind("true, false or unknown", {"anyOf": [FLAG.schema, {"const": "unknown"}]}, _required)
_JOTUNN = Parameters(
    level=Parameter(choice("compatibility level", JOTUNN_LEVELS), "NotEnforced"),
    strictness=Parameter(choice("version strictness", JOTUNN_STRICTNESSES), "None"),
)
_SERVERSYNC = Parameters(required=Parameter(_REQUIRED, False), minimum=Parameter(VERSION, None))
STAND_IN = record(
    "a stand-in",
    Parameters(
        guid=Parameter(NAME, None),
        jotunn=Parameter(record("jotunn", _JOTUNN), None),
        serversync=Parameter(record("serversync", _SERVERSYNC), None),
        version_check=Parameter(FLAG, False),
        longhouse=Parameter(FLAG, False),
        synced=Parameter(mapping_of(SCALAR, "defaults by Section.Key"), None),
    ),
)


class StandIn(Mod):
    """Does nothing in the game. The real frameworks run its gate and sync its settings."""

    fields: ClassVar[Mapping[str, Any]]
    defaults: ClassVar[Defaults]

    def awake(self) -> None:
        fields = self.fields
        by_jotunn = "jotunn" in fields and "serversync" not in fields
        settings = [
            self.config.bind(*name, default, admin_only=by_jotunn) for name, default in self.defaults.items()
        ]
        if "serversync" in fields:
            sync = ConfigSync(self, **fields["serversync"])
            for setting in settings:
                sync.add_config_entry(setting)
        if fields.get("version_check"):
            VersionHandshake(self, dll_hash=self.build_id or None)
        if fields.get("longhouse"):
            Longhouse.register(self)


def stand_in_id(name: str) -> str:
    """Its name as an id, which is also a legal GUID."""
    plain = re.sub(r"[^a-z0-9._-]", "", name.lower())
    return (
        plain
        if name.isascii() and plain
        else f"{plain}-{name.encode(errors='replace').hex()[:40]}".lstrip("-")
    )


def stand_in_mod(name: str, fields: Mapping[str, Any], from_file: Defaults) -> type[Mod]:
    """`from_file` holds the synced settings that its `config_file` shows."""
    defaults = dict(from_file) | dict(_setting(*each) for each in fields.get("synced", {}).items())
    if fields.get("synced") and not ("jotunn" in fields or "serversync" in fields or fields.get("longhouse")):
        raise BadInput(f"{name} has `synced` settings, so it needs `jotunn`, `serversync` or `longhouse` too")
    if not re.fullmatch(r"[A-Za-z0-9._-]+", guid := fields.get("guid", stand_in_id(name))):
        raise BadInput(f"BepInEx would skip the GUID {shown(guid)}; use letters, digits, '.', '_' and '-'")
    jotunn = fields.get("jotunn", {})
    members = {
        "name": name,
        "id": stand_in_id(name),
        "guid": guid,
        "fields": fields,
        "defaults": defaults,
        "dependencies": [
            Dependency(mod.guid)
            for mod, used in ((Jotunn, "jotunn" in fields), (Longhouse, fields.get("longhouse")))
            if used
        ],
        "network_compatibility": NetworkCompatibility(
            JOTUNN_LEVELS[jotunn.get("level", "NotEnforced")],
            JOTUNN_STRICTNESSES[jotunn.get("strictness", "None")],
        ),
    }
    return type("StandIn", (StandIn,), members)


def _setting(name: str, default: Any) -> tuple[tuple[str, str], bool | int | float | str]:
    section, _, key = name.rpartition(".")
    if fault := name_fault(section) or name_fault(key):
        raise BadInput(f"the setting name {shown(name)} {fault}, which BepInEx does not allow")
    kind = next(each for each in (bool, int, float, str) if isinstance(default, each))
    lowest, highest = INTEGER_RANGES["Int32"]
    return (section, key), str(default) if kind is int and not lowest <= default <= highest else kind(default)
