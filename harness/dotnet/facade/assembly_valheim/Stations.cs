using UnityEngine;
using Zdolab;

public partial class Vagon : MonoBehaviour;

public partial class Container
{
    public enum PrivacySetting { Private, Group, Public }

    [Inert] public string GetHoverText() => "";
    [Inert] public string GetHoverName() => "";
}

public partial class Switch
{
    [Inert] public string m_hoverText = "", m_name = "";
    [Inert] public string GetHoverText() => "";
}

public partial class Fireplace
{
    [Inert] public string GetHoverText() => "";
    [Inert] public void UpdateState() { }
}

public partial class Smelter
{
    [Inert] public string m_addOreTooltip = "", m_emptyOreTooltip = "";
    [Inert] public string OnHoverAddFuel() => "";
    [Inert] public string OnHoverAddOre() => "";
    [Inert] public string OnHoverEmptyOre() => "";
    [Inert] public void UpdateSmoke() { }
}

public partial class CookingStation
{
    public enum Status { NotDone, Done, Burnt }

    [Inert] public string GetHoverText() => "";
    [Inert] public string OnHoverFuelSwitch() => "";
}

public partial class CraftingStation
{
    [Inert] public string GetHoverText() => "";
}

public partial class Pickable
{
    [Inert] public string GetHoverText() => "";
    [Inert] public string GetHoverName() => "";
}

public partial class PrivateArea
{
    public List<KeyValuePair<long, string>> GetPermittedPlayers() => [.. Permitted()];
    public void SetPermittedPlayers(List<KeyValuePair<long, string>> users) => Permit(new(users));

    [Inert] public GameObject m_enabledEffect;
    [Inert] public string GetHoverText() => "";
    [Inert] public void AddUserList(System.Text.StringBuilder text) { }
    [Inert] public void HideMarker() { }
}
