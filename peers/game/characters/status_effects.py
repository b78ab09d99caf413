"""Status effects. They live in one instance of a character, and only the owner's instance runs them."""

import copy
from typing import TYPE_CHECKING, NamedTuple

from peers.game.basics.hashing import HASHES
from peers.game.basics.values import ZDOID
from peers.runtime.patching import patchable
from peers.runtime.scripts import Timer
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.characters.character import Character

STEP_SECONDS = 0.1
"""The game's step is 0.02 s."""

_SECONDS_BY_NAME = {
    "Rested": 300.0,
    "Wet": 120.0,
    "SoftDeath": 600.0,
    "CorpseRun": 50.0,
    "Potion_health_minor": 120.0,
    "Potion_tasty": 10.0,
    "Potion_frostresist": 600.0,
    "Potion_poisonresist": 600.0,
    "Potion_barleywine": 600.0,
    **dict.fromkeys(("GP_Eikthyr", "GP_TheElder", "GP_Bonemass", "GP_Moder", "GP_Yagluth"), 300.0),
    **dict.fromkeys(("Resting", "Shelter", "CampFire", "Cold", "Freezing", "Encumbered"), 0.0),
}


class StatusEffectAdded(NamedTuple):
    uid: ZDOID
    effect: str
    as_owner: bool
    """If false, it went on a copy of the character, where it has no effect."""

    def describe(self, names: Names) -> str:
        where = "" if self.as_owner else ", on a copy that it does not own"
        return f"gave {names.object(self.uid)} the effect {self.effect}{where}"


class StatusEffect:
    """Subclass it for an effect that does something. The game's own only last their time here."""

    character: "Character | None" = None
    mod_id = ""

    def __init__(self, name: str, ttl: float = 0.0, category: str = "") -> None:
        self.name = name
        self.ttl = ttl
        """Seconds, or 0 to last until it is removed."""
        self.category = category
        self.time = 0.0

    def name_hash(self) -> int:
        return HASHES[self.name]

    def clone(self) -> "StatusEffect":
        return copy.copy(self)

    def can_add(self, character: "Character") -> bool:
        return True

    def setup(self, character: "Character") -> None:
        self.character = character

    def set_level(self, item_level: int, skill_level: float) -> None:
        """For an effect whose strength depends on what gave it."""

    def update_status_effect(self, dt: float) -> None:
        self.time += dt

    def modify_health_regen(self, multiplier: float) -> float:
        """Give the factor on what food heals, from what the effects before it made of that."""
        return multiplier

    def is_done(self) -> bool:
        return 0 < self.ttl < self.time

    def reset_time(self) -> None:
        self.time = 0.0

    def stop(self) -> None:
        """Called as it ends or is removed."""


def game_effects() -> list[StatusEffect]:
    return [StatusEffect(name, seconds) for name, seconds in _SECONDS_BY_NAME.items()]


class SEMan:
    """One instance's effects. Name an effect by its name or its hash."""

    def __init__(self, character: "Character") -> None:
        self.character = character
        self.game, self.zdo = character.game, character.zdo
        self.status_effects: list[StatusEffect] = []
        self._timer: Timer | None = None

    def start(self) -> None:
        self.character.nview.register(
            "RPC_AddStatusEffect", self.rpc_add_status_effect, int, bool, int, float
        )
        if self.game.is_patched(SEMan.update):
            self._keep_updating()

    def _keep_updating(self) -> None:
        if self._timer is None:
            outer, self.game.acting = self.game.acting, ""
            self._timer = self.character.invoke_repeating(self._step, STEP_SECONDS, STEP_SECONDS)
            self.game.acting = outer

    def _step(self) -> None:
        if self.character.nview.is_owner():
            self.update(STEP_SECONDS)

    @patchable
    def update(self, dt: float) -> None:
        for effect in self.status_effects.copy():
            self.game.call_as(effect.mod_id, effect.update_status_effect, dt)
            if self.game.call_as(effect.mod_id, effect.is_done):
                self._end(effect)

    def modify_health_regen(self, multiplier: float) -> float:
        for effect in self.status_effects.copy():
            multiplier = self.game.call_as(effect.mod_id, effect.modify_health_regen, multiplier)
        return multiplier

    def get_status_effect(self, name: str | int) -> StatusEffect | None:
        return next((each for each in self.status_effects if each.name_hash() == HASHES[name]), None)

    def have_status_effect(self, name: str | int) -> bool:
        return self.get_status_effect(name) is not None

    @patchable
    def add_status_effect(
        self, name: str | int, reset_time: bool = False, item_level: int = 0, skill_level: float = 0.0
    ) -> StatusEffect | None:
        """From any peer: one that is not the owner asks the owner, and gets None."""
        if not (name_hash := HASHES[name]):
            return None
        if self.character.nview.is_owner():
            return self.internal_add_status_effect(name_hash, reset_time, item_level, skill_level)
        self.character.nview.invoke_rpc(
            "RPC_AddStatusEffect", name_hash, reset_time, item_level, float(skill_level)
        )
        return None

    @patchable
    def rpc_add_status_effect(
        self, sender: int, name_hash: int, reset_time: bool, item_level: int, skill_level: float
    ) -> None:
        if self.character.nview.is_owner():
            self.internal_add_status_effect(name_hash, reset_time, item_level, skill_level)

    @patchable
    def internal_add_status_effect(
        self, name_hash: int, reset_time: bool, item_level: int, skill_level: float
    ) -> StatusEffect | None:
        if not self._renew(name_hash, reset_time, item_level, skill_level):
            for effect in self.game.status_effects:
                if effect.name_hash() == name_hash:
                    return self.add_status_effect_here(effect, False, item_level, skill_level)
        return None

    @patchable
    def add_status_effect_here(
        self, effect: StatusEffect, reset_time: bool = False, item_level: int = 0, skill_level: float = 0.0
    ) -> StatusEffect | None:
        """The game's overload that takes the effect itself. It sends nothing, whoever the owner is."""
        character = self.character
        if self._renew(effect.name_hash(), reset_time, item_level, skill_level) or not effect.can_add(
            character
        ):
            return None
        added = effect.clone()
        self.status_effects.append(added)
        self.game.emit(StatusEffectAdded(self.zdo.uid, added.name, character.nview.is_owner()))
        self._keep_updating()
        self.game.call_as(added.mod_id, added.setup, character)
        self.game.call_as(added.mod_id, added.set_level, item_level, skill_level)
        return added

    def _renew(self, name_hash: int, reset_time: bool, item_level: int, skill_level: float) -> bool:
        present = self.get_status_effect(name_hash)
        if present and reset_time:
            present.reset_time()
            present.set_level(item_level, skill_level)
        return present is not None

    @patchable
    def remove_status_effect(self, name: str | int) -> bool:
        """From this instance alone: the game has no message for it."""
        if effect := self.get_status_effect(name):
            self._end(effect)
        return effect is not None

    @patchable
    def remove_all_status_effects(self) -> None:
        for effect in self.status_effects.copy():
            self._end(effect)

    def _end(self, effect: StatusEffect) -> None:
        if effect in self.status_effects:
            self.status_effects.remove(effect)
            self.game.call_as(effect.mod_id, effect.stop)
