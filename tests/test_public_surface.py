"""What a release promises to keep: names, parameters, flags, scenario fields and stored files."""

import dataclasses
import dis
import functools
import importlib
import inspect
import itertools
import re
from pathlib import Path

import pytest

import zdolab
from harness.cli import COMMANDS, build_parser
from harness.detectors import DETECTORS
from harness.judging import expectations
from harness.scenario.cast import SECTIONS
from harness.verbs.registry import VERBS
from netem import Link
from peers.frameworks.bepinex.config import ConfigFile
from peers.game.machine import Machine
from peers.runtime.patching import PATCH_POINTS
from peers.runtime.settings import Settings
from peers.runtime.trace import Names, Trace

ROOT = Path(__file__).parents[1]
PINNED = Path(__file__).with_name("public_names.txt")
MODULES = ["zdolab", "zdolab.events", "zdolab.fuzz", "zdolab.game", "zdolab.mods"]
PACKAGES = ("zdolab", "harness", "peers", "netem")
REACHED = [ConfigFile, Link, Machine, Names, Trace]
"""Classes that users meet through an attribute, such as `mod.config`, and never import."""
DOCUMENTED = {
    word
    for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md"))
    for code in re.findall(r"```.*?```|`[^`]+`", page.read_text("utf-8"), re.DOTALL)
    for word in re.findall(r"\w+", code)
}


def parameters(name, function):
    return [name, *(f"{name}({each})" for each in inspect.signature(function).parameters if each != "self")]


@functools.cache
def attributes_set_by(cls):
    """What a class's own methods assign to `self`."""
    found = set()
    for method in filter(inspect.isfunction, vars(cls).values()):
        code = dis.get_instructions(inspect.unwrap(method))
        found |= {
            store.argval
            for load, store in itertools.pairwise(code)
            if store.opname == "STORE_ATTR" and last_name(load.argval) == "self"
        }
    return found


def last_name(operand):
    """Python 3.13 loads two names with one instruction."""
    return operand[-1] if isinstance(operand, tuple) and operand else operand


def members(cls):
    """A class's public members and attributes, without those of Python's own bases."""
    ours = [base for base in cls.__mro__ if base.__module__.partition(".")[0] in PACKAGES]
    names = {
        name
        for base in ours
        for name in (*vars(base), *inspect.get_annotations(base), *attributes_set_by(base))
    }
    return {name for name in names if not name.startswith("_")}


def class_surface(whole, cls, wanted, pinned_elsewhere):
    """A member that comes from a class in `pinned_elsewhere` is left to that class."""
    inherited = {name for base in cls.__mro__[1:] if base in pinned_elsewhere for name in members(base)}
    lines = []
    for name in members(cls) & wanted - inherited:
        member = getattr(cls, name, None)
        is_method = inspect.isfunction(member) or inspect.ismethod(member)
        lines += parameters(f"{whole}.{name}", member) if is_method else [f"{whole}.{name}"]
    return lines


def surface(wanted=DOCUMENTED, repeat_inherited=False):
    """Every public name, with those members of the public classes that are among `wanted`."""
    modules = [importlib.import_module(name) for name in MODULES]
    bases = [] if repeat_inherited else [getattr(each, name) for each in modules for name in each.__all__]
    lines = []
    for module in modules:
        for name in module.__all__:
            value, whole = getattr(module, name), f"{module.__name__}.{name}"
            lines += parameters(whole, value) if inspect.isfunction(value) else [whole]
            lines += [f"{whole}.{field}" for field in getattr(value, "_fields", ())]
            lines += class_surface(whole, value, wanted, bases) if inspect.isclass(value) else []
    for cls in REACHED:
        lines += class_surface(cls.__name__, cls, wanted, bases)
    lines += parameters("World.__init__", zdolab.World.__init__)
    for name, verb in VERBS.items():
        lines += parameters(f"verb {name}", verb.function)
    for name, point in PATCH_POINTS.items():
        if point.original.__module__.startswith("peers."):
            lines += parameters(f"patch {name}", point.original)
    (commands,) = [action.choices for action in build_parser(list(COMMANDS))._actions if action.choices]
    for name, parser in commands.items():
        lines += [f"zdolab {name} {flag}" for action in parser._actions for flag in action.option_strings]
    lines += [f"scenario {name}" for name in SECTIONS]
    lines += [f"expect {name}" for name in expectations.parameters()]
    lines += [f"setting {each.name}" for each in dataclasses.fields(Settings)]
    lines += [f"finding {each.kind}" for each in DETECTORS]
    return sorted(
        {line.removeprefix("zdolab.") if line.startswith("zdolab.World.") else line for line in lines}
    )


def test_every_public_name_is_pinned_and_none_is_gone():
    """Add a new line to the file with `python tests/test_public_surface.py`. A line never leaves it."""
    pinned = set(PINNED.read_text(encoding="utf-8").splitlines())
    once_documented = {word for line in pinned for word in re.findall(r"\w+", line)}
    assert sorted(pinned - set(surface(once_documented, True))) == [], "released names must be kept"
    assert sorted(set(surface()) - pinned) == [], "new public names must be pinned"


@pytest.mark.parametrize(
    "name",
    [
        "zdolab.WorldObject.seen_by(peer)",
        "World.eventually(seconds)",
        "World.allow_finding(kind)",
        "World.peers",
        "zdolab.ObjectView.owner",
        "zdolab.game.ZDO.get_float(default)",
        "ConfigFile.bind(section)",
    ],
)
def test_methods_and_attributes_count_as_public_names(name):
    assert name in surface()


def test_every_public_name_and_verb_is_in_the_docs():
    words = {
        word for page in ROOT.glob("docs/**/*.md") for word in re.findall(r"\w+", page.read_text("utf-8"))
    }
    names = [name for module in MODULES for name in importlib.import_module(module).__all__]
    assert [name for name in (*names, *VERBS) if name not in words] == []


def test_a_deprecated_name_works_and_tells_the_caller_what_to_use():
    world = zdolab.World()
    with pytest.warns(DeprecationWarning, match="World.looked_at is deprecated; use World.clues") as caught:
        assert world.looked_at is world.clues.looked_at
    assert caught[0].filename == __file__


def test_a_scenario_of_format_1_still_runs():
    assert zdolab.run_scenario(Path(__file__).with_name("scenario-format-1.yaml")).failures == []


if __name__ == "__main__":
    known = PINNED.read_text(encoding="utf-8").splitlines() if PINNED.exists() else []
    PINNED.write_text("\n".join(sorted({*known, *surface()})) + "\n", encoding="utf-8", newline="\n")
