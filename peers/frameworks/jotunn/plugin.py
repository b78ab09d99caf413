"""The Jotunn plugin itself."""

from collections.abc import Callable

from peers.frameworks.bepinex.mod import Mod, probe
from peers.frameworks.jotunn.compatibility import ModCompatibility
from peers.frameworks.jotunn.config_sync import SynchronizationManager
from peers.frameworks.jotunn.custom_rpc import CustomRPC
from peers.frameworks.jotunn.mod_list import GUID, CompatibilityLevel, NetworkCompatibility, VersionStrictness
from peers.game import ZNetPeer, ZPackage
from peers.runtime.questions import OwnRightsAsked


class Jotunn(Mod):
    """Checks the mods that depend on it as a player joins, and syncs their admin-only settings."""

    name = "Jotunn"
    guid = GUID
    version = "2.29.2"
    network_compatibility = NetworkCompatibility(
        CompatibilityLevel.VERSION_CHECK_ONLY, VersionStrictness.PATCH
    )

    @staticmethod
    def of(mod: Mod) -> "Jotunn":
        """The Jotunn in a mod's process."""
        if not isinstance(jotunn := mod.game.mods.get(Jotunn.id), Jotunn):
            raise LookupError(f"Jotunn has not loaded before {mod.name}; set `dependencies = (Jotunn,)`")
        return jotunn

    def awake(self) -> None:
        self.game.assets.make_all_assets_loadable()
        self._compatibility = ModCompatibility(self)
        self.sync = SynchronizationManager(self)
        self.patch_all(self._compatibility)
        self.patch_all(self.sync)

    def on_configuration_synchronized(self, listener: Callable[[bool], object]) -> None:
        """Call `listener(initial)` whenever synced settings arrive, or a client sends an edit."""
        caller = self.game.acting
        self.sync.on_synchronized.append(lambda initial: self.game.call_as(caller, listener, initial))

    def on_admin_status_changed(self, listener: Callable[[], object]) -> None:
        caller = self.game.acting
        self.sync.on_admin_status_changed.append(lambda: self.game.call_as(caller, listener))

    def add_initial_synchronization(
        self, rpc: CustomRPC, make_package: Callable[[ZNetPeer], ZPackage | None]
    ) -> None:
        """Send each newcomer `make_package(peer)`, after the config and before any of the world."""
        caller = self.game.acting
        self.sync.initial_packages.append((rpc, lambda peer: self.game.call_as(caller, make_package, peer)))

    @probe
    def player_is_admin(self) -> bool:
        """True on a server and in the menu, too."""
        self.game.trace.notice(self.game, OwnRightsAsked())
        return self.sync.player_is_admin

    @probe
    def compatibility_window(self) -> list[str]:
        """The findings shown after a refusal: each heading, followed by its mods."""
        return list(self._compatibility.window)
