"""A counter that any peer bumps by writing the record itself, and the same done through the owner."""

from zdolab.game import Component, Prefab
from zdolab.mods import Mod, verb


class Stone(Component):
    keys = {"count": int}  # noqa: RUF012

    def awake(self):
        self.nview.register("Bump", self.rpc_bump)

    def rpc_bump(self, sender):
        if self.nview.is_owner():
            self.bump()

    def bump(self):
        self.zdo.set_int("count", self.zdo.get_int("count") + 1)


class Tally(Mod):
    name = "Tally"
    variant = "racy"
    prefabs = (Prefab("tally_stone", Stone),)
    sometimes = ("bumped", "overflowed")

    @verb
    def bump(self, stone: Stone):
        self.mark("bumped", stone.zdo)
        self.send(stone)

    def send(self, stone):
        stone.bump()


class SafeTally(Tally):
    variant = "safe"

    def send(self, stone):
        stone.nview.invoke_rpc("Bump")
