using Zdolab;

namespace BepInEx.Configuration;

public class ConfigDefinition(string section, string key) : IEquatable<ConfigDefinition>
{
    public ConfigDefinition(string section, string key, string description) : this(section, key) { }

    const int SoundNamesMax = 10_000;

    /// Every peer of every run binds the same names.
    static readonly System.Collections.Concurrent.ConcurrentDictionary<string, bool> SoundNames = [];

    public string Section { get; } = Checked(section, nameof(section));
    public string Key { get; } = Checked(key, nameof(key));

    static string Checked(string name, string what)
    {
        ArgumentNullException.ThrowIfNull(name, what);
        if (!Process.IsRunning || SoundNames.ContainsKey(name)) return name;
        if (ConfigFile.FaultOf(name) is { } fault) throw new ArgumentException($"'{name}' {fault}", what);
        if (SoundNames.Count < SoundNamesMax) SoundNames[name] = true;
        return name;
    }

    public bool Equals(ConfigDefinition other) => other is not null && (Section, Key) == (other.Section, other.Key);
    public override bool Equals(object obj) => Equals(obj as ConfigDefinition);
    public override int GetHashCode() => ToString().Aggregate(0, (hash, each) => hash * 31 + each);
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
    public virtual T MinValue { get; } =
        minValue.CompareTo(maxValue) < 0 ? minValue : throw new ArgumentException("minValue has to be lower than maxValue");

    public virtual T MaxValue { get; } = maxValue;

    public override object Clamp(object value) =>
        MinValue.CompareTo(value) > 0 ? MinValue : MaxValue.CompareTo(value) < 0 ? MaxValue : value;

    public override bool IsValid(object value) => Equals(Clamp(value), value);
    public override string ToDescriptionString() => $"# Acceptable value range: From {MinValue} to {MaxValue}";

    internal override object[] Limits => [MinValue, MaxValue];
}

public class AcceptableValueList<T>(params T[] acceptableValues) : AcceptableValueBase(typeof(T)) where T : IEquatable<T>
{
    public virtual T[] AcceptableValues { get; } =
        acceptableValues.Length > 0 ? acceptableValues : throw new ArgumentException("At least one acceptable value is needed");

    public override object Clamp(object value) => IsValid(value) ? value : AcceptableValues[0];
    public override bool IsValid(object value) => value is T item && AcceptableValues.Contains(item);
    public override string ToDescriptionString() => "# Acceptable values: " + string.Join(", ", AcceptableValues);

    internal override object[] Choices => [.. AcceptableValues];
}
