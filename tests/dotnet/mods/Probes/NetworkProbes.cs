[BepInPlugin("probe.rpc", "Rpc", "1.0")]
public class Rpc : PlayerProbe
{
    class Pair : ISerializableParameter
    {
        public int First, Second;

        public void Serialize(ref ZPackage pkg)
        {
            pkg.Write(First);
            pkg.Write(Second);
        }

        public void Deserialize(ref ZPackage pkg) => (First, Second) = (pkg.ReadInt(), pkg.ReadInt());
    }

    void Awake() => PatchSelf();

    [HarmonyPostfix, HarmonyPatch(typeof(Game), "Start")]
    static void Register()
    {
        var routed = ZRoutedRpc.instance;
        routed.Register<int, uint, long, float, double, bool>("Numbers", (_, a, b, c, d, e, f) => Say("numbers", a, b, c, d, e, f));
        routed.Register<string, List<string>, Vector3, ZDOID, Pair>("Others", (_, a, b, c, d, e) => Say("others", a, b.Join(), c, d, e.Second));
        routed.Register<int>("Skipped", (_, number) => Say("skipped", number));
    }

    protected override IEnumerator Run()
    {
        var routed = ZRoutedRpc.instance;
        routed.InvokeRoutedRPC("Numbers", int.MinValue, uint.MaxValue, long.MinValue, 0.1f, 0.1, true);
        routed.InvokeRoutedRPC("Others", "é漢😀", new List<string> { "a", "b" }, new Vector3(1, 2, 3), new ZDOID(-5, 6), new Pair { Second = 9 });
        routed.InvokeRoutedRPC("Skipped", KeyCode.A, (byte)1, new byte[4], 42);
        yield break;
    }
}

[BepInPlugin("probe.package", "Package", "1.0")]
public class Package : Probe
{
    void Awake()
    {
        var package = new ZPackage();
        package.Write(0);
        package.Write("ab");
        Say("written", package.GetPos(), package.Size());
        Attempt("unwound", () => package.ReadInt());
        package.SetPos(0);
        package.m_writer.Write((short)258);
        Say("bytes", BitConverter.ToString(package.GetArray()), new ZPackage(package.GetBase64()).m_reader.ReadInt32());
    }
}

[BepInPlugin("probe.socket", "Socket", "1.0")]
public class Socket : Probe
{
    /// Holds the server's PeerInfo back for a while, as config-sync libraries do.
    class Holding(ISocket original) : ISocket
    {
        public readonly List<ZPackage> Held = [];

        public ZPackage Recv() => original.Recv();
        public bool IsConnected() => original.IsConnected();
        public int GetSendQueueSize() => original.GetSendQueueSize();
        public string GetHostName() => original.GetHostName();
        public void Close() => original.Close();
        public bool Flush() => original.Flush();
        public void Send(ZPackage pkg) => Held.Add(pkg);
    }

    void Awake() => PatchSelf();

    [HarmonyPrefix, HarmonyPatch(typeof(ZNet), "RPC_PeerInfo")]
    static void Hold(ZNet __instance, ZRpc rpc) => __instance.StartCoroutine(Release(rpc, rpc.m_socket));

    static IEnumerator Release(ZRpc rpc, ISocket original)
    {
        rpc.m_socket = new Holding(original);
        yield return new WaitForSeconds(5);
        var held = ((Holding)rpc.GetSocket()).Held;
        rpc.m_socket = original;
        held.ForEach(original.Send);
    }
}

[BepInPlugin("probe.config", "Config", "1.0")]
public class Settings : Probe
{
    enum Toggle { Off, On }

    void Awake()
    {
        ConfigEntryBase[] entries =
        [
            Config.Bind("A", "Rate", 0.5f, new ConfigDescription("A rate.", new AcceptableValueRange<float>(0, 2))),
            Config.Bind("A", "Switch", Toggle.On),
            Config.Bind("A", "Big", 5L, new ConfigDescription("", new AcceptableValueRange<long>(0, 1L << 40))),
            Config.Bind("B", "Key", new KeyboardShortcut(KeyCode.O, KeyCode.LeftShift)),
            Config.Bind("B", "Tint", Color.red),
            Config.Bind("B", "Spot", new Vector3(1, 2.5f, 3)),
        ];
        Say("values", [.. entries.Select(each => each.BoxedValue)]);
        Config.SettingChanged += (_, change) => Say("changed", change.ChangedSetting.Definition, change.ChangedSetting.BoxedValue);
    }
}
