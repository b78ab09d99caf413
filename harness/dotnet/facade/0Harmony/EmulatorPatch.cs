using System.Collections;
using HarmonyLib;
using Source = Zdolab.Patching.PatchParameter.Source;

namespace Zdolab.Patching;

/// A patch on one of the emulator's patch points. Python decides when it runs; `patches.py` is the other side.
sealed class EmulatorPatch(BoundPatch patch)
{
    /// The slots of a call, in the order that Python sends them. The arguments follow.
    const int Instance = 0, Result = 1, Thrown = 2, RunOriginal = 3, State = 4, Elapsed = 5, Rest = 6, FirstArgument = 7;

    readonly MethodBase target = patch.Target.Method;
    readonly Type[] types = patch.Target.Method.GetParameters().Types();
    readonly bool isForSubclass = !patch.Target.Method.IsStatic && patch.Target.Named != patch.Target.Method.DeclaringType;
    int[] wanted;
    (int Index, int Slot)[] crossing;

    public static void Attach(BoundPatch patch)
    {
        var attached = new EmulatorPatch(patch);
        var slots = patch.Parameters.SelectMany(attached.SlotsOf).ToList();
        if (attached.isForSubclass) slots.Add(Instance);
        attached.wanted = [.. slots.Distinct()];
        attached.crossing = [.. Enumerable.Range(0, attached.types.Length).Where(patch.Target.CanSupply)
            .Select(index => (index, slot: attached.SlotOf(index))).Where(each => slots.Contains(each.slot))];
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
        Source.Argument => [SlotOf(parameter.Index)],
        Source.Arguments => Enumerable.Range(0, types.Length).Where(patch.Target.CanSupply).Select(SlotOf),
        _ => [],
    };

    int SlotOf(int argument) => patch.Target.IsRest(argument) ? Rest : FirstArgument + patch.Target.Point.Positions[argument];

    /// Gives the changes to the call: a slot's number, then its new value, and so on. Null if the patch did not run.
    object Run(object[] slots)
    {
        if (patch.IsRemoved) return null;
        if (Ahead.IsOn) Ahead.StopUnlessLinked(patch.Method);
        var instance = target.IsStatic ? null : Values.To(slots[Instance], target.DeclaringType);
        if (isForSubclass && !patch.Target.Named.IsInstanceOfType(instance)) return null;
        var result = Values.To(slots[Result], AccessTools.GetReturnedType(target));
        var thrown = Bridge.ToException(slots[Thrown]);
        var arguments = new object[types.Length];
        foreach (var (index, slot) in crossing)
            arguments[index] =
                slot == Rest ? Array.ConvertAll((object[])slots[Rest], Typed) : Values.To(slots[slot], types[index]);
        var call = new PatchCall
        {
            Instance = instance, Result = result, Exception = thrown, Elapsed = Values.To<float>(slots[Elapsed]),
            Arguments = [.. arguments.Select(each => each is object[] rest ? rest.Clone() : each)],
            RunOriginal = slots[RunOriginal] is not false, States = (Dictionary<Type, object>)slots[State],
        };
        patch.Run(call);

        var changes = new List<object>();
        if (wanted.Contains(Result) && MayDiffer(result, call.Result)) changes.AddRange([Result, call.Result]);
        if (call.Exception != thrown)
            changes.AddRange([Thrown, call.Exception == null ? null : Bridge.Describe(call.Exception)]);
        if (call.RunOriginal != (slots[RunOriginal] is not false)) changes.AddRange([RunOriginal, call.RunOriginal]);
        if (call.States != slots[State]) changes.AddRange([State, new Opaque(call.States)]);
        foreach (var (index, slot) in crossing)
        {
            var (before, after) = (arguments[index], call.Arguments[index]);
            if (slot != Rest && MayDiffer(before, after)) changes.AddRange([slot, after]);
            else if (slot == Rest && !((object[])before).SequenceEqual((object[])after))
                changes.AddRange([slot, new Tagged("arguments", (object[])after)]);
        }
        return changes;
    }

    /// An RPC's argument, from the name of its Python type and its value.
    static object Typed(object pair) => pair is object[] and [string name, var raw] ? Values.To(raw, name switch
    {
        "int" => typeof(int),
        "UInt" => typeof(uint),
        "Long" => typeof(long),
        "float" => typeof(float),
        "list" => typeof(List<string>),
        _ => Process.FindType(name) ?? Process.FindType("UnityEngine." + name) ?? typeof(object),
    }) : null;

    /// A collection is a copy, which the patch may have changed without `ref`.
    static bool MayDiffer(object before, object after) => !Equals(before, after) || after is ICollection and not byte[];
}
