using System.Collections;
using System.Globalization;
using System.Runtime.CompilerServices;

namespace Zdolab;

/// A value of a type that the compiler could not work out, because it came from a member that the facade lacks.
public sealed class Unknown : IEnumerable
{
    /// How many members led to it. A walk such as `while (x != null) x = x.parent` must end.
    internal int Depth;

    /// What it turned out to be: a real value put in its place, or the placeholder that it was first taken for.
    internal object Value;

    public Unknown this[params object[] key]
    {
        get => new();
        set { }
    }

    public void Add(object item) { }

    public void Deconstruct(out Unknown first, out Unknown second) => (first, second) = (new(), new());

    public IEnumerator<Unknown> GetEnumerator() => Enumerable.Empty<Unknown>().GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public override int GetHashCode() => 0;

    public override string ToString() => Value?.ToString() ?? "";
}

public static partial class Open
{
    const int DepthMax = 32;
    const BindingFlags InstanceMembers = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    /// The most harmless value of a type that is not null: zero, empty, or an object that does nothing.
    public static object Placeholder(Type type)
    {
        if (type.IsByRef) type = type.GetElementType();
        if (type == typeof(void) || type.IsPointer || type.IsByRefLike || type.IsSubclassOf(typeof(Delegate))) return null;
        if (type == typeof(string)) return "";
        if (type.IsValueType) return Activator.CreateInstance(type);
        Ahead.Stop();
        if (type.IsSZArray && IsInert(type.GetElementType())) return ArrayOfOne(type.GetElementType());
        if (type.IsArray) return Array.CreateInstance(type.GetElementType(), new int[type.GetArrayRank()]);
        if (type.IsInterface) return EmptyCollectionFor(type);
        if (type == typeof(System.Threading.Tasks.Task)) return System.Threading.Tasks.Task.CompletedTask;
        if (type.IsAbstract || type.ContainsGenericParameters) return null;
        if (type.IsAssignableTo(Process.FindType("UnityEngine.Object"))) return UnityPlaceholder(type);
        // The constructor of a mod's class, or of an emulated one, would do something.
        var isPlain = !type.IsCollectible && !type.IsAssignableTo(typeof(Remote)) || type.IsAssignableTo(typeof(IEnumerable));
        if (isPlain && type.GetConstructor(Type.EmptyTypes) is { } constructor) return constructor.Invoke([]);
        return IsGameType(type) || type.IsCollectible ? RuntimeHelpers.GetUninitializedObject(type) : null;
    }

    static object UnityPlaceholder(Type type) =>
        Bridge.Invoke(Process.FindType("UnityEngine.Placeholders").GetMethod("Make", [typeof(Type)]), null, [type]);

    /// Mods take `renderer.materials[0]` for granted.
    static Array ArrayOfOne(Type element)
    {
        var array = Array.CreateInstance(element, 1);
        array.SetValue(Placeholder(element), 0);
        return array;
    }

    static object EmptyCollectionFor(Type type)
    {
        var arguments = type.GenericTypeArguments;
        Type[] choices = arguments.Length switch
        {
            0 => [typeof(List<object>), typeof(Dictionary<object, object>)],
            1 => [typeof(List<>).MakeGenericType(arguments), typeof(HashSet<>).MakeGenericType(arguments)],
            2 => [typeof(Dictionary<,>).MakeGenericType(arguments)],
            _ => [],
        };
        if (choices.FirstOrDefault(type.IsAssignableFrom) is { } collection) return Activator.CreateInstance(collection);
        return type == typeof(IEnumerator)
            ? Array.Empty<object>().GetEnumerator() : DispatchProxy.Create(type, typeof(IdleProxy));
    }

    class IdleProxy : DispatchProxy
    {
        protected override object Invoke(MethodInfo method, object[] arguments) => Placeholder(method.ReturnType);
    }

    static object PlaceholderFrom(object owner, Type type)
    {
        if (type != typeof(Unknown) && type != typeof(object)) return Placeholder(type);
        var depth = owner is Unknown source ? source.Depth + 1 : owner is null ? DepthMax : 0;
        return depth < DepthMax ? new Unknown { Depth = depth } : null;
    }

    [Quiet]
    public static T As<T>(object value)
    {
        if (value is T same) return same;
        if (value is Unknown) Ahead.Stop();
        return (T)As(value, typeof(T));
    }

    /// A conversion that the game's real types allow, as nearly as ours can make it.
    public static object As(object value, Type type)
    {
        if (value is null or DBNull) return type.IsValueType ? Placeholder(type) : null;
        type = Nullable.GetUnderlyingType(type) ?? type;
        if (type.IsInstanceOfType(value)) return value;
        if (type == typeof(Unknown)) return new Unknown { Value = value };
        if (value is Unknown unknown)
            return unknown.Value != null
                ? Converted(unknown.Value, type) ?? Placeholder(type) : Remembered(unknown, Placeholder(type));
        if (Converted(value, type) is { } converted) return converted;
        if (!IsMadeUp(value.GetType()) && !IsMadeUp(type))
            NoteGap($"a conversion from {NameOf(value.GetType())} to {NameOf(type)}");
        return Placeholder(type);
    }

    static object Remembered(Unknown unknown, object placeholder)
    {
        if (placeholder is not (ValueType or string)) unknown.Value = placeholder;
        return placeholder;
    }

    static bool IsMadeUp(Type type) => IsInert(type) || IsStandIn(type);

    static object Converted(object value, Type type)
    {
        if (type.IsInstanceOfType(value)) return value;
        if (type == typeof(bool) && value is not ValueType) return value is not string;
        if (value is Enum or IConvertible and ValueType && (type.IsEnum || type.IsPrimitive) && value is not DateTime)
            return type.IsEnum
                ? Enum.ToObject(type, Convert.ToInt64(value, CultureInfo.InvariantCulture))
                : Convert.ChangeType(value, type, CultureInfo.InvariantCulture);
        if (!HaveSameFields(value.GetType(), type)) return null;
        var copy = Activator.CreateInstance(type);
        foreach (var field in type.GetFields(InstanceMembers))
            field.SetValue(copy, As(value.GetType().GetField(field.Name, InstanceMembers).GetValue(value), field.FieldType));
        return copy;
    }

    /// Such as Vector2i and Vector2s, of which different versions of the game use one or the other.
    internal static bool HaveSameFields(Type one, Type other)
    {
        static IEnumerable<string> Fields(Type type) => type.GetFields(InstanceMembers).Select(each => each.Name);
        static bool IsOurStruct(Type type) => type.IsValueType && !type.IsEnum && Process.IsFacade(type);
        return IsOurStruct(one) && IsOurStruct(other) && Fields(one).SequenceEqual(Fields(other));
    }
}
