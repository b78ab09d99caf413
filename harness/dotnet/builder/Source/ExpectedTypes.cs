namespace Zdolab.Builder;

/// Works out what type an expression must have from where it stands.
class ExpectedTypes(Problem problem)
{
    readonly SemanticModel model = problem.Model;

    ITypeSymbol Special(SpecialType type) => model.Compilation.GetSpecialType(type);

    /// Null if anything would do, or if there is no telling.
    public ITypeSymbol Of(ExpressionSyntax node) =>
        Find(node) is var type && Source.IsNameable(type) && type.SpecialType != SpecialType.System_Object && !Source.IsUnknown(type) ? type : null;

    public ITypeSymbol Find(ExpressionSyntax node) => node.Parent switch
    {
        ParenthesizedExpressionSyntax outer => Find(outer),
        PostfixUnaryExpressionSyntax outer when outer.IsKind(SyntaxKind.SuppressNullableWarningExpression) => Find(outer),
        ConditionalAccessExpressionSyntax outer when outer.WhenNotNull == node => Source.WithoutNullable(Find(outer)),
        PrefixUnaryExpressionSyntax outer when outer.IsKind(SyntaxKind.LogicalNotExpression) => Special(SpecialType.System_Boolean),
        PrefixUnaryExpressionSyntax outer when outer.IsKind(SyntaxKind.UnaryMinusExpression) => Find(outer) ?? Special(SpecialType.System_Single),
        PrefixUnaryExpressionSyntax or PostfixUnaryExpressionSyntax => Special(SpecialType.System_Int32),
        IfStatementSyntax or WhileStatementSyntax or DoStatementSyntax or WhenClauseSyntax or CatchFilterClauseSyntax => Special(SpecialType.System_Boolean),
        ForStatementSyntax loop when loop.Condition == node => Special(SpecialType.System_Boolean),
        ConditionalExpressionSyntax choice => choice.Condition == node ? Special(SpecialType.System_Boolean)
            : Find(choice) ?? problem.TypeOf(choice.WhenTrue == node ? choice.WhenFalse : choice.WhenTrue),
        BinaryExpressionSyntax both => OfOperand(both, both.Left == node ? both.Right : both.Left),
        AssignmentExpressionSyntax assignment => problem.TypeOf(assignment.Left == node ? assignment.Right : assignment.Left),
        CastExpressionSyntax cast => problem.TypeOf(cast.Type),
        EqualsValueClauseSyntax { Parent: VariableDeclaratorSyntax { Parent: VariableDeclarationSyntax variable } } =>
            variable.Type.IsVar ? null : problem.TypeOf(variable.Type),
        EqualsValueClauseSyntax { Parent: PropertyDeclarationSyntax property } => problem.TypeOf(property.Type),
        EqualsValueClauseSyntax { Parent: ParameterSyntax parameter } => problem.TypeOf(parameter.Type),
        ReturnStatementSyntax or ArrowExpressionClauseSyntax or LambdaExpressionSyntax => ResultOfFunctionAround(node),
        ForEachStatementSyntax { Type.IsVar: false } loop => SequenceOf(problem.TypeOf(loop.Type)),
        SpreadElementSyntax { Parent: CollectionExpressionSyntax all } => SequenceOf(Find(all) switch
        {
            IArrayTypeSymbol array => array.ElementType,
            var other => (other as INamedTypeSymbol)?.TypeArguments.FirstOrDefault(),
        }),
        SwitchStatementSyntax choice => OfCases(choice.Sections.SelectMany(each => each.Labels)),
        SwitchExpressionSyntax choice => OfCases(choice.Arms.Select(each => each.Pattern)),
        SwitchExpressionArmSyntax arm => Find((ExpressionSyntax)arm.Parent),
        IsPatternExpressionSyntax test => OfCases([test.Pattern]),
        CaseSwitchLabelSyntax or ConstantPatternSyntax => problem.TypeOf(SubjectOf(node)),
        ArgumentSyntax argument => OfArgument(argument),
        _ => model.GetTypeInfo(node).ConvertedType,
    };

    ITypeSymbol SequenceOf(ITypeSymbol item) =>
        Source.IsNameable(item) ? model.Compilation.GetSpecialType(SpecialType.System_Collections_Generic_IEnumerable_T).Construct(item) : null;

    public static ExpressionSyntax SubjectOf(SyntaxNode label) => label.Ancestors().Select(each => each switch
    {
        SwitchStatementSyntax choice => choice.Expression,
        SwitchExpressionSyntax choice => choice.GoverningExpression,
        _ => (each as IsPatternExpressionSyntax)?.Expression,
    }).FirstOrDefault(each => each != null);

    ITypeSymbol OfCases(IEnumerable<SyntaxNode> cases) => cases
        .SelectMany(each => each.DescendantNodesAndSelf(inner => inner is not (RecursivePatternSyntax or WhenClauseSyntax)))
        .Select(each => each switch
        {
            CaseSwitchLabelSyntax label => label.Value,
            RelationalPatternSyntax bound => bound.Expression,
            _ => (each as ConstantPatternSyntax)?.Expression,
        })
        .Select(problem.TypeOf).FirstOrDefault(each => each != null);

    ITypeSymbol OfOperand(BinaryExpressionSyntax both, ExpressionSyntax other)
    {
        if (both.Kind() is SyntaxKind.LogicalAndExpression or SyntaxKind.LogicalOrExpression) return Special(SpecialType.System_Boolean);
        if (both.Kind() is SyntaxKind.IsExpression or SyntaxKind.AsExpression) return null;
        var type = problem.TypeOf(other) is var found && Source.IsUnknown(found) ? null : found;
        return both.Kind() switch
        {
            SyntaxKind.EqualsExpression or SyntaxKind.NotEqualsExpression => type,
            SyntaxKind.CoalesceExpression => type ?? Find(both),
            SyntaxKind.BitwiseAndExpression or SyntaxKind.BitwiseOrExpression => type ?? Find(both) ?? Special(SpecialType.System_Int32),
            // A vector is scaled by a number, and a rotation turns a vector.
            SyntaxKind.MultiplyExpression when type?.Name == "Quaternion" && other == both.Left =>
                model.Compilation.GetTypeByMetadataName("UnityEngine.Vector3"),
            SyntaxKind.MultiplyExpression or SyntaxKind.DivideExpression when type is { SpecialType: SpecialType.None } => Special(SpecialType.System_Single),
            SyntaxKind.AddExpression when type == null && Find(both) is { SpecialType: not SpecialType.System_Object } whole => whole,
            _ => type ?? Special(SpecialType.System_Single),
        };
    }

    ITypeSymbol ResultOfFunctionAround(SyntaxNode node)
    {
        if (model.GetEnclosingSymbol(node.SpanStart) is not IMethodSymbol function) return null;
        return function.IsAsync ? (function.ReturnType as INamedTypeSymbol)?.TypeArguments.FirstOrDefault() : function.ReturnType;
    }

    ITypeSymbol OfArgument(ArgumentSyntax argument)
    {
        if (argument.Parent is not BaseArgumentListSyntax list) return model.GetTypeInfo(argument.Expression).ConvertedType;
        if (list.Parent is ElementAccessExpressionSyntax element && problem.TypeOf(element.Expression) is IArrayTypeSymbol)
            return Special(SpecialType.System_Int32);
        var type = BestCandidate(list) is { } candidate ? TypeOf(ParameterFor(candidate, argument), argument) : null;
        return type == null || IsUndecided(type) ? null : type;
    }

    /// A type parameter of the method that is being called.
    bool IsUndecided(ITypeSymbol type) => type switch
    {
        ITypeParameterSymbol parameter => !model.LookupNamespacesAndTypes(problem.Node.SpanStart, name: parameter.Name).Contains(parameter, SymbolEqualityComparer.Default),
        IArrayTypeSymbol array => IsUndecided(array.ElementType),
        INamedTypeSymbol named => named.TypeArguments.Any(IsUndecided),
        _ => false,
    };

    public static IReadOnlyList<IParameterSymbol> ParametersOf(ISymbol callee) => (callee as IMethodSymbol)?.Parameters ?? (callee as IPropertySymbol)?.Parameters ?? [];

    static IParameterSymbol ParameterFor(ISymbol callee, ArgumentSyntax argument)
    {
        var parameters = ParametersOf(callee);
        if (argument.NameColon is { } named) return parameters.FirstOrDefault(each => each.Name == named.Name.Identifier.ValueText);
        var index = ((BaseArgumentListSyntax)argument.Parent).Arguments.IndexOf(argument);
        return index < parameters.Count ? parameters[index] : parameters.LastOrDefault(each => each.IsParams);
    }

    ITypeSymbol TypeOf(IParameterSymbol parameter, ArgumentSyntax argument) =>
        parameter is { IsParams: true, Type: IArrayTypeSymbol array } && problem.TypeOf(argument.Expression) is not IArrayTypeSymbol ? array.ElementType
        : parameter is { IsParams: true, Type: INamedTypeSymbol { IsRefLikeType: true } span } ? span.TypeArguments[0]
        : parameter?.Type;

    /// The arguments that have a type, and not one that the parameter takes.
    public IEnumerable<(ArgumentSyntax Argument, ITypeSymbol Wanted)> Misfits(ISymbol callee, BaseArgumentListSyntax list) =>
        list.Arguments.Select(each => (each, Wanted: TypeOf(ParameterFor(callee, each), each)))
            .Where(pair => problem.TypeOf(pair.each.Expression) != null && !IsUndecided(pair.Wanted)
                && !model.ClassifyConversion(pair.each.Expression, pair.Wanted).IsImplicit);

    /// The overload that the arguments come nearest to, of those that take as many. Null if there is none.
    public ISymbol BestCandidate(BaseArgumentListSyntax list)
    {
        var info = model.GetSymbolInfo(list.Parent);
        IEnumerable<ISymbol> candidates = info.Symbol != null ? [info.Symbol] : info.CandidateSymbols;
        if (!candidates.Any() && list.Parent is InvocationExpressionSyntax call) candidates = model.GetMemberGroup(call.Expression);
        return candidates
            .Where(each => list.Arguments.All(argument => ParameterFor(each, argument) != null)
                && ParametersOf(each).Count(parameter => !parameter.IsOptional && !parameter.IsParams) <= list.Arguments.Count)
            .OrderBy(each => Misfits(each, list).Count(pair => !Source.IsUnknown(problem.TypeOf(pair.Argument.Expression))))
            .ThenBy(each => ParametersOf(each).Count(parameter => parameter.IsParams || parameter.Type.IsRefLikeType))
            .ThenBy(each => ParametersOf(each).Sum(parameter => Unlikeliness(parameter.Type)))
            .FirstOrDefault();
    }

    /// Among overloads such as `Max(int, int)` and `Max(float, float)`, the result of the first fits more places.
    static int Unlikeliness(ITypeSymbol type) => type.SpecialType switch
    {
        SpecialType.System_Object => 0,
        SpecialType.System_Int32 => 1,
        SpecialType.System_String => 2,
        SpecialType.System_Single => 3,
        _ => 4,
    };
}
