using UnityEngine;
using Zdolab;

public partial class Inventory
{
    [Forwarded] public Action m_onChanged;

    /// The game's own listeners, which are in Python, and then those that mods added.
    public Action get_m_onChanged() => TellTheGame + m_onChanged;

    public void set_m_onChanged(Action value)
    {
        if (m_onChanged == null) Listen(_ => Bridge.Wrap(m_onChanged)([]));
        m_onChanged = value - TellTheGame ?? delegate { };
    }

    /// As in the game, a change to this list changes the inventory.
    public List<ItemDrop.ItemData> GetAllItems() => get_m_inventory();

    public List<ItemDrop.ItemData> GetAllItemsInGridOrder() =>
        [.. GetAllItems().OrderBy(each => each.get_m_gridPos().y).ThenBy(each => each.get_m_gridPos().x)];

    public ItemDrop.ItemData GetItem(int index) => GetAllItems()[index];

    [Inert] public Sprite m_bkg;
    [Inert] public Sprite GetBkg() => m_bkg;
}

public partial class ItemDrop : Interactable, Hoverable
{
    public bool UseItem(Humanoid user, ItemData item) => false;

    [Inert] public string GetHoverText() => "";
    [Inert] public string GetHoverName() => "";

    public partial class ItemData
    {
        public enum ItemType
        {
            None, Material, Consumable, OneHandedWeapon, Bow, Shield, Helmet, Chest, Ammo = 9, Customization, Legs, Hands,
            Trophy, TwoHandedWeapon, Torch, Misc, Shoulder, Utility, Tool, Attach_Atgeir, Fish, TwoHandedWeaponLeft,
            AmmoNonEquipable, Trinket,
        }

        [Inert] public Sprite GetIcon() => get_m_shared().m_icons?.FirstOrDefault();

        public partial class SharedData
        {
            [Inert] public string m_description = "";
            [Inert] public Sprite[] m_icons = [Unbacked.Placeholder<Sprite>()];

            /// Every player has every DLC.
            public string m_dlc = "";

            /// None of the foods here gives any.
            public float m_foodEitr;

            [Unbound] public float m_armor, m_useDurabilityDrain;
        }
    }
}

public partial class ObjectDB
{
    public bool TryGetItemPrefab(string name, out GameObject prefab) => (prefab = GetItemPrefab(name)) is not null;
    public bool TryGetItemPrefab(int hash, out GameObject prefab) => (prefab = GetItemPrefab(hash)) is not null;
}

public partial class Piece
{
    public enum PieceCategory
    {
        Misc, Crafting, BuildingWorkbench, BuildingStonecutter, Furniture, Feasts, Food, Meads, Max,
        All = 100
    }

    [Inert] public string m_description = "";
    [Inert] public Sprite m_icon = Unbacked.Placeholder<Sprite>();
    [Inert] public PieceCategory m_category;
    [Inert] public EffectList m_placeEffect = new();

    // There are no dungeons, DLC or slopes, so these change nothing.
    public string m_dlc = "";
    public bool m_allowedInDungeons, m_repairPiece, m_groundOnly, m_groundPiece, m_cultivatedGroundOnly, m_noInWater;
}

public partial class Player
{
    public enum RequirementMode { CanBuild, IsKnown, CanAlmostBuild }
}
