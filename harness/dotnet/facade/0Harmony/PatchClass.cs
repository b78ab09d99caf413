using HarmonyLib;

namespace Zdolab.Patching;

/// Reads a class of patches by Harmony's conventions.
public static class PatchClass
{
    static readonly (string Name, Type Attribute, string Kind)[] Kinds =
    [
        ("Prefix", typeof(HarmonyPrefix), "prefix"),
        ("Postfix", typeof(HarmonyPostfix), "postfix"),
        ("Finalizer", typeof(HarmonyFinalizer), "finalizer"),
        ("Transpiler", typeof(HarmonyTranspiler), "transpiler"),
        ("ILManipulator", typeof(HarmonyILManipulator), "transpiler"),
        ("ReversePatch", typeof(HarmonyReversePatch), "reverse patch"),
    ];

    /// Set where no code of the mod may run, not even the constructor of an attribute derived from ours.
    static bool isOnlyLooking;

    internal static IEnumerable<HarmonyMethod> InfosOf(MemberInfo member) =>
        !member.IsDefined(typeof(HarmonyAttribute), true) ? []
        : isOnlyLooking && member.CustomAttributes.Any(each => each.AttributeType.Assembly == member.Module.Assembly && each.AttributeType.IsSubclassOf(typeof(HarmonyAttribute))) ? []
        : member.GetCustomAttributes<HarmonyAttribute>(true).Select(each => each.info);

    static MethodInfo Auxiliary(MethodInfo[] methods, string name, Type attribute) =>
        methods.FirstOrDefault(each => each.Name == name || each.IsDefined(attribute));

    static IEnumerable<(string Kind, HarmonyMethod Info)> PatchesOf(Type type, MethodInfo[] methods)
    {
        var shared = InfosOf(type).Aggregate(new HarmonyMethod(), (merged, each) => merged.Take(each));
        foreach (var method in methods)
        {
            if (Kinds.FirstOrDefault(each => method.Name == each.Name || method.IsDefined(each.Attribute)).Kind is not { } kind) continue;
            // HarmonyX: each attribute that names a whole target makes a patch of its own.
            var infos = InfosOf(method).ToList();
            var whole = infos.FindAll(each => each.methodName != null && (each.declaringType ?? shared.declaringType) != null);
            var common = infos.Except(whole).Aggregate(new HarmonyMethod().Take(shared), (merged, each) => merged.Take(each));
            foreach (var each in whole.DefaultIfEmpty(common)) yield return (kind, new HarmonyMethod { method = method }.Take(common).Take(each));
        }
    }

    internal static List<MethodInfo> Apply(Type type, Harmony harmony)
    {
        var methods = type.GetMethods(AccessTools.allDeclared & ~BindingFlags.Instance);
        object Run(MethodInfo method, MethodBase original) => method == null ? null : Bridge.Invoke(method, null,
            [.. method.GetParameters().Select(each => each.ParameterType == typeof(Harmony) ? harmony : each.ParameterType == typeof(MethodBase) ? original : (object)null)]);
        var prepare = Auxiliary(methods, "Prepare", typeof(HarmonyPrepare));
        if (Run(prepare, null) is false) return [];
        var chooser = ChooserOf(methods);
        var chosen = chooser == null ? null : Run(chooser, null) switch
        {
            IEnumerable<MethodBase> many => many.ToList(),
            var one => [(MethodBase)one],
        };
        var patched = new List<MethodInfo>();
        foreach (var (kind, info) in PatchesOf(type, methods))
            foreach (var plan in chosen?.Select(target => new PatchPlan(kind, info, target)) ?? [PatchPlan.Declared(kind, info)])
                if ((plan.Target == null || Run(prepare, plan.Target) is not false) && plan.Apply(harmony.Id, isFromCode: chosen != null))
                    patched.Add((MethodInfo)plan.Target);
        Run(Auxiliary(methods, "Cleanup", typeof(HarmonyCleanup)), null);
        return patched;
    }

    static MethodInfo ChooserOf(MethodInfo[] methods) =>
        Auxiliary(methods, "TargetMethods", typeof(HarmonyTargetMethods)) ?? Auxiliary(methods, "TargetMethod", typeof(HarmonyTargetMethod));

    /// For the coverage report: (kind of line, target, patch method, detail).
    public static IEnumerable<(string, string, MethodInfo, string)> Describe(Type type)
    {
        isOnlyLooking = true;
        var methods = type.GetMethods(AccessTools.allDeclared & ~BindingFlags.Instance);
        foreach (var (kind, info) in PatchesOf(type, methods))
        {
            var isChosen = ChooserOf(methods) != null && type.IsDefined(typeof(HarmonyAttribute), true);
            if (isChosen)
                yield return (kind == "transpiler" ? kind : "dynamic", $"{type.Name}.{ChooserOf(methods).Name}", info.method, $"its {kind} is checked when applied");
            else if (info.declaringType != null || info.methodName != null)
            {
                var plan = PatchPlan.Declared(kind, info);
                var line = kind == "transpiler" ? kind : plan.IsInert ? "inert" : plan.Obstacle != null ? "unemulated" : "patch";
                yield return (line, plan.Title, info.method, line == "patch" ? kind : line == "transpiler" ? "" : plan.Obstacle);
            }
            else if (kind == "transpiler" && info.method.ReturnType.IsGenericType) yield return (kind, $"{type.Name}.{info.method.Name}", info.method, "applied from code");
        }
    }
}
