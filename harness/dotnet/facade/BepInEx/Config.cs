using System.Collections;
using Zdolab;

namespace BepInEx.Configuration;

public class ConfigDefinition(string section, string key) : IEquatable<ConfigDefinition>
{
    public string Section { get; } = section;
    public string Key { get; } = key;

    public bool Equals(ConfigDefinition other) => other is not null && (Section, Key) == (other.Section, other.Key);
    public override bool Equals(object obj) => Equals(obj as ConfigDefinition);
    public override int GetHashCode() => ToString().GetHashCode();
    public override string ToString() => $"{Section}.{Key}";
    public static bool operator ==(ConfigDefinition left, ConfigDefinition right) => Equals(left, right);
    public static bool operator !=(ConfigDefinition left, ConfigDefinition right) => !Equals(left, right);
}

public class ConfigDescription(string description, AcceptableValueBase acceptableValues = null, params object[] tags)
{
    public static ConfigDescription Empty => new("");

    public string Description { get; } = description ?? throw new ArgumentNullException(nameof(description));
    public AcceptableValueBase AcceptableValues { get; } = acceptableValues;
    // ServerSync assigns this property's backing field, by its name.
    public object[] Tags { get; } = tags;
}

public abstract class AcceptableValueBase(Type valueType)
{
    public Type ValueType { get; } = valueType;

    public abstract object Clamp(object value);
    public abstract bool IsValid(object value);
    public abstract string ToDescriptionString();

    internal virtual object[] Limits => null;
    internal virtual object[] Choices => null;
}

public class AcceptableValueRange<T>(T minValue, T maxValue) : AcceptableValueBase(typeof(T)) where T : IComparable
{
    public virtual T MinValue { get; } = minValue;
    public virtual T MaxValue { get; } = maxValue;

    public override object Clamp(object value) => MinValue.CompareTo(value) > 0 ? MinValue : MaxValue.CompareTo(value) < 0 ? MaxValue : value;
    public override bool IsValid(object value) => Equals(Clamp(value), value);
    public override string ToDescriptionString() => $"# Acceptable value range: From {MinValue} to {MaxValue}";

    internal override object[] Limits => [MinValue, MaxValue];
}

public class AcceptableValueList<T>(params T[] acceptableValues) : AcceptableValueBase(typeof(T)) where T : IEquatable<T>
{
    public virtual T[] AcceptableValues { get; } = acceptableValues;

    public override object Clamp(object value) => IsValid(value) ? value : AcceptableValues[0];
    public override bool IsValid(object value) => value is T item && AcceptableValues.Contains(item);
    public override string ToDescriptionString() => "# Acceptable values: " + string.Join(", ", AcceptableValues);

    internal override object[] Choices => [.. AcceptableValues];
}

public sealed class SettingChangedEventArgs(ConfigEntryBase changedSetting) : EventArgs
{
    public ConfigEntryBase ChangedSetting { get; } = changedSetting;
}

public abstract partial class ConfigEntryBase
{
    /// Whether Python keeps the value itself. Otherwise it keeps the text, and this side parses it.
    internal bool IsNative;

    public ConfigFile ConfigFile { get; internal init; }
    public ConfigDefinition Definition { get; internal init; }
    public ConfigDescription Description { get; internal init; }
    public Type SettingType { get; internal init; }
    public object DefaultValue { get; internal init; }

    public abstract object BoxedValue { get; set; }

    internal object ToStored(object value) => IsNative
        ? value ?? ""
        : TomlTypeConverter.ConvertToString(Description.AcceptableValues?.Clamp(value) ?? value, SettingType);
}

public sealed class ConfigEntry<T> : ConfigEntryBase
{
    public event EventHandler SettingChanged;

    public T Value
    {
        get => IsNative ? Values.To<T>(Stored) : TomlTypeConverter.ConvertToValue<T>((string)Stored);
        set => Stored = ToStored(value);
    }

    public override object BoxedValue
    {
        get => Value;
        set => Value = (T)value;
    }

    internal Delegate[] Listeners => SettingChanged?.GetInvocationList() ?? [];
}

public partial class ConfigFile : IEnumerable<KeyValuePair<ConfigDefinition, ConfigEntryBase>>
{
    EventHandler reloaded;

    public ConfigFile(string configPath, bool saveOnInit) : this(configPath, saveOnInit, null) { }

    public ConfigFile(string configPath, bool saveOnInit, BepInPlugin ownerMetadata)
    {
        Process.Current.Bind(this, Open(Path.GetFileName(configPath)).Value);
        if (saveOnInit) Save();
    }

    public event EventHandler<SettingChangedEventArgs> SettingChanged;

    public event EventHandler ConfigReloaded
    {
        add
        {
            if (reloaded == null) OnReloaded(_ => Tell(reloaded.GetInvocationList(), this, EventArgs.Empty));
            reloaded += value;
        }
        remove => reloaded = reloaded - value ?? delegate { };
    }

    Dictionary<ConfigDefinition, ConfigEntryBase> Entries => field ??= [];

    public string ConfigFilePath => Path.Combine(Emulator.RealFolder(), DiskPath());
    public int Count => Entries.Count;
    public ICollection<ConfigDefinition> Keys => [.. Entries.Keys];
    public ConfigEntryBase this[ConfigDefinition key] => Entries[key];
    public ConfigEntryBase this[string section, string key] => this[new(section, key)];

    public bool ContainsKey(ConfigDefinition key) => Entries.ContainsKey(key);
    public ConfigEntryBase[] GetConfigEntries() => [.. Entries.Values];
    public IEnumerator<KeyValuePair<ConfigDefinition, ConfigEntryBase>> GetEnumerator() => Entries.GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public bool TryGetEntry<T>(string section, string key, out ConfigEntry<T> entry) => TryGetEntry(new(section, key), out entry);

    public bool TryGetEntry<T>(ConfigDefinition configDefinition, out ConfigEntry<T> entry) =>
        (entry = (ConfigEntry<T>)Entries.GetValueOrDefault(configDefinition)) != null;

    public ConfigEntry<T> Bind<T>(string section, string key, T defaultValue, string description) => Bind(section, key, defaultValue, new ConfigDescription(description));

    public ConfigEntry<T> Bind<T>(string section, string key, T defaultValue, ConfigDescription configDescription = null) =>
        Bind(new ConfigDefinition(section, key), defaultValue, configDescription);

    public ConfigEntry<T> Bind<T>(ConfigDefinition configDefinition, T defaultValue, ConfigDescription configDescription = null)
    {
        if (TryGetEntry(configDefinition, out ConfigEntry<T> entry)) return entry;
        var description = configDescription ?? ConfigDescription.Empty;
        var acceptable = description.AcceptableValues;
        if (acceptable != null && !typeof(T).IsAssignableFrom(acceptable.ValueType))
            throw new ArgumentException("configDescription.AcceptableValues is for a different type than the type of this setting");
        var isNative = TomlTypeConverter.IsNative(typeof(T)) && acceptable?.GetType().GetMethod("Clamp").DeclaringType.Assembly.IsCollectible != true;
        entry = new()
        {
            ConfigFile = this, Definition = configDefinition, Description = description, SettingType = typeof(T), DefaultValue = defaultValue, IsNative = isNative,
        };
        Callback introduce = arguments =>
        {
            Process.Current.Bind(Entries[configDefinition] = entry, arguments[0]);
            entry.OnChanged(_ => Tell([.. entry.Listeners, .. SettingChanged?.GetInvocationList() ?? []], entry, new SettingChangedEventArgs(entry)));
            return null;
        };
        Add(introduce, typeof(T).Name, isNative ? null : arguments => entry.ToStored(TomlTypeConverter.ConvertToValue<T>((string)arguments[0])),
            typeof(T).IsEnum ? Enum.GetNames(typeof(T)) : [], configDefinition.Section, configDefinition.Key, entry.ToStored(defaultValue),
            description.Description, isNative ? acceptable?.Limits : null, isNative ? acceptable?.Choices : null, (description.Tags ?? []).Any(IsAdminOnly));
        return entry;
    }

    static bool IsAdminOnly(object tag) => tag?.GetType() is { Name: "ConfigurationManagerAttributes" } type && !type.IsCollectible
        && type.GetProperty("IsAdminOnly").GetValue(tag) is true;

    /// As in BepInEx, a listener that throws is logged and the others still run.
    static object Tell(Delegate[] listeners, object sender, EventArgs details)
    {
        foreach (var each in listeners)
            Emulator.Guarded("SettingChanged", _ => Bridge.Invoke(each.GetType().GetMethod("Invoke"), each, [sender, details]));
        return null;
    }
}
