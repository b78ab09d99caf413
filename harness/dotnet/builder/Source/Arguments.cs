namespace Zdolab.Builder;

/// Turns the arguments of a missing method into plain objects for `Open`.
class Arguments(Problem problem)
{
    /// Lambdas and the like take their type from the member, so they are dropped. Nothing would have called them.
    public bool CanBeObject(ExpressionSyntax value) => value switch
    {
        AnonymousFunctionExpressionSyntax or ImplicitObjectCreationExpressionSyntax => false,
        CollectionExpressionSyntax or InitializerExpressionSyntax => false,
        InvocationExpressionSyntax or ObjectCreationExpressionSyntax => true,
        _ => !value.IsKind(SyntaxKind.DefaultLiteralExpression) && problem.Model.GetMemberGroup(value).IsEmpty,
    };

    /// `head` is a call up to its own arguments. It replaces all from `start` to the list's opening bracket.
    public void PassOn(Edit edit, int start, string head, ArgumentListSyntax list)
    {
        edit.Replace(TextSpan.FromBounds(start, list.OpenParenToken.Span.End), list.Arguments.Count > 0 ? head + ", " : head);
        foreach (var argument in list.Arguments)
        {
            var value = argument.Expression;
            if (!CanBeObject(value) || value.ToString() is "_" or "var _") edit.Replace(argument, "null");
            else if (argument.RefKindKeyword.IsKind(SyntaxKind.OutKeyword))
            {
                var type = value is DeclarationExpressionSyntax { Type.IsVar: true } ? $"<{Source.Unknown}>" : "";
                edit.Replace(argument, $"global::Zdolab.Open.Out{type}(out {OnOneLine(value)})");
            }
            // A parameter's name, `ref` or `in`.
            else if (argument.SpanStart < value.SpanStart)
                edit.Replace(TextSpan.FromBounds(argument.SpanStart, value.SpanStart), "");
        }
    }

    /// For code that is moved, and must add no line where it lands.
    public static string OnOneLine(SyntaxNode node)
    {
        static bool IsSpaced(SyntaxToken token) => token.HasTrailingTrivia || token.GetNextToken().HasLeadingTrivia;
        var text = string.Concat(node.DescendantTokens().Select(each => IsSpaced(each) ? each.Text + " " : each.Text));
        return text.Contains('\n') ? "null" : text;
    }
}
