using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Zdolab.Builder;

/// Lets source compile although it names parts of the game that the facade lacks.
/// Each such statement is reported and becomes a throw, on its own line. Other errors stay errors.
class Gaps(HashSet<string> facades, Report report)
{
    const int MaxRounds = 30;

    readonly SortedDictionary<string, string> stubs = new(StringComparer.Ordinal);
    readonly Dictionary<SyntaxTree, List<TextChange>> edits = [];

    public CSharpCompilation Fence(CSharpCompilation compilation)
    {
        if (compilation.GetParseDiagnostics().Any(IsError)) return compilation;
        var parsing = compilation.SyntaxTrees[0].Options as CSharpParseOptions;
        SyntaxTree stubTree = null;
        for (var round = 0; round < MaxRounds; round++)
        {
            var errors = compilation.GetDiagnostics()
                .Where(each => IsError(each) && each.Location.IsInSource && each.Location.SourceTree != stubTree)
                .OrderBy(each => each.Location.SourceTree.FilePath, StringComparer.Ordinal)
                .ThenBy(each => each.Location.SourceSpan.Start)
                .Select(each => (each, Node: NodeOf(each))).ToList();
            var known = stubs.Count;
            edits.Clear();
            // Types come first: only then can the compiler say which of their members are used.
            foreach (var (error, node) in errors) SupplyType(error, node, compilation.GetSemanticModel(node.SyntaxTree));
            if (edits.Count == 0 && stubs.Count == known)
                foreach (var (error, node) in errors) FenceMember(error, node, compilation.GetSemanticModel(node.SyntaxTree));
            if (edits.Count == 0 && stubs.Count == known) break;

            foreach (var (tree, changes) in edits)
                compilation = compilation.ReplaceSyntaxTree(tree, tree.WithChangedText(tree.GetText().WithChanges(Outermost(changes))));
            if (stubTree != null) compilation = compilation.RemoveSyntaxTrees(stubTree);
            stubTree = CSharpSyntaxTree.ParseText(string.Join("\n", stubs.Values), parsing, "missing.cs", Encoding.UTF8);
            compilation = compilation.AddSyntaxTrees(stubTree);
        }
        return compilation;
    }

    static bool IsError(Diagnostic diagnostic) => diagnostic.Severity == DiagnosticSeverity.Error;

    static SyntaxNode NodeOf(Diagnostic error)
    {
        var node = error.Location.SourceTree.GetRoot().FindNode(error.Location.SourceSpan, getInnermostNodeForTie: true);
        return (node as MemberBindingExpressionSyntax)?.Name ?? node;
    }

    static IEnumerable<TextChange> Outermost(List<TextChange> changes)
    {
        var end = -1;
        foreach (var change in changes.OrderBy(each => each.Span.Start).ThenByDescending(each => each.Span.Length))
        {
            if (change.Span.Start < end) continue;
            end = change.Span.End;
            yield return change;
        }
    }

    void SupplyType(Diagnostic error, SyntaxNode node, SemanticModel model)
    {
        if (error.Id is not ("CS0246" or "CS0234" or "CS0426" or "CS0103" or "CS0400" or "CS1069")) return;
        if (node.FirstAncestorOrSelf<UsingDirectiveSyntax>() is { } directive)
        {
            Replace(directive, "");
            return;
        }
        if (node is not SimpleNameSyntax name || !char.IsUpper(name.Identifier.ValueText[0])) return;
        if (error.Id == "CS0103" && !(name.Parent is MemberAccessExpressionSyntax access && access.Expression == name)) return;
        if (error.Id == "CS0426" && name.Parent is QualifiedNameSyntax nested && !IsOurs(model.GetTypeInfo(nested.Left).Type)) return;

        SyntaxNode whole = name;
        if (name.Parent is MemberAccessExpressionSyntax member && member.Name == name) whole = member;
        while (whole.Parent is QualifiedNameSyntax or AliasQualifiedNameSyntax) whole = whole.Parent;
        if (whole.Parent is AttributeSyntax attribute)
        {
            report.Add("missing", $"[{whole}]", Place(node), "the attribute is ignored");
            RemoveAttribute(attribute);
            return;
        }
        var last = whole.DescendantNodesAndSelf(each => each is not TypeArgumentListSyntax).OfType<SimpleNameSyntax>().Last();
        var title = whole.ToString().Split('<')[0];
        if (whole.Parent is SimpleBaseTypeSyntax && title.Length > 1 && title[0] == 'I' && char.IsUpper(title[1])
            || whole.Parent is SimpleBaseTypeSyntax { Parent: BaseListSyntax bases } entry && bases.Types[0] != entry)
        {
            stubs[title] = $"[Zdolab.Missing(\"{title}\")] public interface {Rename(whole, last, title)} {{ }}";
            return;
        }
        var declared = Rename(whole, last, title);
        stubs.TryAdd(title, $"[Zdolab.Missing(\"{title}\")] public class {declared} : UnityEngine.MonoBehaviour "
            + $"{{ public {declared.Split('<')[0]}() {{ {Throw("new " + title)}; }} }}");
        if (whole.Parent is BaseTypeSyntax or ObjectCreationExpressionSyntax) report.Add("missing", title, Place(node));
    }

    /// The stub's declared name. A qualified name is flattened, as its namespace may not be ours to extend.
    string Rename(SyntaxNode whole, SimpleNameSyntax last, string title)
    {
        var flat = string.Concat(title.Select(each => char.IsLetterOrDigit(each) ? each : '_'));
        var arguments = (last as GenericNameSyntax)?.TypeArgumentList;
        if (flat != title) Replace(whole, flat + arguments);
        return arguments == null ? flat : $"{flat}<{string.Join(", ", arguments.Arguments.Select((_, i) => "T" + i))}>";
    }

    void FenceMember(Diagnostic error, SyntaxNode node, SemanticModel model)
    {
        if (error.Id == "CS0115" && node is MemberDeclarationSyntax member
            && model.GetDeclaredSymbol(member) is { } symbol && IsOurs(symbol.ContainingType.BaseType))
        {
            report.Add("missing", $"{Title(symbol.ContainingType.BaseType)}.{symbol.Name}", Place(node), "the override is never called");
            Replace(node.SyntaxTree, member.Modifiers.First(each => each.IsKind(SyntaxKind.OverrideKeyword)).Span, "");
            return;
        }
        if (Blame(error, node, model) is not { } name) return;
        var nameOf = node.Ancestors().OfType<InvocationExpressionSyntax>().FirstOrDefault(each => each.Expression.ToString() == "nameof");
        if (nameOf != null)
        {
            Replace(nameOf, $"\"{nameOf.ArgumentList.GetLastToken().GetPreviousToken().ValueText}\"");
            return;
        }
        report.Add("missing", name, Place(node), Cut(node, name));
    }

    /// The missing member behind an error, or null if the error is the mod's own.
    string Blame(Diagnostic error, SyntaxNode node, SemanticModel model)
    {
        if (error.Id is "CS1061" or "CS0117" && node is SimpleNameSyntax name && Receiver(name) is { } receiver)
        {
            var type = model.GetTypeInfo(receiver).Type;
            if (Ancestry(type).Any(IsOurs)) return $"{Title(type)}.{name.Identifier.ValueText}";
            // One of our members may have another type than the game's.
            return model.GetSymbolInfo(receiver).Symbol is { } source && IsOurs(source.ContainingType)
                ? $"{Title(source.ContainingType)}.{source.Name}.{name.Identifier.ValueText}"
                : null;
        }
        foreach (var around in node.AncestorsAndSelf().TakeWhile(each => each is not (StatementSyntax or MemberDeclarationSyntax)))
        {
            if (around is not (InvocationExpressionSyntax or BaseObjectCreationExpressionSyntax or AttributeSyntax or ConstructorInitializerSyntax)) continue;
            if (error.Id == "CS0103" || model.GetSymbolInfo(around).CandidateSymbols.FirstOrDefault() is not { } candidate) break;
            if (!IsOurs(candidate.ContainingType)) break;
            var arguments = around.ChildNodes().OfType<ArgumentListSyntax>().SelectMany(list => list.Arguments)
                .Select(each => model.GetTypeInfo(each.Expression).Type?.ToDisplayString(SymbolDisplayFormat.MinimallyQualifiedFormat) ?? "?");
            var owner = Title(candidate.ContainingType);
            return $"{(candidate.Name == ".ctor" ? "new " + owner : owner + "." + candidate.Name)}({string.Join(", ", arguments)})";
        }
        // A stub is a class, so code that takes it for an enum or a struct fails in many ways.
        var message = error.GetMessage();
        return stubs.Keys.FirstOrDefault(title => message.Contains($"'{title.Replace('.', '_')}'"));
    }

    static ExpressionSyntax Receiver(SimpleNameSyntax name) => name.Parent switch
    {
        MemberAccessExpressionSyntax access => access.Expression,
        MemberBindingExpressionSyntax binding => binding.Ancestors().OfType<ConditionalAccessExpressionSyntax>()
            .First(each => each.WhenNotNull.Span.Contains(binding.Span)).Expression,
        AssignmentExpressionSyntax { Parent: InitializerExpressionSyntax { Parent: ExpressionSyntax creation } } => creation,
        _ => null,
    };

    static IEnumerable<ITypeSymbol> Ancestry(ITypeSymbol type)
    {
        for (; type != null; type = type.BaseType) yield return type;
    }

    bool IsOurs(ITypeSymbol type) => type != null && (facades.Contains(type.ContainingAssembly?.Name) || StubTitle(type) != null);

    static string StubTitle(ITypeSymbol type) => type.GetAttributes()
        .FirstOrDefault(each => each.AttributeClass?.Name == "MissingAttribute")?.ConstructorArguments[0].Value as string;

    static string Title(ITypeSymbol type) =>
        StubTitle(type) ?? (type.ContainingType is { } outer ? $"{Title(outer)}.{type.Name}" : type.Name);

    /// Removes the smallest piece of code around `node` that can go, and says what that means if it is no throw.
    string Cut(SyntaxNode node, string name)
    {
        foreach (var around in node.AncestorsAndSelf())
        {
            if (IsOptional(around) is { } isCondition && !around.DescendantNodes().OfType<VariableDesignationSyntax>().Any())
            {
                Replace(around, isCondition ? $"Zdolab.Gap.Throw({SymbolDisplay.FormatLiteral(name, true)})" : Throw(name));
                return "";
            }
            switch (around)
            {
                case StatementSyntax { Parent: BlockSyntax or SwitchSectionSyntax } statement:
                    Replace(statement, $"{Throw(name)};{KeepIterator(statement)}");
                    // What follows cannot be reached, and may use what the statement declared.
                    foreach (var later in statement.Parent.ChildNodes().OfType<StatementSyntax>().Where(each => each.SpanStart > statement.SpanStart))
                        if (later is not LocalFunctionStatementSyntax || UsesLocalOf(later, statement)) Replace(later, "");
                    return "";
                case StatementSyntax statement:
                    Replace(statement, $"{{ {Throw(name)};{KeepIterator(statement)} }}");
                    return "";
                case ArrowExpressionClauseSyntax arrow:
                    Replace(arrow.Expression, Throw(name));
                    return "";
                case AttributeSyntax attribute:
                    RemoveAttribute(attribute);
                    return "the attribute is ignored";
                case ConstructorInitializerSyntax { Parent: ConstructorDeclarationSyntax { Body: { } body } } initializer:
                    Replace(initializer, "");
                    Replace(body, $"{{ {Throw(name)}; }}");
                    return "";
                case EqualsValueClauseSyntax initial when initial.FirstAncestorOrSelf<StatementSyntax>() == null:
                    Replace(initial.Value, "default");
                    return "the field or parameter that it initialises starts as null or 0";
            }
        }
        return "";
    }

    /// An iterator must not lose its last `yield`.
    static string KeepIterator(StatementSyntax cut)
    {
        static bool IsFunction(SyntaxNode node) => node is MemberDeclarationSyntax or LocalFunctionStatementSyntax or AnonymousFunctionExpressionSyntax;
        var function = cut.Ancestors().First(IsFunction);
        var isIterator = function.DescendantNodes(each => each == function || !IsFunction(each)).OfType<YieldStatementSyntax>().Any();
        return isIterator && cut.FirstAncestorOrSelf<FinallyClauseSyntax>() == null ? " yield break;" : "";
    }

    /// For an expression that its statement may never evaluate: whether it is a condition. Otherwise null.
    static bool? IsOptional(SyntaxNode node) => node.Parent switch
    {
        BinaryExpressionSyntax both when both.Right == node && both.Kind() is SyntaxKind.LogicalAndExpression or SyntaxKind.LogicalOrExpression => true,
        BinaryExpressionSyntax both when both.Right == node && both.IsKind(SyntaxKind.CoalesceExpression) => false,
        LambdaExpressionSyntax { Parent: AssignmentExpressionSyntax } lambda when lambda.ExpressionBody == node => false,
        _ => null,
    };

    static bool UsesLocalOf(SyntaxNode function, StatementSyntax cut)
    {
        var gone = cut.Parent.ChildNodes().Where(each => each.SpanStart >= cut.SpanStart && each is not LocalFunctionStatementSyntax)
            .SelectMany(each => each.DescendantNodes()).OfType<VariableDeclaratorSyntax>().Select(each => each.Identifier.ValueText);
        return function.DescendantTokens().Select(each => each.ValueText).Intersect(gone).Any();
    }

    void RemoveAttribute(AttributeSyntax attribute) => Replace(attribute, "Zdolab.Missing(\"\")");

    static string Throw(string name) => $"throw Zdolab.Gap.Reached({SymbolDisplay.FormatLiteral(name, true)})";

    void Replace(SyntaxNode node, string text) => Replace(node.SyntaxTree, node.Span, text);

    void Replace(SyntaxTree tree, TextSpan span, string text)
    {
        // Line numbers stay as they were, and so do #if and #region lines, whose partners may lie outside.
        var lines = tree.GetText().ToString(span).Split('\n').Skip(1)
            .Select(line => line.TrimStart().StartsWith('#') ? "\n" + line : "\n");
        if (!edits.TryGetValue(tree, out var changes)) edits[tree] = changes = [];
        changes.Add(new TextChange(span, text + string.Concat(lines)));
    }

    static Place Place(SyntaxNode node) => new(
        $"{Path.GetFileName(node.SyntaxTree.FilePath)}:{node.GetLocation().GetLineSpan().StartLinePosition.Line + 1}",
        node.FirstAncestorOrSelf<AttributeSyntax>() == null && node.FirstAncestorOrSelf<MethodDeclarationSyntax>() is { Parent: TypeDeclarationSyntax type } method
            ? $"{type.Identifier}.{method.Identifier}"
            : null);
}
