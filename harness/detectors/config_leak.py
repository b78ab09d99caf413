"""A server's settings stay in force on a client that has left it."""

from functools import partial
from typing import Any

from harness.detectors.looking import SERVER, listing
from harness.detectors.steps import Steps
from harness.run.events import StepStarted
from peers.game import Game
from peers.game.detector import Detector, on
from peers.game.events import SessionEnded, SessionStarted
from peers.runtime.events import ConfigChanged, ProcessEnded
from peers.runtime.trace import Entry

Setting = tuple[str, str]
"""A mod's id, and `Section.Key`."""
_RESTORE_SECONDS = 1.0


class ConfigLeak(Detector):
    kind = "config-leak"

    def start(self) -> None:
        self._before: dict[str, dict[Setting, str]] = {}
        self._imposed: dict[str, dict[Setting, Entry]] = {}
        """The settings that a mod last changed to the server's value."""
        self._steps = self.run.shared(Steps)

    @on(SessionStarted)
    def remember(self, entry: Entry) -> None:
        self._check(entry.peer)
        game = self.run.game(entry.peer)
        if game and game.mods and not game.is_server:
            self._before[entry.peer] = {setting: each.text for setting, each in _settings(game).items()}
            self._imposed[entry.peer] = {}

    @on(ConfigChanged)
    def note_change(self, entry: Entry) -> None:
        if (imposed := self._imposed.get(entry.peer)) is None:
            return
        change, client, server = entry.event, self.game_of(entry.peer), self.run.game(SERVER)
        setting = change.owner, change.key
        theirs = server.mods[change.owner].config.entries if server and change.owner in server.mods else {}
        from_server = change.key in theirs and theirs[change.key].text == change.text
        if entry.mod and from_server and client and not (client.leaving or self._is_own_doing(entry, client)):
            imposed[setting] = entry
        else:
            imposed.pop(setting, None)

    def _is_own_doing(self, change: Entry, client: Game) -> bool:
        """A player's command or hotkey may happen to give a setting the server's value."""
        return bool(self._steps.behind(change)) or (not change.cause and client.input.busy)

    @on(StepStarted)
    def note_edit(self, entry: Entry) -> None:
        """A player's edit of the file may be what comes back on leaving, and may equal the server's value."""
        step = entry.event
        if step.verb == "set_config" and (before := self._before.get(step.actor)):
            for setting in [each for each in before if each[1] == step.arguments.get("key")]:
                del before[setting]

    @on(SessionEnded)
    def check_soon(self, entry: Entry) -> None:
        if entry.peer in self._imposed:
            self.after(_RESTORE_SECONDS, partial(self._check_if_away, entry.peer))

    def _check_if_away(self, name: str) -> None:
        if self.game_of(name) is None:
            self._check(name)

    def finish(self) -> None:
        for name in list(self._imposed):
            self._check_if_away(name)

    def _take_leaks(self, name: str) -> list[tuple[Entry, str]]:
        before, imposed = self._before.pop(name, {}), self._imposed.pop(name, {})
        return [
            (entry, before[setting])
            for setting, entry in imposed.items()
            if before.get(setting, entry.event.text) != entry.event.text
        ]

    def _check(self, name: str) -> None:
        if leaks := self._take_leaks(name):
            self.fault(
                name,
                f"{name} has left and still plays by the server's {_describe(leaks)}. {leaks[0][0].mod} "
                "set that. Restore the player's own values when networking shuts down, for any reason.",
                [entry for entry, _ in leaks],
            )

    @on(ProcessEnded)
    def check_disk(self, entry: Entry) -> None:
        leaks, game = self._take_leaks(entry.peer), self.run.game(entry.peer)
        settings = _settings(game) if game and leaks else {}
        saved = [
            (change, old)
            for change, old in leaks
            if _is_saved(game, settings[change.event[:2]], change.event.text)
        ]
        if saved:
            self.note(
                entry.peer,
                f"{entry.peer}'s game ended with the server's {_describe(saved)} in its own .cfg file. Turn "
                "off saving while the server's values are applied.",
                [*(change for change, _ in saved), entry],
            )


def _settings(game: Game) -> dict[Setting, Any]:
    return {
        (mod_id, key): each for mod_id, mod in game.mods.items() for key, each in mod.config.entries.items()
    }


def _is_saved(game: Game | None, setting: Any, text: str) -> bool:
    saved = game.machine.disk.get(setting.file.path, b"") if game else b""
    return f"{setting.key} = {text}".encode() in saved.splitlines()


def _describe(leaks: list[tuple[Entry, str]]) -> str:
    return listing(f"{entry.event.key} = {entry.event.text} (was {old})" for entry, old in leaks)
