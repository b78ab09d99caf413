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

    /// Whether it can be written as a type argument.
    public static bool IsNameable(ITypeSymbol type) => type switch
    {
        null or { TypeKind: TypeKind.Error or TypeKind.Pointer or TypeKind.FunctionPointer } => false,
        { IsAnonymousType: true } or { IsRefLikeType: true } or { IsStatic: true } or { SpecialType: SpecialType.System_Void } => false,
        IArrayTypeSymbol array => IsNameable(array.ElementType),
        INamedTypeSymbol named => named.TypeArguments.All(IsNameable),
        _ => true,
    };

    public static ITypeSymbol WithoutNullable(ITypeSymbol type) =>
        type is INamedTypeSymbol { OriginalDefinition.SpecialType: SpecialType.System_Nullable_T } nullable ? nullable.TypeArguments[0] : type;

    public static IEnumerable<ITypeSymbol> Ancestry(ITypeSymbol type)
    {
        for (; type != null; type = type is ITypeParameterSymbol parameter ? parameter.ConstraintTypes.FirstOrDefault() : type.BaseType)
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

    /// Whether only a constant can stand here.
    public static bool NeedsConstant(SyntaxNode node) => node.AncestorsAndSelf().TakeWhile(each => each is not (BlockSyntax or WhenClauseSyntax)).Any(each => each switch
    {
        AttributeArgumentSyntax or CaseSwitchLabelSyntax or PatternSyntax or ParameterSyntax or EnumMemberDeclarationSyntax => true,
        FieldDeclarationSyntax field => field.Modifiers.Any(SyntaxKind.ConstKeyword),
        LocalDeclarationStatementSyntax local => local.IsConst,
        _ => false,
    });

    /// A value for a name whose real one is unknown. It is the same in every mod, and unlike any that the facade has.
    public static string EnumValue(string type, string name) =>
        $"(unchecked(({type}){(name == "None" ? 0 : name.Aggregate(17, (hash, each) => (hash * 31 + each) % 1_000_003) + 1_000)}))";

    public static int LineOf(SyntaxNode node) => node.GetLocation().GetLineSpan().StartLinePosition.Line + 1;

    public static Place PlaceOf(SyntaxNode node) => new(
        $"{Path.GetFileName(node.SyntaxTree.FilePath)}:{LineOf(node)}",
        node.FirstAncestorOrSelf<AttributeSyntax>() == null && node.FirstAncestorOrSelf<MethodDeclarationSyntax>() is { Parent: TypeDeclarationSyntax type } method
            ? $"{type.Identifier}.{method.Identifier}"
            : null);
}
