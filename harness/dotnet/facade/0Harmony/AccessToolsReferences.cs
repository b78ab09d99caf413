using System.Linq.Expressions;
using System.Reflection.Emit;
using Zdolab;
using Zdolab.Patching;

namespace HarmonyLib;

public static partial class AccessTools
{
    public delegate ref F FieldRef<in T, F>(T instance = default);
    public delegate ref F FieldRef<F>();

    public static FieldRef<T, F> FieldRefAccess<T, F>(string fieldName) => FieldRefAccess<T, F>(Required(typeof(T), fieldName));
    public static FieldRef<object, F> FieldRefAccess<F>(Type type, string fieldName) => Reference<F>(Required(type, fieldName));
    public static FieldRef<object, F> FieldRefAccess<F>(string typeColonName) => Reference<F>(Split(typeColonName, Required));
    public static ref F FieldRefAccess<T, F>(T instance, string fieldName) => ref FieldRefAccess<T, F>(fieldName)(instance);
    public static ref F FieldRefAccess<T, F>(T instance, FieldInfo fieldInfo) => ref Reference<F>(fieldInfo)(instance);
    public static ref F StaticFieldRefAccess<T, F>(string fieldName) => ref StaticFieldRefAccess<F>(typeof(T), fieldName);
    public static ref F StaticFieldRefAccess<T, F>(FieldInfo fieldInfo) => ref Reference<F>(fieldInfo)(null);
    public static ref F StaticFieldRefAccess<F>(Type type, string fieldName) => ref FieldRefAccess<F>(type, fieldName)(null);
    public static ref F StaticFieldRefAccess<F>(string typeColonName) => ref FieldRefAccess<F>(typeColonName)(null);

    public static FieldRef<T, F> FieldRefAccess<T, F>(FieldInfo fieldInfo)
    {
        var reference = Reference<F>(fieldInfo);
        return instance => ref reference(instance);
    }

    public static FieldRef<F> StaticFieldRefAccess<F>(FieldInfo fieldInfo)
    {
        var reference = Reference<F>(fieldInfo);
        return () => ref reference(null);
    }

    static FieldInfo Required(Type type, string name) =>
        Field(type, name) ?? throw new ArgumentException($"FieldRefAccess: {type?.Name} has no field {name}");

    internal static FieldRef<object, F> Reference<F>(FieldInfo field)
    {
        ArgumentNullException.ThrowIfNull(field);
        var owner = field.DeclaringType;
        var title = $"{Open.NameOf(owner)}.{field.Name}";
        var fits = typeof(F) == field.FieldType || !field.FieldType.IsValueType && typeof(F).IsAssignableFrom(field.FieldType)
            || field.FieldType.IsEnum && Enum.GetUnderlyingType(field.FieldType) == typeof(F);
        var isForwarded = field.IsDefined(typeof(ForwardedAttribute));
        // Only between plain numbers is a mismatch surely the mod's: our other types can differ from the game's.
        if (!fits && (!Open.IsGameType(owner) || typeof(F).IsPrimitive && field.FieldType.IsPrimitive))
            throw new ArgumentException($"FieldRefAccess: {title} is a {field.FieldType.Name}, not a {typeof(F).Name}");
        if (!fits || Open.IsSynthetic(field))
            return instance =>
                ref Open.Field<F>(instance ?? owner, title, Open.IsInert(owner) ? Reach.Inert : Reach.OfMissingType);

        var method = new DynamicMethod("Address", typeof(F).MakeByRefType(), [typeof(object)], field.Module, true);
        var il = method.GetILGenerator();
        if (!field.IsStatic) il.Emit(OpCodes.Ldarg_0);
        if (!field.IsStatic) il.Emit(owner.IsValueType ? OpCodes.Unbox : OpCodes.Castclass, owner);
        if (isForwarded)
            il.Emit(field.IsStatic ? OpCodes.Call : OpCodes.Callvirt, owner.GetMethod("ref_" + field.Name, allDeclared));
        else il.Emit(field.IsStatic ? OpCodes.Ldsflda : OpCodes.Ldflda, Statics.Ready(field));
        il.Emit(OpCodes.Ret);
        return method.CreateDelegate<FieldRef<object, F>>();
    }

    public static DelegateType MethodDelegate<DelegateType>(MethodInfo method, object instance = null, bool virtualCall = true)
        where DelegateType : Delegate
    {
        ArgumentNullException.ThrowIfNull(method);
        if (!Open.IsSynthetic(method) && (virtualCall || !method.IsVirtual))
        {
            var mustFit = !Open.IsGameType(method.DeclaringType);
            var exact = instance == null || method.IsStatic
                ? Delegate.CreateDelegate(typeof(DelegateType), method, mustFit)
                : Delegate.CreateDelegate(typeof(DelegateType), instance, method, mustFit);
            if (exact != null) return (DelegateType)exact;
            method = Open.FindMethod(method.DeclaringType, method.Name, null);
        }
        var shape = typeof(DelegateType).GetMethod("Invoke");
        var parameters = shape.GetParameters().Select(each => Expression.Parameter(each.ParameterType)).ToList();
        var takesInstance = instance == null && !method.IsStatic && parameters.FirstOrDefault()?.Type is { } first
            && (first.IsAssignableTo(method.DeclaringType) || first.IsAssignableFrom(method.DeclaringType));
        Func<object[], object> call = values =>
        {
            var (self, arguments) = takesInstance ? (values[0], values[1..]) : (instance, values);
            var result =
                Open.IsSynthetic(method) ? method.Invoke(self, arguments) : Detours.CallOriginal(method, self, arguments);
            return IsVoid(shape.ReturnType) ? null : Open.As(result, shape.ReturnType);
        };
        var boxed = Expression.NewArrayInit(typeof(object), parameters.Select(each => Expression.Convert(each, typeof(object))));
        Expression body = Expression.Invoke(Expression.Constant(call), boxed);
        if (!IsVoid(shape.ReturnType)) body = Expression.Convert(body, shape.ReturnType);
        return Expression.Lambda<DelegateType>(body, parameters).Compile();
    }
}
