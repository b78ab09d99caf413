"""Things with health, and among them built pieces and trees. Only the owner applies a hit."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from peers.game.basics.values import Long
from peers.game.components.hit_data import HitData as HitData
from peers.game.components.item_drop import ItemDrop
from peers.game.netcode.prefab import Component
from peers.game.netcode.zrouted_rpc import EVERYBODY
from peers.runtime.patching import patchable


class Damageable(Component):
    keys: ClassVar[Mapping[str, type]] = {"health": float}

    max_health = 100.0
    min_tool_tier = 0
    damage_modifiers: Mapping[str, float] = {}
    """A factor for each kind of damage that it resists or is weak to."""
    drops: Mapping[str, int] = {}

    def get_health(self) -> float:
        return self.zdo.get_float("health", self.max_health)

    def damage(self, hit: HitData) -> None:
        """Send a hit to the owner."""
        self.nview.invoke_rpc("RPC_Damage", hit)

    def _hurts(self, hit: HitData) -> bool:
        """Whether this peer should apply a hit, which is first weakened by what this resists."""
        if not self.nview.is_owner() or hit.tool_tier < self.min_tool_tier:
            return False
        hit.apply_resistance(self.damage_modifiers)
        return hit.damage > 0

    def _break(self, with_drops: bool = True) -> None:
        for component in self.nview.components:
            component.on_broken()
        if with_drops:
            self.game.declare_items(f"dropped by a {self.nview.prefab.name}", made=self.drops)
            for name, count in self.drops.items():
                ItemDrop.drop_item(self.game, name, count, self.position)
        self.nview.destroy()


class Destructible(Damageable):
    dormant = True

    @patchable
    def awake(self) -> None:
        self.nview.register("RPC_Damage", self.rpc_damage, HitData)

    @patchable
    def damage(self, hit: HitData) -> None:
        super().damage(hit)

    @patchable
    def rpc_damage(self, sender: int, hit: HitData) -> None:
        if self._hurts(hit):
            self.zdo.set_float("health", self.get_health() - hit.damage)
            if self.get_health() <= 0:
                self.destroy()

    @patchable
    def destroy(self) -> None:
        self._break()


class WearNTear(Damageable):
    """A built piece. Support and weathering are not modelled."""

    keys: ClassVar[Mapping[str, type]] = {"health": float, "creator": Long}
    dormant = True
    block_drop = False
    """Whether the piece that is being destroyed gives nothing back."""
    on_damaged_listeners: tuple[Callable[[], object], ...] = ()
    on_destroyed_listeners: tuple[Callable[[], object], ...] = ()

    @patchable
    def awake(self) -> None:
        register = self.nview.register
        register("RPC_Damage", self.rpc_damage, HitData)
        register("RPC_HealthChanged", self.rpc_health_changed, float)
        register("RPC_Repair", self.rpc_repair)
        register("RPC_Remove", self.rpc_remove, bool)

    @patchable
    def on_destroy(self) -> None:
        pass

    @patchable
    def damage(self, hit: HitData) -> None:
        super().damage(hit)

    @patchable
    def repair(self) -> bool:
        if self.get_health() >= self.max_health:
            return False
        self.nview.invoke_rpc("RPC_Repair")
        return True

    @patchable
    def remove(self, block_drop: bool = False) -> None:
        self.nview.invoke_rpc("RPC_Remove", block_drop)

    @patchable
    def rpc_damage(self, sender: int, hit: HitData) -> None:
        if self._hurts(hit):
            self.apply_damage(hit.damage, hit)
            for listener in self.on_damaged_listeners:
                listener()

    @patchable
    def apply_damage(self, damage: float, hit_data: HitData | None = None) -> bool:
        """It has no check for the owner."""
        if self.get_health() <= 0:
            return False
        self.zdo.set_float("health", self.get_health() - damage)
        if self.get_health() <= 0:
            self.destroy()
        else:
            self.nview.invoke_rpc_on(EVERYBODY, "RPC_HealthChanged", self.get_health())
        return True

    @patchable
    def rpc_health_changed(self, sender: int, health: float) -> None:
        """The game updates the piece's look."""

    @patchable
    def rpc_repair(self, sender: int) -> None:
        if self.nview.is_owner():
            self.zdo.set_float("health", self.max_health)
            self.nview.invoke_rpc_on(EVERYBODY, "RPC_HealthChanged", self.get_health())

    @patchable
    def rpc_remove(self, sender: int, block_drop: bool) -> None:
        if self.nview.is_owner():
            self.destroy(block_drop)

    @patchable
    def destroy(self, block_drop: bool = False) -> None:
        self.block_drop = block_drop
        for listener in self.on_destroyed_listeners:
            listener()
        self._break(not block_drop)
