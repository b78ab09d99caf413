using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.Serialization;
using System.Runtime.Serialization.Formatters.Binary;
using BepInEx;
using HarmonyLib;
using UnityEngine;

/// Tests call these methods by name. Each gives what it saw, as text.
[BepInPlugin("probe.items", "Items", "1.0")]
public class Items : BaseUnityPlugin
{
    static readonly List<string> Heard = [];

    void Awake() => Harmony.CreateAndPatchAll(typeof(Items), "probe.items");

    static string Seen(params object[] values) => string.Join("|", values);
    static string WasHeard() => Seen([.. Heard]);
    static Vector3 Here => Player.m_localPlayer.transform.position;
    static Inventory Bag(int slots) => new("bag", null, slots, 1);
    static ItemDrop Drop(string name) => ObjectDB.instance.GetItemPrefab(name).GetComponent<ItemDrop>();

    static ItemDrop.ItemData Item(string name, int stack, int quality = 1)
    {
        var item = Drop(name).m_itemData.Clone();
        (item.m_stack, item.m_quality) = (stack, quality);
        return item;
    }

    static ZPackage Saved(params string[] names)
    {
        var (bag, package) = (Bag(names.Length), new ZPackage());
        foreach (var name in names) bag.AddItem(Item(name, 1));
        bag.Save(package);
        package.Write(77);
        package.SetPos(0);
        return package;
    }

    static string Identity()
    {
        var (bag, wood) = (Bag(2), Item("Wood", 3));
        bag.AddItem(wood);
        return Seen(bag.ContainsItem(wood), bag.RemoveItem(wood), bag.NrOfItems());
    }

    static string PartialAdd()
    {
        var (bag, wood) = (Bag(1), Item("Wood", 20));
        bag.AddItem(Item("Wood", 45));
        return Seen(bag.AddItem(wood), bag.CountItems("$item_wood"), wood.m_stack);
    }

    static string Quality()
    {
        var (bag, fish) = (Bag(4), Item("Fish1", 1, 3));
        bag.AddItem(Item("Fish1", 1));
        bag.AddItem(fish);
        bag.RemoveItem(fish.m_shared.m_name, 1, 3);
        return Seen(bag.GetItem(0).m_quality, bag.CountItems(null));
    }

    static string Slots()
    {
        var (bag, wood, club) = (new Inventory("bag", null, 2, 2), Item("Wood", 9), Item("Club", 1));
        bag.AddItem(club);
        bag.AddItem(wood, 4, 1, 0);
        var stone = Item("Stone", 1);
        bag.AddItem(stone);
        return Seen(club.m_gridPos.y, stone.m_gridPos.y, bag.GetItemAt(1, 0).m_stack, wood.m_stack);
    }

    static string Load()
    {
        var (bag, package, changes) = (Bag(2), Saved("Wood", "Stone", "Coal"), 0);
        bag.m_onChanged += () => changes++;
        bag.Load(package);
        return Seen(bag.NrOfItems(), changes, package.ReadInt());
    }

    static string Tokens() => Seen(Item("Raspberry", 1).m_shared.m_name, Item("Club", 1).m_shared.m_itemType,
        ObjectDB.instance.GetItemPrefab("fire_pit") is null);

    static string DropWithData()
    {
        var wood = Item("Wood", 2);
        wood.m_customData["rune"] = "fehu";
        return ItemDrop.DropItem(wood, 0, Here, Quaternion.identity).m_nview.GetZDO().GetString("data__0");
    }

    static void SpawnTwenty() =>
        Instantiate(Drop("Wood").gameObject, Here, Quaternion.identity).GetComponent<ItemDrop>().m_itemData.m_stack = 20;

    static string Fuel()
    {
        var (smelter, fire) = (FindObjectOfType<Smelter>(), FindObjectOfType<Fireplace>());
        smelter.m_nview.GetZDO().SetOwner(0);
        smelter.SetFuel(9);
        fire.m_nview.InvokeRPC("RPC_SetFuelAmount", 99f);
        return Seen(smelter.GetFuel(), fire.m_nview.GetZDO().GetFloat("fuel"));
    }

    static string NothingSavedYet()
    {
#pragma warning disable SYSLIB0011
        try { return $"{new BinaryFormatter().Deserialize(new MemoryStream())}"; }
        catch (SerializationException) { return "nothing"; }
    }

    /// As crafting mods do it: in place, and then the private `Save`.
    static void TakeInPlace()
    {
        var chest = FindObjectOfType<Container>();
        chest.GetInventory().GetItem(0).m_stack -= 4;
        Player.m_localPlayer.GetInventory().AddItem(Item("Wood", 4));
        typeof(Container).GetMethod("Save", BindingFlags.NonPublic | BindingFlags.Instance).Invoke(chest, []);
    }

    [HarmonyPostfix, HarmonyPatch(typeof(ObjectDB), "Awake")]
    static void AddPeat(ObjectDB __instance)
    {
        if (!ZNetScene.instance) return;
        var shelf = new GameObject("shelf");
        shelf.SetActive(false);
        var peat = Instantiate(Drop("Coal").gameObject, shelf.transform);
        peat.name = "Peat";
        var shared = peat.GetComponent<ItemDrop>().m_itemData.m_shared;
        (shared.m_name, shared.m_maxStackSize) = ("$item_peat", 3);
        __instance.m_items.Add(peat);
        __instance.UpdateRegisters();
        ZNetScene.instance.m_namedPrefabs.Add("Peat".GetStableHashCode(), peat);

        var recipe = ScriptableObject.CreateInstance<Recipe>();
        (recipe.m_item, recipe.m_amount) = (peat.GetComponent<ItemDrop>(), 5);
        recipe.m_resources = [new Piece.Requirement { m_resItem = Drop("Wood"), m_amount = 2 }];
        __instance.m_recipes.Add(recipe);
        ZNetScene.instance.GetPrefab("fire_pit").GetComponent<Piece>().m_resources[0].m_amount = 1;
    }

    static string Stacks() => Seen([.. Player.m_localPlayer.GetInventory().GetAllItems()
        .Select(each => $"{each.m_stack} {each.m_shared.m_name}"), Item("Coal", 1).m_shared.m_maxStackSize]);

    [HarmonyPostfix, HarmonyPatch(typeof(Container), "Awake")]
    static void ChestWoke(Container __instance) => Heard.Add($"woke with {__instance.GetInventory().NrOfItems()}");

    [HarmonyPrefix, HarmonyPatch(typeof(Container), "OnDestroyed")]
    static void ChestBroke() => Heard.Add("broke");

    [HarmonyPrefix, HarmonyPatch(typeof(Smelter), "OnAddOre")]
    static void OreOffered(ItemDrop.ItemData item) => Heard.Add($"offered {item.m_dropPrefab.name}");

    [HarmonyPrefix, HarmonyPatch(typeof(Humanoid), "Pickup")]
    static void PickedUp(GameObject go) => Heard.Add($"picked {go.name}");

    [HarmonyPrefix, HarmonyPatch(typeof(Inventory), "AddItem", typeof(ItemDrop.ItemData))]
    static bool RefuseGuck(ItemDrop.ItemData item) => item.m_dropPrefab.name != "Guck";
}
