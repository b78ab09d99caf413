namespace Zdolab.Builder;

/// Rewrites `x.m_foo` as `x.OpenField<T>(...)`, and `x.Foo(a)` as `x.OpenCall<T>(..., a)`, where the facade lacks the member.
class MissingMembers(Problem problem, OpenTypes open)
{
    readonly SemanticModel model = problem.Model;
    readonly ExpectedTypes expected = new(problem);

    public Edit Mend()
    {
        if (problem.Id is not ("CS1061" or "CS0117" or "CS0103" or "CS0122" or "CS0200" or "CS0191" or "CS0198" or "CS0272" or "CS0154"
            or "CS1955" or "CS0120" or "CS0176" or "CS0308" or "CS0305" or "CS0119" or "CS0428" or "CS1656")) return null;
        if (Source.LastName(problem.Node) is not { Parent: not NameColonSyntax } name) return null;
        return name.Parent is AssignmentExpressionSyntax { Parent: InitializerExpressionSyntax { RawKind: (int)SyntaxKind.ObjectInitializerExpression } } entry
            && entry.Left == name ? MoveOutOfInitializer(entry) : Open(name);
    }

    /// `overload` is a method of the same name that the facade does have.
    public Edit Open(SimpleNameSyntax name, IMethodSymbol overload = null)
    {
        var result = overload is { IsGenericMethod: false } ? overload.ReturnType : null;
        var access = Source.AccessOf(name);
        var (receiver, member) = (Source.Receiver(access), name.Identifier.ValueText);
        var receiverType = receiver == null ? model.GetEnclosingSymbol(name.SpanStart)?.ContainingType : Source.WithoutNullable(problem.TypeOf(receiver));
        if (receiver == null && overload is { IsStatic: true }) receiverType = overload.ContainingType;
        var owner = open.OurPartOf(overload?.ReducedFrom == null ? receiverType : null) ?? overload?.ContainingType;
        if (overload == null) owner = OwnerOf(name, receiverType);
        if (owner == null) return null;
        var edit = problem.NewEdit();
        if (name.Ancestors().OfType<InvocationExpressionSyntax>().FirstOrDefault(each => each.Expression.ToString() == "nameof") is { } nameOf)
            return edit.Replace(nameOf, Source.Quoted(nameOf.ArgumentList.CloseParenToken.GetPreviousToken().ValueText));

        var title = $"{OpenTypes.Title(owner)}.{member}";
        var reach = problem.FollowsRepair && !open.IsOurs(owner) && (receiver == null || Source.CallOf(access) == null) ? Reach.Inert : open.ReachOf(owner);
        if (open.IsOurs(owner) ? !Source.IsUnknown(owner) : reach != Reach.Inert) edit.Note(reach, title, name);
        var isStatic = receiver == null ? overload is { IsStatic: true } || !CanUseThis(name) : model.GetSymbolInfo(receiver).Symbol is ITypeSymbol;
        if (isStatic && owner.TypeKind == TypeKind.Enum) return edit.Replace(access, Source.EnumValue(Source.NameOf(owner), member));
        if (Source.NeedsConstant(access)) return edit.Replace(access, ConstantFor(access, member));

        if (isStatic && member is "instance" or "Instance" or "m_instance" or "s_instance" && Source.IsNameable(owner)) result ??= owner;
        var before = isStatic ? $"typeof({Source.NameOf(receiverType)})." : receiver is null or BaseExpressionSyntax ? "this." : null;
        // What follows a value of unknown type is unknown too, and need not wait for another round.
        while (true)
        {
            ExpressionSyntax whole = Source.CallOf(access) ?? access;
            result = Hinted(name, title, whole, result);
            Rewrite(edit, name, before, Source.NameOf(result), Source.Naming(title, reach));
            if (result != null || whole.Parent is not MemberAccessExpressionSyntax next) return edit;
            (access, name, before, reach) = (next, next.Name, null, Reach.Inert);
            title = name.Identifier.ValueText;
        }
    }

    /// The type that the member is said to be missing from, or null if the error is the mod's own.
    ITypeSymbol OwnerOf(SimpleNameSyntax name, ITypeSymbol receiver)
    {
        var ours = open.OurPartOf(receiver);
        if (Source.AccessOf(name) == name)
        {
            ours = ours?.Name is null or "MonoBehaviour" or "BaseUnityPlugin" ? null : ours;
            return ours ?? StaticImport(name) ?? (problem.FollowsRepair ? receiver : null);
        }
        // The game and its libraries add extension methods to .NET's own types.
        var mayBeExtension = problem.Id == "CS1061" && Source.CallOf(Source.AccessOf(name)) != null && receiver?.Locations.Any(each => each.IsInSource) == false
            && (receiver is IArrayTypeSymbol || receiver.ContainingNamespace?.ToString().StartsWith("System") == true);
        return ours ?? (mayBeExtension || problem.FollowsRepair ? receiver : null);
    }

    ITypeSymbol StaticImport(SimpleNameSyntax name) => name.Ancestors().SelectMany(each => each.ChildNodes().OfType<UsingDirectiveSyntax>())
        .Where(each => each.StaticKeyword.RawKind != 0).Select(each => problem.TypeOf(each.NamespaceOrType)).FirstOrDefault(open.IsOurs);

    bool CanUseThis(SyntaxNode node) => node.FirstAncestorOrSelf<ConstructorInitializerSyntax>() == null
        && model.GetSpeculativeTypeInfo(node.SpanStart, SyntaxFactory.ThisExpression(), SpeculativeBindingOption.BindAsExpression).Type is { TypeKind: TypeKind.Class }
        && node.FirstAncestorOrSelf<MemberDeclarationSyntax>() is (BaseMethodDeclarationSyntax or PropertyDeclarationSyntax { Initializer: null }) and var member
        && !member.Modifiers.Any(SyntaxKind.StaticKeyword);

    string ConstantFor(ExpressionSyntax access, string member) => expected.Of(access) switch
    {
        null or { SpecialType: SpecialType.System_String } => Source.Quoted(member),
        { SpecialType: SpecialType.System_Boolean } => "false",
        { IsValueType: true } type => Source.EnumValue(Source.NameOf(type), member),
        _ => "null",
    };

    /// The type that such a member has elsewhere in Unity or the game, if it fits here, and else the one that its place asks for.
    ITypeSymbol Hinted(SimpleNameSyntax name, string title, ExpressionSyntax whole, ITypeSymbol known)
    {
        if (Source.IsNameable(known)) return known;
        var (member, wanted) = (name.Identifier.ValueText, expected.Of(whole));
        var hint = name is GenericNameSyntax { TypeArgumentList.Arguments: [var argument] } && whole is InvocationExpressionSyntax
            ? ResultOfGeneric(member, problem.TypeOf(argument))
            : member == "ToString" ? model.Compilation.GetSpecialType(SpecialType.System_String)
            : whole is InvocationExpressionSyntax ? null
            : open.Assigned.TryGetValue(title, out var assigned) ? model.Compilation.GetSpecialType(assigned)
            : TypeOfNamesake(member);
        var isAssigned = whole.Parent is AssignmentExpressionSyntax assignment && assignment.Left == whole;
        if (isAssigned && title.Contains('.') && wanted?.SpecialType is SpecialType.System_Single or SpecialType.System_String)
            open.Assigned.TryAdd(title, wanted.SpecialType);
        if (isAssigned && wanted?.SpecialType == SpecialType.System_Int32) return hint is { SpecialType: SpecialType.System_Single } ? hint : wanted;
        return Source.IsNameable(hint) && (wanted == null || !isAssigned && model.Compilation.HasImplicitConversion(hint, wanted)) ? hint : wanted;
    }

    ITypeSymbol ResultOfGeneric(string method, ITypeSymbol argument) =>
        argument == null || !(method.StartsWith("Get") || method.StartsWith("Add") || method.StartsWith("Find") || method.StartsWith("Load") || method.StartsWith("Create")) ? null
        : method.Contains("Components") || method.Contains("Objects") || method.Contains("All") ? model.Compilation.CreateArrayTypeSymbol(argument)
        : argument;

    ITypeSymbol TypeOfNamesake(string member)
    {
        var types = member switch
        {
            "gameObject" or "transform" or "name" or "position" => Source.Ancestry(model.Compilation.GetTypeByMetadataName("UnityEngine.Transform")),
            ['m', '_', ..] => model.Compilation.GetTypeByMetadataName("ZNet")?.ContainingAssembly.GlobalNamespace.GetTypeMembers() ?? [],
            _ => [],
        };
        var found = types.SelectMany(each => each.GetMembers(member)).Select(each => (each as IFieldSymbol)?.Type ?? (each as IPropertySymbol)?.Type)
            .Distinct<ITypeSymbol>(SymbolEqualityComparer.Default).ToList();
        return found.Count == 1 ? found[0] : null;
    }

    void Rewrite(Edit edit, SimpleNameSyntax name, string before, string type, string naming)
    {
        var access = Source.AccessOf(name);
        var start = before == null ? name.SpanStart : access.SpanStart;
        if (Source.CallOf(access) is { } call)
        {
            edit.Replace(TextSpan.FromBounds(start, call.ArgumentList.OpenParenToken.Span.End),
                $"{before}OpenCall<{type}>({naming}{(call.ArgumentList.Arguments.Count > 0 ? ", " : "")}");
            PassAsObjects(edit, call.ArgumentList);
            return;
        }
        var field = $"{before}OpenField<{type}>({naming})";
        if (access.Parent is AssignmentExpressionSyntax assignment && assignment.Left == access && !CanBeObject(assignment.Right))
            edit.Replace(TextSpan.FromBounds(start, assignment.Span.End), assignment.IsKind(SyntaxKind.SimpleAssignmentExpression) ? field + " = null" : field + ".GetHashCode()");
        else edit.Replace(TextSpan.FromBounds(start, access.Span.End), field);
    }

    /// Lambdas and the like take their type from the member, so they are dropped. Nothing would have called them.
    bool CanBeObject(ExpressionSyntax value) =>
        value is not (AnonymousFunctionExpressionSyntax or ImplicitObjectCreationExpressionSyntax or CollectionExpressionSyntax or InitializerExpressionSyntax)
        && !value.IsKind(SyntaxKind.DefaultLiteralExpression) && (value is InvocationExpressionSyntax or BaseObjectCreationExpressionSyntax || model.GetMemberGroup(value).IsEmpty);

    void PassAsObjects(Edit edit, ArgumentListSyntax list)
    {
        foreach (var argument in list.Arguments)
        {
            var value = argument.Expression;
            if (!CanBeObject(value) || value.ToString() is "_" or "var _") edit.Replace(argument, "null");
            else if (argument.RefKindKeyword.IsKind(SyntaxKind.OutKeyword))
                edit.Replace(argument, $"global::Zdolab.Open.Out{(value is DeclarationExpressionSyntax { Type.IsVar: true } ? $"<{Source.Unknown}>" : "")}(out {OnOneLine(value)})");
            else if (argument.SpanStart < value.SpanStart) edit.Replace(TextSpan.FromBounds(argument.SpanStart, value.SpanStart), "");
        }
    }

    static string OnOneLine(SyntaxNode node)
    {
        var text = string.Concat(node.DescendantTokens().Select(each => each.Text + (each.HasTrailingTrivia || each.GetNextToken().HasLeadingTrivia ? " " : "")));
        return text.Contains('\n') ? "null" : text;
    }

    /// `new X { foo = 1 }` becomes `new X { }.OpenSet("X.foo", 1)`, along with its other missing members.
    Edit MoveOutOfInitializer(AssignmentExpressionSyntax first)
    {
        var initializer = (InitializerExpressionSyntax)first.Parent;
        var type = problem.TypeOf(initializer.Parent as BaseObjectCreationExpressionSyntax ?? (initializer.Parent as AssignmentExpressionSyntax)?.Left);
        if (open.OurPartOf(type) is not { } owner) return null;
        var (edit, reach, sets) = (problem.NewEdit(), open.ReachOf(owner), "");
        foreach (var entry in initializer.Expressions.OfType<AssignmentExpressionSyntax>())
        {
            if (entry != first && (entry.Left is not SimpleNameSyntax || model.GetSymbolInfo(entry.Left).Symbol != null)) continue;
            var title = $"{OpenTypes.Title(owner)}.{entry.Left}";
            var comma = entry.GetLastToken().GetNextToken();
            edit.Note(reach, title, entry).Replace(TextSpan.FromBounds(entry.SpanStart, comma.IsKind(SyntaxKind.CommaToken) ? comma.Span.End : entry.Span.End), "");
            sets += $".OpenSet({Source.Naming(title, reach)}, {(CanBeObject(entry.Right) ? OnOneLine(entry.Right) : "null")})";
        }
        if (initializer.Parent is ImplicitObjectCreationExpressionSyntax untyped) edit.Replace(untyped.NewKeyword.Span, "new " + Source.NameOf(type));
        return initializer.Parent is BaseObjectCreationExpressionSyntax ? edit.Replace(initializer.CloseBraceToken.Span, "}" + sets) : edit;
    }

    /// For a constructor that the facade lacks.
    public Edit OpenConstructor(BaseObjectCreationExpressionSyntax creation, INamedTypeSymbol type)
    {
        var (title, reach) = ($"new {OpenTypes.Title(type)}", open.ReachOf(type));
        var edit = problem.NewEdit().Note(reach, title, creation);
        var list = creation.ArgumentList;
        if (creation.Initializer != null && list?.Arguments.Count > 0 && reach == Reach.Inert && type.InstanceConstructors.Any(each => each.Parameters.IsEmpty))
            return edit.Replace(list, "()");
        var head = $"global::Zdolab.Open.New<{Source.NameOf(type)}>({Source.Naming(title, reach)}";
        if (list == null) return edit.Replace(creation, head + ")");
        edit.Replace(TextSpan.FromBounds(creation.SpanStart, list.OpenParenToken.Span.End), head + (list.Arguments.Count > 0 ? ", " : ""));
        PassAsObjects(edit, list);
        return creation.Initializer == null ? edit : edit.Replace(creation.Initializer, "");
    }
}
