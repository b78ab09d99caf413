using Zdolab;

namespace BepInEx.Configuration;

public sealed class SettingChangedEventArgs(ConfigEntryBase changedSetting) : EventArgs
{
    public ConfigEntryBase ChangedSetting { get; } = changedSetting;
}

public abstract partial class ConfigEntryBase
{
    /// Whether Python keeps the value itself. Otherwise it keeps the text, and this side parses it.
    internal bool IsNative;

    /// Whether this side has the value that Python keeps. Python says when that changes.
    internal bool IsCurrent;

    public ConfigFile ConfigFile { get; internal init; }
    public ConfigDefinition Definition { get; internal init; }
    public ConfigDescription Description { get; internal init; }
    public Type SettingType { get; internal init; }
    public object DefaultValue { get; internal init; }

    public abstract object BoxedValue { get; set; }

    public void WriteDescription(StreamWriter writer) => writer.Write(Comments());

    internal abstract Delegate[] Listeners { get; }
}

public sealed class ConfigEntry<T> : ConfigEntryBase
{
    /// What is stored can hold less than what was assigned: a null string, or a double's last digits.
    (object Stored, T Value) assigned;

    public event EventHandler SettingChanged;

    public T Value
    {
        [Quiet]
        get
        {
            // Mods read settings on their own threads, which cannot ask Python.
            if (IsCurrent || !Process.IsRunning) return assigned.Value;
            var stored = Stored;
            if (!Equals(stored, assigned.Stored))
                assigned = (stored, IsNative ? Values.To<T>(stored) : TomlTypeConverter.ConvertToValue<T>((string)stored));
            IsCurrent = true;
            return assigned.Value;
        }
        set => Stored = Assign(value);
    }

    public override object BoxedValue
    {
        get => Value;
        set => Value = (T)value;
    }

    internal override Delegate[] Listeners => SettingChanged?.GetInvocationList() ?? [];

    internal object Assign(T value)
    {
        var stored = ToStored(ref value);
        (assigned, IsCurrent) = ((stored, value), false);
        return stored;
    }

    internal object ToStored(ref T value)
    {
        if (IsNative) return (object)value ?? "";
        if (Description.AcceptableValues != null) value = (T)Description.AcceptableValues.Clamp(value);
        return TomlTypeConverter.ConvertToString(value, SettingType);
    }
}
