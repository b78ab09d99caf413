namespace Zdolab.Builder;

record Error(string Message, string File, int Line = 0, int Column = 0);

/// One line of the coverage report. The kinds are listed in coverage.py.
record Item(string Kind, string Name, string Place, string Detail);

/// `Method` is the method that it lies in, as `Type.Method`.
record Place(string Text, string Method = null);

/// A line that holds a statement. The run keeps a byte for each, in this order.
record Line(string File, int Number);

record Dependency(string Guid, bool Hard, string Minimum);

record Plugin(string Type, string Guid, string Name, string Version, Dependency[] Dependencies,
    string[] Incompatibilities, string[] Processes, int[] Compatibility, int? Synchronization);

class Report
{
    readonly List<(Item Item, string Method)> found = [];
    readonly HashSet<string> neverRun = [];

    public string Name { get; set; }
    public string BuildId { get; set; }
    public int ModuleKey { get; set; }

    /// Why each peer needs a copy of its own, or null.
    public string Unshared { get; set; }

    /// The methods of a library that would give its caller such a cause.
    public List<string> UnsharedIfCalled { get; } = [];

    public List<Line> Lines { get; } = [];
    public List<Error> Errors { get; } = [];
    public List<Plugin> Plugins { get; } = [];

    /// A member is listed at its first use, and not at all if only patches that never run use it.
    public IEnumerable<Item> Items => found.Where(each => !neverRun.Contains(each.Method)).Select(each => each.Item)
        .DistinctBy(item => (item.Kind, item.Name, item.Kind is "missing" or "inert" or "risk" ? "" : item.Place));

    public void NoteNeverRuns(string method) => neverRun.Add(method);

    public void AddErrors(IEnumerable<Diagnostic> errors)
    {
        foreach (var error in errors)
        {
            var span = error.Location.GetLineSpan();
            var start = span.StartLinePosition;
            Errors.Add(new($"error {error.Id}: {error.GetMessage()}", span.Path, start.Line + 1, start.Character + 1));
        }
    }

    public void Add(string kind, string name, Place place, string detail = "") =>
        found.Add((new(kind, name, place.Text, detail), place.Method));

    public void Add(Reach reach, string name, Place place, string detail = "") =>
        Add(reach == Reach.Inert ? "inert" : "missing", name, place, detail);
}
