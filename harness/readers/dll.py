"""What a mod's DLL declares: its plugins, their dependencies and gates, and what it patches."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from harness.errors import BadInput
from harness.readers.dll_attributes import Attribute, EnumValue, TypeName, read_assembly
from harness.readers.jotunn_names import JOTUNN_LEVELS, JOTUNN_STRICTNESSES
from harness.readers.report import Report, count
from peers.frameworks.bepinex.load_order import Dependency, PluginInfo

_LEVELS = {int(number): name for name, number in JOTUNN_LEVELS.items()}
_STRICTNESSES = {int(number): name for name, number in JOTUNN_STRICTNESSES.items()}
_METHOD_KINDS = {1: "get_{}", 2: "set_{}", 3: ".ctor", 4: ".cctor"}
_SOFT_DEPENDENCY = 2
_HANDSHAKE = ("OnNewConnection", "RPC_PeerInfo", "SendPeerInfo", "RPC_ServerHandshake", "GetVersionString")
_ATTRIBUTES = (
    "BepInPlugin",
    "BepInDependency",
    "BepInIncompatibility",
    "BepInProcess",
    "NetworkCompatibility",
    "HarmonyPatch",
)


class DeclaredPlugin(NamedTuple):
    info: PluginInfo
    compatibility: tuple[str, str] | None  # Jotunn's level and strictness

    def to_json(self) -> dict[str, Any]:
        names = ("level", "strictness")
        compatibility = self.compatibility and dict(zip(names, self.compatibility, strict=True))
        return asdict(self.info) | {"network_compatibility": compatibility}


@dataclass
class DllReport(Report):
    kind = "dll"

    assembly: str
    build_id: str  # as Longhouse Core compares it
    plugins: list[DeclaredPlugin]
    patches: list[str]
    embeds_serversync: bool
    has_version_check: bool
    touches_handshake: bool
    coverage: dict[str, Any] | None = None
    coverage_text: str = ""

    def facts(self) -> dict[str, Any]:
        plugins = [each.to_json() for each in self.plugins]
        return (plugins[0] if plugins else {}) | {
            "assembly": self.assembly,
            "build_id": self.build_id,
            "plugins": plugins,
            "patches": self.patches,
            "serversync": self.embeds_serversync,
            "version_check": self.has_version_check,
            "coverage": self.coverage,
        }

    def lines(self) -> Iterator[str]:
        yield f"{'mod DLL' if self.plugins else '.NET library with no BepInEx plugin'}, build {self.build_id}"
        for info, compatibility in self.plugins:
            yield f"plugin {info} ({info.guid})"
            yield from (f"  {'needs' if each.hard else 'can use'} {each}" for each in info.dependencies)
            yield from (f"  is incompatible with {each}" for each in info.incompatibilities)
            if info.processes:
                yield f"  loads only in {', '.join(info.processes)}"
            if compatibility:
                yield "  network compatibility: {}, version strictness {}".format(*compatibility)
        if self.embeds_serversync:
            yield "embeds ServerSync; whether it requires the mod on every peer is unknown"
        if self.has_version_check:
            yield "seems to have its own version check (an RPC name ends in _VersionCheck)"
        yield f"patches {count(len(self.patches), 'method')} by attribute; patches made from code do not show"
        yield from (f"  {each}" for each in self.patches)
        yield from self.coverage_text.splitlines()


def read_dll(data: bytes) -> DllReport:
    assembly = read_assembly(data, _ATTRIBUTES)
    by_class: dict[str, list[Attribute]] = {}
    for attribute in assembly.attributes:
        by_class.setdefault(attribute.owner, []).append(attribute)
    try:
        plugins = [plugin for each in by_class.values() if (plugin := _plugin(each))]
    except (ValueError, LookupError, AttributeError):
        raise BadInput(
            "this DLL is damaged (a plugin's attributes make no sense); download it again"
        ) from None
    own = [each for owner, each in by_class.items() if not owner.startswith("ServerSync.")]
    return DllReport(
        assembly=assembly.name,
        build_id=assembly.module_version_id[:12],
        plugins=plugins,
        patches=sorted({target for each in own for target in _patch_targets(each)}),
        embeds_serversync="ServerSync" in assembly.namespaces or "ServerSync" in assembly.references,
        has_version_check="_VersionCheck".encode("utf-16-le") in assembly.string_literals,
        # By name, since a patch made from code or through a hook library has no attribute.
        touches_handshake=any(
            name.encode(each) in data for name in _HANDSHAKE for each in ("utf-8", "utf-16-le")
        ),
    )


def _plugin(attributes: Sequence[Attribute]) -> DeclaredPlugin | None:
    def arguments(name: str) -> list[tuple[Any, ...]]:
        return [each.arguments for each in attributes if each.name == name]

    if not arguments("BepInPlugin"):
        return None
    guid, name, version = (str(each or "") for each in arguments("BepInPlugin")[0])
    info = PluginInfo(
        guid,
        name,
        version,
        dependencies=tuple(_dependency(*each[:2]) for each in arguments("BepInDependency") if each),
        incompatibilities=tuple(str(each[0]) for each in arguments("BepInIncompatibility")),
        processes=tuple(str(each[0]) for each in arguments("BepInProcess")),
    )
    levels = [
        (_LEVELS[level.value], _STRICTNESSES[rule.value]) for level, rule in arguments("NetworkCompatibility")
    ]
    return DeclaredPlugin(info, levels[0] if levels else None)


def _dependency(guid: object, rule: object = None) -> Dependency:
    if isinstance(rule, EnumValue):
        return Dependency(str(guid), hard=rule.value != _SOFT_DEPENDENCY)
    return Dependency(str(guid), minimum=None if rule is None else str(rule))


def _patch_targets(attributes: Sequence[Attribute]) -> Iterator[str]:
    """A target can be spread over stacked attributes on the class and on the method."""
    by_method: dict[int | None, list[Attribute]] = {}
    for each in attributes:
        if each.name == "HarmonyPatch":
            by_method.setdefault(each.method, []).append(each)
    on_class = by_method.pop(None, [])
    for on_method in list(by_method.values()) or [[]]:
        inherited = {key: part for each in on_class for key, part in _target_parts(each.arguments).items()}
        stacked = [_target_parts(each.arguments) for each in on_method]
        # HarmonyX lets one method carry several whole targets.
        whole = [parts for parts in stacked if _spell_target(parts)]
        shared = {key: part for parts in stacked if parts not in whole for key, part in parts.items()}
        yield from filter(None, (_spell_target(inherited | shared | parts) for parts in whole or [{}]))


def _target_parts(arguments: Sequence[Any]) -> dict[str, str]:
    parts = {}
    names = [each for each in arguments if type(each) is str]
    if names:
        parts["method"] = names[-1]
    if len(names) == 2:
        parts["type"] = names[0].split(",")[0]
    for each in arguments:
        if isinstance(each, TypeName):
            parts["type"] = each
        elif isinstance(each, EnumValue) and each.enum == "MethodType":
            parts["form"] = _METHOD_KINDS.get(each.value, "{}")
    return parts


def _spell_target(target: dict[str, str]) -> str | None:
    form = target.get("form", "{}")
    if "type" not in target or ("{}" in form and "method" not in target):
        return None
    return f"{target['type']}.{form.format(target.get('method'))}"
