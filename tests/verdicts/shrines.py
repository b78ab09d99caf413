"""Small mods with one flaw each, and a sound one. Praying at a shrine should add one to its count."""

from zdolab.game import Component, Prefab
from zdolab.mods import Mod


class Shrine(Component):
    def awake(self):
        self.nview.register("Pray", self.rpc_pray)

    def interact(self, player, hold, alt):
        self.nview.invoke_rpc("Pray")
        return True

    def rpc_pray(self, sender):
        if self.nview.is_owner():
            self.count()

    def count(self):
        self.zdo.set_int("prayers", self.zdo.get_int("prayers") + 1)


class Dice(Shrine):
    def count(self):
        super().count()
        self.zdo.set_int("omen", self.game.mods["shrines"].random.randrange(2))
        self.zdo.set_float("when", self.game.znet.get_time_seconds())


class CreditsTheOwner(Shrine):
    def count(self):
        self.zdo.set_string("last", self.game.player.get_player_name() if self.game.player else "")


class Forgetful(Shrine):
    prayers = 0

    def count(self):
        self.prayers += 1
        self.zdo.set_int("prayers", self.prayers)


class AsksTheServer(Shrine):
    def interact(self, player, hold, alt):
        if self.game.is_server:
            self.count()
        return True


class EveryoneEchoes(Shrine):
    def awake(self):
        super().awake()
        self.nview.register("Bell", lambda sender: self.game.player and self.nview.invoke_rpc("Pray"))

    def interact(self, player, hold, alt):
        self.nview.invoke_rpc_on(0, "Bell")
        return True


def _mod(variant, component):
    fields = {"name": "shrines", "variant": variant, "prefabs": (Prefab("shrine", component),)}
    return type(component.__name__, (Mod,), fields | {"__module__": __name__})


Sound = _mod("sound", Shrine)
ByChance = _mod("by-chance", Dice)
ByOwner = _mod("owner", CreditsTheOwner)
ByInterruption = _mod("interruption", Forgetful)
ByServer = _mod("server", AsksTheServer)
ByBystander = _mod("bystander", EveryoneEchoes)
