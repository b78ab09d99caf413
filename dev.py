"""Set up a checkout and run its tasks, with nothing but Python installed.

python dev.py demo           the fire desync and its control
python dev.py test [ARGS]    the tests; ARGS go to pytest
python dev.py lint           ruff, mypy and import-linter
python dev.py bench [ARGS]   the speed benchmarks
python dev.py setup          only create .venv
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def run(program: str, *args: str) -> None:
    # The tests start many interpreters, and with this variable set each would compile the project afresh.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    status = subprocess.call([str(BIN / program), *args], cwd=ROOT, env=env)
    if status:
        sys.exit(status)


def setup() -> None:
    inputs = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements-dev.txt"))
    wanted = hashlib.sha256(inputs + str(ROOT).encode()).hexdigest()
    stamp = VENV / "installed.txt"
    if stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    print("Setting up .venv ...", flush=True)
    if not BIN.exists():
        venv.create(VENV, with_pip=True)
    quiet = ("--quiet", "--disable-pip-version-check")
    run("python", "-m", "pip", "install", *quiet, "-r", "requirements-dev.txt", "-e", ".")
    stamp.write_text(wanted, encoding="utf-8")


def demo(args: list[str]) -> None:
    run("zdolab", "run", "fire-vanilla-owner", *args)
    print(flush=True)
    run("zdolab", "run", "fire-modded-owner", *args)


def test(args: list[str]) -> None:
    run("python", "-m", "pytest", *(args or ["-q", "-n", "auto"]))


def lint(args: list[str]) -> None:
    run("ruff", "check", ".", *args)
    run("ruff", "format", "--check", ".")
    run("mypy")
    run("lint-imports")


def bench(args: list[str]) -> None:
    run("python", "-m", "benchmarks.speed", *args)


def main() -> None:
    tasks = {"demo": demo, "test": test, "lint": lint, "bench": bench, "setup": lambda args: None}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        sys.exit(__doc__)
    if sys.hexversion < 0x030B0000:
        sys.exit("zdolab needs Python 3.11 or newer; this is " + sys.version.split()[0])
    setup()
    tasks[sys.argv[1]](sys.argv[2:])


if __name__ == "__main__":
    main()
