namespace Zdolab.Builder;

/// One compile error, with what is needed to mend it.
record Problem(Diagnostic Error, SemanticModel Model)
{
    public readonly SyntaxNode Node = Error.Location.SourceTree.GetRoot()
        .FindNode(Error.Location.SourceSpan, getInnermostNodeForTie: true);

    public SyntaxNode Member =>
        Node.AncestorsAndSelf().First(each => each is MemberDeclarationSyntax or UsingDirectiveSyntax or CompilationUnitSyntax);

    public string Id => Error.Id;

    public bool IsUnknownName => Id is "CS0103" or "CS1061" or "CS0117" && Node.Parent is not NameColonSyntax;

    /// Whether an earlier round changed the same member, so that this error may be of our making.
    public bool FollowsRepair { get; init; }

    public Edit NewEdit() => new(Node.SyntaxTree);

    /// Null if it has none, or one that is in error.
    public ITypeSymbol TypeOf(ExpressionSyntax expression) =>
        expression != null && Model.GetTypeInfo(expression).Type is { TypeKind: not TypeKind.Error } type ? type : null;
}
