namespace Zdolab.Builder;

/// Works out what type an expression must have from where it stands.
class ExpectedTypes(Problem problem)
{
    readonly SemanticModel model = problem.Model;

    ITypeSymbol Bool => model.Compilation.GetSpecialType(SpecialType.System_Boolean);
    ITypeSymbol Int => model.Compilation.GetSpecialType(SpecialType.System_Int32);
    ITypeSymbol Float => model.Compilation.GetSpecialType(SpecialType.System_Single);

    /// Null if anything would do, or if there is no telling.
    public ITypeSymbol Of(ExpressionSyntax node)
    {
        var type = Find(node);
        return Source.IsNameable(type) && type.SpecialType != SpecialType.System_Object && !Source.IsUnknown(type) ? type : null;
    }

    /// Like `Of`, but whatever the type is.
    public ITypeSymbol Find(ExpressionSyntax node) => node.Parent switch
    {
        ParenthesizedExpressionSyntax outer => Find(outer),
        PostfixUnaryExpressionSyntax { OperatorToken.Text: "!" } outer => Find(outer),
        ConditionalAccessExpressionSyntax outer when outer.WhenNotNull == node => Source.WithoutNullable(Find(outer)),
        PrefixUnaryExpressionSyntax { OperatorToken.Text: "!" } => Bool,
        PrefixUnaryExpressionSyntax { OperatorToken.Text: "-" } outer => Find(outer) ?? Float,
        PrefixUnaryExpressionSyntax or PostfixUnaryExpressionSyntax => Int,
        IfStatementSyntax or WhileStatementSyntax or DoStatementSyntax or WhenClauseSyntax or CatchFilterClauseSyntax => Bool,
        ForStatementSyntax loop when loop.Condition == node => Bool,
        ConditionalExpressionSyntax choice when choice.Condition == node => Bool,
        ConditionalExpressionSyntax choice =>
            Find(choice) ?? problem.TypeOf(choice.WhenTrue == node ? choice.WhenFalse : choice.WhenTrue),
        BinaryExpressionSyntax both => OfOperand(both, both.Left == node ? both.Right : both.Left),
        AssignmentExpressionSyntax assignment => problem.TypeOf(assignment.Left == node ? assignment.Right : assignment.Left),
        CastExpressionSyntax cast => problem.TypeOf(cast.Type),
        EqualsValueClauseSyntax { Parent.Parent: VariableDeclarationSyntax variable } =>
            variable.Type.IsVar ? null : problem.TypeOf(variable.Type),
        EqualsValueClauseSyntax { Parent: PropertyDeclarationSyntax property } => problem.TypeOf(property.Type),
        EqualsValueClauseSyntax { Parent: ParameterSyntax parameter } => problem.TypeOf(parameter.Type),
        ReturnStatementSyntax or ArrowExpressionClauseSyntax or LambdaExpressionSyntax => ResultOfFunctionAround(node),
        ForEachStatementSyntax { Type.IsVar: false } loop => SequenceOf(problem.TypeOf(loop.Type)),
        SpreadElementSyntax { Parent: CollectionExpressionSyntax all } =>
            SequenceOf(Source.PartsOf(Find(all)).ElementAtOrDefault(1)),
        SwitchStatementSyntax choice => OfCases(choice.Sections.SelectMany(each => each.Labels)),
        SwitchExpressionSyntax choice => OfCases(choice.Arms.Select(each => each.Pattern)),
        SwitchExpressionArmSyntax arm => Find((ExpressionSyntax)arm.Parent),
        IsPatternExpressionSyntax test => OfCases([test.Pattern]),
        CaseSwitchLabelSyntax or ConstantPatternSyntax => problem.TypeOf(Source.SubjectOf(node)),
        ArgumentSyntax { Parent.Parent: ElementAccessExpressionSyntax element }
            when problem.TypeOf(element.Expression) is IArrayTypeSymbol => Int,
        ArgumentSyntax { Parent: BaseArgumentListSyntax list } argument => new Overloads(problem, list).WantedFor(argument),
        _ => model.GetTypeInfo(node).ConvertedType,
    };

    ITypeSymbol SequenceOf(ITypeSymbol item) => Source.IsNameable(item)
        ? model.Compilation.GetSpecialType(SpecialType.System_Collections_Generic_IEnumerable_T).Construct(item)
        : null;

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
        var type = problem.TypeOf(other);
        if (Source.IsUnknown(type)) type = null;
        return both.OperatorToken.Text switch
        {
            "&&" or "||" => Bool,
            "is" or "as" => null,
            "==" or "!=" => type,
            "??" => type ?? Find(both),
            "&" or "|" => type ?? Find(both) ?? Int,
            // A rotation turns a vector, and a vector is scaled by a number.
            "*" when type?.Name == "Quaternion" && other == both.Left =>
                model.Compilation.GetTypeByMetadataName("UnityEngine.Vector3"),
            "*" or "/" when type is { SpecialType: SpecialType.None } => Float,
            "+" when type == null && Find(both) is { SpecialType: not SpecialType.System_Object } whole => whole,
            _ => type ?? Float,
        };
    }

    ITypeSymbol ResultOfFunctionAround(SyntaxNode node)
    {
        if (model.GetEnclosingSymbol(node.SpanStart) is not IMethodSymbol function) return null;
        return function.IsAsync ? Source.PartsOf(function.ReturnType).ElementAtOrDefault(1) : function.ReturnType;
    }
}
