using System.Collections;
using Jotunn.Entities;
using Jotunn.Utils;
using UnityEngine;
using Zdolab;

public sealed class ConfigurationManagerAttributes
{
    public bool? ShowRangeAsPercent, Browsable, HideDefaultButton, HideSettingName, ReadOnly, IsAdvanced;
    public string Category, Description, DispName;
    public object DefaultValue;
    public int? Order;
    public Action<BepInEx.Configuration.ConfigEntryBase> CustomDrawer;

    public bool IsAdminOnly { get; set; }
}

namespace Jotunn
{
    public class Main
    {
        public const string ModGuid = "com.jotunn.jotunn", ModName = "Jotunn", Version = "2.29.2";
    }

    public static partial class Logger
    {
        public static void LogFatal(object data) => Emulator.Log("Fatal", Caller(), data);
        public static void LogError(object data) => Emulator.Log("Error", Caller(), data);
        public static void LogWarning(object data) => Emulator.Log("Warning", Caller(), data);
        public static void LogMessage(object data) => Emulator.Log("Message", Caller(), data);
        public static void LogInfo(object data) => Emulator.Log("Info", Caller(), data);
        public static void LogDebug(object data) => Emulator.Log("Debug", Caller(), data);
    }

    public static class ZNetExtension
    {
        public static bool IsLocalInstance(this ZNet znet) => znet.IsServer() && !znet.IsDedicated();
        public static bool IsServerInstance(this ZNet znet) => znet.IsDedicated();
        public static bool IsClientInstance(this ZNet znet) => !znet.IsServer();
    }
}

namespace Jotunn.Utils
{
    public enum CompatibilityLevel { NoNeedForSync, OnlySyncWhenInstalled, EveryoneMustHaveMod, ClientMustHaveMod, ServerMustHaveMod, VersionCheckOnly, NotEnforced }
    public enum VersionStrictness { None, Major, Minor, Patch }
    public enum AdminOnlyStrictness { Always, IfOnServer }

    public class NetworkCompatibilityAttribute(CompatibilityLevel enforceMod, VersionStrictness enforceVersion) : Attribute;
    public class SynchronizationModeAttribute(AdminOnlyStrictness enforceAdminOnly) : Attribute;

    public class ConfigurationSynchronizationEventArgs : EventArgs
    {
        public bool InitialSynchronization { get; set; }
    }
}

namespace Jotunn.Entities
{
    public partial class CustomRPC
    {
        public string Name { get; internal set; }

        public void Initiate() => SendPackage(ZRoutedRpc.instance.GetServerPeerID(), new ZPackage());
        public void SendPackage(long target, ZPackage package) => ZNet.instance?.StartCoroutine(SendPackageRoutine(target, package));
        public void SendPackage(List<ZNetPeer> peers, ZPackage package) => ZNet.instance?.StartCoroutine(SendPackageRoutine(peers, package));
        public IEnumerator SendPackageRoutine(long target, ZPackage package) => Await(() => StartSending(target, package));
        public IEnumerator SendPackageRoutine(List<ZNetPeer> peers, ZPackage package) => Await(() => StartSending(peers, package));

        static IEnumerator Await(Func<Timer> start)
        {
            for (var sending = ZNet.instance ? start() : null; sending is { IsActive: true };) yield return null;
        }
    }
}

namespace Jotunn.Managers
{
    public class NetworkManager
    {
        public delegate IEnumerator CoroutineHandler(long sender, ZPackage package);

        public static NetworkManager Instance => Process.State<NetworkManager>();

        public CustomRPC AddRPC(string name, CoroutineHandler serverReceive, CoroutineHandler clientReceive)
        {
            static Callback Receive(CoroutineHandler handler) => handler == null ? null : arguments =>
                handler((long)arguments[0], Values.To<ZPackage>(arguments[1])) is { } routine && ZNet.instance.StartCoroutine(routine) != null;
            var rpc = CustomRPC.Create(name, Receive(serverReceive), Receive(clientReceive));
            rpc.Name = name;
            return rpc;
        }
    }

    public partial class SynchronizationManager
    {
        readonly HashSet<Delegate> listeners = [];

        public static SynchronizationManager Instance => Process.State<SynchronizationManager>();

        public bool PlayerIsAdmin => IsAdmin();

        public static event EventHandler<ConfigurationSynchronizationEventArgs> OnConfigurationSynchronized
        {
            add => OnSynchronized(Listen(value, arguments => value(Instance, new() { InitialSynchronization = (bool)arguments[0] })));
            remove => Instance.listeners.Remove(value);
        }

        public static event Action OnAdminStatusChanged
        {
            add => OnAdminStatus(Listen(value, _ => value()));
            remove => Instance.listeners.Remove(value);
        }

        static Callback Listen(Delegate listener, Action<object[]> call)
        {
            Instance.listeners.Add(listener);
            return arguments =>
            {
                if (Instance.listeners.Contains(listener)) call(arguments);
                return null;
            };
        }

        public void AddInitialSynchronization(CustomRPC rpc, Func<ZNetPeer, ZPackage> packageGenerator) => AddInitial(rpc, Bridge.Wrap(packageGenerator));
        public void AddInitialSynchronization(CustomRPC rpc, Func<ZPackage> packageGenerator) => AddInitial(rpc, _ => packageGenerator());
    }

    public class GUIManager
    {
        public static bool IsHeadless() => Application.isBatchMode;
    }
}
