using System.Collections;
using BepInEx.Configuration;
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
    public Action<ConfigEntryBase> CustomDrawer;
    public Func<object, string> ObjToStr;
    public Func<string, object> StrToObj;

    public bool IsAdminOnly { get; set; }
    public Color EntryColor { get; set; }
    public Color DescriptionColor { get; set; }
    public bool IsUnlocked => !IsAdminOnly || Jotunn.Model.IsAdmin();
}

namespace Jotunn.Utils
{
    public class SyncingConfigurationEventArgs : EventArgs;

    public class ConfigurationSynchronizationEventArgs : EventArgs
    {
        public bool InitialSynchronization { get; set; }
        public HashSet<string> UpdatedPluginGUIDs { get; set; }
    }
}

namespace Jotunn.Extensions
{
    public static class ConfigFileExtensions
    {
        sealed class Sections : Dictionary<ConfigFile, List<string>>;

        public static ConfigEntry<T> BindConfig<T>(
            this ConfigFile configFile, string section, string key, T defaultValue, string description, bool synced = true,
            int? order = null, AcceptableValueBase acceptableValues = null, Action<ConfigEntryBase> customDrawer = null,
            ConfigurationManagerAttributes configAttributes = null)
        {
            var tag = configAttributes ?? new();
            (tag.IsAdminOnly, tag.Order, tag.CustomDrawer) = (synced, order, customDrawer);
            var text = $"{description} [{(synced ? "" : "Not ")}Synced with Server]";
            return configFile.Bind(section, key, defaultValue, new ConfigDescription(text, acceptableValues, tag));
        }

        /// Sections are numbered as they first appear. The order of settings matters only on screen.
        public static ConfigEntry<T> BindConfigInOrder<T>(
            this ConfigFile configFile, string section, string key, T defaultValue, string description, bool synced = true,
            bool sectionOrder = true, bool settingOrder = true, AcceptableValueBase acceptableValues = null,
            Action<ConfigEntryBase> customDrawer = null, ConfigurationManagerAttributes configAttributes = null)
        {
            if (sectionOrder) section = $"{NumberOf(configFile, section)} - {section}";
            return configFile.BindConfig(
                section, key, defaultValue, description, synced, 0, acceptableValues, customDrawer, configAttributes);
        }

        static int NumberOf(ConfigFile file, string section)
        {
            Process.State<Sections>().TryAdd(file, []);
            var seen = Process.State<Sections>()[file];
            if (!seen.Contains(section)) seen.Add(section);
            return seen.IndexOf(section) + 1;
        }

        public static bool SetSaveOnConfigSet(this ConfigFile configFile, bool saveOnConfigSet)
        {
            var before = configFile.SaveOnConfigSet;
            configFile.SaveOnConfigSet = saveOnConfigSet;
            return before;
        }
    }

    public static class TransformExtensions
    {
        public static Transform FindDeepChild(this Transform transform, string childName) =>
            transform.GetComponentsInChildren<Transform>(true).Skip(1).FirstOrDefault(each => each.name == childName)
            ?? transform.Find(childName);
    }
}

namespace Jotunn.Entities
{
    public partial class CustomRPC
    {
        public string Name { get; internal set; }

        public void Initiate() => SendPackage(ZRoutedRpc.instance.GetServerPeerID(), new ZPackage(new byte[] { 1 }));
        public void SendPackage(long target, ZPackage package) =>
            ZNet.instance?.StartCoroutine(SendPackageRoutine(target, package));
        public void SendPackage(List<ZNetPeer> peers, ZPackage package) =>
            ZNet.instance?.StartCoroutine(SendPackageRoutine(peers, package));
        public IEnumerator SendPackageRoutine(long target, ZPackage package) => Await(() => StartSending(target, package));
        public IEnumerator SendPackageRoutine(List<ZNetPeer> peers, ZPackage package) =>
            Await(() => StartSending(peers, package));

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

        readonly Dictionary<(string Mod, string Name), CustomRPC> rpcs = [];

        public static NetworkManager Instance => Process.State<NetworkManager>();

        /// A name that the mod has used before gives the first RPC, with the first handlers.
        public CustomRPC AddRPC(string name, CoroutineHandler serverReceive, CoroutineHandler clientReceive)
        {
            static Callback Receive(CoroutineHandler handler) => handler == null ? null : arguments =>
                handler((long)arguments[0], Values.To<ZPackage>(arguments[1])) is { } routine
                && ZNet.instance.StartCoroutine(routine) != null;
            var key = (Model.CallerGuid(), name);
            if (rpcs.TryGetValue(key, out var rpc)) return rpc;
            rpc = Model.NewRpc(name, Receive(serverReceive), Receive(clientReceive));
            (rpc.Name, rpc.SourceMod) = (name, BepInExUtils.GetSourceModMetadata());
            return rpcs[key] = rpc;
        }
    }

    public class SynchronizationManager
    {
        readonly ModEvent<EventHandler<ConfigurationSynchronizationEventArgs>> synchronized = new("OnConfigurationSynchronized");
        readonly ModEvent<EventHandler<SyncingConfigurationEventArgs>> syncing = new("OnSyncingConfiguration");
        readonly ModEvent<Action> adminChanged = new("OnAdminStatusChanged"), windowClosed = new("OnConfigurationWindowClosed");

        public SynchronizationManager()
        {
            void Synchronized(bool initial, HashSet<string> mods) =>
                synchronized.Raise(each => each(this, new() { InitialSynchronization = initial, UpdatedPluginGUIDs = mods }));
            Model.Listen(
                Bridge.Wrap(() => syncing.Raise(each => each(this, new()))),
                Bridge.Wrap(Synchronized),
                Bridge.Wrap(() => adminChanged.Raise(each => each())));
            Stages.Before("Game.close_config_window", () => windowClosed.Raise(each => each()), mod: Main.Id);
        }

        public static SynchronizationManager Instance => Process.State<SynchronizationManager>();

        public bool PlayerIsAdmin => Model.IsAdmin();

        public static event EventHandler<ConfigurationSynchronizationEventArgs> OnConfigurationSynchronized
        {
            add => Instance.synchronized.Add(value);
            remove => Instance.synchronized.Remove(value);
        }

        public static event EventHandler<SyncingConfigurationEventArgs> OnSyncingConfiguration
        {
            add => Instance.syncing.Add(value);
            remove => Instance.syncing.Remove(value);
        }

        public static event Action OnAdminStatusChanged
        {
            add => Instance.adminChanged.Add(value);
            remove => Instance.adminChanged.Remove(value);
        }

        public static event Action OnConfigurationWindowClosed
        {
            add => Instance.windowClosed.Add(value);
            remove => Instance.windowClosed.Remove(value);
        }

        public void RegisterCustomConfig(ConfigFile customFile) => Model.SyncFile(customFile);
        public void AddInitialSynchronization(CustomRPC rpc, Func<ZPackage> packageGenerator) =>
            Model.AddInitial(rpc, _ => packageGenerator());

        public void AddInitialSynchronization(CustomRPC rpc, Func<ZNetPeer, ZPackage> packageGenerator) =>
            Model.AddInitial(rpc, Bridge.Wrap(packageGenerator));
    }
}
