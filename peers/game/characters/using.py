"""How the local player's use key, or an item in hand, reaches an object."""

from typing import TYPE_CHECKING

from peers.game.netcode.prefab import Component
from peers.runtime.patching import patchable_as

if TYPE_CHECKING:
    from peers.game.netcode.znet_view import ZNetView


class Using(Component):
    """A part of `Player`."""

    aimed_at: str | None = None
    """The name of the component that takes the press. By default the first that can does."""
    press_taken: bool | None = None
    """What the last press came to: None if the object had nothing to use."""
    last_hover_interact_time = 0.0

    @patchable_as("Player")
    def interact_with(self, go: "ZNetView | None", hold: bool, alt: bool) -> None:
        """The game's `Interact`."""
        self.last_hover_interact_time = self.game.time
        self.press_taken = self.use(go, "interact", hold, alt) if go else None

    def use(self, view: "ZNetView", method_name: str, *arguments: object) -> bool | None:
        """The prefab's own components come before a C# mod's scripts."""
        for component in view.get_components():
            method = getattr(component, method_name, None)
            if method and self.aimed_at in (None, type(component).__name__):
                return bool(self.game.call_as(component.mod_id, method, self, *arguments))
        return self.game.use_script(view, self.aimed_at, method_name, (self, *arguments))
