namespace Zdolab.Builder;

/// Small facts about syntax, and the pieces of C# that the lenient compiler writes.
static class Source
{
    public const string Unknown = "global::Zdolab.Unknown";

    public static string NameOf(ITypeSymbol type) => type?.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat) ?? Unknown;

    public static string Quoted(string text) => SymbolDisplay.FormatLiteral(text, true);

    /// The first two arguments of each of `Open`'s methods.
    public static string Naming(string name, Reach reach) => $"{Quoted(name)}, global::Zdolab.Reach.{reach}";

    public static bool IsUnknown(ITypeSymbol type) => type is { Name: "Unknown", ContainingNamespace.Name: "Zdolab" };

    /// A type, and then its element type or type arguments, and theirs.
    public static IEnumerable<ITypeSymbol> PartsOf(ITypeSymbol type) => type switch
    {
        null => [],
        IArrayTypeSymbol array => [type, .. PartsOf(array.ElementType)],
        INamedTypeSymbol named => [type, .. named.TypeArguments.SelectMany(PartsOf)],
        _ => [type],
    };

    /// Whether it can be written as a type argument.
    public static bool IsNameable(ITypeSymbol type) => type != null && PartsOf(type).All(each =>
        each.TypeKind is not (TypeKind.Error or TypeKind.Pointer or TypeKind.FunctionPointer)
        && each is { IsAnonymousType: false, IsRefLikeType: false, IsStatic: false, SpecialType: not SpecialType.System_Void });

    public static bool HasPlainConstructor(INamedTypeSymbol type) =>
        type.InstanceConstructors.Any(each => each.Parameters.IsEmpty);

    public static ITypeSymbol WithoutNullable(ITypeSymbol type) =>
        type is INamedTypeSymbol { OriginalDefinition.SpecialType: SpecialType.System_Nullable_T } nullable
            ? nullable.TypeArguments[0] : type;

    public static IEnumerable<ITypeSymbol> Ancestry(ITypeSymbol type)
    {
        for (; type != null; type = type is ITypeParameterSymbol parameter
            ? parameter.ConstraintTypes.FirstOrDefault() : type.BaseType)
            yield return type;
    }

    /// The whole of `a.Name` or `?.Name`, or else the bare name.
    public static ExpressionSyntax AccessOf(SimpleNameSyntax name) => name.Parent switch
    {
        MemberAccessExpressionSyntax access when access.Name == name => access,
        MemberBindingExpressionSyntax binding => binding,
        _ => name,
    };

    public static SimpleNameSyntax LastName(SyntaxNode node) => node switch
    {
        MemberAccessExpressionSyntax access => access.Name,
        MemberBindingExpressionSyntax binding => binding.Name,
        QualifiedNameSyntax qualified => qualified.Right,
        _ => node as SimpleNameSyntax,
    };

    public static ExpressionSyntax Receiver(ExpressionSyntax access) => access switch
    {
        MemberAccessExpressionSyntax member => member.Expression,
        MemberBindingExpressionSyntax binding => binding.Ancestors().OfType<ConditionalAccessExpressionSyntax>()
            .First(each => each.WhenNotNull.Span.Contains(binding.Span)).Expression,
        _ => null,
    };

    public static InvocationExpressionSyntax CallOf(ExpressionSyntax access) =>
        access.Parent is InvocationExpressionSyntax call && call.Expression == access ? call : null;

    public static InvocationExpressionSyntax NameOfAround(SyntaxNode node) =>
        node.Ancestors().OfType<InvocationExpressionSyntax>()
        .FirstOrDefault(each => each.Expression is IdentifierNameSyntax { Identifier.ValueText: "nameof" });

    /// What a pattern or a `case` is matched against.
    public static ExpressionSyntax SubjectOf(SyntaxNode label) => label.Ancestors().Select(each => each switch
    {
        SwitchStatementSyntax choice => choice.Expression,
        SwitchExpressionSyntax choice => choice.GoverningExpression,
        _ => (each as IsPatternExpressionSyntax)?.Expression,
    }).FirstOrDefault(each => each != null);

    /// Whether only a constant can stand here.
    public static bool NeedsConstant(SyntaxNode node) => node.AncestorsAndSelf()
        .TakeWhile(each => each is not (BlockSyntax or WhenClauseSyntax))
        .Any(each => each switch
        {
            AttributeArgumentSyntax or CaseSwitchLabelSyntax or PatternSyntax or ParameterSyntax or EnumMemberDeclarationSyntax =>
                true,
            FieldDeclarationSyntax field => field.Modifiers.Any(SyntaxKind.ConstKeyword),
            LocalDeclarationStatementSyntax local => local.IsConst,
            _ => false,
        });

    /// A value for a name whose real one is unknown. It is the same in every mod, and above those of the usual enum.
    public static string EnumValue(string type, string name)
    {
        var number = name == "None" ? 0 : 1_000 + name.Aggregate(17, (hash, each) => (hash * 31 + each) % 1_000_003);
        return $"(unchecked(({type}){number}))";
    }

    public static int LineOf(SyntaxNode node) => node.GetLocation().GetLineSpan().StartLinePosition.Line + 1;

    public static Place PlaceOf(SyntaxNode node)
    {
        var method = node.FirstAncestorOrSelf<AttributeSyntax>() == null
            ? node.FirstAncestorOrSelf<MethodDeclarationSyntax>() : null;
        var name = method?.Parent is TypeDeclarationSyntax type ? $"{type.Identifier}.{method.Identifier}" : null;
        return new($"{Path.GetFileName(node.SyntaxTree.FilePath)}:{LineOf(node)}", name);
    }
}
