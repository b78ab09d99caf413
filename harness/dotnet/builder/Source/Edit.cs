namespace Zdolab.Builder;

/// The changes to one file that mend one error. They are made together or not at all, and keep every line's number.
class Edit(SyntaxTree tree)
{
    public readonly List<TextChange> Changes = [];

    /// For the coverage report.
    public readonly List<(string Kind, string Name, Place Place, string Detail)> Notes = [];

    public Edit Replace(SyntaxNode node, string text) => Replace(node.Span, text);

    public Edit Replace(TextSpan span, string text)
    {
        // #if and #region lines stay, as their partners may lie outside.
        var lines = tree.GetText().ToString(span).Split('\n').Skip(1)
            .Select(line => line.TrimStart().StartsWith('#') ? "\n" + line : "\n");
        // Between the braces of an interpolated string, a colon would begin the format.
        if (tree.GetRoot().FindToken(span.Start).Parent.FirstAncestorOrSelf<InterpolationSyntax>() != null)
            text = text.Replace("global::", "");
        Changes.Add(new(span, text + string.Concat(lines)));
        return this;
    }

    public Edit Insert(int position, string text) => Replace(new TextSpan(position, 0), text);

    public Edit Wrap(SyntaxNode node, string before, string after) => Insert(node.SpanStart, before).Insert(node.Span.End, after);

    /// Takes an item out of a list, with its comma.
    public Edit Remove(SyntaxNode item)
    {
        var comma = item.GetLastToken().GetNextToken();
        if (!comma.IsKind(SyntaxKind.CommaToken)) comma = item.GetFirstToken().GetPreviousToken();
        Replace(item, "");
        return comma.IsKind(SyntaxKind.CommaToken) ? Replace(comma.Span, "") : this;
    }

    public Edit Note(string kind, string name, SyntaxNode node, string detail = "")
    {
        Notes.Add((kind, name, Source.PlaceOf(node), detail));
        return this;
    }

    public Edit Note(Reach reach, string name, SyntaxNode node, string detail = "") =>
        Note(reach == Reach.Inert ? "inert" : "missing", name, node, detail);

    /// An insertion clashes with what it touches, since their order would be unclear.
    public bool Clashes(IEnumerable<TextChange> others) => others.Any(other => Changes.Any(mine =>
        mine.Span.IsEmpty || other.Span.IsEmpty ? mine.Span.IntersectsWith(other.Span) : mine.Span.OverlapsWith(other.Span)));
}
