using UnityEngine;
using Zdolab;

public partial class Vagon : MonoBehaviour;

public partial class Container : Interactable, Hoverable
{
    public bool UseItem(Humanoid user, ItemDrop.ItemData item) => false;

    protected override string HoldingChild => ChildName;

    public enum PrivacySetting { Private, Group, Public }

    [Inert] public string GetHoverText() => "";
    [Inert] public string GetHoverName() => "";
}

public partial class Switch : Interactable, Hoverable
{
    [Inert] public string m_hoverText = "", m_name = "";
    [Inert] public string GetHoverText() => "";
    [Inert] public string GetHoverName() => "";
}

public partial class Fireplace : Interactable, Hoverable
{
    [Inert] public string GetHoverText() => "";
    [Inert] public string GetHoverName() => "";
    [Inert] public void UpdateState() { }
}

public partial class Smelter
{
    [Inert] public string m_addOreTooltip = "", m_emptyOreTooltip = "";
    [Inert] public string OnHoverAddFuel() => "";
    [Inert] public string OnHoverAddOre() => "";
    [Inert] public string OnHoverEmptyOre() => "";
    [Inert] public SmokeSpawner m_smokeSpawner = Unbacked.Placeholder<SmokeSpawner>();
    [Inert] public bool m_blockedSmoke;
    [Inert] public void UpdateSmoke() { }
}

public partial class CookingStation : Interactable, Hoverable
{
    public enum Status { NotDone, Done, Burnt }

    [Forwarded] public Transform[] m_slots;

    public Transform[] get_m_slots() => [.. Enumerable.Range(0, SlotCount).Select(each => transform.Find($"slot{each}"))];
    public void set_m_slots(Transform[] value) => SlotCount = value.Length;

    [Inert] public string GetHoverText() => "";
    [Inert] public string GetHoverName() => "";
    [Inert] public string OnHoverFuelSwitch() => "";
}

public partial class CraftingStation : Interactable, Hoverable
{
    [Inert] public EffectList m_craftItemEffects = new() { IsFilled = true };

    public bool UseItem(Humanoid user, ItemDrop.ItemData item) => false;

    [Inert] public string GetHoverText() => "";
    [Inert] public string GetHoverName() => "";
}

public partial class Pickable : Interactable, Hoverable
{
    public bool UseItem(Humanoid user, ItemDrop.ItemData item) => false;

    [Inert] public string GetHoverText() => "";
    [Inert] public string GetHoverName() => "";
}

public partial class PrivateArea : Interactable, Hoverable
{
    public List<KeyValuePair<long, string>> GetPermittedPlayers() => [.. Permitted()];
    public void SetPermittedPlayers(List<KeyValuePair<long, string>> users) => Permit(new(users));

    [Inert] public GameObject m_enabledEffect = Unbacked.Placeholder<GameObject>();
    [Inert] public MeshRenderer m_model = Unbacked.Placeholder<MeshRenderer>();
    [Inert] public CircleProjector m_areaMarker = Unbacked.Placeholder<CircleProjector>();
    [Inert] public string GetHoverText() => "";
    [Inert] public string GetHoverName() => "";
    [Inert] public void AddUserList(System.Text.StringBuilder text) { }
    [Inert] public void HideMarker() { }
}
