"""What a user's path holds: the sources or DLL of one assembly, and the libraries that it needs."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from harness.dotnet.msbuild import ProjectFile, find_path
from harness.errors import BadInput

SOURCE_FILES_MAX = 5000
DLL_BYTES_MAX = 256 * 1024 * 1024

# What the facade stands in for, or .NET itself brings. Copies of these often lie beside a built mod.
_PROVIDED = re.compile(
    r"(?i)(assembly[_-].*|unity.*|bepinex(\..*)?|0harmony.*|harmonyx.*|jotunn|mono(mod)?\..*|system(\..*)?|mscorlib"
    r"|netstandard|splatform.*|gui_framework.*|softreferenceableassets.*|com\.rlabrecque\..*|playfab.*)"
)
_IMPLICIT_USINGS = ("", ".Collections.Generic", ".IO", ".Linq", ".Threading", ".Threading.Tasks")


@dataclass
class Project:
    name: str
    folder: Path
    dll: Path | None = None
    sources: list[Path] = field(default_factory=list)
    defines: list[str] = field(default_factory=list)
    generated: str = ""
    """The source that MSBuild would have written."""
    resources: dict[str, Path] = field(default_factory=dict)
    libraries: list[Path] = field(default_factory=list)
    """Other projects and DLLs."""


def read_project(path: Path) -> Project:
    if path.is_dir():
        return _read_folder(path)
    if not path.is_file():
        raise BadInput(
            "there is no such file or folder; give a folder of C# source, a .csproj or a .dll", str(path)
        )
    match path.suffix.lower():
        case ".csproj":
            return _read_csproj(ProjectFile(path))
        case ".dll":
            return _read_dll(path)
        case ".cs":
            return Project(_assembly_name(path.stem), path.parent, sources=[path])
    raise BadInput("this is no C# mod; give a folder of C# source, a .csproj or a .dll", str(path))


def _assembly_name(text: str) -> str:
    name = re.sub(r"[^\w.-]", "_", text) or "Mod"
    return f"Mod.{name}" if _PROVIDED.fullmatch(name) or name.lower() == "zdolab" else name


def _files(folder: Path, *suffixes: str) -> list[Path]:
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [each for each in folders if each.lower() not in ("bin", "obj") and each[0] != "."]
        found += [Path(parent, name) for name in names if name.lower().endswith(suffixes) and name[0] != "."]
        if len(found) > SOURCE_FILES_MAX:
            raise BadInput(f"this holds over {SOURCE_FILES_MAX} C# files; give one mod's folder", str(folder))
    # The order decides that of the types, and so of PatchAll: it must not vary with the system.
    return sorted(found, key=Path.as_posix)


def _read_folder(folder: Path) -> Project:
    files = _files(folder, ".cs", ".csproj", ".dll")
    sources, projects, dlls = (
        [each for each in files if each.suffix.lower() == end] for end in (".cs", ".csproj", ".dll")
    )
    dlls = [each for each in dlls if not _PROVIDED.fullmatch(each.stem)]
    choices = [each for each in projects if each.parent == folder] or projects or ([] if sources else dlls)
    if len(choices) > 1:
        names = ", ".join(each.relative_to(folder).as_posix() for each in choices[:10])
        raise BadInput(
            f"this folder holds {len(choices)} projects or DLLs; name one of them: {names}", str(folder)
        )
    if choices:
        return read_project(choices[0])
    if not sources:
        raise BadInput(
            "this folder holds no .cs file, .csproj or .dll; give the mod's own folder", str(folder)
        )
    return Project(_assembly_name(folder.name), folder, sources=sources, libraries=dlls)


def _read_dll(path: Path) -> Project:
    if path.stat().st_size > DLL_BYTES_MAX:
        raise BadInput(
            f"the file is over the limit of {DLL_BYTES_MAX >> 20} MiB; is it the right one?", str(path)
        )
    data = path.read_bytes()
    if not data.startswith(b"MZ") or b"BSJB" not in data:
        raise BadInput("this is not a .NET assembly; give the DLL that BepInEx loads", str(path))
    # A DLL beside it can be needed only if its name is among this one's strings.
    neighbours = [
        each
        for each in sorted(path.parent.glob("*.dll"))
        if each != path and not _PROVIDED.fullmatch(each.stem)
    ]
    needed = [each for each in neighbours if os.fsencode(each.stem) + b"\0" in data]
    return Project(path.stem, path.parent, dll=path, libraries=_referenced(data, needed) if needed else [])


def _referenced(data: bytes, candidates: list[Path]) -> list[Path]:
    import dnfile

    try:
        image: Any = dnfile.dnPE(data=data, clr_lazy_load=True)  # type: ignore[no-untyped-call]
        names = {str(row.Name) for row in image.net.mdtables.AssemblyRef}
    except Exception:  # the build tool says what is wrong with the file
        return []
    return [each for each in candidates if each.stem in names]


def _read_csproj(file: ProjectFile) -> Project:
    folder = file.path.parent
    project = Project(_assembly_name(file.get("AssemblyName", file.path.stem)), folder)
    defaults = file.get("EnableDefaultCompileItems", file.get("EnableDefaultItems", "true")).lower() == "true"
    project.sources = list(
        _items(file, "Compile", _files(folder, ".cs") if file.is_sdk_style and defaults else [])
    )
    if not project.sources:
        raise BadInput("this project compiles no .cs file; give the mod's folder or its DLL", str(file.path))
    if absent := [each for each in project.sources if not each.is_file()]:
        raise BadInput(f"it lists {absent[0]}, which does not exist; restore or unlist it", str(file.path))
    project.defines = sorted({"NETFRAMEWORK", *re.findall(r"[A-Za-z_]\w*", file.get("DefineConstants"))})
    project.generated = "\n".join(_generated(file, project.name))
    space = file.get("RootNamespace", file.path.stem)
    for path, item in _items(file, "EmbeddedResource", []).items():
        if path.is_file():
            parts = path.relative_to(folder).parts if path.is_relative_to(folder) else (path.name,)
            project.resources[item.get("LogicalName") or ".".join((space, *parts))] = path
    written = [each.get("HintPath") or each.get("Include", "") for each in file.items["Reference"]]
    written += [each.get("Include", "") for each in file.items["ProjectReference"]]
    paths = dict.fromkeys(find_path(folder, each) for each in written)
    project.libraries = [
        each
        for each in paths
        if each.suffix.lower() in (".dll", ".csproj")
        and each.is_file()
        and not _PROVIDED.fullmatch(each.stem)
    ]
    return project


def _items(file: ProjectFile, kind: str, defaults: list[Path]) -> dict[Path, dict[str, str]]:
    chosen: dict[Path, dict[str, str]] = {each: {} for each in defaults}
    for item in file.items[kind]:
        excluded = set(_matching(file.path.parent, item.get("Exclude", "")))
        chosen |= {
            each: item
            for each in _matching(file.path.parent, item.get("Include", ""))
            if each not in excluded
        }
        for each in _matching(file.path.parent, item.get("Remove", "")):
            chosen.pop(each, None)
    return chosen


def _matching(folder: Path, patterns: str) -> Iterator[Path]:
    for pattern in filter(None, map(str.strip, patterns.replace("\\", "/").split(";"))):
        if "*" not in pattern:
            yield find_path(folder, pattern)
            continue
        start = pattern.rfind("/", 0, pattern.index("*")) + 1
        rest = re.sub(r"\*\*(?!/)\*?", "**/*", pattern[start:])
        found = find_path(folder, pattern[:start]).glob(rest)
        yield from sorted((each for each in found if each.is_file()), key=Path.as_posix)


def _generated(file: ProjectFile, name: str) -> Iterator[str]:
    if file.get("ImplicitUsings").lower() in ("enable", "true"):
        yield from (f"global using System{each};" for each in _IMPLICIT_USINGS)
    for item in file.items["Using"]:
        how = (
            "static "
            if item.get("Static", "").lower() == "true"
            else f"{item['Alias']} = "
            if item.get("Alias")
            else ""
        )
        if "Include" in item:
            yield f"global using {how}{item['Include']};"
    version = file.get("Version", "1.0.0")
    if file.is_sdk_style and file.get("GenerateAssemblyInfo", "true").lower() == "true":
        numbers = re.match(r"\d+(\.\d+){0,3}", file.get("AssemblyVersion", version))
        if numbers and file.get("GenerateAssemblyVersionAttribute", "true").lower() == "true":
            yield f'[assembly: System.Reflection.AssemblyVersion("{numbers[0]}")]'
    # BepInEx's project template takes the plugin's identity from this package.
    for item in file.items["PackageReference"]:
        if item.get("Include") == "BepInEx.PluginInfoProps":
            constants = {
                "GUID": file.get("BepInExPluginGuid", name),
                "NAME": file.get("BepInExPluginName", file.get("Product", name)),
                "VERSION": file.get("BepInExPluginVersion", version),
            }
            body = " ".join(
                f"public const string PLUGIN_{key} = {json.dumps(text)};" for key, text in constants.items()
            )
            owner = "PluginInfo" if item.get("Version", "").startswith("1") else "MyPluginInfo"
            space = file.get("RootNamespace", file.path.stem)
            yield f"namespace {space} {{ public static class {owner} {{ {body} }} }}"
