using System.Globalization;
using System.Text.RegularExpressions;
using UnityEngine;
using Zdolab;

namespace BepInEx.Configuration;

public class TypeConverter
{
    public Func<object, Type, string> ConvertToString { get; set; }
    public Func<string, Type, object> ConvertToObject { get; set; }
}

public static partial class TomlTypeConverter
{
    sealed class Added : Dictionary<Type, TypeConverter>;

    static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;
    static readonly Type[] Structs = [typeof(Color), typeof(KeyboardShortcut), typeof(Vector2), typeof(Vector3), typeof(Quaternion), typeof(decimal)];

    internal static bool IsNative(Type type) => type == typeof(bool) || type == typeof(int) || type == typeof(float) || type == typeof(string);

    public static bool CanConvert(Type type) => type.IsPrimitive || type.IsEnum || IsNative(type) || Structs.Contains(type) || Process.State<Added>().ContainsKey(type);

    public static bool AddConverter(Type type, TypeConverter converter) => !CanConvert(type) && Process.State<Added>().TryAdd(type, converter);

    static TypeConverter AddedFor(Type type) => CanConvert(type)
        ? Process.State<Added>().GetValueOrDefault(type)
        : throw new ArgumentException($"a setting cannot be a {type} until TomlTypeConverter.AddConverter is called for it");

    public static string ConvertToString(object value, Type valueType) => AddedFor(valueType)?.ConvertToString(value, valueType) ?? value switch
    {
        _ when IsNative(valueType) => Spell(value ?? ""),
        _ when valueType.IsEnum => Enum.ToObject(valueType, value).ToString(),
        Color color => string.Concat(new[] { color.r, color.g, color.b, color.a }.Select(each => Mathf.RoundToInt(Mathf.Clamp01(each) * 255).ToString("X2"))),
        Vector2 or Vector3 or Quaternion => $"{{{string.Join(",", Parts(valueType).Select(each => $"\"{each.Name}\":{((float)each.GetValue(value)).ToString("0.0########", Invariant)}"))}}}",
        _ => Convert.ToString(value, Invariant),
    };

    static FieldInfo[] Parts(Type vector) => vector.GetFields(BindingFlags.Public | BindingFlags.Instance);

    public static T ConvertToValue<T>(string value) => (T)ConvertToValue(value, typeof(T));

    public static object ConvertToValue(string value, Type valueType)
    {
        if (valueType.IsEnum) return Enum.Parse(valueType, value, ignoreCase: true);
        if (AddedFor(valueType) is { } added) return added.ConvertToObject(value, valueType);
        if (IsNative(valueType)) return Values.To(Read(value, valueType.IsValueType ? Activator.CreateInstance(valueType) : ""), valueType);
        if (valueType == typeof(KeyboardShortcut)) return KeyboardShortcut.Deserialize(value);
        if (valueType.IsPrimitive || valueType == typeof(decimal)) return Convert.ChangeType(value, valueType, Invariant);
        if (valueType == typeof(Color))
            return Convert.FromHexString(value.Trim('#', ' ').PadRight(8, 'F')) is [var r, var g, var b, var a]
                ? new Color(r / 255f, g / 255f, b / 255f, a / 255f)
                : throw new FormatException($"{value} is not a colour of the form RRGGBBAA");
        var vector = Activator.CreateInstance(valueType);
        foreach (var part in Parts(valueType))
            part.SetValue(vector, float.Parse(Regex.Match(value, $"\"{part.Name}\"\\s*:([^,}}]+)").Groups[1].Value, Invariant));
        return vector;
    }
}

public struct KeyboardShortcut(KeyCode mainKey, params KeyCode[] modifiers)
{
    public static readonly KeyboardShortcut Empty;

    public KeyCode MainKey { get; } = mainKey;
    public IEnumerable<KeyCode> Modifiers => modifiers ?? [];

    public static KeyboardShortcut Deserialize(string str) =>
        str.Split([' ', '+', ',', ';', '|'], StringSplitOptions.RemoveEmptyEntries).Select(Enum.Parse<KeyCode>).ToArray() is [var main, .. var rest] ? new(main, rest) : Empty;

    public string Serialize() => MainKey == KeyCode.None ? "" : string.Join(" + ", Modifiers.Prepend(MainKey));
    public override string ToString() => Serialize();

    [Inert] public bool IsDown() => false;
    [Inert] public bool IsPressed() => false;
    [Inert] public bool IsUp() => false;
}
