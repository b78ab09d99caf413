using System.Collections.ObjectModel;
using Zdolab.Patching;

namespace HarmonyLib;

public class PatchClassProcessor(Harmony instance, Type type, bool allowUnannotatedType)
{
    public PatchClassProcessor(Harmony instance, Type type) : this(instance, type, false) { }

    public List<MethodInfo> Patch() =>
        allowUnannotatedType || type.IsDefined(typeof(HarmonyAttribute), true) ? new PatchClass(type).Apply(instance) : null;
}

public class ReversePatcher(Harmony instance, MethodBase original, HarmonyMethod standin)
{
    public MethodInfo Patch(HarmonyReversePatchType type = HarmonyReversePatchType.Original) =>
        Harmony.ReversePatch(original, standin);
}

public class PatchProcessor(Harmony instance, MethodBase original)
{
    readonly Dictionary<HarmonyPatchType, HarmonyMethod> added = [];

    [Zdolab.Invented] public PatchProcessor() : this(null, null) { }

    public PatchProcessor AddPrefix(HarmonyMethod prefix) => Add(HarmonyPatchType.Prefix, prefix);
    public PatchProcessor AddPostfix(HarmonyMethod postfix) => Add(HarmonyPatchType.Postfix, postfix);
    public PatchProcessor AddTranspiler(HarmonyMethod transpiler) => Add(HarmonyPatchType.Transpiler, transpiler);
    public PatchProcessor AddFinalizer(HarmonyMethod finalizer) => Add(HarmonyPatchType.Finalizer, finalizer);
    public PatchProcessor AddILManipulator(HarmonyMethod ilmanipulator) => Add(HarmonyPatchType.ILManipulator, ilmanipulator);
    public PatchProcessor AddPrefix(MethodInfo fixMethod) => AddPrefix(new HarmonyMethod(fixMethod));
    public PatchProcessor AddPostfix(MethodInfo fixMethod) => AddPostfix(new HarmonyMethod(fixMethod));
    public PatchProcessor AddTranspiler(MethodInfo fixMethod) => AddTranspiler(new HarmonyMethod(fixMethod));
    public PatchProcessor AddFinalizer(MethodInfo fixMethod) => AddFinalizer(new HarmonyMethod(fixMethod));

    PatchProcessor Add(HarmonyPatchType kind, HarmonyMethod patch)
    {
        if (patch != null) added[kind] = patch;
        return this;
    }

    public MethodInfo Patch()
    {
        var target = PatchTarget.Of(original ?? throw new NullReferenceException($"Null method for {instance.Id}"));
        Registry.Add([.. added.Select(each => new BoundPatch(each.Key, each.Value, target, instance.Id))]);
        return original as MethodInfo;
    }

    public PatchProcessor Unpatch(MethodInfo patch) => Remove(each => each.Method == patch);

    public PatchProcessor Unpatch(HarmonyPatchType type, string harmonyID) =>
        Remove(each => (harmonyID == "*" || each.Owner == harmonyID) && (type == HarmonyPatchType.All || each.Kind == type));

    PatchProcessor Remove(Predicate<BoundPatch> which)
    {
        Registry.Remove(each => each.Target.Method.Equals(original) && which(each));
        return this;
    }

    public static IEnumerable<MethodBase> GetAllPatchedMethods() =>
        Registry.All.Select(each => each.Target.Method).Distinct().ToList();

    /// The C# patches on a method. Those of Python models are not listed.
    public static Patches GetPatchInfo(MethodBase method) =>
        Registry.On(method) is { Count: > 0 } found ? new Patches(found) : null;
}

public class Patch
{
    public readonly int index, priority;
    public readonly string owner;
    public readonly string[] before, after;

    public MethodInfo PatchMethod { get; }

    internal Patch(BoundPatch patch, int index) =>
        (this.index, owner, priority, before, after, PatchMethod) =
            (index, patch.Owner, patch.Priority, patch.Before, patch.After, patch.Method);

    public MethodInfo GetMethod(MethodBase original) => PatchMethod;
}

public class Patches
{
    public readonly ReadOnlyCollection<Patch> Prefixes, Postfixes, Transpilers, Finalizers, ILManipulators;

    public ReadOnlyCollection<string> Owners { get; }

    internal Patches(List<BoundPatch> patches)
    {
        ReadOnlyCollection<Patch> Of(HarmonyPatchType kind) =>
            new([.. patches.Where(each => each.Kind == kind).Select((each, index) => new Patch(each, index))]);
        Prefixes = Of(HarmonyPatchType.Prefix);
        Postfixes = Of(HarmonyPatchType.Postfix);
        Transpilers = Of(HarmonyPatchType.Transpiler);
        Finalizers = Of(HarmonyPatchType.Finalizer);
        ILManipulators = Of(HarmonyPatchType.ILManipulator);
        Owners = new([.. patches.Select(each => each.Owner).Distinct()]);
    }
}
