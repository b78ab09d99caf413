"""A mod that pins one location's asset."""

from zdolab.mods import Mod


class CampKeeper(Mod):
    """Holds one extra reference to the Fuling camp, so that it is loaded only once."""

    def on_world_start(self) -> None:
        self.game.assets.hold_reference("GoblinCamp2")
