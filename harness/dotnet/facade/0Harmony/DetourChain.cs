using System.Runtime.ExceptionServices;
using HarmonyLib;

namespace Zdolab.Patching;

/// The patches on one C# method of a mod, run as `patching.py` runs those on the emulator's methods.
sealed class DetourChain(MethodBase target, ILookup<HarmonyPatchType, (BoundPatch Patch, ModPart Part)> patches)
{
    public static void Update(MethodBase target)
    {
        var byKind = Registry.On(target).Where(each => !each.RewritesCode).GroupBy(each => each.Kind);
        var ordered = byKind.SelectMany(Registry.InOrder).ToLookup(each => each.Kind, each => (each, each.Part));
        Detours.Set(target, ordered.Count == 0 ? null : new DetourChain(target, ordered).Run);
    }

    object Run(object instance, object[] arguments)
    {
        var result = AccessTools.GetDefaultValue(AccessTools.GetReturnedType(target));
        var call = new PatchCall { Instance = instance, Arguments = arguments, Result = result };
        try
        {
            RunAll(HarmonyPatchType.Prefix, call);
            if (call.RunOriginal) call.Result = Detours.CallOriginal(target, instance, arguments);
            RunAll(HarmonyPatchType.Postfix, call);
            RunAll(HarmonyPatchType.Finalizer, call);
        }
        catch (Exception error) when (patches.Contains(HarmonyPatchType.Finalizer))
        {
            call.Exception = error;
            foreach (var (patch, part) in patches[HarmonyPatchType.Finalizer])
            {
                try { RunOne(patch, part, call); }
                catch (Exception) { }  // Harmony drops it.
            }
        }
        if (call.Exception != null) ExceptionDispatchInfo.Throw(call.Exception);
        return call.Result;
    }

    void RunAll(HarmonyPatchType kind, PatchCall call)
    {
        foreach (var (patch, part) in patches[kind]) RunOne(patch, part, call);
    }

    static void RunOne(BoundPatch patch, ModPart part, PatchCall call) => part.Run(() => patch.Run(call));
}

/// A stub of the mod's that calls a method as it was before any patch.
static class ReversePatches
{
    public static void Apply(PatchTarget target, MethodInfo stub, bool isTranspiled)
    {
        var original = target.Method;
        var takesInstance = !original.IsStatic && stub.GetParameters().FirstOrDefault()?.ParameterType is { } first
            && (first.IsAssignableFrom(target.Named) || first.IsAssignableTo(original.DeclaringType)) && stub.IsStatic;
        var count = stub.GetParameters().Length - (takesInstance ? 1 : 0);
        // A stub for an older game lacks the optional parameters that have come since.
        var lacked = Open.IsSynthetic(original) ? [] : original.GetParameters().Skip(count).ToArray();
        var isKnown = !isTranspiled && !Open.IsSynthetic(original) && original is MethodInfo
            && original.GetParameters().Length >= count && lacked.All(each => each.HasDefaultValue);
        var part = target.IsInert ? null : BoundPatch.PartOf(HarmonyPatchType.ReversePatch, target, stub);
        if (!Detours.CanPatch(stub))
        {
            part?.LeaveUnattached(target.Title);
            return;
        }
        var reach = target.IsInert ? Reach.Inert : Reach.OfMissingType;
        Detours.Set(stub, (self, values) =>
        {
            var (instance, arguments) = takesInstance ? (values[0], values[1..]) : (self, values);
            if (!isKnown || part == null)
                return Open.Call<object>(instance ?? target.Named, target.Title, reach, arguments);
            object result = null;
            arguments = [.. arguments, .. lacked.Select(each => each.DefaultValue)];
            object Call(object[] _)
            {
                result = Detours.CallOriginal(original, instance, arguments);
                return null;
            }
            part.Run(target.Point == null ? () => Call([]) : () => Patcher.Unpatched(target.Point.Name, Call));
            Array.Copy(arguments, 0, values, values.Length - count, count);
            return result;
        });
    }

    /// By Harmony's convention, a stub's transpiler is a local function inside it.
    public static bool HasTranspiler(MethodInfo stub) => stub.DeclaringType.GetMethods(AccessTools.allDeclared)
        .Any(each => each.Name.StartsWith($"<{stub.Name}>") && each.ReturnType == typeof(IEnumerable<CodeInstruction>));
}
