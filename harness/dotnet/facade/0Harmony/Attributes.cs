namespace HarmonyLib;

public enum MethodType { Normal, Getter, Setter, Constructor, StaticConstructor, Enumerator, Async }
public enum ArgumentType { Normal, Ref, Out, Pointer }
public enum HarmonyPatchType { All, Prefix, Postfix, Transpiler, Finalizer, ReversePatch, ILManipulator }
public enum HarmonyReversePatchType { Original, Snapshot }

public static class Priority
{
    public const int Last = 0, VeryLow = 100, Low = 200, LowerThanNormal = 300, Normal = 400,
        HigherThanNormal = 500, High = 600, VeryHigh = 700, First = 800;
}

public class HarmonyMethod
{
    public MethodInfo method;
    public Type declaringType;
    public string methodName;
    public MethodType? methodType;
    public Type[] argumentTypes;
    public int priority = -1;
    public string[] before, after;
    public bool? debug, wrapTryCatch;

    public HarmonyMethod() { }
    public HarmonyMethod(Delegate method) : this(method.Method) { }
    public HarmonyMethod(Type methodType, string methodName, Type[] argumentTypes = null) : this(AccessTools.Method(methodType, methodName, argumentTypes)) { }

    public HarmonyMethod(MethodInfo method)
    {
        this.method = method ?? throw new ArgumentNullException(nameof(method));
        foreach (var each in Zdolab.Patching.PatchClass.InfosOf(method)) Take(each);
    }

    public HarmonyMethod(MethodInfo method, int priority = -1, string[] before = null, string[] after = null, bool? debug = null) : this(method) =>
        Take(new HarmonyMethod { priority = priority, before = before, after = after });

    public static implicit operator HarmonyMethod(MethodInfo method) => new(method);

    /// Whatever `detail` says replaces what this says.
    internal HarmonyMethod Take(HarmonyMethod detail)
    {
        declaringType = detail.declaringType ?? declaringType;
        methodName = detail.methodName ?? methodName;
        methodType = detail.methodType ?? methodType;
        argumentTypes = detail.argumentTypes ?? argumentTypes;
        before = detail.before ?? before;
        after = detail.after ?? after;
        wrapTryCatch = detail.wrapTryCatch ?? wrapTryCatch;
        if (detail.priority != -1) priority = detail.priority;
        return this;
    }
}

public class HarmonyAttribute : Attribute
{
    public HarmonyMethod info = new();
}

[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Delegate | AttributeTargets.Method, AllowMultiple = true)]
public class HarmonyPatch : HarmonyAttribute
{
    public HarmonyPatch() { }
    public HarmonyPatch(Type declaringType) => Set(declaringType);
    public HarmonyPatch(Type declaringType, Type[] argumentTypes) => Set(declaringType, types: argumentTypes);
    public HarmonyPatch(Type declaringType, string methodName) => Set(declaringType, methodName);
    public HarmonyPatch(Type declaringType, string methodName, params Type[] argumentTypes) => Set(declaringType, methodName, null, argumentTypes);
    public HarmonyPatch(Type declaringType, string methodName, Type[] argumentTypes, ArgumentType[] argumentVariations) => Set(declaringType, methodName, null, argumentTypes, argumentVariations);
    public HarmonyPatch(Type declaringType, MethodType methodType) => Set(declaringType, null, methodType);
    public HarmonyPatch(Type declaringType, MethodType methodType, params Type[] argumentTypes) => Set(declaringType, null, methodType, argumentTypes);
    public HarmonyPatch(Type declaringType, MethodType methodType, Type[] argumentTypes, ArgumentType[] argumentVariations) => Set(declaringType, null, methodType, argumentTypes, argumentVariations);
    public HarmonyPatch(Type declaringType, string methodName, MethodType methodType) => Set(declaringType, methodName, methodType);
    public HarmonyPatch(string methodName) => Set(null, methodName);
    public HarmonyPatch(string methodName, params Type[] argumentTypes) => Set(null, methodName, null, argumentTypes);
    public HarmonyPatch(string methodName, Type[] argumentTypes, ArgumentType[] argumentVariations) => Set(null, methodName, null, argumentTypes, argumentVariations);
    public HarmonyPatch(string methodName, MethodType methodType) => Set(null, methodName, methodType);
    public HarmonyPatch(MethodType methodType) => Set(null, null, methodType);
    public HarmonyPatch(MethodType methodType, params Type[] argumentTypes) => Set(null, null, methodType, argumentTypes);
    public HarmonyPatch(MethodType methodType, Type[] argumentTypes, ArgumentType[] argumentVariations) => Set(null, null, methodType, argumentTypes, argumentVariations);
    public HarmonyPatch(Type[] argumentTypes) => Set(null, types: argumentTypes);
    public HarmonyPatch(Type[] argumentTypes, ArgumentType[] argumentVariations) => Set(null, null, null, argumentTypes, argumentVariations);
    public HarmonyPatch(string typeName, string methodName) : this(typeName, methodName, MethodType.Normal) { }

    public HarmonyPatch(string typeName, string methodName, MethodType methodType = MethodType.Normal)
    {
        var type = AccessTools.TypeByName(typeName);
        Set(type, type == null ? $"{typeName.Split(',')[0]}.{methodName}" : methodName, methodType);
    }

    void Set(Type type, string name = null, MethodType? kind = null, Type[] types = null, ArgumentType[] variations = null)
    {
        (info.declaringType, info.methodName, info.methodType) = (type, name, kind);
        info.argumentTypes = types?.Select((each, i) => variations?.ElementAtOrDefault(i) is ArgumentType.Ref or ArgumentType.Out ? each.MakeByRefType() : each).ToArray();
    }
}

public class HarmonyPriority : HarmonyAttribute { public HarmonyPriority(int priority) => info.priority = priority; }
public class HarmonyBefore : HarmonyAttribute { public HarmonyBefore(params string[] before) => info.before = before; }
public class HarmonyAfter : HarmonyAttribute { public HarmonyAfter(params string[] after) => info.after = after; }
public class HarmonyWrapSafe : HarmonyAttribute { public HarmonyWrapSafe() => info.wrapTryCatch = true; }
public class HarmonyDebug : HarmonyAttribute;
public class HarmonyEmitIL(string dir = null) : HarmonyAttribute;
public class HarmonyReversePatch(HarmonyReversePatchType type = HarmonyReversePatchType.Original) : HarmonyAttribute;
public class HarmonyPrefix : Attribute;
public class HarmonyPostfix : Attribute;
public class HarmonyFinalizer : Attribute;
public class HarmonyTranspiler : Attribute;
public class HarmonyILManipulator : Attribute;
public class HarmonyPrepare : Attribute;
public class HarmonyCleanup : Attribute;
public class HarmonyTargetMethod : Attribute;
public class HarmonyTargetMethods : Attribute;

[AttributeUsage(AttributeTargets.Parameter)]
public class HarmonyArgument : Attribute
{
    public string OriginalName { get; }
    public int Index { get; } = -1;

    public HarmonyArgument(string originalName) => OriginalName = originalName;
    public HarmonyArgument(int index) => Index = index;
}
