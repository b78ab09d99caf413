"""Character and Humanoid, and taming."""

from harness.dotnet.bindings.characters.damage import as_mod
from harness.dotnet.faces import ASSIGN, declare
from peers.game import Character, Game, Humanoid, Player, Tameable, Vector3


def _everyone(game: Game) -> list[Character]:
    return list(game.znet_scene.components(Character)) if game.in_world else []


def _near(game: Game, point: Vector3, metres: float) -> list[Character]:
    return [each for each in _everyone(game) if each.position.distance(point) < metres]


body = declare("class Character : MonoBehaviour, IDestructible, Hoverable", Character)
body.static.field("List<Character> s_characters", _everyone)
body.static.method("List<Character> GetAllCharacters()", _everyone)
body.static.method(
    "void GetCharactersInRange(Vector3 point, float radius, List<Character> characters)",
    _near,
    fills="characters",
)
body.static.method(
    "bool IsCharacterInRange(Vector3 point, float range)",
    lambda game, point, metres: bool(_near(game, point, metres)),
)
body.field("ZNetView m_nview", lambda body: body.nview)
body.field("SEMan m_seman", lambda body: body.seman)
body.field("string m_name", lambda body: body.name, ASSIGN)
body.field("Faction m_faction", lambda body: body.faction, ASSIGN)
body.field("bool m_boss", lambda body: body.boss, ASSIGN)
body.field("string m_defeatSetGlobalKey", lambda body: body.defeat_set_global_key, ASSIGN)
body.field("float m_health", lambda body: body.max_health, ASSIGN)
body.field("float m_maxHealth", lambda body: body.max_health, ASSIGN, invented=True)
body.field("int m_minToolTier", lambda body: body.min_tool_tier, ASSIGN, invented=True)
body.field("int m_level", lambda body: body.level, ASSIGN)
body.field("bool m_tamed", lambda body: body.tamed, ASSIGN)
body.field("HitData m_lastHit", lambda body: body.last_hit, ASSIGN)
body.method(
    "internal void ListenForDeath(Callback listener)",
    lambda body, listener: body.on_death_listeners.append(as_mod(listener)),
)
body.method(
    "internal void ListenForDamage(Callback listener)",
    lambda body, listener: body.on_damaged_listeners.append(as_mod(listener)),
)
body.method("ZDOID GetZDOID()", lambda body: body.zdo.uid)
body.method("long GetOwner()", lambda body: body.zdo.owner if body.nview.is_valid() else 0)
body.method("bool IsOwner()", lambda body: body.nview.is_owner())
body.method("virtual bool IsPlayer()", Character.is_player)
body.method("virtual bool IsDead()", Character.is_dead)
body.method("virtual bool IsPVPEnabled()", Character.is_pvp_enabled)
body.method("virtual bool IsTeleporting()", lambda body: body.teleporting)
body.method("virtual bool InGodMode()", Character.in_god_mode)
body.method("virtual bool InGhostMode()", Character.in_ghost_mode)
body.method("virtual bool InBed()", lambda body: body.zdo.get_bool("inBed"))
body.method("bool IsBoss()", lambda body: body.boss)
body.method("Faction GetFaction()", lambda body: body.faction)
body.method("SEMan GetSEMan()", lambda body: body.seman)
body.method(
    "virtual string GetHoverName()",
    lambda body: body.get_player_name() if isinstance(body, Player) else body.name,
)
for _point in ("GetCenterPoint", "GetHeadPoint", "GetTopPoint", "GetEyePoint"):
    body.method(f"Vector3 {_point}()", lambda body: body.position)
body.method("int GetLevel()", lambda body: body.level)
body.method("void SetLevel(int level)", Character.set_level)
body.method("float GetHealth()", Character.get_health)
body.method("float GetMaxHealth()", Character.get_max_health)
body.method("float GetMaxHealthBase()", lambda body: body.max_health)
body.method("float GetHealthPercentage()", lambda body: body.get_health() / (body.get_max_health() or 1))
body.method("void SetHealth(float health)", Character.set_health)
body.method("void SetMaxHealth(float health)", Character.set_max_health)
body.method("void SetupMaxHealth()", Character.setup_max_health)
body.method("void Heal(float hp, bool showText = true)", Character.heal)
body.method("void RPC_Heal(long sender, float hp, bool showText)", Character.rpc_heal)
body.method("bool IsTamed()", Character.is_tamed)
body.method("void SetTamed(bool tamed)", Character.set_tamed)
body.method("void RPC_SetTamed(long sender, bool tamed)", Character.rpc_set_tamed)
body.method("virtual void Awake()", Character.awake)
body.method("virtual void OnDestroy()", Character.on_destroy)
body.method("void Damage(HitData hit)", Character.damage)
body.method("void RPC_Damage(long sender, HitData hit)", Character.rpc_damage)
body.method(
    "void ApplyDamage(HitData hit, bool showDamageText, bool triggerEffects,"
    " HitData.DamageModifier mod = HitData.DamageModifier.Normal)",
    Character.apply_damage,
    harmless="showDamageText, triggerEffects, mod",
)
body.method("virtual void OnDamaged(HitData hit)", Character.on_damaged)
body.method("void CheckDeath()", Character.check_death)
body.method("virtual void OnDeath()", Character.on_death)
body.method(
    "virtual void Message(MessageHud.MessageType type, string msg, int amount = 0, Sprite icon = null)",
    Character.message,
    harmless="icon",
)

humanoid = declare("class Humanoid : Character", Humanoid)
humanoid.method("override void Awake()", Humanoid.awake)

pet = declare("class Tameable : MonoBehaviour, Interactable", Tameable)
pet.field("ZNetView m_nview", lambda pet: pet.nview)
pet.field("Character m_character", lambda pet: pet.character)
pet.field("float m_fedDuration", lambda pet: pet.fed_duration, ASSIGN)
pet.field("float m_tamingTime", lambda pet: pet.taming_time, ASSIGN)
pet.method("void Awake()", Tameable.awake)
pet.method("bool IsHungry()", Tameable.is_hungry)
pet.method("bool IsTamed()", lambda pet: pet.character.is_tamed())
pet.method("void ResetFeedingTimer()", Tameable.reset_feeding_timer)
pet.method("void TamingUpdate()", Tameable.taming_update)
pet.method("float GetRemainingTime()", Tameable.get_remaining_time)
pet.method("void DecreaseRemainingTime(float time)", Tameable.decrease_remaining_time)
pet.method("void Tame()", Tameable.tame)
pet.method("bool Interact(Humanoid user, bool hold, bool alt)", Tameable.interact)
pet.method("bool UseItem(Humanoid user, ItemDrop.ItemData item)", Tameable.use_item)
pet.method("string GetText()", Tameable.get_text)
pet.method("void SetText(string text)", Tameable.set_text)
pet.method("void RPC_SetName(long sender, string name, string authorId)", Tameable.rpc_set_name)
