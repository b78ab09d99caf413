namespace Zdolab;

/// Finds the emulated member that a mod means when it was written for a version of the game with another signature.
static class LateBinding
{
    const BindingFlags Members = BindingFlags.Public | BindingFlags.FlattenHierarchy;

    public static bool TryCall(object owner, string name, object[] arguments, out object result) =>
        TryInvoke(Named(owner, Open.MemberOf(name)).OfType<MethodInfo>(), owner, name, arguments, out result);

    public static bool TryConstruct(Type type, string name, object[] arguments, out object result) =>
        TryInvoke(Emulated(type.GetConstructors()).OfType<ConstructorInfo>(), type, name, arguments, out result);

    public static bool TryGet(object owner, string name, out object value)
    {
        var member = Open.MemberOf(name);
        if (TryInvoke(Named(owner, "get_" + member).OfType<MethodInfo>(), owner, name, [], out value)) return true;
        var field = PlainField(owner, member);
        value = field?.GetValue(owner is Type ? null : owner);
        return field != null;
    }

    public static bool TrySet(object owner, string name, object value)
    {
        var member = Open.MemberOf(name);
        if (TryInvoke(Named(owner, "set_" + member).OfType<MethodInfo>(), owner, name, [value], out _)) return true;
        var field = PlainField(owner, member);
        field?.SetValue(owner is Type ? null : owner, Open.As(value, field.FieldType));
        return field != null;
    }

    static FieldInfo PlainField(object owner, string member) =>
        Named(owner, member).OfType<FieldInfo>().FirstOrDefault(each => !each.IsDefined(typeof(ForwardedAttribute)));

    static IEnumerable<MemberInfo> Named(object owner, string member) => owner switch
    {
        null or Unknown => [],
        Type type => Emulated(type.GetMember(member, Members | BindingFlags.Static)),
        _ => Emulated(owner.GetType().GetMember(member, Members | BindingFlags.Instance)),
    };

    static IEnumerable<MemberInfo> Emulated(IEnumerable<MemberInfo> members) =>
        members.Where(each => Process.IsFacade(each.DeclaringType) && !Open.IsUnbound(each));

    static bool TryInvoke(IEnumerable<MethodBase> methods, object owner, string name, object[] arguments, out object result)
    {
        var method = methods.Where(each => Takes(each, arguments))
            .MinBy(each => Math.Abs(each.GetParameters().Length - arguments.Length));
        result = null;
        if (method == null) return false;
        Ahead.Stop();
        var parameters = method.GetParameters();
        if (parameters.Length < arguments.Length && !Open.IsInert(method.DeclaringType))
            Open.NoteGap($"{name} with {arguments.Length} arguments");
        object[] fitted = [.. parameters.Select((each, index) =>
            Open.As(index < arguments.Length ? arguments[index] : each.DefaultValue, each.ParameterType))];
        result = method is ConstructorInfo constructor
            ? constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, fitted, null)
            : Bridge.Invoke(method, method.IsStatic ? null : owner, fitted);
        return true;
    }

    /// Versions differ by arguments added at the end. Anything else is another method.
    static bool Takes(MethodBase method, object[] arguments) =>
        !method.ContainsGenericParameters
        && (method.GetParameters().Length > 0 || arguments.Length == 0 || method is MethodInfo)
        && method.GetParameters().Index().All(each =>
            each.Index < arguments.Length ? Fits(arguments[each.Index], each.Item.ParameterType) : each.Item.IsOptional);

    static bool Fits(object value, Type type) => !type.IsByRef && value switch
    {
        null => !type.IsValueType,
        Unknown => false,
        _ => type.IsInstanceOfType(value) || Open.HaveSameFields(value.GetType(), type),
    };
}
