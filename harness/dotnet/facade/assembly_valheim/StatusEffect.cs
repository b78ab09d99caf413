using UnityEngine;
using Zdolab;

public partial class StatusEffect
{
    [Inert] public string m_name = "", m_tooltip = "", m_startMessage = "", m_stopMessage = "";
    [Inert] public MessageHud.MessageType m_startMessageType, m_stopMessageType;
    [Inert] public Sprite m_icon;
    [Inert] public bool m_flashIcon, m_cooldownIcon;

    [Inert] public virtual string GetIconText() => "";
    [Inert] public virtual string GetTooltipString() => m_tooltip;

    public StatusEffect Clone()
    {
        var clone = (StatusEffect)MemberwiseClone();
        Process.Current.Bind(clone, Copy(clone.Dispatch).Value);
        return clone;
    }

    protected override UnityEngine.Object CloneAsset() => Clone();

    protected override bool TryBack()
    {
        Process.Current.Bind(this, Create(Dispatch).Value);
        return true;
    }

    object Dispatch(object[] arguments)
    {
        var method = typeof(StatusEffect).GetMethod((string)arguments[0]);
        var typed = Bridge.Typed(method, arguments[1..]);
        var result = Bridge.Invoke(method, this, typed);
        return method.GetParameters() is [{ ParameterType.IsByRef: true }] ? typed[0] : result;
    }
}

/// It lasts its time, and changes no figure.
public class SE_Stats : StatusEffect;

public partial class SEMan
{
    public static readonly int s_statusEffectRested = Hash("Rested");
    public static readonly int s_statusEffectResting = Hash("Resting");
    public static readonly int s_statusEffectEncumbered = Hash("Encumbered");
    public static readonly int s_statusEffectSoftDeath = Hash("SoftDeath");
    public static readonly int s_statusEffectWet = Hash("Wet");
    public static readonly int s_statusEffectShelter = Hash("Shelter");
    public static readonly int s_statusEffectCampFire = Hash("CampFire");
    public static readonly int s_statusEffectCold = Hash("Cold");
    public static readonly int s_statusEffectFreezing = Hash("Freezing");
    public static readonly int s_statusEffectBurning = Hash("Burning");
    public static readonly int s_statusEffectFrost = Hash("Frost");
    public static readonly int s_statusEffectLightning = Hash("Lightning");
    public static readonly int s_statusEffectPoison = Hash("Poison");
    public static readonly int s_statusEffectSmoked = Hash("Smoked");
    public static readonly int s_statusEffectSpirit = Hash("Spirit");
    public static readonly int s_statusEffectTared = Hash("Tared");

    static int Hash(string name) => name.GetStableHashCode();
}
