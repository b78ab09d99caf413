"""F10: a loot mod that shows other players what each one wears."""

from zdolab.game import ZDO
from zdolab.mods import Mod, verb

SLOTS = 8
ITEM_DATA_BYTES = 1000


class RichGear(Mod):
    """Replicates a short id for each worn item."""

    name = "RichGear"
    variant = "fixed"

    def awake(self):
        self.worn = 4
        self.invoke_repeating(self.refresh, 0, 0.05)

    @verb
    def equip(self, items: int):
        """Wear this many enchanted items."""
        self.worn = max(0, min(SLOTS, items))

    def refresh(self):
        if self.game.player:
            self.publish(self.game.player.zdo)

    def publish(self, zdo: ZDO):
        zdo.set_string("richgear.items", "".join(f"item{slot:04}" for slot in range(self.worn)))


class RichGearBuggy(RichGear):
    """Replicates all of each item's data, as a byte array, which counts as a change every time."""

    variant = "buggy"

    def publish(self, zdo: ZDO):
        zdo.set_bytes("richgear.items", bytes(ITEM_DATA_BYTES * self.worn))
