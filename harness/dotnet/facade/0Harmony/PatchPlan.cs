using HarmonyLib;

namespace Zdolab.Patching;

/// One patch method and its target, and whether the emulator can honour it.
sealed class PatchPlan(string kind, HarmonyMethod info, MethodBase target)
{
    public readonly string Kind = kind;
    public readonly HarmonyMethod Info = info;
    public readonly MethodBase Target = target;
    public readonly PatchPointAttribute Point = target?.GetCustomAttribute<PatchPointAttribute>();

    public static PatchPlan Declared(string kind, HarmonyMethod info)
    {
        var (type, name) = (info.declaringType, info.methodName);
        var candidates = type == null || name == null ? [] : type.GetMember(info.methodType switch
        {
            MethodType.Getter => "get_" + name,
            MethodType.Setter => "set_" + name,
            MethodType.Enumerator or MethodType.Async => "MoveNext",
            _ => name,
        }, MemberTypes.Method, AccessTools.all).Cast<MethodBase>();
        return new(kind, info, candidates
            .Where(each => info.argumentTypes?.SequenceEqual(each.GetParameters().Select(parameter => parameter.ParameterType)) ?? true)
            .OrderBy(each => !each.IsDefined(typeof(PatchPointAttribute))).FirstOrDefault());
    }

    Type Owner => Target?.DeclaringType ?? Info.declaringType;

    public string Title => Owner == null ? Info.methodName ?? "a method that the mod looked for and did not find"
        : $"{Owner.GetCustomAttribute<MissingAttribute>()?.Name ?? Owner.Name}.{Target?.Name ?? Info.methodName ?? Info.methodType.ToString()}";

    public bool IsInert => Owner?.IsDefined(typeof(InertAttribute), false) == true || Target?.IsDefined(typeof(InertAttribute)) == true;

    /// Why the patch cannot run, or null.
    public string Obstacle =>
        Kind is "transpiler" or "reverse patch" ? $"a {Kind} needs the game's IL"
        : Point == null ? $"its {Kind} never runs"
        : Info.method.GetParameters().Skip(PassesResult ? 1 : 0).FirstOrDefault(each => !CanSupply(each)) is { } parameter
            ? $"its {Kind} never runs: it asks for {parameter.Name}"
        : null;

    public bool PassesResult => Kind == "postfix" && Info.method.ReturnType != typeof(void);

    bool CanSupply(ParameterInfo parameter) => parameter.Name switch
    {
        "__instance" or "__state" or "__originalMethod" or "__runOriginal" or "__exception" => true,
        "__result" => ((MethodInfo)Target).ReturnType != typeof(void),
        "__args" => !Point.Positions.Contains(-1),
        ['_', '_', '_', .. var field] => AccessTools.Field(Target.DeclaringType, field) != null,
        _ => IndexOf(parameter) is >= 0 and var index && Point.Positions[index] >= 0,
    };

    /// Which of the target's parameters a patch's parameter stands for, or -1.
    public int IndexOf(ParameterInfo parameter)
    {
        var alias = parameter.GetCustomAttribute<HarmonyArgument>();
        var index = alias?.Index >= 0 ? alias.Index
            : parameter.Name.StartsWith("__") && int.TryParse(parameter.Name[2..], out var number) ? number
            : Array.FindIndex(Target.GetParameters(), each => each.Name == (alias?.OriginalName ?? parameter.Name));
        return index < Point.Positions.Length ? index : -1;
    }

    /// What is declared in attributes is in the coverage report already; what code asks for is told now.
    public bool Apply(string owner, bool isFromCode)
    {
        if (Obstacle is not { } obstacle) return BoundPatch.Attach(this, owner);
        if (isFromCode && !IsInert) Emulator.NoteGap($"a patch on {Title} ({obstacle})");
        return false;
    }
}
