using BepInEx.Bootstrap;
using BepInEx.Configuration;
using BepInEx.Logging;
using UnityEngine;
using Zdolab;

namespace BepInEx;

public class BepInPlugin(string GUID, string Name, string Version) : Attribute
{
    public string GUID { get; protected set; } = GUID;
    public string Name { get; protected set; } = Name;
    public Version Version { get; protected set; } = System.Version.TryParse(Version, out var parsed) ? parsed : null;
}

[AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
public class BepInDependency(
    string DependencyGUID, BepInDependency.DependencyFlags Flags = BepInDependency.DependencyFlags.HardDependency) : Attribute
{
    [Flags] public enum DependencyFlags { HardDependency = 1, SoftDependency = 2 }

    public BepInDependency(string DependencyGUID, string MinimumDependencyVersion) : this(DependencyGUID) =>
        MinimumVersion = new Version(MinimumDependencyVersion);

    public string DependencyGUID { get; } = DependencyGUID;
    public DependencyFlags Flags { get; } = Flags;
    public Version MinimumVersion { get; } = new();
}

[AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
public class BepInIncompatibility(string IncompatibilityGUID) : Attribute
{
    public string IncompatibilityGUID { get; } = IncompatibilityGUID;
}

[AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
public class BepInProcess(string ProcessName) : Attribute
{
    public string ProcessName { get; } = ProcessName;
}

public static class MetadataHelper
{
    public static BepInPlugin GetMetadata(Type pluginType) => pluginType.GetCustomAttribute<BepInPlugin>(false);
    public static BepInPlugin GetMetadata(object plugin) => GetMetadata(plugin.GetType());
    public static T[] GetAttributes<T>(Type pluginType) where T : Attribute => [.. pluginType.GetCustomAttributes<T>(true)];
    public static IEnumerable<T> GetAttributes<T>(object plugin) where T : Attribute => GetAttributes<T>(plugin.GetType());
    public static IEnumerable<BepInDependency> GetDependencies(Type plugin) => GetAttributes<BepInDependency>(plugin);
}

public class PluginInfo
{
    public BepInPlugin Metadata { get; internal set; }
    /// Null for a Python model.
    public BaseUnityPlugin Instance { get; internal set; }
    public string Location => Instance is null ? "" : Process.Current.OriginOf(Instance.GetType().Assembly);
    public IEnumerable<BepInDependency> Dependencies => Declared<BepInDependency>();
    public IEnumerable<BepInIncompatibility> Incompatibilities => Declared<BepInIncompatibility>();
    public IEnumerable<BepInProcess> Processes => Declared<BepInProcess>();

    IEnumerable<T> Declared<T>() where T : Attribute => Instance is null ? [] : MetadataHelper.GetAttributes<T>(Instance);

    public override string ToString() => $"{Metadata.Name} {Metadata.Version}";
}

public abstract class BaseUnityPlugin : MonoBehaviour
{
    public PluginInfo Info { get; }
    public ConfigFile Config { get; }
    protected ManualLogSource Logger { get; }

    protected BaseUnityPlugin()
    {
        var metadata = MetadataHelper.GetMetadata(this) ?? throw new InvalidOperationException(
            $"{GetType().FullName} inherits from BaseUnityPlugin and has no BepInPlugin attribute");
        Info = Chainloader.PluginInfos.GetValueOrDefault(metadata.GUID) ?? new() { Metadata = metadata };
        Logger = Logging.Logger.CreateLogSource(metadata.Name);
        Config = Chainloader.ConfigOf(metadata.GUID)
            ?? new(Path.Combine(Paths.ConfigPath, metadata.GUID + ".cfg"), false, metadata);
        // A mod may make a second one with `new`.
        if (Info.Instance is not null) return;
        Info.Instance = this;
        Zdolab.Patching.PluginParts.Declare(GetType(), typeof(BaseUnityPlugin));
    }
}
