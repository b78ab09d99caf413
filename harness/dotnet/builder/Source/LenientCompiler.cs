namespace Zdolab.Builder;

/// Compiles source although it names parts of the game that the facade lacks. Round by round, each error that may be
/// ours is mended in a copy of the text, so that the code goes on with a placeholder. Other errors stay errors.
class LenientCompiler(Unit unit, OpenTypes open, StandIns standIns, Report report)
{
    const int RoundsMax = 60;

    /// How often one line may be mended before larger and larger pieces of it are fenced off.
    const int TriesPerStage = 6;

    readonly HashSet<StandIn> referenced = [];
    readonly Dictionary<(string File, int Line, string Id), int> tries = [];
    readonly HashSet<(string File, int Line)> repairedMembers = [];

    CSharpCompilation compilation;
    MissingTypes missingTypes;

    public byte[] Compile(CSharpCompilation original)
    {
        compilation = original;
        var errors = Compiler.ErrorsAmong(compilation.GetParseDiagnostics());
        if (errors.Count > 0) return Refuse(errors);
        missingTypes = new MissingTypes(compilation, open, standIns);
        ReferenceStandIns();

        // Declarations come first: until a field has its type, the compiler says nothing of what is done with it.
        for (var round = 0; round < RoundsMax; round++)
            if (!Mend(Compiler.ErrorsAmong(compilation.GetDeclarationDiagnostics()), out _)) break;
        for (var round = 0; round < RoundsMax;)
        {
            (var image, errors) = Compiler.Emit(compilation, unit);
            if (image != null) return image;
            for (; errors.Count > 0 && round < RoundsMax; round++)
            {
                if (!Mend(errors, out var own) || own.Count > 0) return Refuse(own.Count > 0 ? own : errors);
                errors = Recheck(errors);
            }
        }
        return Refuse(errors);
    }

    byte[] Refuse(List<Diagnostic> errors)
    {
        report.AddErrors(errors);
        return null;
    }

    static SyntaxNode MemberAround(SyntaxNode node) =>
        node.AncestorsAndSelf().FirstOrDefault(each => each is MemberDeclarationSyntax or UsingDirectiveSyntax or CompilationUnitSyntax);

    static (string File, int Line) KeyOf(SyntaxNode member) => (member.SyntaxTree.FilePath, Source.LineOf(member));

    /// Binds again only the members that had errors, which is most of the speed.
    List<Diagnostic> Recheck(List<Diagnostic> errors)
    {
        var trees = compilation.SyntaxTrees.DistinctBy(each => each.FilePath).ToDictionary(each => each.FilePath);
        var members = errors.Select(each => KeyOf(MemberAround(new Problem(each, null).Node))).ToLookup(each => each.File, each => each.Line);
        return Compiler.ErrorsAmong(members.AsParallel().SelectMany(lines =>
        {
            var model = compilation.GetSemanticModel(trees[lines.Key]);
            return model.SyntaxTree.GetRoot().DescendantNodes(each => each is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax or TypeDeclarationSyntax)
                .Where(each => each is MemberDeclarationSyntax and not (BaseNamespaceDeclarationSyntax or TypeDeclarationSyntax))
                .Where(each => lines.Contains(Source.LineOf(each)))
                .SelectMany(each => model.GetMethodBodyDiagnostics(each.Span));
        }));
    }

    /// Whether anything changed. `own` gets the errors that are the mod's.
    bool Mend(List<Diagnostic> errors, out List<Diagnostic> own)
    {
        own = errors.FindAll(each => !each.Location.IsInSource);
        var files = errors.Where(each => each.Location.IsInSource).GroupBy(each => each.Location.SourceTree).Select(file =>
        {
            var model = compilation.GetSemanticModel(file.Key);
            // CS1662 only repeats the error in a lambda's body.
            return file.Where(each => each.Id != "CS1662" || !file.Any(other => other.Id != each.Id && other.Location.SourceSpan.IntersectsWith(each.Location.SourceSpan)))
                .Select(each => new Problem(each, model))
                .Select(each => each with { FollowsRepair = repairedMembers.Contains(KeyOf(MemberAround(each.Node))) }).ToList();
        }).ToList();
        var isChanged = false;
        foreach (var problems in files)
        {
            // A member that names a missing type waits for it, since its other errors may be no more than echoes.
            var edits = problems.ToDictionary(each => each, missingTypes.Supply);
            var waiting = problems.Where(each => edits[each] != null).Select(each => MemberAround(each.Node)).ToHashSet();
            var changes = new List<TextChange>();
            var unmended = new List<Problem>();
            var tried = new HashSet<(string, int, string)>();
            foreach (var problem in problems.Where(each => edits[each] != null || !waiting.Contains(MemberAround(each.Node))))
            {
                var line = (problem.Node.SyntaxTree.FilePath, Source.LineOf(problem.Node), problem.Id);
                var edit = edits[problem] ?? Repair(problem, tries.GetValueOrDefault(line) / TriesPerStage);
                if (edit == null) unmended.Add(problem);
                if (edit == null || edit.Clashes(changes)) continue;
                if (tried.Add(line)) tries[line] = tries.GetValueOrDefault(line) + 1;
                changes.AddRange(edit.Changes);
                foreach (var (kind, name, place, detail) in edit.Notes) report.Add(kind, name, place, detail);
                if (edits[problem] == null) repairedMembers.Add(KeyOf(MemberAround(problem.Node)));
            }
            own.AddRange(unmended.Where(each => !MayBeEcho(each, changes)).Select(each => each.Error));
            if (changes.Count == 0) continue;
            var tree = problems[0].Node.SyntaxTree;
            compilation = compilation.ReplaceSyntaxTree(tree, tree.WithChangedText(tree.GetText().WithChanges(changes.OrderBy(each => each.Span))));
            isChanged = true;
        }
        return ReferenceStandIns() | isChanged;
    }

    /// An error beside one that is being mended may go with it. A name that nothing declares will not.
    static bool MayBeEcho(Problem problem, List<TextChange> changes)
    {
        if (problem.Id == "CS0103") return false;
        var around = problem.IsUnknownName ? problem.Node.FirstAncestorOrSelf<StatementSyntax>() : null;
        return changes.Exists(change => (around ?? MemberAround(problem.Node)).Span.IntersectsWith(change.Span));
    }

    /// Null for an error that is the mod's own.
    Edit Repair(Problem problem, int stage)
    {
        var members = new MissingMembers(problem, open);
        var edit = stage > 0 ? null
            : new Declarations(problem, open).Mend() ?? members.Mend() ?? new Mismatches(problem, open, members).Mend();
        return edit ?? new Fences(problem, open).Fence(stage);
    }

    bool ReferenceStandIns()
    {
        var added = standIns.ForTheCompiler.Where(referenced.Add).Select(each => MetadataReference.CreateFromImage(standIns.Image(each))).ToList();
        if (added.Count > 0) compilation = compilation.AddReferences(added);
        return added.Count > 0;
    }
}
