"""F11: a building mod whose pieces can be switched off."""

from zdolab.game import ObjectType, Prefab, ZNetScene
from zdolab.mods import Mod, postfix, probe, verb

LANTERN = Prefab("lanterns_post", type=ObjectType.SOLID, keys={"colour": int})


class Lanterns(Mod):
    """Always registers its piece. The switch only keeps it out of the build menu."""

    name = "Lanterns"
    variant = "fixed"

    def awake(self):
        self.enabled = self.config.bind("Pieces", "Enabled", True, "Offer the lantern post.")

    @postfix(ZNetScene.awake)
    def register_pieces(self, call):
        call.instance.register_prefab(LANTERN)

    @verb
    def place(self):
        """Build a lantern post where the player stands, if the build menu has it."""
        player, scene = self.game.player, self.game.znet_scene
        if player and self.enabled.value and scene.get_prefab(LANTERN.name):
            scene.instantiate(LANTERN, player.position)

    @verb
    def toggle(self):
        """Flip the switch."""
        self.enabled.value = not self.enabled.value

    @probe
    def posts(self) -> int:
        return len(self.game.zdo_man.get_all_zdos_with_prefab(LANTERN.name))


class LanternsBuggy(Lanterns):
    """The switch skips registration."""

    variant = "buggy"

    def register_pieces(self, call):
        if self.enabled.value:
            super().register_pieces(call)
