"""The wheel's build hook. It installs the checkout's top-level folders inside `zdolab`.

So `harness/` becomes `zdolab.harness`, and a user's own harness.py clashes with nothing. Imports are
rewritten within their lines, which keeps a traceback's line numbers true to the checkout.
"""

import re
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOLDERS = ("zdolab", "harness", "peers", "netem", "scenarios")
_MOVED = "harness|peers|netem"
_FROM_IMPORT = re.compile(rf"\bfrom ((?:{_MOVED})(?:\.\w+)*) import\b")
_BY_NAME = re.compile(rf"""(\bimport_module\(\s*f?")((?:{_MOVED})[."])""")
_IMPORT_AS = re.compile(rf"^( *)import ((?:{_MOVED})(?:\.\w+)* as )", re.MULTILINE)
_IMPORT = re.compile(rf"^( *)import (({_MOVED})(?:\.\w+)*)(?![\w.])", re.MULTILINE)


def with_installed_imports(source: str) -> str:
    source = _FROM_IMPORT.sub(r"from zdolab.\1 import", source)
    source = _BY_NAME.sub(r"\1zdolab.\2", source)
    source = _IMPORT_AS.sub(r"\1import zdolab.\2", source)
    return _IMPORT.sub(r"\1import zdolab.\2; from zdolab import \3", source)


class OnePackage(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._rewritten = tempfile.TemporaryDirectory(prefix="zdolab-wheel-")
        if version == "editable":  # which runs the checkout as it stands
            return
        root = Path(self.root)
        for file in sorted(file for folder in FOLDERS for file in (root / folder).rglob("*")):
            name = file.relative_to(root).as_posix()
            if file.is_file() and self.build_config.include_path(name, explicit=True):
                installed = "zdolab/" + name.removeprefix("zdolab/")
                shipped = self._rewrite(file, installed) if file.suffix == ".py" else file
                build_data["force_include"][str(shipped)] = installed

    def _rewrite(self, file: Path, installed: str) -> Path:
        copy = Path(self._rewritten.name, installed)
        copy.parent.mkdir(parents=True, exist_ok=True)
        source = with_installed_imports(file.read_text(encoding="utf-8"))
        copy.write_text(source, encoding="utf-8", newline="\n")
        return copy

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._rewritten.cleanup()
