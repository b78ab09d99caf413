namespace Zdolab.Builder;

/// An argument whose type is not one that its parameter takes.
record Misfit(ArgumentSyntax Argument, ITypeSymbol Type, ITypeSymbol Wanted)
{
    public ExpressionSyntax Value => Argument.Expression;

    public bool CanConvert => Argument.RefKindKeyword.IsKind(SyntaxKind.None) && Source.IsNameable(Wanted);
}

/// Chooses, for a call that does not compile, the overload that its arguments come nearest to.
class Overloads(Problem problem, BaseArgumentListSyntax list)
{
    readonly SemanticModel model = problem.Model;

    /// Null if no overload takes as many arguments, or if the type is for the call to decide.
    public ITypeSymbol WantedFor(ArgumentSyntax argument) =>
        Nearest() is { } callee && TypeFor(callee, argument) is var type && !IsUndecided(type) ? type : null;

    public List<Misfit> Misfits() => Nearest() is { } callee ? Misfits(callee) : [];

    public bool IsTheModsOwn => Nearest()?.Locations.Any(each => each.IsInSource) == true;

    List<Misfit> Misfits(ISymbol callee) =>
    [
        .. list.Arguments.Select(each => new Misfit(each, problem.TypeOf(each.Expression), TypeFor(callee, each)))
            .Where(each => each.Type != null && !IsUndecided(each.Wanted))
            .Where(each => !model.ClassifyConversion(each.Value, each.Wanted).IsImplicit),
    ];

    ISymbol Nearest()
    {
        var info = model.GetSymbolInfo(list.Parent);
        IEnumerable<ISymbol> candidates = info.Symbol != null ? [info.Symbol] : info.CandidateSymbols;
        // The compiler's own list leaves out extension methods, the mod's among them.
        if (info.Symbol == null && list.Parent is InvocationExpressionSyntax call)
            candidates = candidates.Concat(model.GetMemberGroup(call.Expression));
        return candidates.Where(TakesAsMany)
            .OrderBy(each => Misfits(each).Count(misfit => !Source.IsUnknown(misfit.Type)))
            .ThenBy(each => ParametersOf(each).Count(parameter => parameter.IsParams || parameter.Type.IsRefLikeType))
            .ThenBy(each => ParametersOf(each).Sum(parameter => Unlikeliness(parameter.Type)))
            .FirstOrDefault();
    }

    bool TakesAsMany(ISymbol callee) => list.Arguments.All(each => ParameterFor(callee, each) != null)
        && ParametersOf(callee).Count(each => !each.IsOptional && !each.IsParams) <= list.Arguments.Count;

    /// Among overloads such as `Max(int, int)` and `Max(float, float)`, the result of the first fits more places.
    static int Unlikeliness(ITypeSymbol type) => type.SpecialType switch
    {
        SpecialType.System_Object => 0,
        SpecialType.System_Int32 => 1,
        SpecialType.System_String => 2,
        SpecialType.System_Single => 3,
        _ => 4,
    };

    static IReadOnlyList<IParameterSymbol> ParametersOf(ISymbol callee) =>
        (callee as IMethodSymbol)?.Parameters ?? (callee as IPropertySymbol)?.Parameters ?? [];

    IParameterSymbol ParameterFor(ISymbol callee, ArgumentSyntax argument)
    {
        var parameters = ParametersOf(callee);
        if (argument.NameColon is { } named)
            return parameters.FirstOrDefault(each => each.Name == named.Name.Identifier.ValueText);
        var index = list.Arguments.IndexOf(argument);
        return index < parameters.Count ? parameters[index] : parameters.LastOrDefault(each => each.IsParams);
    }

    ITypeSymbol TypeFor(ISymbol callee, ArgumentSyntax argument) => ParameterFor(callee, argument) switch
    {
        { IsParams: true, Type: IArrayTypeSymbol array } when problem.TypeOf(argument.Expression) is not IArrayTypeSymbol =>
            array.ElementType,
        { IsParams: true, Type: INamedTypeSymbol { IsRefLikeType: true } span } => span.TypeArguments[0],
        var parameter => parameter?.Type,
    };

    /// Whether it holds a type parameter of the method that is being called.
    bool IsUndecided(ITypeSymbol type) => Source.PartsOf(type).OfType<ITypeParameterSymbol>().Any(each =>
        !model.LookupNamespacesAndTypes(list.SpanStart, name: each.Name).Contains(each, SymbolEqualityComparer.Default));
}
