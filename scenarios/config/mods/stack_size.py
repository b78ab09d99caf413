"""A mod that embeds ServerSync in the usual way."""

from zdolab.mods import ConfigSync, Mod


class StackSize(Mod):
    """One shared setting, its lock, and one local setting."""

    def awake(self) -> None:
        sync, bind = ConfigSync(self, required=True), self.config.bind
        sync.add_locking_config_entry(bind("General", "Locked", True, "Only admins may edit."))
        sync.add_config_entry(bind("Stacks", "Multiplier", 1, "Scales every stack.", range=(1, 100)))
        bind("Display", "ShowTotals", False, "Show totals in the inventory.")
