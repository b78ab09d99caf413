using UnityEngine;
using Zdolab;

public partial class Inventory
{
    [Forwarded] public Action m_onChanged;

    public Inventory(string name, Sprite bkg, int w, int h) => Process.Current.Bind(this, Create(name, w, h).Value);

    /// The game's own listeners, which are in Python, and then those that mods added.
    public Action get_m_onChanged() => TellTheGame + m_onChanged;

    public void set_m_onChanged(Action value)
    {
        if (m_onChanged == null) Listen(_ => Bridge.Wrap(m_onChanged)([]));
        m_onChanged = value - TellTheGame ?? delegate { };
    }

    public bool ContainsItem(ItemDrop.ItemData item) => GetAllItems().Contains(item);
    public void GetAllItems(string name, List<ItemDrop.ItemData> items) => items.AddRange(Named(name));
    public ItemDrop.ItemData GetItem(string name, int quality = -1, bool isPrefabName = false) => GetAllItems().Find(each =>
        (isPrefabName ? each.get_m_dropPrefab().name : each.get_m_shared().get_m_name()) == name && (quality < 0 || each.get_m_quality() == quality));

    IEnumerable<ItemDrop.ItemData> Named(string name) => GetAllItems().Where(each => each.get_m_shared().get_m_name() == name);
}

public partial class ObjectDB : MonoBehaviour
{
    public static ObjectDB instance => Process.State<ObjectDB>();

    public GameObject GetItemPrefab(string name) => ItemNamed(name);
}

public partial class Smelter
{
    public class ItemConversion
    {
        public ItemDrop m_from, m_to;
    }
}
