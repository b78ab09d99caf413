"""F01: crafting from a chest that another peer owns."""

from zdolab.game import Container, Coroutine, Player
from zdolab.mods import Mod, verb

WOOD, ARROWS = 8, 20
PATIENCE_SECONDS = 5


class ChestCrafting(Mod):
    """Takes the wood from this peer's copy of the chest, which only an owner saves."""

    name = "ChestCrafting"
    variant = "buggy"

    @verb
    def craft(self, chest: Container) -> Coroutine:
        """Make 20 arrows from 8 wood in a chest."""
        if self.game.player:
            yield from self.craft_from(chest, self.game.player)

    def craft_from(self, chest: Container, player: Player) -> Coroutine:
        self.use_wood(chest, player)
        yield None

    def use_wood(self, chest: Container, player: Player) -> None:
        if chest.inventory.count_items("Wood") >= WOOD and player.inventory.can_add_item("ArrowWood", ARROWS):
            self.game.declare_items("arrows", used={"Wood": WOOD}, made={"ArrowWood": ARROWS})
            chest.inventory.remove_item("Wood", WOOD)
            player.inventory.add_item("ArrowWood", ARROWS)


class ChestCraftingFixed(ChestCrafting):
    """Becomes the owner by opening the chest. An unmodded owner grants that, unless it is in use."""

    variant = "fixed"

    def craft_from(self, chest: Container, player: Player) -> Coroutine:
        was_open, deadline = player.gui.open_container is chest, self.game.time + PATIENCE_SECONDS
        if not was_open and chest.interact(player):
            yield (
                lambda: (
                    player.gui.open_container is chest or False in chest.answers or self.game.time > deadline
                )
            )
        if player.gui.open_container is chest:
            chest.load()
            self.use_wood(chest, player)
            if not was_open:
                player.gui.hide()
