using System.Globalization;
using System.Linq.Expressions;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace Zdolab.Shims;

/// Ways to a mod's static fields that the linker cannot see in the IL.
public static partial class Calls
{
    public static void RuntimeHelpers_RunClassConstructor(RuntimeTypeHandle type)
    {
        RuntimeHelpers.RunClassConstructor(type);
        Statics.Ready(Type.GetTypeFromHandle(type));
    }

    public static void FieldInfo_SetValue(FieldInfo field, object target, object value, BindingFlags flags, Binder binder,
        CultureInfo culture) => Statics.Ready(field).SetValue(target, value, flags, binder, culture);

    public static object Type_InvokeMember(Type type, string name, BindingFlags flags, Binder binder, object target, object[] arguments)
    {
        var statics = type.GetFields(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.FlattenHierarchy);
        Statics.Ready(Array.Find(statics, each => each.Name.Equals(name, StringComparison.OrdinalIgnoreCase)));
        return type.InvokeMember(name, flags, binder, target, arguments);
    }

    public static void ILGenerator_Emit(ILGenerator il, OpCode code, FieldInfo field) => il.Emit(code, Statics.Ready(field));

    public static MemberExpression Expression_Field(Expression owner, FieldInfo field) => Ready(Expression.Field(owner, field));

    public static MemberExpression Expression_Field(Expression owner, Type type, string name) =>
        Ready(Expression.Field(owner, type, name));

    public static MemberExpression Expression_MakeMemberAccess(Expression owner, MemberInfo member) =>
        Ready(Expression.MakeMemberAccess(owner, member));

    static MemberExpression Ready(MemberExpression access)
    {
        Statics.Ready(access.Member as FieldInfo);
        return access;
    }
}
