namespace Zdolab.Builder;

/// Mends a mod's classes where they build on a class, an interface or an attribute that the facade has only in part.
class Declarations(Problem problem, OpenTypes open)
{
    readonly SemanticModel model = problem.Model;

    public static Edit Ignore(Edit edit, AttributeSyntax attribute) =>
        edit.Replace(attribute, "global::Zdolab.Ignored")
            .Note("inert", $"[{attribute.Name}]", attribute, "the attribute is ignored");

    public Edit Mend() => problem.Id switch
    {
        "CS0115" or "CS0505" or "CS0506" or "CS0507" or "CS0508" or "CS0544" or "CS0546" or "CS1715" => Override(),
        "CS0539" => ExplicitImplementation(),
        "CS0535" or "CS0738" or "CS1721" or "CS0527" => BaseType(),
        "CS1729" or "CS7036" or "CS1503" or "CS1739" => BaseConstructor(),
        "CS0165" => UnassignedLocal(),
        _ => null,
    };

    Edit Override()
    {
        var member = problem.Node.FirstAncestorOrSelf<MemberDeclarationSyntax>();
        if (model.GetDeclaredSymbol(member) is not { } symbol || open.OurPartOf(symbol.ContainingType) is not { } parent)
            return null;
        var title = $"{OpenTypes.Title(parent)}.{symbol.Name}";
        var edit = problem.NewEdit().Note(open.ReachOf(parent), title, member, "the override is never called");
        // The mod's own subclasses may override it in turn.
        var instead = symbol.ContainingType.IsSealed || symbol.IsAbstract ? "" : "virtual";
        foreach (var word in member.Modifiers.Where(each => each.Text is "override" or "sealed"))
            edit.Replace(word.Span, word.Text == "override" ? instead : "");
        return edit;
    }

    Edit ExplicitImplementation()
    {
        var specifier = problem.Node.ChildNodes().OfType<ExplicitInterfaceSpecifierSyntax>().FirstOrDefault();
        return open.IsOurs(problem.TypeOf(specifier?.Name)) ? problem.NewEdit().Replace(specifier, "Unused") : null;
    }

    Edit BaseType()
    {
        var entry = problem.Node.FirstAncestorOrSelf<BaseTypeSyntax>();
        if (problem.TypeOf(entry?.Type) is not { } type || !open.IsOurs(type)) return null;
        var list = (BaseListSyntax)entry.Parent;
        var edit = problem.NewEdit()
            .Note(open.ReachOf(type), OpenTypes.Title(type), entry, "it is left out of the class's bases");
        return list.Types.Count == 1 ? edit.Replace(list, "") : edit.Remove(entry);
    }

    Edit BaseConstructor()
    {
        var call = problem.Node.AncestorsAndSelf()
            .TakeWhile(each => each == problem.Node || each is not InvocationExpressionSyntax)
            .FirstOrDefault(each => each.Kind() is SyntaxKind.BaseConstructorInitializer
            or SyntaxKind.PrimaryConstructorBaseType);
        if (call == null) return null;
        var parent = model.GetDeclaredSymbol(call.FirstAncestorOrSelf<TypeDeclarationSyntax>()).BaseType;
        if (!open.IsOurs(parent) || !Source.HasPlainConstructor(parent)) return null;
        return problem.NewEdit().Replace(call.ChildNodes().OfType<ArgumentListSyntax>().First(), "()")
            .Note(open.ReachOf(parent), $"new {OpenTypes.Title(parent)}", call, "its arguments are ignored");
    }

    /// Its assignment was in something that has been dropped.
    Edit UnassignedLocal()
    {
        var declaration = model.GetSymbolInfo(problem.Node).Symbol?.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax();
        return problem.FollowsRepair && declaration is VariableDeclaratorSyntax { Initializer: null }
            ? problem.NewEdit().Insert(declaration.Span.End, " = default")
            : null;
    }
}
