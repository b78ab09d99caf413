namespace Zdolab.Builder;

/// Gives each type that the source names, and nothing declares, a stand-in. Its kind is judged from how it is used.
class MissingTypes(CSharpCompilation compilation, OpenTypes open, StandIns standIns)
{
    static readonly string[] EnumMethods = ["ToString", "HasFlag", "Equals", "GetHashCode", "CompareTo"];

    readonly Lazy<ILookup<string, SimpleNameSyntax>> uses = new(() => compilation.SyntaxTrees
        .SelectMany(tree => tree.GetRoot().DescendantNodes().OfType<SimpleNameSyntax>()).ToLookup(each => each.Identifier.ValueText));
    readonly HashSet<string> missingNamespaces = [];

    /// Null if the error is not about a missing type. The edit is empty where a new stand-in is all that it takes.
    public Edit Supply(Problem problem)
    {
        var isMember = problem.Id == "CS0117";
        if (!isMember && problem.Id is not ("CS0246" or "CS0234" or "CS0426" or "CS0103" or "CS0400" or "CS1069")) return null;
        if (Source.LastName(problem.Node) is not { } name) return null;
        if (name.FirstAncestorOrSelf<UsingDirectiveSyntax>() is { Alias: null, StaticKeyword.RawKind: 0 } directive)
        {
            missingNamespaces.Add(directive.Name.ToString());
            return problem.NewEdit().Replace(directive, "");
        }
        SyntaxNode whole = name.Parent is QualifiedNameSyntax qualified && qualified.Right == name ? qualified
            : name.Parent is AliasQualifiedNameSyntax alias ? alias
            : Source.AccessOf(name);
        var text = name.Identifier.ValueText;
        if (!char.IsUpper(text[0]) && problem.Id != "CS0426") return null;
        if (problem.Id is "CS0103" or "CS0117" && !IsTypeInExpression(whole, text, isMember)) return null;
        if (whole.AncestorsAndSelf().TakeWhile(each => each is NameSyntax).LastOrDefault()?.Parent is AttributeSyntax attribute)
            return Declarations.Ignore(problem.NewEdit(), attribute);

        // What is left of a name that begins with a missing namespace is tried again alone.
        var outer = whole.Parent is QualifiedNameSyntax or MemberAccessExpressionSyntax ? whole.Parent : null;
        if (outer != null && (problem.Id == "CS0234" && outer is QualifiedNameSyntax || IsNamespace(whole.ToString())))
            return problem.NewEdit().Replace(TextSpan.FromBounds(whole.SpanStart, Source.LastName(outer).SpanStart), "");

        var fullName = text + (name.Arity > 0 ? "`" + name.Arity : "");
        if (problem.Id is "CS0426" or "CS0117")
        {
            var container = problem.TypeOf((whole as QualifiedNameSyntax)?.Left ?? Source.Receiver((ExpressionSyntax)whole));
            if (open.OurPartOf(container) is not { } ours) return null;
            fullName = $"{OpenTypes.FullName(ours)}+{fullName}";
        }
        var standIn = standIns.Find(fullName) ?? standIns.For(fullName, KindOf(text, isNested: whole != name));
        var reference = $"global::{standIn.Namespace}{(standIn.Namespace == "" ? "" : ".")}{standIn.Name.Split('`')[0]}";
        return whole == name ? problem.NewEdit() : problem.NewEdit().Replace(TextSpan.FromBounds(whole.SpanStart, name.Identifier.Span.End), reference);
    }

    bool IsNamespace(string name) => missingNamespaces.Any(each => each == name || each.StartsWith(name + "."));

    static SimpleNameSyntax MemberAfter(SyntaxNode whole) =>
        whole.Parent is MemberAccessExpressionSyntax access && access.Expression == whole ? access.Name : null;

    /// In an expression, a name could as well be a static field or a property.
    bool IsTypeInExpression(SyntaxNode whole, string name, bool isMember)
    {
        if (whole.Parent is ArgumentSyntax && IsInNameOf(whole)) return !isMember;
        if (whole.Parent is ConstantPatternSyntax or BinaryExpressionSyntax { RawKind: (int)SyntaxKind.IsExpression } && !isMember) return true;
        return MemberAfter(whole) is { } next && (!isMember || uses.Value[name].Any(IsInTypePosition) || name != "Instance" && char.IsUpper(next.Identifier.ValueText[0]) && IsEnumValue(next));
    }

    static SyntaxNode WholeOf(SimpleNameSyntax name) =>
        name.Parent is QualifiedNameSyntax qualified && qualified.Right == name ? qualified : Source.AccessOf(name);

    static bool IsInTypePosition(SimpleNameSyntax name) => SyntaxFacts.IsInTypeOnlyContext(name) && WholeOf(name).Parent is not QualifiedNameSyntax;

    static bool IsEnumValue(SimpleNameSyntax name) =>
        name.Identifier.ValueText is not (['m' or 's', '_', ..] or "instance" or "Instance") && Source.AccessOf(name) is var access
        && Source.CallOf(access) == null && (MemberAfter(access) is not { } next || EnumMethods.Contains(next.Identifier.ValueText))
        && !(access.Parent is AssignmentExpressionSyntax assignment && assignment.Left == access);

    /// As in `Enum.Parse(typeof(Name), text)`.
    static bool IsHandedToEnum(SyntaxNode type) =>
        type.FirstAncestorOrSelf<InvocationExpressionSyntax>()?.Expression is MemberAccessExpressionSyntax call && Source.LastName(call.Expression)?.ToString() == "Enum"
        && type.Parent is TypeOfExpressionSyntax or TypeArgumentListSyntax or DeclarationExpressionSyntax;

    static bool IsInNameOf(SyntaxNode node) =>
        node.Ancestors().OfType<InvocationExpressionSyntax>().Any(each => each.Expression is IdentifierNameSyntax { Identifier.ValueText: "nameof" });

    string KindOf(string name, bool isNested)
    {
        // After a dot, the same word is likelier to be some property.
        var all = uses.Value[name].Where(each => !IsInNameOf(each) && each.FirstAncestorOrSelf<BaseExpressionColonSyntax>() == null
            && (isNested || Source.AccessOf(each) == each)).ToList();
        var wholes = all.ConvertAll(WholeOf);
        var bases = wholes.Select(each => each.Parent).OfType<BaseTypeSyntax>().ToList();
        if (name is ['I', >= 'A' and <= 'Z', >= 'a' and <= 'z', ..] || bases.Exists(each => ((BaseListSyntax)each.Parent).Types[0] != each)) return "interface";
        var members = wholes.Select(MemberAfter).Where(each => each != null).ToList();
        var isClass = bases.Count > 0 || wholes.Exists(each => each.Parent is ObjectCreationExpressionSyntax
            || each.Parent?.Parent is GenericNameSyntax generic && generic.Identifier.ValueText.Contains("Component")
            || each.Parent is TypeOfExpressionSyntax { Parent: AttributeArgumentSyntax } && members.Count == 0);
        if (isClass || !members.TrueForAll(IsEnumValue)) return "class";
        if (wholes.Exists(IsHandedToEnum)) return "enum";
        members.RemoveAll(each => !char.IsUpper(each.Identifier.ValueText[0]));
        var isCastFromNumber = wholes.Exists(each => each.Parent is CastExpressionSyntax) && name.EndsWith("Type");
        return isCastFromNumber || members.Count > 0 && (isNested || all.Exists(IsInTypePosition) || members.Exists(Source.NeedsConstant)) ? "enum" : "class";
    }
}
