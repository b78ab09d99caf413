from zdolab.game import Fireplace, Long
from zdolab.mods import Mod, verb


class Tally(Mod):
    """Does to a fire whatever a test of the page needs."""

    @verb
    def count(self, fire: Fireplace, to: str):
        fire.zdo.set("tally", Long(int(to)))

    @verb
    def smash(self, fire: Fireplace):
        fire.nview.destroy()

    @verb
    def spoil(self, fire: Fireplace):
        self.game.source = "Tally.cs:12"  # as the bridge does for a C# statement
        fire.zdo.set("heat", float("nan"))
        self.game.source = None

    @verb
    def overreach(self):
        self.game.note_gap("Ship.GetSpeed")
