"""One peer's install, pieced together from its logs, DLLs, mod lists and configs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any

from harness.importers.grouping import File, PeerFiles, telling_run
from harness.readers.config_report import ConfigReport
from harness.readers.dll import DeclaredPlugin, DllReport
from harness.readers.game_lists import PlayerListReport
from harness.readers.logs import LogReport, Run
from harness.readers.mod_lists import ManifestReport, ProfileReport
from harness.readers.report import Bundle, count
from peers.frameworks import Jotunn
from peers.frameworks.bepinex.load_order import plan_load
from peers.frameworks.bepinex.version import Version

FRAMEWORK_KEYS = {"jotunn": "jotunn", "longhouse": "core"}  # by gate
_NOT_PLUGINS = re.compile("bepinexpack|hookgenpatcher|r2modman", re.IGNORECASE)
_LOADERS_CONFIGS = ("bepinex.cfg", "doorstop_config.ini")


def mod_key(name: str) -> str:
    """What `Deep Chests`, `Deep_Chests` and `DeepChests` have in common."""
    key = re.sub(r"[\W_]+", "", name.lower()) or name
    return FRAMEWORK_KEYS["longhouse"] if key == "longhousecore" else key  # its package, and its plugin


@dataclass(frozen=True)
class Gate:
    """How a mod keeps peers out, as far as the files show."""

    jotunn: tuple[str, str] | None = None  # level and strictness
    serversync: bool = False
    required: bool | None = None  # ServerSync's flag
    version_check: bool = False
    longhouse: bool = False


@dataclass
class InstalledMod:
    name: str
    version: str
    evidence: str  # log, dll, package or config: the best source of its name and version
    guid: str | None = None
    gate: Gate = Gate()
    minimum: str | None = None  # of ServerSync, if it is not the mod's own version
    build_id: str | None = None
    declared: DeclaredPlugin | None = None
    dll: DllReport | None = None
    config: ConfigReport | None = None
    settings: ConfigReport | None = None  # any peer's config of this mod, for its keys and defaults

    @property
    def key(self) -> str:
        return mod_key(self.name)

    def depends_on(self, guid: str) -> bool:
        return self.declared is not None and any(
            each.guid == guid for each in self.declared.info.dependencies
        )

    def amend_gate(self, **changes: Any) -> None:
        self.gate = replace(self.gate, **changes)


@dataclass
class Install:
    is_server: bool
    is_host: bool = False
    mods: dict[str, InstalledMod] = field(default_factory=dict)  # by key
    aliases: dict[str, str] = field(default_factory=dict)  # keys, by the other names that gates log
    log: LogReport | None = None
    run: Run | None = None
    game: str | None = None
    network_version: int | None = None
    lists: dict[str, list[str]] = field(default_factory=dict)  # admin, banned, permitted
    read: list[str] = field(default_factory=list)  # in words that hold no file name
    doubts: list[str] = field(default_factory=list)  # why there may be more mods than these
    not_loaded: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)  # each file's name, and why
    notes: list[str] = field(default_factory=list)  # these may name files too

    @property
    def unreadable_doubt(self) -> str:
        return f"{count(len(self.unreadable), 'file')} could not be read"

    def add(self, name: str, version: str, evidence: str) -> InstalledMod:
        known = version if Version.try_parse(version) else "1.0.0"
        return self.mods.setdefault(mod_key(name), InstalledMod(name, known, evidence))

    def find(self, name: str) -> InstalledMod | None:
        """By name or GUID. Frameworks log either, and GUIDs tend to end in the name."""
        by_guid = next((each for each in self.mods.values() if each.guid == name), None)
        keys = (mod_key(name), mod_key(name.rpartition(".")[2]), self.aliases.get(name))
        return by_guid or next((self.mods[each] for each in keys if each in self.mods), None)


def read_install(peer: PeerFiles, is_host: bool = False) -> Install:
    """A log says what really loaded, so it comes first; then DLLs, mod lists and configs."""
    install = Install(peer.is_server, is_host)
    _take_logs(install, peer.logs)
    is_settled = bool(install.run and install.run.lists_every_plugin)
    has_list = any(isinstance(each.report, ProfileReport) for each in peer.files)
    has_folder = _has_plugin_folder(peer.files)
    is_whole = is_settled or has_list or has_folder
    # Beside a log or a longer mod list, a few DLLs may not be all, so their dependencies prove nothing.
    lists_more = any(not _NOT_PLUGINS.search(name) for name, _ in _listed_without_dll(peer.files))
    _take_dlls(install, peer.files, is_settled, is_all=has_folder and not (is_settled or lists_more))
    _take_packages(install, peer.files, is_settled, with_dependencies=not is_whole)
    _take_configs(install, peer.files, may_add=not is_whole)
    for report in (each.report for each in peer.files):
        if isinstance(report, PlayerListReport) and report.purpose:
            install.lists[report.purpose] = [each.removeprefix("Steam_") for each in report.ids]
            install.read.append(f"a list of {count(len(report.ids), f'{report.purpose} player')}")
        if isinstance(report, Bundle):
            install.notes += report.notes
            install.unreadable += [f"{path} could not be read: {why}" for path, why in report.unreadable]
        if isinstance(report, ProfileReport) and report.unread_mods and not is_settled:
            install.doubts.append(f"{count(report.unread_mods, 'line')} of its mod list could not be read")
    if install.unreadable:
        install.doubts.append(install.unreadable_doubt)
    if not is_whole and (install.mods or install.run or _may_hide_mods(peer.files)):
        install.doubts.append("no file lists all of its mods")
    return install


def _may_hide_mods(files: Sequence[File]) -> bool:
    """A mod's config, or a folder of nothing but unknown files, is no proof of an unmodded game."""
    configs = [each.place[-1].lower() for each in files if isinstance(each.report, ConfigReport)]
    bundles = [each.report for each in files if isinstance(each.report, Bundle)]
    is_unread = len(bundles) == len(files) and any(each.ignored for each in bundles)
    return is_unread or any(name not in _LOADERS_CONFIGS for name in configs)


def _take_logs(install: Install, logs: Sequence[LogReport]) -> None:
    if not logs:
        return

    def worth(log: LogReport) -> tuple[bool, bool, int]:
        run = telling_run(log)
        return any(each.outcome == "refused" for each in run.joins), run.game is not None, len(run.joins)

    install.log = max(logs, key=worth)
    run = install.run = telling_run(install.log)
    install.is_host |= install.is_server and run.role in ("host", "solo")
    install.game, install.network_version = run.game, run.network_version
    which = f", from the run at line {run.line} of {len(install.log.runs)} runs" * (len(install.log.runs) > 1)
    others = f"; {count(len(logs) - 1, 'other log')} with less to tell" * (len(logs) > 1)
    install.read.append(
        f"a log with {count(len(run.plugins), 'plugin')} and {count(len(run.joins), 'join')}{which}{others}"
    )
    for name, version in run.plugins:
        install.add(name, version, "log").guid = run.guids.get(name)
    install.not_loaded += [f"{name} {version}, because {why}" for (name, version), why in run.skipped]


def _plugin_dlls(files: Sequence[File]) -> list[tuple[File, DllReport]]:
    """BepInEx loads only `*.dll` under `plugins`. Mod managers switch a mod off by renaming it."""
    dlls = [(each, each.report) for each in files if isinstance(each.report, DllReport)]
    has_folder = any("plugins" in map(str.lower, each.place) for each, _ in dlls if not each.is_loose)

    def is_loaded(file: File) -> bool:
        in_place = not has_folder or "plugins" in map(str.lower, file.place)
        return file.is_loose or (in_place and PurePosixPath(file.place[-1].lower()).suffix == ".dll")

    return [(file, dll) for file, dll in dlls if dll.plugins and is_loaded(file)]


def _has_plugin_folder(files: Sequence[File]) -> bool:
    """Unlike single DLLs and package zips, a folder of DLLs is taken for the whole install."""
    packages = [each.place for each in files if each.is_loose and isinstance(each.report, ManifestReport)]
    in_folders = [file.place for file, _ in _plugin_dlls(files) if not file.is_loose]
    return any(all(place[: len(each)] != each for each in packages) for place in in_folders)


def _take_dlls(install: Install, files: Sequence[File], is_settled: bool, is_all: bool) -> None:
    found = {id(each.info): (each, dll) for _, dll in _plugin_dlls(files) for each in dll.plugins}
    if not found:
        return
    install.read.append(f"the DLLs of {count(len(found), 'plugin')}")
    infos = [each.info for each, _ in found.values()]
    if is_all:
        plan = plan_load(infos, "valheim_server" if install.is_server and not install.is_host else "valheim")
        install.not_loaded += [each.message for each in plan.skipped]
        infos = plan.order
    for info in sorted(infos, key=lambda each: Version.try_parse(each.version) or ()):
        declared, dll = found[id(info)]
        if is_settled and mod_key(info.name) not in install.mods:
            continue
        mod = install.add(info.name, info.version, "dll")
        if mod.evidence == "dll":
            mod.version = info.version
        mod.guid, mod.declared, mod.dll = info.guid, declared, dll
        mod.build_id = dll.build_id if info.version == mod.version else None
        level = declared.compatibility or ("NotEnforced", "None")
        mod.gate = Gate(
            jotunn=level if mod.depends_on(Jotunn.guid) else None,
            serversync=dll.embeds_serversync,
            version_check=dll.has_version_check,
        )


def _listed_without_dll(files: Sequence[File]) -> list[tuple[str, str]]:
    """The name and version of each enabled package in a mod list whose own folder is not among the files."""
    folders = {part.lower() for file in files if isinstance(file.report, DllReport) for part in file.place}
    listed = (mod for file in files if isinstance(file.report, ProfileReport) for mod in file.report.mods)
    absent = (each for each in listed if each.enabled and each.name.lower() not in folders)
    return [(each.name.rpartition("-")[2], each.version) for each in absent]


def _take_packages(
    install: Install, files: Sequence[File], is_settled: bool, with_dependencies: bool
) -> None:
    """A package counts only where its own DLL is not."""
    dll_places = [file.place for file in files if isinstance(file.report, DllReport)]
    packages = _listed_without_dll(files)
    manifests = 0
    for file in files:
        if isinstance(report := file.report, ProfileReport):
            install.read.append(f"a list of {count(len(report.mods), 'mod')}")
        elif isinstance(report, ManifestReport):
            folder = file.place if report.files else file.place[:-1]
            if not any(place[: len(folder)] == folder for place in dll_places):
                manifests += 1
                packages.append((report.name, report.version))
            needs = (each.rsplit("-", 2) for each in report.dependencies if with_dependencies)
            packages += [(parts[1], parts[2]) for parts in needs if len(parts) == 3]
    install.read += [count(manifests, "manifest")] if manifests else []
    packages = [each for each in packages if not _NOT_PLUGINS.search(each[0])]
    if not is_settled:
        for name, version in packages:
            install.add(name, version, "package")
    elif strangers := sum(mod_key(name) not in install.mods for name, _ in packages):
        install.read[-1] += f" ({strangers} left out: the log shows no plugin of that name)"


def _take_configs(install: Install, files: Sequence[File], may_add: bool) -> None:
    """A config outlives its mod, so it shows an install only when nothing else does."""
    configs = [(each.report, each.place[-1]) for each in files if isinstance(each.report, ConfigReport)]
    used = 0
    for config, file_name in configs:
        # Without a header, the file's name is the GUID.
        mod = install.find(config.guid or PurePosixPath(file_name).stem) or install.find(config.plugin or "")
        if mod is None and may_add and config.plugin and config.guid:
            mod = install.add(config.plugin, config.version or "", "config")
        if mod:
            used += 1
            mod.config, mod.settings, mod.guid = config, config, mod.guid or config.guid
            if any(each.synced for each in config.entries) and not mod.gate.jotunn:
                mod.amend_gate(serversync=True)
    if configs:
        spare = f" ({len(configs) - used} of no loaded mod)" * (used < len(configs))
        install.read.append(count(len(configs), "config") + spare)


def pool_knowledge(installs: Iterable[Install]) -> None:
    """What one peer's files show of a mod's identity and gate is taken to hold for its other copies."""
    copies: dict[str, list[InstalledMod]] = {}
    for install in installs:
        for mod in install.mods.values():
            copies.setdefault(mod.key, []).append(mod)
    for same in copies.values():
        best = min(same, key=lambda each: ("dll", "log", "config", "package").index(each.evidence))
        gates = [each.gate for each in same]
        pooled = Gate(
            jotunn=next((each.jotunn for each in gates if each.jotunn), None),
            serversync=any(each.serversync for each in gates),
            required=next((each.required for each in gates if each.required is not None), None),
            version_check=any(each.version_check for each in gates),
            longhouse=any(each.longhouse for each in gates),
        )
        guid = next((each.guid for each in same if each.guid), None)
        for mod in same:
            mod.name, mod.guid = best.name, mod.guid or guid
            mod.settings = mod.settings or next((each.settings for each in same if each.settings), None)
            mod.gate = (
                replace(mod.gate, required=pooled.required, longhouse=pooled.longhouse) if mod.dll else pooled
            )
