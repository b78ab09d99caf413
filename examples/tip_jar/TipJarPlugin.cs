using BepInEx;
using Jotunn.Configs;
using Jotunn.Entities;
using Jotunn.Managers;
using UnityEngine;

/// Adds a piece into which players drop coins, and from which anyone may collect them.
[BepInPlugin("example.tipjar", "Tip Jar", "1.0.0")]
[BepInDependency(Jotunn.Main.ModGuid)]
public class TipJarPlugin : BaseUnityPlugin
{
    void Awake()
    {
        PrefabManager.OnVanillaPrefabsAvailable += AddPiece;
        CommandManager.Instance.AddConsoleCommand(new CountTips());
    }

    void AddPiece()
    {
        var config = new PieceConfig { Name = "Tip jar", PieceTable = PieceTables.Hammer };
        config.AddRequirement(new RequirementConfig("Wood", 3));
        var piece = new CustomPiece("piece_tipjar", "wood_floor", config);
        piece.PiecePrefab.AddComponent<TipJar>();
        PieceManager.Instance.AddPiece(piece);
        PrefabManager.OnVanillaPrefabsAvailable -= AddPiece;
    }

    class CountTips : ConsoleCommand
    {
        public override string Name => "tips";
        public override string Help => "Prints what each jar nearby holds";

        public override void Run(string[] args)
        {
            foreach (var jar in FindObjectsOfType<TipJar>()) Console.instance.Print($"{jar.Coins} coins");
        }
    }
}

public partial class TipJar : MonoBehaviour, Interactable
{
    ZNetView view;

    public int Coins
    {
        get => view.GetZDO().GetInt("tips");
        set => view.GetZDO().Set("tips", value);
    }

    void Awake()
    {
        view = GetComponent<ZNetView>();
        view.Register<int>("Tip", (sender, coins) => Coins += coins);
        RegisterCollecting();
    }

    partial void RegisterCollecting();

    public bool UseItem(Humanoid user, ItemDrop.ItemData item)
    {
        if (item.m_shared.m_name != "$item_coins") return false;
        view.InvokeRPC("Tip", item.m_stack);
        return user.GetInventory().RemoveItem(item);
    }

    public bool Interact(Humanoid user, bool hold, bool alt)
    {
        if (hold || Coins == 0) return false;
        Collect();
        return true;
    }

    static void Pay(int coins) => Player.m_localPlayer.GetInventory().AddItem(ObjectDB.instance.GetItemPrefab("Coins"), coins);
}
