"""Events of a process as such: its life, its log, its errors, its mods' doings."""

from typing import Any, NamedTuple

from peers.runtime.trace import Names


class ProcessStarted(NamedTuple):
    game: str
    role: str
    mods: tuple[str, ...]
    """Each as `id@version`, in load order."""

    def describe(self, names: Names) -> str:
        return f"started {self.game} as {self.role} with {', '.join(self.mods) or 'no mods'}"


class ProcessEnded(NamedTuple):
    crashed: bool

    def describe(self, names: Names) -> str:
        return "crashed" if self.crashed else "quit"


class Logged(NamedTuple):
    level: str
    source: str
    text: str

    def describe(self, names: Names) -> str:
        return f"logged [{self.level}: {self.source}] {self.text}"


class HandlerFailed(NamedTuple):
    """An exception left a handler, timer or patch. The entry's mod is the one whose code raised it."""

    during: str
    error: str
    place: str

    def describe(self, names: Names) -> str:
        return f"{self.during} threw {self.error} at {self.place}"


class GapReached(NamedTuple):
    """A mod used something that zdolab does not emulate. It is zdolab's shortcoming, never the mod's."""

    name: str
    source: str | None

    def describe(self, names: Names) -> str:
        return f"reached {self.name}, which zdolab lacks"


class PatchActed(NamedTuple):
    """A patch changed the course of a call. Patches that only look leave no event."""

    method: str
    effect: str
    """`skipped`, `result` or `arguments`."""
    uid: tuple[int, int] | None

    def describe(self, names: Names) -> str:
        did = "skipped" if self.effect == "skipped" else f"changed the {self.effect} of"
        return f"{did} {self.method}" + (f" for {names.object(self.uid)}" if self.uid else "")


class ConfigChanged(NamedTuple):
    owner: str
    """The id of the mod that the setting belongs to."""
    key: str
    text: str

    def describe(self, names: Names) -> str:
        return f"{self.owner}'s {self.key} is now {self.text}"


class Marked(NamedTuple):
    """A mod's own event, from `Mod.mark`."""

    name: str
    details: dict[str, Any]
    uid: tuple[int, int] | None

    def describe(self, names: Names) -> str:
        subject = [names.object(self.uid)] if self.uid else []
        return " ".join([self.name, *subject, *(f"{key}={value}" for key, value in self.details.items())])
