namespace Zdolab;

/// Compares values to the last bit, and with none of the mod's own code.
static class Sameness
{
    const BindingFlags AnyField = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    public static bool Of(object[] some, object[] others)
    {
        if (some.Length != others.Length) return false;
        for (var index = 0; index < some.Length; index++)
            if (!OfArgument(some[index], others[index])) return false;
        return true;
    }

    public static bool OfField(FieldInfo field, object one, object other) =>
        field.FieldType.IsValueType ? OfArgument(one, other) : one == other;

    static bool OfArgument(object one, object other) => one == other || one switch
    {
        float number => other is float second && BitConverter.SingleToInt32Bits(number) == BitConverter.SingleToInt32Bits(second),
        double number => other is double second
            && BitConverter.DoubleToInt64Bits(number) == BitConverter.DoubleToInt64Bits(second),
        string => one.Equals(other),
        string[] names => other is string[] second && names.AsSpan().SequenceEqual(second),
        ValueType => one.GetType() == other?.GetType() && (one is Enum || one.GetType().IsPrimitive ? one.Equals(other)
            : Array.TrueForAll(one.GetType().GetFields(AnyField), each => OfField(each, each.GetValue(one), each.GetValue(other)))),
        _ => false,
    };
}
