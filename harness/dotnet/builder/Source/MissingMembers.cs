namespace Zdolab.Builder;

/// Rewrites `x.m_foo` as `x.OpenField<T>(...)`, and `x.Foo(a)` as `x.OpenCall<T>(..., a)`, where the facade lacks the member.
class MissingMembers(Problem problem, OpenTypes open)
{
    /// No such member; or one that is private, read-only, static, generic or a method, where the game's is not.
    static readonly string[] Errors =
    [
        "CS1061", "CS0117", "CS0103", "CS0122", "CS0200", "CS0191", "CS0198", "CS0272", "CS0154",
        "CS1656", "CS0120", "CS0176", "CS0308", "CS0305", "CS1955", "CS0119", "CS0428",
    ];

    readonly SemanticModel model = problem.Model;
    readonly MemberTypes types = new(problem, open);
    readonly Arguments arguments = new(problem);

    public Edit Mend()
    {
        if (!Errors.Contains(problem.Id) || Source.LastName(problem.Node) is not { Parent: not NameColonSyntax } name)
            return null;
        if (name.Parent is AssignmentExpressionSyntax entry && entry.Left == name
            && entry.Parent.IsKind(SyntaxKind.ObjectInitializerExpression))
            return new Creations(problem, open).MoveOutOfInitializer(entry);
        return (problem.Id == "CS0176" ? ThroughItsType(name) : null) ?? Open(name);
    }

    /// Source for an older game names an instance, as in `ZoneSystem.instance.GetZone(p)`, where the member is now static.
    Edit ThroughItsType(SimpleNameSyntax name)
    {
        if (Source.AccessOf(name) is not MemberAccessExpressionSyntax { Expression: var receiver }) return null;
        var hasNoEffect = receiver.DescendantNodesAndSelf()
            .All(each => each is SimpleNameSyntax or MemberAccessExpressionSyntax or ThisExpressionSyntax);
        var type = problem.TypeOf(receiver);
        return hasNoEffect && open.IsOurs(type) ? problem.NewEdit().Replace(receiver, Source.NameOf(type)) : null;
    }

    /// `overload` is a method of the same name that the facade does have.
    public Edit Open(SimpleNameSyntax name, IMethodSymbol overload = null)
    {
        var access = Source.AccessOf(name);
        var receiver = Source.Receiver(access);
        var receiverType = receiver != null ? Source.WithoutNullable(problem.TypeOf(receiver))
            : overload is { IsStatic: true } ? overload.ContainingType
            : model.GetEnclosingSymbol(name.SpanStart)?.ContainingType;
        var owner = overload == null ? OwnerOf(name, receiverType)
            : overload.ReducedFrom == null ? open.OurPartOf(receiverType) ?? overload.ContainingType
            : overload.ContainingType;
        if (owner == null) return null;

        var edit = problem.NewEdit();
        if (Source.NameOfAround(name) is { } nameOf)
            return edit.Replace(nameOf, Source.Quoted(nameOf.ArgumentList.CloseParenToken.GetPreviousToken().ValueText));

        var member = name.Identifier.ValueText;
        var title = $"{OpenTypes.Title(owner)}.{member}";
        // A dropped local, or a field of a wrongly guessed type: the gap was noted where that happened.
        var isEcho = problem.FollowsRepair && !open.IsOurs(owner) && (receiver == null || Source.CallOf(access) == null);
        var reach = isEcho ? Reach.Inert : open.ReachOf(owner);
        if (!isEcho && !Source.IsUnknown(owner)) edit.Note(reach, title, name);

        var isStatic = receiver != null
            ? model.GetSymbolInfo(receiver).Symbol is ITypeSymbol
            : overload is { IsStatic: true } || !CanUseThis(name);
        if (isStatic && owner.TypeKind == TypeKind.Enum)
            return edit.Replace(access, Source.EnumValue(Source.NameOf(owner), member));
        if (Source.NeedsConstant(access)) return edit.Replace(access, types.ConstantFor(access, member));

        var isSingleton = isStatic && member is "instance" or "Instance" or "m_instance" or "s_instance";
        var result = overload is { IsGenericMethod: false } ? overload.ReturnType : isSingleton ? owner : null;
        var self = isStatic ? $"typeof({Source.NameOf(receiverType)})." : receiver is null or BaseExpressionSyntax
            ? "this." : null;
        return RewriteChain(edit, name, self, result, title, reach);
    }

    /// What follows a value of unknown type is unknown too, and need not wait for another round.
    Edit RewriteChain(Edit edit, SimpleNameSyntax name, string self, ITypeSymbol known, string title, Reach reach)
    {
        var access = Source.AccessOf(name);
        ExpressionSyntax whole = Source.CallOf(access) ?? access;
        var type = Source.IsNameable(known) ? known : types.Guess(name, title, whole);
        Rewrite(edit, name, self, Source.NameOf(type), Source.Naming(title, reach));
        return type == null && whole.Parent is MemberAccessExpressionSyntax next
            ? RewriteChain(edit, next.Name, null, null, next.Name.Identifier.ValueText, Reach.Inert)
            : edit;
    }

    /// `self` replaces whatever stands before the name, if it is given.
    void Rewrite(Edit edit, SimpleNameSyntax name, string self, string type, string naming)
    {
        var access = Source.AccessOf(name);
        var start = self == null ? name.SpanStart : access.SpanStart;
        if (Source.CallOf(access) is { } call)
        {
            arguments.PassOn(edit, start, $"{self}OpenCall<{type}>({naming}", call.ArgumentList);
            return;
        }
        var field = $"{self}OpenField<{type}>({naming})";
        if (access.Parent is AssignmentExpressionSyntax assignment && assignment.Left == access
            && !arguments.CanBeObject(assignment.Right))
            edit.Replace(TextSpan.FromBounds(start, assignment.Span.End), field + " = null");
        else edit.Replace(TextSpan.FromBounds(start, access.Span.End), field);
    }

    /// The type that the member is said to be missing from, or null if the error is the mod's own.
    ITypeSymbol OwnerOf(SimpleNameSyntax name, ITypeSymbol receiver)
    {
        var ours = open.OurPartOf(receiver);
        var access = Source.AccessOf(name);
        if (access == name)
        {
            // In a plugin or a plain script, a bare name that nothing declares is a typo.
            var inherited = ours?.Name is "MonoBehaviour" or "BaseUnityPlugin" ? null : ours;
            return inherited ?? StaticImport(name) ?? (problem.FollowsRepair ? receiver : null);
        }
        // The game and its libraries add extension methods to .NET's own types.
        var isDotnets = receiver is IArrayTypeSymbol || receiver?.ContainingNamespace?.ToString().StartsWith("System") == true;
        var mayBeExtension = problem.Id == "CS1061" && Source.CallOf(access) != null && isDotnets;
        return ours ?? (mayBeExtension || problem.FollowsRepair ? receiver : null);
    }

    ITypeSymbol StaticImport(SimpleNameSyntax name) => name.Ancestors()
        .SelectMany(each => each.ChildNodes().OfType<UsingDirectiveSyntax>())
        .Where(each => each.StaticKeyword.IsKind(SyntaxKind.StaticKeyword))
        .Select(each => problem.TypeOf(each.NamespaceOrType))
        .FirstOrDefault(open.IsOurs);

    static bool CanUseThis(SyntaxNode node) =>
        node.FirstAncestorOrSelf<ConstructorInitializerSyntax>() == null
        && node.FirstAncestorOrSelf<MemberDeclarationSyntax>() is { } member
        && member is BaseMethodDeclarationSyntax or PropertyDeclarationSyntax { Initializer: null }
        && !member.Modifiers.Any(SyntaxKind.StaticKeyword);
}
