"""Telling scenario files from the other YAML in a folder."""

import re
from pathlib import Path

from harness.errors import BadInput
from harness.files import in_order

_FORMAT_LINE = re.compile(rb"^(\xef\xbb\xbf)?(format|peers|steps) *:", re.MULTILINE)


def is_scenario_file(file: Path) -> bool:
    """A broken scenario counts too, so that it is reported and not passed over."""
    if file.suffix.lower() not in (".yaml", ".yml") or not file.is_file():
        return False
    try:
        return bool(_FORMAT_LINE.search(file.read_bytes().replace(b"\0", b"").lstrip(b"\xff\xfe")))
    except OSError:
        return True


def scenario_files(folder: Path) -> list[Path]:
    """Those in a folder and beneath it, but for hidden folders."""
    files = [
        file
        for file in in_order(folder.rglob("*.y*ml"))
        if not any(part.startswith(".") for part in file.relative_to(folder).parts) and is_scenario_file(file)
    ]
    if not files:
        raise BadInput(
            "there is no scenario in this folder; one is a .yaml file with `format: 1`", str(folder)
        )
    return files
