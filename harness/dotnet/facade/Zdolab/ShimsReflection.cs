namespace Zdolab.Shims;

/// Reflection finds the game's private members, and those that the facade lacks.
public static partial class Calls
{
    const BindingFlags PublicMembers = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;

    public static object FieldInfo_GetValue(FieldInfo field, object target) =>
        Accessor(field, "get_") is { } getter ? Bridge.Invoke(getter, target, []) : Storage(field).GetValue(target);

    public static void FieldInfo_SetValue(FieldInfo field, object target, object value)
    {
        Ahead.Stop();
        if (Accessor(field, "set_") is { } setter) Bridge.Invoke(setter, target, [value]);
        else Storage(field).SetValue(target, value);
    }

    static MethodInfo Accessor(FieldInfo field, string prefix) =>
        field.IsDefined(typeof(ForwardedAttribute)) ? field.DeclaringType.GetMethod(prefix + field.Name) : null;

    static FieldInfo Storage(FieldInfo field) =>
        field.IsDefined(typeof(ForwardedAttribute)) || Open.IsUnbound(field)
            ? Open.FindField(field.DeclaringType, field.Name) ?? field : Statics.Ready(field);

    // Each of these two is here so that the linker fits a placeholder to the cast that follows.
    public static object PropertyInfo_GetValue(PropertyInfo property, object target) => property.GetValue(target);

    public static object MethodBase_Invoke(MethodBase method, object target, object[] arguments)
    {
        if (method is ConstructorInfo { IsStatic: true }) Statics.Ready(method.DeclaringType);
        return (Open.IsUnbound(method) ? Open.FindMethod(method.DeclaringType, method.Name, null) ?? method : method)
            .Invoke(target, arguments);
    }

    // Every member of the facade is public, as in a publicized assembly, so a search for a private one must find it.
    static BindingFlags AnyAccess(Type type, BindingFlags flags) =>
        Process.IsFacade(type) ? flags | BindingFlags.Public | BindingFlags.NonPublic : flags;

    public static FieldInfo Type_GetField(Type type, string name) => Type_GetField(type, name, PublicMembers);

    public static FieldInfo Type_GetField(Type type, string name, BindingFlags flags) =>
        type.GetField(name, AnyAccess(type, flags)) ?? (Lacks(type, name) ? Open.FindField(type, name) : null);

    public static PropertyInfo Type_GetProperty(Type type, string name) => Type_GetProperty(type, name, PublicMembers);

    public static PropertyInfo Type_GetProperty(Type type, string name, BindingFlags flags) =>
        type.GetProperty(name, AnyAccess(type, flags)) ?? (Lacks(type, name) ? Open.FindProperty(type, name) : null);

    public static MethodInfo Type_GetMethod(Type type, string name) => Type_GetMethod(type, name, PublicMembers);

    public static MethodInfo Type_GetMethod(Type type, string name, BindingFlags flags) =>
        RealOverload(type, name, flags) ?? type.GetMethod(name, AnyAccess(type, flags))
            ?? (Lacks(type, name) ? Open.FindMethod(type, name, null) : null);

    public static MethodInfo Type_GetMethod(Type type, string name, Type[] types) =>
        Type_GetMethod(type, name, PublicMembers, null, types, null);

    public static MethodInfo Type_GetMethod(Type type, string name, BindingFlags flags, Binder binder, Type[] types,
        ParameterModifier[] modifiers) =>
        type.GetMethod(name, AnyAccess(type, flags), binder, types, modifiers) ?? Open.FindMethod(type, name, types);

    /// An overload that only zdolab has must not make the game's one ambiguous.
    static MethodInfo RealOverload(Type type, string name, BindingFlags flags) =>
        type.GetMember(name, MemberTypes.Method, AnyAccess(type, flags)).Where(each => !each.IsDefined(typeof(InventedAttribute)))
            .ToList()
            is [MethodInfo only] ? only : null;

    /// A mod that tries a name as a field and then as a property must find the one that we have.
    static bool Lacks(Type type, string name) => type.GetMember(name, PublicMembers | BindingFlags.FlattenHierarchy).Length == 0;
}
