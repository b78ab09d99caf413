"""Compiles the build tool, the facade and users' mods, each once for a given content."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from harness.dotnet.cache import cache_folder, cached
from harness.dotnet.declarations import FACADE, FACADE_ASSEMBLIES
from harness.dotnet.generator import generate
from harness.dotnet.project import Project, read_project
from harness.dotnet.sdk import Sdk, find_sdk
from harness.errors import BadInput
from harness.files import printable

_BUILDER = "Zdolab.Builder"
_ERRORS_SHOWN_MAX = 10
_USINGS = ("System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Reflection")


class CompileError(BadInput):
    """Each line of the message names its own place, in the form that Visual Studio and Rider can open."""

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Toolchain:
    sdk: Sdk
    builder: Path
    facade: Path

    @property
    def runtime_config(self) -> Path:
        return self.facade / "Zdolab.runtimeconfig.json"


@dataclass(frozen=True, eq=False)
class Build:
    """One assembly, linked to the facade."""

    name: str
    path: Path
    origin: Path
    """Where the mod believes that its DLL is."""
    report: dict[str, Any]
    libraries: tuple["Build", ...]
    """All that it needs, directly or not."""
    warnings: tuple[str, ...]
    """About how its project was read."""

    @cached_property
    def game_members(self) -> Path | None:
        """A list of the real members of the types that it names, if the game's assemblies were at hand."""
        return path if (path := self.path.with_name("game.txt")).exists() else None


def toolchain() -> Toolchain:
    return _toolchain(find_sdk(), cache_folder())


@cache
def _toolchain(sdk: Sdk, _cache: Path) -> Toolchain:
    sources = sorted(Path(__file__).with_name("builder").rglob("*.cs"))

    def compile_builder(output: Path) -> None:
        sdk.compile(output / f"{_BUILDER}.dll", sources, [*sdk.compiler.glob("Microsoft.CodeAnalysis*.dll")])

    builder = cached("builder", [repr(sdk), *sources], compile_builder)
    usings = "".join(f"global using {each};\n" for each in _USINGS)
    units = [
        _unit(
            Project(
                name, FACADE, sources=sorted((FACADE / name).glob("*.cs")), generated=usings + generate(name)
            )
        )
        for name in FACADE_ASSEMBLIES
    ]

    def compile_facade(output: Path) -> None:
        if errors := _run_builder(sdk, builder, output, facades=units)["errors"]:
            raise RuntimeError("zdolab's own C# does not compile:\n" + "\n".join(map(str, errors[:40])))
        # Most methods are called a few times a run: a stub, or compiling twice, costs more than it saves.
        switches = {
            "Switch.System.Reflection.ForceInterpretedInvoke": True,
            "System.Runtime.TieredCompilation": False,
        }
        config = sdk.runtime_config(**switches)
        _write_json(output / "Zdolab.runtimeconfig.json", config)

    inputs: list[str | Path] = [
        builder.name,
        *(unit["generated"] for unit in units),
        *sorted(FACADE.glob("*/*.cs")),
    ]
    return Toolchain(sdk, builder, cached("facade", inputs, compile_facade))


def build_mod(path: Path, game_dir: Path | None = None) -> Build:
    """Compile or link what `path` holds. Raises BadInput for an error in it. None of its code runs."""
    return _build(path, game_dir, (), {})


def _build(
    path: Path,
    game_dir: Path | None,
    within: tuple[Path, ...],
    done: dict[Path, Build],
    merged_into: str | None = None,
) -> Build:
    try:
        project = read_project(path, game_dir)
        host = project.name if project.merges else merged_into
        libraries: dict[str, Build] = {}
        for each in project.libraries:
            if each not in (*within, path):
                library = done.get(each) or _build(each, game_dir, (*within, path), done, host)
                done[each] = library
                libraries |= {one.name: one for one in (*library.libraries, library)}
        folder = _link(project, [*libraries.values()], merged_into)
    except OSError as error:
        raise BadInput(f"cannot read it: {error.strerror}", str(error.filename or path)) from None
    report = _read_report(folder)
    if report["errors"]:
        raise _compile_error(report["errors"], path)
    origin = project.dll or project.folder / f"{project.name}.dll"
    needed = tuple(libraries.values())
    return Build(report["name"], folder / "mod.dll", origin, report, needed, tuple(project.warnings))


def _link(project: Project, libraries: list[Build], merged_into: str | None) -> Path:
    tools = toolchain()
    request: dict[str, Any] = {"dll": str(project.dll)} if project.dll else {"unit": _unit(project)}
    request["references"] = [str(each.path) for each in libraries]
    request["merged_into"] = merged_into
    request["unshared_if_called"] = [name for each in libraries for name in each.report["unshared_if_called"]]
    request["game"] = [str(each) for each in project.game_assemblies]
    files = (
        [project.dll, project.dll.with_suffix(".pdb")]
        if project.dll
        else [*project.sources, *project.resources.values()]
    )
    # The game's assemblies are large, and change only when it is updated.
    stamps = [(each.stat().st_size, each.stat().st_mtime_ns) for each in project.game_assemblies]

    def link(output: Path) -> None:
        _run_builder(tools.sdk, tools.builder, output, facade=str(tools.facade), **request)

    inputs: list[str | Path] = [tools.facade.name, repr(request), repr(stamps)]
    return cached("mod", [*inputs, *(each for each in files if each.exists())], link)


def _compile_error(errors: list[dict[str, Any]], path: Path) -> BadInput:
    first = errors[0]
    if not first["line"] or not first["file"]:
        return BadInput(printable(first["message"]), first["file"] or str(path))
    lines = [
        printable(f"{each['file']}({each['line']},{each['column']}): {each['message']}")
        for each in errors[:_ERRORS_SHOWN_MAX]
    ]
    if len(errors) > _ERRORS_SHOWN_MAX:
        lines.append(f"and {len(errors) - _ERRORS_SHOWN_MAX} more")
    lines.append("If your own build accepts this, give zdolab the DLL that it makes.")
    return CompileError("\n".join(lines), first["file"], first["line"])


def _unit(project: Project) -> dict[str, Any]:
    return {
        "name": project.name,
        "sources": [str(each) for each in project.sources],
        "defines": project.defines,
        "generated": project.generated,
        "resources": {name: str(each) for name, each in project.resources.items()},
    }


def _run_builder(sdk: Sdk, builder: Path, output: Path, **request: object) -> dict[str, Any]:
    _write_json(output / "request.json", {"output": str(output), "framework": str(sdk.references), **request})
    sdk.run(builder / f"{_BUILDER}.dll", str(sdk.compiler), str(output / "request.json"))
    return _read_report(output)


def _read_report(folder: Path) -> dict[str, Any]:
    report: dict[str, Any] = json.loads((folder / "report.json").read_text(encoding="utf-8"))
    return report


def _write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value), encoding="utf-8")
