namespace Zdolab.Builder;

/// Judges what an undeclared name is from all the ways in which the source uses it.
class TypeUses(CSharpCompilation compilation)
{
    static readonly string[] EnumMethods = ["ToString", "HasFlag", "Equals", "GetHashCode", "CompareTo"];

    readonly Lazy<ILookup<string, SimpleNameSyntax>> uses = new(() => compilation.SyntaxTrees
        .SelectMany(tree => tree.GetRoot().DescendantNodes().OfType<SimpleNameSyntax>())
        .ToLookup(each => each.Identifier.ValueText));

    /// The name with whatever qualifies it.
    public static SyntaxNode WholeOf(SimpleNameSyntax name) => name.Parent switch
    {
        QualifiedNameSyntax qualified when qualified.Right == name => qualified,
        AliasQualifiedNameSyntax alias => alias,
        _ => Source.AccessOf(name),
    };

    /// In an expression, a name could as well be a static field or a property.
    public bool IsType(SyntaxNode whole, string name, bool isMember)
    {
        if (whole.Parent is ArgumentSyntax && Source.NameOfAround(whole) != null) return !isMember;
        if (!isMember && (whole.Parent is ConstantPatternSyntax || whole.Parent.IsKind(SyntaxKind.IsExpression))) return true;
        if (MemberAfter(whole) is not { } next) return false;
        return !isMember || uses.Value[name].Any(IsInTypePosition)
            || name != "Instance" && IsCapital(next) && MayBeEnumValue(next);
    }

    /// "interface", "enum" or "class".
    public string KindOf(string name, bool isNested)
    {
        // In a pattern's property, or after a dot, the same word is likelier to be some member.
        var all = uses.Value[name]
            .Where(each => Source.NameOfAround(each) == null && each.FirstAncestorOrSelf<BaseExpressionColonSyntax>() == null)
            .Where(each => isNested || Source.AccessOf(each) == each).ToList();
        var wholes = all.ConvertAll(WholeOf);
        if (name is ['I', >= 'A' and <= 'Z', >= 'a' and <= 'z', ..] || wholes.Exists(IsSecondBase)) return "interface";

        var members = wholes.Select(MemberAfter).Where(each => each != null).ToList();
        var isPatched = members.Count == 0
            && wholes.Exists(each => each.Parent is TypeOfExpressionSyntax { Parent: AttributeArgumentSyntax });
        if (isPatched || wholes.Exists(MustBeClass) || !members.TrueForAll(MayBeEnumValue)) return "class";
        if (wholes.Exists(IsHandedToEnum)) return "enum";
        if (name.EndsWith("Type") && wholes.Exists(each => each.Parent is CastExpressionSyntax)) return "enum";

        // With no variable of the type, `Name.Value` may as well be a static class's property.
        var values = members.FindAll(IsCapital);
        return values.Count > 0 && (isNested || all.Exists(IsInTypePosition) || values.Exists(Source.NeedsConstant))
            ? "enum" : "class";
    }

    static SimpleNameSyntax MemberAfter(SyntaxNode whole) =>
        whole.Parent is MemberAccessExpressionSyntax access && access.Expression == whole ? access.Name : null;

    static bool IsCapital(SimpleNameSyntax name) => char.IsUpper(name.Identifier.ValueText[0]);

    static bool IsInTypePosition(SimpleNameSyntax name) =>
        SyntaxFacts.IsInTypeOnlyContext(name) && WholeOf(name).Parent is not QualifiedNameSyntax;

    static bool IsSecondBase(SyntaxNode type) =>
        type.Parent is BaseTypeSyntax { Parent: BaseListSyntax list } entry && list.Types[0] != entry;

    static bool MustBeClass(SyntaxNode type) => type.Parent is BaseTypeSyntax or ObjectCreationExpressionSyntax
        || type.Parent?.Parent is GenericNameSyntax generic && generic.Identifier.ValueText.Contains("Component");

    /// As in `Enum.Parse(typeof(Name), text)`.
    static bool IsHandedToEnum(SyntaxNode type) =>
        type.Parent is TypeOfExpressionSyntax or TypeArgumentListSyntax or DeclarationExpressionSyntax
        && type.FirstAncestorOrSelf<InvocationExpressionSyntax>()?.Expression is MemberAccessExpressionSyntax call
        && Source.LastName(call.Expression)?.ToString() == "Enum";

    static bool MayBeEnumValue(SimpleNameSyntax name)
    {
        if (name.Identifier.ValueText is ['m' or 's', '_', ..] or "instance" or "Instance") return false;
        var access = Source.AccessOf(name);
        if (Source.CallOf(access) != null || access.Parent is AssignmentExpressionSyntax assignment && assignment.Left == access)
            return false;
        return MemberAfter(access) is not { } next || EnumMethods.Contains(next.Identifier.ValueText);
    }
}
