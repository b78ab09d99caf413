"""A .csproj as MSBuild evaluates it for a Release build. No target runs, and nothing is restored."""

import hashlib
import json
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from harness.dotnet.cache import cached
from harness.dotnet.sdk import Sdk, find_sdk
from harness.errors import BadInput
from harness.files import printable

_TOOL = "Zdolab.Evaluator"
_PROPERTY = re.compile(r"\$\(\s*(\w+)")
# Property functions whose answer can change while every file that MSBuild looked for stays the same.
_UNREPEATABLE = re.compile(r"(?i)\[System\.(IO\.File|IO\.Directory|Environment)\]|GetRegistryValue")


def find_path(folder: Path, written: str) -> Path:
    """A path as written on Windows, where case does not matter."""
    path = folder
    for part in Path(written.replace("\\", "/")).parts:
        step = path / part
        if not os.path.exists(step) and os.path.isdir(path):  # noqa: PTH110, PTH112 (these never raise)
            step = next((each for each in sorted(path.iterdir()) if each.name.lower() == part.lower()), step)
        path = step
    return Path(os.path.normpath(path))


class ProjectFile:
    """Its properties and items, with those of the files that it imports. Metadata names are in lower case."""

    def __init__(self, path: Path) -> None:
        self.path = path = path.absolute()
        result = _evaluate(path)
        if error := result["error"]:
            message = (
                f"MSBuild cannot read it: {printable(error['message'])} Correct it, or give the mod's DLL."
            )
            raise BadInput(message, error["file"] or str(path), error["line"] or None)
        self._properties: dict[str, str] = result["properties"]
        self.items: dict[str, list[dict[str, str]]] = result["items"]
        self.warnings: list[str] = result["warnings"]
        self.merges: bool = result["merges"]
        self.written: list[Path] = [_keep(name, text) for name, text in result["written"].items()]
        """The source files that its own targets would write."""
        self.is_sdk_style = self.is_on("UsingMicrosoftNETSdk")

    def get(self, name: str, default: str = "") -> str:
        return self._properties.get(name.lower()) or default

    def is_on(self, name: str, default: bool = False) -> bool:
        return self.get(name, str(default)).lower() in ("true", "enable")


def _keep(name: str, text: str) -> Path:
    name = re.split(r"[\\/]", name)[-1]

    def write(folder: Path) -> None:
        (folder / name).write_text(text, encoding="utf-8")

    return cached("mod-source", [name, text], write) / name


def _evaluate(path: Path) -> dict[str, Any]:
    """MSBuild's answer, which is kept until a file or a variable that it consulted changes."""
    sdk = find_sdk()
    tool = _tool(sdk)
    solution = next((each for each in path.parents if any(each.glob("*.sln*"))), path.parent)
    properties = {
        "Configuration": "Release",
        "SolutionDir": re.sub(r"[%;$@'*?]", lambda found: f"%{ord(found[0]):02X}", f"{solution}{os.sep}"),
        "MSBuildEnableWorkloadResolver": "false",
    }
    request = json.dumps({"sdk": str(sdk.folder), "project": str(path), "properties": properties})
    kept = cached("mod-project", [tool.name, request], lambda folder: None).with_suffix(".json")
    with suppress(OSError, ValueError, KeyError, TypeError):
        result = _read_result(kept)
        if result["stamp"] and result["stamp"] == _stamp(result):
            return result
    with tempfile.TemporaryDirectory(prefix="unfinished-", dir=kept.parent) as scratch:
        asked, answer = Path(scratch, "request.json"), Path(scratch, "result.json")
        asked.write_text(request, encoding="utf-8")
        sdk.run(tool / f"{_TOOL}.dll", str(asked), str(answer))
        result = _read_result(answer)
        result["consulted"] = [each for each in result["consulted"] if not each.startswith(str(sdk.root))]
        if not result["error"]:
            answer.write_text(json.dumps(result | {"stamp": _stamp(result)}), encoding="utf-8")
            with suppress(OSError):
                answer.replace(kept)
    return result


def _read_result(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_text(encoding="utf-8")))


def _stamp(result: dict[str, Any]) -> str | None:
    text = "".join(Path(each).read_bytes().replace(b"\0", b"").decode("latin-1") for each in result["files"])
    names = {each.lower() for each in _PROPERTY.findall(text)} | {"valheim_install", "platform"}
    variables = sorted((name, value) for name, value in os.environ.items() if name.lower() in names)
    found = [_state(Path(each)) for each in result["consulted"]]
    return (
        None
        if _UNREPEATABLE.search(text)
        else hashlib.sha256(ascii((text, variables, found)).encode()).hexdigest()
    )


def _state(path: Path) -> list[str] | bool:
    try:
        return sorted(each.name for each in path.iterdir())
    except OSError as error:
        return isinstance(error, NotADirectoryError)


def _tool(sdk: Sdk) -> Path:
    sources = sorted(Path(__file__).with_name("evaluator").glob("*.cs"))
    libraries = [sdk.folder / "Microsoft.Build.dll", sdk.folder / "Microsoft.Build.Framework.dll"]
    return cached(
        "builder-msbuild",
        [repr(sdk), *sources],
        lambda output: sdk.compile(output / f"{_TOOL}.dll", sources, libraries),
    )
