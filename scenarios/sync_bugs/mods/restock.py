"""F16: a mod that resets a location's contents every thirty days."""

from typing import ClassVar

from zdolab.game import Component, Prefab
from zdolab.mods import Mod, probe, verb

INTERVAL_DAYS, DAY_SECONDS = 30, 1800
CONTENTS = 5
LOOT = Prefab("restock_urn")


class Site(Component):
    keys: ClassVar = {"lastReset": int}

    def awake(self):
        # The delay lets a copy that was kept from an earlier visit catch up.
        self.invoke_repeating(self.check, 5, 2)

    def may_reset(self):
        return self.nview.is_owner()

    def check(self):
        today = int(self.game.znet.get_time_seconds() // DAY_SECONDS)
        if self.may_reset() and today - self.zdo.get_int("lastReset") >= INTERVAL_DAYS:
            self.reset(today)

    def reset(self, today):
        self.game.mods["restock"].mark("reset", self.zdo, day=today)
        for urn in self.game.zdo_man.get_all_zdos_with_prefab(LOOT.name):
            if urn.instance and urn.position.distance(self.position) <= CONTENTS:
                urn.instance.claim_ownership()
                urn.instance.destroy()
        for index in range(CONTENTS):
            self.game.znet_scene.instantiate(LOOT, self.position.moved(x=index))
        self.zdo.set_int("lastReset", today)


class SiteBuggy(Site):
    def may_reset(self):
        return True


class Restock(Mod):
    """Only the location's owner resets it."""

    name = "Restock"
    variant = "fixed"
    prefabs = (Prefab("restock_crypt", Site), LOOT)

    @verb
    def check(self, site: Site):
        """Reset the location now, if that is due."""
        site.check()

    @probe
    def urns(self) -> int:
        return len(self.game.zdo_man.get_all_zdos_with_prefab(LOOT.name))


class RestockBuggy(Restock):
    """Whoever finds a reset due performs it, and stamps the day."""

    variant = "buggy"
    prefabs = (Prefab("restock_crypt", SiteBuggy), LOOT)
