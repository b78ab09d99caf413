using HarmonyLib;

namespace Zdolab.Patching;

/// One patch method on one target. Making it throws if Harmony would refuse it.
sealed class BoundPatch
{
    public HarmonyPatchType Kind { get; }
    public HarmonyMethod Info { get; }
    public PatchTarget Target { get; }
    /// The id of the Harmony instance.
    public string Owner { get; }
    public PatchParameter[] Parameters { get; } = [];
    public bool IsRemoved { get; set; }

    public MethodInfo Method => Info.method;
    public int Priority => Info.priority == -1 ? HarmonyLib.Priority.Normal : Info.priority;
    public string[] Before => Info.before ?? [];
    public string[] After => Info.after ?? [];
    public bool PassesResult => Kind == HarmonyPatchType.Postfix && Method.ReturnType != typeof(void);
    public bool RewritesCode => Kind is HarmonyPatchType.Transpiler or HarmonyPatchType.ILManipulator;
    public ModPart Part { get => field ??= PartOf(Kind, Target, Method); init; }

    public BoundPatch(HarmonyPatchType kind, HarmonyMethod info, PatchTarget target, string owner)
    {
        (Kind, Info, Target, Owner) = (kind, info, target, owner);
        if (Open.IsSynthetic(Method)) return;
        var (name, returned) = ($"{Method.DeclaringType?.Name}.{Method.Name}", Method.ReturnType);
        if (!Method.IsStatic) throw new ArgumentException($"Patch method {name} must be static");
        if (kind == HarmonyPatchType.Prefix && returned != typeof(void) && returned != typeof(bool))
            throw new ArgumentException(
                $"Prefix patch {name} has return type {returned.Name}, but only bool or void are permitted");
        if (PassesResult && Method.GetParameters().FirstOrDefault()?.ParameterType != returned)
            throw new ArgumentException($"Postfix patch {name} must return void, or the type of its first parameter");
        if (target.IsEmulated && !RewritesCode)
            Parameters =
                [.. Method.GetParameters().Select(each => new PatchParameter(each, target, PassesResult && each.Position == 0))];
    }

    public static string NameOf(HarmonyPatchType kind) => kind switch
    {
        HarmonyPatchType.ReversePatch => "reverse patch",
        HarmonyPatchType.ILManipulator => "transpiler",
        _ => kind.ToString().ToLowerInvariant(),
    };

    public static string PartName(HarmonyPatchType kind, PatchTarget target, MethodInfo method) =>
        $"{NameOf(kind)} {target.Title} ({method.DeclaringType?.Name}.{method.Name})";

    public static ModPart PartOf(HarmonyPatchType kind, PatchTarget target, MethodInfo method) => Patcher.PartOf(
        "patch", method.DeclaringType?.Assembly.GetName().Name, PartName(kind, target, method), Site.Of(method));

    public void Run(PatchCall call)
    {
        var before = Array.ConvertAll(Parameters, each => each.Read(call));
        var values = (object[])before.Clone();
        object returned;
        try { returned = Bridge.Invoke(Method, null, values); }
        catch (Exception error) when (Info.wrapTryCatch == true)
        {
            Emulator.Log("Error", "HarmonyX", $"Error while running {Method.Name}: {error.Message}");
            return;
        }
        for (var index = 0; index < values.Length; index++) Parameters[index].Write(call, before[index], values[index]);
        if (PassesResult) call.Result = Open.As(returned, AccessTools.GetReturnedType(Target.Method));
        else if (Kind == HarmonyPatchType.Prefix && returned is false) call.RunOriginal = false;
        else if (Kind == HarmonyPatchType.Finalizer && Method.ReturnType != typeof(void)) call.Exception = (Exception)returned;
    }
}

/// The patches that C# has applied in this process.
static class Registry
{
    sealed class Patches : List<BoundPatch>;

    public static List<BoundPatch> All => Process.State<Patches>();

    public static List<BoundPatch> On(MethodBase method) => All.FindAll(each => each.Target.Method.Equals(method));

    /// By priority, then by order of patching, unless `before` or `after` say otherwise.
    public static List<BoundPatch> InOrder(IEnumerable<BoundPatch> patches)
    {
        var all = patches.ToList();
        object[][] rows =
            [.. all.Select(each => new object[] { each.Owner, each.Priority, each.Before, each.After, each.PassesResult })];
        return all.Count < 2 ? all : [.. Patcher.PatchOrder(rows).Select(index => all[index])];
    }

    public static void Add(List<BoundPatch> patches)
    {
        foreach (var patch in patches)
        {
            All.Add(patch);
            var target = patch.Target;
            if (target.IsInert || Open.IsSynthetic(patch.Method)) continue;
            if (patch.RewritesCode) Transpiling.Apply(patch);
            else if (target.Point != null) EmulatorPatch.Attach(patch);
            else if (target.IsDetoured) DetourChain.Update(target.Method);
            else patch.Part.LeaveUnattached(target.Title);
        }
    }

    public static void Remove(Predicate<BoundPatch> which)
    {
        foreach (var patch in All.FindAll(which))
        {
            patch.IsRemoved = All.Remove(patch);
            if (patch.RewritesCode) Transpiling.Withdraw(patch);
            else if (patch.Target.IsDetoured) DetourChain.Update(patch.Target.Method);
        }
    }
}
