"""Finding mod classes in files, folders and installed packages. This runs the mods' code."""

import functools
import hashlib
import importlib.util
import itertools
import sys
import traceback
from pathlib import Path
from types import ModuleType

from harness.errors import BadInput
from harness.files.reading import StrPath, in_order
from harness.loading.shipped import scenarios_folder
from peers.frameworks import Mod

ENTRY_POINT_GROUP = "zdolab.mods"


def mods_in(module: ModuleType) -> list[type[Mod]]:
    """The mods that a module lists in `__all__`, or else those that it defines under a public name."""
    listed = getattr(module, "__all__", None)
    found = [getattr(module, name) for name in listed or vars(module) if not name.startswith("_")]
    mods = [each for each in found if isinstance(each, type) and issubclass(each, Mod) and each is not Mod]
    return [mod for mod in dict.fromkeys(mods) if listed or mod.__module__ == module.__name__]


def _is_csharp(path: Path) -> bool:
    if path.is_dir():
        others = itertools.chain(path.rglob("*.csproj"), path.rglob("*.dll"))
        return any(path.rglob("*.cs")) or (not any(path.glob("*.py")) and any(others))
    return path.suffix.lower() in (".cs", ".csproj", ".dll")


def load_mods(path: StrPath, game_dir: StrPath | None = None) -> list[type[Mod]]:
    """The mods in a Python file, a folder of Python or C# source, a .csproj or a built DLL.

    `game_dir` is the game's folder, whose assemblies are read as metadata for C#.
    """
    path = Path(path)
    if not path.exists():
        raise BadInput("there is no such file or folder", str(path))
    if _is_csharp(path):
        from harness.dotnet import load_csharp_mod

        return load_csharp_mod(path, game_dir=game_dir)
    if path.is_file() and path.suffix != ".py":
        raise BadInput("a mod is a .py file, a .csproj, a .dll, or a folder of .py or .cs files", str(path))
    files = in_order(path.glob("*.py")) if path.is_dir() else [path]
    files = [file for file in files if file == path or not file.name.startswith(("test_", "conftest", "_"))]
    mods = [mod for file in files for mod in mods_in(_import_file(file))]
    if not mods:
        raise BadInput(
            "found no mod here; define a subclass of zdolab.mods.Mod, or give C# source", str(path)
        )
    return mods


def load_mod(path: StrPath, game_dir: StrPath | None = None) -> type[Mod]:
    """The one mod at a path that `load_mods` takes. Its code runs with your rights."""
    mods = load_mods(path, game_dir)
    if len(mods) > 1:
        names = ", ".join(mod.__name__ for mod in mods)
        raise BadInput(f"found {len(mods)} mods ({names}); use load_mods and pick one", str(path))
    return mods[0]


def _module_name(place: Path, files: list[Path]) -> str:
    """A name of its own for each place and content, so that an edited mod is read again."""
    content = b"".join((bytes(place), *(file.read_bytes() for file in files)))
    return f"zdolab_mod_{place.stem.replace('.', '_')}_{hashlib.sha256(content).hexdigest()[:8]}"


def _package_for(folder: Path) -> str:
    """An empty package that stands for the folder, so that its files can import each other relatively."""
    name = _module_name(folder, in_order(folder.glob("*.py")))
    sys.modules.setdefault(name, ModuleType(name)).__path__ = [str(folder)]
    return name


def _import_file(file: Path) -> ModuleType:
    source = file.resolve()
    if (source.parent / "__init__.py").is_file() and source.stem.isidentifier():
        name = f"{_package_for(source.parent)}.{source.stem}"
    else:
        name = _module_name(source, [source])
    if name in sys.modules:
        return sys.modules[name]
    spec = importlib.util.spec_from_file_location(name, source)
    assert spec and spec.loader
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(source.parent))  # so that it can import its neighbours
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        lines = [
            each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == str(source)
        ]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        raise BadInput(f"loading it raised {type(error).__name__}: {error}", str(file), line) from None
    finally:
        sys.path.remove(str(source.parent))
    return module


@functools.cache
def entry_point_mods() -> list[type[Mod]]:
    from importlib.metadata import entry_points

    loaded = [
        point.load() for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda each: each.name)
    ]
    return [mod for each in loaded for mod in (mods_in(each) if isinstance(each, ModuleType) else [each])]


@functools.cache
def shipped_example_mods() -> list[type[Mod]]:
    """The small mods that the shipped scenarios are about."""
    return [mod for folder in sorted(scenarios_folder().glob("*/mods")) for mod in load_mods(folder)]
