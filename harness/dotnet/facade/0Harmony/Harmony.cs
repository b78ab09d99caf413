using System.Runtime.CompilerServices;
using Zdolab.Patching;

namespace HarmonyLib;

public class Harmony(string id) : IDisposable
{
    public static bool DEBUG;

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

    public PatchProcessor CreateProcessor(MethodBase original) => new(this, original);
    public PatchClassProcessor CreateClassProcessor(Type type) => new(this, type);

    public PatchClassProcessor CreateClassProcessor(Type type, bool allowUnannotatedType) =>
        new(this, type, allowUnannotatedType);

    public ReversePatcher CreateReversePatcher(MethodBase original, HarmonyMethod standin) => new(this, original, standin);

    public MethodInfo Patch(
        MethodBase original, HarmonyMethod prefix, HarmonyMethod postfix, HarmonyMethod transpiler, HarmonyMethod finalizer) =>
        Patch(original, prefix, postfix, transpiler, finalizer, null);

    public MethodInfo Patch(MethodBase original, HarmonyMethod prefix = null, HarmonyMethod postfix = null,
        HarmonyMethod transpiler = null, HarmonyMethod finalizer = null, HarmonyMethod ilmanipulator = null) =>
        CreateProcessor(original).AddPrefix(prefix).AddPostfix(postfix).AddTranspiler(transpiler).AddFinalizer(finalizer)
            .AddILManipulator(ilmanipulator).Patch();

    public static MethodInfo ReversePatch(MethodBase original, HarmonyMethod standin, MethodInfo transpiler) =>
        ReversePatch(original, standin, transpiler, null);

    public static MethodInfo ReversePatch(
        MethodBase original, HarmonyMethod standin, MethodInfo transpiler = null, MethodInfo ilmanipulator = null)
    {
        ReversePatches.Apply(PatchTarget.Of(original), standin.method, isTranspiled: (transpiler ?? ilmanipulator) != null);
        return standin.method;
    }

    public void UnpatchSelf() => UnpatchID(Id);

    public void UnpatchAll(string harmonyID = null) => Registry.Remove(each => harmonyID == null || each.Owner == harmonyID);

    public static void UnpatchID(string harmonyID) => Registry.Remove(each => each.Owner == harmonyID);

    public void Unpatch(MethodBase original, MethodInfo patch) => CreateProcessor(original).Unpatch(patch);

    public void Unpatch(MethodBase original, HarmonyPatchType type, string harmonyID = "*") =>
        CreateProcessor(original).Unpatch(type, harmonyID);

    public IEnumerable<MethodBase> GetPatchedMethods() =>
        Registry.All.Where(each => each.Owner == Id).Select(each => each.Target.Method).Distinct().ToList();

    public static IEnumerable<MethodBase> GetAllPatchedMethods() => PatchProcessor.GetAllPatchedMethods();
    public static bool HasAnyPatches(string harmonyID) => Registry.All.Any(each => each.Owner == harmonyID);
    public static Patches GetPatchInfo(MethodBase method) => PatchProcessor.GetPatchInfo(method);

    void IDisposable.Dispose() => UnpatchSelf();
}

public class HarmonyException(string message, Exception cause) : Exception(message, cause)
{
    public HarmonyException(string message) : this(message, null) { }
}
