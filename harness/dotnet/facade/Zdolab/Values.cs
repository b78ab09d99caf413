using System.Collections;
using System.Collections.Concurrent;
using System.Globalization;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Zdolab;

/// Converts between C# values and what crosses the wire.
public static class Values
{
    static readonly ConcurrentDictionary<Type, (string Tag, FieldInfo[] Fields)> Rows = [];

    static (string Tag, FieldInfo[] Fields) RowOf(Type type) => type.IsCollectible ? default : Rows.GetOrAdd(type, each =>
        (each.GetCustomAttribute<RowAttribute>()?.Tag,
            each.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)));

    /// `strict` is for the arguments of an RPC, where the exact type decides what the game sends.
    internal static object From(Process process, object value, bool strict)
    {
        switch (value)
        {
            case null or bool or int or string: return value;
            case float number: return (double)number;
            case double: return new Tagged("double", value);
            case long: return new Tagged("long", value);
            case uint number: return new Tagged("uint", (long)number);
            case Remote { IsBacked: true } remote: return remote;
            case Callback: return new Tagged("foreign", process.Keep(value));
            case Opaque opaque: return new Tagged("foreign", process.Keep(opaque.Value));
            case Tagged tagged:
                return new Tagged(tagged.Tag,
                    Array.ConvertAll(tagged.Fields, each => From(process, each, tagged.Tag == "arguments")));
            case List<string> texts: return texts.ToArray<object>();
            case Array array when !strict && IsPacked(array.GetType().GetElementType()): return Bytes(array).ToArray();
            case byte[] or ulong when !strict: return value;
            case Enum or byte or sbyte or short or ushort or char when !strict: return Convert.ToInt32(value);
            case IDictionary map when !strict:
                return new Tagged("dict", From(process, map.Keys, false), From(process, map.Values, false));
            case object[] items when !strict: return Array.ConvertAll(items, each => From(process, each, false));
            case IEnumerable items when !strict: return items.Cast<object>().Select(each => From(process, each, false)).ToArray();
        }
        if (value is ValueType && RowOf(value.GetType()) is ({ } tag, var fields))
            return new Tagged(tag, Array.ConvertAll(fields, field => field.GetValue(value) switch
            {
                float number => (double)number,
                var other when other is Enum || field.FieldType.IsPrimitive && other is not bool => Convert.ToInt64(other),
                var other => From(process, other, false),
            }));
        foreach (var adapter in Adapters.All)
            if (adapter(value) is { } adapted) return From(process, adapted, false);
        if (strict) return new Tagged("unsendable", value.GetType().Name);
        throw Gap.Reached($"a way to hand the game a {value.GetType().Name} that the mod made itself");
    }

    /// The terrain's long arrays cross as their bytes.
    static bool IsPacked(Type element) =>
        element == typeof(bool) || element == typeof(float) || element.IsValueType && RowOf(element).Tag == "color";

    static Span<byte> Bytes(Array array) => MemoryMarshal.CreateSpan(ref MemoryMarshal.GetArrayDataReference(array),
        array.Length * RuntimeHelpers.SizeOf(array.GetType().GetElementType().TypeHandle));

    public static T To<T>(object raw) => raw switch
    {
        T same and not object[] => same,
        double number when typeof(T) == typeof(float) => (T)(object)(float)number,
        _ => (T)To(raw, typeof(T)),
    };

    public static object To(object raw, Type type)
    {
        if (type.IsByRef) type = type.GetElementType();
        if (type == typeof(Raw)) return new Raw(raw);
        if (raw == null) return type.IsValueType && type != typeof(void) ? Activator.CreateInstance(type) : null;
        if (raw is RawReference reference) return Process.Current.FaceOf(reference, type);
        if (type.IsEnum) return raw is Enum ? raw : Enum.ToObject(type, raw);
        if (type.IsPrimitive) return Convert.ChangeType(raw, type, CultureInfo.InvariantCulture);
        if (raw is byte[] bytes && type.IsArray && IsPacked(type.GetElementType()))
        {
            var element = type.GetElementType();
            var packed = Array.CreateInstance(element, bytes.Length / RuntimeHelpers.SizeOf(element.TypeHandle));
            bytes.CopyTo(Bytes(packed));
            return packed;
        }
        if (raw is not object[] items) return raw;

        if (type.IsArray)
        {
            var array = Array.CreateInstance(type.GetElementType(), items.Length);
            for (var i = 0; i < items.Length; i++) array.SetValue(To(items[i], type.GetElementType()), i);
            return array;
        }
        var result = Activator.CreateInstance(type);
        var arguments = type.GenericTypeArguments;
        if (result is not IEnumerable)
            foreach (var (field, item) in RowOf(type).Fields.Zip(items)) field.SetValue(result, To(item, field.FieldType));
        else if (result is IDictionary map)
            foreach (object[] pair in items) map[To(pair[0], arguments[0])] = To(pair[1], arguments[1]);
        else if (result is IList list)
            foreach (var item in items) list.Add(To(item, arguments[0]));
        else
            foreach (var item in items)
                (type.GetMethod("Add") ?? type.GetMethod("Enqueue")).Invoke(result, [To(item, arguments[0])]);
        return result;
    }
}
