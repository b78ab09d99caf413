using System.Collections;
using System.Collections.Generic;
using System.Linq;
using BepInEx;
using BepInEx.Configuration;
using Jotunn.Configs;
using Jotunn.Entities;
using Jotunn.Extensions;
using Jotunn.Managers;
using UnityEngine;

/// Uses each of Jotunn's managers. Tests read what `Notes` has gathered.
[BepInPlugin("workshop", "Workshop", "1.0"), BepInDependency(Jotunn.Main.ModGuid)]
public class Workshop : BaseUnityPlugin
{
    static readonly List<string> notes = new List<string>();
    static readonly ButtonConfig Whistle = new ButtonConfig { Name = "Whistle", Key = KeyCode.J };
    static CustomRPC rpc;
    static ConfigEntry<int> extra;

    static void Note(params object[] values) => notes.Add(string.Join("|", values));

    static List<string> Notes()
    {
        var taken = notes.ToList();
        notes.Clear();
        return taken;
    }

    void Awake()
    {
        Config.BindConfigInOrder("Prices", "Plank", 1, "Wood for a plank");
        var second = new ConfigFile(System.IO.Path.Combine(Paths.ConfigPath, "workshop.extra.cfg"), true);
        extra = second.BindConfig("More", "Extra", 0, "In a second file");
        if (GUIManager.IsHeadless()) extra.Value = 7;
        SynchronizationManager.Instance.RegisterCustomConfig(second);
        SynchronizationManager.OnConfigurationSynchronized += (_, sync) =>
            Note("synced", sync.InitialSynchronization, sync.UpdatedPluginGUIDs.Single(), extra.Value);

        rpc = NetworkManager.Instance.AddRPC("Ping", Receive, Receive);
        InputManager.Instance.AddButton("workshop", Whistle);
        LocalizationManager.Instance.GetLocalization().AddJsonFile("English", "{\"item_plank\": \"Plank\"}");

        PrefabManager.OnVanillaPrefabsAvailable += AddContent;
        PrefabManager.OnPrefabsRegistered += () => Note("prefabs", ZNetScene.instance.GetPrefab("Plank") != null);
        ItemManager.OnItemsRegistered += () => Note("items", ObjectDB.instance.GetItemPrefab("Plank") != null);
        PieceManager.OnPiecesRegistered += () =>
            Note("pieces", PieceManager.Instance.GetPieceTable("Hammer").m_pieces.Count(each => each.name == "piece_crate"));
        GUIManager.OnCustomGUIAvailable += () => Note("gui", GUIManager.CustomGUIFront != null);
    }

    static void AddContent()
    {
        PrefabManager.OnVanillaPrefabsAvailable -= AddContent;
        var plank = new ItemConfig { Name = "$item_plank", Amount = 2, StackSize = 5 };
        plank.AddRequirement(new RequirementConfig("Wood", 1));
        ItemManager.Instance.AddItem(new CustomItem("Plank", "Wood", plank));

        var crate = new PieceConfig { PieceTable = PieceTables.Hammer, Requirements = new[] { new RequirementConfig("Plank", 2) } };
        PieceManager.Instance.AddPiece(new CustomPiece("piece_crate", "piece_chest_wood", crate));
        var burning = new SmelterConversionConfig { Station = "CharcoalKiln", FromItem = "Plank", ToItem = "Coal" };
        ItemManager.Instance.AddItemConversion(new CustomItemConversion(burning));
        var rested = ScriptableObject.CreateInstance<StatusEffect>();
        rested.name = "Sawdust";
        ItemManager.Instance.AddStatusEffect(new CustomStatusEffect(rested, false));
        var wood = PrefabManager.Instance.GetPrefab("Wood").GetComponent<ItemDrop>().m_itemData.m_shared;
        Note("vanilla", wood.m_name, wood.m_maxStackSize, LocalizationManager.Instance.TryTranslate("$item_plank"));
    }

    void Update()
    {
        if (ZInput.GetButtonDown(Whistle.Name)) Note(Whistle.Name);
    }

    static IEnumerator Receive(long sender, ZPackage package)
    {
        Note("received", package.Size());
        yield break;
    }

    static void Broadcast() => rpc.SendPackage(ZRoutedRpc.Everybody, new ZPackage());
    static void Initiate() => rpc.Initiate();
    static int Effects() => ObjectDB.instance.m_StatusEffects.Count(each => each.name == "Sawdust");
    static bool AddAgain() => NetworkManager.Instance.AddRPC("Ping", null, null) == rpc;
}
