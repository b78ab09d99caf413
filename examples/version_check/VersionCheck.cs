using System.Collections.Generic;
using BepInEx;
using BepInEx.Configuration;
using BepInEx.Logging;
using HarmonyLib;

namespace VersionCheck;

/// Admits only players with the server's version of this mod, and lends them the server's settings.
[BepInPlugin(Guid, "Version Check", "1.2.0")]
public class VersionCheckPlugin : BaseUnityPlugin
{
    public const string Guid = "example.versioncheck";

    internal static string Version;
    internal static ManualLogSource Log;

    private void Awake()
    {
        Version = Info.Metadata.Version.ToString();
        Log = Logger;
        Config.Bind("Rules", "CarryWeight", 300f, "What a player can carry. The server's value applies.");
        Config.Bind("Rules", "Greeting", "Welcome", "Shown on joining. The server's value applies.");
        SettingsSync.Watch(Config);
        Harmony.CreateAndPatchAll(typeof(Handshake), Guid);
    }
}

[HarmonyPatch(typeof(ZNet))]
internal static class Handshake
{
    private const string HelloRpc = "VersionCheck_Hello";
    private static readonly Dictionary<ZRpc, string> Versions = new();

    // Sent as the connection opens, so that it arrives ahead of PeerInfo.
    [HarmonyPrefix, HarmonyPatch("OnNewConnection")]
    private static void SayHello(ZNet __instance, ZNetPeer peer)
    {
        if (__instance.IsServer())
        {
            peer.m_rpc.Register<string>(HelloRpc, (rpc, version) => Versions[rpc] = version);
            return;
        }
        peer.m_rpc.Register<ZPackage>(SettingsSync.Rpc, SettingsSync.Receive);
        peer.m_rpc.Invoke(HelloRpc, VersionCheckPlugin.Version);
    }

    [HarmonyPrefix, HarmonyPatch("RPC_PeerInfo")]
    private static bool RefuseOtherVersions(ZNet __instance, ZRpc rpc, out bool __state)
    {
        __state = false;
        if (!__instance.IsServer()) return true;
        Versions.TryGetValue(rpc, out var theirs);
        if (theirs == VersionCheckPlugin.Version) return __state = true;

        VersionCheckPlugin.Log.LogWarning($"Refused a player with version {theirs ?? "none"}; this server has {VersionCheckPlugin.Version}.");
        rpc.Invoke("Error", (int)ZNet.ConnectionStatus.ErrorVersion);
        return false;
    }

    // A postfix runs even when a prefix has refused the player, hence the state.
    [HarmonyPostfix, HarmonyPatch("RPC_PeerInfo")]
    private static void SendSettings(ZRpc rpc, bool __state)
    {
        if (__state) SettingsSync.Send(rpc);
    }

    [HarmonyPostfix, HarmonyPatch("Disconnect")]
    private static void Forget(ZNetPeer peer) => Versions.Remove(peer.m_rpc);

    [HarmonyPostfix, HarmonyPatch("Shutdown")]
    private static void RestoreSettings() => SettingsSync.Restore();
}
