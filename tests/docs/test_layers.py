"""The architecture page shows the layers that import-linter enforces."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_page_lists_each_contracts_layers_in_order():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    contracts = [each for each in project["tool"]["importlinter"]["contracts"] if each["type"] == "layers"]
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    lists = re.findall(r"```text\n(.*?)```", page, re.DOTALL)
    shown = [[line.partition("  ")[0] for line in each.splitlines()] for each in lists]
    assert shown == [[layer.strip("()") for layer in each["layers"]] for each in contracts]
