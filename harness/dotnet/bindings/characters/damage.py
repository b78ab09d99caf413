"""HitData, and the pieces and trees that take it."""

from collections.abc import Callable, Sequence
from typing import Any

from harness.dotnet.current import current_game
from harness.dotnet.faces import ASSIGN, Face, declare
from harness.dotnet.wire import Foreign
from peers.game import NO_ID, Character, Destructible, HitData, WearNTear, ZPackage

_KINDS = "damage blunt slash pierce chop pickaxe fire frost lightning poison spirit".split()  # noqa: SIM905
"""In the order of the fields of `HitData.DamageTypes`."""


def _set_amounts(hit: HitData, amounts: Sequence[float]) -> None:
    unknown = {kind: amount for kind, amount in hit.amounts.items() if kind not in _KINDS}
    hit.amounts = {kind: amount for kind, amount in zip(_KINDS, amounts, strict=True) if amount} | unknown


def bind_serializing(face: Face[Any]) -> None:
    """`ISerializableParameter`, for a Python class with `serialize` and `deserialize`."""

    def write(value: Any, package: ZPackage) -> ZPackage:
        value.serialize(written := ZPackage())
        package.write_here(written.get_array())
        return package

    def read(value: Any, package: ZPackage) -> ZPackage:
        vars(value).update(vars(value.deserialize(package)))
        return package

    face.method("void Serialize(ref ZPackage pkg)", write)
    face.method("void Deserialize(ref ZPackage pkg)", read)


def _attacker(hit: HitData) -> Character | None:
    view = hit.find_attacker(current_game()) if current_game().in_world else None
    return view.get_component(Character) if view else None


def _clone(hit: HitData) -> HitData:
    clone = HitData(0)
    vars(clone).update(vars(hit), amounts=dict(hit.amounts))
    return clone


def as_mod(listener: Foreign) -> Callable[..., object]:
    """A C# callback that counts as the code of the mod that is now adding it."""
    game = current_game()
    mod_id = game.acting
    return lambda *arguments: game.call_as(mod_id, listener, *arguments)


def _listen(piece: WearNTear, damaged: Foreign, destroyed: Foreign) -> None:
    piece.on_damaged_listeners += (as_mod(damaged),)
    piece.on_destroyed_listeners += (as_mod(destroyed),)


hit = declare("class HitData : Remote, ISerializableParameter", HitData)
hit.constructor("HitData()", lambda game: HitData(0, "damage"))
hit.constructor("HitData(float damage)", lambda game, damage: HitData(damage, "damage"))
hit.field("DamageTypes m_damage", lambda hit: [hit.amounts.get(kind, 0.0) for kind in _KINDS], _set_amounts)
hit.field("short m_toolTier", lambda hit: hit.tool_tier, ASSIGN)
hit.field("ZDOID m_attacker", lambda hit: hit.attacker, ASSIGN)
hit.field("Vector3 m_point", lambda hit: hit.point, ASSIGN)
hit.field("HitType m_hitType", lambda hit: hit.hit_type, ASSIGN)
hit.field("Skills.SkillType m_skill", lambda hit: hit.skill, ASSIGN)
hit.field("int m_statusEffectHash", lambda hit: hit.status_effect_hash, ASSIGN)
hit.field("bool m_ignorePVP", lambda hit: hit.ignore_pvp, ASSIGN)
hit.field("Vector3 m_dir", lambda hit: hit.direction, ASSIGN)
hit.field("float m_pushForce", lambda hit: hit.push_force, ASSIGN)
hit.field("float m_staggerMultiplier", lambda hit: hit.stagger_multiplier, ASSIGN)
hit.field("float m_backstabBonus", lambda hit: hit.backstab_bonus, ASSIGN)
hit.field("float m_skillLevel", lambda hit: hit.skill_level, ASSIGN)
hit.field("short m_weakSpot", lambda hit: hit.weak_spot, ASSIGN)
hit.field("short m_itemLevel", lambda hit: hit.item_level, ASSIGN)
hit.field("bool m_dodgeable", lambda hit: hit.dodgeable, ASSIGN)
hit.field("bool m_blockable", lambda hit: hit.blockable, ASSIGN)
hit.field("bool m_ranged", lambda hit: hit.ranged, ASSIGN)
hit.method("float GetTotalDamage()", lambda hit: hit.damage)
hit.method("void ApplyModifier(float multiplier)", HitData.apply_modifier)
hit.method("bool HaveAttacker()", lambda hit: bool(hit.attacker))
hit.method("Character GetAttacker()", _attacker)
hit.method(
    "void SetAttacker(Character attacker)",
    lambda hit, attacker: setattr(hit, "attacker", attacker.zdo.uid if attacker else NO_ID),
)
hit.method("HitData Clone()", _clone)
bind_serializing(hit)

piece = declare("class WearNTear : MonoBehaviour, IDestructible", WearNTear)
piece.static.method(
    "List<WearNTear> GetAllInstances()",
    lambda game: list(game.znet_scene.components(WearNTear)) if game.in_world else [],
)
piece.field("ZNetView m_nview", lambda piece: piece.nview)
piece.field("float m_health", lambda piece: piece.max_health, ASSIGN)
piece.field("float m_maxHealth", lambda piece: piece.max_health, ASSIGN, invented=True)
piece.field("int m_minToolTier", lambda piece: piece.min_tool_tier, ASSIGN)
piece.method(
    "float GetHealthPercentage()", lambda piece: min(max(piece.get_health() / piece.max_health, 0), 1)
)
piece.method("internal void ListenFor(Callback damaged, Callback destroyed)", _listen)
piece.method("void Awake()", WearNTear.awake)
piece.method("void OnDestroy()", WearNTear.on_destroy)
piece.method("void Damage(HitData hit)", WearNTear.damage)
piece.method("bool ApplyDamage(float damage, HitData hitData = null)", WearNTear.apply_damage)
piece.method("bool Repair()", WearNTear.repair)
piece.method("void Remove(bool blockDrop = false)", WearNTear.remove)
piece.method(
    "void Destroy(HitData hitData = null, bool blockDrop = false)",
    WearNTear.destroy,
    takes="blockDrop",
    harmless="hitData",
)
piece.method("void Destroy(bool blockDrop)", lambda piece, block: piece.destroy(block), invented=True)
piece.method("void RPC_Damage(long sender, HitData hit)", WearNTear.rpc_damage)
piece.method("void RPC_HealthChanged(long peer, float health)", WearNTear.rpc_health_changed)
piece.method("void RPC_Remove(long sender, bool blockDrop)", WearNTear.rpc_remove)
piece.method("void RPC_Repair(long sender)", WearNTear.rpc_repair)

tree = declare("class Destructible : MonoBehaviour, IDestructible", Destructible)
tree.field("ZNetView m_nview", lambda tree: tree.nview)
tree.field("float m_health", lambda tree: tree.max_health, ASSIGN)
tree.field("float m_maxHealth", lambda tree: tree.max_health, ASSIGN, invented=True)
tree.field("int m_minToolTier", lambda tree: tree.min_tool_tier, ASSIGN)
tree.method("void Awake()", Destructible.awake)
tree.method("void Damage(HitData hit)", Destructible.damage)
tree.method("void RPC_Damage(long sender, HitData hit)", Destructible.rpc_damage)
tree.method("void Destroy(HitData hit = null)", Destructible.destroy, harmless="hit")
