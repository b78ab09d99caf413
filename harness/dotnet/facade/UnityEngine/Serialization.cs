using System.Collections;
using System.Runtime.CompilerServices;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Nodes;
using Zdolab;

namespace UnityEngine;

/// Unity's rules for which fields are saved, which also decide what Instantiate copies.
static class Serialization
{
    const BindingFlags Declared =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.DeclaredOnly;

    public static IEnumerable<FieldInfo> FieldsOf(Type type) => type is null ? [] : FieldsOf(type.BaseType).Concat(
        type.GetFields(Declared).Where(each => (each.IsPublic || each.IsDefined(typeof(SerializeField)))
            && !each.IsInitOnly && !each.IsDefined(typeof(NonSerializedAttribute)) && IsSaved(each.FieldType)));

    public static Type ItemOf(Type type) => type.IsArray ? type.GetElementType()
        : type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>) ? type.GenericTypeArguments[0] : null;

    static bool IsSaved(Type type) => ItemOf(type) is { } item ? ItemOf(item) is null && IsSaved(item)
        : type.IsPrimitive || type.IsEnum || type == typeof(string) || typeof(Object).IsAssignableFrom(type)
        || Process.IsFacade(type) && type.IsValueType || type.IsCollectible && !type.IsGenericType && !type.IsAbstract
        && !type.IsSubclassOf(typeof(Delegate)) && type.IsDefined(typeof(SerializableAttribute), false);

    public static object Construct(Type type)
    {
        var made = RuntimeHelpers.GetUninitializedObject(type);
        if (type.GetConstructor(Declared, []) is { } constructor) Bridge.Invoke(constructor, made, []);
        return made;
    }

    public static IList ListOf(Type type, object[] items)
    {
        var list = type.IsArray ? Array.CreateInstance(ItemOf(type), items.Length) : (IList)Activator.CreateInstance(type);
        for (var index = 0; index < items.Length; index++)
            if (type.IsArray) list[index] = items[index];
            else list.Add(items[index]);
        return list;
    }
}

public static class JsonUtility
{
    const int DeepestNesting = 10;

    public static string ToJson(object obj) => ToJson(obj, false);

    public static string ToJson(object obj, bool prettyPrint) => obj is null ? "" : WriteFields(obj, 0).ToJsonString(new()
    {
        WriteIndented = prettyPrint, IndentSize = 4, NewLine = "\n", Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping,
    });

    public static T FromJson<T>(string json) => FromJson(json, typeof(T)) is T read ? read : default;

    public static object FromJson(string json, Type type)
    {
        if (string.IsNullOrEmpty(json)) return null;
        var made = Serialization.Construct(type);
        FromJsonOverwrite(json, made);
        return made;
    }

    public static void FromJsonOverwrite(string json, object objectToOverwrite)
    {
        try
        {
            var fields = JsonNode.Parse(json) as JsonObject
                ?? throw new ArgumentException("JSON must represent an object type.");
            ReadFields(fields, objectToOverwrite);
        }
        catch (JsonException error)
        {
            throw new ArgumentException($"JSON parse error: {error.Message}");
        }
    }

    static JsonObject WriteFields(object value, int depth) => new(Serialization.FieldsOf(value.GetType())
        .Select(each => KeyValuePair.Create(each.Name, Write(each.GetValue(value), each.FieldType, depth))));

    /// Unity saves no null: it writes an empty text, list or object.
    static JsonNode Write(object value, Type type, int depth)
    {
        if (type == typeof(string)) return (string)value ?? "";
        if (type.IsEnum || type == typeof(char)) return Convert.ToInt64(value);
        if (value is float or double)
        {
            var text = ((IFormattable)value).ToString("R", System.Globalization.CultureInfo.InvariantCulture);
            if (!double.IsFinite(Convert.ToDouble(value))) return text;
            return JsonNode.Parse(text.ContainsAny('.', 'E') ? text : text + ".0");
        }
        if (type.IsPrimitive) return JsonSerializer.SerializeToNode(value, type);
        if (typeof(Object).IsAssignableFrom(type))
            return new JsonObject { ["instanceID"] = ((Object)value)?.GetInstanceID() ?? 0 };
        if (Serialization.ItemOf(type) is { } item)
            return new JsonArray(
                [.. ((IList)value ?? Array.Empty<object>()).Cast<object>().Select(each => Write(each, item, depth))]);
        return depth < DeepestNesting ? WriteFields(value ?? Serialization.Construct(type), depth + 1) : new JsonObject();
    }

    static object ReadFields(JsonObject json, object into)
    {
        foreach (var field in Serialization.FieldsOf(into.GetType()))
            if (Read(json[field.Name], field.FieldType) is { } value) field.SetValue(into, value);
            else if (field.GetValue(into) is null && Serialization.ItemOf(field.FieldType) is not null)
                field.SetValue(into, Serialization.ListOf(field.FieldType, []));
        return into;
    }

    /// Null for what is absent or of another shape, which leaves the field as it is.
    static object Read(JsonNode json, Type type) => json switch
    {
        JsonArray items when Serialization.ItemOf(type) is { } item =>
            Serialization.ListOf(type, [.. items.Select(each => Read(each, item) ?? Values.To(null, item))]),
        JsonObject fields when !typeof(Object).IsAssignableFrom(type) && Serialization.FieldsOf(type).Any() =>
            ReadFields(fields, Serialization.Construct(type)),
        JsonValue value when type == typeof(string) => value.ToString(),
        JsonValue value when type == typeof(bool) => value.ToString() is "true" or "1",
        JsonValue value when value.GetValueKind() == JsonValueKind.Number && (type.IsPrimitive || type.IsEnum) =>
            Values.To(value.TryGetValue(out long whole) ? whole : (object)value.GetValue<double>(), type),
        _ => null,
    };
}
