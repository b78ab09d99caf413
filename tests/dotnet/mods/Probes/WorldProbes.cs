using Jotunn.Entities;
using Jotunn.Managers;
using Jotunn.Utils;

/// Tests call these methods by name.
[BepInPlugin("probe.world", "World", "1.0")]
public class Workings : Probe
{
    int changes;

    static Inventory Chest => FindObjectOfType<Container>().GetInventory();

    static int Count(string name) => Chest.CountItems(name);

    static int Length(string text) => text.Length;

    static void Quit()
    {
        System.Console.WriteLine("bye");
        Environment.Exit(7);
    }

    void Craft()
    {
        Chest.m_onChanged += () => changes++;
        var wood = Chest.GetAllItems().Single();
        Chest.RemoveItem(wood, 3);
        Chest.RemoveItem(wood.m_shared.m_name, 1);
        Chest.AddItem(ObjectDB.instance.GetItemPrefab("Coal"), 2);
    }

    static string Smelt()
    {
        var smelter = FindObjectOfType<Smelter>();
        var ore = smelter.m_conversion.First(each => each.m_to.name == "Copper").m_from;
        smelter.m_nview.InvokeRPC("RPC_AddOre", ore.name, false);
        return $"{smelter.m_fuelItem.m_itemData.m_shared.m_name} {smelter.GetQueueSize()}/{smelter.m_maxOre}";
    }

    static float Pave(Vector3 point, bool flagged)
    {
        var ground = Heightmap.FindHeightmap(point);
        var compiler = ground.GetAndCreateTerrainCompiler();
        ground.WorldToVertex(point, out var x, out var y);
        var index = y * (compiler.m_width + 1) + x;
        compiler.m_paintMask[index].b = 1;
        compiler.m_levelDelta[index] = 2;
        compiler.m_modifiedPaint[index] = compiler.m_modifiedHeight[index] = flagged;
        compiler.Save();
        return ground.GetPaintMask(x, y).b;
    }
}

[BepInPlugin("probe.jotunn", "Jotunn Probe", "1.2.0")]
[BepInDependency(Jotunn.Main.ModGuid)]
[NetworkCompatibility(CompatibilityLevel.EveryoneMustHaveMod, VersionStrictness.Minor)]
public class WithJotunn : PlayerProbe
{
    CustomRPC echo;

    void Awake()
    {
        var rate = Config.Bind("A", "Rate", 1, new ConfigDescription("", null, new ConfigurationManagerAttributes { IsAdminOnly = true }));
        Config.Bind("A", "Local", 1);
        SynchronizationManager.OnConfigurationSynchronized += (_, sync) => Say("synced", sync.InitialSynchronization, rate.Value);
        echo = NetworkManager.Instance.AddRPC("Echo", Answer, Hear);
    }

    protected override IEnumerator Run()
    {
        var package = new ZPackage();
        package.Write(new byte[300_000]);
        yield return echo.SendPackageRoutine(ZRoutedRpc.instance.GetServerPeerID(), package);
    }

    IEnumerator Answer(long sender, ZPackage package)
    {
        yield return new WaitForSeconds(1);
        echo.SendPackage(sender, package);
    }

    IEnumerator Hear(long sender, ZPackage package)
    {
        Say("echo", package.ReadByteArray().Length, SynchronizationManager.Instance.PlayerIsAdmin);
        yield break;
    }
}
