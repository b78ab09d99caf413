"""InventoryGui: the panel in which a player has one container open, and crafts."""

from typing import TYPE_CHECKING, NamedTuple

from peers.game.basics.values import ZDOID
from peers.game.items.recipes import Recipe, cost_of
from peers.runtime.patching import patchable
from peers.runtime.scripts import Timer
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.components.container import Container
    from peers.game.components.player_items import PlayerItems

AUTO_CLOSE_METRES = 4.0
_LOOK_SECONDS = 0.05


class ContainerOpened(NamedTuple):
    uid: ZDOID

    def describe(self, names: Names) -> str:
        return f"opened {names.object(self.uid)}"


class ContainerClosed(NamedTuple):
    uid: ZDOID
    reason: str
    """`closed`, `walked away`, `gone` or `ownership lost`."""

    def describe(self, names: Names) -> str:
        return f"closed {names.object(self.uid)}" + ("" if self.reason == "closed" else f" ({self.reason})")


class InventoryGui:
    def __init__(self, player: "PlayerItems") -> None:
        self.game = player.game
        self.current_container: Container | None = None
        """The container that was granted. Its panel shows only once ownership has arrived."""
        self._player = player
        self._shown = False
        self._opened_at = player.position
        self._timer: Timer | None = None
        self.selected_recipe: Recipe | None = None
        self.craft_recipe: Recipe | None = None
        self._refused = False

    def craft(self, recipe: Recipe) -> bool:
        """Select a recipe and press the button. Gives False if the game's own checks turned it down."""
        self.selected_recipe, self._refused = recipe, False
        self.on_craft_pressed()
        return not self._refused

    @patchable
    def on_craft_pressed(self) -> None:
        self.craft_recipe = self.selected_recipe
        self.do_crafting(self._player)

    @patchable
    def do_crafting(self, player: "PlayerItems") -> None:
        recipe, inventory, is_free = self.craft_recipe, player.inventory, player.no_placement_cost
        if recipe is None:
            return
        fits = not recipe.item or inventory.can_add_item(recipe.item, recipe.amount)
        if not fits or not (is_free or player.can_craft(recipe, False, 1, 1)):
            self._refused = True
            return
        made = {recipe.item: recipe.amount} if recipe.item else {}
        self.game.declare_items("crafted", {} if is_free else cost_of(recipe.resources), made)
        for name, amount in made.items():
            item = self.game.object_db.new_item(name, amount)
            item.crafter_id, item.crafter_name = self.game.machine.character.player_id, self.game.name
            inventory.receive(item)
        if not is_free:
            player.consume_requirements(recipe.resources, 1)

    @patchable
    def on_take_all(self) -> None:
        if self.open_container:
            self._player.inventory.move_all(self.open_container.inventory)

    @patchable
    def on_stack_all(self) -> None:
        if self.open_container:
            self.open_container.inventory.stack_all(self._player.inventory)

    @property
    def destroyed(self) -> bool:
        return self._player.destroyed

    @property
    def open_container(self) -> "Container | None":
        """The container whose panel is showing."""
        container = self.current_container
        return container if self._shown and container and container.is_owner() else None

    @patchable
    def show(self, container: "Container | None") -> None:
        self._close("closed")
        if container is None:
            return
        self.current_container, self._opened_at = container, self._player.position
        self._timer = self._player.invoke_repeating(self.update_container, _LOOK_SECONDS, _LOOK_SECONDS)
        self.update_container()

    @patchable
    def update_container(self) -> None:
        container = self.current_container
        if container is None:
            return
        if container.destroyed or (self._shown and not container.is_owner()):
            self.hide()
        elif self._player.position.distance(self._opened_at) > AUTO_CLOSE_METRES:
            self._close("walked away")
        elif not self._shown and container.is_owner():
            self._shown = True
            container.load()
            container.set_in_use(True)
            self.game.emit(ContainerOpened(container.zdo.uid))
            self.game.machine.notify()

    @patchable
    def hide(self) -> None:
        self._close("closed")

    @patchable
    def close_container(self) -> None:
        self._close("closed")

    def _close(self, reason: str) -> None:
        container, shown = self.current_container, self._shown
        self.current_container, self._shown = None, False
        if self._timer:
            self._timer.cancel()
        if container and shown:
            if not container.is_owner():
                reason = "gone" if container.destroyed else "ownership lost"
            container.set_in_use(False)
            self.game.emit(ContainerClosed(container.zdo.uid, reason))
        self.game.machine.notify()
