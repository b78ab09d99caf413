namespace Zdolab.Builder;

/// The last resort: code that cannot be made to compile is replaced by a gap, the smallest piece first.
class Fences(Problem problem, OpenTypes open)
{
    readonly SemanticModel model = problem.Model;

    /// Null for an error that is the mod's own. Each `stage` takes a larger piece.
    public Edit Fence(int stage)
    {
        var touched = TypesTouched().Where(open.Involves).ToList();
        if (stage == 0 && !problem.FollowsRepair && (touched.Count == 0 || problem.IsUnknownName || problem.Id is "CS0165" or "CS0161")) return null;
        if (problem.Node.FirstAncestorOrSelf<AttributeSyntax>() is { } attribute) return Declarations.Ignore(problem.NewEdit(), attribute);
        var isInert = touched.Count > 0 && touched.TrueForAll(each => Source.IsUnknown(each) || OpenTypes.IsInert(each));
        var (reach, place) = (isInert ? Reach.Inert : Reach.OfMissingType, Source.PlaceOf(problem.Node).Text);
        var name = $"the code at {place}";
        var edit = problem.NewEdit().Note("fenced", name, problem.Node, $"{problem.Id}: {problem.Error.GetMessage()}");
        string Placeholder(ITypeSymbol type) => $"global::Zdolab.Open.Fenced<{Source.NameOf(type)}>({Source.Naming(name, reach)})";

        foreach (var around in problem.Node.AncestorsAndSelf())
        {
            switch (around)
            {
                case ExpressionSyntax value when Source.NeedsConstant(value) && value.Parent is EqualsValueClauseSyntax:
                    return edit.Replace(value, "default");
                case ExpressionSyntax value when stage < 2 && IsWholeValue(value) && !Source.NeedsConstant(value):
                    return edit.Replace(value, Placeholder(new ExpectedTypes(problem).Of(value)));
                case EqualsValueClauseSyntax initial when initial.FirstAncestorOrSelf<StatementSyntax>() == null:
                    return edit.Replace(initial.Value, "default");
                case StatementSyntax statement and not (BlockSyntax or LocalFunctionStatementSyntax) when stage < 3:
                    var ends = model.AnalyzeControlFlow(statement) is { Succeeded: true, EndPointIsReachable: false };
                    return edit.Replace(statement, ends ? $"{{ {Throw(name, statement)} }}" : Placeholder(null) + ";");
                case ArrowExpressionClauseSyntax arrow:
                    return edit.Replace(arrow.Expression, $"throw global::Zdolab.Gap.Reached({Source.Quoted(name)})");
                case BaseMethodDeclarationSyntax or AccessorDeclarationSyntax when around.ChildNodes().OfType<BlockSyntax>().FirstOrDefault() is { } body:
                    if (around is ConstructorDeclarationSyntax { Initializer: { } initializer } && initializer.Contains(problem.Node)) edit.Replace(initializer, "");
                    return stage < 5 ? edit.Replace(body, $"{{ {Throw(name, body)} }}") : null;
            }
        }
        return null;
    }

    IEnumerable<ITypeSymbol> TypesTouched()
    {
        var node = problem.Node is SimpleNameSyntax name ? Source.AccessOf(name) : problem.Node;
        if (node.Parent is NameColonSyntax) node = ExpectedTypes.SubjectOf(node) ?? node;
        if (node is MemberDeclarationSyntax or VariableDeclaratorSyntax) return [];
        if (node.Parent is InvocationExpressionSyntax or ObjectCreationExpressionSyntax or SwitchLabelSyntax) node = node.Parent;
        return node.DescendantNodesAndSelf(each => each is not BlockSyntax).OfType<ExpressionSyntax>().SelectMany(each =>
        {
            var (info, symbol) = (model.GetTypeInfo(each), model.GetSymbolInfo(each));
            return new[] { info.Type, info.ConvertedType, (symbol.Symbol ?? symbol.CandidateSymbols.FirstOrDefault())?.ContainingType is var owner && open.IsOurs(owner) ? owner : null };
        }).Where(each => each != null && !each.Locations.Any(place => place.IsInSource));
    }

    /// Whether a call could stand in its place.
    static bool IsWholeValue(ExpressionSyntax value) => value is not (InitializerExpressionSyntax or DeclarationExpressionSyntax) && value.Parent switch
    {
        ArgumentSyntax argument => argument.RefKindKeyword.RawKind == 0,
        AssignmentExpressionSyntax assignment => assignment.Right == value,
        BinaryExpressionSyntax both => both.Kind() is SyntaxKind.LogicalAndExpression or SyntaxKind.LogicalOrExpression,
        ConditionalExpressionSyntax or EqualsValueClauseSyntax or ArrowExpressionClauseSyntax or InterpolationSyntax or LambdaExpressionSyntax => true,
        ExpressionStatementSyntax or ReturnStatementSyntax or IfStatementSyntax or WhileStatementSyntax or YieldStatementSyntax => true,
        CommonForEachStatementSyntax loop => loop.Expression == value,
        _ => false,
    };

    /// An iterator must not lose its last `yield`.
    static string Throw(string name, SyntaxNode cut)
    {
        static bool IsFunction(SyntaxNode node) => node is MemberDeclarationSyntax or LocalFunctionStatementSyntax or AnonymousFunctionExpressionSyntax;
        var function = cut.Ancestors().First(IsFunction);
        var isIterator = function.DescendantNodes(each => each == function || !IsFunction(each)).OfType<YieldStatementSyntax>().Any();
        return $"throw global::Zdolab.Gap.Reached({Source.Quoted(name)});"
            + (isIterator && cut.FirstAncestorOrSelf<FinallyClauseSyntax>() == null ? " yield break;" : "");
    }
}
