"""The Windows builds of Python and .NET under Wine, kept in .tools/windows."""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT / ".tools" / "windows"
PYTHON, SDK, PREFIX = TOOLS / "python", TOOLS / "sdk", TOOLS / "prefix"
SITE = PYTHON / "Lib" / "site-packages"
LATEST = TOOLS / "latest.txt"
"""What the running program has printed so far."""
HOME = PREFIX / "drive_c" / "Bjørn Łoś"
"""Holds the tests, the cache and the temporary files. Its name has a space, and cp1252 cannot spell it."""

_PYTHON_VERSION = "3.11"
_MARKERS = {
    "sys_platform": "win32",
    "os_name": "nt",
    "python_version": _PYTHON_VERSION,
    "python_full_version": f"{_PYTHON_VERSION}.0",
}
_NOT_NEEDED = {"grimp", "import-linter", "mypy", "playwright", "ruff"}
_INHERITED = ("HOME", "PATH", "USER")
_FOR_WINE = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # Microsoft's C runtime in place of Wine's, since its sin, cos and pow reach the digests.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mshtml=;winedbg.exe=;winemenubuilder.exe=",
    "LC_ALL": "C.UTF-8",
    # Under Wine 8 the C# compiler crashes without these.
    "DOTNET_EnableWriteXorExecute": "0",
    "DOTNET_gcConcurrent": "0",
    "DOTNET_TieredCompilation": "0",
    "DOTNET_GCgen0size": "40000000",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
}


def windows_path(path):
    drive_c = PREFIX / "drive_c"
    whole = f"C:/{path.relative_to(drive_c)}" if path.is_relative_to(drive_c) else f"Z:{path}"
    return whole.replace("/", "\\")


def _environment():
    folders = {"DOTNET_ROOT": SDK / "dotnet", "ZDOLAB_CACHE": HOME / "cache"}
    return (
        {name: os.environ[name] for name in _INHERITED if name in os.environ}
        | {name: windows_path(folder) for name, folder in folders.items()}
        | {"WINEPATH": ";".join(map(windows_path, (PYTHON, PYTHON / "Scripts", PYTHON / "Library" / "bin")))}
        | {"ZDOLAB_REQUIRE_DOTNET": "1"}
        | _FOR_WINE
    )


def python(*words, folder=HOME, seconds=600):
    """The exit status, which is None if the time ran out, and all that it printed."""
    # Wine's own services start with its first program, and would hold that one's pipe open.
    subprocess.call(["wineserver", "--persistent=10"], env=_environment())
    _wine("cmd", "/c", "exit")
    started = time.monotonic()
    with (
        subprocess.Popen(
            ["wine", str(PYTHON / "python.exe"), *words],
            cwd=folder,
            env=_environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process,
        LATEST.open("w", encoding="utf-8", buffering=1) as log,
    ):
        limit = threading.Timer(seconds, _stop_all)
        limit.daemon = True
        limit.start()
        try:
            log.writelines(process.stdout)
            timed_out = time.monotonic() - started >= seconds
        except KeyboardInterrupt:
            _stop_all()
            raise
        finally:
            limit.cancel()
    return None if timed_out else process.returncode, LATEST.read_text(encoding="utf-8")


def _stop_all():
    """The programs of this prefix only."""
    subprocess.call(["wineserver", "--kill"], env=_environment())


def must(*words):
    status, output = python(*words)
    if status != 0:
        sys.exit(f"python {' '.join(words)} failed under Wine:\n{output}")
    return output


def set_up():
    """Make whatever is missing, and install a wheel of the checkout as it stands."""
    for program in ("wine", "wineserver", "micromamba"):
        if not shutil.which(program):
            sys.exit(f"{program} is not on PATH; docs/windows.md says what to install")
    _conda(PYTHON / "python.exe", PYTHON, f"python={_PYTHON_VERSION}")
    _conda(SDK / "dotnet" / "dotnet.exe", SDK, "dotnet-sdk=10", "dotnet=10")
    if not HOME.exists():
        print("Setting up Wine ...", flush=True)
        _wine("winecfg", "-v", "win10")
        for name in ("TEMP", "TMP"):
            _wine("reg", "add", r"HKCU\Environment", "/f", "/v", name, "/d", windows_path(HOME / "temp"))
    (HOME / "temp").mkdir(parents=True, exist_ok=True)
    _install_requirements()
    shutil.copy(Path(__file__).with_name("sitecustomize.py"), SITE)
    with tempfile.TemporaryDirectory(dir=HOME) as folder:
        (wheel,) = WheelBuilder(str(ROOT)).build(directory=folder, versions=["standard"])
        options = ("--no-index", "--no-deps", "--no-compile", "--force-reinstall")
        must("-m", "pip", "install", *options, windows_path(Path(wheel)))


def _wine(*words):
    subprocess.run(["wine", *words], env=_environment(), stdout=subprocess.DEVNULL, check=True)


def _conda(program, prefix, *packages):
    if not program.exists():
        print(f"Installing {', '.join(packages)} for Windows ...", flush=True)
        options = ("--quiet", "--yes", "--platform=win-64", "--channel=conda-forge", f"--prefix={prefix}")
        subprocess.run(["micromamba", "create", *options, *packages], check=True)


def _install_requirements():
    """The markers are judged here, since pip would judge them for Linux."""
    lines = (ROOT / "requirements-dev.txt").read_text(encoding="utf-8").splitlines()
    wanted = ["pip"] + [
        f"{each.name}{each.specifier}"
        for each in (Requirement(line) for line in lines if not line.startswith("#"))
        if each.name not in _NOT_NEEDED and (not each.marker or each.marker.evaluate(_MARKERS))
    ]
    stamp = SITE / "installed.txt"
    if stamp.exists() and stamp.read_text(encoding="utf-8").split() == wanted:
        return
    print("Installing the requirements for Windows ...", flush=True)
    shutil.rmtree(SITE, ignore_errors=True)
    target = (f"--target={SITE}", "--platform=win_amd64", f"--python-version={_PYTHON_VERSION}")
    options = ("--quiet", "--disable-pip-version-check", "--only-binary=:all:", "--no-deps", "--no-compile")
    subprocess.run([sys.executable, "-m", "pip", "install", *target, *options, *wanted], check=True)
    stamp.write_text("\n".join(wanted), encoding="utf-8")
