using HarmonyLib;

namespace Zdolab.Patching;

/// Reads a class of patches by Harmony's conventions.
public sealed class PatchClass(Type type)
{
    static readonly (HarmonyPatchType Kind, Type Attribute)[] Kinds =
    [
        (HarmonyPatchType.Prefix, typeof(HarmonyPrefix)),
        (HarmonyPatchType.Postfix, typeof(HarmonyPostfix)),
        (HarmonyPatchType.Finalizer, typeof(HarmonyFinalizer)),
        (HarmonyPatchType.Transpiler, typeof(HarmonyTranspiler)),
        (HarmonyPatchType.ILManipulator, typeof(HarmonyILManipulator)),
        (HarmonyPatchType.ReversePatch, typeof(HarmonyReversePatch)),
    ];

    /// Set where no code of the mod may run, not even the constructor of an attribute derived from ours.
    [ThreadStatic] static bool isOnlyLooking;

    readonly MethodInfo[] methods = type.GetMethods(AccessTools.allDeclared);

    internal static bool IsOnlyLooking => isOnlyLooking;

    MethodInfo Chooser => Auxiliary<HarmonyTargetMethods>() ?? Auxiliary<HarmonyTargetMethod>();

    internal static IEnumerable<HarmonyMethod> InfosOf(MemberInfo member)
    {
        if (!member.IsDefined(typeof(HarmonyAttribute), true)) return [];
        bool IsTheMods(Type kind) => kind.Assembly != typeof(Harmony).Assembly && kind.IsSubclassOf(typeof(HarmonyAttribute));
        return isOnlyLooking && member.CustomAttributes.Any(each => IsTheMods(each.AttributeType))
            ? []
            : member.GetCustomAttributes<HarmonyAttribute>(true).Select(each => each.info);
    }

    MethodInfo Auxiliary<T>() => methods.FirstOrDefault(each => each.IsDefined(typeof(T)))
        ?? methods.FirstOrDefault(each => each.IsStatic && "Harmony" + each.Name == typeof(T).Name);

    internal IEnumerable<(HarmonyPatchType Kind, HarmonyMethod Info)> Patches()
    {
        var shared = HarmonyMethodExtensions.GetMergedFromType(type);
        foreach (var method in methods)
        {
            var (kind, attribute) =
                Kinds.FirstOrDefault(each => method.Name == each.Kind.ToString() || method.IsDefined(each.Attribute));
            if (attribute == null) continue;
            // HarmonyX: each attribute that names a whole target makes a patch of its own.
            var infos = InfosOf(method).ToList();
            var whole = infos.FindAll(each => each.methodName != null && (each.declaringType ?? shared.declaringType) != null);
            var common = HarmonyMethod.Merge([shared, .. infos.Except(whole), new() { method = method }]);
            foreach (var each in whole.DefaultIfEmpty(common)) yield return (kind, common.Merge(each));
        }
    }

    internal List<MethodInfo> Apply(Harmony harmony)
    {
        var patched = new List<MethodInfo>();
        Attempt(harmony, null, () =>
        {
            var jobs = Jobs(harmony);
            foreach (var (kind, info, target) in jobs.Where(each => each.Kind == HarmonyPatchType.ReversePatch))
                ReversePatches.Apply(target, info.method, ReversePatches.HasTranspiler(info.method));
            jobs.RemoveAll(each => each.Kind == HarmonyPatchType.ReversePatch);
            foreach (var job in jobs.GroupBy(each => each.Target.Method))
                Attempt(harmony, job.Key, () =>
                {
                    Registry.Add([.. job.Select(each => new BoundPatch(each.Kind, each.Info, each.Target, harmony.Id))]);
                    patched.Add(job.Key as MethodInfo);
                });
        });
        return patched;
    }

    /// Runs `Prepare`, the work and `Cleanup`: once for the class, and once for each original.
    void Attempt(Harmony harmony, MethodBase original, Action work)
    {
        Exception failure = null;
        try
        {
            if (Call(Auxiliary<HarmonyPrepare>(), harmony, original) is not false) work();
        }
        catch (Exception error) { failure = error; }
        var cleanup = Auxiliary<HarmonyCleanup>();
        var returned = Call(cleanup, harmony, original, failure);
        if (cleanup?.ReturnType == typeof(Exception)) failure = (Exception)returned;
        if (failure == null) return;
        // The mod's own exception keeps its place in the source.
        if (failure is HarmonyException or not (ArgumentException or AmbiguousMatchException))
            AccessTools.RethrowException(failure);
        throw new HarmonyException($"Patching exception in {type.Name}: {failure.Message}", failure);
    }

    static object Call(MethodInfo method, params object[] offered) => method == null ? null : Bridge.Invoke(method, null,
        [.. method.GetParameters().Select(parameter => offered.FirstOrDefault(parameter.ParameterType.IsInstanceOfType))]);

    List<(HarmonyPatchType Kind, HarmonyMethod Info, PatchTarget Target)> Jobs(Harmony harmony)
    {
        var patches = Patches().ToList();
        if (Chosen(harmony) is not { } chosen)
            return patches.ConvertAll(each => (each.Kind, each.Info, PatchTarget.Declared(each.Info)));
        if (patches.Any(each =>
            each.Info is not { methodName: null, argumentTypes: null, methodType: null or MethodType.Normal }))
            throw new ArgumentException(
                "You cannot combine TargetMethod, TargetMethods or [HarmonyPatchAll] with individual annotations");
        if (chosen.Contains(null)) throw new ArgumentException($"{Chooser.Name} returned null");
        // A search among the game's methods can come up empty here only because we lack them.
        var targets = chosen.Select(PatchTarget.Of).DefaultIfEmpty(PatchTarget.Unknown($"what {type.Name} chooses"));
        return [.. targets.SelectMany(target => patches.Select(each => (each.Kind, each.Info, target)))];
    }

    List<MethodBase> Chosen(Harmony harmony)
    {
        if (type.IsDefined(typeof(HarmonyPatchAll), true))
            return [.. AccessTools.GetDeclaredMethods(HarmonyMethodExtensions.GetMergedFromType(type).declaringType)];
        return Chooser == null ? null : Call(Chooser, harmony) switch
        {
            IEnumerable<MethodBase> many => [.. many],
            var one => [(MethodBase)one],
        };
    }

    /// What attributes alone say of each patch. It has no target if code chooses that, or if `Fault` says why.
    internal List<(HarmonyPatchType Kind, HarmonyMethod Info, PatchTarget Target, string Fault)> Look()
    {
        isOnlyLooking = true;
        try
        {
            var isChosen = Chooser != null && type.IsDefined(typeof(HarmonyAttribute), true);
            return [.. Patches().Select(each =>
            {
                try
                {
                    var isNamed = !isChosen && (each.Info.declaringType != null || each.Info.methodName != null);
                    return (each.Kind, each.Info, isNamed ? PatchTarget.Declared(each.Info) : null, null);
                }
                catch (Exception error) when (error is ArgumentException or AmbiguousMatchException)
                {
                    return (each.Kind, each.Info, (PatchTarget)null, error.Message);
                }
            })];
        }
        finally { isOnlyLooking = false; }
    }

    /// For the coverage report: (kind of line, target, patch method, detail).
    public static IEnumerable<(string, string, MethodInfo, string)> Describe(Type type)
    {
        var patches = new PatchClass(type);
        foreach (var (kind, info, target, fault) in patches.Look())
        {
            var (name, method) = (BoundPatch.NameOf(kind), info.method);
            var isTranspiler = name == "transpiler";
            if (fault != null)
                yield return ("unemulated", $"{Open.NameOf(info.declaringType)}.{info.methodName}", method,
                    $"Harmony throws: {fault}");
            else if (target is { IsInert: true }) yield return ("inert", target.Title, method, $"its {name} never runs");
            else if (target != null && isTranspiler) yield return (name, target.Title, method, "");
            else if (target != null) yield return Describe(kind, info, target);
            else if (patches.Chooser is { } chooser && type.IsDefined(typeof(HarmonyAttribute), true))
                yield return (isTranspiler ? name : "dynamic", $"{type.Name}.{chooser.Name}", method,
                    $"its {name} is checked when applied");
            else if (isTranspiler && method.ReturnType.IsGenericType)
                yield return (name, $"{type.Name}.{method.Name}", method, "applied from code");
        }
    }

    static (string, string, MethodInfo, string) Describe(HarmonyPatchType kind, HarmonyMethod info, PatchTarget target)
    {
        var name = BoundPatch.NameOf(kind);
        var isReverse = kind == HarmonyPatchType.ReversePatch;
        if (isReverse ? Open.IsSynthetic(target.Method) || ReversePatches.HasTranspiler(info.method) : !target.IsEmulated)
            return ("unemulated", target.Title, info.method, $"its {name} never runs");
        try
        {
            var gap = isReverse
                ? null : new BoundPatch(kind, info, target, "").Parameters.FirstOrDefault(each => each.Gap != null)?.Gap;
            return ("patch", target.Title, info.method, gap == null ? name : $"{name}, without {gap}");
        }
        catch (ArgumentException error) { return ("unemulated", target.Title, info.method, $"Harmony throws: {error.Message}"); }
    }
}
