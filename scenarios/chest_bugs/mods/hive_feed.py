"""F02: a hive and a player save the same chest at once."""

from zdolab.game import Container
from zdolab.mods import Mod, probe, verb

FULL_HIVE = 4


class HiveFeed(Mod):
    """Saves the chest from this peer's copy, once for each honey."""

    name = "HiveFeed"
    variant = "buggy"
    honey = 0

    @verb
    def deposit(self, chest: Container) -> None:
        """Let the hive fill up, and empty it into a chest."""
        self.honey = FULL_HIVE
        while self.honey and self.may_touch(chest) and chest.inventory.add_item("Honey"):
            self.game.declare_items("from the hive", made={"Honey": 1})
            self.honey -= 1
            chest.save()

    def may_touch(self, chest: Container) -> bool:
        return not chest.is_in_use()  # false on every peer but the one that has it open

    @probe
    def waiting(self) -> int:
        return self.honey


class HiveFeedFixed(HiveFeed):
    """Leaves the honey in the hive unless this peer owns the chest."""

    variant = "fixed"

    def may_touch(self, chest: Container) -> bool:
        if not chest.is_owner() or chest.is_in_use():
            return False
        chest.load()  # a new owner's instance can be a second behind its record
        return True
