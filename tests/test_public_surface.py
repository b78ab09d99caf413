"""What a release promises to keep: names, parameters, flags, scenario fields and stored files."""

import importlib
import inspect
import re
from pathlib import Path

import zdolab
from harness.cli import COMMANDS, build_parser
from harness.verbs.registry import VERBS
from peers.runtime.patching import PATCH_POINTS

ROOT = Path(__file__).parents[1]
PINNED = Path(__file__).with_name("public_names.txt")
MODULES = ["zdolab", "zdolab.events", "zdolab.fuzz", "zdolab.game", "zdolab.mods"]
WORLD_METHODS = [
    "add_server",
    "add_peer",
    "add_crowd",
    "add_object",
    "add_objects",
    "add_terrain",
    "add_location",
    "configure",
]


def parameters(name, function):
    return [name, *(f"{name}({each})" for each in inspect.signature(function).parameters if each != "self")]


def surface():
    lines = []
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value, whole = getattr(module, name), f"{module.__name__}.{name}"
            lines += parameters(whole, value) if inspect.isfunction(value) else [whole]
            lines += [f"{whole}.{field}" for field in getattr(value, "_fields", ())]
    for name in ("__init__", *WORLD_METHODS):
        lines += parameters(f"World.{name}", getattr(zdolab.World, name))
    for name, verb in VERBS.items():
        lines += parameters(f"verb {name}", verb.function)
    for name, point in PATCH_POINTS.items():
        if point.original.__module__.startswith("peers."):
            lines += parameters(f"patch {name}", point.original)
    (commands,) = [action.choices for action in build_parser(list(COMMANDS))._actions if action.choices]
    for name, parser in commands.items():
        lines += [f"zdolab {name} {flag}" for action in parser._actions for flag in action.option_strings]
    return sorted(lines)


def test_every_public_name_is_pinned_and_none_is_gone():
    """Add a new line to the file with `python tests/test_public_surface.py`. A line never leaves it."""
    pinned, present = set(PINNED.read_text(encoding="utf-8").splitlines()), set(surface())
    assert sorted(pinned - present) == [], "released names must be kept"
    assert sorted(present - pinned) == [], "new public names must be pinned"


def test_every_public_name_and_verb_is_in_the_docs():
    words = {
        word for page in ROOT.glob("docs/**/*.md") for word in re.findall(r"\w+", page.read_text("utf-8"))
    }
    names = [name for module in MODULES for name in importlib.import_module(module).__all__]
    assert [name for name in (*names, *VERBS) if name not in words] == []


def test_a_scenario_of_format_1_still_runs():
    assert zdolab.run_scenario(Path(__file__).with_name("scenario-format-1.yaml")).failures == []


if __name__ == "__main__":
    known = PINNED.read_text(encoding="utf-8").splitlines() if PINNED.exists() else []
    PINNED.write_text("\n".join(sorted({*known, *surface()})) + "\n", encoding="utf-8", newline="\n")
