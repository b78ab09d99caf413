"""Console commands, and the rules for where each may run."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from peers.runtime.mod_parts import ModPart
from peers.runtime.patching import patchable
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.game import Game
    from peers.game.terminal.windows import Terminal


class CommandRan(NamedTuple):
    """A command passed the game's checks on this peer."""

    command: str
    line: str

    def describe(self, names: Names) -> str:
        return f"ran the command `{self.line}`"


class ConsoleEventArgs:
    """A typed line. `args[0]` is the command's name."""

    def __init__(self, line: str, context: "Terminal") -> None:
        self.full_line = line
        self.context = context
        self.args = line.split(" ")
        self.args_all = line.partition(" ")[2]

    def __len__(self) -> int:
        return len(self.args)

    def __getitem__(self, index: int) -> str:
        return self.args[index]

    def number(self, index: int, default: float) -> float:
        """An argument as a number, with a dot or a comma; `default` if it is absent or no number."""
        try:
            value = float(self.args[index].replace(",", "."))
        except (IndexError, ValueError):
            return default
        return value if abs(value) < 1e9 else default


@dataclass(eq=False)
class ConsoleCommand:
    """Give it to `game.terminal.add_command`. An action reports a failure by returning False or a text."""

    name: str
    description: str
    action: Callable[[ConsoleEventArgs], object]
    is_cheat: bool = False
    is_network: bool = False
    only_server: bool = False
    is_secret: bool = False
    options_fetcher: Callable[[], list[str] | None] | None = None
    always_refresh_tab_options: bool = False
    remote_command: bool = False
    only_admin: bool = False
    """The game stores this, and never checks it."""
    game: "Game" = field(init=False, repr=False)
    mod_id: str = field(init=False, default="")
    part: ModPart | None = field(init=False, default=None, repr=False)
    tab_options: list[str] | None = field(init=False, default=None, repr=False)

    def get_tab_options(self) -> list[str]:
        if self.options_fetcher and (self.tab_options is None or self.always_refresh_tab_options):
            self.tab_options = self.game.call_as(self.mod_id, self.options_fetcher)
        return self.tab_options or []

    @patchable
    def is_valid(self, context: "Terminal", skip_allowed_check: bool = False) -> bool:
        game = self.game
        return (
            (not self.is_cheat or context.is_cheats_enabled())
            and (skip_allowed_check or context.is_allowed_command(self))
            and (not self.is_network or game.in_world)
            and (not self.only_server or (game.in_world and game.is_server))
        )

    def goes_to_server(self) -> bool:
        """Whether this peer passes it on, when it is not valid here."""
        return self.remote_command and self.game.in_world and not self.game.is_server

    def show_command(self, context: "Terminal") -> bool:
        return not self.is_secret and (self.is_valid(context) or self.goes_to_server())

    @patchable
    def run_action(self, args: ConsoleEventArgs) -> None:
        game = self.game
        if len(args) > 1:
            typed = args[1].lower()
            options = (each for each in self.get_tab_options() if each and each.lower() == typed)
            args.args = [args[0], next(options, args[1]), *args.args[2:]]
        game.emit(CommandRan(self.name, args.full_line))
        if self.part:
            self.part.calls += 1
        outcome = game.call_as(self.mod_id, self.action, args)
        if outcome is False or isinstance(outcome, str):
            why = f": {outcome}" if outcome else ". Check parameters and context."
            args.context.add_string(f"Error executing command{why}\n   {self.name} - {self.description}")
        if game.in_world:
            game.get_player_profile().note_command(args[0].lower(), self.is_cheat)
