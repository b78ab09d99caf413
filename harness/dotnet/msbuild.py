"""Reads a .csproj as data. MSBuild never runs, so neither do a project's targets."""

import os
import re
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from harness.errors import BadInput
from harness.files import read_text

_PROPERTY = re.compile(r"\$\(([\w.]+)\)")
_COMPARISON = re.compile(r"'?([^'=!]*?)'?\s*([=!])=\s*'?([^']*)'?")
_EXISTS = re.compile(r"(!?)\s*Exists\s*\(\s*'([^']*)'\s*\)", re.IGNORECASE)
_VALUE_CHARACTERS_MAX = 32_768


def find_path(folder: Path, written: str) -> Path:
    """A path as written on Windows, where case does not matter."""
    path = folder
    for part in Path(written.replace("\\", "/")).parts:
        step = path / part
        if not os.path.exists(step) and os.path.isdir(path):  # noqa: PTH110, PTH112 (these never raise)
            step = next((each for each in path.iterdir() if each.name.lower() == part.lower()), step)
        path = step
    return Path(os.path.normpath(path))


class ProjectFile:
    """The properties and items of a Release build, with those of the files that it imports."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.items: dict[str, list[dict[str, str]]] = defaultdict(list)
        self.is_sdk_style = False
        self._seen: set[Path] = set()
        solution = next((each for each in path.parents if any(each.glob("*.sln*"))), path.parent)
        self._properties = {
            "configuration": "Release",
            "platform": "AnyCPU",
            "msbuildprojectname": path.stem,
            "projectname": path.stem,
            "msbuildprojectdirectory": str(path.parent),
            "projectdir": f"{path.parent}/",
            "solutiondir": f"{solution}/",
        }
        self._read_nearest("Directory.Build.props")
        self._read(path)
        self._read_nearest("Directory.Build.targets")

    def get(self, name: str, default: str = "") -> str:
        return self._properties.get(name.lower()) or default

    def _read_nearest(self, name: str) -> None:
        if found := next((each / name for each in self.path.parents if (each / name).is_file()), None):
            self._read(found)

    def _read(self, path: Path) -> None:
        if path in self._seen:
            return
        self._seen.add(path)
        text = read_text(path)
        if "<!DOCTYPE" in text:
            raise BadInput("a project file cannot have a DOCTYPE; remove it", str(path))
        try:
            root = ElementTree.fromstring(text.lstrip())
        except ElementTree.ParseError as error:
            line = error.position[0] + text.removesuffix(text.lstrip()).count("\n")
            message = f"this is not valid XML ({ErrorString(error.code)}); correct it, or give the mod's DLL"
            raise BadInput(message, str(path), line) from None
        self.is_sdk_style |= "Sdk" in root.attrib
        self._visit(root, path)

    def _visit(self, parent: ElementTree.Element, path: Path) -> None:
        for element in parent:
            self._properties["msbuildthisfiledirectory"] = f"{path.parent}/"
            if not self._holds(element):
                continue
            children = (each for each in element if self._holds(each))
            match _tag(element):
                case "PropertyGroup":
                    for each in children:
                        self._properties[_tag(each).lower()] = self._expand(each.text)
                case "ItemGroup":
                    for each in children:
                        details = each.attrib | {_tag(part): part.text or "" for part in each}
                        self.items[_tag(each)].append(
                            {key: self._expand(text) for key, text in details.items()}
                        )
                case "Choose":
                    if (branch := next(children, None)) is not None:
                        self._visit(branch, path)
                case "ImportGroup":
                    self._visit(element, path)
                case "Import":
                    imported = find_path(path.parent, self._expand(element.get("Project")))
                    if os.path.isfile(imported):  # noqa: PTH113
                        self._read(imported)

    def _expand(self, text: str | None) -> str:
        value = _PROPERTY.sub(lambda found: self.get(found[1]), (text or "").strip())
        if len(value) > _VALUE_CHARACTERS_MAX:
            raise BadInput(
                f"a value grows past {_VALUE_CHARACTERS_MAX} characters; shorten it", str(self.path)
            )
        return value

    def _holds(self, element: ElementTree.Element) -> bool:
        """Comparisons and Exists, joined by `and` and `or`. Any other condition is false."""
        condition = self._expand(element.get("Condition"))
        return not condition or any(
            all(self._test(term.strip()) for term in re.split(r"(?i)\sand\s", choice))
            for choice in re.split(r"(?i)\sor\s", condition)
        )

    def _test(self, term: str) -> bool:
        if found := _EXISTS.search(term):
            exists = bool(found[2]) and os.path.exists(find_path(self.path.parent, found[2]))  # noqa: PTH110
            return exists != bool(found[1])
        if found := _COMPARISON.fullmatch(term.strip("() ")):
            return (found[1].lower() == found[3].lower()) == (found[2] == "=")
        return term.strip("'").lower() == "true"


def _tag(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]
