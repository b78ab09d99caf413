using System.Text.RegularExpressions;

namespace Zdolab.Builder;

enum Effect { None, OnAField, Lasting }

/// What an instruction can change outside its method's arguments and locals. In doubt it is `Lasting`.
///
/// Taking an address counts as the write. So writes through one need no care, here or in the methods that are given it.
class Quietness(Facade facade)
{
    /// Of .NET itself, by `Type.Member`. Those that take an interface, a delegate or an `object` are refused apart from this.
    static readonly Regex Pure = new(
        @"^System\.((Math|MathF|Boolean|Char|S?Byte|U?Int\d+|Single|Double|String|TimeSpan|Nullable`1|ValueTuple`\d)\.|"
        + @"DateTime\.(op_|Add|get_(Ticks|Year|Month|Day|Hour|Minute|Second)$)|(Object|\w*Exception)\.\.ctor|"
        + @"Type\.(GetTypeFromHandle|op_)|"
        + @"Collections\.Generic\.(KeyValuePair`2\.|(List|Queue|Stack|HashSet|Dictionary)`\d(\+\w+)*\."
        + @"(get_(Count|Item|Keys|Values|Current)|GetEnumerator|MoveNext|Dispose|Contains(Key)?|TryGetValue|Peek)$))");

    static readonly Regex PureOnObjects = new(@"^System\.(Object\.(ReferenceEquals|GetType)|Enum\.HasFlag|Array\.Empty)$");

    readonly Dictionary<MethodBase, bool> known = [];
    readonly HashSet<MethodBase> presumed = [];
    readonly MethodInfo stop = facade.Method("Ahead.Stop");
    readonly Dictionary<Module, Image> images = [];

    public Effect EffectOf(Body body, int index, Tokens tokens)
    {
        var instruction = body.Instructions[index];
        switch (instruction.Code)
        {
            case ILOpCode.Call or ILOpCode.Callvirt or ILOpCode.Newobj:
                var exact = body.StartOf(index) is { Code: ILOpCode.Constrained } prefix ? tokens[prefix] as Type : null;
                return tokens[instruction] is MethodBase method && IsQuiet(method, exact) ? Effect.None : Effect.Lasting;
            case ILOpCode.Ldfld or ILOpCode.Ldsfld or ILOpCode.Stfld or ILOpCode.Stsfld or ILOpCode.Ldflda or ILOpCode.Ldsflda:
                if (tokens[instruction] is not FieldInfo field || Survey.Try(() => field.FieldType) is not { IsPointer: false })
                    return Effect.Lasting;
                if (instruction.Code is ILOpCode.Ldfld or ILOpCode.Ldsfld || !field.IsStatic && field.DeclaringType.IsValueType)
                    return Effect.None;
                return field.DeclaringType.IsGenericType
                    || field is { IsStatic: true, IsInitOnly: true, Module.Assembly.IsCollectible: false }
                    ? Effect.Lasting : Effect.OnAField;
            case >= ILOpCode.Stelem_i and <= ILOpCode.Stelem_ref or ILOpCode.Stelem or ILOpCode.Ldelema or ILOpCode.Unbox:
            case ILOpCode.Conv_i or ILOpCode.Conv_u or ILOpCode.Calli or ILOpCode.Jmp or ILOpCode.Cpblk or ILOpCode.Initblk:
                return Effect.Lasting;
            default:
                return Effect.None;
        }
    }

    /// `exact` is the type that a `constrained.` call is made on.
    bool IsQuiet(MethodBase method, Type exact)
    {
        var owner = method.DeclaringType;
        if (owner == null || owner.IsArray) return false;
        if (owner.IsSubclassOf(typeof(Delegate))) return method.IsConstructor;
        // A mod's own methods have probes of their own.
        if (owner.Assembly.IsCollectible) return !owner.IsInterface && (method.IsAbstract || HasCode(method));
        if (facade.Owns(owner)) return facade.Overrides(method).All(IsQuietItself);
        if (exact is { IsValueType: true, Assembly.IsCollectible: false })
            return exact.IsEnum ? method.Name == "ToString" : Pure.IsMatch(NameOf(exact, method)) && method.Name == "Dispose";
        var name = NameOf(owner, method);
        return PureOnObjects.IsMatch(name) || Pure.IsMatch(name) && method.Name is not ("CopyTo" or "Intern")
            && method.GetParameters().All(each => !CouldRunCode(each.ParameterType));
    }

    static bool HasCode(MethodBase method) => !method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)
        && (method.MethodImplementationFlags & (MethodImplAttributes.CodeTypeMask | MethodImplAttributes.InternalCall)) == 0;

    static bool CouldRunCode(Type type) => type.HasElementType ? CouldRunCode(type.GetElementType())
        : type == typeof(object) || type.IsInterface || type.IsSubclassOf(typeof(Delegate));

    static string NameOf(Type type, MethodBase method) =>
        $"{(type.IsGenericType ? type.GetGenericTypeDefinition() : type).FullName}.{method.Name}";

    /// For a method of the facade. One that is bound goes to the bridge, which knows about trials.
    bool IsQuietItself(MethodBase method)
    {
        if (method.IsAbstract || Facade.Has(method, "Quiet") || Facade.Has(method.DeclaringType, "Quiet")) return true;
        if (Facade.Has(method, "Bound")) return method is MethodInfo { ReturnType.Name: not "Void" } || method.Name.StartsWith("set_");
        method = method.Module.ResolveMethod(method.MetadataToken);
        if (known.TryGetValue(method, out var isQuiet)) return isQuiet;
        // Methods that call each other are taken to be quiet until the first of them is found not to be.
        var isFirst = presumed.Count == 0;
        if (!presumed.Add(method)) return true;
        isQuiet = HasCode(method) && HasQuietBody(method);
        if (!isQuiet) known[method] = false;
        if (!isFirst) return isQuiet;
        foreach (var each in presumed.Where(_ => isQuiet)) known[each] = true;
        presumed.Clear();
        return isQuiet;
    }

    /// Anything may follow a call of `Ahead.Stop`.
    bool HasQuietBody(MethodBase method)
    {
        if (!images.TryGetValue(method.Module, out var image))
            images[method.Module] = image = new Image(File.ReadAllBytes(method.Module.Assembly.Location), null);
        var (body, tokens) = (new Body(image, MetadataTokens.MethodDefinitionHandle(method.MetadataToken)), new Tokens(method));
        var reached = new HashSet<int>();
        var pending = new Stack<int>([0, .. body.Handlers.Select(each => body.Instructions.IndexOf(each))]);
        while (pending.TryPop(out var index))
        {
            var each = body.Instructions.ElementAtOrDefault(index);
            if (each == null || !reached.Add(index) || each.IsCall && stop.Equals(tokens[each])) continue;
            if (EffectOf(body, index, tokens) != Effect.None) return false;
            foreach (var target in each.Targets) pending.Push(body.Instructions.IndexOf(target));
            if (each.GoesOn) pending.Push(index + 1);
        }
        return true;
    }
}
