"""BepInEx's ConfigFile and ConfigEntry, kept on a peer's emulated disk."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, Flag
from functools import lru_cache
from typing import Any, Generic, TypeVar, cast

from peers.frameworks.bepinex.cfg_text import (
    decode_cfg,
    format_cfg,
    format_comments,
    format_header,
    name_fault,
    parse_cfg,
)
from peers.frameworks.bepinex.cfg_values import INTEGER_RANGES, read_value, spell, type_name
from peers.game import float32

T = TypeVar("T")
SavedSetting = tuple[str, str, str, str]
"""Its section, key, value and comments."""


class ConfigEntry(Generic[T]):
    """One bound setting. Its type is that of its default; floats are float32.

    While a sync framework holds the server's value in `value`, it keeps the player's own in `own_text`.
    Saves then write that, and a reload updates only that.
    """

    _last_saved: tuple[object, SavedSetting] | None = None

    def __init__(
        self,
        file: "ConfigFile",
        section: str,
        key: str,
        default: T,
        description: str,
        limits: tuple[T, T] | None,
        choices: Sequence[T] | None,
        admin_only: bool,
        tags: Sequence[object],
    ) -> None:
        self.file = file
        self.section = section
        self.key = key
        self.name = f"{section}.{key}"
        self.description = description
        self.kind: type[T] = type(default)
        self.type_name = type_name(self.kind)
        self.default = self._typed(default)
        self.range = (self._typed(limits[0]), self._typed(limits[1])) if limits else None
        self.choices = tuple(self._typed(each) for each in choices) if choices else None
        if self.range and not cast(Any, self.range[0]) < self.range[1]:
            raise ValueError(f"the range of {self.name} is {limits!r}; put the lower end first")
        self.admin_only = admin_only
        self.tags = tuple(tags)
        self.changed: list[Callable[[ConfigEntry[T]], None]] = []
        self.own_text: str | None = None
        self._value = self._clamped(self.default)

    def __repr__(self) -> str:
        return f"<ConfigEntry {self.name} = {self.text}>"

    @property
    def value(self) -> T:
        """Assigning clamps silently, saves, and calls the listeners unless the value stays the same."""
        return self._value

    @value.setter
    def value(self, value: T) -> None:
        value = self._clamped(self._typed(value))
        if value == self._value or (_is_nan(value) and _is_nan(self._value)):
            return
        self._value = value
        self.file._on_change(self)

    @property
    def text(self) -> str:
        """The value in .cfg spelling. Assigning invalid text logs a warning and changes nothing."""
        return spell(self._value)

    @text.setter
    def text(self, text: str) -> None:
        self.value = self._read(text)

    def get_serialized_value(self) -> str:
        """What a save writes."""
        return self.text if self.own_text is None else self.own_text

    def set_serialized_value(self, text: str) -> None:
        """Take a value from the file."""
        if self.own_text is None:
            self.text = text
        else:
            self.own_text = text

    def comments(self) -> str:
        return _comments(self.description, self.default, self.range, self.choices)

    def as_saved(self) -> SavedSetting:
        """Each new setting saves the whole file, so this is worked out only after a change."""
        state = self._value, self.own_text, self.description, self.default, self.range, self.choices
        if self._last_saved is None or self._last_saved[0] != state:
            self._last_saved = state, (self.section, self.key, self.get_serialized_value(), self.comments())
        return self._last_saved[1]

    def _read(self, text: str) -> T:
        try:
            return read_value(text, self.kind)
        except ValueError as reason:
            self.file.warn(
                f'Config value of setting "{self.name}" could not be parsed and will be ignored. '
                f"Reason: {reason}; Value: {text}"
            )
            return self._value

    def _typed(self, value: Any) -> T:
        if self.kind is float and type(value) in (int, float):
            return cast(T, float32(value))
        if type(value) is not self.kind:
            raise TypeError(f"{self.name} has the type {self.kind.__name__}, so it cannot be {value!r}")
        lowest, highest = INTEGER_RANGES["Int32"]
        if isinstance(value, int) and not lowest <= value <= highest:
            raise ValueError(f"{self.name} is an Int32, so it cannot be {value!r}")
        return value

    def _clamped(self, value: Any) -> T:
        if self.range:
            lowest, highest = self.range
            # .NET's CompareTo puts NaN below every number.
            return lowest if _is_nan(value) or value < lowest else highest if value > highest else value
        if self.choices and value not in self.choices:
            return self.choices[0]
        return cast(T, value)


class ConfigFile:
    """The settings of one plugin, in `disk[path]`. Nothing watches the file: call `reload`."""

    def __init__(
        self,
        disk: dict[str, bytes],
        path: str,
        *,
        plugin_name: str,
        plugin_version: str,
        plugin_guid: str,
        warn: Callable[[str], None],
    ) -> None:
        self.path = path
        self.warn = warn
        self.entries: dict[str, ConfigEntry[Any]] = {}
        self.orphans: dict[tuple[str, str], str] = {}
        self.save_on_set = True
        self.entry_type: type[ConfigEntry[Any]] = ConfigEntry
        self.setting_changed: list[Callable[[ConfigEntry[Any]], None]] = []
        self.reloaded: list[Callable[[], None]] = []
        self._disk = disk
        self._header = format_header(plugin_name, plugin_version, plugin_guid)
        self._batch_depth = 0
        self._save_is_due = False
        if path in disk:
            self.reload()

    def bind(
        self,
        section: str,
        key: str,
        default: T,
        description: str = "",
        *,
        range: tuple[T, T] | None = None,
        choices: Sequence[T] | None = None,
        admin_only: bool = False,
        tags: Sequence[object] = (),
    ) -> ConfigEntry[T]:
        """Declare a setting, or get the one already bound. A saved value beats `default`."""
        _check_names(section, key)
        if bound := self.entries.get(f"{section}.{key}"):
            if bound.section != section:
                raise ValueError(f"[{section}] {key} and [{bound.section}] {bound.key} are both {bound.name}")
            return bound
        entry = self.entry_type(self, section, key, default, description, range, choices, admin_only, tags)
        self.entries[entry.name] = entry
        with self.batch():
            if (saved := self.orphans.pop((section, key), None)) is not None:
                entry.set_serialized_value(saved)
            if self.save_on_set:
                self.save()
        return entry

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Fold every save in the block into one at its end."""
        self._batch_depth += 1
        try:
            yield
        finally:
            self._batch_depth -= 1
            if self._save_is_due and not self._batch_depth:
                self.save()

    def save(self) -> None:
        """Rewrite the file. Settings that nobody bound survive; a person's comments do not."""
        self._save_is_due = self._batch_depth > 0
        if self._save_is_due:
            return
        settings = [each.as_saved() for each in self.entries.values()]
        settings += [(section, key, value, "") for (section, key), value in self.orphans.items()]
        self._disk[self.path] = format_cfg(self._header, settings).encode("utf-8", "replace")

    def reload(self) -> None:
        """Read the file again. Raises ValueError, as BepInEx throws, if a name in it is illegal."""
        saved = _saved_values(self._disk.get(self.path, b""))
        self.orphans.clear()
        with self.batch():
            for section, key, text in saved:
                entry = self.entries.get(f"{section}.{key}")
                if entry is None or entry.section != section:
                    self.orphans[section, key] = text
                else:
                    entry.set_serialized_value(text)
        for listener in tuple(self.reloaded):
            listener()

    def _on_change(self, entry: ConfigEntry[Any]) -> None:
        if self.save_on_set:
            self.save()
        for listener in (*entry.changed, *self.setting_changed):
            listener(entry)


def _is_nan(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


@lru_cache(maxsize=4096)
def _check_names(section: str, key: str) -> None:
    for name in (section, key):
        if fault := name_fault(name):
            raise ValueError(f"the setting name {name[:80]!r} {fault}, which BepInEx does not allow")


# A fuzzing campaign starts the same mods thousands of times, hence these two caches.
@lru_cache(maxsize=64)
def _saved_values(data: bytes) -> tuple[tuple[str, str, str], ...]:
    settings = parse_cfg(decode_cfg(data)).settings
    for each in settings:
        _check_names(each.section, each.key)
    return tuple((each.section, each.key, each.value) for each in settings)


@lru_cache(maxsize=4096, typed=True)
def _comments(
    description: str,
    default: object,
    limits: tuple[object, object] | None,
    choices: tuple[object, ...] | None,
) -> str:
    kind = type(default)
    names = [spell(each) for each in choices or ()]
    if not names and issubclass(kind, Enum):
        names = list(kind.__members__)
    spelt_limits = (spell(limits[0]), spell(limits[1])) if limits else None
    is_flags = issubclass(kind, Flag)
    return format_comments(description, type_name(kind), spell(default), spelt_limits, names, is_flags)
