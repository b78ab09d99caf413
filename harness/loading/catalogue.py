"""The mods that a run can name, and how a scenario's mod entry becomes a class."""

import functools
import importlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Protocol

from harness.arguments.kinds import NAME, SCALAR, TEXT, list_of, mapping_of
from harness.arguments.parameters import Kind, Parameter, Parameters, line_of
from harness.arguments.scope import Scope
from harness.errors import BadInput, unknown_name
from harness.loading.mod_files import entry_point_mods, mods_in, shipped_example_mods
from harness.loading.stand_in import STAND_IN, VERSION, stand_in_mod
from peers import frameworks
from peers.frameworks import Dependency, Mod, Version


@functools.cache
def shipped_mods() -> list[type[Mod]]:
    # The models are written against the public names, as a user's are, so they are loaded like a plugin.
    models = importlib.import_module("..mods", frameworks.__name__)
    return [*mods_in(models), *mods_in(frameworks)]


class Catalogue:
    """A user's own mods come first, so one can stand in for a shipped model of the same name."""

    def __init__(self, own: Iterable[type[Mod]] = ()) -> None:
        self.own = list(own)

    def __iter__(self) -> Iterator[type[Mod]]:
        yield from self.own
        yield from shipped_mods()
        yield from entry_point_mods()
        yield from shipped_example_mods()

    def find(self, name: str, variant: str = "") -> type[Mod] | None:
        wanted = name.lower()
        return next(
            (mod for mod in self if wanted in (mod.id, mod.guid.lower()) and mod.variant == variant), None
        )

    def named(self, text: str, variant: str = "") -> type[Mod]:
        """The mod for `id`, `id@version` or `id@variant`. A GUID serves as an id."""
        name, _, suffix = text.partition("@")
        version = suffix if Version.try_parse(suffix) else ""
        variant = variant or ("" if version else suffix)
        if mod := self.find(name, variant):
            return mod.using(version=version) if version else mod
        variants = [mod.variant for mod in self if name.lower() in (mod.id, mod.guid.lower())]
        if not variants:
            error = unknown_name("mod", name, {mod.id for mod in self})
            raise BadInput(f"{error.message} (load a mod of your own with --mod PATH)")
        if not variant:
            raise BadInput(
                f"{name} comes in variants; write {' or '.join(f'{name}@{each}' for each in variants)}"
            )
        raise unknown_name(f"version or variant of {name}", variant, filter(None, variants))

    def with_dependencies(self, mods: Sequence[type[Mod]]) -> list[type[Mod]]:
        """`mods`, and the hard dependencies that they lack. One that we do not know stays missing."""
        complete = list(mods)
        for mod in complete:
            for need in mod.dependencies:
                if all(each.guid != need.guid for each in complete):
                    found = (
                        (self.find(need.guid) if need.hard else None)
                        if isinstance(need, Dependency)
                        else need
                    )
                    complete += [found] if found else []
        return complete


class ModScope(Scope, Protocol):
    """What reading a mod's entry needs to know of the run."""

    catalogue: Catalogue
    folder: Path

    def note_mod(self, mod: type[Mod]) -> None: ...
    def mod_class(self, name: str) -> type[Mod]: ...


_ENTRY_FIELDS = Parameters(
    mod=Parameter(NAME),
    version=Parameter(VERSION, None),
    variant=Parameter(NAME, None),
    build_id=Parameter(TEXT, None),
    config=Parameter(mapping_of(SCALAR, "values by Section.Key"), None),
    config_file=Parameter(TEXT, None),
    stand_in=Parameter(STAND_IN, None),
)


def _mod_entry(value: Any, stage: ModScope) -> type[Mod]:
    if isinstance(value, type) and issubclass(value, Mod):
        return value
    if not isinstance(value, Mapping):
        return stage.catalogue.named(NAME.convert(value, stage))
    entry = _ENTRY_FIELDS.bind(value, stage, "a mod")
    config_file, report = None, None
    if "config_file" in entry:
        from harness.readers.config_file import read_config_file

        config_file, report = read_config_file(stage.folder / entry["config_file"])
    if "stand_in" in entry:
        mod = stand_in_mod(entry["mod"], entry["stand_in"], report.synced_defaults() if report else {})
    else:
        mod = stage.catalogue.named(entry["mod"], entry.get("variant", ""))
        if report and report.guid not in (None, mod.guid):
            message = f"{entry['config_file']} is the config of {report.guid}, not of {mod.id} ({mod.guid})"
            raise BadInput(message, None, line_of(value, "config_file"))
    if report:
        problems = [
            f"line {each.line}: {each.name}: {each.problem}" for each in report.entries if each.problem
        ]
        stage.warnings += [f"{entry['config_file']}, {each}" for each in problems]
    return mod.using(
        version=entry.get("version"),
        build_id=entry.get("build_id"),
        config=entry.get("config"),
        config_file=config_file,
    )


def _mod_id(value: Any, stage: ModScope) -> str:
    if isinstance(value, type) and issubclass(value, Mod):
        return value.id
    return stage.mod_class(NAME.convert(value, stage)).id


MOD = Kind("a mod", {"anyOf": [{"type": "string"}, _ENTRY_FIELDS.schema()]}, _mod_entry)
MOD_ID = Kind("a mod's name", {"type": "string"}, _mod_id)
_MOD_LIST = list_of(MOD)


def _mod_list(value: Any, stage: ModScope) -> list[type[Mod]]:
    mods = stage.catalogue.with_dependencies(_MOD_LIST.convert(value, stage))
    for mod in mods:
        if twin := next((each for each in mods if each.id == mod.id and each.guid != mod.guid), None):
            raise BadInput(f"{mod.guid} and {twin.guid} both have the id {mod.id!r}; give one another `id`")
        stage.note_mod(mod)
    return mods


MODS = Kind("a list of mods", _MOD_LIST.schema, _mod_list)
ModList = Annotated[Sequence[Any], MODS]
ModRef = Annotated[Any, MOD_ID]
