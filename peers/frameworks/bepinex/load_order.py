"""Which plugins BepInEx 5.4.23 loads, in what order, and what it logs about the rest."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from peers.frameworks.bepinex.collation import culture_key
from peers.frameworks.bepinex.version import Version

_LEGAL_GUID = re.compile(r"[A-Za-z0-9._-]+")


@dataclass(frozen=True, slots=True)
class Dependency:
    """A hard dependency must load first. A soft one only orders."""

    guid: str
    hard: bool = True
    minimum: str | None = None

    def __str__(self) -> str:
        return f"{self.guid} (v{self.minimum} or newer)" if self.minimum else self.guid


@dataclass(frozen=True, slots=True)
class PluginInfo:
    guid: str
    name: str
    version: str
    dependencies: Sequence[Dependency] = ()
    incompatibilities: Sequence[str] = ()
    processes: Sequence[str] = ()

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


@dataclass(frozen=True, slots=True)
class Skipped:
    plugin: PluginInfo
    level: str  # of the log line: Warning, Error or Fatal
    message: str


@dataclass(slots=True)
class LoadPlan:
    """`order` holds the very objects that were passed in."""

    order: list[PluginInfo] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    announcement: str = ""  # "3 plugins to load", which counts most skipped ones too

    def warn(self, plugin: PluginInfo, reason: str) -> None:
        self.skipped.append(Skipped(plugin, "Warning", f"Skipping [{plugin}] because {reason}"))

    def fail(self, plugin: PluginInfo, reason: str) -> None:
        self.skipped.append(Skipped(plugin, "Error", f"Could not load [{plugin}] because {reason}"))


def plan_load(plugins: Iterable[PluginInfo], process_name: str) -> LoadPlan:
    """`process_name` is `valheim` or `valheim_server`, with or without `.exe`."""
    plan = LoadPlan()
    well_formed = [plugin for plugin in plugins if _is_well_formed(plugin, plan)]
    plan.announcement = f"{len(well_formed)} plugin{'' if len(well_formed) == 1 else 's'} to load"
    present = _newest_that_fit(well_formed, process_name, plan)
    for plugin in list(present.values()):
        if rivals := [guid for guid in plugin.incompatibilities if guid in present]:
            del present[plugin.guid]
            plan.fail(plugin, f"it is incompatible with: {', '.join(rivals)}")
    ordered = _dependencies_first(present)
    if ordered is None:
        message = f"Cyclic Dependency: {' -> '.join(_a_cycle(present))}"
        plan.skipped += [Skipped(plugin, "Fatal", message) for plugin in present.values()]
    else:
        _load_the_satisfied(ordered, plan)
    return plan


def _is_well_formed(plugin: PluginInfo, plan: LoadPlan) -> bool:
    if not _LEGAL_GUID.fullmatch(plugin.guid):
        reason = f"its GUID [{plugin.guid}] is of an illegal format."
    elif Version.try_parse(plugin.version) is None:
        reason = "its version is invalid."
    else:
        return True
    plan.skipped.append(Skipped(plugin, "Warning", f"Skipping type [{plugin.name}] because {reason}"))
    return False


def _newest_that_fit(plugins: list[PluginInfo], process_name: str, plan: LoadPlan) -> dict[str, PluginInfo]:
    by_guid: dict[str, list[PluginInfo]] = {}
    for plugin in plugins:
        by_guid.setdefault(plugin.guid, []).append(plugin)
    process = process_name.lower().removesuffix(".exe")
    present: dict[str, PluginInfo] = {}
    for guid, copies in by_guid.items():
        for plugin in sorted(copies, key=lambda copy: Version.parse(copy.version), reverse=True):
            allowed = [name.lower().removesuffix(".exe") for name in plugin.processes]
            if guid in present:
                plan.warn(plugin, f"a newer version exists ({present[guid]})")
            elif allowed and process not in allowed:
                plan.warn(plugin, f"of process filters ({', '.join(plugin.processes)})")
            else:
                present[guid] = plugin
    return present


def _dependencies_first(present: dict[str, PluginInfo]) -> list[PluginInfo] | None:
    """Depth first from the sorted GUIDs, or None if there is a cycle."""
    finished: dict[str, PluginInfo] = {}
    # The path is the walk's stack: a long chain must not exhaust Python's.
    path = {"": iter(sorted(present, key=culture_key))}
    while path:
        visiting = next(reversed(path))
        guid = next(path[visiting], None)
        if guid is None:
            path.popitem()
            if visiting:
                finished[visiting] = present[visiting]
        elif guid in present and guid not in finished:
            if guid in path:
                return None
            path[guid] = iter([each.guid for each in present[guid].dependencies])
    return list(finished.values())


def _a_cycle(present: dict[str, PluginInfo]) -> list[str]:
    import networkx  # slow to import, and only a broken install gets here

    edges = [(guid, each.guid) for guid, plugin in present.items() for each in plugin.dependencies]
    cycle = networkx.find_cycle(networkx.DiGraph(edges))
    return [edge[0] for edge in cycle] + [cycle[0][0]]


def _load_the_satisfied(ordered: list[PluginInfo], plan: LoadPlan) -> None:
    versions: dict[str, Version] = {}
    failed: set[str] = set()
    for plugin in ordered:
        needed = [each for each in plugin.dependencies if each.hard]
        missing = [each for each in needed if not _is_met(each, versions.get(each.guid))]
        versions[plugin.guid] = Version.parse(plugin.version)
        if any(each.guid in failed and each not in missing for each in needed):
            plan.warn(plugin, "it has a dependency that was not loaded. See previous errors for details.")
            failed.add(plugin.guid)
        elif missing:
            plan.fail(plugin, f"it has missing dependencies: {', '.join(map(str, missing))}")
            failed.add(plugin.guid)
        else:
            plan.order.append(plugin)


def _is_met(dependency: Dependency, found: Version | None) -> bool:
    minimum = Version.try_parse(dependency.minimum or "")
    return found is not None and (minimum is None or found >= minimum)
