using Zdolab.Patching;

namespace HarmonyLib;

public class HarmonyMethod
{
    public MethodInfo method;
    public Type declaringType;
    public string methodName;
    public MethodType? methodType;
    public Type[] argumentTypes;
    public int priority = -1;
    public string[] before, after;
    public HarmonyReversePatchType? reversePatchType;
    public bool? debug, wrapTryCatch;
    public string debugEmitPath;
    public bool nonVirtualDelegate;

    public HarmonyMethod() { }
    public HarmonyMethod(Delegate method) : this(method.Method) { }

    public HarmonyMethod(Type methodType, string methodName, Type[] argumentTypes = null)
        : this(AccessTools.Method(methodType, methodName, argumentTypes)
            ?? throw new ArgumentException($"Cannot find the method {methodName} of {methodType}"))
    { }

    public HarmonyMethod(MethodInfo method)
    {
        this.method = method ?? throw new ArgumentNullException(nameof(method));
        foreach (var each in PatchClass.InfosOf(method)) Take(each);
    }

    public HarmonyMethod(MethodInfo method, int priority = -1, string[] before = null, string[] after = null, bool? debug = null)
        : this(method) => Take(new HarmonyMethod { priority = priority, before = before, after = after });

    public static implicit operator HarmonyMethod(MethodInfo method) => new(method);

    public static HarmonyMethod Merge(List<HarmonyMethod> attributes) =>
        (attributes ?? []).Aggregate(new HarmonyMethod(), (merged, each) => merged.Take(each));

    /// Whatever `detail` says replaces what this says.
    internal HarmonyMethod Take(HarmonyMethod detail)
    {
        method = detail.method ?? method;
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

public static class HarmonyMethodExtensions
{
    public static HarmonyMethod Clone(this HarmonyMethod original) => new HarmonyMethod().Take(original);
    public static HarmonyMethod Merge(this HarmonyMethod master, HarmonyMethod detail) => master.Clone().Take(detail ?? master);
    public static void CopyTo(this HarmonyMethod from, HarmonyMethod to) => to?.Take(from);
    public static List<HarmonyMethod> GetFromType(Type type) => [.. PatchClass.InfosOf(type)];
    public static List<HarmonyMethod> GetFromMethod(MethodBase method) => [.. PatchClass.InfosOf(method)];
    public static HarmonyMethod GetMergedFromType(Type type) => HarmonyMethod.Merge(GetFromType(type));
    public static HarmonyMethod GetMergedFromMethod(MethodBase method) => HarmonyMethod.Merge(GetFromMethod(method));
}
