using System.Collections;
using Zdolab;
using Setting =
    System.Collections.Generic.KeyValuePair<BepInEx.Configuration.ConfigDefinition, BepInEx.Configuration.ConfigEntryBase>;

namespace BepInEx.Configuration;

public partial class ConfigFile : IDictionary<ConfigDefinition, ConfigEntryBase>
{
    /// Mods take it by reflection before they read the orphaned entries.
    readonly object _ioLock = new();

    EventHandler reloaded;
    Dictionary<ConfigDefinition, string> lentOrphans;

    /// For the face of a file that the emulator has opened.
    ConfigFile() { }

    public ConfigFile(string configPath, bool saveOnInit) : this(configPath, saveOnInit, null) { }

    public ConfigFile(string configPath, bool saveOnInit, BepInPlugin ownerMetadata)
    {
        string[] owner = [ownerMetadata?.Name ?? "", ownerMetadata?.Version?.ToString() ?? "", ownerMetadata?.GUID ?? ""];
        Process.Current.Bind(this, Open(configPath, owner).Value);
        if (saveOnInit) Save();
    }

    public event EventHandler<SettingChangedEventArgs> SettingChanged
    {
        add => Listeners.Add(value);
        remove => Listeners.Remove(value);
    }

    public event EventHandler ConfigReloaded
    {
        add
        {
            if (reloaded == null) OnReloaded(_ => Tell(reloaded.GetInvocationList(), this, EventArgs.Empty));
            reloaded += value;
        }
        remove => reloaded = reloaded - value ?? delegate { };
    }

    /// The file's handlers and its entries, in the order in which they came. An entry's own handlers run at its place.
    List<object> Listeners => field ??= [];

    Dictionary<ConfigDefinition, ConfigEntryBase> Entries => field ??= [];

    /// Mods reach this by reflection, to clear it before a save.
    Dictionary<ConfigDefinition, string> OrphanedEntries =>
        lentOrphans = Orphans().ToDictionary(each => new ConfigDefinition(each[0], each[1]), each => each[2]);

    public string ConfigFilePath => Process.IsRunning ? field = RealPath() : field;
    public int Count => Entries.Count;
    public bool IsReadOnly => false;
    public ICollection<ConfigDefinition> Keys => [.. Entries.Keys];
    ICollection<ConfigEntryBase> IDictionary<ConfigDefinition, ConfigEntryBase>.Values => [.. Entries.Values];
    public System.Collections.ObjectModel.ReadOnlyCollection<ConfigDefinition> ConfigDefinitions => new([.. Entries.Keys]);
    public ConfigEntryBase this[ConfigDefinition key] => Entries[key];
    public ConfigEntryBase this[string section, string key] => this[new(section, key)];

    ConfigEntryBase IDictionary<ConfigDefinition, ConfigEntryBase>.this[ConfigDefinition key]
    {
        get => this[key];
        set => Add(key, value);
    }

    public bool ContainsKey(ConfigDefinition key) => Entries.ContainsKey(key);
    public bool Contains(Setting item) => Entries.Contains(item);
    public bool TryGetValue(ConfigDefinition key, out ConfigEntryBase value) => Entries.TryGetValue(key, out value);
    public ConfigEntryBase[] GetConfigEntries() => [.. Entries.Values];
    public IEnumerator<Setting> GetEnumerator() => Entries.GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    public void CopyTo(Setting[] array, int arrayIndex) => Entries.ToArray().CopyTo(array, arrayIndex);

    public void Add(ConfigDefinition key, ConfigEntryBase value) =>
        throw new InvalidOperationException("use Bind to add a setting");

    public void Add(Setting item) => Add(item.Key, item.Value);
    public bool Remove(Setting item) => Contains(item) && Remove(item.Key);
    public void Clear() => Keys.ToList().ForEach(each => Remove(each));

    public bool Remove(ConfigDefinition key)
    {
        Drop(key.ToString());
        return Entries.Remove(key);
    }

    public void Save()
    {
        if (lentOrphans != null)
            SetOrphans([.. lentOrphans.Select(each => new[] { each.Key.Section, each.Key.Key, each.Value })]);
        lentOrphans = null;
        Write();
    }

    public bool TryGetEntry<T>(string section, string key, out ConfigEntry<T> entry) =>
        TryGetEntry(new(section, key), out entry);

    public bool TryGetEntry<T>(ConfigDefinition configDefinition, out ConfigEntry<T> entry) =>
        (entry = (ConfigEntry<T>)Entries.GetValueOrDefault(configDefinition)) != null;

    public ConfigEntry<T> Bind<T>(string section, string key, T defaultValue, string description) =>
        Bind(section, key, defaultValue, new ConfigDescription(description));

    public ConfigEntry<T> Bind<T>(string section, string key, T defaultValue, ConfigDescription configDescription = null) =>
        Bind(new ConfigDefinition(section, key), defaultValue, configDescription);

    public ConfigEntry<T> Bind<T>(ConfigDefinition configDefinition, T defaultValue, ConfigDescription configDescription = null)
    {
        if (TryGetEntry(configDefinition, out ConfigEntry<T> entry)) return entry;
        var description = configDescription ?? ConfigDescription.Empty;
        var acceptable = description.AcceptableValues;
        if (acceptable != null && !typeof(T).IsAssignableFrom(acceptable.ValueType))
            throw new ArgumentException(
                "configDescription.AcceptableValues is for a different type than the type of this setting");
        var isClampedByMod = acceptable?.GetType().GetMethod("Clamp").DeclaringType.Assembly.IsCollectible == true;
        var isNative = TomlTypeConverter.IsNative(typeof(T)) && !isClampedByMod;
        entry = new()
        {
            ConfigFile = this, Definition = configDefinition, Description = description,
            SettingType = typeof(T), DefaultValue = defaultValue, IsNative = isNative,
        };

        object Introduce(object[] arguments)
        {
            Process.Current.Bind(entry, arguments[0]);
            Listeners.Add(entry);
            entry.OnChanged(_ => Announce(entry));
            // BepInEx assigns the default like any other value.
            if (!Equals(defaultValue, default(T))) Announce(entry);
            Entries[configDefinition] = entry;
            entry.IsCurrent = false;
            return (Callback)(_ => entry.IsCurrent = false);
        }

        object Normalise(object[] arguments)
        {
            var value = TomlTypeConverter.ConvertToValue<T>((string)arguments[0]);
            return entry.ToStored(ref value);
        }

        Register(Introduce, typeof(T).Name, isNative ? null : Normalise, typeof(T).IsEnum ? Enum.GetNames(typeof(T)) : [],
            configDefinition.Section, configDefinition.Key, entry.Assign(defaultValue), description.Description,
            isNative ? acceptable?.Limits : null, isNative ? acceptable?.Choices : null,
                (description.Tags ?? []).Any(IsAdminOnly));
        return entry;
    }

    static bool IsAdminOnly(object tag) =>
        tag?.GetType() is { Name: "ConfigurationManagerAttributes", IsCollectible: false } type
        && type.GetProperty("IsAdminOnly").GetValue(tag) is true;

    object Announce(ConfigEntryBase entry)
    {
        _ = entry.BoxedValue;  // for the threads that cannot ask Python
        var handlers = Listeners.SelectMany(each => each == entry ? entry.Listeners : each is Delegate handler ? [handler] : []);
        return Tell([.. handlers], entry, new SettingChangedEventArgs(entry));
    }

    /// As in BepInEx, a listener that throws is logged and the others still run.
    static object Tell(Delegate[] listeners, object sender, EventArgs details)
    {
        foreach (var each in listeners)
            Emulator.Guarded("SettingChanged", _ => Bridge.Invoke(each.GetType().GetMethod("Invoke"), each, [sender, details]));
        return null;
    }
}
