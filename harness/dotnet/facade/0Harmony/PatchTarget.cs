using HarmonyLib;

namespace Zdolab.Patching;

/// The method that a patch is for, and how it can be patched: at one of the emulator's points, by a detour, or not at all.
sealed class PatchTarget
{
    const int TellingNameLength = 4, Harmless = -2;

    /// Synthetic for a method of the game that we lack.
    public MethodBase Method { get; private init; }
    /// The class that the mod named. Ours may inherit a method which the game's overrides.
    public Type Named { get; private init; }
    public string Title { get; private init; }
    public PatchPointAttribute Point { get; private init; }

    public bool IsDetoured => Method.DeclaringType?.IsCollectible == true && Detours.CanPatch(Method);
    public bool IsEmulated => Point != null || IsDetoured;
    public bool IsInert => Point == null && (Open.IsInert(Named) || Method.IsDefined(typeof(InertAttribute), false));

    /// Whether the parameter is an RPC's `params object[]`, which the emulator keeps as separate arguments.
    public bool IsRest(int index) => Point != null && Method.GetParameters()[index] is var parameter
        && parameter.ParameterType == typeof(object[]) && parameter.IsDefined(typeof(ParamArrayAttribute));

    /// Whether the binding calls the parameter harmless: the emulator acts as the game does with its default.
    public bool IsAlwaysDefault(int index) => Point?.Positions[index] == Harmless;

    public bool CanSupply(int index) => Point == null || Point.Positions[index] >= 0 || IsRest(index);

    public static PatchTarget Of(MethodBase method)
    {
        var named = method.ReflectedType ?? typeof(object);
        return new()
        {
            Method = method, Named = named, Title = $"{Open.NameOf(named)}.{method.Name}",
            Point = method.GetCustomAttribute<PatchPointAttribute>(false),
        };
    }

    /// One whose very class is unknown, such as that of a mod which is not installed.
    public static PatchTarget Unknown(string title) =>
        new() { Method = new LackingConstructor(typeof(object)), Named = typeof(object), Title = title };

    /// Throws, as Harmony does, for a target that is ambiguous or surely does not exist.
    public static PatchTarget Declared(HarmonyMethod info)
    {
        var (type, name, parameters) = (info.declaringType, info.methodName, info.argumentTypes);
        if (type == null) return Unknown(name ?? "a method that the patch does not name");
        var method = info.methodType switch
        {
            MethodType.Getter => AccessTools.DeclaredPropertyGetter(type, name),
            MethodType.Setter => AccessTools.DeclaredPropertySetter(type, name),
            MethodType.Constructor => AccessTools.DeclaredConstructor(type, parameters),
            MethodType.StaticConstructor => AccessTools.DeclaredConstructor(type, [], searchForStatic: true),
            MethodType.Enumerator or MethodType.Async =>
                AccessTools.EnumeratorMoveNext(AccessTools.DeclaredMethod(type, name, parameters)),
            _ => name == null ? null : (MethodBase)AccessTools.DeclaredMethod(type, name, parameters),
        };
        // .NET's own classes are not those of the game's Mono.
        if (method == null && !type.IsCollectible && !Open.IsGameType(type)) return Unknown($"{type.Name}.{name}");
        if (method == null) throw new ArgumentException($"Undefined target method: {Open.NameOf(type)} has no {name}");
        if (Open.IsSynthetic(method) && Open.GameHas(type, name) == null && !Open.IsInert(type))
            RefuseSlip(name, type.GetMethods(AccessTools.all).Select(each => each.Name), $"a method of {Open.NameOf(type)}");
        return Of(Open.IsSynthetic(method) && parameters != null ? Lengthened(type, name, parameters) ?? method : method);
    }

    /// The method that has since gained optional parameters. It is a gap too, since today's game may refuse the patch.
    static MethodInfo Lengthened(Type type, string name, Type[] parameters)
    {
        bool Fits(ParameterInfo[] has) => has.Take(parameters.Length).Select(each => each.ParameterType).SequenceEqual(parameters)
            && has.Skip(parameters.Length).All(each => each.HasDefaultValue);
        var fitting = type.GetMethods(AccessTools.all).Where(each => each.Name == name && Fits(each.GetParameters())).ToList();
        if (fitting is not [var only]) return null;
        if (Process.IsRunning && !PatchClass.IsOnlyLooking)
            Open.NoteGap($"{Open.NameOf(type)}.{name} without its optional parameters (the longer one was patched)");
        return only;
    }

    /// A name that we do not know may be one that we lack. If it is one slip of the keys from one that we know, it throws
    /// as in the game. That is a gap too, so that the mod is not blamed should the name be right after all.
    public static void RefuseSlip(string name, IEnumerable<string> known, string what)
    {
        if (name.Length < TellingNameLength || known.FirstOrDefault(each => IsSlip(name, each)) is not { } meant) return;
        if (Process.IsRunning && !PatchClass.IsOnlyLooking) Open.NoteGap($"{name} as {what} (a misspelling of {meant}?)");
        throw new ArgumentException($"{name} is not {what}; did you mean {meant}?");
    }

    static bool IsSlip(string written, string known)
    {
        if (written.Length != known.Length || written == known) return false;
        var differing = Enumerable.Range(0, known.Length).Where(index => written[index] != known[index]).ToArray();
        if (!differing.All(index => char.IsLower(written[index]) && char.IsLower(known[index])))
            return string.Equals(written, known, StringComparison.OrdinalIgnoreCase);
        return differing is [> 0]
            || differing is [var first, var second] && second == first + 1
            && (written[first], written[second]) == (known[second], known[first]);
    }
}
