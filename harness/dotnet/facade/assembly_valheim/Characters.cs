using System.Runtime.CompilerServices;
using UnityEngine;
using Zdolab;

public interface Interactable
{
    bool Interact(Humanoid user, bool hold, bool alt);
    bool UseItem(Humanoid user, ItemDrop.ItemData item);
}

public interface Hoverable
{
    string GetHoverText();
    string GetHoverName();
}

public enum DestructibleType { None = 0, Default = 1, Tree = 2, Character = 4, Everything = 7 }

public interface IDestructible
{
    void Damage(HitData hit);
    DestructibleType GetDestructibleType();
}

public partial class WearNTear
{
    [Forwarded] public Action m_onDamaged, m_onDestroyed;

    Action onDamaged, onDestroyed;
    bool isListening;

    public Action get_m_onDamaged() => onDamaged;
    public Action get_m_onDestroyed() => onDestroyed;
    public void set_m_onDamaged(Action value) => Listen().onDamaged = value;
    public void set_m_onDestroyed(Action value) => Listen().onDestroyed = value;
    public ref Action ref_m_onDamaged() => ref Listen().onDamaged;
    public ref Action ref_m_onDestroyed() => ref Listen().onDestroyed;

    WearNTear Listen()
    {
        if (isListening) return this;
        isListening = true;
        ListenFor(Bridge.Wrap(() => onDamaged?.Invoke()), Bridge.Wrap(() => onDestroyed?.Invoke()));
        return this;
    }

    public DestructibleType GetDestructibleType() => DestructibleType.Default;
}

public partial class Destructible
{
    public DestructibleType GetDestructibleType() => DestructibleType.Default;
}

public partial class Character
{
    public enum Faction
    {
        Players, AnimalsVeg, ForestMonsters, Undead, Demon, MountainMonsters, SeaMonsters, PlainsMonsters, Boss,
        MistlandsMonsters, Dverger, PlayerSpawned, TrainingDummy,
    }

    [Forwarded] public Action m_onDeath;
    [Forwarded] public Action<float, Character> m_onDamaged;

    Action onDeath;
    Action<float, Character> onDamaged;
    bool isListening;

    public Action get_m_onDeath() => onDeath;
    public Action<float, Character> get_m_onDamaged() => onDamaged;
    public void set_m_onDeath(Action value) => Listen().onDeath = value;
    public void set_m_onDamaged(Action<float, Character> value) => Listen().onDamaged = value;
    public ref Action ref_m_onDeath() => ref Listen().onDeath;
    public ref Action<float, Character> ref_m_onDamaged() => ref Listen().onDamaged;

    Character Listen()
    {
        if (isListening) return this;
        isListening = true;
        ListenForDeath(Bridge.Wrap(() => onDeath?.Invoke()));
        ListenForDamage(Bridge.Wrap((float damage, Character attacker) => onDamaged?.Invoke(damage, attacker)));
        return this;
    }

    public DestructibleType GetDestructibleType() => DestructibleType.Character;
    [Inert] public virtual string GetHoverText() => "";

    // States that nothing here can put a character in.
    public virtual bool InCutscene() => false;
    public virtual bool InAttack() => false;
    public virtual bool InDodge() => false;
    public virtual bool InIntro() => false;
    public virtual bool IsDebugFlying() => false;
    public virtual bool IsRiding() => false;
    public bool IsSwimming() => false;
    public bool IsOnGround() => true;
    public bool InInterior() => InInterior(transform.position);
    public static bool InInterior(Vector3 position) => position.y > 3000;
}

public partial class Heightmap
{
    [Flags]
    public enum Biome
    {
        None = 0, Meadows = 1, Swamp = 2, Mountain = 4, BlackForest = 8, Plains = 16, AshLands = 32, DeepNorth = 64, Ocean = 256,
        Mistlands = 512, All = 895,
    }
}

public partial class Player
{
    public partial class Food
    {
        public float m_eitr;
    }
}

public partial class CharacterDrop
{
    [ModuleInitializer]
    internal static void LetLootCross() =>
        Adapters.All.Add(value => value is KeyValuePair<GameObject, int> loot ? new("row", loot.Key, loot.Value) : null);
}

public partial class Skills
{
    public enum SkillType
    {
        None, Swords, Knives, Clubs, Polearms, Spears, Blocking, Axes, Bows, ElementalMagic, BloodMagic, Unarmed, Pickaxes,
        WoodCutting, Crossbows, Jump = 100, Sneak, Run, Swim, Fishing, Cooking, Farming, Crafting, Dodge, Ride = 110, All = 999,
    }
}

/// There is no weather: it is always clear and dry.
[Inert]
public partial class EnvSetup
{
    public string m_name = "Clear";
    public bool m_alwaysDark, m_isWet, m_isCold, m_isFreezing;
}

public partial class EnvMan
{
    [Inert] public EnvSetup GetCurrentEnvironment() => new();
}

namespace Zdolab
{
    /// The use key, on a mod's own script. Null means that the object has none that can be used.
    public static class Buttons
    {
        public static object Interact(GameObject target, string name, Humanoid user, bool hold, bool alt) =>
            Use(target, name, "Interact", script => script.Interact(user, hold, alt));

        public static object UseItem(GameObject target, string name, Humanoid user, ItemDrop.ItemData item) =>
            Use(target, name, "UseItem", script => script.UseItem(user, item));

        static object Use(GameObject target, string name, string method, Func<Interactable, bool> use)
        {
            var script = target.GetComponentsInChildren<Interactable>()
                .FirstOrDefault(each => !Process.IsFacade(each.GetType()) && (name is null || each.GetType().Name == name
                    || ((Component)each).name == name));
            return script is null ? null : Scripts.RunAs(script, method, () => use(script));
        }
    }
}
