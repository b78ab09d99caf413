"""From the paths that a user gave to the mods under test."""

import os
from collections.abc import Iterable
from pathlib import Path

from harness.errors import BadInput
from harness.fuzz.workers import ModPath, mod_classes
from peers.frameworks import Mod

_OWN_FILES = (".cs", ".csproj", ".py", ".sln")


def find_mods(
    paths: Iterable[str | os.PathLike[str]], game_dir: str | None
) -> dict[ModPath, list[type[Mod]]]:
    """The mods by the path that they load from. Of a model with several variants, the first."""
    found: dict[ModPath, list[type[Mod]]] = {}
    origins: dict[str, str] = {}
    for path in map(Path, paths):
        for source, mods in _mods_at(path, game_dir).items():
            for mod in mods:
                if (other := origins.get(mod.id)) is None:
                    origins[mod.id] = source
                    found.setdefault(source, []).append(mod)
                elif other != source:
                    raise BadInput(f"{other} has the mod {mod.id} too; test them one at a time", source)
    return found


def _mods_at(path: Path, game_dir: str | None) -> dict[ModPath, list[type[Mod]]]:
    found = {}
    for member in (members := _members(path)) or [path]:
        source = ModPath.of(member, game_dir)
        try:
            found[source] = mod_classes([source])
        except BadInput as error:
            if not (members and "found no plugin" in error.message):  # a library beside the mods
                raise
    if not found:
        raise BadInput("found no mod here; give a project, a plugin's DLL, or a folder of them", str(path))
    return found


def _members(folder: Path) -> list[Path]:
    """The mods in a folder of mods, such as BepInEx/plugins. A folder with source at its top is one mod."""
    if not folder.is_dir() or any(each.suffix.lower() in _OWN_FILES for each in folder.iterdir()):
        return []
    projects = sorted(folder.rglob("*.csproj"))
    if projects or any(folder.rglob("*.cs")):
        return projects if len(projects) > 1 else []
    return sorted(folder.rglob("*.dll"))
