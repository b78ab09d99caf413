using BepInEx;
using BepInEx.Bootstrap;
using Jotunn.Utils;
using UnityEngine;
using Zdolab;

namespace Jotunn
{
    public class Main
    {
        public const string ModGuid = "com.jotunn.jotunn", ModName = "Jotunn", Version = "2.29.2";

        /// Jotunn's id in the trace.
        internal const string Id = "jotunn";
    }

    public class Logger
    {
        public static bool ShowDate;

        static BepInPlugin Caller => Process.IsRunning ? BepInExUtils.GetSourceModMetadata() : null;

        static void Log(string level, BepInPlugin mod, object data) =>
            Emulator.Log(level, (mod ?? Caller)?.Name ?? Main.ModName, data);

        public static void LogFatal(object data) => Log("Fatal", null, data);
        public static void LogError(object data) => Log("Error", null, data);
        public static void LogWarning(object data) => Log("Warning", null, data);
        public static void LogMessage(object data) => Log("Message", null, data);
        public static void LogInfo(object data) => Log("Info", null, data);
        public static void LogDebug(object data) => Log("Debug", null, data);
        public static void LogFatal(BepInPlugin sourceMod, object data) => Log("Fatal", sourceMod, data);
        public static void LogError(BepInPlugin sourceMod, object data) => Log("Error", sourceMod, data);
        public static void LogWarning(BepInPlugin sourceMod, object data) => Log("Warning", sourceMod, data);
        public static void LogMessage(BepInPlugin sourceMod, object data) => Log("Message", sourceMod, data);
        public static void LogInfo(BepInPlugin sourceMod, object data) => Log("Info", sourceMod, data);
        public static void LogDebug(BepInPlugin sourceMod, object data) => Log("Debug", sourceMod, data);

        /// For a manager that turns something down.
        internal static bool Refuse(string why)
        {
            LogWarning(why);
            return false;
        }
    }

    public static class ZNetExtension
    {
        public enum ZNetInstanceType { Local, Client, Server }

        public static bool IsLocalInstance(this ZNet znet) => znet.IsServer() && !znet.IsDedicated();
        public static bool IsServerInstance(this ZNet znet) => znet.IsDedicated();
        public static bool IsClientInstance(this ZNet znet) => !znet.IsServer();

        public static bool IsAdmin(this ZNet znet, long uid) =>
            znet.IsServer() && znet.GetPeer(uid) is { } peer && znet.IsAdmin(peer.get_m_socket().GetHostName());

        public static ZNetInstanceType GetInstanceType(this ZNet znet) =>
            znet.IsClientInstance() ? ZNetInstanceType.Client
            : znet.IsDedicated() ? ZNetInstanceType.Server : ZNetInstanceType.Local;
    }

    public static class ExposedGameObjectExtension
    {
        public static GameObject OrNull(this GameObject @this) => @this ? @this : null;
        public static T OrNull<T>(this T @this) where T : UnityEngine.Object => @this ? @this : null;

        public static T GetOrAddComponent<T>(this GameObject gameObject) where T : Component =>
            gameObject.GetComponent<T>() ?? gameObject.AddComponent<T>();
    }

    /// References to the game's assets are in the bundle, which is never opened, so there are none to mend.
    [Inert]
    public static class TokenExtension
    {
        public static string TokenName(this ItemDrop self) => self.get_m_itemData().TokenName();
        public static string TokenName(this ItemDrop.ItemData self) => self.get_m_shared().get_m_name();
        public static string TokenName(this Piece self) => self.get_m_name();
        public static string TokenName(this StatusEffect self) => self.m_name;
    }

    public static class PrefabExtension
    {
        public static void FixReferences(this object objectToFix) { }
        public static void FixReferences(this GameObject gameObject) { }
        public static void FixReferences(this GameObject gameObject, bool recursive) { }
    }
}

namespace Jotunn.Entities
{
    public abstract class CustomEntity : Remote
    {
        public BepInPlugin SourceMod { get; internal set; } = BepInExUtils.GetSourceModMetadata();

        public override int GetHashCode() => ToString().GetStableHashCode();
    }
}

namespace Jotunn.Utils
{
    public enum CompatibilityLevel
    {
        NoNeedForSync, OnlySyncWhenInstalled, EveryoneMustHaveMod, ClientMustHaveMod, ServerMustHaveMod,
        VersionCheckOnly, NotEnforced,
    }

    public enum VersionStrictness { None, Major, Minor, Patch }
    public enum AdminOnlyStrictness { Always, IfOnServer }

    public class NetworkCompatibilityAttribute(CompatibilityLevel enforceMod, VersionStrictness enforceVersion) : Attribute
    {
        public CompatibilityLevel EnforceModOnClients { get; set; } = enforceMod;
        public VersionStrictness EnforceSameVersion { get; set; } = enforceVersion;
    }

    public class SynchronizationModeAttribute(AdminOnlyStrictness enforceAdminOnly) : Attribute
    {
        public AdminOnlyStrictness EnforceAdminOnly { get; set; } = enforceAdminOnly;
    }

    public static class BepInExUtils
    {
        public static BepInPlugin GetSourceModMetadata() =>
            Chainloader.PluginInfos.GetValueOrDefault(Model.CallerGuid())?.Metadata;

        public static Dictionary<string, BaseUnityPlugin> GetPlugins(bool includeJotunn = false) =>
            Chainloader.PluginInfos.Where(each => each.Value.Instance is not null)
                .ToDictionary(each => each.Key, each => each.Value.Instance);

        public static Dictionary<string, BaseUnityPlugin> GetDependentPlugins(bool includeJotunn = false) =>
            GetPlugins().IntersectBy(Model.Dependents(), each => each.Key).ToDictionary();

        public static PluginInfo GetPluginInfoFromType(Type type) => GetPluginInfoFromAssembly(type.Assembly);

        public static PluginInfo GetPluginInfoFromAssembly(Assembly assembly) =>
            Chainloader.PluginInfos.Values.FirstOrDefault(each => each.Instance?.GetType().Assembly == assembly);
    }

    /// Pictures and bundles are placeholders. Text is read.
    [Inert]
    public static class AssetUtils
    {
        public const char AssetBundlePathSeparator = '$';

        static Assembly Caller => Chainloader.PluginInfos[Model.CallerGuid()].Instance.GetType().Assembly;

        public static AssetBundle LoadAssetBundle(string bundlePath) => AssetBundle.LoadFromFile(bundlePath);
        public static AssetBundle LoadAssetBundleFromResources(string bundleName) => LoadAssetBundle(bundleName);
        public static AssetBundle LoadAssetBundleFromResources(string bundleName, Assembly resourceAssembly) =>
            LoadAssetBundle(bundleName);
        public static Sprite LoadSprite(string assetPath) => new();
        public static Sprite LoadSpriteFromFile(string spritePath) => new();
        public static Sprite LoadSpriteFromFile(string spritePath, Vector2 pivot) => new();
        public static string LoadTextFromResources(string fileName) => LoadTextFromResources(fileName, Caller);

        public static string LoadTextFromResources(string fileName, Assembly resourceAssembly)
        {
            var name = resourceAssembly.GetManifestResourceNames().FirstOrDefault(each => each.EndsWith(fileName));
            if (name is null) return Missing(fileName);
            using var reader = new StreamReader(resourceAssembly.GetManifestResourceStream(name));
            return reader.ReadToEnd();
        }

        public static string LoadText(string path) =>
            Path.Combine(BepInEx.Paths.PluginPath, path) is var whole && File.Exists(whole)
                ? File.ReadAllText(whole)
                : Missing(path);

        static string Missing(string name)
        {
            Logger.LogError($"Could not find {name}");
            return null;
        }
    }
}
