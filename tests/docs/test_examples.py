"""Runs the examples in the README and docs, as README.md beside this file describes."""

import ast
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from zdolab import Scenario, run_scenario

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:#|//) ([\w./-]+\.\w+)\n")


def run(command, folder, status=0):
    words = shlex.split(command, comments=True)
    done = subprocess.run(
        [sys.executable, "-m", *words, *(["-p", "no:cacheprovider"] if words[0] == "pytest" else [])],
        cwd=folder,
        env=os.environ | {"PYTHONUTF8": "1", "COLUMNS": "200", "PYTEST_ADDOPTS": ""},
        capture_output=True,
        encoding="utf-8",
    )
    output = done.stdout + done.stderr
    assert done.returncode == status, f"{command}\n{output}"
    return output


def check_console(text, folder):
    commands = []
    for session in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, *shown = session.splitlines()
        if command.split()[0] in ("zdolab", "pytest"):
            commands.append(command)
            status = int(shown.pop()[-2]) if shown and shown[-1].startswith("(exit status ") else 0
            output = " ".join(run(command, folder, status).split())
            for line in shown:
                pattern = ".*".join(re.escape(" ".join(part.split())) for part in line.split("..."))
                assert re.search(pattern, output), f"{command} did not print:\n{line}\nIt printed:\n{output}"
    return commands


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_the_examples_work(page, tmp_path, request):
    text = page.read_text(encoding="utf-8")
    if text.startswith("<!-- needs: dotnet -->"):
        request.getfixturevalue("dotnet")
    shutil.copytree(
        ROOT / "examples", tmp_path / "examples", ignore=shutil.ignore_patterns("*.py", "__pycache__")
    )
    tests, commands = [], []
    for language, body in BLOCK.findall(text):
        if named := FILE_NAME.match(body):
            file = tmp_path / named[1]
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(body, encoding="utf-8")
            tests += [named[1]] if file.name.startswith("test_") else []
        elif language == "yaml" and body.startswith("format:"):
            assert run_scenario(Scenario.parse(body)).failures == []
        elif language == "console":
            commands += check_console(body, tmp_path)
        elif language == "python":
            compile(body, page.name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    unrun = [name for name in dict.fromkeys(tests) if not any(name in command for command in commands)]
    if unrun:
        run("pytest " + " ".join(unrun), tmp_path)
