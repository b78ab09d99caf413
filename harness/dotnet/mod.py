"""Turns each BepInEx plugin of a built assembly into a `Mod` class."""

import os
import warnings
from pathlib import Path
from typing import Any, ClassVar

from harness.dotnet import jotunn
from harness.dotnet.build import Build, Toolchain, build_mod, toolchain
from harness.dotnet.coverage import CoverageReport, CoverageWarning
from harness.dotnet.gaps import GapDetector
from harness.dotnet.host import require_loader
from harness.dotnet.lines import lines_reached
from harness.dotnet.runtime import Runtime, start_host
from harness.dotnet.sdk import find_sdk
from harness.errors import BadInput
from peers.frameworks import Dependency, Mod
from peers.frameworks.bepinex.load_order import plan_load
from peers.runtime.trace import Trace


class CSharpMod(Mod):
    """A compiled plugin. `using(version=...)` changes what BepInEx sees, not the mod's constants."""

    coverage: ClassVar[CoverageReport]
    _build: ClassVar[Build]
    _tools: ClassVar[Toolchain]
    _type_name: ClassVar[str]

    def awake(self) -> None:
        installed = [mod._build for mod in self.game.load_order if issubclass(mod, CSharpMod)]
        self._runtime = runtime = Runtime.of(self.game, self._tools, installed)
        runtime.open(self._build)
        kind = runtime.call("Zdolab.Scripts.Find", self._build.name, self._type_name)
        self._script = runtime.scene.add_script(runtime.scene.manager, kind, plugin=self)

    @classmethod
    def lines(cls, trace: Trace) -> dict[tuple[str, int], bool]:
        """Each file and line that holds a statement, and whether this run reached it. It needs symbols."""
        return lines_reached(trace, cls._build)

    def call(self, member: str, *arguments: object) -> Any:
        """Call a method, or read a field or property, as `Type.Member`: a static one, or the plugin's own.

        Private ones too. An exception in C# is raised here. To change the game as a key press would,
        do it within a frame: `await peer.act(lambda game: peer.mod(mod).call("Feeder.FeedNow"))`.
        """
        request = ("Zdolab.Scripts.Reach", self._build.name, member, self._script, arguments)
        return self.game.call_as(self.id, self._runtime.call, *request)

    def start(self) -> None:
        self._runtime.scene.start_scripts()
        self._runtime.drain()

    def on_destroy(self) -> None:
        self._runtime.scene.quit(self.id)


_classes: dict[tuple[Path, str], type[Mod]] = {}


def require_dotnet() -> None:
    """Raises DotnetMissing, which says what to install, unless C# mods can run here."""
    require_loader()
    find_sdk()


def load_csharp_mod(
    path: str | os.PathLike[str], game_dir: str | os.PathLike[str] | None = None
) -> list[type[Mod]]:
    """The plugins in a folder of C# source, a .csproj or a DLL. Their code runs with the user's rights.

    Warns with `CoverageWarning` of each part that will not run as in the game. Raises BadInput if the
    mod does not compile, and DotnetMissing if there is no SDK or no `dotnet` extra.
    """
    require_dotnet()
    build = build_mod(Path(path).resolve(), None if game_dir is None else Path(game_dir))
    if not build.report["plugins"]:
        message = "found no plugin here; a mod needs a BaseUnityPlugin class with a [BepInPlugin] attribute"
        raise BadInput(message, str(path))
    types: dict[str, str] = {}
    for plugin in build.report["plugins"]:
        if (other := types.setdefault((plugin["guid"] or "").lower(), plugin["type"])) != plugin["type"]:
            clash = f"{other} and {plugin['type']} have one GUID, {plugin['guid']!r}"
            raise BadInput(f"{clash}; give each its own in [BepInPlugin]", str(path))
    mods = _mods_of(build)
    start_host(toolchain())
    for mod in mods:
        for skipped in plan_load([mod.plugin_info()], "valheim").skipped:
            if skipped.message.startswith("Skipping type"):
                remedy = f"Correct the [BepInPlugin] attribute of {mod.__name__}."
                raise BadInput(f"BepInEx would not load it: {skipped.message} {remedy}", str(path))
    for text in (text for each in (build, *build.libraries) for text in each.warnings):
        warnings.warn(text, CoverageWarning, stacklevel=2)
    if not (coverage := CoverageReport.of(build)).complete:
        warnings.warn(coverage.gaps(), CoverageWarning, stacklevel=2)
    return mods


def load_build(build: Build) -> list[type[Mod]]:
    """The plugins of a mod that another machine has built and checked."""
    require_dotnet()
    start_host(toolchain())
    return _mods_of(build)


def _mods_of(build: Build) -> list[type[Mod]]:
    for plugin in build.report["plugins"]:
        if (build.path, plugin["type"]) not in _classes:
            _classes[build.path, plugin["type"]] = _mod_class(build, plugin)
    return [_classes[build.path, plugin["type"]] for plugin in build.report["plugins"]]


def _mod_class(build: Build, plugin: dict[str, Any]) -> type[Mod]:
    guid = plugin["guid"] or ""
    # A plugin in a project or DLL that this one refers to comes along, as any hard dependency does.
    known = {mod.guid: mod for library in build.libraries for mod in _mods_of(library)}
    needs = [
        known[each["guid"]]
        if each["hard"] and each["guid"] in known
        else Dependency(each["guid"], hard=each["hard"], minimum=each["minimum"])
        for each in plugin["dependencies"]
    ]
    fields = {
        "id": guid.lower(),
        "guid": guid,
        "name": plugin["name"] or "",
        "version": plugin["version"] or "",
        "build_id": build.report["build_id"],
        "dependencies": tuple(needs),
        "incompatibilities": tuple(plugin["incompatibilities"]),
        "processes": tuple(plugin["processes"]),
        "invariants": (type("GapDetector", (GapDetector,), {"mod_id": guid.lower()}),),
        "coverage": CoverageReport.of(build),
        "_build": build,
        "_tools": toolchain(),
        "_type_name": plugin["type"],
    }
    return type(plugin["type"].rpartition(".")[2], (CSharpMod,), fields | jotunn.class_fields(plugin))
