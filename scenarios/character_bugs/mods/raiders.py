"""N09: a raid whose creatures change sides."""

from zdolab.game import Character, Faction, Vector3
from zdolab.mods import Mod, postfix, probe, verb


class Raiders(Mod):
    """Keeps the side in the record, and sets it on every instance that wakes."""

    name = "Raiders"
    variant = "fixed"
    saves_side = True

    @verb
    def raid(self, at: Vector3) -> None:
        """Spawn a goblin that fights for the bosses."""
        raider = self.game.znet_scene.instantiate("Goblin", at).get_component(Character)
        raider.faction = Faction.BOSS
        if self.saves_side:
            raider.zdo.set_int("raiders.side", Faction.BOSS)

    @postfix(Character.awake)
    def restore_side(self, call):
        creature = call.instance
        creature.faction = creature.zdo.get_int("raiders.side", creature.faction)

    @probe
    def on_the_raids_side(self) -> int:
        """How many of the creatures that this peer runs fight for the bosses."""
        creatures = self.game.znet_scene.components(Character)
        return sum(each.nview.is_owner() and each.faction == Faction.BOSS for each in creatures)


class RaidersBuggy(Raiders):
    """Sets the side only on the instance that it spawned."""

    variant = "buggy"
    saves_side = False
