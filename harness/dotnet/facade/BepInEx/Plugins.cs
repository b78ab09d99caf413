using System.ComponentModel;
using BepInEx.Bootstrap;
using BepInEx.Configuration;
using BepInEx.Logging;
using UnityEngine;
using Zdolab;

namespace BepInEx
{
    public class BepInPlugin(string GUID, string Name, string Version) : Attribute
    {
        public string GUID { get; } = GUID;
        public string Name { get; } = Name;
        public Version Version { get; } = System.Version.TryParse(Version, out var parsed) ? parsed : null;
    }

    [AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
    public class BepInDependency(string DependencyGUID, BepInDependency.DependencyFlags Flags = BepInDependency.DependencyFlags.HardDependency) : Attribute
    {
        [Flags] public enum DependencyFlags { HardDependency = 1, SoftDependency = 2 }

        public BepInDependency(string DependencyGUID, string MinimumDependencyVersion) : this(DependencyGUID) { }

        public string DependencyGUID { get; } = DependencyGUID;
        public DependencyFlags Flags { get; } = Flags;
    }

    [AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
    public class BepInIncompatibility(string IncompatibilityGUID) : Attribute;

    [AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
    public class BepInProcess(string ProcessName) : Attribute;

    public class PluginInfo
    {
        public BepInPlugin Metadata { get; internal set; }
        /// Null for a Python model.
        public BaseUnityPlugin Instance { get; internal set; }
        public string Location => Instance is null ? "" : Process.Current.OriginOf(Instance.GetType().Assembly);

        public override string ToString() => $"{Metadata.Name} {Metadata.Version}";
    }

    public abstract class BaseUnityPlugin : MonoBehaviour
    {
        public PluginInfo Info { get; }
        public ConfigFile Config { get; }
        protected ManualLogSource Logger { get; }

        protected BaseUnityPlugin()
        {
            var identity = Chainloader.IdentityOf(this);
            Info = new() { Metadata = new(identity[0], identity[1], identity[2]), Instance = this };
            Process.State<Chainloader.Plugins>()[Info.Metadata.GUID] = Info;
            Logger = new ManualLogSource(Info.Metadata.Name);
            Config = Chainloader.ConfigOf(this);
        }
    }

    public static class Paths
    {
        public static string GameRootPath => Emulator.RealFolder();
        public static string BepInExRootPath => Path.Combine(GameRootPath, "BepInEx");
        public static string ConfigPath => Path.Combine(BepInExRootPath, "config");
        public static string PluginPath => Path.Combine(BepInExRootPath, "plugins");
        public static string CachePath => Path.Combine(BepInExRootPath, "cache");
        public static string ProcessName => Emulator.IsDedicated() ? "valheim_server" : "valheim";
    }

    public static class Utility
    {
        public static bool IsNullOrWhiteSpace(this string self) => string.IsNullOrWhiteSpace(self);
        public static string CombinePaths(params string[] parts) => Path.Combine(parts);
    }

    public sealed class ThreadingHelper : MonoBehaviour
    {
        public static ThreadingHelper Instance => Process.State<ThreadingHelper>();
        [Inert] public static ISynchronizeInvoke SynchronizingObject => null;

        public void StartSyncInvoke(Action action) => MainThread.Post(action);
    }
}

namespace BepInEx.Bootstrap
{
    public static partial class Chainloader
    {
        internal sealed class Plugins : Dictionary<string, PluginInfo>;

        public static Dictionary<string, PluginInfo> PluginInfos
        {
            get
            {
                var known = Process.State<Plugins>();
                foreach (var each in Loaded()) known.TryAdd(each[0], new() { Metadata = new(each[0], each[1], each[2]) });
                return known;
            }
        }
    }
}

namespace BepInEx.Logging
{
    [Flags] public enum LogLevel { None = 0, Fatal = 1, Error = 2, Warning = 4, Message = 8, Info = 16, Debug = 32, All = 63 }

    public interface ILogSource : IDisposable
    {
        string SourceName { get; }
    }

    public class ManualLogSource(string sourceName) : ILogSource
    {
        public string SourceName { get; } = sourceName;

        public void Log(LogLevel level, object data) => Emulator.Log(level.ToString(), SourceName, data);
        public void LogFatal(object data) => Emulator.Log("Fatal", SourceName, data);
        public void LogError(object data) => Emulator.Log("Error", SourceName, data);
        public void LogWarning(object data) => Emulator.Log("Warning", SourceName, data);
        public void LogMessage(object data) => Emulator.Log("Message", SourceName, data);
        public void LogInfo(object data) => Emulator.Log("Info", SourceName, data);
        public void LogDebug(object data) => Emulator.Log("Debug", SourceName, data);
        public void Dispose() { }
    }

    public static class Logger
    {
        /// Every source is heard, listed here or not.
        public static ICollection<ILogSource> Sources => Process.State<List<ILogSource>>();

        public static ManualLogSource CreateLogSource(string sourceName) => new(sourceName);
    }
}
