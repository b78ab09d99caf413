using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace Zdolab;

/// Patches on the methods of mods. The linker begins each such method with a call of `Enter`.
public static class Detours
{
    sealed class Table : Dictionary<long, (MethodBase Target, Func<object, object[], object> Replacement)>;

    /// False until some mod in some run has patched another, which spares most runs the lookup.
    static volatile bool isUsed;

    [ThreadStatic] static long wantsOriginal;
    [ThreadStatic] static object[] lastArguments;

    /// The linker's `Image.KeyOf` gives the same.
    internal static long KeyOf(Module module, int number) => (long)module.ModuleVersionId.GetHashCode() << 32 | (uint)number;

    public static bool CanPatch(MethodBase target) =>
        target.Module.Assembly.IsCollectible && !target.IsGenericMethod && target.DeclaringType is { IsGenericType: false }
        && !(target.IsStatic && target is ConstructorInfo) && target.GetMethodBody() != null
        && target.GetParameters().Select(each => each.ParameterType).All(each => !each.IsByRefLike && !each.IsPointer)
        && target is not MethodInfo { ReturnType: { IsByRef: true } or { IsByRefLike: true } or { IsPointer: true } };

    /// The replacement is given the instance and the arguments, in which it can change those passed by `ref`. Null removes it.
    public static void Set(MethodBase target, Func<object, object[], object> replacement)
    {
        isUsed = true;
        var key = KeyOf(target.Module, target.MetadataToken);
        if (replacement == null) PerPeer<Table>.Value.Remove(key);
        else PerPeer<Table>.Value[key] = (target, replacement);
    }

    public static object CallOriginal(MethodBase target, object instance, object[] arguments)
    {
        wantsOriginal = KeyOf(target.Module, target.MetadataToken);
        try
        {
            if (!target.IsVirtual || target.DeclaringType.IsValueType) return Bridge.Invoke(target, instance, arguments);
            object[] all = [instance, .. arguments];
            var result = Bridge.Invoke(DirectCalls.GetValue((MethodInfo)target, DirectCall), null, all);
            all.AsSpan(1).CopyTo(arguments);
            return result;
        }
        finally { wantsOriginal = 0; }
    }

    static readonly ConditionalWeakTable<MethodInfo, MethodInfo> DirectCalls = [];

    /// Reflection would call an override, where the patched method itself is wanted.
    static MethodInfo DirectCall(MethodInfo target)
    {
        Type[] parameters = [target.DeclaringType, .. target.GetParameters().Select(each => each.ParameterType)];
        var caller = new DynamicMethod(target.Name, target.ReturnType, parameters, target.Module, skipVisibility: true);
        var il = caller.GetILGenerator();
        for (short index = 0; index < parameters.Length; index++) il.Emit(OpCodes.Ldarg, index);
        il.Emit(OpCodes.Call, target);
        il.Emit(OpCodes.Ret);
        return caller;
    }

    /// Whether the method is patched. If so, it hands its arguments to `OpenCalls.Take` and returns what `Run` gives.
    [Quiet, MethodImpl(MethodImplOptions.NoInlining)]
    public static bool Enter(long key)
    {
        Guard.Stack();
        if (!isUsed) return false;
        if (wantsOriginal != key) return PerPeer<Table>.Value.ContainsKey(key);
        wantsOriginal = 0;
        return false;
    }

    public static object Run(object instance, long key)
    {
        var (target, replacement) = PerPeer<Table>.Value[key];
        var arguments = OpenCalls.Taken();
        var result = replacement(instance, arguments);
        lastArguments = arguments;
        return target is MethodInfo method && method.ReturnType != typeof(void) ? Open.As(result, method.ReturnType) : null;
    }

    public static void CopyBack<T>(ref T argument, int index) => argument = Open.As<T>(lastArguments[index]);
}
