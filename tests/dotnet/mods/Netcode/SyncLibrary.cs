using System.Reflection;
using BepInEx.Configuration;

/// Shares one locked setting through the calls that config libraries make, by reflection where they use it.
[BepInPlugin("net.sync", "Sync", "1.0")]
public class SyncLibrary : BaseUnityPlugin
{
    static readonly HashSet<ZRpc> Greeted = [];
    static readonly FieldInfo Socket = AccessTools.DeclaredField(typeof(ZRpc), "m_socket");
    static ConfigEntry<int> cost;
    static ZRpc caller;
    static bool isReceiving;

    void Awake()
    {
        cost = Config.Bind("Rules", "Cost", 5);
        cost.SettingChanged += (_, _) =>
        {
            if (!isReceiving) ZRoutedRpc.instance?.InvokeRoutedRPC(ZRoutedRpc.Everybody, "Sync Cost", Packed());
        };
        Harmony.CreateAndPatchAll(typeof(SyncLibrary));
    }

    static ZPackage Packed()
    {
        var package = new ZPackage();
        ZRpc.Serialize([cost.Value], ref package);
        return package;
    }

    static void Shape(ZRpc rpc, int value) { }

    static void Take(ZPackage package)
    {
        var values = new List<object>();
        ZRpc.Deserialize(AccessTools.Method(typeof(SyncLibrary), nameof(Shape)).GetParameters(), package, ref values);
        isReceiving = true;
        cost.Value = (int)values[0];
        isReceiving = false;
    }

    static bool IsAdmin(ZRpc rpc)
    {
        var admins = AccessTools.DeclaredField(typeof(ZNet), "m_adminList").GetValue(ZNet.instance);
        var contains = AccessTools.DeclaredMethod(typeof(ZNet), "ListContainsId");
        return (bool)contains.Invoke(ZNet.instance, [admins, rpc.GetSocket().GetHostName()]);
    }

    [HarmonyPrefix, HarmonyPatch(typeof(ZRpc), "HandlePackage")]
    static void NoteCaller(ZRpc __instance) => caller = __instance;

    [HarmonyPostfix, HarmonyPatch(typeof(ZNet), "Awake")]
    static void Listen() => ZRoutedRpc.instance.Register<ZPackage>("Sync Cost", (sender, package) =>
    {
        if (!ZNet.instance.IsServer() || IsAdmin(caller)) Take(package);
    });

    [HarmonyPrefix, HarmonyPatch(typeof(ZNet), "OnNewConnection")]
    static void Greet(ZNetPeer peer)
    {
        peer.m_rpc.Register<ZPackage>("Sync Start", (rpc, package) => Take(package));
        peer.m_rpc.Register<ZPackage>("Sync Hello", (rpc, package) => Greeted.Add(rpc));
        // A second copy of a library finds the first one's handler, and calls it from its own.
        var handlers = (IDictionary)AccessTools.Field(typeof(ZRpc), "m_functions").GetValue(peer.m_rpc);
        var first = handlers["Sync Hello".GetStableHashCode()];
        var action = (Action<ZRpc, ZPackage>)AccessTools.Field(first.GetType(), "m_action").GetValue(first);
        peer.m_rpc.Register<ZPackage>("Sync Hello", (rpc, package) => action(rpc, package));
        peer.m_rpc.Invoke("Sync Hello", new ZPackage());
    }

    [HarmonyPrefix, HarmonyPatch(typeof(ZNet), "RPC_PeerInfo")]
    static bool Admit(ZNet __instance, ZRpc rpc)
    {
        if (!__instance.IsServer()) return true;
        if (Greeted.Contains(rpc)) Socket.SetValue(rpc, new HoldingSocket(rpc.GetSocket()));
        else rpc.Invoke("Error", (int)ZNet.ConnectionStatus.ErrorVersion);
        return Greeted.Contains(rpc);
    }

    [HarmonyPostfix, HarmonyPatch(typeof(ZNet), "RPC_PeerInfo")]
    static void SendFirst(ZNet __instance, ZRpc rpc)
    {
        if (rpc.GetSocket() is HoldingSocket socket) __instance.StartCoroutine(Release(rpc, socket));
    }

    static IEnumerator Release(ZRpc rpc, HoldingSocket socket)
    {
        yield return null;
        Socket.SetValue(rpc, socket.Original);
        rpc.Invoke("Sync Start", Packed());
        socket.Held.ForEach(socket.Original.Send);
    }

    class HoldingSocket(ISocket original) : ZPlayFabSocket, ISocket
    {
        public readonly ISocket Original = original;
        public readonly List<ZPackage> Held = [];

        public void Send(ZPackage pkg) => Held.Add(new ZPackage(pkg.GetArray()));
        public ZPackage Recv() => Original.Recv();
        public bool IsConnected() => Original.IsConnected();
        public int GetSendQueueSize() => Original.GetSendQueueSize();
        public string GetHostName() => Original.GetHostName();
        public void Close() => Original.Close();
        public bool Flush() => Original.Flush();
    }
}
