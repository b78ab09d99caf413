using System.Text.RegularExpressions;

namespace Zdolab.Builder;

/// Mends conversions, operators and overloads that fail only because a type of ours is not quite the game's.
class Mismatches(Problem problem, OpenTypes open, MissingMembers members)
{
    readonly SemanticModel model = problem.Model;
    readonly ExpectedTypes expected = new(problem);

    public Edit Mend() => problem.Id switch
    {
        // A stand-in is no delegate, and nothing would have called the function.
        "CS1660" or "CS1503" or "CS0428" when FunctionAt(problem.Node) is { } function && OpenTypes.IsMadeUp(expected.Find(function)) =>
            problem.NewEdit().Replace(function, "null").Note(open.ReachOf(expected.Find(function)), OpenTypes.Title(expected.Find(function)), function),
        "CS0029" or "CS0266" or "CS0030" or "CS0039" or "CS0037" or "CS8121" or "CS9135" => Conversion(),
        "CS0019" or "CS0023" or "CS0034" or "CS0173" => Operator(),
        "CS1503" or "CS1501" or "CS7036" or "CS1739" or "CS1729" or "CS0121" or "CS0411" or "CS0311" or "CS0315" or "CS0452" or "CS0453" or "CS1660"
            or "CS1593" or "CS1615" or "CS1620" or "CS1929" or "CS1744" or "CS8323" or "CS0144" or "CS0122" => Call(),
        "CS0021" when problem.Node is ElementAccessExpressionSyntax element => AsUnknown(element.Expression),
        "CS1579" when problem.Node is ExpressionSyntax items => AsUnknown(items),
        "CS0149" or "CS1955" when problem.Node is ExpressionSyntax callee && Source.CallOf(callee) is { } call && IsSuspect(callee) =>
            problem.NewEdit().Insert(call.ArgumentList.SpanStart, ".Invoke"),
        _ => null,
    };

    ExpressionSyntax FunctionAt(SyntaxNode node) => (node is SimpleNameSyntax name ? Source.AccessOf(name) : node as ExpressionSyntax) is { } value
        && (value is AnonymousFunctionExpressionSyntax || problem.TypeOf(value) == null && !model.GetMemberGroup(value).IsEmpty) ? value : null;

    bool IsSuspect(ExpressionSyntax value) => problem.FollowsRepair || open.Involves(problem.TypeOf(value)) || IsOurMember(value);

    bool IsOurMember(ExpressionSyntax value) => open.IsOurs(model.GetSymbolInfo(value).Symbol?.ContainingType);

    static Edit Convert(Edit edit, ExpressionSyntax value, ITypeSymbol type) => edit.Wrap(value, $"global::Zdolab.Open.As<{Source.NameOf(type)}>(", ")");

    Edit Convert(ExpressionSyntax value, ITypeSymbol type) =>
        Source.IsNameable(type) && !SymbolEqualityComparer.Default.Equals(type, problem.TypeOf(value)) && (IsSuspect(value) || OpenTypes.IsMadeUp(type))
            ? Convert(problem.NewEdit(), value, type)
            : null;

    Edit AsUnknown(ExpressionSyntax value) => !IsSuspect(value) ? null
        : Convert(problem.NewEdit(), value, null).Note(open.ReachOf(problem.TypeOf(value)), $"the elements of a {problem.TypeOf(value)?.Name}", value);

    Edit Conversion()
    {
        switch (problem.Node)
        {
            case CastExpressionSyntax cast when problem.Id == "CS0030":
                return Convert(cast.Expression, problem.TypeOf(cast.Type));
            case BinaryExpressionSyntax test when problem.Id == "CS0039":
                return IsSuspect(test.Left) || open.Involves(problem.TypeOf(test.Right)) ? problem.NewEdit().Wrap(test.Left, "((object)", ")") : null;
            case ForEachStatementSyntax loop:
                return Convert(loop.Expression, expected.Of(loop.Expression));
            case var label when SubjectOf(label) is { } subject:
                return Convert(subject, problem.Id == "CS8121" ? model.Compilation.ObjectType : expected.Of(subject) ?? model.Compilation.ObjectType);
            case AssignmentExpressionSyntax assignment when !assignment.IsKind(SyntaxKind.SimpleAssignmentExpression):
                return Convert(assignment.Right, problem.TypeOf(assignment.Left));
            // A lambda's result may be decided by the call's other arguments, and then only the message tells.
            case ExpressionSyntax { Parent: LambdaExpressionSyntax } body when Regex.Match(problem.Error.GetMessage(), " to '(.+?)'") is { Success: true } to:
                var named = SyntaxFactory.ParseTypeName(to.Groups[1].Value);
                return Convert(body, model.GetSpeculativeTypeInfo(body.SpanStart, named, SpeculativeBindingOption.BindAsTypeOrNamespace).Type);
            case ExpressionSyntax value:
                var target = value.Parent is AssignmentExpressionSyntax { Left: var left } ? left : null;
                var type = problem.TypeOf(target) ?? expected.Find(value) ?? model.GetTypeInfo(value).ConvertedType;
                return target != null && IsOurMember(target) && Source.IsNameable(type) ? Convert(problem.NewEdit(), value, type) : Convert(value, type);
            default:
                return null;
        }
    }

    /// What a pattern or a `case` is matched against.
    static ExpressionSyntax SubjectOf(SyntaxNode node) => (node is PatternSyntax ? node : node.Parent) is not (PatternSyntax or CaseSwitchLabelSyntax) ? null
        : ExpectedTypes.SubjectOf(node);

    Edit Operator()
    {
        ExpressionSyntax[] operands = problem.Node switch
        {
            BinaryExpressionSyntax both => [both.Left, both.Right],
            AssignmentExpressionSyntax both => [both.Right],
            ConditionalExpressionSyntax choice => [choice.WhenTrue, choice.WhenFalse],
            PrefixUnaryExpressionSyntax one when one.Kind() is not (SyntaxKind.PreIncrementExpression or SyntaxKind.PreDecrementExpression) => [one.Operand],
            _ => [],
        };
        foreach (var operand in operands.OrderBy(each => Source.IsUnknown(problem.TypeOf(each)) ? 0 : OpenTypes.IsMadeUp(problem.TypeOf(each)) ? 1 : 2))
        {
            // `list.Count` on a class whose only `Count` is a method.
            if (Source.LastName(operand) is { } name && problem.TypeOf(operand) == null && !model.GetMemberGroup(operand).IsEmpty) return members.Open(name);
            var (has, wanted) = (problem.TypeOf(operand), expected.Of(operand));
            if (has != null && wanted != null && !SymbolEqualityComparer.Default.Equals(has, wanted) && Convert(operand, wanted) is { } edit) return edit;
        }
        return null;
    }

    Edit Call()
    {
        var list = ArgumentsAround(problem.Node);
        var creation = list?.Parent as BaseObjectCreationExpressionSyntax ?? problem.Node.Parent as ObjectCreationExpressionSyntax;
        var made = creation == null ? null : (problem.TypeOf(creation) ?? model.GetTypeInfo(creation).ConvertedType) as INamedTypeSymbol;
        var callee = list == null ? null : expected.BestCandidate(list);
        var misfits = callee == null ? [] : expected.Misfits(callee, list).ToList();
        var canConvert = misfits.Count > 0 && misfits.TrueForAll(each => each.Argument.RefKindKeyword.RawKind == 0 && Source.IsNameable(each.Wanted));
        Edit Converted() => misfits.Aggregate(problem.NewEdit(), (edit, each) => Convert(edit, each.Argument.Expression, each.Wanted));
        if (canConvert && misfits.TrueForAll(each => OpenTypes.IsMadeUp(problem.TypeOf(each.Argument.Expression)) || OpenTypes.IsMadeUp(each.Wanted)))
            return Converted();
        if (open.IsOurs(made)) return members.OpenConstructor(creation, made);
        if (list?.Parent is InvocationExpressionSyntax call && Source.LastName(call.Expression) is { } name)
        {
            var overloads = model.GetMemberGroup(call.Expression).OfType<IMethodSymbol>().ToList();
            var receiver = problem.TypeOf(Source.Receiver(call.Expression));
            if (overloads.Exists(each => open.IsOurs(each.ContainingType)) && !(canConvert && problem.FollowsRepair && misfits.TrueForAll(each => each.Wanted.IsValueType))
                || open.OurPartOf(receiver) != null && (OpenTypes.IsMadeUp(receiver) || overloads.TrueForAll(each => each.IsExtensionMethod && !each.Locations[0].IsInSource)))
                return members.Open(name, overloads.Find(each => open.IsOurs(each.ContainingType)));
        }
        return canConvert && misfits.TrueForAll(each => IsSuspect(each.Argument.Expression)) ? Converted() : null;
    }

    /// The error is placed on an argument, or on the name of what is called.
    static BaseArgumentListSyntax ArgumentsAround(SyntaxNode node) => node.AncestorsAndSelf().TakeWhile(each => each is not StatementSyntax).Select(each => each switch
    {
        ArgumentSyntax { Parent: BaseArgumentListSyntax list } => list,
        InvocationExpressionSyntax call when each != node => call.ArgumentList,
        BaseObjectCreationExpressionSyntax creation when each != node || node.Parent is not ArgumentSyntax => creation.ArgumentList,
        _ => null,
    }).FirstOrDefault(each => each != null);
}
