namespace Zdolab.Builder;

/// Mends a `new` whose constructor, or a member in whose initializer, the facade lacks.
class Creations(Problem problem, OpenTypes open)
{
    readonly Arguments arguments = new(problem);

    public Edit OpenConstructor(BaseObjectCreationExpressionSyntax creation, INamedTypeSymbol type)
    {
        var (title, reach) = ($"new {OpenTypes.Title(type)}", open.ReachOf(type));
        var edit = problem.NewEdit().Note(reach, title, creation);
        var list = creation.ArgumentList;
        // Only a real `new` can keep its initializer.
        if (creation.Initializer != null && reach == Reach.Inert && list?.Arguments.Count > 0 && Source.HasPlainConstructor(type))
            return edit.Replace(list, "()");
        var head = $"global::Zdolab.Open.New<{Source.NameOf(type)}>({Source.Naming(title, reach)}";
        if (list == null) return edit.Replace(creation, head + ")");
        arguments.PassOn(edit, creation.SpanStart, head, list);
        return creation.Initializer == null ? edit : edit.Replace(creation.Initializer, "");
    }

    /// `new X { foo = 1 }` becomes `new X { }.OpenSet("X.foo", 1)`, along with its other missing members.
    public Edit MoveOutOfInitializer(AssignmentExpressionSyntax first)
    {
        var initializer = (InitializerExpressionSyntax)first.Parent;
        var creation = initializer.Parent as BaseObjectCreationExpressionSyntax;
        var type = problem.TypeOf(creation ?? (initializer.Parent as AssignmentExpressionSyntax)?.Left);
        if (open.OurPartOf(type) is not { } owner) return null;

        var (edit, reach, sets) = (problem.NewEdit(), open.ReachOf(owner), "");
        foreach (var entry in initializer.Expressions.OfType<AssignmentExpressionSyntax>())
        {
            var isMissing = entry == first
                || entry.Left is SimpleNameSyntax && problem.Model.GetSymbolInfo(entry.Left).Symbol == null;
            if (!isMissing) continue;
            var title = $"{OpenTypes.Title(owner)}.{entry.Left}";
            var next = entry.GetLastToken().GetNextToken();
            var end = next.IsKind(SyntaxKind.CommaToken) ? next.Span.End : entry.Span.End;
            edit.Note(reach, title, entry).Replace(TextSpan.FromBounds(entry.SpanStart, end), "");
            var value = arguments.CanBeObject(entry.Right) ? Arguments.OnOneLine(entry.Right) : "null";
            sets += $".OpenSet({Source.Naming(title, reach)}, {value})";
        }
        if (creation is ImplicitObjectCreationExpressionSyntax)
            edit.Replace(creation.NewKeyword.Span, "new " + Source.NameOf(type));
        return creation == null ? edit : edit.Replace(initializer.CloseBraceToken.Span, "}" + sets);
    }
}
