"""A mod that Jotunn requires of every player, with that promise as an invariant."""

from zdolab import Detector, on
from zdolab.events import PlayerSpawned
from zdolab.mods import CompatibilityLevel, Jotunn, Mod, NetworkCompatibility, VersionStrictness


class EveryoneHasIt(Detector):
    kind = "everyone-has-it"

    @on(PlayerSpawned)
    def check(self, entry):
        if "required" in self.games["server"].mods and "required" not in self.games[entry.peer].mods:
            self.fault("the server", f"it requires the mod, and admitted {entry.peer} without it", [entry])


class Required(Mod):
    dependencies = (Jotunn,)
    network_compatibility = NetworkCompatibility(
        CompatibilityLevel.EVERYONE_MUST_HAVE_MOD, VersionStrictness.MINOR
    )
    invariants = (EveryoneHasIt,)
