namespace Zdolab.Builder;

/// Gives each type that the source names, and nothing declares, a stand-in.
class MissingTypes(CSharpCompilation compilation, OpenTypes open, StandIns standIns)
{
    const string NoSuchName = "CS0103", NoSuchMember = "CS0117", NoSuchNestedType = "CS0426", NotInNamespace = "CS0234";

    static readonly string[] Errors = [NoSuchName, NoSuchMember, NoSuchNestedType, NotInNamespace, "CS0246", "CS0400", "CS1069"];

    readonly TypeUses uses = new(compilation);
    readonly HashSet<string> missingNamespaces = [];
    readonly Lazy<string[]> imports = new(() => [.. compilation.SyntaxTrees
        .SelectMany(tree => tree.GetRoot().DescendantNodes(each => each is not TypeDeclarationSyntax))
        .OfType<UsingDirectiveSyntax>().Select(each => each.NamespaceOrType.ToString()).Distinct()]);

    /// Null if the error is not about a missing type. The edit is empty where a new stand-in is all that it takes.
    public Edit Supply(Problem problem)
    {
        if (!Errors.Contains(problem.Id) || Source.LastName(problem.Node) is not { } name) return null;
        var edit = problem.NewEdit();
        if (name.FirstAncestorOrSelf<UsingDirectiveSyntax>() is { Alias: null, StaticKeyword.RawKind: 0 } directive)
        {
            missingNamespaces.Add(directive.Name.ToString());
            return edit.Replace(directive, "");
        }

        var (whole, text) = (TypeUses.WholeOf(name), name.Identifier.ValueText);
        if (!char.IsUpper(text[0]) && problem.Id != NoSuchNestedType) return null;
        if (problem.Id is NoSuchName or NoSuchMember && !uses.IsType(whole, text, isMember: problem.Id == NoSuchMember))
            return null;
        if (whole.AncestorsAndSelf().TakeWhile(each => each is NameSyntax).LastOrDefault()?.Parent is AttributeSyntax attribute)
            return Declarations.Ignore(edit, attribute);

        // What is left of a name that begins with a missing namespace is tried again alone.
        var isNamespace = problem.Id == NotInNamespace && whole.Parent is QualifiedNameSyntax
            || IsMissingNamespace(whole.ToString());
        if (isNamespace && whole.Parent is QualifiedNameSyntax or MemberAccessExpressionSyntax)
            return edit.Replace(TextSpan.FromBounds(whole.SpanStart, Source.LastName(whole.Parent).SpanStart), "");

        var fullName = name.Arity > 0 ? $"{text}`{name.Arity}" : text;
        if (problem.Id is NoSuchNestedType or NoSuchMember)
        {
            var container = problem.TypeOf((whole as QualifiedNameSyntax)?.Left ?? Source.Receiver((ExpressionSyntax)whole));
            if (open.OurPartOf(container) is not { } ours) return null;
            fullName = $"{OpenTypes.FullName(ours)}+{fullName}";
        }
        // A stand-in outside any namespace would hide the real type from the files that import one of that name.
        var wouldHide = whole == name && IsImportedSomewhere(fullName);
        if (wouldHide) fullName = $"Lacking.{fullName}";
        var standIn = standIns.Find(fullName) ?? standIns.For(fullName, uses.KindOf(text, isNested: whole != name));
        if (whole == name && !wouldHide) return edit;
        return edit.Replace(TextSpan.FromBounds(whole.SpanStart, name.Identifier.Span.End),
            "global::" + standIn.FlatName.Split('`')[0]);
    }

    bool IsImportedSomewhere(string type) => imports.Value.Any(each => !compilation.GetTypesByMetadataName($"{each}.{type}").IsEmpty);

    bool IsMissingNamespace(string name) => missingNamespaces.Any(each => each == name || each.StartsWith(name + "."));
}
