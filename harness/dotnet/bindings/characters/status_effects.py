"""SEMan and StatusEffect. A mod's own subclass is a Python effect that calls its overrides."""

import copy

from harness.dotnet.current import current_game
from harness.dotnet.faces import ASSIGN, declare, extend
from harness.dotnet.wire import Foreign
from peers.game import Character, Game, SEMan, StatusEffect


class ScriptedEffect(StatusEffect):
    """`call(name, *arguments)` runs one of the C# object's virtual methods."""

    def __init__(self, game: Game, call: Foreign) -> None:
        super().__init__("")
        self.mod_id = game.acting
        self.call = call

    def clone(self) -> StatusEffect:
        clone: StatusEffect = self.call("Clone")
        return clone

    def can_add(self, character: Character) -> bool:
        return bool(self.call("CanAdd", character))

    def setup(self, character: Character) -> None:
        self.call("Setup", character)

    def set_level(self, item_level: int, skill_level: float) -> None:
        self.call("SetLevel", item_level, skill_level)

    def update_status_effect(self, dt: float) -> None:
        self.call("UpdateStatusEffect", dt)

    def modify_health_regen(self, multiplier: float) -> float:
        return float(self.call("ModifyHealthRegen", multiplier))

    def is_done(self) -> bool:
        return bool(self.call("IsDone"))

    def reset_time(self) -> None:
        self.call("ResetTime")

    def stop(self) -> None:
        self.call("Stop")


def _copy(effect: StatusEffect, call: Foreign) -> StatusEffect:
    made = copy.copy(effect)
    if isinstance(made, ScriptedEffect):
        made.call = call
    return made


def _find(game: Game, name_hash: int) -> StatusEffect | None:
    return next((each for each in game.status_effects if each.name_hash() == name_hash), None)


effect = declare("class StatusEffect : ScriptableObject", StatusEffect)
effect.static.method("internal Raw Create(Callback call)", lambda game, call: ScriptedEffect(game, call))
effect.method("internal Raw Copy(Callback call)", _copy)
effect.field("float m_ttl", lambda effect: effect.ttl, ASSIGN)
effect.field("float m_time", lambda effect: effect.time, ASSIGN)
effect.field("string m_category", lambda effect: effect.category, ASSIGN)
effect.field("Character m_character", lambda effect: effect.character, ASSIGN)
effect.method("int NameHash()", StatusEffect.name_hash)
effect.method("float GetDuration()", lambda effect: effect.time)
effect.method("float GetRemaningTime()", lambda effect: effect.ttl - effect.time)
# These are what `base.` reaches, so they must not come back to the override.
effect.method("virtual bool CanAdd(Character character)", lambda effect, to: StatusEffect.can_add(effect, to))
effect.method("virtual void Setup(Character character)", lambda effect, on: StatusEffect.setup(effect, on))
effect.method(
    "virtual void SetLevel(int itemLevel, float skillLevel)",
    lambda effect, item, skill: StatusEffect.set_level(effect, item, skill),
)
effect.method(
    "virtual void UpdateStatusEffect(float dt)",
    lambda effect, dt: StatusEffect.update_status_effect(effect, dt),
)
effect.method(
    "virtual void ModifyHealthRegen(ref float regenMultiplier)",
    lambda effect, multiplier: StatusEffect.modify_health_regen(effect, multiplier),
)
effect.method("virtual bool IsDone()", lambda effect: StatusEffect.is_done(effect))
effect.method("virtual void ResetTime()", lambda effect: StatusEffect.reset_time(effect))
effect.method("virtual void Stop()", lambda effect: StatusEffect.stop(effect))

_LEVELS = "bool resetTime = false, int itemLevel = 0, float skillLevel = 0f"
_ALL_OF_THEM = "int nameHash, bool resetTime, int itemLevel, float skillLevel"

manager = declare("class SEMan : Remote", SEMan)
manager.field("Character m_character", lambda manager: manager.character)
manager.field("ZNetView m_nview", lambda manager: manager.character.nview)
manager.field("List<StatusEffect> m_statusEffects", lambda manager: manager.status_effects, ASSIGN)
manager.method("List<StatusEffect> GetStatusEffects()", lambda manager: manager.status_effects)
manager.method("StatusEffect GetStatusEffect(int nameHash)", SEMan.get_status_effect)
manager.method("bool HaveStatusEffect(int nameHash)", SEMan.have_status_effect)
manager.method(
    "bool HaveStatusEffectCategory(string cat)",
    lambda manager, category: any(category and each.category == category for each in manager.status_effects),
)
manager.method(f"StatusEffect AddStatusEffect(int nameHash, {_LEVELS})", SEMan.add_status_effect)
manager.method(
    f"StatusEffect AddStatusEffect(StatusEffect statusEffect, {_LEVELS})", SEMan.add_status_effect_here
)
manager.method(f"StatusEffect Internal_AddStatusEffect({_ALL_OF_THEM})", SEMan.internal_add_status_effect)
manager.method(f"void RPC_AddStatusEffect(long sender, {_ALL_OF_THEM})", SEMan.rpc_add_status_effect)
manager.method(
    "bool RemoveStatusEffect(int nameHash, bool quiet = false)", SEMan.remove_status_effect, harmless="quiet"
)
manager.method(
    "bool RemoveStatusEffect(StatusEffect se, bool quiet = false)",
    lambda manager, effect: manager.remove_status_effect(effect.name_hash()),
    harmless="quiet",
)
manager.method(
    "void RemoveAllStatusEffects(bool quiet = false)", SEMan.remove_all_status_effects, harmless="quiet"
)
manager.method(
    "void ModifyHealthRegen(ref float regenMultiplier)",
    lambda manager, multiplier: manager.modify_health_regen(multiplier),
)
manager.method("void Update(ZDO zdo, float dt)", SEMan.update, takes="dt", harmless="zdo")

database = extend("ObjectDB", object)
database.field(
    "List<StatusEffect> m_StatusEffects",
    lambda _: current_game().status_effects,
    lambda _, effects: setattr(current_game(), "status_effects", effects),
)
database.method(
    "StatusEffect GetStatusEffect(int nameHash)", lambda _, name_hash: _find(current_game(), name_hash)
)
