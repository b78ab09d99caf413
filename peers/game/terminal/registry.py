"""What the console and chat share: the commands, and whether cheats are on."""

from typing import TYPE_CHECKING

from peers.game.terminal.commands import ConsoleCommand
from peers.game.terminal.game_commands import game_commands
from peers.runtime.patching import patchable_as

if TYPE_CHECKING:
    from peers.game.game import Game


class CommandRegistry:
    """The static part of the game's `Terminal`."""

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.commands: dict[str, ConsoleCommand] = {}
        """By name in lower case."""
        self.cheat = False
        self.initialized = False

    @patchable_as("Terminal")
    def init_terminal(self) -> None:
        """Each window calls it as it wakes, so a postfix runs in the menu and again in every world."""
        if not self.initialized:
            self.initialized = True
            for command in game_commands():
                self._add(command)

    def add_command(self, command: ConsoleCommand) -> ConsoleCommand:
        """Add a command of the acting mod's. It replaces any of that name."""
        command.mod_id = self.game.acting
        if command.mod_id:
            command.part = self.game.declare_part("command", command.name)
        self._add(command)
        return command

    def _add(self, command: ConsoleCommand) -> None:
        command.game = self.game
        self.commands[command.name.lower()] = command
