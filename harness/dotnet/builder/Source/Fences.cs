namespace Zdolab.Builder;

/// How much is given up to make a line compile. Each is tried some times before the next.
enum Stage { Mend, Value, Statement, Body, GiveUp }

/// The last resort: code that cannot be made to compile is replaced by a gap, the smallest piece first.
class Fences(Problem problem, OpenTypes open)
{
    readonly SemanticModel model = problem.Model;
    readonly string name = $"the code at {Source.PlaceOf(problem.Node).Text}";

    string Throw => $"throw global::Zdolab.Gap.Reached({Source.Quoted(name)})";

    /// Null for an error that is the mod's own.
    public Edit Fence(Stage stage)
    {
        var touched = TypesTouched().Where(open.Involves).ToList();
        var isOwn = touched.Count == 0 || problem.IsUnknownName || problem.Id is "CS0165" or "CS0161";
        if (stage >= Stage.GiveUp || stage == Stage.Mend && !problem.FollowsRepair && isOwn) return null;
        if (problem.Node.FirstAncestorOrSelf<AttributeSyntax>() is { } attribute)
            return Declarations.Ignore(problem.NewEdit(), attribute);

        var isInert = touched.Count > 0 && touched.TrueForAll(each => Source.IsUnknown(each) || OpenTypes.IsInert(each));
        var naming = Source.Naming(name, isInert ? Reach.Inert : Reach.OfMissingType);
        string Placeholder(ITypeSymbol type) => $"global::Zdolab.Open.Fenced<{Source.NameOf(type)}>({naming})";
        var edit = problem.NewEdit().Note("fenced", name, problem.Node, $"{problem.Id}: {problem.Error.GetMessage()}");
        foreach (var around in problem.Node.AncestorsAndSelf())
        {
            switch (around)
            {
                case ExpressionSyntax { Parent: EqualsValueClauseSyntax } value when Source.NeedsConstant(value):
                    return edit.Replace(value, "default");
                case ExpressionSyntax value when stage <= Stage.Value && IsWholeValue(value) && !Source.NeedsConstant(value):
                    return edit.Replace(value, Placeholder(new ExpectedTypes(problem).Of(value)));
                case EqualsValueClauseSyntax initial when initial.FirstAncestorOrSelf<StatementSyntax>() == null:
                    return edit.Replace(initial.Value, "default");
                case StatementSyntax statement and not (BlockSyntax or LocalFunctionStatementSyntax)
                    when stage <= Stage.Statement:
                    var isExit = model.AnalyzeControlFlow(statement) is { Succeeded: true, EndPointIsReachable: false };
                    return edit.Replace(statement, isExit ? ThrowingBlock(statement) : Placeholder(null) + ";");
                case ArrowExpressionClauseSyntax arrow:
                    return edit.Replace(arrow.Expression, Throw);
                case ConstructorInitializerSyntax initializer:
                    edit.Replace(initializer, "");
                    break;
                case BaseMethodDeclarationSyntax { Body: { } body }:
                    return edit.Replace(body, ThrowingBlock(body));
                case AccessorDeclarationSyntax { Body: { } body }:
                    return edit.Replace(body, ThrowingBlock(body));
            }
        }
        return null;
    }

    /// The types from outside the mod that the failing code has to do with.
    IEnumerable<ITypeSymbol> TypesTouched()
    {
        var node = problem.Node is SimpleNameSyntax simple ? Source.AccessOf(simple) : problem.Node;
        if (node is MemberDeclarationSyntax or VariableDeclaratorSyntax) return [];
        if (node.Parent is NameColonSyntax) node = Source.SubjectOf(node) ?? node;
        if (node.Parent is InvocationExpressionSyntax or ObjectCreationExpressionSyntax or SwitchLabelSyntax) node = node.Parent;
        return node.DescendantNodesAndSelf(each => each is not BlockSyntax).OfType<ExpressionSyntax>().SelectMany(TypesOf)
            .Where(each => each != null && !each.Locations.Any(place => place.IsInSource));
    }

    ITypeSymbol[] TypesOf(ExpressionSyntax value)
    {
        var (types, symbols) = (model.GetTypeInfo(value), model.GetSymbolInfo(value));
        var owner = (symbols.Symbol ?? symbols.CandidateSymbols.FirstOrDefault())?.ContainingType;
        return [types.Type, types.ConvertedType, open.IsOurs(owner) ? owner : null];
    }

    /// Whether a call could stand in its place.
    static bool IsWholeValue(ExpressionSyntax value) => value.Parent switch
    {
        _ when value is InitializerExpressionSyntax or DeclarationExpressionSyntax => false,
        ArgumentSyntax argument => argument.RefKindKeyword.IsKind(SyntaxKind.None),
        AssignmentExpressionSyntax assignment => assignment.Right == value,
        BinaryExpressionSyntax both => both.OperatorToken.Text is "&&" or "||",
        ConditionalExpressionSyntax or InterpolationSyntax or LambdaExpressionSyntax => true,
        EqualsValueClauseSyntax or ArrowExpressionClauseSyntax or ReturnStatementSyntax or YieldStatementSyntax => true,
        ExpressionStatementSyntax or IfStatementSyntax or WhileStatementSyntax => true,
        CommonForEachStatementSyntax loop => loop.Expression == value,
        _ => false,
    };

    /// An iterator must not lose its last `yield`.
    string ThrowingBlock(SyntaxNode cut)
    {
        static bool IsFunction(SyntaxNode node) =>
            node is MemberDeclarationSyntax or LocalFunctionStatementSyntax or AnonymousFunctionExpressionSyntax;
        var function = cut.Ancestors().First(IsFunction);
        var isIterator = function.DescendantNodes(each => each == function || !IsFunction(each)).OfType<YieldStatementSyntax>()
            .Any();
        return isIterator && cut.FirstAncestorOrSelf<FinallyClauseSyntax>() == null
            ? $"{{ {Throw}; yield break; }}" : $"{{ {Throw}; }}";
    }
}
