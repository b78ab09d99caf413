using System.Collections.ObjectModel;
using System.Runtime.CompilerServices;
using Zdolab;
using Zdolab.Patching;

namespace HarmonyLib;

public class Harmony(string id) : IDisposable
{
    public string Id { get; } = string.IsNullOrEmpty(id) ? throw new ArgumentException("id cannot be null or empty") : id;

    public static Harmony CreateAndPatchAll(Type type, string harmonyInstanceId = null)
    {
        var harmony = new Harmony(harmonyInstanceId ?? "harmony-auto-" + type.FullName);
        harmony.PatchAll(type);
        return harmony;
    }

    public static Harmony CreateAndPatchAll(Assembly assembly, string harmonyInstanceId = null)
    {
        var harmony = new Harmony(harmonyInstanceId ?? "harmony-auto-" + assembly.GetName().Name);
        harmony.PatchAll(assembly);
        return harmony;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public void PatchAll() => PatchAll(new System.Diagnostics.StackFrame(1).GetMethod().Module.Assembly);

    public void PatchAll(Assembly assembly)
    {
        foreach (var type in AccessTools.GetTypesFromAssembly(assembly)) CreateClassProcessor(type).Patch();
    }

    public void PatchAll(Type type) => CreateClassProcessor(type, true).Patch();

    public PatchClassProcessor CreateClassProcessor(Type type) => new(this, type);

    public PatchClassProcessor CreateClassProcessor(Type type, bool allowUnannotatedType) => new(this, type, allowUnannotatedType);

    public MethodInfo Patch(MethodBase original, HarmonyMethod prefix, HarmonyMethod postfix, HarmonyMethod transpiler, HarmonyMethod finalizer) =>
        Patch(original, prefix, postfix, transpiler, finalizer, null);

    public MethodInfo Patch(MethodBase original, HarmonyMethod prefix = null, HarmonyMethod postfix = null, HarmonyMethod transpiler = null,
        HarmonyMethod finalizer = null, HarmonyMethod ilmanipulator = null)
    {
        foreach (var (kind, patch) in new[] { ("prefix", prefix), ("postfix", postfix), ("transpiler", transpiler ?? ilmanipulator), ("finalizer", finalizer) })
            if (patch != null) new PatchPlan(kind, patch, original).Apply(Id, isFromCode: true);
        return original as MethodInfo;
    }

    public void UnpatchSelf() => UnpatchID(Id);

    public void UnpatchAll(string harmonyID = null) => BoundPatch.Remove(each => harmonyID == null || each.Owner == harmonyID);

    public static void UnpatchID(string harmonyID) => BoundPatch.Remove(each => each.Owner == harmonyID);

    public void Unpatch(MethodBase original, MethodInfo patch) => BoundPatch.Remove(each => each.Target == original && each.Method == patch);

    public void Unpatch(MethodBase original, HarmonyPatchType type, string harmonyID = "*") => BoundPatch.Remove(each => each.Target == original
        && (harmonyID == "*" || each.Owner == harmonyID)
        && (type == HarmonyPatchType.All || each.Kind.Equals(type.ToString(), StringComparison.OrdinalIgnoreCase)));

    public IEnumerable<MethodBase> GetPatchedMethods() => BoundPatch.All.Where(each => each.Owner == Id).Select(each => each.Target).Distinct().ToList();

    public static IEnumerable<MethodBase> GetAllPatchedMethods() => BoundPatch.All.Select(each => each.Target).Distinct().ToList();

    public static bool HasAnyPatches(string harmonyID) => BoundPatch.All.Any(each => each.Owner == harmonyID);

    public static Patches GetPatchInfo(MethodBase method) => PatchProcessor.GetPatchInfo(method);

    void IDisposable.Dispose() => UnpatchSelf();
}

public class PatchClassProcessor(Harmony instance, Type type, bool allowUnannotatedType)
{
    public PatchClassProcessor(Harmony instance, Type type) : this(instance, type, false) { }

    public List<MethodInfo> Patch() =>
        allowUnannotatedType || type.IsDefined(typeof(HarmonyAttribute), true) ? PatchClass.Apply(type, instance) : null;
}

public class PatchProcessor
{
    /// The C# patches on a method. Those of Python models are not listed.
    public static Patches GetPatchInfo(MethodBase method) =>
        BoundPatch.All.Where(each => each.Target == method).ToList() is { Count: > 0 } found ? new Patches(found) : null;
}

public class Patch
{
    public readonly string owner;
    public readonly int priority;

    public MethodInfo PatchMethod { get; }

    internal Patch(BoundPatch patch) => (owner, priority, PatchMethod) = (patch.Owner, patch.Priority, patch.Method);
}

public class Patches
{
    public readonly ReadOnlyCollection<Patch> Prefixes, Postfixes, Transpilers, Finalizers;

    public ReadOnlyCollection<string> Owners { get; }

    internal Patches(List<BoundPatch> patches)
    {
        ReadOnlyCollection<Patch> Of(string kind) => new([.. patches.Where(each => each.Kind == kind).Select(each => new Patch(each))]);
        (Prefixes, Postfixes, Transpilers, Finalizers) = (Of("prefix"), Of("postfix"), Of("transpiler"), Of("finalizer"));
        Owners = new([.. patches.Select(each => each.Owner).Distinct()]);
    }
}

public class HarmonyException(string message) : Exception(message);

public static class GeneralExtensions
{
    public static string Join<T>(this IEnumerable<T> enumeration, Func<T, string> converter = null, string delimiter = ", ") =>
        string.Join(delimiter, enumeration.Select(converter ?? (each => each.ToString())));

    public static T GetValueSafe<S, T>(this Dictionary<S, T> dictionary, S key) => dictionary.GetValueOrDefault(key);
}

public static class CollectionExtensions
{
    public static void Do<T>(this IEnumerable<T> sequence, Action<T> action)
    {
        foreach (var each in sequence ?? []) action(each);
    }

    public static void DoIf<T>(this IEnumerable<T> sequence, Func<T, bool> condition, Action<T> action) => sequence.Where(condition).Do(action);

    public static IEnumerable<T> AddItem<T>(this IEnumerable<T> sequence, T item) => (sequence ?? []).Append(item);

    public static T[] AddToArray<T>(this T[] sequence, T item) => [.. sequence ?? [], item];

    public static T[] AddRangeToArray<T>(this T[] sequence, T[] items) => [.. sequence ?? [], .. items];
}
