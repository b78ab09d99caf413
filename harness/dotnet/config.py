"""What C# mods need of BepInEx's config beyond Python's: more types, patch points, and a real folder."""

import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from harness.dotnet.current import current_game
from harness.dotnet.wire import CSharpError, Foreign
from peers.frameworks.bepinex.cfg_text import format_comments
from peers.frameworks.bepinex.config import ConfigEntry, ConfigFile, SavedSetting
from peers.game import Game
from peers.game.machine import Machine
from peers.runtime.patching import patchable_as

_folders: "weakref.WeakKeyDictionary[Machine, str]" = weakref.WeakKeyDictionary()
_copies: "weakref.WeakKeyDictionary[Machine, dict[str, bytes | None]]" = weakref.WeakKeyDictionary()
"""The .cfg files whose path a mod knows, and what each real file last held."""


class Binding(NamedTuple):
    game: Game
    introduce: Foreign
    """Gives the new entry its C# face, before the first save can reach a patch. It returns what to call
    when the value changes."""
    type_name: str
    normalise: Foreign | None
    """For a type that Python lacks, which is kept as its text: parses, clamps and spells it again."""
    names: list[str]


class CompiledEntry(ConfigEntry[Any]):
    def __init__(self, *arguments: Any) -> None:
        self._binding: Binding = arguments[-1][0]
        self.game = self._binding.game
        self._outdate: Callable[[], object] = lambda: None
        super().__init__(*arguments)
        self.type_name = self._binding.type_name
        self._outdate = self._binding.introduce(self)

    @property
    def _value(self) -> Any:
        return self._stored

    @_value.setter
    def _value(self, value: Any) -> None:
        self._stored = value
        self._outdate()

    @property
    def text(self) -> str:
        return self._value if self._binding.normalise else super().text

    @text.setter
    def text(self, text: str) -> None:
        self.value = self._read(text)

    def _read(self, text: str) -> Any:
        if not self._binding.normalise:
            return super()._read(text)
        try:
            return self._clamped(text)
        except ValueError as reason:
            self.file.warn(
                f'Config value of setting "{self.name}" could not be parsed and will be ignored. '
                f"Reason: {reason}; Value: {text}"
            )
            return self._value

    def _clamped(self, value: Any) -> Any:
        try:
            return (self._binding.normalise or super()._clamped)(value)
        except CSharpError as reason:
            raise ValueError(str(reason)) from None

    def comments(self) -> str:
        if not self._binding.normalise:
            return super().comments()
        return format_comments(
            self.description, self.type_name, self.default, None, self._binding.names, False
        )

    def as_saved(self) -> SavedSetting:
        if self.game.is_patched(CompiledEntry.get_serialized_value):
            return self.section, self.key, self.get_serialized_value(), self.comments()
        return super().as_saved()

    @patchable_as("ConfigEntryBase")
    def get_serialized_value(self) -> str:
        return super().get_serialized_value()

    @patchable_as("ConfigEntryBase")
    def set_serialized_value(self, text: str) -> None:
        super().set_serialized_value(text)


@contextmanager
def _as_argument_exception() -> Iterator[None]:
    try:
        yield
    except ValueError as reason:
        raise CSharpError("ArgumentException", str(reason)) from None


def bind(
    file: ConfigFile,
    introduce: Foreign,
    type_name: str,
    normalise: Foreign | None,
    names: list[str],
    section: str,
    key: str,
    default: Any,
    description: str,
    limits: list[Any] | None,
    choices: list[Any] | None,
    admin_only: bool,
) -> None:
    file.entry_type = CompiledEntry
    ends = (limits[0], limits[1]) if limits else None
    tags = [Binding(current_game(), introduce, type_name, normalise, names)]
    with _as_argument_exception():
        file.bind(
            section, key, default, description, range=ends, choices=choices, admin_only=admin_only, tags=tags
        )


def drop(file: ConfigFile, name: str) -> None:
    file.entries.pop(name, None)


def set_orphans(file: ConfigFile, orphans: list[list[str]]) -> None:
    file.orphans = {(section, key): text for section, key, text in orphans}


def open_config(game: Game, path: str, owner: list[str]) -> ConfigFile:
    root, given = Path(real_folder(game)), Path(os.path.normpath(path.replace("\\", "/")))
    path = (
        given.relative_to(root).as_posix() if given.is_relative_to(root) else f"BepInEx/config/{given.name}"
    )
    real_path(game, path)
    name, version, guid = owner
    with _as_argument_exception():
        return ConfigFile(
            game.machine.disk,
            path,
            plugin_name=name,
            plugin_version=version,
            plugin_guid=guid,
            warn=game.log.warning,
        )


def save(game: Game, file: ConfigFile) -> None:
    _keep_in_step(game, file.path)
    file.save()
    _keep_in_step(game, file.path)


def reload(game: Game, file: ConfigFile) -> None:
    _keep_in_step(game, file.path)
    with _as_argument_exception():
        file.reload()


def real_path(game: Game, path: str) -> str:
    """Where a mod can read and write a .cfg file of the emulated disk."""
    real = Path(real_folder(game), path)
    _copies.setdefault(game.machine, {}).setdefault(path, None)
    _keep_in_step(game, path)
    return str(real)


def _keep_in_step(game: Game, path: str) -> None:
    """Take what the mod has written into the real file, or else bring that file up to date."""
    if game.machine not in _folders:
        return
    real, disk, copies = (
        Path(real_folder(game), path),
        game.machine.disk,
        _copies.setdefault(game.machine, {}),
    )
    found = real.read_bytes() if real.is_file() else None
    if found is not None and found != copies.get(path):
        disk[path] = copies[path] = found
    elif path in copies and disk.get(path, found) != found:
        real.parent.mkdir(parents=True, exist_ok=True)
        real.write_bytes(disk[path])
        copies[path] = disk[path]


def real_folder(game: Game) -> str:
    """A temporary folder for the files that a mod writes itself. It lasts as long as the peer's disk."""
    if game.machine not in _folders:
        _folders[game.machine] = folder = tempfile.mkdtemp(prefix="zdolab-peer-")
        weakref.finalize(game.machine, shutil.rmtree, folder, ignore_errors=True)
        for part in ("BepInEx/config", "BepInEx/plugins", "BepInEx/patchers", "BepInEx/cache", "saves"):
            Path(folder, part).mkdir(parents=True)
    return _folders[game.machine]


def portable(game: Game, text: str) -> str:
    """A mod's text without the temporary folder's name, or the separators and line ends of Windows."""
    folder = _folders.get(game.machine)
    if folder and folder in text:
        paths = re.escape(folder) + r"""([^'"\r\n]*)"""
        text = re.sub(
            paths, lambda path: "<game>" + path[1].replace(folder, "<game>").replace("\\", "/"), text
        )
    return text.replace("\r\n", "\n")


def is_on_disk(game: Game, path: str) -> bool:
    """Whether a path in the real folder names a file on the emulated disk."""
    folder = _folders.get(game.machine)
    return (
        bool(folder) and path.removeprefix(folder or "").replace("\\", "/").lstrip("/") in game.machine.disk
    )
