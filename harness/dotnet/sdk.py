"""Finds the .NET SDK, and runs its programs."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness.errors import BadInput

MAJOR_MIN = 10
_PROGRAM = "dotnet.exe" if os.name == "nt" else "dotnet"
_QUIET = {"DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_NOLOGO": "1", "DOTNET_EnableDiagnostics": "0"}
_INSTALL = (
    f"install the .NET SDK {MAJOR_MIN} or newer (`winget install Microsoft.DotNet.SDK.{MAJOR_MIN}`, "
    "`conda install -c conda-forge dotnet-sdk dotnet`, or your system's package), "
    "or set DOTNET_ROOT to the folder that holds it"
)


class DotnetMissing(BadInput):
    """The SDK or the `dotnet` extra is not installed."""


@dataclass(frozen=True)
class Sdk:
    root: Path
    compiler: Path
    """The folder of csc.dll and Roslyn."""
    references: Path
    """The framework's reference assemblies."""

    @property
    def folder(self) -> Path:
        """Where MSBuild is."""
        return self.compiler.parents[1]

    def compile(self, program: Path, sources: list[Path], libraries: list[Path]) -> None:
        """Compile one of our own build steps, for `run`."""
        lines = ["-nologo", "-unsafe", "-warn:0", "-debug:embedded", f'-out:"{program}"']
        lines += [f'-r:"{each}"' for each in (*self.references.glob("*.dll"), *libraries)]
        arguments = program.with_name("arguments.rsp")
        arguments.write_text("\n".join(lines + [f'"{each}"' for each in sources]), encoding="utf-8-sig")
        self.run(self.compiler / "csc.dll", "-noconfig", f"@{arguments}")
        program.with_suffix(".runtimeconfig.json").write_text(
            json.dumps(self.runtime_config()), encoding="utf-8"
        )

    def runtime_config(self, **properties: object) -> dict[str, object]:
        version = self.references.name.removeprefix("net") + ".0"
        return {
            "runtimeOptions": {
                "framework": {"name": "Microsoft.NETCore.App", "version": version},
                "rollForward": "Major",
                "configProperties": {
                    # The same numbers and sort order on every machine, with or without ICU.
                    "System.Globalization.Invariant": True,
                    "System.Globalization.PredefinedCulturesOnly": False,
                    "System.GC.Concurrent": False,
                    "System.Runtime.TieredPGO": False,
                    **properties,
                },
            }
        }

    def run(self, program: Path, *arguments: str) -> None:
        """Run one of our own build steps. Its failure is our error, not the user's."""
        done = subprocess.run(
            [str(self.root / _PROGRAM), "exec", str(program), *arguments],
            env=os.environ | _QUIET | {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode:
            raise RuntimeError(f"{program.name} failed:\n{done.stdout}{done.stderr}"[:4000])


def find_sdk() -> Sdk:
    """The SDK in DOTNET_ROOT if that is set, else the first on PATH or in a usual place."""
    older = ""
    for root in _roots():
        compilers = sorted(
            root.glob("sdk/*/Roslyn/bincore/csc.dll"), key=lambda path: _version(path.parents[2])
        )
        packs = sorted(
            root.glob("packs/Microsoft.NETCore.App.Ref/*/ref/net*"),
            key=lambda path: _version(path.parents[1]),
        )
        if not (compilers and packs and (root / _PROGRAM).exists()):
            continue
        if _version(compilers[-1].parents[2]) >= (MAJOR_MIN,):
            return Sdk(root, compilers[-1].parent, packs[-1])
        older = f"the SDK in {root} is {compilers[-1].parents[2].name}"
    named = os.environ.get("DOTNET_ROOT")
    found = older or (f"DOTNET_ROOT is {named}, which holds no SDK" if named else "none was found")
    raise DotnetMissing(f"C# mods need the .NET SDK, and {found}; {_INSTALL}")


def _roots() -> Iterator[Path]:
    if named := os.environ.get("DOTNET_ROOT"):
        yield Path(named)
        return
    if program := shutil.which("dotnet"):
        folder = Path(program).resolve().parent
        yield from (folder, folder.parent / "libexec")  # Homebrew's program is a script in bin
    yield Path(sys.prefix, "lib", "dotnet")
    yield Path(sys.prefix, "dotnet")
    yield Path(os.environ.get("PROGRAMFILES", "/usr/local/share"), "dotnet")
    yield from (Path("/usr/share/dotnet"), Path("/usr/lib/dotnet"), Path.home() / ".dotnet")


def _version(folder: Path) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", folder.name)[:3]))
