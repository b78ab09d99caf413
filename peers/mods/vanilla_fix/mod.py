"""The plugin: it runs each module on its own timer, and re-reads its config."""

from collections.abc import Sequence
from typing import ClassVar

from zdolab.game import Coroutine
from zdolab.mods import Mod

from .camp_fires import CampFires
from .modules import GrappleRelease, GroundItemMerging, Module, StationRange


class VanillaFix(Mod):
    """The four modules whose work other players can see. The rest change only the player's own game."""

    name = "Vanilla Fix"
    modules: ClassVar[Sequence[type[Module]]] = (CampFires, GroundItemMerging, StationRange, GrappleRelease)

    def awake(self) -> None:
        self.enabled = {
            module.key: self.config.bind("Modules", module.key, True, module.__doc__ or "")
            for module in self.modules
        }
        self._config_file = self.game.machine.disk.get(self.config_path())
        self.invoke_repeating(self._reload_if_edited, 2, 2)

    def _reload_if_edited(self) -> None:
        disk, path = self.game.machine.disk, self.config_path()
        if disk.get(path) != self._config_file:
            self.config.reload()
            self._config_file = disk.get(path)

    def on_world_start(self) -> None:
        for module in self.modules:
            self.game.session.start_coroutine(self._keep_running(module(self.game)))

    def _keep_running(self, module: Module) -> Coroutine:
        last_error = ""
        while True:
            yield module.seconds
            try:
                if self.enabled[module.key].value:
                    module.run()
                else:
                    module.undo()
            except Exception as error:
                if repr(error) != last_error:
                    self.log.error(f"{module.key} failed: {error!r}")
                last_error = repr(error)
