"""Scenario: the data of one scenario file."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.arguments.kinds import shown
from harness.arguments.parameters import line_of
from harness.errors import BadInput, unknown_name
from harness.files import as_text, dump_yaml, load_yaml, read_yaml
from harness.loading.shipped import shipped_scenarios

FORMAT = 1


@dataclass(frozen=True)
class Scenario:
    """Plain data, which never runs code. Only its format is checked here; a run checks the rest first."""

    data: Mapping[str, Any]
    file: str | None = None

    def __post_init__(self) -> None:
        data = self.data
        if not isinstance(data, Mapping):
            raise BadInput(f"a scenario is a mapping that starts with `format: {FORMAT}`", self.file, 1)
        if "format" not in data:
            raise BadInput(f"a scenario needs `format: {FORMAT}`", self.file, line_of(data))
        if as_text(data["format"]) != str(FORMAT):
            newer = as_text(data["format"]).isdecimal() and int(as_text(data["format"])) > FORMAT
            remedy = "upgrade zdolab to read it" if newer else f"write `format: {FORMAT}`"
            message = f"format {shown(data['format'])} is not one that this zdolab reads; {remedy}"
            raise BadInput(message, self.file, line_of(data, "format"))

    @classmethod
    def parse(cls, text: str, file: str | None = None) -> "Scenario":
        return cls(load_yaml(text, file), file)

    @property
    def title(self) -> str:
        return as_text(self.data.get("title") or (Path(self.file).stem if self.file else "scenario"))

    def to_yaml(self) -> str:
        return dump_yaml(self.data)


def load_scenario(file_or_name: str | os.PathLike[str]) -> Scenario:
    """Read a scenario file, or a shipped scenario by its name."""
    path = Path(file_or_name)
    if not path.is_file() and not path.suffix and len(path.parts) == 1:
        shipped = shipped_scenarios()
        if path.name not in shipped:
            error = unknown_name("scenario", path.name, shipped)
            raise BadInput(f"{error.message} (no such file either; `zdolab list` shows the shipped ones)")
        path = shipped[path.name]
    return Scenario(read_yaml(path), str(path))
