"""FejdStartup: the main menu. A dedicated server passes through it too."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from peers.game.netcode.prefab import Prefab
from peers.runtime.patching import patchable

if TYPE_CHECKING:
    from peers.game.game import Game


class FejdStartup:
    """It draws nothing. Its stages exist because mods and libraries do their setting up in them."""

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.is_open = False
        self.promised_prefabs: list[Prefab] = []
        """Those that mods have made and will register, so that a scenario can name them before any join."""
        self.on_setup_object_db: list[Callable[[], object]] = []

    def open(self) -> None:
        """Load the menu's scene: once the plugins have started, and again after each world."""
        self.is_open = True
        for stage in (self.awake, self.start):
            self.game.guarded("", stage.__qualname__, stage)

    def close(self) -> None:
        """Leave the menu for a world."""
        if self.is_open:
            for stage in (self.load_main_scene, self.on_destroy):
                self.game.guarded("", stage.__qualname__, stage)
            self.is_open = False

    @patchable
    def awake(self) -> None:
        pass

    @patchable
    def start(self) -> None:
        self.setup_gui()
        self.setup_object_db()
        self.show_connect_error()

    @patchable
    def setup_gui(self) -> None:
        pass

    @patchable
    def setup_object_db(self) -> None:
        """The game's prefabs can be found from here on."""
        for listener in self.on_setup_object_db:
            listener()

    @patchable
    def show_connect_error(self) -> None:
        """Runs whether or not the last connection failed."""

    @patchable
    def load_main_scene(self) -> None:
        pass

    @patchable
    def on_destroy(self) -> None:
        pass
