"""Terminal: a window that takes typed lines. The console is one, and chat is the other."""

from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from peers.game.terminal.commands import ConsoleCommand, ConsoleEventArgs
from peers.runtime.patching import patchable
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.game import Game

BUFFER_LINES = 300


class TalkerType(IntEnum):
    WHISPER = 0
    NORMAL = 1
    SHOUT = 2
    PING = 3


class Printed(NamedTuple):
    """A line appeared in the `console` or the `chat` window."""

    window: str
    text: str

    def describe(self, names: Names) -> str:
        return f"{self.window} shows: {self.text}"


class Terminal:
    window = ""

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.input = ""
        """The line being sent. A patch on `input_text` may change it."""
        self.chat_buffer: list[str] = []

    @patchable
    def awake(self) -> None:
        self.game.terminal.init_terminal()

    def send_input(self, line: str) -> None:
        """Type a line and press enter."""
        self.input = line
        try:
            if line:
                self.input_text()
        finally:
            self.input = ""

    @patchable
    def input_text(self) -> None:
        line = self.input
        self.add_string(line)
        self.try_run_command(line)

    @patchable
    def is_cheats_enabled(self) -> bool:
        """Never on a client, admin or not."""
        return self.game.terminal.cheat and self.game.in_world and self.game.is_server

    @patchable
    def is_allowed_command(self, cmd: ConsoleCommand) -> bool:
        return True

    @patchable
    def try_run_command(self, text: str, silent_fail: bool = False, skip_allowed_check: bool = False) -> None:
        name = text.split(" ")[0]
        command = self.game.terminal.commands.get(name.lower())
        if command and command.is_valid(self, skip_allowed_check):
            command.run_action(ConsoleEventArgs(text, self))
        elif command and command.goes_to_server():
            self.game.znet.command("RPC_RemoteCommand", text)
        elif not silent_fail:
            problem = "valid in the current context" if command else "a recognized command"
            self.add_string(f"'{name}' is not {problem}.")

    @patchable
    def add_string(self, text: str) -> None:
        self.chat_buffer = [*self.chat_buffer, text][-BUFFER_LINES:]
        self.game.emit(Printed(self.window, text))

    def add_speech(self, title: str, text: str, type: int) -> None:
        cased = {int(TalkerType.SHOUT): text.upper(), int(TalkerType.WHISPER): text.lower()}
        self.add_string(f"{title}: {cased.get(type, text)}")


class Console(Terminal):
    """It is always enabled, as with `-console`."""

    window = "console"

    @patchable
    def awake(self) -> None:
        super().awake()
