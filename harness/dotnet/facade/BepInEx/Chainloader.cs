using System.ComponentModel;
using UnityEngine;
using Zdolab;

namespace BepInEx
{
    public static class Paths
    {
        public static string GameRootPath => Emulator.RealFolder();
        public static string ProcessName => Emulator.IsDedicated() ? "valheim_server" : "valheim";
        public static string ExecutablePath => Path.Combine(GameRootPath, ProcessName + ".exe");
        public static string ManagedPath => Path.Combine(GameRootPath, ProcessName + "_Data", "Managed");
        public static string BepInExRootPath => Path.Combine(GameRootPath, "BepInEx");
        public static string BepInExAssemblyDirectory => Path.Combine(BepInExRootPath, "core");
        public static string BepInExAssemblyPath => Path.Combine(BepInExAssemblyDirectory, "BepInEx.dll");
        public static string ConfigPath => Path.Combine(BepInExRootPath, "config");
        public static string BepInExConfigPath => Path.Combine(ConfigPath, "BepInEx.cfg");
        public static string PluginPath => Path.Combine(BepInExRootPath, "plugins");
        public static string PatcherPluginPath => Path.Combine(BepInExRootPath, "patchers");
        public static string CachePath => Path.Combine(BepInExRootPath, "cache");
    }

    public static class Utility
    {
        public static bool CLRSupportsDynamicAssemblies => true;
        public static System.Text.Encoding UTF8NoBom { get; } = new System.Text.UTF8Encoding(false);

        public static bool IsNullOrWhiteSpace(this string self) => string.IsNullOrWhiteSpace(self);
        public static string CombinePaths(params string[] parts) => Path.Combine(parts);

        public static bool SafeParseBool(string input, bool defaultValue = false) =>
            bool.TryParse(input, out var read) ? read : defaultValue;

        public static string ParentDirectory(string path, int levels = 1) =>
            levels <= 0 ? path : ParentDirectory(Path.GetDirectoryName(path), levels - 1);

        public static bool TryDo(Action action, out Exception exception)
        {
            exception = null;
            try { action(); }
            catch (Exception error) { exception = error; }
            return exception == null;
        }
    }

    public sealed class ThreadingHelper : MonoBehaviour
    {
        public static ThreadingHelper Instance => Process.State<ThreadingHelper>();
        [Inert] public static ISynchronizeInvoke SynchronizingObject => null;

        public void StartSyncInvoke(Action action) => MainThread.Post(action);

        /// On the main thread, so that a run can be replayed.
        public void StartAsyncInvoke(Func<Action> action) => MainThread.Post(() => action()?.Invoke());
    }
}

namespace BepInEx.Bootstrap
{
    public static partial class Chainloader
    {
        sealed class Known : Dictionary<string, PluginInfo>;

        public static List<BaseUnityPlugin> Plugins =>
            [.. PluginInfos.Values.Select(each => each.Instance).OfType<BaseUnityPlugin>()];

        public static Dictionary<string, PluginInfo> PluginInfos
        {
            get
            {
                var known = Process.State<Known>();
                foreach (var each in Loaded())
                {
                    if (known.ContainsKey(each[0])) continue;
                    Ahead.Stop();
                    known[each[0]] = new() { Metadata = new(each[0], each[1], each[2]) };
                }
                return known;
            }
        }
    }
}
