using System.Text.RegularExpressions;

namespace Zdolab.Builder;

/// Mends conversions, operators and overloads that fail only because a type of ours is not quite the game's.
class Mismatches(Problem problem, OpenTypes open)
{
    static readonly string[] FunctionErrors = ["CS1660", "CS1503", "CS0428"];
    static readonly string[] ConversionErrors = ["CS0029", "CS0266", "CS0030", "CS0039", "CS0037", "CS8121", "CS9135"];
    static readonly string[] OperatorErrors = ["CS0019", "CS0023", "CS0034", "CS0173"];
    static readonly string[] CallErrors =
    [
        "CS1503", "CS1501", "CS7036", "CS1739", "CS1729", "CS0121", "CS0411", "CS0311", "CS0315", "CS0452",
        "CS0453", "CS1660", "CS1593", "CS1615", "CS1620", "CS1929", "CS1744", "CS8323", "CS0144", "CS0122",
    ];

    readonly SemanticModel model = problem.Model;
    readonly ExpectedTypes expected = new(problem);
    readonly MissingMembers members = new(problem, open);

    public Edit Mend()
    {
        if (FunctionErrors.Contains(problem.Id) && DropFunction() is { } dropped) return dropped;
        if (ConversionErrors.Contains(problem.Id)) return Conversion();
        if (OperatorErrors.Contains(problem.Id)) return Operator();
        if (CallErrors.Contains(problem.Id)) return Call();
        return (problem.Id, problem.Node) switch
        {
            ("CS0021", ElementAccessExpressionSyntax element) => ElementsOf(element.Expression),
            ("CS1579", ExpressionSyntax items) => ElementsOf(items),
            ("CS0149" or "CS1955", ExpressionSyntax callee) when Source.CallOf(callee) is { } call && IsSuspect(callee) =>
                problem.NewEdit().Insert(call.ArgumentList.SpanStart, ".Invoke"),
            _ => null,
        };
    }

    /// Whether the type of this value may be our doing.
    bool IsSuspect(ExpressionSyntax value) => problem.FollowsRepair || open.Involves(problem.TypeOf(value)) || IsOurMember(value);

    bool IsOurMember(ExpressionSyntax value) => open.IsOurs(model.GetSymbolInfo(value).Symbol?.ContainingType);

    bool IsMethodGroup(ExpressionSyntax value) => problem.TypeOf(value) == null && !model.GetMemberGroup(value).IsEmpty;

    static Edit WrapInAs(Edit edit, ExpressionSyntax value, ITypeSymbol type) =>
        edit.Wrap(value, $"global::Zdolab.Open.As<{Source.NameOf(type)}>(", ")");

    /// Null where converting would change nothing, or would hide an error of the mod's own.
    Edit Convert(ExpressionSyntax value, ITypeSymbol type, bool isOurs = false)
    {
        if (!Source.IsNameable(type) || SymbolEqualityComparer.Default.Equals(type, problem.TypeOf(value))) return null;
        return isOurs || IsSuspect(value) || OpenTypes.IsMadeUp(type) ? WrapInAs(problem.NewEdit(), value, type) : null;
    }

    /// A stand-in is no delegate, and nothing would have called the function.
    Edit DropFunction()
    {
        var value = problem.Node is SimpleNameSyntax name ? Source.AccessOf(name) : problem.Node as ExpressionSyntax;
        if (value == null || value is not AnonymousFunctionExpressionSyntax && !IsMethodGroup(value)) return null;
        var wanted = expected.Find(value);
        if (!OpenTypes.IsMadeUp(wanted)) return null;
        return problem.NewEdit().Replace(value, "null").Note(open.ReachOf(wanted), OpenTypes.Title(wanted), value);
    }

    Edit ElementsOf(ExpressionSyntax value)
    {
        var type = problem.TypeOf(value);
        return IsSuspect(value)
            ? WrapInAs(problem.NewEdit(), value, null).Note(open.ReachOf(type), $"the elements of a {type?.Name}", value)
            : null;
    }

    Edit Conversion()
    {
        var anyObject = model.Compilation.ObjectType;
        switch (problem.Node)
        {
            case CastExpressionSyntax cast when problem.Id == "CS0030":
                return Convert(cast.Expression, problem.TypeOf(cast.Type));
            case BinaryExpressionSyntax test when problem.Id == "CS0039":
                return Convert(test.Left, anyObject, isOurs: open.Involves(problem.TypeOf(test.Right)));
            case ForEachStatementSyntax loop:
                return Convert(loop.Expression, expected.Of(loop.Expression));
            case PatternSyntax or { Parent: PatternSyntax or CaseSwitchLabelSyntax }:
                var subject = Source.SubjectOf(problem.Node);
                return Convert(subject, problem.Id == "CS8121" ? anyObject : expected.Of(subject) ?? anyObject);
            case AssignmentExpressionSyntax assignment when !assignment.IsKind(SyntaxKind.SimpleAssignmentExpression):
                return Convert(assignment.Right, problem.TypeOf(assignment.Left));
            case ExpressionSyntax { Parent: LambdaExpressionSyntax } body when TargetInMessage() is { } result:
                return Convert(body, result);
            case ExpressionSyntax { Parent: AssignmentExpressionSyntax assignment } value:
                return Convert(value, problem.TypeOf(assignment.Left), isOurs: IsOurMember(assignment.Left));
            case ExpressionSyntax value:
                return Convert(value, expected.Find(value) ?? model.GetTypeInfo(value).ConvertedType);
            default:
                return null;
        }
    }

    /// A lambda's result may be decided by the call's other arguments, and then only the message tells.
    ITypeSymbol TargetInMessage()
    {
        if (Regex.Match(problem.Error.GetMessage(), " to '(.+?)'") is not { Success: true } found) return null;
        var name = SyntaxFactory.ParseTypeName(found.Groups[1].Value);
        return model.GetSpeculativeTypeInfo(problem.Node.SpanStart, name, SpeculativeBindingOption.BindAsTypeOrNamespace).Type;
    }

    Edit Operator()
    {
        ExpressionSyntax[] operands = problem.Node switch
        {
            BinaryExpressionSyntax both => [both.Left, both.Right],
            AssignmentExpressionSyntax both => [both.Right],
            ConditionalExpressionSyntax choice => [choice.WhenTrue, choice.WhenFalse],
            PrefixUnaryExpressionSyntax { OperatorToken.Text: not ("++" or "--") } one => [one.Operand],
            _ => [],
        };
        // The operand whose type is least sure gives way.
        static int Sureness(ITypeSymbol type) => Source.IsUnknown(type) ? 0 : OpenTypes.IsMadeUp(type) ? 1 : 2;
        foreach (var operand in operands.OrderBy(each => Sureness(problem.TypeOf(each))))
        {
            // `list.Count`, on a class whose only `Count` is a method.
            if (Source.LastName(operand) is { } name && IsMethodGroup(operand)) return members.Open(name);
            if (problem.TypeOf(operand) != null && Convert(operand, expected.Of(operand)) is { } edit) return edit;
        }
        return null;
    }

    Edit Call()
    {
        var list = ArgumentsAround(problem.Node);
        var misfits = list == null ? [] : new Overloads(problem, list).Misfits();
        var canConvert = misfits.Count > 0 && misfits.TrueForAll(each => each.CanConvert);
        Edit Converted() => misfits.Aggregate(problem.NewEdit(), (edit, each) => WrapInAs(edit, each.Value, each.Wanted));
        if (canConvert && misfits.TrueForAll(each => OpenTypes.IsMadeUp(each.Type) || OpenTypes.IsMadeUp(each.Wanted)))
            return Converted();

        var creation = list?.Parent as BaseObjectCreationExpressionSyntax
            ?? problem.Node.Parent as ObjectCreationExpressionSyntax;
        if (creation != null && (problem.TypeOf(creation) ?? model.GetTypeInfo(creation).ConvertedType) is INamedTypeSymbol made
            && open.IsOurs(made))
            return new Creations(problem, open).OpenConstructor(creation, made);

        // A type that we guessed wrongly is no reason to give up a method that is there.
        var isOurGuess = canConvert && problem.FollowsRepair
            && (misfits.TrueForAll(each => each.Wanted.IsValueType) || new Overloads(problem, list).IsTheModsOwn);
        if (list?.Parent is InvocationExpressionSyntax call && MissingOverload(call, isOurGuess) is { } opened) return opened;
        return canConvert && misfits.TrueForAll(each => IsSuspect(each.Value)) ? Converted() : null;
    }

    Edit MissingOverload(InvocationExpressionSyntax call, bool isOurGuess)
    {
        if (Source.LastName(call.Expression) is not { } name) return null;
        var overloads = model.GetMemberGroup(call.Expression).OfType<IMethodSymbol>().ToList();
        var ours = overloads.Find(each => open.IsOurs(each.ContainingType));
        var receiver = problem.TypeOf(Source.Receiver(call.Expression));
        // All that the compiler found may be some unrelated extension method of the same name.
        var isUnrelated = overloads.TrueForAll(each => each.IsExtensionMethod && !each.Locations[0].IsInSource);
        var lacksIt = open.OurPartOf(receiver) != null && (OpenTypes.IsMadeUp(receiver) || isUnrelated);
        return ours != null && !isOurGuess || lacksIt ? members.Open(name, ours) : null;
    }

    /// The error is placed on an argument, or on the name of what is called.
    static BaseArgumentListSyntax ArgumentsAround(SyntaxNode node) => node.AncestorsAndSelf()
        .TakeWhile(each => each is not StatementSyntax)
        .Select(each => each switch
        {
            ArgumentSyntax { Parent: BaseArgumentListSyntax list } => list,
            InvocationExpressionSyntax call when each != node => call.ArgumentList,
            BaseObjectCreationExpressionSyntax creation when each != node || node.Parent is not ArgumentSyntax =>
                creation.ArgumentList,
            _ => null,
        })
        .FirstOrDefault(each => each != null);
}
