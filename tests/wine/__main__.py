"""Runs a wheel of this checkout on the Windows builds of Python and .NET, under Wine. See docs/windows.md."""

import argparse
import os
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from hatch_build import with_installed_imports
from tests.wine import machine
from tests.wine.machine import HOME, ROOT, TOOLS, windows_path

COPY, LOGS = HOME / "tests of zdolab", TOOLS / "logs"
COPIED = ("benchmarks", "docs", "examples", "scenarios", "tests")
COPIED_FILES = ("conftest.py", "LICENSE", "pyproject.toml", "README.md")
OF_THE_CHECKOUT = {
    "tests/docs/test_layers.py",
    "tests/dotnet/test_reference.py",
    "tests/harness/test_installed.py",
    "tests/harness/test_pinned_digests.py",
    "tests/test_public_surface.py",
}
"""These test the checkout's layout and its generated files, which a wheel does not have."""
PARTS = ("digests", "csharp-digests", "tutorial", "examples", "suite")


def copy_tests():
    """Without the packages, so that only the installed zdolab can be imported."""
    shutil.rmtree(COPY, ignore_errors=True)
    for name in COPIED:
        shutil.copytree(ROOT / name, COPY / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in COPIED_FILES:
        shutil.copy(ROOT / name, COPY)
    for name in OF_THE_CHECKOUT:
        (COPY / name).unlink()
    for file in COPY.rglob("*.py"):
        file.write_text(with_installed_imports(file.read_text(encoding="utf-8")), encoding="utf-8")


def compare_digests(csharp, seconds):
    script = Path(__file__).with_name("digests.py")
    with subprocess.Popen(
        [sys.executable, script, *["examples"] * csharp],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as linux:
        status, output = machine.python(
            windows_path(script), *["examples"] * csharp, folder=COPY, seconds=seconds
        )
        expected = linux.communicate()[0].splitlines()
    differing = [line.split()[1] for line in expected if line not in output.splitlines()]
    summary = f"{len(expected) - len(differing)} of {len(expected)} digests are as on Linux"
    if linux.returncode:
        return 1, f"{output}\nthe run on Linux failed"
    if differing:
        return 1 if status == 0 else status, f"{output}\n{summary}; not {', '.join(differing)}"
    return status, f"{output}\n{summary}"


def pytest(paths, seconds):
    options = ("-v", "-rfEs", "--tb=short", "-p", "no:cacheprovider", "-p", "tests.wine.prompt_failures")
    return machine.python("-u", "-m", "pytest", *options, *paths, folder=COPY, seconds=seconds)


def jobs(parts):
    """Each is one process, with a time limit and a log of its own. The paths share one: starting is slow."""
    named = {
        "digests": partial(compare_digests, False),
        "csharp-digests": partial(compare_digests, True),
        "tutorial": partial(
            pytest, ["tests/docs/test_examples.py::test_the_examples_work[docs/tutorial.md]"]
        ),
        "examples": partial(pytest, ["examples"]),
    }
    for part in parts:
        if part == "suite":
            for file in sorted([*COPY.glob("tests/**/test_*.py"), *COPY.glob("scenarios/**/test_*.py")]):
                name = file.relative_to(COPY).as_posix()
                yield name, partial(pytest, [name])
        elif part in named:
            yield part, named[part]
    if paths := [part for part in parts if part not in PARTS]:
        yield "paths", partial(pytest, paths)


def main():
    parser = argparse.ArgumentParser(prog="python dev.py windows", description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"{', '.join(PARTS)}, or paths of tests")
    parser.add_argument("--seconds", type=float, default=900, help="the time limit for each process")
    args = parser.parse_args()
    for part in args.parts:
        if part not in PARTS and not (ROOT / part.partition("::")[0]).exists():
            parser.error(f"{part} is no test's path, nor one of {', '.join(PARTS)}")
    machine.set_up()
    copy_tests()
    LOGS.mkdir(exist_ok=True)
    failed = []
    for target, job in jobs(args.parts):
        started = time.monotonic()
        status, output = job(args.seconds)
        log = LOGS / f"{target.replace('/', '-')}.txt"
        log.write_text(output, encoding="utf-8")
        outcome = {0: "ok", None: "TIMED OUT"}.get(status, "FAILED")
        last_line = output.strip().rpartition("\n")[2].strip("= ")
        print(f"{outcome:9} {time.monotonic() - started:4.0f} s  {target}: {last_line}", flush=True)
        failed += [log] if status != 0 else []
    if failed:
        sys.exit("See " + "\n    ".join(map(str, failed)))


if __name__ == "__main__":
    main()
