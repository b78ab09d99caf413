using System.Collections.Generic;
using BepInEx.Configuration;

namespace VersionCheck;

/// The server's values apply in memory while connected. The player's own file is never touched.
internal static class SettingsSync
{
    public const string Rpc = "VersionCheck_Settings";

    private static readonly Dictionary<ConfigEntryBase, object> OwnValues = new();
    private static ConfigFile _config;

    public static void Watch(ConfigFile config)
    {
        _config = config;
        config.SettingChanged += (_, _) =>
        {
            if (ZNet.instance == null || !ZNet.instance.IsServer()) return;
            foreach (var peer in ZNet.instance.GetConnectedPeers()) Send(peer.m_rpc);
        };
    }

    public static void Send(ZRpc rpc)
    {
        var package = new ZPackage();
        package.Write(_config.Count);
        foreach (var key in _config.Keys)
        {
            package.Write(key.Section);
            package.Write(key.Key);
            package.Write(_config[key].GetSerializedValue());
        }
        rpc.Invoke(Rpc, package);
    }

    public static void Receive(ZRpc rpc, ZPackage package)
    {
        _config.SaveOnConfigSet = false;
        for (var left = package.ReadInt(); left > 0; left--)
        {
            var entry = _config[package.ReadString(), package.ReadString()];
            if (!OwnValues.ContainsKey(entry)) OwnValues[entry] = entry.BoxedValue;
            entry.SetSerializedValue(package.ReadString());
        }
    }

    public static void Restore()
    {
        foreach (var own in OwnValues) own.Key.BoxedValue = own.Value;
        OwnValues.Clear();
        _config.SaveOnConfigSet = true;
    }
}
