namespace Zdolab.Builder;

/// Guesses the type of a member that the facade lacks.
class MemberTypes(Problem problem, OpenTypes open)
{
    static readonly string[] Getters = ["Get", "Add", "Find", "Load", "Create"];
    static readonly string[] Plurals = ["Components", "Objects", "All"];

    readonly Compilation compilation = problem.Model.Compilation;
    readonly ExpectedTypes expected = new(problem);

    /// The type that its name suggests, if that fits here, and else the one that its place asks for. Null if neither tells.
    public ITypeSymbol Guess(SimpleNameSyntax name, string title, ExpressionSyntax whole)
    {
        var wanted = expected.Of(whole);
        var hint = whole is InvocationExpressionSyntax ? OfMethod(name) : OfField(name.Identifier.ValueText, title);
        if (!Source.IsNameable(hint)) hint = null;
        if (wanted == null) return hint;
        if (whole.Parent is not AssignmentExpressionSyntax assignment || assignment.Left != whole)
            return hint != null && compilation.HasImplicitConversion(hint, wanted) ? hint : wanted;

        if (title.Contains('.') && wanted.SpecialType is SpecialType.System_Single or SpecialType.System_String)
            open.Assigned.TryAdd(title, wanted.SpecialType);
        // A whole number is often assigned to a float.
        return wanted.SpecialType == SpecialType.System_Int32 && hint?.SpecialType == SpecialType.System_Single ? hint : wanted;
    }

    ITypeSymbol OfMethod(SimpleNameSyntax name)
    {
        var method = name.Identifier.ValueText;
        if (method == "ToString") return compilation.GetSpecialType(SpecialType.System_String);
        if (name is not GenericNameSyntax { TypeArgumentList.Arguments: [var only] } || !Getters.Any(method.StartsWith))
            return null;
        var type = problem.TypeOf(only);
        return type != null && Plurals.Any(method.Contains) ? compilation.CreateArrayTypeSymbol(type) : type;
    }

    /// The game gives one name one type, as with `m_nview`, whichever class it is in.
    ITypeSymbol OfField(string field, string title)
    {
        if (open.Assigned.TryGetValue(title, out var assigned)) return compilation.GetSpecialType(assigned);
        var owners = field switch
        {
            "gameObject" or "transform" or "name" or "position" =>
                Source.Ancestry(compilation.GetTypeByMetadataName("UnityEngine.Transform")),
            ['m', '_', ..] => compilation.GetTypeByMetadataName("ZNet")?.ContainingAssembly.GlobalNamespace.GetTypeMembers()
                ?? [],
            _ => [],
        };
        var found = owners.SelectMany(each => each.GetMembers(field))
            .Select(each => (each as IFieldSymbol)?.Type ?? (each as IPropertySymbol)?.Type)
            .Distinct<ITypeSymbol>(SymbolEqualityComparer.Default).ToList();
        return found.Count == 1 ? found[0] : null;
    }

    public string ConstantFor(ExpressionSyntax access, string member) => expected.Of(access) switch
    {
        null or { SpecialType: SpecialType.System_String } => Source.Quoted(member),
        { SpecialType: SpecialType.System_Boolean } => "false",
        { IsValueType: true } type => Source.EnumValue(Source.NameOf(type), member),
        _ => "null",
    };
}
