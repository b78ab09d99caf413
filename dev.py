"""Set up a checkout and run its tasks, with nothing but Python installed.

python dev.py demo           the fire desync and its control, and `zdolab test` if there is a .NET SDK
python dev.py test [ARGS]    the tests; ARGS go to pytest
python dev.py cover [ARGS]   the tests, measuring branch coverage
python dev.py lint           ruff, mypy, import-linter and the C# formatter, as checks
python dev.py format         rewrite the Python and C# as lint wants them
python dev.py pin            rewrite the pinned digests, public names, schema and C# reference
python dev.py bench [ARGS]   the speed benchmarks
python dev.py windows [ARGS] a wheel on the Windows builds of Python and .NET, under Wine
python dev.py setup          only create .venv
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
CSHARP_FOLDERS = ("benchmarks/", "examples/", "harness/", "scenarios/", "tests/")


def run(program: str | Path, *args: str, success: int = 0) -> None:
    """Run a program of .venv's, or one given by its whole path."""
    # The tests start many interpreters, and with this variable set each would compile the project afresh.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    status = subprocess.call([str(BIN / program), *args], cwd=ROOT, env=env)
    if status != success:
        sys.exit(status or 1)


def find_dotnet() -> Path | None:
    """The `dotnet` program, if it has an SDK."""
    dotnet = shutil.which("dotnet", path=os.environ.get("DOTNET_ROOT")) or shutil.which("dotnet")
    has_sdk = dotnet and subprocess.run([dotnet, "--list-sdks"], capture_output=True).stdout.strip()
    return Path(dotnet) if dotnet and has_sdk else None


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
    if not find_dotnet():
        print("\nWith the .NET SDK installed, this also shows `zdolab test` on a C# mod.")
        return
    print("\nzdolab test examples/chest_feeder/buggy --runs 4", flush=True)
    found_its_bug = 1
    command = ("test", "examples/chest_feeder/buggy", "--runs", "4", "--out", ".tools/demo")
    run("zdolab", *command, success=found_its_bug)


def test(args: list[str]) -> None:
    run("python", "-m", "pytest", *(args or ["-q", "-n", "auto"]))


def cover(args: list[str]) -> None:
    test([*(args or ["-q", "-n", "auto"]), "--cov"])


def format_csharp(*options: str) -> None:
    if dotnet := find_dotnet():
        run(dotnet, "format", "whitespace", "--folder", "--include", *CSHARP_FOLDERS, *options)
    elif os.environ.get("ZDOLAB_REQUIRE_DOTNET"):
        sys.exit("ZDOLAB_REQUIRE_DOTNET is set, and there is no .NET SDK to format the C# with")
    else:
        print("Skipped the C# formatter: there is no .NET SDK.")


def format_(args: list[str]) -> None:
    run("ruff", "format", ".")
    format_csharp()


def pin(args: list[str]) -> None:
    run("python", "tests/harness/test_pinned_digests.py")
    run("python", "tests/dotnet/test_reference.py")
    run("python", "tests/test_public_surface.py")  # it reads the docs, the reference among them
    schema = subprocess.check_output([str(BIN / "zdolab"), "schema"], encoding="utf-8")
    (ROOT / "docs" / "scenario.schema.json").write_text(schema, encoding="utf-8", newline="\n")


def lint(args: list[str]) -> None:
    run("ruff", "check", ".", *args)
    run("ruff", "format", "--check", ".")
    run("mypy")
    run("lint-imports")
    format_csharp("--verify-no-changes")


def bench(args: list[str]) -> None:
    run("python", "-m", "benchmarks.speed", *args)


def windows(args: list[str]) -> None:
    run("python", "-m", "tests.wine", *args)


def main() -> None:
    tasks = {
        "demo": demo,
        "test": test,
        "cover": cover,
        "lint": lint,
        "format": format_,
        "pin": pin,
        "bench": bench,
        "windows": windows,
        "setup": lambda args: None,
    }
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        sys.exit(__doc__)
    if sys.hexversion < 0x030B0000:
        sys.exit("zdolab needs Python 3.11 or newer; this is " + sys.version.split()[0])
    setup()
    tasks[sys.argv[1]](sys.argv[2:])


if __name__ == "__main__":
    main()
