"""N08: a ward that shares a mead with every player near it."""

from zdolab.game import PrivateArea
from zdolab.mods import Mod, prefix

MEAD = "Potion_frostresist"


class MeadWard(Mod):
    """Names the effect, so that the game sends it to each player's own machine."""

    name = "MeadWard"
    variant = "fixed"

    def give(self, player):
        player.seman.add_status_effect(MEAD, True)

    @prefix(PrivateArea.interact)
    def share(self, call):
        for player in self.game.all_players.get_players_in_range(call.instance.position, 32):
            self.give(player)
        return False


class MeadWardBuggy(MeadWard):
    """Hands over the effect itself, which stays on this machine's copy of the player."""

    variant = "buggy"

    def give(self, player):
        [mead] = [each for each in self.game.status_effects if each.name == MEAD]
        player.seman.add_status_effect_here(mead, True)
