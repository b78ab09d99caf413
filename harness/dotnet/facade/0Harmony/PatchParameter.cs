using System.Collections;
using HarmonyLib;
using Zdolab.Shims;

namespace Zdolab.Patching;

/// One call of a patched method, as its patches see and change it.
sealed class PatchCall
{
    public object Instance, Result;
    public object[] Arguments;
    public Exception Exception;
    public bool RunOriginal = true;
    /// Seconds since this patch last ran on this object.
    public float Elapsed;
    /// Each patch class's `__state`.
    public Dictionary<Type, object> States;
}

/// What one parameter of a patch stands for. Making it throws where Harmony would.
sealed class PatchParameter
{
    public enum Source
    {
        Instance, Result, Exception, RunOriginal, State, Elapsed, Argument, Arguments, Original, Field, Lacking,
    }

    readonly ParameterInfo parameter;
    readonly PatchTarget target;
    readonly Type type;
    readonly FieldInfo field;

    public Source From { get; }
    /// Which of the target's parameters, for an argument.
    public int Index { get; private set; } = -1;
    /// What it asks for that we cannot give, or null.
    public string Gap { get; private set; }

    public PatchParameter(ParameterInfo parameter, PatchTarget target, bool isPassedResult)
    {
        (this.parameter, this.target, type) = (parameter, target, Plain(parameter.ParameterType));
        From = isPassedResult ? Source.Result : parameter.Name switch
        {
            "__instance" => Source.Instance,
            "__result" => Source.Result,
            "__exception" => Source.Exception,
            "__runOriginal" => Source.RunOriginal,
            "__state" => Source.State,
            "__args" => Source.Arguments,
            "__originalMethod" => Source.Original,
            ['_', '_', '_', ..] => Source.Field,
            _ => FindArgument(),
        };
        if (From == Source.Result) CheckResult();
        if (From == Source.Arguments && !target.Method.GetParameters().All(each => target.CanSupply(each.Position)))
            Gap = $"some arguments of {target.Title}";
        if (From != Source.Field) return;
        field = AccessTools.Field(target.Named, parameter.Name[3..])
            ?? throw new ArgumentException($"No such field defined in class {Open.NameOf(target.Named)}: {parameter.Name[3..]}");
    }

    static Type Plain(Type type) => type.IsByRef ? type.GetElementType() : type;

    void CheckResult()
    {
        var returned = AccessTools.GetReturnedType(target.Method);
        if (returned == typeof(void)) throw new ArgumentException($"Cannot get result from void method {target.Title}");
        var isSure = target.IsDetoured || returned.IsPrimitive && (type.IsPrimitive || type == typeof(string));
        if (isSure && !type.IsAssignableFrom(returned))
            throw new ArgumentException(
                $"Cannot assign {target.Title}'s return type {returned.Name} to __result type {type.Name}");
    }

    Source FindArgument()
    {
        var originals = target.Method.GetParameters();
        var alias = parameter.GetCustomAttribute<HarmonyArgument>()
            ?? parameter.Member.GetCustomAttributes<HarmonyArgument>()
            .Concat(parameter.Member.DeclaringType.GetCustomAttributes<HarmonyArgument>())
                .FirstOrDefault(each => each.NewName == parameter.Name);
        var name = alias?.OriginalName ?? parameter.Name;
        Index = alias?.Index >= 0 ? alias.Index
            : name.StartsWith("__") && int.TryParse(name[2..], out var number) ? number
            : Array.FindIndex(originals, each => each.Name == name);
        if (Index < 0 || Index >= originals.Length)
        {
            if (target.IsDetoured) throw new ArgumentException($"Parameter \"{name}\" not found in method {target.Title}");
            var otherwiseSpelt =
                originals.Select(each => each.Name).Where(each => !each.Equals(name, StringComparison.OrdinalIgnoreCase));
            PatchTarget.RefuseSlip(name, otherwiseSpelt, $"a parameter of {target.Title}");
            Gap = $"the argument {name} of {target.Title}";
            // The one parameter of that type makes a better stand-in than a placeholder.
            Index = originals.Where(each => Plain(each.ParameterType) == type).ToList() is [var only] ? only.Position : -1;
        }
        if (Index >= 0 && target.CanSupply(Index)) return Source.Argument;
        if (Index >= 0 && originals[Index].Name is "dt" or "deltaTime" or "fixedDeltaTime") return Source.Elapsed;
        if (Index >= 0 && target.IsAlwaysDefault(Index)) return Source.Lacking;
        Gap = $"the argument {name} of {target.Title}";
        return Source.Lacking;
    }

    public object Read(PatchCall call)
    {
        if (Gap != null && !Open.IsInert(type)) Open.NoteGap(Gap);
        return From switch
        {
            Source.Instance => call.Instance == null ? null : Open.As(call.Instance, type),
            Source.Result => Open.As(call.Result, type),
            Source.Argument => Open.As(call.Arguments[Index], type),
            Source.Elapsed => Open.As(call.Elapsed, type),
            Source.Exception => call.Exception,
            Source.RunOriginal => call.RunOriginal,
            Source.State => call.States?.GetValueOrDefault(parameter.Member.DeclaringType) ?? AccessTools.GetDefaultValue(type),
            // HarmonyX 2.9 does not copy changes to this array back.
            Source.Arguments => call.Arguments.Clone(),
            Source.Original => target.Method,
            Source.Field when Open.IsSynthetic(field) => Stored(nameof(ReadStored), call.Instance),
            Source.Field => AsAskedFor(Calls.FieldInfo_GetValue(field, call.Instance)),
            _ => Gap == null ? AccessTools.GetDefaultValue(type) : Open.Placeholder(type),
        };
    }

    /// Harmony checks no field's type, so a patch may say `object` for a dictionary's values whose class is private.
    object AsAskedFor(object value)
    {
        if (value is not IDictionary map || type.IsInstanceOfType(map) || !IsDictionaryOfObjects) return Open.As(value, type);
        var copy = (IDictionary)Activator.CreateInstance(type);
        foreach (DictionaryEntry entry in map) copy[entry.Key] = entry.Value;
        var before = copy.Values.Cast<object>().ToArray();
        Loans.Watch($"{field.DeclaringType.Name}.{field.Name}", () => !copy.Values.Cast<object>().SequenceEqual(before));
        return copy;
    }

    bool IsDictionaryOfObjects =>
        type.IsGenericType && type.GetGenericTypeDefinition() == typeof(Dictionary<,>)
        && type.GenericTypeArguments[1] == typeof(object);

    /// Takes what the patch left in a `ref` parameter.
    public void Write(PatchCall call, object before, object value)
    {
        if (!parameter.ParameterType.IsByRef || Equals(before, value)) return;
        Ahead.Stop();
        if (From == Source.Result) call.Result = Open.As(value, AccessTools.GetReturnedType(target.Method));
        else if (From == Source.Argument)
            call.Arguments[Index] = Open.As(value, Plain(target.Method.GetParameters()[Index].ParameterType));
        else if (From == Source.RunOriginal) call.RunOriginal = (bool)value;
        else if (From == Source.State) (call.States ??= [])[parameter.Member.DeclaringType] = value;
        else if (From == Source.Field && Open.IsSynthetic(field)) Stored(nameof(WriteStored), call.Instance, value);
        else if (From == Source.Field) Calls.FieldInfo_SetValue(field, call.Instance, Open.As(value, field.FieldType));
    }

    object Stored(string accessor, params object[] arguments) =>
        Bridge.Invoke(typeof(PatchParameter).GetMethod(accessor, AccessTools.all).MakeGenericMethod(type), this, arguments);

    T ReadStored<T>(object instance) => AccessTools.Reference<T>(field)(instance);

    void WriteStored<T>(object instance, T value) => AccessTools.Reference<T>(field)(instance) = value;
}
