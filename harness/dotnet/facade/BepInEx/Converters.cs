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
    static readonly Type[] BuiltIn =
    [
        typeof(string), typeof(bool), typeof(byte), typeof(sbyte), typeof(short), typeof(ushort), typeof(int), typeof(uint),
        typeof(long), typeof(ulong), typeof(float), typeof(double), typeof(decimal), typeof(Enum), typeof(Color),
        typeof(KeyboardShortcut), typeof(Vector2), typeof(Vector3), typeof(Quaternion),
    ];

    internal static bool IsNative(Type type) =>
        type == typeof(bool) || type == typeof(int) || type == typeof(float) || type == typeof(string);

    static bool IsBuiltIn(Type type) => type.IsEnum || BuiltIn.Contains(type) || type.FullName == "UnityEngine.Vector4";

    public static IEnumerable<Type> GetSupportedTypes() => BuiltIn.Concat(Process.State<Added>().Keys);

    public static bool CanConvert(Type type) => GetConverter(type) != null;

    public static TypeConverter GetConverter(Type valueType) => IsBuiltIn(valueType)
        ? new() { ConvertToString = ConvertToString, ConvertToObject = ConvertToValue }
        : Process.State<Added>().GetValueOrDefault(valueType);

    public static bool AddConverter(Type type, TypeConverter converter) =>
        !CanConvert(type) && Process.State<Added>().TryAdd(type, converter);

    static TypeConverter AddedFor(Type type) => IsBuiltIn(type) ? null : GetConverter(type)
        ?? throw new ArgumentException($"a setting cannot be a {type} until TomlTypeConverter.AddConverter is called for it");

    public static string ConvertToString(object value, Type valueType) => value switch
    {
        _ when AddedFor(valueType) is { } added => added.ConvertToString(value, valueType),
        _ when IsNative(valueType) => Spell(value ?? ""),
        _ when valueType.IsEnum => Enum.ToObject(valueType, value).ToString(),
        double number => number.ToString("G15", Invariant),  // as on Mono
        KeyboardShortcut shortcut => shortcut.Serialize(),
        Color color => Convert.ToHexString([.. new[] { color.r, color.g, color.b, color.a }.Select(ToByte)]),
        IConvertible number => number.ToString(Invariant),
        _ => "{" + string.Join(",", Parts(valueType).Select(each => ToJson(each.Name, (float)each.GetValue(value)))) + "}",
    };

    static byte ToByte(float part) => (byte)Mathf.RoundToInt(Mathf.Clamp01(part) * 255);

    static string ToJson(string name, float part) => $"\"{name}\":{part.ToString("0.0########", Invariant)}";

    static FieldInfo[] Parts(Type vector) =>
        [.. vector.GetFields(BindingFlags.Public | BindingFlags.Instance).Where(each => each.FieldType == typeof(float))];

    public static T ConvertToValue<T>(string value) => (T)ConvertToValue(value, typeof(T));

    public static object ConvertToValue(string value, Type valueType)
    {
        if (valueType.IsEnum) return Enum.Parse(valueType, value, ignoreCase: true);
        if (AddedFor(valueType) is { } added) return added.ConvertToObject(value, valueType);
        if (IsNative(valueType))
            return Values.To(Read(value, valueType.IsValueType ? Activator.CreateInstance(valueType) : ""), valueType);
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
