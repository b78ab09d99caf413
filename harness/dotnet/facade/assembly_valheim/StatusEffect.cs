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
        return Bridge.Invoke(method, this, Bridge.Typed(method, arguments[1..]));
    }
}

/// It lasts its time, and changes no figure.
public class SE_Stats : StatusEffect;

public partial class SEMan
{
    public static readonly int s_statusEffectRested = Hash("Rested"), s_statusEffectResting = Hash("Resting"),
        s_statusEffectEncumbered = Hash("Encumbered"), s_statusEffectSoftDeath = Hash("SoftDeath"), s_statusEffectWet = Hash("Wet"),
        s_statusEffectShelter = Hash("Shelter"), s_statusEffectCampFire = Hash("CampFire"), s_statusEffectCold = Hash("Cold"),
        s_statusEffectFreezing = Hash("Freezing"), s_statusEffectBurning = Hash("Burning"), s_statusEffectFrost = Hash("Frost"),
        s_statusEffectLightning = Hash("Lightning"), s_statusEffectPoison = Hash("Poison"), s_statusEffectSmoked = Hash("Smoked"),
        s_statusEffectSpirit = Hash("Spirit"), s_statusEffectTared = Hash("Tared");

    static int Hash(string name) => name.GetStableHashCode();
}
