"""What a user's path holds: the sources or DLL of one assembly, and the libraries that it needs."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from harness.dotnet.msbuild import ProjectFile, find_path
from harness.dotnet.references import PROVIDED, References, game_assemblies
from harness.errors import BadInput
from harness.files import in_order

SOURCE_FILES_MAX = 5000
DLL_BYTES_MAX = 256 * 1024 * 1024

_FRAMEWORKS = {
    ".NETFramework": ("NETFRAMEWORK", "NET", "20 30 35 40 45 451 452 46 461 462 47 471 472 48 481"),
    ".NETStandard": ("NETSTANDARD", "NETSTANDARD", "1_0 1_1 1_2 1_3 1_4 1_5 1_6 2_0 2_1"),
}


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
    merges: bool = False
    """Whether its own build would merge those into its DLL."""
    game_assemblies: list[Path] = field(default_factory=list)
    """The game's and Unity's DLLs, to be read as metadata. Empty unless assembly_valheim is among them."""
    warnings: list[str] = field(default_factory=list)
    """Where this differs from the author's own build."""


def read_project(path: Path, game_dir: Path | None = None) -> Project:
    project = _read(path)
    project.defines.append("ZDOLAB")  # for a test's own code, which the author's build must not see
    if game_dir is not None or not project.game_assemblies:
        project.game_assemblies = game_assemblies(game_dir)
    return project


def _read(path: Path) -> Project:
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
    return f"Mod.{name}" if PROVIDED.fullmatch(name) or name.lower() == "zdolab" else name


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
    dlls = [each for each in dlls if not PROVIDED.fullmatch(each.stem)]
    choices = [each for each in projects if each.parent == folder] or projects or ([] if sources else dlls)
    if len(choices) > 1:
        names = ", ".join(each.relative_to(folder).as_posix() for each in choices[:10])
        raise BadInput(
            f"this folder holds {len(choices)} projects or DLLs; name one of them: {names}", str(folder)
        )
    if choices:
        return _read(choices[0])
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
        for each in in_order(path.parent.glob("*.dll"))
        if each != path and not PROVIDED.fullmatch(each.stem)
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
    sources = list(dict.fromkeys(find_path(folder, each["include"]) for each in file.items["Compile"]))
    if not sources:
        raise BadInput("this project compiles no .cs file; give the mod's folder or its DLL", str(file.path))
    if absent := [each for each in sources if not each.is_file()]:
        raise BadInput(f"it lists {absent[0]}, which does not exist; restore or unlist it", str(file.path))
    name = _assembly_name(file.get("AssemblyName", file.path.stem))
    references = References(file)
    project = Project(
        name,
        folder,
        sources=sources + file.written,
        defines=sorted(
            {*_framework_symbols(file), *re.findall(r"[A-Za-z_]\w*", file.get("DefineConstants"))}
        ),
        generated="\n".join(_generated(file, name)),
        libraries=references.libraries,
        merges=file.merges,
        game_assemblies=game_assemblies(None, references.named, file.get("VALHEIM_INSTALL")),
        warnings=file.warnings + references.warnings,
    )
    for item in file.items["EmbeddedResource"]:
        path = find_path(folder, item["include"])
        if path.is_file():
            project.resources[item.get("logicalname") or _resource_name(file, path, item.get("link"))] = path
        else:
            project.warnings.append(f"{file.path.name} embeds {item['include']}, which is not here")
    return project


def _resource_name(file: ProjectFile, path: Path, link: str | None) -> str:
    inside = (
        path.relative_to(file.path.parent).as_posix() if path.is_relative_to(file.path.parent) else path.name
    )
    *folders, name = re.split(r"[\\/]", link or inside)
    # MSBuild makes an identifier of each folder's name.
    spaces = [re.sub(r"[^\w.]|(?:^|(?<=\.))(?=\d)", "_", each) for each in folders]
    return ".".join(filter(None, (file.get("RootNamespace"), *spaces, name)))


def _framework_symbols(file: ProjectFile) -> Iterator[str]:
    """The SDK defines these in a target, so evaluation does not give them."""
    framework = _FRAMEWORKS.get(file.get("TargetFrameworkIdentifier"))
    if not (framework and file.is_sdk_style):
        yield "NETFRAMEWORK"
        return
    family, prefix, versions = framework
    own = file.get("TargetFrameworkVersion").lstrip("v").replace(".", "_" if "_" in versions else "")
    yield from (family, prefix + own)
    yield from (f"{prefix}{each}_OR_GREATER" for each in versions.split() if each <= own)


def _generated(file: ProjectFile, name: str) -> Iterator[str]:
    for item in file.items["Using"]:
        static = "static " if item.get("static", "").lower() == "true" else ""
        alias = f"{item['alias']} = " if item.get("alias") else ""
        yield f"global using {static}{alias}{item['include']};"
    version = file.get("Version", "1.0.0")
    if file.is_sdk_style and file.is_on("GenerateAssemblyInfo", True):
        numbers = re.match(r"\d+(\.\d+){0,3}", file.get("AssemblyVersion", version))
        if numbers and file.is_on("GenerateAssemblyVersionAttribute", True):
            yield f'[assembly: System.Reflection.AssemblyVersion("{numbers[0]}")]'
    # BepInEx's project template takes the plugin's identity from this package.
    for item in file.items["PackageReference"]:
        if item["include"] == "BepInEx.PluginInfoProps":
            constants = {
                "GUID": file.get("BepInExPluginGuid", name),
                "NAME": file.get("BepInExPluginName", file.get("Product", name)),
                "VERSION": file.get("BepInExPluginVersion", version),
            }
            body = " ".join(
                f"public const string PLUGIN_{key} = {json.dumps(text)};" for key, text in constants.items()
            )
            owner = "PluginInfo" if item.get("version", "").startswith("1") else "MyPluginInfo"
            space = file.get("RootNamespace", file.path.stem)
            yield f"namespace {space} {{ public static class {owner} {{ {body} }} }}"
