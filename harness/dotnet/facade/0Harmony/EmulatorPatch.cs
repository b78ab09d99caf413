using System.Collections;
using HarmonyLib;
using Source = Zdolab.Patching.PatchParameter.Source;

namespace Zdolab.Patching;

/// A patch on one of the emulator's patch points. Python decides when it runs; `patches.py` is the other side.
sealed class EmulatorPatch(BoundPatch patch)
{
    /// The slots of a call, in the order that Python sends them. The arguments follow.
    const int Instance = 0, Result = 1, Thrown = 2, RunOriginal = 3, State = 4, Elapsed = 5, FirstArgument = 6;

    readonly MethodBase target = patch.Target.Method;
    readonly Type[] types = patch.Target.Method.GetParameters().Types();
    readonly int[] positions = patch.Target.Point.Positions;
    readonly bool isForSubclass = !patch.Target.Method.IsStatic && patch.Target.Named != patch.Target.Method.DeclaringType;
    int[] wanted;

    public static void Attach(BoundPatch patch)
    {
        var attached = new EmulatorPatch(patch);
        var slots = patch.Parameters.SelectMany(attached.SlotsOf).ToList();
        if (attached.isForSubclass) slots.Add(Instance);
        attached.wanted = [.. slots.Distinct()];
        Patcher.AddPatch(patch.Part, patch.Target.Point.Name, attached.target.DeclaringType.Name, BoundPatch.NameOf(patch.Kind),
            attached.Run, attached.wanted, [patch.Owner, patch.Priority, patch.Before, patch.After, patch.PassesResult]);
    }

    IEnumerable<int> SlotsOf(PatchParameter parameter) => parameter.From switch
    {
        Source.Instance or Source.Field => [Instance],
        Source.Result => [Result],
        Source.RunOriginal => [RunOriginal],
        Source.State => [State],
        Source.Elapsed => [Elapsed],
        Source.Argument => [FirstArgument + positions[parameter.Index]],
        Source.Arguments => positions.Where(each => each >= 0).Select(each => FirstArgument + each),
        _ => [],
    };

    bool Crosses(int argument) => positions[argument] >= 0 && wanted.Contains(FirstArgument + positions[argument]);

    /// Gives the changes to the call: a slot's number, then its new value, and so on. Null if the patch did not run.
    object Run(object[] slots)
    {
        if (patch.IsRemoved) return null;
        var instance = target.IsStatic ? null : Values.To(slots[Instance], target.DeclaringType);
        if (isForSubclass && !patch.Target.Named.IsInstanceOfType(instance)) return null;
        var result = Values.To(slots[Result], AccessTools.GetReturnedType(target));
        var arguments = types.Select((type, index) => Values.To(Crosses(index) ? slots[FirstArgument + positions[index]] : null, type)).ToArray();
        var thrown = Bridge.ToException(slots[Thrown]);
        var call = new PatchCall
        {
            Instance = instance, Result = result, Arguments = [.. arguments], Exception = thrown,
            Elapsed = Values.To<float>(slots[Elapsed]),
            RunOriginal = slots[RunOriginal] is not false, States = (Dictionary<Type, object>)slots[State],
        };
        patch.Run(call);

        var changes = new List<object>();
        if (wanted.Contains(Result) && MayDiffer(result, call.Result)) changes.AddRange([Result, call.Result]);
        if (call.Exception != thrown) changes.AddRange([Thrown, call.Exception == null ? null : Bridge.Describe(call.Exception)]);
        if (call.RunOriginal != (slots[RunOriginal] is not false)) changes.AddRange([RunOriginal, call.RunOriginal]);
        if (call.States != slots[State]) changes.AddRange([State, new Opaque(call.States)]);
        foreach (var index in Enumerable.Range(0, types.Length).Where(Crosses))
            if (MayDiffer(arguments[index], call.Arguments[index])) changes.AddRange([FirstArgument + positions[index], call.Arguments[index]]);
        return changes;
    }

    /// A collection is a copy, which the patch may have changed without `ref`.
    static bool MayDiffer(object before, object after) => !Equals(before, after) || after is ICollection and not byte[];
}
