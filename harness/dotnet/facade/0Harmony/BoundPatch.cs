using HarmonyLib;
using Zdolab.Shims;

namespace Zdolab.Patching;

/// A patch on one of the emulator's patch points. Python decides when it runs; this fills in its parameters.
sealed class BoundPatch
{
    /// The parts of a call, in the order that `patches.py` sends them. The arguments follow.
    enum Part { Instance, Result, Exception, RunOriginal, State, FirstArgument }

    sealed class Registry : List<BoundPatch>;

    sealed class States : Dictionary<Type, object>;

    readonly PatchPlan plan;
    readonly ParameterInfo[] parameters, originals;
    readonly int[] parts;
    bool isRemoved;

    public string Owner { get; }
    public string Kind => plan.Kind;
    public MethodBase Target => plan.Target;
    public MethodInfo Method => plan.Info.method;
    public int Priority => plan.Info.priority == -1 ? HarmonyLib.Priority.Normal : plan.Info.priority;

    public static List<BoundPatch> All => Process.State<Registry>();

    BoundPatch(PatchPlan plan, string owner)
    {
        (this.plan, Owner) = (plan, owner);
        (parameters, originals) = (Method.GetParameters(), Target.GetParameters());
        parts = [.. parameters.Select(each => each.Position == 0 && plan.PassesResult ? (int)Part.Result : each.Name switch
        {
            "__instance" or ['_', '_', '_', ..] => (int)Part.Instance,
            "__result" => (int)Part.Result,
            "__exception" => (int)Part.Exception,
            "__runOriginal" => (int)Part.RunOriginal,
            "__state" => (int)Part.State,
            "__args" or "__originalMethod" => -1,
            _ => PartOf(plan.IndexOf(each)),
        })];
    }

    int PartOf(int index) => (int)Part.FirstArgument + plan.Point.Positions[index];

    public static bool Attach(PatchPlan plan, string owner)
    {
        var patch = new BoundPatch(plan, owner);
        var wanted = patch.parts.Where(each => each >= 0);
        if (patch.parameters.Any(each => each.Name == "__args")) wanted = wanted.Concat(patch.originals.Select(each => patch.PartOf(each.Position)));
        if (plan.PassesResult) wanted = wanted.Append((int)Part.Result);
        Emulator.AddPatch(plan.Point.Name, plan.Target.DeclaringType.Name, plan.Kind, patch.Run, [.. wanted.Distinct()], owner, patch.Priority,
            plan.Info.before ?? [], plan.Info.after ?? [], plan.PassesResult);
        All.Add(patch);
        return true;
    }

    public static void Remove(Predicate<BoundPatch> which) => All.RemoveAll(each => each.isRemoved = which(each));

    /// Gives the changes to the call: a part's number, then its new value, and so on.
    object Run(object[] call)
    {
        var changes = new List<object>();
        if (isRemoved) return changes;
        var values = Array.ConvertAll(parameters, each => Supply(each, call));
        var before = Array.ConvertAll(values, each => each is object[] all ? all.Clone() : each);
        object returned;
        try { returned = Bridge.Invoke(Method, null, values); }
        catch (Exception error) when (plan.Info.wrapTryCatch == true)
        {
            Emulator.Log("Error", "HarmonyX", $"Error while running {Method.Name}: {error.Message}");
            return changes;
        }

        foreach (var parameter in parameters)
        {
            var (part, value, old) = (parts[parameter.Position], values[parameter.Position], before[parameter.Position]);
            if (parameter.Name == "__args")
            {
                foreach (var each in originals)
                    if (((object[])value)[each.Position] is var item && !Equals(item, ((object[])old)[each.Position])) changes.AddRange([PartOf(each.Position), item]);
            }
            else if (value is System.Collections.ICollection and not byte[] && part is (int)Part.Result or >= (int)Part.FirstArgument)
                changes.AddRange([part, value]);  // It is a copy, which the patch may have changed without `ref`.
            else if (!parameter.ParameterType.IsByRef || Equals(value, old)) continue;
            else if (FieldOf(parameter) is { } field) Calls.FieldInfo_SetValue(field, Instance(call), value);
            else if (part == (int)Part.State)
            {
                var states = (States)call[part] ?? [];
                states[Method.DeclaringType] = value;
                changes.AddRange([part, new Opaque(states)]);
            }
            else if (part != (int)Part.Instance) changes.AddRange([part, value]);
        }
        if (plan.PassesResult) changes.AddRange([(int)Part.Result, returned]);
        else if (Kind == "prefix" && returned is false) changes.AddRange([(int)Part.RunOriginal, false]);
        else if (Kind == "finalizer" && Method.ReturnType != typeof(void))
            changes.AddRange([(int)Part.Exception, returned is Exception error ? Bridge.Describe(error) : null]);
        return changes;
    }

    FieldInfo FieldOf(ParameterInfo parameter) => parameter.Name.StartsWith("___") ? AccessTools.Field(Target.DeclaringType, parameter.Name[3..]) : null;

    object Instance(object[] call) => Target.IsStatic ? null : Values.To(call[(int)Part.Instance], Target.DeclaringType);

    object Supply(ParameterInfo parameter, object[] call)
    {
        if (FieldOf(parameter) is { } field) return Calls.FieldInfo_GetValue(field, Instance(call));
        var part = parts[parameter.Position];
        return (Part)part switch
        {
            < 0 when parameter.Name == "__args" => Array.ConvertAll(originals, each => Values.To(call[PartOf(each.Position)], each.ParameterType)),
            < 0 => Target,
            Part.Instance => Instance(call),
            Part.Result => Values.To(call[part], ((MethodInfo)Target).ReturnType),
            Part.Exception => Bridge.ToException(call[part]),
            Part.RunOriginal => call[part],
            Part.State => ((States)call[part])?.GetValueOrDefault(Method.DeclaringType) ?? Values.To(null, parameter.ParameterType),
            _ => Values.To(call[part], originals[Array.IndexOf(plan.Point.Positions, part - (int)Part.FirstArgument)].ParameterType),
        };
    }
}
