using UnityEngine;
using Zdolab;

/// The members that are not bound only draw.
[Inert]
public partial class Minimap
{
    public enum MapMode { None, Small, Large }

    public enum PinType
    {
        Icon0, Icon1, Icon2, Icon3, Death, Bed, Icon4, Shout, None, Boss, Player, RandomEvent, Ping, EventArea,
        Hildir1, Hildir2, Hildir3,
    }

    [Inert] public partial class PinData;

    [Unbound] public Texture2D m_fogTexture;
    [Unbound] public GameObject m_sharedMapHint;
    public List<GameObject> m_hints = [Unbacked.Placeholder<GameObject>()];

    public static bool IsOpen() => instance is { } map && map.get_m_mode() == MapMode.Large;
}

public partial class MapTable
{
    [Inert] public string GetReadHoverText() => "";
    [Inert] public string GetWriteHoverText() => "";
}
