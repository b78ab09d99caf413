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

public class HarmonyAttribute : Attribute
{
    public HarmonyMethod info = new();
}

[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public class HarmonyPatch : HarmonyAttribute
{
    public HarmonyPatch() { }
    public HarmonyPatch(Type declaringType) => Set(declaringType);
    public HarmonyPatch(Type declaringType, Type[] argumentTypes) => Set(declaringType, types: argumentTypes);
    public HarmonyPatch(Type declaringType, string methodName) => Set(declaringType, methodName);
    public HarmonyPatch(Type declaringType, string methodName, params Type[] argumentTypes) =>
        Set(declaringType, methodName, null, argumentTypes);
    public HarmonyPatch(Type declaringType, string methodName, Type[] argumentTypes, ArgumentType[] argumentVariations) =>
        Set(declaringType, methodName, null, argumentTypes, argumentVariations);
    public HarmonyPatch(Type declaringType, MethodType methodType) => Set(declaringType, null, methodType);
    public HarmonyPatch(Type declaringType, MethodType methodType, params Type[] argumentTypes) =>
        Set(declaringType, null, methodType, argumentTypes);
    public HarmonyPatch(Type declaringType, MethodType methodType, Type[] argumentTypes, ArgumentType[] argumentVariations) =>
        Set(declaringType, null, methodType, argumentTypes, argumentVariations);
    public HarmonyPatch(Type declaringType, string methodName, MethodType methodType) =>
        Set(declaringType, methodName, methodType);
    public HarmonyPatch(string methodName) => Set(null, methodName);
    public HarmonyPatch(string methodName, params Type[] argumentTypes) => Set(null, methodName, null, argumentTypes);
    public HarmonyPatch(string methodName, Type[] argumentTypes, ArgumentType[] argumentVariations) =>
        Set(null, methodName, null, argumentTypes, argumentVariations);
    public HarmonyPatch(string methodName, MethodType methodType) => Set(null, methodName, methodType);
    public HarmonyPatch(MethodType methodType) => Set(null, null, methodType);
    public HarmonyPatch(MethodType methodType, params Type[] argumentTypes) => Set(null, null, methodType, argumentTypes);
    public HarmonyPatch(MethodType methodType, Type[] argumentTypes, ArgumentType[] argumentVariations) =>
        Set(null, null, methodType, argumentTypes, argumentVariations);
    public HarmonyPatch(Type[] argumentTypes) => Set(null, types: argumentTypes);
    public HarmonyPatch(Type[] argumentTypes, ArgumentType[] argumentVariations) =>
        Set(null, null, null, argumentTypes, argumentVariations);
    public HarmonyPatch(string typeName, string methodName) : this(typeName, methodName, MethodType.Normal) { }

    public HarmonyPatch(string typeName, string methodName, MethodType methodType = MethodType.Normal)
    {
        var type = AccessTools.TypeByName(typeName);
        Set(type, type == null ? $"{typeName.Split(',')[0].Split('.', '+')[^1]}.{methodName}" : methodName, methodType);
    }

    void Set(Type type, string name = null, MethodType? kind = null, Type[] types = null, ArgumentType[] variations = null)
    {
        (info.declaringType, info.methodName, info.methodType) = (type, name, kind);
        info.argumentTypes = types?.Select((each, index) =>
            variations?.ElementAtOrDefault(index) is ArgumentType.Ref or ArgumentType.Out ? each.MakeByRefType() : each)
                .ToArray();
    }
}

public class HarmonyPriority : HarmonyAttribute { public HarmonyPriority(int priority) => info.priority = priority; }
public class HarmonyBefore : HarmonyAttribute { public HarmonyBefore(params string[] before) => info.before = before; }
public class HarmonyAfter : HarmonyAttribute { public HarmonyAfter(params string[] after) => info.after = after; }
public class HarmonyWrapSafe : HarmonyAttribute { public HarmonyWrapSafe() => info.wrapTryCatch = true; }
public class HarmonyPatchAll : HarmonyAttribute;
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

[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public class HarmonyArgument : Attribute
{
    public string OriginalName { get; }
    public int Index { get; } = -1;
    public string NewName { get; }

    public HarmonyArgument(string originalName) => OriginalName = originalName;
    public HarmonyArgument(int index) => Index = index;
    public HarmonyArgument(string originalName, string newName) => (OriginalName, NewName) = (originalName, newName);
    public HarmonyArgument(int index, string name) => (Index, NewName) = (index, name);
}
