"""Where a project's references lie: restored NuGet packages, and the game's own assemblies."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from harness.dotnet.msbuild import ProjectFile, find_path
from harness.errors import BadInput
from harness.files import in_order

_GAME = r"(assembly[_-]|unity|splatform|gui_framework|softreferenceableassets|com\.rlabrecque\.|playfab).*"
GAME = re.compile(f"(?i){_GAME}")
PROVIDED = re.compile(
    rf"(?i){_GAME}|bepinex(\..*)?|0harmony.*|harmonyx.*|jotunn|mono(mod)?\..*|monomod|system(\..*)?|mscorlib"
    r"|netstandard|microsoft\.(csharp|bcl\..*|win32\..*)|mmhook_.*"
)
"""What the facade stands in for, or .NET itself brings. Copies of these often lie beside a built mod."""

# Packages that hold one of those, or that only work on the build.
_NO_LIBRARY = re.compile(
    r"(?i)jotunnlib|lib\.harmony.*|valheim\.?game.*|ilrepack.*|ilmerge.*|(.*\.)?fody|minver|polysharp|netstandard\.library"
    r"|microsoft\.(net|sourcelink|codeanalysis).*|.*(analyzers?|publicizer|msbuild|buildtools).*"
)
_MANAGED = (
    "valheim_Data/Managed",
    "valheim_server_Data/Managed",
    "valheim.app/Contents/Resources/Data/Managed",
    "Managed",
    ".",
)
_PACKAGE_FOLDER = re.compile(r"(?i)packages[\\/]([^\\/]+?)\.(\d+(?:\.\d+)+[^\\/]*)[\\/]lib[\\/]")
_LFS_POINTER = b"version https://git-lfs"


def game_assemblies(game_dir: Path | None, referenced: Iterable[Path] = (), install: str = "") -> list[Path]:
    """The game's DLLs: in `game_dir`, else where a project names them, else in VALHEIM_INSTALL."""
    if game_dir is not None:
        if found := _installed(game_dir):
            return found
        remedy = "give the folder that holds valheim_Data or valheim_server_Data"
        raise BadInput(f"found no assembly_valheim.dll here; {remedy}", str(game_dir))
    named = [each for each in referenced if GAME.fullmatch(each.stem) and each.is_file()]
    beside = [
        each
        for folder in dict.fromkeys(each.parent for each in named)
        for each in in_order(folder.glob("*.dll"))
    ]
    install = install or os.environ.get("VALHEIM_INSTALL", "")
    return _whole_game([*named, *beside]) or (_installed(Path(install)) if install else [])


def _installed(folder: Path) -> list[Path]:
    found = (_whole_game(in_order(find_path(folder.absolute(), each).glob("*.dll"))) for each in _MANAGED)
    return next(filter(None, found), [])


def _whole_game(dlls: list[Path]) -> list[Path]:
    by_name: dict[str, Path] = {}
    for each in dlls:
        if GAME.fullmatch(each.stem) and _starts_with(each, b"MZ"):
            by_name.setdefault(re.sub(r"[_.-]publici[sz]ed$", "", each.stem.lower()), each)
    return list(by_name.values()) if "assembly_valheim" in by_name else []


def _starts_with(path: Path, start: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(start)) == start


class References:
    """The libraries of one project, and a warning for each that is not here."""

    def __init__(self, file: ProjectFile) -> None:
        self._file = file
        self._packages = Path(
            file.get("RestorePackagesPath")
            or os.environ.get("NUGET_PACKAGES")
            or Path.home() / ".nuget/packages"
        )
        self._visited: set[str] = set()
        self._unplaced: list[str] = []
        self.warnings: list[str] = []
        self.named: list[Path] = []
        found = [*self._assemblies(), *self._projects(), *self._restored()]
        self.named += found
        by_name = {each.name.lower(): each for each in reversed(found) if not PROVIDED.fullmatch(each.stem)}
        self.libraries = [each for each in dict.fromkeys(found) if each in by_name.values()]
        for name in self._unplaced:
            if not PROVIDED.fullmatch(name) and name.lower() not in (each.stem.lower() for each in found):
                self._lack(f"{name}, which it gives no path to", "give the reference a HintPath")

    def _lack(self, what: str, remedy: str) -> None:
        self.warnings.append(
            f"{self._file.path.name} needs {what}, so the code that uses it cannot run; {remedy}"
        )

    def _assemblies(self) -> Iterator[Path]:
        for item in self._file.items["Reference"]:
            written = item.get("hintpath") or item["include"]
            path = find_path(self._file.path.parent, written)
            if path.suffix.lower() != ".dll":
                self._unplaced.append(item["include"].partition(",")[0])
            elif PROVIDED.fullmatch(path.stem):
                self.named.append(path)
            elif path.is_file() and _starts_with(path, _LFS_POINTER):
                self._lack(f"{written}, which is only a Git LFS pointer", "run `git lfs pull`")
            elif path.is_file():
                yield path
            elif (package := _PACKAGE_FOLDER.search(written)) and self._version_folder(
                package[1], package[2]
            ):
                yield from self._package(package[1], package[2])
            else:
                self._lack(f"{written}, which is not here", "restore the project, or put the library there")

    def _projects(self) -> Iterator[Path]:
        for item in self._file.items["ProjectReference"]:
            path = find_path(self._file.path.parent, item["include"])
            if (
                item.get("outputitemtype") == "Analyzer"
                or item.get("referenceoutputassembly", "").lower() == "false"
            ):
                continue
            if path.is_file():
                yield path
            elif not PROVIDED.fullmatch(path.stem):
                self._lack(f"{item['include']}, which is not here", "check it out there")

    def _restored(self) -> Iterator[Path]:
        assets = find_path(
            self._file.path.parent, self._file.get("ProjectAssetsFile", "obj/project.assets.json")
        )
        if assets.is_file():
            yield from self._listed(assets)
        central = {
            each["include"].lower(): each.get("version", "") for each in self._file.items["PackageVersion"]
        }
        for item in self._file.items["PackageReference"]:
            name = item["include"]
            yield from self._package(name, item.get("version") or central.get(name.lower(), ""))

    def _listed(self, assets: Path) -> list[Path]:
        """What the last restore chose, as far as it is still on this machine."""
        found: list[Path] = []
        try:
            restored = json.loads(assets.read_text(encoding="utf-8-sig"))
            targets = restored["targets"]
            roots = [*map(Path, restored.get("packageFolders", ())), self._packages]
            for key, package in (
                targets.get(self._file.get("TargetFramework")) or next(iter(targets.values()), {})
            ).items():
                name = key.partition("/")[0]
                folder = next((root / key.lower() for root in roots if (root / key.lower()).is_dir()), None)
                if folder and package.get("type") == "package":
                    self._visited.add(name.lower())
                    dlls = [
                        folder / each
                        for each in package.get("runtime") or package.get("compile", ())
                        if each.endswith(".dll")
                    ]
                    (self.named if _NO_LIBRARY.fullmatch(name) else found).extend(dlls)
        except (ValueError, KeyError, AttributeError, TypeError):
            raise BadInput(
                "this is not what NuGet writes; delete it, and restore the project again", str(assets)
            ) from None
        return found

    def _package(self, name: str, version: str) -> Iterator[Path]:
        if name.lower() in self._visited or PROVIDED.fullmatch(name) or _NO_LIBRARY.fullmatch(name):
            return
        self._visited.add(name.lower())
        if not (folder := self._version_folder(name, version)):
            self._lack(f"the package {name} {version}, which is not restored", "run `dotnet restore`")
            return
        frameworks = [each for each in folder.glob("lib/*") if _framework_rank(each.name)]
        best = max(frameworks, key=lambda each: _framework_rank(each.name), default=folder / "lib")
        yield from in_order(best.glob("*.dll"))
        for nuspec in folder.glob("*.nuspec"):
            text = nuspec.read_text(encoding="utf-8", errors="replace")
            for needed, lowest in re.findall(r'<dependency\s+id="([^"]+)"\s+version="([^"]+)"', text):
                if self._version_folder(needed, lowest):  # those of other frameworks were never restored
                    yield from self._package(needed, lowest)

    def _version_folder(self, name: str, wanted: str) -> Path | None:
        """NuGet's choice: the lowest version that is high enough, or the highest that matches a `*`."""
        versions = sorted((self._packages / name.lower()).glob("*/"), key=lambda each: _numbers(each.name))
        if "*" in wanted:
            return next(
                (each for each in reversed(versions) if each.name.startswith(wanted.partition("*")[0])), None
            )
        return next(
            (each for each in versions if _numbers(each.name) >= _numbers(wanted.partition(",")[0])), None
        )


def _numbers(version: str) -> list[int]:
    return [*map(int, re.findall(r"\d+", version.partition("-")[0])), 0, 0, 0, 0][:4]


def _framework_rank(name: str) -> tuple[int, str] | tuple[()]:
    """Of the builds that the game's Mono can load, a portable one runs best on .NET."""
    if name.startswith("netstandard"):
        return 2, name
    return (1, name) if re.fullmatch(r"net[2-4]\d+", name) else ()
