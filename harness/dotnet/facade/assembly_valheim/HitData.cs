using UnityEngine;
using Zdolab;

public partial class HitData
{
    public enum HitType : byte
    {
        Undefined, EnemyHit, PlayerHit, Fall, Drowning, Burning, Freezing, Poisoned, Water, Smoke, EdgeOfWorld, Impact, Cart,
        Tree, Self, Structural, Turret, Boat, Stalagtite, Catapult, CinderFire, AshlandsOcean,
    }

    public enum DamageModifier
    {
        Normal, Resistant, Weak, Immune, Ignore, VeryResistant, VeryWeak, SlightlyResistant, SlightlyWeak,
    }

    [Flags]
    public enum DamageType
    {
        Blunt = 1, Slash = 2, Pierce = 4, Chop = 8, Pickaxe = 16, Fire = 32, Frost = 64, Lightning = 128, Poison = 256,
        Spirit = 512, Damage = 1024, Physical = 31, Elemental = 224,
    }

    public struct DamageModPair
    {
        public DamageType m_type;
        public DamageModifier m_modifier;
    }

    [Row("row")]
    public struct DamageTypes
    {
        public float m_damage, m_blunt, m_slash, m_pierce, m_chop, m_pickaxe, m_fire, m_frost, m_lightning, m_poison, m_spirit;

        public readonly bool HaveDamage() => GetTotalDamage() > 0;
        public readonly float GetTotalPhysicalDamage() => m_blunt + m_slash + m_pierce;
        public readonly float GetTotalElementalDamage() => m_fire + m_frost + m_lightning;
        public readonly DamageTypes Clone() => this;

        public readonly float GetTotalDamage() =>
            m_damage + GetTotalPhysicalDamage() + m_chop + m_pickaxe + GetTotalElementalDamage() + m_poison + m_spirit;

        public void Modify(float multiplier)
        {
            foreach (ref var amount in Amounts(ref this)) amount *= multiplier;
        }

        public void Add(DamageTypes other, int multiplier = 1)
        {
            var mine = Amounts(ref this);
            for (var i = 0; i < mine.Length; i++) mine[i] += Amounts(ref other)[i] * multiplier;
        }

        static Span<float> Amounts(ref DamageTypes all) =>
            System.Runtime.InteropServices.MemoryMarshal.Cast<DamageTypes, float>(new Span<DamageTypes>(ref all));
    }
}
