"""F14: a vehicle mod whose settings live on the vehicle's record."""

from typing import ClassVar

from zdolab.game import Component, Prefab
from zdolab.mods import Mod, probe, verb


class SyncedSettings(Component):
    """The base class that the two handlers were moved to."""

    keys: ClassVar = {"sailPower": int}
    sail_power = 1

    def awake(self):
        self.register_handlers()

    def register_handlers(self):
        self.nview.register("Rafts_Set", self.rpc_set, int)
        self.nview.register("Rafts_Changed", self.rpc_changed, int)

    def rpc_set(self, sender, power):
        if self.nview.is_owner():
            self.zdo.set_int("sailPower", power)
            self.nview.invoke_rpc_on(0, "Rafts_Changed", power)

    def rpc_changed(self, sender, power):
        self.sail_power = power


class RaftSettings(SyncedSettings):
    def awake(self):
        super().awake()
        self.load()

    def load(self):
        self.sail_power = self.zdo.get_int("sailPower", 1)


class RaftSettingsBuggy(RaftSettings):
    def load(self):
        self.register_handlers()  # left behind by the move
        super().load()


class Rafts(Mod):
    """Registers each RPC in one place."""

    name = "Rafts"
    variant = "fixed"
    prefabs = (Prefab("rafts_raft", RaftSettings),)

    @verb
    def set_sail_power(self, raft: SyncedSettings, power: int):
        """Ask the raft's owner to change its setting."""
        raft.nview.invoke_rpc("Rafts_Set", max(1, min(10, power)))

    @probe
    def sail_power(self, raft: SyncedSettings) -> int:
        return raft.sail_power


class RaftsBuggy(Rafts):
    """Registers both RPCs in the base class and again in the subclass."""

    variant = "buggy"
    prefabs = (Prefab("rafts_raft", RaftSettingsBuggy),)
