"""F03: a former owner answers a chest request."""

from zdolab.game import Call, Container, ItemDrop, Long
from zdolab.mods import Mod, postfix, probe, verb


class SharedChest(Mod):
    """Serves a withdrawal on whichever peer the request reaches."""

    name = "SharedChest"
    variant = "buggy"
    refused = 0

    def on_world_start(self) -> None:
        self.game.routed_rpc.register("SharedChest_Reply", self.receive, int)

    @postfix(Container.awake)
    def listen(self, call: Call) -> None:
        chest = call.instance
        chest.nview.register("SharedChest_Take", lambda sender, count: self.serve(chest, sender, count), int)

    @verb
    def withdraw(self, chest: Container, count: int = 10) -> None:
        """Ask a chest's owner for wood, without opening it."""
        if self.game.player and count > 0:
            chest.nview.invoke_rpc("SharedChest_Take", count)

    @verb
    def hand_over(self, chest: Container, to: Long) -> None:
        """Give a chest that this peer owns to another peer."""
        if chest.is_owner() and not chest.is_in_use():
            chest.zdo.set_owner(to)

    def serve(self, chest: Container, sender: Long, count: int) -> None:
        chest.load()
        if count := min(count, chest.inventory.count_items("Wood")):
            chest.inventory.remove_item("Wood", count)
        self.game.routed_rpc.invoke_routed_rpc(sender, "SharedChest_Reply", count)

    def receive(self, sender: Long, count: int) -> None:
        player = self.game.player
        self.refused += not count
        if player and player.inventory.can_add_item("Wood", count):
            player.inventory.add_item("Wood", count)
        elif player:
            ItemDrop.drop_item(self.game, "Wood", count, player.position)

    @probe
    def refusals(self) -> int:
        return self.refused


class SharedChestFixed(SharedChest):
    """Refuses unless it still owns the chest when the request arrives."""

    variant = "fixed"

    def serve(self, chest: Container, sender: Long, count: int) -> None:
        super().serve(chest, sender, count if chest.is_owner() else 0)
