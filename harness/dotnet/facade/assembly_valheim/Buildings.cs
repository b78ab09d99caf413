using System.Collections;
using UnityEngine;
using Zdolab;

public interface TextReceiver
{
    string GetText();
    void SetText(string text);
}

/// The `write_text` verb types into it.
public partial class TextInput
{
    public void RequestText(TextReceiver sign, string topic, int charLimit) =>
        Ask(Bridge.Wrap((string text) => sign.SetText(text)), charLimit);
}

public partial class Game
{
    public IEnumerator ConnectPortalsCoroutine()
    {
        while (true)
        {
            ConnectPortals();
            yield return new WaitForSeconds(PortalRoundSeconds);
        }
    }

    protected override bool StopGamesOwn(string methodName)
    {
        if (methodName != nameof(ConnectPortalsCoroutine)) return false;
        StopConnectingPortals();
        return true;
    }
}

public partial class TeleportWorld : Interactable, Hoverable, TextReceiver
{
    [Inert] public string GetHoverText() => "";
    [Inert] public string GetHoverName() => "";
}

public partial class Door : Interactable, Hoverable
{
    [Inert] public bool m_invertedOpenClosedText;
    [Inert] public EffectList m_openEffects = new(), m_closeEffects = new(), m_lockedEffects = new();
    [Inert] public string GetHoverText() => "";
    [Inert] public string GetHoverName() => "";
}

public partial class Sign : Interactable, Hoverable, TextReceiver
{
    [Inert] public string GetHoverText() => "";
    [Inert] public string GetHoverName() => "";
}

public partial class Beehive : Interactable, Hoverable
{
    [Inert] public string GetHoverText() => "";
    [Inert] public string GetHoverName() => "";
}

public partial class Fermenter : Interactable, Hoverable
{
    public enum Status { Empty, Fermenting, Exposed, Ready }

    [Inert] public string GetHoverText() => "";
    [Inert] public string GetHoverName() => "";
}

public partial class Plant : Hoverable
{
    public enum Status { Healthy, NoSun, NoSpace, WrongBiome, NotCultivated, NoAttachPiece, TooHot, TooCold }

    [Unbound] public Heightmap.Biome m_biome;
    [Inert] public float m_minScale = 1, m_maxScale = 1;
    [Inert] public string GetHoverText() => "";
    [Inert] public string GetHoverName() => "";
}
