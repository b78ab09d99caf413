namespace Zdolab.Builder;

/// Compiles source although it names parts of the game that the facade lacks. Round by round, each error that may be
/// ours is mended in a copy of the text, so that the code goes on with a placeholder. Other errors stay errors.
class LenientCompiler(Unit unit, OpenTypes open, StandIns standIns, Report report)
{
    const int RoundsMax = 60, TriesPerStage = 6;

    readonly HashSet<StandIn> referenced = [];
    readonly Dictionary<(string File, int Line, string Error), int> tries = [];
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
            if (!Mend(Compiler.ErrorsAmong(compilation.GetDeclarationDiagnostics()), own: [])) break;
        for (var round = 0; round < RoundsMax;)
        {
            (var image, errors) = Compiler.Emit(compilation, unit);
            if (image != null) return image;
            for (; errors.Count > 0 && round < RoundsMax; round++)
            {
                var own = errors.FindAll(each => !each.Location.IsInSource);
                if (!Mend(errors, own) || own.Count > 0) return Refuse(own.Count > 0 ? own : errors);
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

    /// Lines keep their numbers, so this names a member in every round.
    static (string File, int Line) KeyOf(SyntaxNode member) => (member.SyntaxTree.FilePath, Source.LineOf(member));

    /// Binds again only the members that had errors, which is most of the speed.
    List<Diagnostic> Recheck(List<Diagnostic> errors)
    {
        static bool IsContainer(SyntaxNode node) =>
            node is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax or TypeDeclarationSyntax;
        var members = errors.Select(each => KeyOf(new Problem(each, null).Member)).ToHashSet();
        var files = members.Select(each => each.File).ToHashSet();
        return Compiler.ErrorsAmong(compilation.SyntaxTrees.Where(each => files.Contains(each.FilePath)).AsParallel()
            .SelectMany(tree =>
        {
            var model = compilation.GetSemanticModel(tree);
            return tree.GetRoot().DescendantNodes(IsContainer)
                .Where(each => each is MemberDeclarationSyntax && !IsContainer(each) && members.Contains(KeyOf(each)))
                .SelectMany(each => model.GetMethodBodyDiagnostics(each.Span));
        }));
    }

    /// Whether anything changed. The errors that are the mod's are added to `own`.
    bool Mend(List<Diagnostic> errors, List<Diagnostic> own)
    {
        var before = compilation;
        foreach (var file in errors.Where(each => each.Location.IsInSource).GroupBy(each => each.Location.SourceTree))
        {
            var (tree, model) = (file.Key, before.GetSemanticModel(file.Key));
            var problems = file.Where(each => !RepeatsAnother(each, file)).Select(each => new Problem(each, model))
                .Select(each => each with { FollowsRepair = repairedMembers.Contains(KeyOf(each.Member)) });
            var changes = MendFile([.. problems], own).OrderBy(each => each.Span).ToList();
            if (changes.Count > 0) compilation =
                compilation.ReplaceSyntaxTree(tree, tree.WithChangedText(tree.GetText().WithChanges(changes)));
        }
        ReferenceStandIns();
        return compilation != before;
    }

    /// CS1662 says only that a lambda's body has an error.
    static bool RepeatsAnother(Diagnostic error, IEnumerable<Diagnostic> all) => error.Id == "CS1662"
        && all.Any(other => other.Id != error.Id && other.Location.SourceSpan.IntersectsWith(error.Location.SourceSpan));

    List<TextChange> MendFile(List<Problem> problems, List<Diagnostic> own)
    {
        // A member that names a missing type waits for it, since its other errors may be no more than echoes.
        var supplies = problems.ConvertAll(missingTypes.Supply);
        var waiting = problems.Where((_, index) => supplies[index] != null).Select(each => each.Member).ToHashSet();
        List<TextChange> changes = [];
        List<Problem> unmended = [];
        HashSet<(string, int, string)> tried = [];
        foreach (var (problem, supply) in problems.Zip(supplies))
        {
            if (supply == null && waiting.Contains(problem.Member)) continue;
            var line = (problem.Node.SyntaxTree.FilePath, Source.LineOf(problem.Node), problem.Id);
            var edit = supply ?? Repair(problem, (Stage)(tries.GetValueOrDefault(line) / TriesPerStage));
            if (edit == null) unmended.Add(problem);
            if (edit == null || edit.Clashes(changes)) continue;
            tried.Add(line);
            changes.AddRange(edit.Changes);
            foreach (var (kind, name, place, detail) in edit.Notes) report.Add(kind, name, place, detail);
            if (supply == null) repairedMembers.Add(KeyOf(problem.Member));
        }
        foreach (var line in tried) tries[line] = tries.GetValueOrDefault(line) + 1;
        own.AddRange(unmended.Where(each => !MayBeEcho(each, changes)).Select(each => each.Error));
        return changes;
    }

    /// An error beside one that is being mended may go with it. A name that nothing declares will not.
    static bool MayBeEcho(Problem problem, List<TextChange> changes)
    {
        if (problem.Id == "CS0103") return false;
        var statement = problem.IsUnknownName ? problem.Node.FirstAncestorOrSelf<StatementSyntax>() : null;
        return changes.Exists(change => (statement ?? problem.Member).Span.IntersectsWith(change.Span));
    }

    /// Null for an error that is the mod's own.
    Edit Repair(Problem problem, Stage stage)
    {
        var mended = stage > Stage.Mend ? null
            : new Declarations(problem, open).Mend() ?? new MissingMembers(problem, open).Mend()
                ?? new Mismatches(problem, open).Mend();
        return mended ?? new Fences(problem, open).Fence(stage);
    }

    void ReferenceStandIns()
    {
        var added = standIns.ForTheCompiler.Where(referenced.Add).ToList();
        if (added.Count > 0) compilation =
            compilation.AddReferences(added.Select(each => MetadataReference.CreateFromImage(standIns.Image(each))));
    }
}
