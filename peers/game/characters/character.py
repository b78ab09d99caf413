"""Character: a creature or a player. Only its owner applies hits and decides that it has died."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from peers.game.basics.values import ZDOID
from peers.game.characters.status_effects import SEMan
from peers.game.components.damage import Damageable
from peers.game.components.hit_data import HitData
from peers.game.items.inventory import Inventory
from peers.runtime.patching import patchable
from peers.runtime.scripts import Timer
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.netcode.znet_view import ZNetView

CENTER = 2
"""A message's place on the screen."""
_LEAST_DAMAGE = 0.1
PHYSICS_STEP_SECONDS = 0.02


class Faction(IntEnum):
    PLAYERS = 0
    ANIMALS_VEG = 1
    FOREST_MONSTERS = 2
    UNDEAD = 3
    DEMON = 4
    MOUNTAIN_MONSTERS = 5
    SEA_MONSTERS = 6
    PLAINS_MONSTERS = 7
    BOSS = 8
    MISTLANDS_MONSTERS = 9
    DVERGER = 10
    PLAYER_SPAWNED = 11
    TRAINING_DUMMY = 12


class Died(NamedTuple):
    """The owner of a creature, or of a player's character, ran its death."""

    uid: ZDOID

    def describe(self, names: Names) -> str:
        return f"{names.object(self.uid)} died"


class Character(Damageable):
    """It has no AI here, and like the game's it never claims itself."""

    keys: ClassVar[Mapping[str, type]] = {"health": float, "max_health": float, "level": int, "tamed": bool}

    name = ""
    faction: int = Faction.ANIMALS_VEG
    """Never saved or sent: a change lasts as long as this one instance."""
    boss = False
    defeat_set_global_key = ""
    level = 1
    """Read from the record as the instance wakes, and never again."""
    tamed = False
    last_hit: HitData | None = None
    """Only the peer that applied it knows it."""
    teleporting = False
    _dying: Timer | None = None

    def __init__(self, nview: "ZNetView") -> None:
        super().__init__(nview)
        self.seman = SEMan(self)
        self.on_damaged_listeners: list[Callable[[float, Character | None], object]] = []
        self.on_death_listeners: list[Callable[[], object]] = []

    @patchable
    def awake(self) -> None:
        register = self.nview.register
        register("RPC_Damage", self.rpc_damage, HitData)
        register("RPC_Heal", self.rpc_heal, float, bool)
        register("RPC_SetTamed", self.rpc_set_tamed, bool)
        self.seman.start()
        if not self.is_player():
            self.tamed = self.zdo.get_bool("tamed", self.tamed)
            self.level = self.zdo.get_int("level", 1)
            if self.nview.is_owner() and self.get_health() == self.get_max_health():
                self.setup_max_health()
        self._check_death_soon()

    @patchable
    def on_destroy(self) -> None:
        pass

    def is_player(self) -> bool:
        return False

    def is_dead(self) -> bool:
        """Always false for a creature, which is destroyed as it dies."""
        return False

    def is_pvp_enabled(self) -> bool:
        return False

    def in_god_mode(self) -> bool:
        return False

    def in_ghost_mode(self) -> bool:
        return False

    def characters_in_range(self, metres: float) -> list["Character"]:
        everyone = self.game.znet_scene.components(Character)
        return [each for each in everyone if each.position.distance(self.position) < metres]

    def get_max_health(self) -> float:
        return self.zdo.get_float("max_health", self.max_health)

    @patchable
    def set_max_health(self, health: float) -> None:
        self.zdo.set_float("max_health", health)
        if self.get_health() > health:
            self.set_health(health)

    @patchable
    def setup_max_health(self) -> None:
        self.set_max_health(self.max_health * self.level)

    def get_health(self) -> float:
        return self.zdo.get_float("health", self.get_max_health())

    @patchable
    def set_health(self, health: float) -> None:
        """It does nothing on a peer that is not the owner."""
        if self.nview.is_owner():
            self.zdo.set_float("health", max(health, 0.0))
            self._check_death_soon()

    @patchable
    def set_level(self, level: int) -> None:
        """It has no check for the owner."""
        if level >= 1:
            self.level = level
            self.zdo.set_int("level", level)
            self.setup_max_health()

    @patchable
    def heal(self, hp: float, show_text: bool = True) -> None:
        if hp > 0 and self.nview.is_owner():
            self.rpc_heal(0, hp, show_text)
        elif hp > 0:
            self.nview.invoke_rpc("RPC_Heal", float(hp), show_text)

    @patchable
    def rpc_heal(self, sender: int, hp: float, show_text: bool) -> None:
        health = self.get_health()
        healed = min(health + hp, self.get_max_health())
        if self.nview.is_owner() and not self.is_dead() and 0 < health < healed:
            self.set_health(healed)

    def is_tamed(self) -> bool:
        if not self.nview.is_owner():
            self.tamed = self.zdo.get_bool("tamed", self.tamed)
        return self.tamed

    @patchable
    def set_tamed(self, tamed: bool) -> None:
        if self.tamed != tamed:
            self.nview.invoke_rpc("RPC_SetTamed", tamed)

    @patchable
    def rpc_set_tamed(self, sender: int, tamed: bool) -> None:
        if self.nview.is_owner() and self.tamed != tamed:
            self.tamed = tamed
            self.zdo.set_bool("tamed", tamed)

    @patchable
    def damage(self, hit: HitData) -> None:
        """Send a hit to the owner. This runs where the blow was struck."""
        super().damage(hit)

    def kill(self) -> None:
        self.damage(HitData(1e10, "damage"))

    def attacker_of(self, hit: HitData) -> "Character | None":
        view = hit.find_attacker(self.game)
        return view.get_component(Character) if view else None

    @patchable
    def rpc_damage(self, sender: int, hit: HitData) -> None:
        self._check_death_soon()
        if not self.nview.is_owner() or self.get_health() <= 0 or self.is_dead() or self.teleporting:
            return
        attacker = self.attacker_of(hit)
        if hit.tool_tier < self.min_tool_tier:
            return
        between_players = self.is_player() and attacker and attacker.is_player()
        if between_players and not self.is_pvp_enabled() and not hit.ignore_pvp:
            return
        if hit.status_effect_hash:
            self.seman.add_status_effect(hit.status_effect_hash, True)
        hit.apply_resistance(self.damage_modifiers)
        self.apply_damage(hit)

    @patchable
    def apply_damage(self, hit: HitData) -> None:
        if self.is_dead() or self.teleporting or hit.damage <= _LEAST_DAMAGE:
            return
        self.last_hit = hit
        health = self.get_health() - hit.damage
        self.set_health(1.0 if health <= 0 and (self.in_god_mode() or self.in_ghost_mode()) else health)
        self.on_damaged(hit)
        for listener in self.on_damaged_listeners:
            listener(hit.damage, self.attacker_of(hit))

    @patchable
    def on_damaged(self, hit: HitData) -> None:
        """On the owner, after a hit has hurt."""

    def _check_death_soon(self) -> None:
        # The game checks in every physics step, and so never within the hit itself.
        if self._dying is None and self.zdo.get_float("health", 1.0) <= 0:
            outer, self.game.acting = self.game.acting, ""
            self._dying = self.invoke_repeating(self._watch_dying, 0, PHYSICS_STEP_SECONDS)
            self.game.acting = outer

    def _watch_dying(self) -> None:
        if self._dying and (self.get_health() > 0 or self.is_dead()):
            self._dying.cancel()
            self._dying = None
        elif self.nview.is_owner():
            self.check_death()

    @patchable
    def check_death(self) -> None:
        if not self.is_dead() and self.get_health() <= 0:
            self.on_death()

    @patchable
    def on_death(self) -> None:
        """On the owner alone. A player has its own, which does not call this."""
        self.game.emit(Died(self.zdo.uid))
        for listener in self.on_death_listeners:
            listener()
        if key := self.defeat_set_global_key:
            self.game.all_players.unique_key_queue.append(key)
            self.game.zone_system.set_global_key(key)
        self._break()

    def message(self, type: int, msg: str, amount: int = 0) -> None:
        """Only a player shows it."""


class Humanoid(Character):
    """Players, and most creatures that attack."""

    @cached_property
    def inventory(self) -> Inventory:
        """A creature's starts empty, and stays on this one instance."""
        return Inventory(self.game)

    @patchable
    def awake(self) -> None:
        super().awake()
